#ifndef MLPATCH_DIAGNOSE_REPAIR_FIX_H_
#define MLPATCH_DIAGNOSE_REPAIR_FIX_H_

#include <string>
#include <vector>

#include "catalog/advice.h"
#include "catalog/fix.h"

namespace mlpatch {

// The fix that makes `remedies` of `advice`, which were proposed for `tree`.
FixPtr FixOfRemedies(const Advice& advice, const std::vector<Remedy>& remedies,
                     const SourceTree& tree);

// A fix in conflict, since `log_path` could mean any of `files`.
FixPtr FixOfAmbiguousPath(const Advice& advice, const std::string& log_path,
                          const std::vector<TreePath>& files);

}  // namespace mlpatch

#endif  // MLPATCH_DIAGNOSE_REPAIR_FIX_H_
