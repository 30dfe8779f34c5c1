#include <algorithm>
#include <array>
#include <utility>

#include "syntax/python/tokens.h"
#include "text/lines.h"

namespace mlpatch::python {
namespace {

bool IsKeyword(std::string_view word) {
  const auto is_any = [word](auto... keywords) { return (SameText(word, keywords) || ...); };
  switch (word.size()) {
    case 2:
      return is_any("if", "in", "is", "or", "as");
    case 3:
      return is_any("def", "for", "not", "and", "try", "del");
    case 4:
      return is_any("None", "True", "else", "elif", "from", "with", "pass");
    case 5:
      return is_any("False", "class", "raise", "while", "yield", "break");
    case 6:
      return is_any("return", "import", "assert", "lambda", "except", "global");
    default:
      return is_any("finally", "continue");
  }
}

bool IsStringPrefix(std::string_view lower) {
  static constexpr std::array<std::string_view, 13> kPrefixes = {
      "r", "b", "u", "f", "t", "c", "br", "rb", "ur", "fr", "rf", "tr", "rt"};
  return std::ranges::find(kPrefixes, lower) != kPrefixes.end();
}

class Tokenizer {
 public:
  explicit Tokenizer(std::string_view text) : text_(text) { tokens_.reserve(text.size() / 3); }

  std::vector<Token> Run() && {
    if (text_.size() >= kNone) throw Fault{0, "the file is too large"};
    while (at_ < text_.size()) {
      if (Within(Nest::kString) || Within(Nest::kFormat)) {
        ReadFormattedText();
      } else {
        ReadCode();
      }
    }
    if (!nests_.empty()) {
      throw Fault{tokens_[nests_.back().open].begin, "a bracket or string is never closed"};
    }
    EndLine();
    return std::move(tokens_);
  }

 private:
  struct Nest {
    // kFormat is the part of a field after its expression.
    enum Kind : std::uint8_t { kBracket, kString, kField, kFormat } kind;
    // The innermost bracket token that is still open.
    Index open;
    // Of the f-string that it is or lies directly in.
    std::string_view quote{};
    bool raw = false;
  };

  char Peek(std::size_t ahead = 0) const {
    return at_ + ahead < text_.size() ? text_[at_ + ahead] : '\0';
  }
  bool Within(Nest::Kind kind) const { return !nests_.empty() && nests_.back().kind == kind; }
  bool StartsLine() const { return tokens_.empty() || tokens_.back().kind == TokenKind::kNewline; }
  template <typename Test>
  void SkipWhile(Test test) {
    std::size_t at = at_;
    while (at < text_.size() && test(text_[at])) ++at;
    at_ = at;
  }

  void Add(TokenKind kind, std::size_t begin) {
    Token& token = tokens_.emplace_back();
    token.kind = kind;
    token.initial = begin < at_ ? text_[begin] : '\0';
    token.begin = static_cast<Index>(begin);
    token.end = static_cast<Index>(at_);
    if (!nests_.empty()) token.bracket = nests_.back().open;
  }

  void Open(std::size_t begin, Nest nest) {
    if (nests_.size() == kMaxNesting) throw Fault{begin, "brackets are nested too deeply"};
    nest.open = static_cast<Index>(tokens_.size());
    Add(TokenKind::kOpen, begin);
    nests_.push_back(nest);
  }

  void Close(std::size_t begin) {
    const Index open = nests_.back().open;
    nests_.pop_back();
    tokens_[open].partner = static_cast<Index>(tokens_.size());
    Add(TokenKind::kClose, begin);
    tokens_.back().partner = open;
  }

  void EndLine() {
    if (nests_.empty() && !StartsLine()) Add(TokenKind::kNewline, at_);
  }

