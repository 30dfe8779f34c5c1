#include "edit/c/renamer.h"

#include <algorithm>
#include <map>
#include <utility>

#include "edit/c/includes.h"
#include "edit/c/receiver.h"
#include "edit/c/uses.h"
#include "edit/include_layout.h"
#include "text/lines.h"

namespace mlpatch {
namespace {

bool IsOneOfHeaders(std::string_view header, const std::vector<std::string>& names) {
  return std::ranges::any_of(names, [&](const std::string& name) {
    return header.ends_with(name) &&
           (header.size() == name.size() || header[header.size() - name.size() - 1] == '/');
  });
}

Truth PresenceInTable(const CRenameTable& table, std::string_view name) {
  const std::string_view bare = name.starts_with('<') ? name.substr(1, name.size() - 2) : name;
  if (table.headers().contains(bare)) return Truth::kFalse;
  const std::vector<CRenameRow>* rows = table.RowsFor(name);
  if (rows != nullptr && rows->front().types.empty()) return Truth::kFalse;
  const auto is_new = [&](const Rename& row) { return row.to == bare; };
  return std::ranges::any_of(table.renames(), is_new) ? Truth::kTrue : Truth::kPossible;
}

bool IsKept(const CRenameKeys& keys, CUnit& unit) {
  return !keys.kept_by.empty() && unit.Includes([&](std::string_view header) {
    return IsOneOfHeaders(header, keys.kept_by);
  });
}

class CRenamer {
 public:
  CRenamer(const CRenameKeys& keys, CUnit& unit, FileFindings& findings)
      : keys_(keys), unit_(unit), file_(unit_.file()), judge_(unit_), findings_(findings) {}

  void Run() {
    for (const std::string& start : keys_.blocked_by) {
      for (const CIndex token : file_.NamesStartingWith(start)) {
        if (IsReached(unit_.main().ReachOf(token))) blocker_ = token;
      }
    }
    RenameHeaders();
    std::vector<CIndex> tokens;
    for (const std::string& start : keys_.table.starts()) {
      const std::vector<CIndex> more = file_.NamesStartingWith(start);
      tokens.insert(tokens.end(), more.begin(), more.end());
    }
    std::sort(tokens.begin(), tokens.end());
    for (const CIndex token : tokens) {
      const std::vector<CRenameRow>* rows = keys_.table.RowsFor(file_.Text(token));
      if (rows != nullptr && !IsDropped(token)) Visit(token, *rows);
    }
    if (!keys_.obsolete_type) return;
    for (const CIndex token : file_.Occurrences(*keys_.obsolete_type)) DropVariable(token);
  }

 private:
  // Whether the answer is to edit, and the file allows it. Otherwise any reason is reported.
  bool Allows(std::size_t offset, const CUseAnswer& answer) {
    if (answer.kind == CUseAnswer::Kind::kLeave) return false;
    if (blocker_ != 0) {
      findings_.Decline(
          file_[blocker_].begin,
          "the file uses " + std::string(file_.Text(blocker_)) + ", and must be ported by hand");
    } else if (!answer.edits()) {
      findings_.Decline(offset, answer.reason);
    }
    return blocker_ == 0 && answer.edits();
  }

  void RenameHeaders() {
    // The branches that have each header so far.
    std::map<std::string_view, std::vector<CIndex>> included;
    for (const CDirective& directive : file_.directives()) {
      if (directive.header.empty()) continue;
      const std::string_view header = directive.header.In(file_.text());
      const Truth reach = unit_.main().reach[directive.branch];
      included[header].push_back(directive.branch);
      const auto row = keys_.table.headers().find(header);
      if (row == keys_.table.headers().end() || IsPassedOver(reach) ||
          !unit_.Resolve(unit_.main().path, header).empty() ||
          !Allows(directive.span.begin,
                  IsReached(reach) ? CUseAnswer()
                                   : CUseAnswer::Decline(UnclearVersionReason(keys_.library)))) {
        continue;
      }
      std::vector<CIndex>& branches = included[row->second];
      const auto holds = [&](CIndex outer) { return file_.IsWithin(directive.branch, outer); };
      if (std::ranges::any_of(branches, holds)) {
        findings_.Replace(WithItsLine({directive.span.begin, directive.span.end - 1}), "");
      } else {
        findings_.Replace({directive.header.begin - 1, directive.header.end + 1},
                          "<" + row->second + ">");
        branches.push_back(directive.branch);
      }
    }
  }

  // `span` and, if nothing but a remark shares its lines, all of them.
  Span WithItsLine(Span span) const {
    const std::string_view text = file_.text();
    const Span lines{LineStart(text, span.begin), NextLineStart(text, span.end)};
    const std::string_view after = Trim(Span{span.end, lines.end}.In(text));
    const bool alone = Trim(Span{lines.begin, span.begin}.In(text)).empty() &&
                       (after.empty() || (after.starts_with("//") && !after.ends_with('\\')));
    return alone ? lines : span;
  }

