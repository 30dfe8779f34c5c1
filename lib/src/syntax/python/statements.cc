#include "syntax/python/statements.h"

#include <utility>

#include "text/lines.h"

namespace mlpatch::python {
namespace {

// CPython's own limit.
constexpr std::size_t kMaxIndents = 100;

class StatementReader {
 public:
  StatementReader(const Tokens& tokens, Dialect dialect) : tokens_(tokens), dialect_(dialect) {}

  std::vector<Statement> Run() && {
    for (Index begin = 0, end = 0; begin < tokens_.size(); begin = ++end) {
      while (!tokens_.Is(end, TokenKind::kNewline)) end = tokens_.Next(end);
      Indent(begin);
      ReadLine({begin, end});
    }
    if (awaits_body_) Fail(tokens_.size() - 1, "a block is empty");
    while (blocks_.size() > 1) CloseBlock();
    return std::move(statements_);
  }

 private:
  struct Block {
    Index head = kNone;
    std::size_t column = 0;
    Index last = kNone;
  };

  [[noreturn]] void Fail(Index token, const char* reason) const {
    throw Fault{tokens_[token].begin, reason};
  }

  // Tabs count as in Python 2. Python 3 takes only files in which their width does not matter.
  std::size_t ColumnOf(Index token) const {
    // A line may start with a backslash, so its indent can stand above its first token.
    std::size_t start = LineStart(tokens_.text(), tokens_[token].begin);
    const std::size_t gap = token == 0 ? 0 : tokens_[token - 1].end + 1;
    while (start > gap) {
      const std::size_t above = LineStart(tokens_.text(), start - 1);
      if (Trim(tokens_.text().substr(above, start - above)) != "\\") break;
      if (tokens_.text()[above] == '\\') break;
      start = above;
    }
    std::size_t column = 0;
    for (const char c : tokens_.text().substr(start)) {
      if (c != ' ' && c != '\t' && c != '\f') break;
      column = c == ' ' ? column + 1 : c == '\t' ? column / 8 * 8 + 8 : 0;
    }
    return column;
  }

  void Indent(Index first) {
    const std::size_t column = ColumnOf(first);
    if (std::exchange(awaits_body_, false)) {
      if (column > blocks_.back().column) {
        if (blocks_.size() > kMaxIndents) Fail(first, "blocks are nested too deeply");
        blocks_.push_back({blocks_.back().last, column});
        return;
      }
      Fail(first, "a block is empty");
    }
    while (column < blocks_.back().column) CloseBlock();
    if (column != blocks_.back().column) Fail(first, "the indent fits no block");
  }

  void CloseBlock() {
    statements_[blocks_.back().head].after = static_cast<Index>(statements_.size());
    blocks_.pop_back();
  }

  void ReadLine(Range line) {
    const bool after_magic = tokens_.Is(line.begin, TokenKind::kMagic) && line.size() > 1;
    if (after_magic) ++line.begin;
    if (dialect_ == Dialect::kPython) CheckOrder(line);
    if (tokens_.Is(line.begin, "async") && tokens_.IsAny(line.begin + 1, {"def", "for", "with"})) {
      ++line.begin;
    }
    const Index colon = ColonOfHead(line);
    if (colon == kNone) return AddSimple(line, !after_magic);
    Add({.tokens = {line.begin, colon}, .is_head = true, .starts_line = !after_magic});
    awaits_body_ = colon + 1 == line.end;
    if (awaits_body_) return;
    blocks_.push_back({blocks_.back().last});
    AddSimple({colon + 1, line.end}, false);
    CloseBlock();
  }

  Index ColonOfHead(Range line) const {
    const Index first = line.begin;
    const Index parent = blocks_.back().head;
    if (tokens_.IsAny(first, {"if", "elif", "else", "for", "while", "try", "except", "finally",
                              "with", "def", "class"})) {
      const Index colon = tokens_.Find(line, ":");
      if (colon == line.end) Fail(first, "a colon is missing");
      return colon;
    }
    const bool may_have_body =
        (tokens_.Is(first, "case") && parent != kNone &&
         tokens_.Is(statements_[parent].tokens.begin, "match")) ||
        (dialect_ == Dialect::kCython &&
         tokens_.IsAny(first, {"cdef", "cpdef", "ctypedef", "IF", "ELIF", "ELSE"}));
    if (may_have_body) {
      const Index colon = tokens_.Find(line, ":");
      return colon == line.end ? kNone : colon;
    }
    if (line.size() < 2 || !tokens_.Is(line.end - 1, ":")) return kNone;
    if (dialect_ == Dialect::kPython && !tokens_.Is(first, "match")) {
      Fail(first, "a colon ends a line that opens no block");
    }
    return line.end - 1;
  }

  void AddSimple(Range line, bool starts_line) {
    for (const Range part : tokens_.Split(line, ";")) {
      if (part.empty()) Fail(part.begin, "a statement is empty");
      Add({.tokens = part, .starts_line = std::exchange(starts_line, false)});
    }
  }

  void Add(Statement statement) {
    const auto index = static_cast<Index>(statements_.size());
    statement.parent = blocks_.back().head;
    statement.after = index + 1;
    statement.previous = std::exchange(blocks_.back().last, index);
    if (statement.is_head && tokens_.IsAny(statement.tokens.begin,
                                           {"elif", "else", "except", "finally", "ELIF", "ELSE"})) {
      if (statement.previous == kNone || !statements_[statement.previous].is_head) {
        Fail(statement.tokens.begin, "a clause follows no block");
      }
      statement.previous_clause = statement.previous;
      statements_[statement.previous].next_clause = index;
    }
    statements_.push_back(statement);
  }

  // Not the whole grammar, but enough to tell code from prose, templates and conflict markers.
  void CheckOrder(Range line) const {
    if (tokens_.IsAny(line.begin, {"<<", ">>", "==", "=", "<", ">", ".", ",", ":", "/"})) {
      Fail(line.begin, "a statement starts with an operator");
    }
    for (Index at = line.begin; at < line.end; ++at) {
      const TokenKind next = tokens_[at + 1].kind;
      if (next == TokenKind::kName || next == TokenKind::kNumber) {
        if (tokens_.EndsOperand(at) && !tokens_.Is(at + 1, "async") &&
            !tokens_.IsAny(at, {"print", "exec", "await", "nonlocal", "match", "case", "type"})) {
          Fail(at + 1, "an operator or comma is missing");
        }
      } else if (tokens_.Is(at, TokenKind::kOperator) &&
                 (next == TokenKind::kNewline || tokens_.Is(at + 1, "=")) &&
                 !tokens_.IsAny(at, {",", ":", ";", "*", "...", "`", "?"})) {
        Fail(at, "a value is missing");
      }
    }
  }

  const Tokens& tokens_;
  Dialect dialect_;
  std::vector<Statement> statements_;
  std::vector<Block> blocks_{1};
  bool awaits_body_ = false;
};

}  // namespace

std::vector<Statement> ReadStatements(const Tokens& tokens, Dialect dialect) {
  return StatementReader(tokens, dialect).Run();
}

}  // namespace mlpatch::python
