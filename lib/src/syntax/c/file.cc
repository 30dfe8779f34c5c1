#include "syntax/c/file.h"

#include <algorithm>
#include <array>
#include <limits>
#include <string>
#include <utility>

#include "text/lines.h"
#include "text/literal_search.h"

namespace mlpatch {

class CFile::Reader {
 public:
  Reader(CFile& file, Depth depth) : file_(file), text_(file.text_), depth_(depth) {}

  void Run() {
    if (text_.size() >= std::numeric_limits<CIndex>::max()) return Fail(0, "it is too large");
    if (depth_ == Depth::kCode) file_.tokens_.reserve(text_.size() / 4);
    while (at_ < text_.size()) {
      if (depth_ == Depth::kDirectives) SkipPlainLines();
      CLexeme lexeme = Take();
      if (lexeme.span.In(text_) == "#") {
        ReadDirective(lexeme.span.begin);
        continue;
      }
      for (; !EndsLine(lexeme); lexeme = Take()) {
        if (depth_ == Depth::kCode) Add(lexeme, 0);
      }
    }
    if (branch_ != 0) {
      Fail(file_.directives_[file_.branches_[branch_].directive].span.begin,
           "an #if has no #endif");
    }
    MarkIncludeGuard();
  }

 private:
  // Whatever walks up the branches may count on it.
  static constexpr std::size_t kDeepestBranch = 256;

  // The innermost open bracket where a chain of branches starts, and where its first branch that
  // can be compiled ends. Each branch starts from the former, and the code below from the latter.
  struct Chain {
    CIndex open_before = 0;
    std::optional<CIndex> open_after{};
  };

  void Fail(std::size_t offset, std::string reason) {
    if (!file_.fault_) file_.fault_ = {offset, std::move(reason)};
  }

  static bool EndsLine(const CLexeme& lexeme) {
    return lexeme.kind == CTokenKind::kNewline || lexeme.kind == CTokenKind::kEnd;
  }

  // From the start of a line, past those that are no directive and open nothing that may hide one.
  void SkipPlainLines() {
    std::size_t next = text_.size();
    for (auto& [sign, offset] : signs_) {
      if (offset <= at_) offset = FindText(text_, sign, at_);
      next = std::min(next, offset);
    }
    for (next = LineStart(text_, next); next > at_; next = LineStart(text_, next - 1)) {
      std::size_t end = next - 1;
      while (end > at_ && (text_[end - 1] == ' ' || text_[end - 1] == '\t')) --end;
      if (end == at_ || text_[end - 1] != '\\') break;
    }
    at_ = std::max(at_, next);
  }

  // The next lexeme that is no comment.
  CLexeme Take() {
    while (true) {
      const CLexeme lexeme = NextCLexeme(text_, at_);
      at_ = lexeme.span.end;
      if (lexeme.kind == CTokenKind::kUnclosed) {
        Fail(lexeme.span.begin, "a comment or string is not closed");
      } else if (lexeme.kind != CTokenKind::kComment) {
        return lexeme;
      }
    }
  }

  void Add(const CLexeme& lexeme, CIndex directive) {
    std::vector<CToken>& tokens = file_.tokens_;
    const auto index = static_cast<CIndex>(tokens.size());
    CToken& token = tokens.emplace_back();
    token.begin = static_cast<std::uint32_t>(lexeme.span.begin);
    token.end = static_cast<std::uint32_t>(lexeme.span.end);
    token.enclosing = open_;
    token.directive = directive;
    token.branch = branch_;
    token.kind = lexeme.kind;
    if (lexeme.kind != CTokenKind::kPunctuator) return;
    const char c = text_[lexeme.span.begin];
    if (c == '(' || c == '[' || c == '{') open_ = index;
    const char opener = c == ')' ? '(' : c == ']' ? '[' : c == '}' ? '{' : '\0';
    if (opener == '\0' || open_ == 0 || text_[tokens[open_].begin] != opener) return;
    tokens[index].partner = open_;
    tokens[open_].partner = index;
    open_ = tokens[index].enclosing = tokens[open_].enclosing;
  }

  void ReadDirective(std::size_t begin) {
    const auto index = static_cast<CIndex>(file_.directives_.size());
    CDirective directive{.branch = branch_, .enclosing = open_};
    CLexeme lexeme = Take();
    if (lexeme.kind == CTokenKind::kName) {
      directive.name = lexeme.span.In(text_);
      lexeme = Take();
    }
    const bool includes = directive.name.starts_with("include") || directive.name == "import";
    if (includes) directive.header = ReadHeaderName(lexeme);
    const bool has_tokens = !includes && directive.name != "error" && directive.name != "warning";

    directive.first = static_cast<CIndex>(file_.tokens_.size());
    open_ = 0;
    for (; !EndsLine(lexeme); lexeme = Take()) {
      if (has_tokens) Add(lexeme, index);
    }
    open_ = directive.enclosing;
    directive.end = static_cast<CIndex>(file_.tokens_.size());
    directive.span = {begin, at_};
    file_.directives_.push_back(directive);
    FollowBranches(directive, index);
  }