  bool IsDropped(CIndex token) const {
    const auto range = dropped_.lower_bound(token);
    return range != dropped_.end() && range->second <= token;
  }

  // Whether the name or call that ends at `last` ends an argument of one of the macros.
  bool IsWantedArgument(CIndex last) const {
    const CIndex callee = file_.Previous(file_[last].enclosing);
    const std::string_view macro = file_.Text(callee);
    const std::string qualified =
        RoleOfCName(file_, callee) == CNameRole::kQualified
            ? std::string(file_.Text(file_.Previous(file_.Previous(callee)))) +
                  "::" + std::string(macro)
            : "";
    return IsAnyOf(file_.Text(file_.Next(last)), {",", ")"}) &&
           std::ranges::any_of(keys_.argument_of,
                               [&](const std::string& start) {
                                 return macro.starts_with(start) || qualified == start;
                               }) &&
           file_.Text(file_[last].enclosing) == "(";
  }

  void Visit(CIndex token, const std::vector<CRenameRow>& rows) {
    const CIndex open = file_.Text(file_.Next(token)) == "(" ? file_.Next(token) : 0;
    if (!keys_.argument_of.empty() && !IsWantedArgument(std::max(token, file_[open].partner)))
      return;
    const CRenameRow* misfit = nullptr;
    for (const CRenameRow& row : rows) {
      const std::optional<CIndex> first = judge_.StartOfSpelling(token, row);
      if (!first) continue;
      const auto arguments = row.call ? ItemsInCBracket(file_, open) : std::nullopt;
      if (!row.call) return Rewrite({*first, token}, row, {});
      if (arguments && (arguments->size() == row.call->arguments ||
                        (row.call->is_variadic && arguments->size() > row.call->arguments))) {
        return Rewrite({*first, token}, row, *arguments);
      }
      // Where the name stays, another number of arguments is the new form.
      if (LastPartOfCName(row.to) != file_.Text(token)) misfit = &row;
    }
    if (misfit != nullptr && misfit->types.empty() && Admits(token, *misfit)) {
      findings_.Decline(file_[token].begin,
                        "the arguments of " + std::string(file_.Text(token)) + " are not as usual");
    }
  }

  bool Admits(CIndex token, const CRenameRow& row) {
    if (IsPassedOver(unit_.main().ReachOf(token))) return false;
    if (!is_kept_) is_kept_ = IsKept(keys_, unit_);
    if (*is_kept_) return false;
    const auto is_used = [&](const std::string& space) {
      return judge_.Uses(space, file_.Text(token));
    };
    if (std::ranges::any_of(keys_.unless_using, is_used) ||
        (keys_.common_names && !unit_.HasLibrary()))
      return false;
    return Allows(file_[token].begin, judge_.Judge(token, row));
  }

  void Rewrite(CRange name, const CRenameRow& row, std::vector<CRange> arguments) {
    if (!Admits(name.last, row)) return;
    const std::string obstacle = ObstacleTo(name.last, row, arguments);
    if (!obstacle.empty()) return findings_.Decline(file_[name.last].begin, obstacle);
    const CIndex before = file_.Previous(name.first);
    if (row.to.starts_with("::") && file_.Text(before) == "::") name.first = before;
    findings_.Replace({file_[name.first].begin, file_[name.last].end}, row.to);
    if (!row.call) return;

    const CRenameRow::Call& call = *row.call;
    if (call.is_variadic) arguments[call.arguments - 1].last = arguments.back().last;
    const CIndex open = file_.Next(name.last);
    std::size_t next = 0;
    for (std::size_t gap = 0; gap < call.around.size(); ++gap) {
      const bool is_last = gap == call.kept.size();
      const std::size_t kept = is_last ? call.arguments : call.kept[gap];
      const std::string_view text = Trim(call.around[gap]);
      // Text that only parts the same neighbours as before keeps its layout.
      if (kept > next || !IsAnyOf(text, {"(", ",", ")", "()"})) {
        findings_.Replace(
            {next == 0 ? file_[open].begin : file_[arguments[next - 1].last].end,
             is_last ? file_[file_[open].partner].end : file_[arguments[kept].first].begin},
            call.around[gap]);
      }
      if (kept > next) dropped_[arguments[kept - 1].last] = arguments[next].first;
      next = kept + 1;
    }
  }

  // Why the library's name at `token` cannot be replaced, or nothing. Adds the new name's header.
  std::string ObstacleTo(CIndex token, const CRenameRow& row,
                         const std::vector<CRange>& arguments) {
    const std::string name(file_.Text(token));
    if (!row.advice.empty()) return name + " has no direct successor: " + row.advice;
    if (row.to.find("::") != std::string::npos && !keys_.library.is_cxx && !IsCxx()) {
      return "its successor, " + row.to + ", is C++, and a C compiler may read this file";
    }
    for (std::size_t index = 0; index < arguments.size(); ++index) {
      if (file_[arguments[index].first].branch != file_[token].branch ||
          file_[arguments[index].last].branch != file_[token].branch) {
        return "an #if chooses the arguments of " + name;
      }
      if (std::ranges::count(row.call->kept, std::min(index, row.call->arguments - 1)) == 0 &&
          HoldsAnyOf(file_, arguments[index], {"++", "--", "=", "+=", "-=", "*=", "/="})) {
        return "the argument that " + name + " loses has a side effect";
      }
    }
    if (HasNeededHeader() || adder_->AddFor(token, findings_)) return {};
    return row.to + " needs <" + keys_.needs.front() + ">; include it under the same #if";
  }

