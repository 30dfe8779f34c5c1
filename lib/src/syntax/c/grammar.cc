#include "syntax/c/grammar.h"

#include <algorithm>

#include "text/lines.h"

namespace mlpatch {
namespace {

// No declaration or template argument list that people write has more tokens.
constexpr int kLongestLook = 128;

bool IsOpeningBracket(std::string_view text) { return IsAnyOf(text, {"(", "[", "{"}); }

// Words after which a name is a value, not something that is being declared.
bool LeadsExpression(std::string_view word) {
  return IsAnyOf(word, {"return", "case",   "else",      "do",       "throw",    "goto",    "new",
                        "delete", "sizeof", "co_return", "co_await", "co_yield", "and",     "or",
                        "not",    "xor",    "bitor",     "bitand",   "compl",    "operator"});
}

bool MayStandInTemplateArguments(const CFile& file, CIndex token) {
  return file[token].kind != CTokenKind::kEnd &&
         !IsAnyOf(file.Text(token), {";", "{", "}", "(", ")", "||", "?", "=", "==", "."});
}

CIndex ClosingAngleOf(const CFile& file, CIndex open) {
  if (!file.IsName(file.Previous(open)) || file.Text(file.Next(open)) == "<") return 0;
  int depth = 0;
  CIndex at = open;
  for (int steps = 0; steps < kLongestLook && MayStandInTemplateArguments(file, at); ++steps) {
    if (file.Text(at) == "<") ++depth;
    // In `f(a < b, c > d)` a value follows.
    if (file.Text(at) == ">" && --depth == 0) {
      return file[file.Next(at)].kind == CTokenKind::kPunctuator ? at : 0;
    }
    at = file.Next(at);
  }
  return 0;
}

// The token before `token` in its statement: a macro's body starts afresh.
CIndex Before(const CFile& file, CIndex token) {
  const CDirective& directive = file.DirectiveOf(token);
  if (directive.name == "define" && token == BodyOfMacro(file, directive)) return 0;
  return file.Previous(token);
}

// A macro that is written as a statement needs no semicolon, and then looks like a type.
bool IsStatementMacroBefore(const CFile& file, CIndex word, CIndex name) {
  const std::string_view text = file.Text(word);
  const Span gap{file[word].end, file[name].begin};
  return std::ranges::none_of(text, [](char c) { return c >= 'a' && c <= 'z'; }) &&
         gap.In(file.text()).find('\n') != std::string_view::npos &&
         CScopeOf(file, file[name].enclosing) == CScope::kBlock;
}

// Where the words and marks of a type that ends at `last` start, or 0 if they name no type.
CIndex StartOfType(const CFile& file, CIndex last) {
  CIndex first = 0;
  CIndex at = last;
  for (int steps = 0; steps < kLongestLook; ++steps, at = Before(file, at)) {
    const std::string_view text = file.Text(at);
    if (LeadsExpression(text)) return 0;
    if (text == ">") {
      at = OpeningAngleOf(file, at);
      if (at == 0) return 0;
    } else if (!file.IsName(at) && !IsAnyOf(text, {"*", "&", "&&", "::"})) {
      break;
    }
    first = at;
  }
  return file.IsName(first) || IsAnyOf(file.Text(first), {"::", "<"}) ? first : 0;
}

// Whether the bracket at `open` holds a function's parameters, or the head of a `for`.
bool OpensDeclarations(const CFile& file, CIndex open) {
  if (file.Text(open) != "(") return false;
  CIndex head = Before(file, open);
  if (IsAnyOf(file.Text(head), {"for", "]", "catch"})) return true;
  if (!file.IsName(head) || IsAnyOf(file.Text(head), {"if", "while", "switch"})) return false;
  if (IsAnyOf(file.Text(file.Next(file[open].partner)), {"{", "const", "noexcept"})) return true;
  head = Before(file, head);
  return file.Text(file.Next(file[open].partner)) == ":" &&
         CScopeOf(file, file[head].enclosing) != CScope::kBlock;
}

bool IsOnlySpecifiers(const CFile& file, CRange range) {
  for (CIndex at = range.first; at != 0 && at <= range.last; at = file.Next(at)) {
    if (!IsAnyOf(file.Text(at), {"const", "constexpr", "extern", "inline", "static", "typedef",
                                 "typename", "virtual", "volatile"})) {
      return false;
    }
  }
  return true;
}

// The type in front of `name` itself.
std::optional<CRange> OwnType(const CFile& file, CIndex name) {
  const CIndex last = Before(file, name);
  // In `static T* x` the name is itself the type.
  if (file.Text(last) == "::" || IsAnyOf(file.Text(file.Next(name)), {"*", "&", "&&", "::", "<"})) {
    return std::nullopt;
  }
  const CIndex first = StartOfType(file, last);
  if (first == 0 || IsOnlySpecifiers(file, {first, last})) return std::nullopt;
  if (file.IsName(last)) {
    if (IsStatementMacroBefore(file, last, name)) return std::nullopt;
    return CRange{first, last};
  }
  // `a * b` and `a & b` declare only where no value can stand.
  const CIndex lead = Before(file, first);
  const CIndex open = file[name].enclosing;
  const bool starts_statement =
      (lead == 0 && file[name].directive == 0) || IsAnyOf(file.Text(lead), {";", "{", "}", ":"});
  const bool is_value = IsAnyOf(file.Text(file.Next(name)), {"}", ")", ","}) ||
                        (file.Text(lead) == ":" && CScopeOf(file, open) != CScope::kClass);
  const bool declares = IsAnyOf(file.Text(lead), {"(", ","})
                            ? OpensDeclarations(file, open)
                            : starts_statement && (!is_value || file.Text(lead) == ";");
  return declares ? std::optional(CRange{first, last}) : std::nullopt;
}

}  // namespace

CIndex BodyOfMacro(const CFile& file, const CDirective& definition) {
  const CIndex open = file.Next(definition.first);
  const bool has_parameters = file.Text(open) == "(" && file[open].partner != 0 &&
                              file[open].begin == file[definition.first].end;
  return has_parameters ? file[open].partner + 1 : definition.first + 1;
}

bool IsAnyOf(std::string_view text, std::initializer_list<std::string_view> choices) {
  return std::ranges::any_of(choices,
                             [text](std::string_view each) { return SameText(each, text); });
}

bool HoldsAnyOf(const CFile& file, CRange range, std::initializer_list<std::string_view> choices) {
  for (CIndex at = range.first; at != 0 && at <= range.last; at = file.Next(at)) {
    if (IsAnyOf(file.Text(at), choices)) return true;
  }
  return false;
}

std::optional<std::vector<CRange>> ItemsInCBracket(const CFile& file, CIndex open) {
  const CIndex close = file[open].partner;
  if (close <= open) return std::nullopt;
  std::vector<CRange> items;
  CRange item;
  for (CIndex at = file.Next(open); at != 0 && at < close; at = file.Next(at)) {
    const std::string_view text = file.Text(at);
    if (text == ",") {
      if (item.first == 0) return std::nullopt;
      items.push_back(item);
      item = {};
      continue;
    }
    if (item.first == 0) item.first = at;
    if (IsOpeningBracket(text)) at = std::max(at, file[at].partner);
    if (text == "<") at = std::max(at, ClosingAngleOf(file, at));
    item.last = at;
  }
  if (item.first != 0) items.push_back(item);
  return items;
}

CIndex OpeningAngleOf(const CFile& file, CIndex close) {
  int depth = 0;
  CIndex at = close;
  for (int steps = 0; steps < kLongestLook && MayStandInTemplateArguments(file, at); ++steps) {
    if (file.Text(at) == ">") ++depth;
    if (file.Text(at) == "<" && --depth == 0) return file.IsName(file.Previous(at)) ? at : 0;
    at = file.Previous(at);
  }
  return 0;
}

CIndex StartOfCStatement(const CFile& file, CIndex token) {
  for (int steps = 0; steps < kLongestLook; ++steps) {
    const CIndex before = Before(file, token);
    if (before == 0 || IsAnyOf(file.Text(before), {";", "{", "}"})) break;
    const CIndex partner = file[before].partner;
    token = partner != 0 && partner < before ? partner : before;
  }
  return token;
}

CScope CScopeOf(const CFile& file, CIndex open) {
  if (open == 0) return CScope::kFile;
  const CIndex last = Before(file, open);
  if (file.Text(open) != "{" || last == 0 || IsAnyOf(file.Text(last), {";", "{", "}", ")"})) {
    return CScope::kBlock;
  }
  if (file.Text(last) == "namespace" || file[last].kind == CTokenKind::kString) {
    return CScope::kFile;
  }
  // The head may hold a macro's brackets before its keyword, but none after it.
  CScope scope = CScope::kBlock;
  const CIndex first = StartOfCStatement(file, last);
  for (CIndex at = last; at >= first && at != 0; at = file.Previous(at)) {
    const std::string_view text = file.Text(at);
    if (IsAnyOf(text, {")", "=", "]"})) break;
    if (text == "namespace") return CScope::kNamespace;
    if (text == "enum") return CScope::kEnumeration;
    if (IsAnyOf(text, {"class", "struct", "union"})) scope = CScope::kClass;
  }
  return scope;
}

std::optional<CRange> DeclaredCType(const CFile& file, CIndex name) {
  if (const std::optional<CRange> type = OwnType(file, name)) return type;
  // A later name of a list, as in `Tensor a, *b;`, has the type of the first.
  CIndex comma = Before(file, name);
  while (IsAnyOf(file.Text(comma), {"*", "&"})) comma = Before(file, comma);
  const CIndex open = file[name].enclosing;
  if (file.Text(comma) != "," || (open != 0 && file.Text(open) != "{")) return std::nullopt;
  CIndex at = StartOfCStatement(file, comma);
  for (int steps = 0; steps < kLongestLook && at != 0 && at < comma; ++steps, at = file.Next(at)) {
    if (file.Text(at) == "<") at = std::max(at, ClosingAngleOf(file, at));
    const CIndex next = file.Next(at);
    if (!IsAnyOf(file.Text(next), {",", "=", "(", "["})) continue;
    return file.IsName(at) ? OwnType(file, at) : std::nullopt;
  }
  return std::nullopt;
}

CNameRole RoleOfCName(const CFile& file, CIndex name) {
  const CIndex before = Before(file, name);
  const std::string_view lead = file.Text(before);
  if (file[name].directive != 0) {
    const CDirective& directive = file.DirectiveOf(name);
    if (directive.name != "define") return CNameRole::kTested;
    if (name == directive.first) return CNameRole::kMacroDefined;
    const CIndex body =
        std::min<CIndex>(BodyOfMacro(file, directive), directive.first + kLongestLook);
    if (HoldsAnyOf(file, {directive.first + 1, body - 1}, {file.Text(name)})) {
      return CNameRole::kMacroParameter;
    }
    if (lead == "##" || file.Text(file.Next(name)) == "##") return CNameRole::kPasted;
  }
  if (lead == "." || lead == "->") return CNameRole::kMember;
  if (lead == "::") {
    const CIndex owner = Before(file, before);
    const bool named = file.IsName(owner)
                           ? !LeadsExpression(file.Text(owner))
                           : file.Text(owner) == ">" && OpeningAngleOf(file, owner) != 0;
    return named ? CNameRole::kQualified : CNameRole::kUse;
  }
  const bool enumerator =
      (lead == "{" || lead == ",") && CScopeOf(file, file[name].enclosing) == CScope::kEnumeration;
  return enumerator || DeclaredCType(file, name) ? CNameRole::kDeclared : CNameRole::kUse;
}

}  // namespace mlpatch
