#ifndef MLPATCH_LOG_OUTCOME_H_
#define MLPATCH_LOG_OUTCOME_H_

#include <string_view>
#include <vector>

#include "text/pattern.h"

namespace mlpatch {

// What a line tells of how the build goes, whatever the cause. Where a line shows several, the
// last in this order counts.
enum class Sign {
  kNone,
  kError,
  // Builds often go on after these two: they ask for a program or a package to see if it is there.
  kNoSuchPackage,
  kNoSuchProgram,
  // A wrapper says that its step has failed, and not why.
  kStepFailed,
  // The same, by the status that a shell gives for a program that it cannot find.
  kStepFoundNoProgram,
  // Under make -j, one target may finish while another fails.
  kTargetBuilt,
  kStepPassed,
};

struct SignPattern {
  Sign sign;
  Pattern pattern;
};

const std::vector<SignPattern>& SignPatterns();

// Whether an error is what comes of going on without a package that pkg-config did not find.
bool FollowsFromMissingPackage(std::string_view error);

}  // namespace mlpatch

#endif  // MLPATCH_LOG_OUTCOME_H_
