#include "log/traceback.h"

#include <optional>
#include <utility>

#include "text/lines.h"
#include "text/pattern.h"

namespace mlpatch {
namespace {

constexpr std::size_t kMaxFrames = 32;
constexpr std::size_t kMaxFrameLineBytes = 512;
// IPython quotes several lines of each frame.
constexpr int kMaxLinesOfAFrame = 24;
constexpr int kMaxLinesOfAnException = 6;

}  // namespace

void TracebackReader::Take(std::string_view text, std::size_t indent) {
  const std::optional<std::size_t> above = std::exchange(source_indent_, std::nullopt);
  if (text.ends_with("(most recent call last):") || text.ends_with("(most recent call last)") ||
      (ended_ && text.starts_with("File '"))) {
    Begin();
  }
  if (lines_left_ == 0) return;
  if (ended_) {
    chained_ = chained_ || text.starts_with("The above exception was the direct cause");
  } else if (TakeFrame(text)) {
    lines_left_ = kMaxLinesOfAFrame;
    return;
  } else if (!frames_.empty() && ParseMessage(text).tool == Message::Tool::kPython) {
    ended_ = true;
    lines_left_ = kMaxLinesOfAnException;
    return;
  } else if (!frames_.empty() && (frames_.back().source.empty() || text.starts_with("--"))) {
    // IPython points at the line with an arrow.
    static const Pattern arrow(R"(^-+> *\d+ +)");
    const std::optional<Match> pointed = arrow.Find(text);
    frames_.back().source = text.substr(pointed ? pointed->end : 0, kMaxFrameLineBytes);
    source_indent_ = indent;
  } else if (above && indent >= *above && text.find_first_not_of("~^") == std::string_view::npos) {
    frames_.back().marked_begin = indent - *above;
    frames_.back().marked_end = indent - *above + text.size();
  }
  if (--lines_left_ > 0) return;
  frames_.clear();
  cause_.clear();
  ended_ = true;
  chained_ = false;
}

void TracebackReader::Begin() {
  if (!chained_) cause_.clear();
  if (chained_ && cause_.empty()) cause_ = frames_;
  frames_.clear();
  lines_left_ = kMaxLinesOfAFrame;
  ended_ = false;
  chained_ = false;
}

bool TracebackReader::TakeFrame(std::string_view text) {
  // Each has the groups file, line and function.
  static const std::vector<Pattern> forms = {
      Pattern(R"(^File '(.+)', line (\d+)(?:, in ([\w<>.]+))?)"),
      Pattern(R"(^File (.+\.pyx?):(\d+)(?:, in (?:\w+\.)*(\w+))?)"),
      Pattern(R"(^(\S.*\.py)(?::(\d+):?)? in ([\w<>]+))"),
      // Copied from Colab, where the file is a link.
      Pattern(R"(^\[(\S.*\.py)\]\(\S+\)() in ([\w<>]+))"),
      Pattern(R"(^(Cell In ?\[\d*\]|<ipython-input-\S+>)(?:, line (\d+))?(?: in ([\w<>]+))?)"),
  };
  text = text.substr(0, kMaxFrameLineBytes);
  for (const Pattern& form : forms) {
    const std::optional<Match> match = form.Find(text);
    if (!match) continue;
    if (frames_.size() == kMaxFrames) frames_.erase(frames_.begin());
    frames_.push_back({.file = std::string(match->groups[1]),
                       .line = LeadingNumber(match->groups[2]),
                       .function = std::string(match->groups[3])});
    return true;
  }
  return false;
}

}  // namespace mlpatch
