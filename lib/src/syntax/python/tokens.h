#ifndef MLPATCH_SYNTAX_PYTHON_TOKENS_H_
#define MLPATCH_SYNTAX_PYTHON_TOKENS_H_

#include <array>
#include <cstdint>
#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "text/lines.h"

namespace mlpatch::python {

using Index = std::uint32_t;
inline constexpr Index kNone = UINT32_MAX;

// CPython's own limit. Whatever walks brackets may therefore recurse.
inline constexpr std::size_t kMaxNesting = 200;

// The tokens [begin, end).
struct Range {
  Index begin = 0;
  Index end = 0;

  Index size() const { return end - begin; }
  bool empty() const { return end <= begin; }
  bool Holds(Index token) const { return begin <= token && token < end; }
  bool operator==(const Range&) const = default;
};

// Thrown by the readers of this folder at text that is not Python.
struct Fault {
  std::size_t offset = 0;
  std::string reason{};
};

enum class TokenKind : std::uint8_t {
  // Includes the words that only some versions or places reserve, such as print, async and match.
  kName,
  kKeyword,
  kNumber,
  kString,
  kOperator,
  // An f-string or t-string is a pair of brackets around its fields, and each field is a pair
  // around its expression. The text between them makes no tokens.
  kOpen,
  kClose,
  // An IPython magic or shell line. After one that runs code, such as %time, the code follows.
  kMagic,
  // Ends a logical line.
  kNewline,
};

struct Token {
  TokenKind kind = TokenKind::kNewline;
  // Its first byte, which settles most comparisons without a look at the text.
  char initial = '\0';
  // Offsets in the text.
  Index begin = 0;
  Index end = 0;
  // For a bracket, the other of the pair.
  Index partner = kNone;
  // The opening bracket around it.
  Index bracket = kNone;
};

// The tokens of Python 2, Python 3, Cython or IPython, without comments and blanks. An index out of
// range, such as the one before 0, gives an empty newline.
class Tokens {
 public:
  Tokens() = default;
  // `text` must outlive this. Throws Fault.
  explicit Tokens(std::string_view text);

  std::string_view text() const { return text_; }
  Index size() const { return static_cast<Index>(tokens_.size()); }
  const Token& operator[](Index at) const { return at < tokens_.size() ? tokens_[at] : kOutside; }

  std::string_view Text(Index at) const {
    const Token& token = (*this)[at];
    return {text_.data() + token.begin, token.end - token.begin};
  }
  // With the blanks and comments between the tokens.
  std::string_view Text(Range range) const;

  bool Is(Index at, TokenKind kind) const { return (*this)[at].kind == kind; }
  bool Is(Index at, std::string_view spelling) const { return Spells((*this)[at], spelling); }
  bool IsAny(Index at, std::initializer_list<std::string_view> spellings) const {
    const Token& token = (*this)[at];
    for (const std::string_view spelling : spellings) {  // NOLINT(*-anyofallof): so it is inlined.
      if (Spells(token, spelling)) return true;
    }
    return false;
  }
  bool IsName(Index at) const { return Is(at, TokenKind::kName); }
  // Whether a value ends here, so that a bracket after it is a call or a subscript.
  bool EndsOperand(Index at) const;
  bool InFormattedString(Index at) const;

  // The neighbours of a token, where a pair of brackets counts as one that stands at its opening.
  Index Next(Index at) const { return (Is(at, TokenKind::kOpen) ? (*this)[at].partner : at) + 1; }
  Index Previous(Index at) const {
    return Is(at - 1, TokenKind::kClose) ? (*this)[at - 1].partner : at - 1;
  }
  Range Inside(Index open) const { return {open + 1, (*this)[open].partner}; }
  // Whether `range` is one pair of brackets.
  bool IsGroup(Range range) const {
    return Is(range.begin, TokenKind::kOpen) && Next(range.begin) == range.end;
  }

  // The first `spelling` outside brackets and the parameters of lambdas, or the end of `range`.
  Index Find(Range range, std::string_view spelling) const;
  // The parts between the separators that Find finds. An empty last part is left out.
  std::vector<Range> Split(Range range, std::string_view separator) const;

  // The name at `first` and the attributes that follow it, as in `a.b.c`.
  Range DottedName(Index first) const;
  bool IsDottedName(Range range) const {
    return IsName(range.begin) && DottedName(range.begin) == range;
  }
  // The tokens without anything between them.
  std::string Joined(Range range) const;

  // What stands between the quotes of a plain string. Escapes are left as they are.
  std::optional<std::string_view> StringContent(Index at) const;

 private:
  static const Token kOutside;

  bool Spells(const Token& token, std::string_view spelling) const {
    if (spelling.empty()) return token.begin == token.end;
    return token.initial == spelling.front() &&
           SameText({text_.data() + token.begin, token.end - token.begin}, spelling);
  }

  std::string_view text_;
  std::vector<Token> tokens_;
};

// Any byte outside ASCII may be part of a name, in whatever encoding.
inline bool IsNameByte(char c) {
  static constexpr std::array<bool, 256> kBytes = [] {
    std::array<bool, 256> bytes{};
    for (std::size_t byte = 0; byte < bytes.size(); ++byte) {
      bytes[byte] = byte >= 0x80 || IsWordByte(static_cast<char>(byte));
    }
    return bytes;
  }();
  return kBytes[static_cast<unsigned char>(c)];
}

// Throws Fault.
std::vector<Token> Tokenize(std::string_view text);

}  // namespace mlpatch::python

#endif  // MLPATCH_SYNTAX_PYTHON_TOKENS_H_
