#include "log/build_steps.h"

#include "text/lines.h"
#include "text/pattern.h"

namespace mlpatch {
namespace {

constexpr std::size_t kMaxStepBytes = 1024;

bool IsCMakeObject(std::string_view target) {
  // The second is the project that try_compile makes.
  return target.find("CMakeFiles/") != std::string_view::npos ||
         target.find("cmTC_") != std::string_view::npos;
}

}  // namespace

std::optional<LogValues> BuildSteps::Take(std::string_view text) {
  if (text.starts_with("make") || text.starts_with("gmake"))
    return TakeFromMake(text.substr(0, kMaxStepBytes));
  if (text.starts_with("FAILED: ")) {
    static const Pattern kTarget(R"(^FAILED: (?:\[code=\d+\] )?(\S*))");
    const std::string target(kTarget.Find(text.substr(0, kMaxStepBytes)).value().groups[1]);
    // PyTorch's extensions are built by Ninja too.
    const bool of_extension = target.find("build/temp.") != std::string::npos;
    announced_ = {{"step_tool", of_extension && !IsCMakeObject(target) ? "setuptools" : "cmake"},
                  {"step_target", target}};
  } else if (text.starts_with("-- Configuring incomplete")) {
    return LogValues{{"step_tool", "cmake"}};
  } else if (text.starts_with("ninja: build stopped")) {
    announced_.clear();
  } else if (text.find(" -c ") != std::string_view::npos) {
    command_ = text.substr(0, kMaxStepBytes);
  }
  if (text.starts_with("error: command '") || text.starts_with("error: Command '")) {
    return LogValues{{"step_tool", "setuptools"}};
  }
  return std::nullopt;
}

std::optional<LogValues> BuildSteps::TakeFromMake(std::string_view text) {
  static const Pattern kFolder(R"(^g?make(?:\[(\d\d?)\])?: (Entering|Leaving) directory '(.*)'$)");
  static const Pattern kFailure(
      R"(^g?make(?:\[(\d\d?)\])?: \*\*\* \[(?:(<builtin>|[^\]]+?)(?::(\d+))?: )?([^\]]*)\])");
  if (const std::optional<Match> moved = kFolder.Find(text)) {
    folders_[LeadingNumber(moved->groups[1])] =
        moved->groups[2] == "Entering" ? moved->groups[3] : "";
  }
  const std::optional<Match> failure = kFailure.Find(text);
  if (!failure) return std::nullopt;
  return LogValues{{"step_tool", IsCMakeObject(text) ? "cmake" : "make"},
                   {"step_command", command_},
                   {"step_folder", folders_[LeadingNumber(failure->groups[1])]},
                   {"step_makefile", std::string(failure->groups[2])},
                   {"step_line", std::string(failure->groups[3])},
                   {"step_target", std::string(failure->groups[4])}};
}

}  // namespace mlpatch