  bool IsCxx() {
    if (is_cxx_) return *is_cxx_;
    const EditInput& input = unit_.input();
    const Dialect dialect = DialectOf(
        input.path, input.source.Visible(Language::kC, {.comments = true, .strings = true}));
    const auto is_cxx_header = [](std::string_view header) { return header.ends_with(".hpp"); };
    is_cxx_ =
        dialect == Dialect::kCxx || (dialect == Dialect::kBoth && unit_.Includes(is_cxx_header) &&
                                     file_.Occurrences("__cplusplus").empty());
    return *is_cxx_;
  }

  bool HasNeededHeader() {
    if (has_needed_) return *has_needed_;
    has_needed_ = keys_.needs.empty() || unit_.Includes([&](std::string_view header) {
      const auto row = keys_.table.headers().find(header);
      return IsOneOfHeaders(row == keys_.table.headers().end() ? header : row->second, keys_.needs);
    });
    if (!*has_needed_) adder_.emplace(unit_, keys_.needs.front());
    return *has_needed_;
  }

  // At the type of `extern T* x;` or `T* x = f();`.
  void DropVariable(CIndex type) {
    const CRenameRow row;
    if (IsDropped(type) || !judge_.StartOfSpelling(type, row) || !Admits(type, row)) return;
    const CIndex name = file_.Next(file_.Next(type));
    const CIndex first = StartOfCStatement(file_, type);
    CIndex last = file_.Next(name);
    if (file_.Text(last) == "=") {
      while (!IsAnyOf(file_.Text(last), {";", ",", ")", "}", ""})) {
        last = file_.Next(std::max(last, file_[last].partner));
      }
    }
    const bool is_statement =
        file_.Text(file_.Next(type)) == "*" && file_.IsName(name) && file_.Text(last) == ";" &&
        file_[type].directive == 0 && file_[first].branch == file_[last].branch &&
        CScopeOf(file_, file_[type].enclosing) != CScope::kClass &&
        (first == type || (file_.Next(first) == type && file_.Text(first) == "extern"));
    if (is_statement && !IsStillUsed(name)) {
      findings_.Replace(WithItsLine({file_[first].begin, file_[last].end}), "");
    } else {
      findings_.Decline(file_[type].begin,
                        *keys_.obsolete_type + " is gone, and is still needed here");
    }
  }

  bool IsStillUsed(CIndex variable) {
    const auto [uses, fresh] = remaining_uses_.try_emplace(file_.Text(variable));
    if (fresh) {
      uses->second = file_.Occurrences(file_.Text(variable));
      std::erase_if(uses->second, [this](CIndex use) {
        return IsDropped(use) || RoleOfCName(file_, use) != CNameRole::kUse;
      });
    }
    const auto next = std::upper_bound(uses->second.begin(), uses->second.end(), variable);
    return next != uses->second.end() && *next <= ScopeOfCDeclaration(file_, variable).last;
  }

  const CRenameKeys& keys_;
  CUnit& unit_;
  const CFile& file_;
  CUseJudge judge_;
  FileFindings& findings_;
  CIndex blocker_ = 0;
  // From the last token of each dropped argument to its first.
  std::map<CIndex, CIndex> dropped_;
  std::map<std::string_view, std::vector<CIndex>> remaining_uses_;
  std::optional<bool> is_kept_;
  std::optional<bool> is_cxx_;
  std::optional<bool> has_needed_;
  std::optional<CIncludeAdder> adder_;
};

}  // namespace

void RenameCNames(const CRenameKeys& keys, const EditInput& input, FileFindings& findings) {
  const std::optional<ReadFault>& fault = input.source.Parsed<CDirectivesOnly>().fault();
  if (!fault) {
    CUnit unit(input, keys.library,
               [&keys](std::string_view name) { return PresenceInTable(keys.table, name); });
    // The includes alone tell so, which spares most files their tokens.
    if (keys.table.headers().empty() && IsKept(keys, unit)) return;
    return CRenamer(keys, unit, findings).Run();
  }
  // It is worth a word only if the little that can be read shows an old name.
  const CFile& file = input.source.Parsed<CFile>();
  for (const std::string& start : keys.table.starts()) {
    for (const CIndex token : file.NamesStartingWith(start)) {
      if (keys.table.RowsFor(file.Text(token)) != nullptr)
        return findings.DeclineUnreadable(*fault);
    }
  }
  for (const CDirective& directive : file.directives()) {
    if (keys.table.headers().contains(directive.header.In(file.text()))) {
      return findings.DeclineUnreadable(*fault);
    }
  }
}

}  // namespace mlpatch
