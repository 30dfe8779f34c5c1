#ifndef MLPATCH_LOG_TRACEBACK_H_
#define MLPATCH_LOG_TRACEBACK_H_

#include <optional>
#include <string_view>
#include <vector>

#include "log/message.h"

namespace mlpatch {

// Follows the Python tracebacks of a log, as CPython, IPython, rich and pytest write them. Outside
// a traceback it looks only at the first and last bytes of a line.
class TracebackReader {
 public:
  // Takes each line, in plain wording, and the number of blanks before it.
  void Take(std::string_view text, std::size_t indent = 0);

  // The frames of the traceback that the last line is in, or that ended just before it.
  const std::vector<Frame>& frames() const { return frames_; }
  // The frames of the exception that this one was raised from, if that is in the log.
  const std::vector<Frame>& cause() const { return cause_; }

 private:
  void Begin();
  bool TakeFrame(std::string_view text);

  std::vector<Frame> frames_;
  std::vector<Frame> cause_;
  // How many more lines without a frame may still belong to the traceback.
  int lines_left_ = 0;
  // That of the last frame's source, if that was the line before.
  std::optional<std::size_t> source_indent_;
  bool ended_ = true;
  bool chained_ = false;
};

}  // namespace mlpatch

#endif  // MLPATCH_LOG_TRACEBACK_H_
