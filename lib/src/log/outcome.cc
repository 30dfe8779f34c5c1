#include "log/outcome.h"

namespace mlpatch {

const std::vector<SignPattern>& SignPatterns() {
  static const std::vector<SignPattern> patterns = {
      // Spelled out, so that no trigger is the bare word, which every -Werror holds.
      {Sign::kError, Pattern(R"((?i)(?:^|[\s:])error:)")},
      {Sign::kError, Pattern(R"((?i)\serror +#?[A-Z]*\d*(?:-D)? ?:)")},
      {Sign::kError, Pattern(R"((?:^|\s)(?:fatal:|fatal +:|FATAL:)|^error\[E\d+\])")},
      {Sign::kError, Pattern(R"(^[\w.]+(?:Error:|Exception:)|^Exception:)")},
      {Sign::kError, Pattern(R"(\bld(?:\.\w+)?: cannot |' panicked at |: cannot execute)")},
      {Sign::kError, Pattern(R"(^CMake Error|: \*\*\* .*Stop\.$|^\S+\.(?:pyx:|pxd:)\d+:\d+: )")},
      {Sign::kError, Pattern(R"(Segmentation fault|\(core dumped\))")},

      {Sign::kNoSuchPackage,
       Pattern(R"(^Package \S+ was not found in the pkg-config|^No package '\S+' found)"
               R"(|^Package '\S+', required by 'virtual:world', not found)")},
      {Sign::kNoSuchProgram,
       Pattern(R"((?:^/bin/(?:ba)?sh|^sh|: line \d+|\S: \d+|^make(?:\[\d+\])?): \S+: )"
               R"((?:[Cc]ommand not found|not found)$)")},

      {Sign::kStepFailed,
       Pattern(
           R"(\]: \*\*\* \[|make: \*\*\* \[|^FAILED: |build stopped: |\*\*\* Waiting for)"
           R"(|subprocess-exited-with-error|metadata-generation-failed|legacy-install-failure)"
           R"(|[Cc]ommand errored out|ld returned \d|(?i:failed (?:building|to build)))"
           R"(|Could not build wheels|failed-wheel-build|Build did NOT complete|^Build FAILED)")},
      {Sign::kStepFailed,
       Pattern(
           R"(errors occurred!|failed:? \(Exit \d+\)|failed with (?:exit|error) (?:code|status))"
           R"(|error MSB(?:6006|3721|8066|3073)|non-zero exit status|Error compiling objects)"
           R"(|Error building extension '\w+'$|failed to solve|exit code:? [1-9]|LNK1120)"
           R"(|^[\w.]+Error:$|^RuntimeError: Failed to import \S+ because of the following)"
           R"(|^error: could not compile|CMake (?:configuration|build) failed)")},
      {Sign::kStepFoundNoProgram,
       Pattern(R"((?:\] Error 127|\(Exit 127|(?:status|code):? (?:127|9009)|code=127)\b)")},

      {Sign::kTargetBuilt, Pattern(R"(^\[100%\] Built target |Install the project\.\.\.$)")},
      {Sign::kStepPassed,
       Pattern(R"(^Successfully (?:installed|built) |^Finished processing dependencies for)"
               R"(|^-- Build files have been written|^Build succeeded|Build completed successfully)"
               R"(|^Created wheel for |^Installed \d+ packages? in |^BUILD SUCCESSFUL)"
               R"(|^config\.status: creating |^=+ Build: \d+ succeeded, 0 failed)")},
  };
  return patterns;
}

bool FollowsFromMissingPackage(std::string_view error) {
  static const Pattern consequence(
      R"(\.h(?:pp)?'?(?:: No such| file not found)|undefined reference|pkg-config|configure: err)");
  return consequence.FoundIn(error);
}

}  // namespace mlpatch
