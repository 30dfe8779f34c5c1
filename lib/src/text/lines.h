#ifndef MLPATCH_TEXT_LINES_H_
#define MLPATCH_TEXT_LINES_H_

#include <string>
#include <string_view>
#include <vector>

namespace mlpatch {

inline constexpr std::string_view kUtf8Bom = "\xEF\xBB\xBF";

// The lines of `text`, each with its own line ending. The last may have none.
std::vector<std::string_view> SplitLines(std::string_view text);

// The fields between separators, empty ones included.
std::vector<std::string_view> Split(std::string_view text, char separator);

std::string Join(const std::vector<std::string>& parts, std::string_view separator);

// `line` without its LF or CRLF.
std::string_view WithoutEnding(std::string_view line);
std::string_view WithoutBom(std::string_view text);
// `text` without blanks and line endings at either end.
std::string_view Trim(std::string_view text);

// Where the line that holds `offset` starts, and where the next one does.
std::size_t LineStart(std::string_view text, std::size_t offset);
std::size_t NextLineStart(std::string_view text, std::size_t offset);

std::string ReplaceAll(std::string_view text, std::string_view from, std::string_view to);

// As ==, without the call of memcmp that costs more than comparing a token does.
constexpr bool SameText(std::string_view a, std::string_view b) {
  if (a.size() != b.size()) return false;
  for (std::size_t at = 0; at < a.size(); ++at) {
    if (a[at] != b[at]) return false;
  }
  return true;
}

constexpr char LowerAscii(char c) { return c >= 'A' && c <= 'Z' ? static_cast<char>(c + 32) : c; }
std::string LowerAscii(std::string_view text);
bool EqualsIgnoringCase(std::string_view a, std::string_view b);

constexpr bool IsDigit(char c) { return c >= '0' && c <= '9'; }
constexpr bool IsWordByte(char c) {
  return IsDigit(c) || c == '_' || (LowerAscii(c) >= 'a' && LowerAscii(c) <= 'z');
}

// The number that `digits` starts with, or 0.
int LeadingNumber(std::string_view digits);

bool HasUtf16Bom(std::string_view bytes);
// Git's test: a NUL byte near the start.
bool LooksBinary(std::string_view bytes);

}  // namespace mlpatch

#endif  // MLPATCH_TEXT_LINES_H_
