#include "text/required_text.h"

#include <algorithm>

#include "text/lines.h"
#include "text/literal_search.h"

namespace mlpatch {
namespace {

// The offset after the class that opens at `at`.
std::size_t EndOfClass(std::string_view pattern, std::size_t at) {
  at += pattern.substr(at).starts_with("[^") ? 2 : 1;
  // A bracket that comes first is a member.
  for (bool first = true; at < pattern.size() && (first || pattern[at] != ']'); first = false) {
    at += pattern[at] == '\\' ? 2 : 1;
  }
  return at + 1;
}

// The offset after the group that opens at `at`.
std::size_t EndOfGroup(std::string_view pattern, std::size_t at) {
  for (int depth = 0; at < pattern.size();) {
    const char c = pattern[at];
    at = c == '[' ? EndOfClass(pattern, at) : at + (c == '\\' ? 2 : 1);
    if (c == '(') ++depth;
    if (c == ')' && --depth == 0) break;
  }
  return at;
}

// Syntax that changes the meaning of plain characters, or that is not worth reading here.
bool IsBeyondUs(std::string_view pattern) {
  for (std::size_t at = 0; (at = pattern.find("(?", at)) != std::string_view::npos; at += 2) {
    const std::string_view flags = pattern.substr(at, pattern.find_first_of(":)<", at) - at);
    if (flags.find('i') != std::string_view::npos) return true;
    // Flags alone are no group: a repetition after them applies to what came before.
    if (at > 0 && pattern.substr(at + flags.size()).starts_with(')')) return true;
  }
  return HoldsText(pattern, "\\Q") || HoldsText(pattern, "[:");
}

}  // namespace

std::vector<std::string> RequiredTexts(std::string_view pattern) {
  if (IsBeyondUs(pattern)) return {};
  std::vector<std::string> longest(1);
  std::string run;
  const auto end_run = [&] {
    if (run.size() > longest.back().size()) longest.back() = run;
    run.clear();
  };
  for (std::size_t at = 0; at < pattern.size();) {
    const char c = pattern[at];
    if (c == '\\') {
      const char escaped = at + 1 < pattern.size() ? pattern[at + 1] : 'x';
      // Numeric and named escapes are longer than two bytes.
      if (IsDigit(escaped) || escaped == 'x' || LowerAscii(escaped) == 'p') return {};
      if (IsWordByte(escaped)) {
        end_run();
      } else {
        run += escaped;
      }
      at += 2;
    } else if (std::string_view("*+?{").find(c) != std::string_view::npos) {
      if (!run.empty()) run.pop_back();
      end_run();
      at = c == '{' ? std::min(pattern.find_first_not_of("0123456789,", at + 1), pattern.size())
                    : at + 1;
    } else if (std::string_view("[(.^$|})").find(c) != std::string_view::npos) {
      end_run();
      if (c == '|') longest.emplace_back();
      at = c == '[' ? EndOfClass(pattern, at) : c == '(' ? EndOfGroup(pattern, at) : at + 1;
    } else {
      run += c;
      ++at;
    }
  }
  end_run();
  const auto is_too_short = [](const std::string& text) { return text.size() < 3; };
  if (std::any_of(longest.begin(), longest.end(), is_too_short)) return {};
  return longest;
}

bool StaysOnOneLine(std::string_view pattern) {
  for (std::size_t at = 0; at < pattern.size(); ++at) {
    const std::string_view rest = pattern.substr(at);
    // Such a class must leave out the newline by name.
    if (rest.starts_with("[^")) {
      if (rest.starts_with("[^[")) return false;
      const std::size_t end = std::min(EndOfClass(pattern, at), pattern.size());
      const std::string_view members = pattern.substr(at, end - at);
      if (!members.ends_with("\\n]") || members.ends_with("\\\\n]")) return false;
      at = end - 1;
      continue;
    }
    const bool sets_flags =
        rest.starts_with("(?") && !rest.starts_with("(?:") && !rest.starts_with("(?P<");
    if (sets_flags || rest.starts_with("[:") || rest.starts_with("\\t-") ||
        static_cast<unsigned char>(rest[0]) < ' ') {
      return false;
    }
    if (rest[0] != '\\' || rest.size() < 2) continue;
    const bool known = std::string_view("bBdwSt").find(rest[1]) != std::string_view::npos;
    if (!known && (IsWordByte(rest[1]) || static_cast<unsigned char>(rest[1]) < ' ')) return false;
    ++at;
  }
  return true;
}

}  // namespace mlpatch
