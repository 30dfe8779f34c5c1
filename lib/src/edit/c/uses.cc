#include "edit/c/uses.h"

#include <algorithm>
#include <span>
#include <utility>

#include "edit/c/receiver.h"
#include "text/literal_search.h"

namespace mlpatch {
namespace {

// Of a name that is declared more often, the first declarations say enough.
constexpr std::size_t kMostDeclarationsRead = 64;

std::span<const CUnit::Declaration> FirstDeclarations(CUnit& unit, std::string_view name) {
  const std::span<const CUnit::Declaration> all = unit.DeclarationsOf(name);
  return all.first(std::min(all.size(), kMostDeclarationsRead));
}

// "a::b" for the tokens from `first` on, without a leading "::".
std::string QualifiedNameFrom(const CFile& file, CIndex first) {
  std::string name;
  for (CIndex at = first; file.IsName(at) || file.Text(at) == "::"; at = file.Next(at)) {
    name += file.Text(at);
  }
  return name.starts_with("::") ? name.substr(2) : name;
}

// Whether a declaration gives the old name the meaning of the new one.
bool IsShim(const CUnit::Declaration& declaration, std::string_view new_name) {
  constexpr std::size_t kLongestShim = 256;
  const CFile& file = *declaration.part->file;
  const std::size_t begin = file[declaration.token].end;
  const std::size_t end = declaration.is_macro
                              ? file.DirectiveOf(declaration.token).span.end
                              : std::min(file.text().find(';', begin), begin + kLongestShim);
  return !new_name.empty() &&
         HoldsText(Span{begin, end}.In(file.text()), LastPartOfCName(new_name));
}

// Whether the text may have `using namespace` or the alias of one, and not only their definitions.
bool MayOpenNamespace(std::string_view text) {
  for (std::size_t at = 0; (at = FindText(text, "namespace", at)) != std::string_view::npos; ++at) {
    const std::string_view before = text.substr(0, at);
    // The remark that closes one.
    if (before.ends_with("// ") && !before.ends_with("*// ")) continue;
    if (Trim(before).ends_with("using")) return true;
    const std::size_t next = text.find_first_of("{;=/", at);
    if (next == std::string_view::npos || text[next] != '{') return true;
  }
  return false;
}

}  // namespace

void CUseJudge::ReadNamespaces() {
  if (std::exchange(has_read_namespaces_, true)) return;
  const auto read = [this](const CFile& file) {
    for (const CIndex word : file.Occurrences("namespace")) {
      const CIndex name = file.Next(word);
      if (file.Text(file.Previous(word)) == "using") {
        open_namespaces_.insert(QualifiedNameFrom(file, name));
      } else if (file.Text(file.Next(name)) == "=") {
        aliases_.emplace(file.Text(name), QualifiedNameFrom(file, file.Next(file.Next(name))));
      }
    }
  };
  read(file_);
  for (const CUnit::Part* part : unit_.HeadersWhere(MayOpenNamespace)) read(*part->file);
  for (const CIndex word : file_.Occurrences("using")) {
    const std::string name = QualifiedNameFrom(file_, file_.Next(word));
    if (name.find("::") != std::string::npos) aliases_.emplace(LastPartOfCName(name), name);
  }
}

bool CUseJudge::Uses(const std::string& space, std::string_view name) {
  ReadNamespaces();
  const auto alias = aliases_.find(name);
  return std::ranges::any_of(open_namespaces_,
                             [&](const std::string& open) {
                               return ("::" + open + "::").find("::" + space + "::") !=
                                      std::string::npos;
                             }) ||
         (alias != aliases_.end() &&
          ("::" + alias->second).find("::" + space + "::") != std::string::npos);
}

std::optional<CIndex> CUseJudge::StartOfSpelling(CIndex token, const CRenameRow& row) {
  const CNameRole role = RoleOfCName(file_, token);
  if (!row.types.empty()) return role == CNameRole::kMember ? std::optional(token) : std::nullopt;
  if (role == CNameRole::kPasted && row.qualifier.empty()) return token;
  if (role != CNameRole::kUse && (role != CNameRole::kQualified || row.qualifier.empty())) {
    return std::nullopt;
  }
  if (row.qualifier.empty()) return token;

  CIndex first = token;
  while (RoleOfCName(file_, first) == CNameRole::kQualified &&
         file_.IsName(file_.Previous(file_.Previous(first)))) {
    first = file_.Previous(file_.Previous(first));
  }
  std::string written(Span{file_[first].end, file_[token].end}.In(file_.text()));
  std::erase_if(written, [](char c) { return c == ' ' || c == '\t' || c == '\n'; });
  const std::string wanted = row.qualifier + "::" + std::string(file_.Text(token));
  const std::string head(file_.Text(first));
  if (head + written == wanted) return first;
  ReadNamespaces();
  const auto alias = aliases_.find(head);
  written.insert(0, alias == aliases_.end() ? head : alias->second);
  const bool opened =
      wanted.ends_with("::" + written) &&
      open_namespaces_.contains(wanted.substr(0, wanted.size() - written.size() - 2));
  return written == wanted || opened ? std::optional(first) : std::nullopt;
}

CUseAnswer CUseJudge::Judge(CIndex token, const CRenameRow& row) {
  const Truth reach = unit_.main().ReachOf(token);
  if (IsPassedOver(reach)) return CUseAnswer::Leave();
  CUseAnswer answer = row.types.empty() ? AsFreeName(token, row) : AsMember(token, row);
  if (!answer.edits()) return answer;
  if (reach == Truth::kUnclear) return CUseAnswer::Decline(UnclearVersionReason(unit_.library()));
  return row.types.empty() ? AsNewName(row) : answer;
}

CUseAnswer CUseJudge::AsFreeName(CIndex token, const CRenameRow& row) {
  const std::string name(file_.Text(token));
  const CNameRole role = RoleOfCName(file_, token);
  if (role == CNameRole::kPasted) return CUseAnswer::Leave();
  CUseAnswer answer;
  for (const CUnit::Declaration& own : FirstDeclarations(unit_, name)) {
    if (role == CNameRole::kQualified && !own.is_macro) continue;
    const bool is_here = own.part == &unit_.main();
    if (own.scope == CScope::kBlock) {
      if (is_here && own.token < token && token <= ScopeOfCDeclaration(file_, own.token).last) {
        return CUseAnswer::Leave();
      }
      continue;
    }
    const bool always = own.part->ReachOf(own.token) != Truth::kPossible ||
                        (is_here && file_.IsWithin(file_[token].branch, file_[own.token].branch));
    const bool inside = is_here && file_[own.token].enclosing < token &&
                        token <= ScopeOfCDeclaration(file_, own.token).last;
    if (own.scope == CScope::kClass ? inside : always || IsShim(own, row.to)) {
      return CUseAnswer::Leave();
    }
    answer =
        CUseAnswer::Decline(name + " may be the one that " + own.part->path.str() + " defines");
  }
  if (!unit_.HasLibrary()) {
    if (!answer.edits()) return CUseAnswer::Leave();
    return CUseAnswer::Decline("the file includes no header of " +
                               std::string(unit_.library().title) + ", so " + name +
                               " may be another one");
  }
  return answer.edits() ? AsMacroArgument(token) : answer;
}

CUseAnswer CUseJudge::AsMember(CIndex token, const CRenameRow& row) {
  const ShownType shown =
      TypeOfCExpression(unit_, file_.Previous(file_.Previous(token)), row.types);
  for (const CUnit::Declaration& own : FirstDeclarations(unit_, file_.Text(token))) {
    if (own.scope != CScope::kClass) continue;
    const CFile& file = *own.part->file;
    if (row.call) {
      const auto parameters = ItemsInCBracket(file, file.Next(own.token));
      if (!parameters || parameters->size() < row.call->arguments) continue;
    }
    const CIndex open = file[own.token].enclosing;
    const CRange head{StartOfCStatement(file, open), open};
    const bool is_namesake = std::ranges::any_of(
        row.types, [&](const std::string& type) { return HoldsAnyOf(file, head, {type}); });
    if (shown == ShownType::kOther || is_namesake) return CUseAnswer::Leave();
    if (shown == ShownType::kUnknown && !unit_.HasLibrary()) return CUseAnswer::Leave();
  }
  if (shown == ShownType::kWanted) return {};
  return CUseAnswer::Decline("the file does not show that " + std::string(file_.Text(token)) +
                             " is used on a " + row.types.front() + " here");
}

CUseAnswer CUseJudge::AsNewName(const CRenameRow& row) {
  const std::string_view name = LastPartOfCName(row.to);
  for (const CUnit::Declaration& own : FirstDeclarations(unit_, name)) {
    const bool hides = own.is_macro || (name == row.to && own.scope != CScope::kClass);
    if (hides && !IsPassedOver(own.part->ReachOf(own.token))) {
      return CUseAnswer::Decline(own.part->path.str() + " gives the new name, " +
                                 std::string(name) + ", a meaning of its own");
    }
  }
  return {};
}

CUseAnswer CUseJudge::AsMacroArgument(CIndex token) {
  const CIndex open = file_[token].enclosing;
  if (file_.Text(open) != "(" || !file_.IsName(file_.Previous(open)) ||
      !IsAnyOf(file_.Text(file_.Previous(token)), {"(", ","})) {
    return {};
  }
  const bool is_whole = IsAnyOf(file_.Text(file_.Next(token)), {")", ","});
  const std::string macro(file_.Text(file_.Previous(open)));
  for (const CUnit::Declaration& own : FirstDeclarations(unit_, macro)) {
    if (!own.is_macro) continue;
    const CFile& file = *own.part->file;
    const CDirective& definition = file.DirectiveOf(own.token);
    const CIndex body = BodyOfMacro(file, definition);
    const auto parameters = ItemsInCBracket(file, file.Next(own.token));
    if (body == own.token + 1 || !parameters || parameters->empty()) continue;
    // The place of the argument, as far as the macro has names for them.
    std::size_t index = 0;
    for (CIndex at = file_.Previous(token); at > open && index + 1 < parameters->size();
         at = file_.Previous(file_[at].partner == 0 ? at : std::min(at, file_[at].partner))) {
      if (file_.Text(at) == ",") ++index;
    }
    const CIndex parameter = (*parameters)[index].first;
    const std::string_view name = file.IsName(parameter) ? file.Text(parameter) : "__VA_ARGS__";
    bool spelt = false;
    bool pasted = false;
    bool used = false;
    for (CIndex at = body; at < definition.end; ++at) {
      if (file.Text(at) != name) continue;
      const std::string_view before = file.Text(at - 1);
      const bool joined = (before == "##" && file.Text(at - 2) != ",") ||
                          (is_whole && file.Text(file.Next(at)) == "##");
      (joined ? pasted : before == "#" ? spelt : used) = true;
    }
    if (pasted && !used) return CUseAnswer::Leave();
    if (pasted || (spelt && is_whole && !used)) {
      return CUseAnswer::Decline("the macro " + macro + " makes other text of the name");
    }
  }
  return {};
}

}  // namespace mlpatch
