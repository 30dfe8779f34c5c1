#include <algorithm>
#include <map>
#include <memory>
#include <set>

#include "edit/c/kinds.h"
#include "edit/c/receiver.h"
#include "edit/c/unit.h"
#include "edit/findings.h"
#include "text/lines.h"

namespace mlpatch {
namespace {

struct GetterKeys {
  Library library;
  std::string type;
  std::vector<std::string> given_by;
  // By field.
  std::map<std::string, std::string> getters;
  std::map<std::string, std::string> definitions;
  std::map<std::string, std::string> by_hand;
  std::vector<std::string> needs_one_of;
};

bool IsCallee(const CFile& file, CIndex token) {
  return file.IsName(token) &&
         !IsAnyOf(file.Text(token), {"return", "sizeof", "else", "case", "do", "throw"});
}

// The first token of the chain of names, calls and members that ends at `last`, or 0.
CIndex StartOfPostfixExpression(const CFile& file, CIndex last) {
  for (CIndex at = last; at != 0;) {
    const std::string_view text = file.Text(at);
    if (IsAnyOf(text, {")", "]"}) && file[at].partner != 0) {
      const CIndex open = file[at].partner;
      at = file.Previous(open);
      if (text == "]") continue;
      if (file.Text(at) == ">") at = file.Previous(OpeningAngleOf(file, at));
      if (!IsCallee(file, at)) return open;
    } else if (file.IsName(at)) {
      const CIndex link = file.Previous(at);
      if (!IsAnyOf(file.Text(link), {".", "->", "::"})) return at;
      at = file.Previous(link);
      if (file.Text(link) == "::" && !IsCallee(file, at)) return link;
    } else {
      return 0;
    }
  }
  return 0;
}

// Whether the expression is assigned to, or needs an address.
bool IsWritten(const CFile& file, CRange expression) {
  const CIndex after = file.Next(expression.last);
  if (IsAnyOf(file.Text(after), {"->", "[", "("})) return false;
  // `<<=` is two tokens.
  const bool is_shift =
      IsAnyOf(file.Text(after), {"<", ">"}) && IsAnyOf(file.Text(file.Next(after)), {"<=", ">="});
  const CIndex before = file.Previous(expression.first);
  return is_shift ||
         IsAnyOf(file.Text(after),
                 {"=", "+=", "-=", "*=", "/=", "%=", "|=", "&=", "^=", "++", "--"}) ||
         IsAnyOf(file.Text(before), {"&", "++", "--"}) ||
         (file.Text(before) == "(" &&
          IsAnyOf(file.Text(file.Previous(before)), {"Py_CLEAR", "Py_SETREF", "Py_XSETREF"}));
}

// Turns the reads of one file into calls.
class GetterWriter {
 public:
  GetterWriter(const GetterKeys& keys, const EditInput& input)
      : keys_(keys), unit_(input, keys.library), file_(unit_.file()) {}

  Verdict Run() {
    // In the order of the file, so that `a->b->c` is wrapped from the inside.
    std::set<CIndex> uses;
    for (const auto* table : {&keys_.getters, &keys_.by_hand}) {
      for (const auto& row : *table) {
        std::ranges::copy(file_.Occurrences(row.first), std::inserter(uses, uses.end()));
      }
    }
    for (const CIndex use : uses) Visit(use);
    for (const auto& [first, calls] : opened_) {
      findings_.Replace({file_[first].begin, file_[first].begin}, calls);
    }
    return findings_.Finish(unit_.input().source);
  }

 private:
  void Visit(CIndex use) {
    const CIndex arrow = file_.Previous(use);
    const Truth reach = unit_.main().ReachOf(use);
    if (file_.Text(arrow) != "->" || IsPassedOver(reach) || IsInOwnGetter(use)) return;
    const CIndex object = file_.Previous(arrow);
    const ShownType shown = TypeOf(object);
    if (shown == ShownType::kOther || (shown == ShownType::kUnknown && !MayBeOfType(use))) return;
    if (file_.fault()) return findings_.DeclineUnreadable(*file_.fault());

    const std::string field(file_.Text(use));
    const CIndex first = StartOfPostfixExpression(file_, object);
    std::string obstacle =
        IsReached(reach) ? ObstacleTo({first, use}, shown) : UnclearVersionReason(keys_.library);
    if (obstacle.empty() && !Define(field, use)) {
      obstacle = field + " is hidden, and the file has no include below which to define its getter";
    }
    if (!obstacle.empty()) return findings_.Decline(file_[use].begin, std::move(obstacle));
    opened_[first].insert(0, keys_.getters.at(field) + "(");
    findings_.Replace({file_[arrow].begin, file_[use].end}, ")");
  }

  std::string ObstacleTo(CRange expression, ShownType shown) {
    const std::string field(file_.Text(expression.last));
    if (const auto advice = keys_.by_hand.find(field); advice != keys_.by_hand.end()) {
      return field + " is hidden: " + advice->second;
    }
    if (shown == ShownType::kUnknown || expression.first == 0 ||
        (file_[expression.last].directive != 0 &&
         expression.first < BodyOfMacro(file_, file_.DirectiveOf(expression.last)))) {
      return field + " is hidden in a " + keys_.type +
             ", and the file does not show that this is one";
    }
    if (IsWritten(file_, expression)) return field + " is hidden, and is changed here";
    if (!HasWhatGettersNeed()) {
      return field + " is hidden, and its getter is right only in a file with " +
             Join(keys_.needs_one_of, " or ");
    }
    return {};
  }

  bool IsGiver(CIndex name) const { return std::ranges::count(keys_.given_by, file_.Text(name)); }

