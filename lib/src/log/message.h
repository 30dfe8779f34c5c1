#ifndef MLPATCH_LOG_MESSAGE_H_
#define MLPATCH_LOG_MESSAGE_H_

#include <string>
#include <string_view>
#include <vector>

namespace mlpatch {

// One call in a Python traceback.
struct Frame {
  std::string file{};
  int line = 0;
  std::string function{};
  // The line of code, if the traceback quotes it.
  std::string source{};
  // The part of `source` that the marks under it show. Both are 0 if there are none.
  std::size_t marked_begin = 0;
  std::size_t marked_end = 0;
};

// What a tool says in one diagnostic. A part that it does not give is empty or 0.
struct Message {
  // GCC and Clang write alike, and so do the assemblers and protoc.
  enum class Tool { kUnknown, kGcc, kMsvc, kNvcc, kLinker, kCMake, kCython, kPython, kRust };
  enum class Severity { kError, kWarning, kNote };

  Tool tool = Tool::kUnknown;
  Severity severity = Severity::kError;
  std::string file{};
  int line = 0;
  int column = 0;
  // C2039, LNK2019, -Wnarrowing, the CMake command, or the exception's class.
  std::string code{};
  std::string text{};
  std::vector<Message> notes{};
  // The innermost last.
  std::vector<Frame> frames{};
};

// `text` is a statement in plain wording. One of no known form is all `text`, from kUnknown.
// Notes and frames stand on other lines, and are for the caller to add.
Message ParseMessage(std::string_view text);

// "gcc", "msvc", "nvcc", "linker", "cmake", "cython", "python", "rust", or empty.
std::string_view ToolName(Message::Tool tool);

}  // namespace mlpatch

#endif  // MLPATCH_LOG_MESSAGE_H_