  void ReadCode() {
    SkipWhile([](char c) { return c == ' ' || c == '\t' || c == '\f'; });
    if (at_ == text_.size()) return;
    const char c = Peek();
    if (IsDigit(c) || (c == '.' && IsDigit(Peek(1)))) return ReadNumber();
    if (IsNameByte(c)) return ReadWord();
    switch (c) {
      case '\n':
        EndLine();
        ++at_;
        return;
      case '\r':
        if (Peek(1) != '\n' && Peek(1) != '\r') throw Fault{at_, "the line ends are mixed"};
        ++at_;
        return;
      case '#':
        return SkipWhile([](char each) { return each != '\n' && each != '\r'; });
      case '\\':
        ++at_;
        SkipWhile([](char each) { return each == '\r'; });
        if (Peek() != '\n') throw Fault{at_ - 1, "a backslash stands outside a string"};
        ++at_;
        return;
      case '"':
      case '\'':
        return ReadString(at_, {});
      case '(':
      case '[':
      case '{':
        return Open(at_++, {Nest::kBracket, kNone});
      default:
        return ReadPunctuation(c);
    }
  }

  void ReadPunctuation(char c) {
    const bool bang = c == '!' && Peek(1) != '=';
    if (Within(Nest::kField) && (c == '}' || c == ':' || bang)) {
      Nest format = nests_.back();
      Close(at_);
      format.kind = Nest::kFormat;
      format.open = nests_.back().open;
      nests_.push_back(format);
    } else if (c == ')' || c == ']' || c == '}') {
      const char opening = c == ')' ? '(' : c == ']' ? '[' : '{';
      if (!Within(Nest::kBracket) || text_[tokens_[nests_.back().open].begin] != opening) {
        throw Fault{at_, "a bracket closes nothing"};
      }
      Close(at_++);
    } else if (nests_.empty() && (bang || c == '%' || c == '?') && MagicMayStart()) {
      ReadMagic();
    } else {
      const std::size_t begin = at_;
      at_ += OperatorLength(c);
      Add(TokenKind::kOperator, begin);
    }
  }

  std::size_t OperatorLength(char c) const {
    const char next = Peek(1);
    switch (c) {
      case '.':
        return next == '.' && Peek(2) == '.' ? 3 : 1;
      case ',':
      case ';':
      case '~':
      case '`':
      case '?':
        return 1;
      case '*':
      case '/':
      case '<':
      case '>':
        if (next == c) return Peek(2) == '=' ? 3 : 2;
        return next == '=' || (c == '<' && next == '>') ? 2 : 1;
      case '-':
        return next == '=' || next == '>' ? 2 : 1;
      case '+':
      case '%':
      case '&':
      case '|':
      case '^':
      case '@':
      case '=':
      case ':':
        return next == '=' ? 2 : 1;
      default:
        if (c == '!' && next == '=') return 2;
        throw Fault{at_, "a character is not Python"};
    }
  }

  // Python has no operator in these places, so magics need no mode of their own.
  bool MagicMayStart() const {
    if (StartsLine()) return true;
    const Token& last = tokens_.back();
    return last.end == last.begin + 1 && text_[last.begin] == '=';
  }

  void ReadMagic() {
    const std::size_t begin = at_++;
    SkipWhile(IsNameByte);
    const std::string_view name = text_.substr(begin, at_ - begin);
    if (name == "%time" || name == "%timeit" || name == "%prun" || name == "%memit") {
      SkipMagicOptions();
    } else {
      while (at_ < text_.size() && Peek() != '\n') at_ += Peek() == '\\' && Peek(1) == '\n' ? 2 : 1;
    }
    Add(TokenKind::kMagic, begin);
  }

  // Such as `-n 10 -r3 -o`.
  void SkipMagicOptions() {
    while (Peek() == ' ' && Peek(1) == '-' && IsNameByte(Peek(2))) {
      at_ += 2;
      const bool takes_value =
          Peek(1) == ' ' && std::string_view("nrpsl").find(Peek()) != std::string_view::npos;
      if (takes_value) at_ += 2;
      SkipWhile(IsNameByte);
    }
  }

  void ReadWord() {
    const std::size_t begin = at_;
    SkipWhile([](char c) { return IsNameByte(c); });
    const std::string_view word = text_.substr(begin, at_ - begin);
    if ((Peek() == '"' || Peek() == '\'') && word.size() <= 2) {
      const std::string prefix = LowerAscii(word);
      if (IsStringPrefix(prefix)) return ReadString(begin, prefix);
    }
    Add(IsKeyword(word) ? TokenKind::kKeyword : TokenKind::kName, begin);
  }