  ShownType TypeOf(CIndex last) {
    while (file_.Text(last) == ")" && file_[last].partner != 0) {
      const CIndex open = file_[last].partner;
      if (StartOfPostfixExpression(file_, last) != open) {
        if (IsGiver(file_.Previous(open))) return ShownType::kWanted;
        break;
      }
      const CIndex cast = file_.Next(open);
      const CIndex cast_end = file_[cast].partner;
      if (file_.Text(cast) == "(" && file_.Text(file_.Previous(cast_end)) == "*") {
        return HoldsAnyOf(file_, {cast, cast_end}, {keys_.type}) ? ShownType::kWanted
                                                                 : ShownType::kOther;
      }
      last = file_.Previous(last);
    }
    const ShownType shown = TypeOfCExpression(unit_, last, {keys_.type});
    const bool is_given = IsGiver(last) && RoleOfCName(file_, last) == CNameRole::kMember;
    return shown == ShownType::kUnknown && is_given ? ShownType::kWanted : shown;
  }

  // For an object of unknown type: the file deals with ours, and no other has such a field.
  bool MayBeOfType(CIndex use) {
    const auto is_named = [this](const std::string& name) {
      return !file_.Occurrences(name).empty();
    };
    return (is_named(keys_.type) || std::ranges::any_of(keys_.given_by, is_named)) &&
           unit_.HasLibrary() &&
           std::ranges::count(unit_.DeclarationsOf(file_.Text(use)), CScope::kClass,
                              &CUnit::Declaration::scope) == 0;
  }

  std::string_view NameOfGetter(const std::string& field) const {
    const std::string_view getter = keys_.getters.at(field);
    return getter.substr(getter.rfind(')') + 1);
  }

  // A macro of the getter's name is the fallback for old releases.
  bool IsInOwnGetter(CIndex use) const {
    const std::string field(file_.Text(use));
    return file_[use].directive != 0 && keys_.getters.contains(field) &&
           file_.Text(file_.DirectiveOf(use).first) == NameOfGetter(field);
  }

  bool HasWhatGettersNeed() {
    if (!has_needs_) {
      has_needs_ = keys_.needs_one_of.empty() ||
                   std::ranges::any_of(keys_.needs_one_of, [this](const std::string& name) {
                     return !file_.Occurrences(name).empty() || unit_.HeaderUsing(name) != nullptr;
                   });
    }
    return *has_needs_;
  }

  // For an include or an #endif, the branch of the line below it.
  CIndex BranchBelow(const CDirective& directive) const {
    return directive.name == "endif" ? file_.branches()[directive.branch].parent : directive.branch;
  }

  // Puts the getter's definition, if it has one, below the last include that `use` can see.
  bool Define(const std::string& field, CIndex use) {
    const auto definition = keys_.definitions.find(field);
    if (definition == keys_.definitions.end()) return true;
    const auto is_seen = [&](CIndex branch) { return file_.IsWithin(file_[use].branch, branch); };
    std::vector<CIndex>& branches = defined_in_[field];
    const auto defines = [&](CIndex token) {
      return token < use && RoleOfCName(file_, token) == CNameRole::kMacroDefined;
    };
    if (std::ranges::any_of(branches, is_seen) ||
        std::ranges::any_of(file_.Occurrences(NameOfGetter(field)), defines)) {
      return true;
    }
    const CDirective* place = nullptr;
    bool is_pending = false;
    for (const CDirective& directive : file_.directives()) {
      if (directive.span.end > file_[use].begin) break;
      if (CScopeOf(file_, directive.enclosing) != CScope::kFile) continue;
      is_pending = is_pending || !directive.header.empty();
      if (is_pending && is_seen(BranchBelow(directive)) &&
          (!directive.header.empty() || directive.name == "endif")) {
        place = &directive;
        is_pending = false;
      }
    }
    if (place == nullptr) return false;
    branches.push_back(BranchBelow(*place));
    findings_.Replace({place->span.end, place->span.end},
                      "\n" + std::string(Trim(definition->second)) + "\n");
    return true;
  }

  const GetterKeys& keys_;
  CUnit unit_;
  const CFile& file_;
  FileFindings findings_;
  // The calls that open in front of a token.
  std::map<CIndex, std::string> opened_;
  std::map<std::string, std::vector<CIndex>> defined_in_;
  std::optional<bool> has_needs_;
};

// For the fields of a struct that has become opaque.
class CGetter final : public FileEdit {
 public:
  explicit CGetter(Fields& fields)
      : keys_{ReadLibrary(fields),
              fields.String("type"),
              fields.Strings("given_by"),
              fields.StringMap("table"),
              fields.StringMap("definitions"),
              fields.StringMap("by_hand"),
              fields.Strings("needs_one_of")} {
    if (keys_.getters.empty() || keys_.getters.contains("") || keys_.by_hand.contains("")) {
      fields.Fail("table", "'table' is missing, or a field has no name");
    }
  }

  Verdict Judge(const EditInput& input) const override {
    if (keys_.library.Owns(input)) return FileFindings().Finish(input.source);
    return GetterWriter(keys_, input).Run();
  }

  std::vector<std::string> DefaultFiles() const override { return {"@c"}; }
  std::vector<std::string> Words() const override {
    std::vector<std::string> words;
    for (const auto* table : {&keys_.getters, &keys_.by_hand}) {
      for (const auto& row : *table) words.push_back(row.first);
    }
    return words;
  }

 private:
  GetterKeys keys_;
};

}  // namespace

FileEditPtr ReadCGetter(Fields& fields) { return std::make_shared<CGetter>(fields); }

}  // namespace mlpatch
