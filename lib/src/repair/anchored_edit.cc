#include "repair/anchored_edit.h"

#include <algorithm>
#include <optional>

#include "diff/line_diff.h"
#include "syntax/spans.h"
#include "text/lines.h"

namespace mlpatch {
namespace {

std::size_t CountAtLineStarts(std::string_view text, std::string_view lines) {
  std::size_t count = 0;
  for (std::size_t at = text.find(lines); at < text.size(); at = text.find(lines, at + 1)) {
    if (at == 0 || text[at - 1] == '\n') ++count;
  }
  return count;
}

class AnchoredEdit final : public FileEdit {
 public:
  AnchoredEdit(std::string_view text, std::vector<Splice> splices) : text_(text) {
    std::ranges::stable_sort(splices, {}, &Splice::begin);
    for (Splice& splice : splices) {
      const auto is_same = [&](const Splice& other) {
        return other.begin == splice.begin && other.text == splice.text;
      };
      if (std::ranges::any_of(splices_, is_same)) continue;
      if (splices_.empty() || splices_.back().end <= splice.begin)
        splices_.push_back(std::move(splice));
    }
  }

  Verdict Judge(const EditInput& input) const override {
    const std::string_view now = input.source.text();
    if (IsMadeIn(now)) return Verdict::Applied();
    const std::vector<std::string_view> old_lines = SplitLines(text_);
    const std::vector<std::string_view> new_lines = SplitLines(now);
    const auto bytes_of = [](const std::vector<std::string_view>& lines, std::size_t begin,
                             std::size_t end) {
      std::size_t bytes = 0;
      for (; begin < end; ++begin) bytes += lines[begin].size();
      return bytes;
    };
    std::vector<Splice> moved = splices_;
    for (const LineChange& change : DiffLines(old_lines, new_lines)) {
      const std::size_t begin = bytes_of(old_lines, 0, change.old_begin);
      const std::size_t removed = bytes_of(old_lines, change.old_begin, change.old_end);
      const std::size_t added = bytes_of(new_lines, change.new_begin, change.new_end);
      for (std::size_t index = 0; index < moved.size(); ++index) {
        const Span lines = LinesOf(splices_[index]);
        if (lines.begin >= begin + removed) {
          moved[index].begin += added - removed;
          moved[index].end += added - removed;
        } else if (lines.end > begin) {
          return Verdict::Conflict("another fix edits the same line; build again first");
        }
      }
    }
    return Verdict::Needed(input.source, moved);
  }

 private:
  // Empty if it only adds lines.
  Span LinesOf(const Splice& splice) const {
    const std::size_t begin = LineStart(text_, splice.begin);
    const bool whole = splice.end == LineStart(text_, splice.end) && splice.begin == begin &&
                       (splice.text.empty() || splice.text.ends_with('\n'));
    return {begin, whole ? splice.end : NextLineStart(text_, splice.end)};
  }

  // Whether the lines that the splices give are there once more than before.
  bool IsMadeIn(std::string_view now) const {
    for (auto splice = splices_.begin(); splice != splices_.end();) {
      Span lines = LinesOf(*splice);
      std::string made;
      std::size_t done = lines.begin;
      do {
        made.append(text_, done, splice->begin - done).append(splice->text);
        done = splice->end;
        lines.end = LinesOf(*splice).end;
      } while (++splice != splices_.end() && splice->begin < lines.end);
      made.append(text_, done, lines.end - done);
      const std::string_view old = lines.In(text_);
      const bool there = made.empty()
                             ? CountAtLineStarts(now, old) < CountAtLineStarts(text_, old)
                             : CountAtLineStarts(now, made) > CountAtLineStarts(text_, made);
      if (!there) return false;
    }
    return true;
  }

  std::string text_;
  std::vector<Splice> splices_;
};

}  // namespace

FileEditPtr MakeAnchoredEdit(const Source& source, std::vector<Splice> splices) {
  return std::make_shared<AnchoredEdit>(source.text(), std::move(splices));
}

}  // namespace mlpatch