  // A keyword may follow without a blank, as in `1if x else 2`.
  void ReadNumber() {
    const std::size_t begin = at_;
    const auto is_digit = [](char c) { return IsDigit(c) || c == '_'; };
    const char base = Peek() == '0' ? LowerAscii(Peek(1)) : '\0';
    if (base == 'x' || ((base == 'o' || base == 'b') && is_digit(Peek(2)))) {
      at_ += 2;
      SkipWhile([&](char c) {
        return is_digit(c) || (base == 'x' && LowerAscii(c) >= 'a' && LowerAscii(c) <= 'f');
      });
    } else {
      SkipWhile(is_digit);
      if (Peek() == '.') ++at_;
      SkipWhile(is_digit);
      const std::size_t sign = Peek(1) == '+' || Peek(1) == '-' ? 1 : 0;
      if (LowerAscii(Peek()) == 'e' && IsDigit(Peek(1 + sign))) at_ += 1 + sign;
      SkipWhile(is_digit);
    }
    SkipWhile([](char c) {
      return LowerAscii(c) == 'j' || LowerAscii(c) == 'l' || LowerAscii(c) == 'u';
    });
    Add(TokenKind::kNumber, begin);
  }

  bool StandsAt(std::string_view quote) const {
    return Peek() == quote.front() && text_.substr(at_).starts_with(quote);
  }

  void SkipEscape() {
    at_ = std::min(text_.size(), at_ + (Peek(1) == '\r' && Peek(2) == '\n' ? 3 : 2));
  }

  void ReadString(std::size_t begin, std::string_view prefix) {
    const std::string_view quote =
        text_.substr(at_, Peek(1) == Peek() && Peek(2) == Peek() ? 3 : 1);
    at_ += quote.size();
    if (prefix.find_first_of("ft") != std::string_view::npos) {
      return Open(begin, {Nest::kString, kNone, quote, prefix.size() == 2});
    }
    while (!StandsAt(quote)) {
      if (at_ == text_.size() || (Peek() == '\n' && quote.size() == 1)) {
        throw Fault{begin, "a string is never closed"};
      }
      if (Peek() == '\\') {
        SkipEscape();
      } else {
        ++at_;
        SkipWhile([mark = quote.front()](char c) { return c != mark && c != '\\' && c != '\n'; });
      }
    }
    at_ += quote.size();
    Add(TokenKind::kString, begin);
  }

  // The grammar of Python 3.12, which takes every older f-string too.
  void ReadFormattedText() {
    const Nest nest = nests_.back();
    const bool in_format = nest.kind == Nest::kFormat;
    const char c = Peek();
    if (StandsAt(nest.quote)) {
      if (in_format) throw Fault{at_, "a field of an f-string is never closed"};
      at_ += nest.quote.size();
      Close(at_ - nest.quote.size());
    } else if (c == '\n' && nest.quote.size() == 1 && !in_format) {
      throw Fault{at_, "a string is never closed"};
    } else if (c == '\\' && !nest.raw && Peek(1) == 'N' && Peek(2) == '{') {
      SkipWhile([](char each) { return each != '}' && each != '\n'; });
      if (Peek() == '}') ++at_;
    } else if (c == '\\' && Peek(1) != '{' && Peek(1) != '}') {
      SkipEscape();
    } else if (c == '{' && (in_format || Peek(1) != '{')) {
      Open(at_++, {Nest::kField, kNone, nest.quote, nest.raw});
    } else {
      if (c == '}' && in_format) nests_.pop_back();
      at_ += c == '{' ? 2 : 1;
    }
  }

  std::string_view text_;
  std::size_t at_ = 0;
  std::vector<Token> tokens_;
  std::vector<Nest> nests_;
};

}  // namespace

std::vector<Token> Tokenize(std::string_view text) { return Tokenizer(text).Run(); }

}  // namespace mlpatch::python
