#include <algorithm>
#include <map>
#include <memory>

#include "edit/c/kinds.h"
#include "edit/c/receiver.h"
#include "edit/c/unit.h"
#include "edit/findings.h"
#include "text/lines.h"

namespace mlpatch {
namespace {

// For fields that have left a struct which `filled_by(&object, key)` fills. A variable is filled in
// front of that call, where the key has the same value, and stands for the field from there on.
class CFieldQuery final : public FileEdit {
 public:
  explicit CFieldQuery(Fields& fields)
      : library_(ReadLibrary(fields)),
        type_(fields.String("type")),
        filled_by_(fields.String("filled_by")),
        query_(fields.String("query")),
        table_(fields.StringMap("table")) {
    if (table_.empty() || table_.contains("")) fields.Fail("table", "'table' is missing or empty");
  }

  Verdict Judge(const EditInput& input) const override {
    FileFindings findings;
    CUnit unit(input, library_);
    for (const auto& [field, attribute] : table_) {
      // By the call that fills the object.
      std::map<CIndex, std::string> variables;
      for (const CIndex use : unit.file().Occurrences(field)) {
        const CIndex fill = FillFor(unit, use, findings);
        if (fill == 0) continue;
        const CFile& file = unit.file();
        const CIndex object = file.Previous(file.Previous(use));
        const auto [variable, fresh] =
            variables.try_emplace(fill, std::string(file.Text(object)) + "_" + field);
        if (fresh && variables.size() > 1) variable->second += std::to_string(variables.size());
        if (fresh) AddQuery(file, fill, variable->second, attribute, findings);
        findings.Replace({file[object].begin, file[use].end}, variable->second);
      }
    }
    return findings.Finish(input.source);
  }

  std::vector<std::string> DefaultFiles() const override { return {"@c"}; }
  std::vector<std::string> Words() const override {
    std::vector<std::string> words;
    words.reserve(table_.size());
    for (const auto& row : table_) words.push_back(row.first);
    return words;
  }

 private:
  // The call that fills the object whose field is at `use`. 0 if the place is left or declined.
  CIndex FillFor(CUnit& unit, CIndex use, FileFindings& findings) const {
    const CFile& file = unit.file();
    const CIndex object = file.Previous(file.Previous(use));
    const Truth reach = unit.main().ReachOf(use);
    if (RoleOfCName(file, use) != CNameRole::kMember || IsPassedOver(reach) ||
        TypeOfCExpression(unit, object, {type_}) != ShownType::kWanted) {
      return 0;
    }
    const std::string field(file.Text(use));
    const CIndex fill = OnlyFill(file, object);
    if (file.fault()) {
      findings.DeclineUnreadable(*file.fault());
    } else if (!IsReached(reach)) {
      findings.Decline(file[use].begin, UnclearVersionReason(library_));
    } else if (fill == 0 || !RunsBefore(file, fill, use) || file.Text(file.Next(use)) == "=" ||
               !file.Occurrences(std::string(file.Text(object)) + "_" + field).empty()) {
      findings.Decline(file[use].begin, field + " is gone, and no plain call of " + filled_by_ +
                                            " shows what to ask in its place");
    } else {
      return fill;
    }
    return 0;
  }

  // The last call before `object` that fills it, if nothing else in that block may change it.
  CIndex OnlyFill(const CFile& file, CIndex object) const {
    if (!file.IsName(object) || RoleOfCName(file, object) != CNameRole::kUse) return 0;
    const std::vector<CIndex> all = file.Occurrences(file.Text(object));
    const auto may_change = [&](CIndex other) {
      return file.Text(file.Previous(other)) == "&" || file.Text(file.Next(other)) == "=" ||
             RoleOfCName(file, other) == CNameRole::kDeclared;
    };
    CIndex last = 0;
    for (const CIndex other : all) {
      if (other < object && may_change(other)) last = other;
    }
    const CIndex open = file.Previous(file.Previous(last));
    const CIndex call = file.Previous(open);
    if (file.Text(call) != filled_by_ || file.Text(open) != "(") return 0;
    const auto arguments = ItemsInCBracket(file, open);
    if (!arguments || arguments->size() != 2 || arguments->front().last != last ||
        HoldsAnyOf(file, arguments->back(), {"(", "++", "--", "="})) {
      return 0;
    }
    // A loop may bring a later change back to the use.
    const CIndex end = file[file[StatementOf(file, call)].enclosing].partner;
    const auto is_later = [&](CIndex other) {
      return other > object && other < end && may_change(other);
    };
    const bool is_nested =
        file[StatementOf(file, object)].enclosing != file[StatementOf(file, call)].enclosing;
    return is_nested && std::ranges::any_of(all, is_later) ? 0 : call;
  }

  static CIndex StatementOf(const CFile& file, CIndex token) {
    while (IsAnyOf(file.Text(file[token].enclosing), {"(", "["})) token = file[token].enclosing;
    return StartOfCStatement(file, token);
  }

  // Whether a declaration can go before the statement of `fill`, and be seen at `use`.
  static bool RunsBefore(const CFile& file, CIndex fill, CIndex use) {
    const CIndex first = StatementOf(file, fill);
    const CIndex block = file[first].enclosing;
    const std::string_view head =
        Span{LineStart(file.text(), file[first].begin), file[first].begin}.In(file.text());
    // The call must be made whenever the statement is, and no jump may cross the declaration.
    const bool is_condition = file.Text(first) == "if" && fill < file[file.Next(first)].partner;
    return block != 0 && use < file[block].partner && Trim(head).empty() &&
           file[fill].directive == 0 && file[use].directive == 0 &&
           file[first].branch == file[fill].branch &&
           file.IsWithin(file[use].branch, file[fill].branch) &&
           (is_condition || file.Text(first) != "if") &&
           !HoldsAnyOf(file, {first, fill}, {"else", "for", "while", "do", "&&", "||", "?", ":"}) &&
           !HoldsAnyOf(file, {block, first}, {"goto", "case"});
  }

  void AddQuery(const CFile& file, CIndex fill, const std::string& variable,
                const std::string& attribute, FileFindings& findings) const {
    const CIndex comma = file.Next(file.Next(file.Next(file.Next(fill))));
    const Span key{file[file.Next(comma)].begin,
                   file[file.Previous(file[file.Next(fill)].partner)].end};
    const std::size_t begin = file[StatementOf(file, fill)].begin;
    const Span indent{LineStart(file.text(), begin), begin};
    std::string lines = ReplaceAll(ReplaceAll(query_, "{variable}", variable), "{to}", attribute);
    lines = ReplaceAll(lines, "{key}", key.In(file.text()));
    lines = ReplaceAll(std::string(Trim(lines)) + "\n", "\n",
                       "\n" + std::string(indent.In(file.text())));
    findings.Replace({begin, begin}, lines);
  }

  Library library_;
  std::string type_;
  std::string filled_by_;
  std::string query_;
  std::map<std::string, std::string> table_;
};

}  // namespace

FileEditPtr ReadCFieldQuery(Fields& fields) { return std::make_shared<CFieldQuery>(fields); }

}  // namespace mlpatch
