#ifndef MLPATCH_LOG_BUILD_STEPS_H_
#define MLPATCH_LOG_BUILD_STEPS_H_

#include <map>
#include <optional>
#include <string>
#include <string_view>

#include "text/placeholders.h"

namespace mlpatch {

// Follows what make, Ninja and setuptools say about the steps that fail. A step is told by the
// values step_tool ("cmake", "make" or "setuptools"), step_target, and for make step_folder,
// step_makefile, step_line and step_command.
class BuildSteps {
 public:
  // Takes each line, in plain wording. Gives the step that it names after that step's errors.
  std::optional<LogValues> Take(std::string_view text);

  // Ninja names a step before its errors. Empty if it has named none.
  const LogValues& announced() const { return announced_; }

 private:
  std::optional<LogValues> TakeFromMake(std::string_view text);

  // By the depth of the make that works there.
  std::map<int, std::string> folders_;
  LogValues announced_;
  // The last compiler command that was echoed.
  std::string command_;
};

}  // namespace mlpatch

#endif  // MLPATCH_LOG_BUILD_STEPS_H_