  Span ReadHeaderName(const CLexeme& first) {
    const std::string_view opening = first.span.In(text_).substr(0, 1);
    if (opening != "<" && opening != "\"") return {};
    const std::size_t begin = first.span.begin + 1;
    const std::size_t end = text_.find_first_of(opening == "<" ? ">\n" : "\"\n", begin);
    if (end == std::string_view::npos || text_[end] == '\n') return {};
    at_ = end + 1;
    return {begin, end};
  }

  void FollowBranches(const CDirective& directive, CIndex index) {
    const std::string_view name = directive.name;
    std::vector<CBranch>& branches = file_.branches_;
    const auto fresh = static_cast<CIndex>(branches.size());
    if (name == "if" || name == "ifdef" || name == "ifndef") {
      if (chains_.size() == kDeepestBranch) Fail(directive.span.begin, "#if is nested too deeply");
      chains_.push_back({open_});
      branches.push_back({.directive = index, .parent = std::exchange(branch_, fresh)});
      return;
    }
    if (name != "endif" && name != "else" && !name.starts_with("elif")) return;
    if (branch_ == 0) return Fail(directive.span.begin, "#" + std::string(name) + " has no #if");

    Chain& chain = chains_.back();
    const CDirective& head = file_.directives_[branches[branch_].directive];
    const bool disabled = head.end == head.first + 1 && file_.Text(head.first) == "0";
    if (!chain.open_after && !disabled) chain.open_after = open_;
    const CIndex parent = branches[branch_].parent;
    if (name == "endif") {
      open_ = chain.open_after.value_or(chain.open_before);
      chains_.pop_back();
      branch_ = parent;
      return;
    }
    open_ = chain.open_before;
    branches[branch_].next = fresh;
    branches.push_back({index, parent, std::exchange(branch_, fresh)});
  }

  void MarkIncludeGuard() {
    if (file_.branches_.size() < 2) return;
    CBranch& branch = file_.branches_[1];
    if (branch.next != 0 || branch.directive + 1 == file_.directives_.size()) return;
    const CDirective& test = file_.directives_[branch.directive];
    const CDirective& definition = file_.directives_[branch.directive + 1];
    if (test.name != "ifndef" || definition.name != "define" || test.first == test.end ||
        definition.first == definition.end) {
      return;
    }
    branch.is_include_guard = file_.Text(test.first) == file_.Text(definition.first) &&
                              !file_.IsName(file_.Next(definition.first)) &&
                              definition.end - definition.first <= 2;
  }

  CFile& file_;
  std::string_view text_;
  Depth depth_;
  // What SkipPlainLines stops at, and where each stands next.
  std::array<std::pair<std::string_view, std::size_t>, 3> signs_{{{"#", 0}, {"/*", 0}, {"R\"", 0}}};
  std::size_t at_ = 0;
  CIndex open_ = 0;
  CIndex branch_ = 0;
  std::vector<Chain> chains_;
};

CFile::CFile(const Source& source, Depth depth) : text_(source.text()) {
  Reader(*this, depth).Run();
}

CIndex CFile::Next(CIndex token) const {
  if (token == 0) return 0;
  CIndex next = token + 1;
  if (tokens_[token].directive != 0) return next < DirectiveOf(token).end ? next : 0;
  while (next < tokens_.size() && tokens_[next].directive != 0) next = DirectiveOf(next).end;
  return next < tokens_.size() ? next : 0;
}

CIndex CFile::Previous(CIndex token) const {
  if (token == 0) return 0;
  CIndex previous = token - 1;
  if (tokens_[token].directive != 0) return previous >= DirectiveOf(token).first ? previous : 0;
  while (tokens_[previous].directive != 0) previous = DirectiveOf(previous).first - 1;
  return previous;
}

CIndex CFile::TokenAt(std::size_t offset) const {
  const auto after = std::partition_point(tokens_.begin() + 1, tokens_.end(),
                                          [&](const CToken& each) { return each.begin <= offset; });
  return static_cast<CIndex>(after - tokens_.begin() - 1);
}

std::vector<CIndex> CFile::NamesStartingWith(std::string_view start) const {
  std::vector<CIndex> names;
  if (start.empty()) return names;
  for (std::size_t at = FindText(text_, start); at != std::string_view::npos;
       at = FindText(text_, start, at + 1)) {
    if (at > 0 && IsWordByte(text_[at - 1])) continue;
    const CIndex token = TokenAt(at);
    if (tokens_[token].begin == at && IsName(token)) names.push_back(token);
  }
  return names;
}

std::vector<CIndex> CFile::Occurrences(std::string_view name) const {
  std::vector<CIndex> names = NamesStartingWith(name);
  std::erase_if(names, [&](CIndex token) { return Text(token) != name; });
  return names;
}

bool CFile::IsWithin(CIndex inner, CIndex outer) const {
  while (inner > outer) inner = branches_[inner].parent;
  return inner == outer;
}

}  // namespace mlpatch
