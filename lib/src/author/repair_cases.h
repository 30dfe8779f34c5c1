#ifndef MLPATCH_AUTHOR_REPAIR_CASES_H_
#define MLPATCH_AUTHOR_REPAIR_CASES_H_

#include <vector>

#include "author/advice_samples.h"
#include "catalog/catalog.h"

namespace mlpatch {

// Tries the repair `repair`, which is one of `all`, on each [[case]] of `fixture`: a log, the files
// before, and those that change. It must keep every law that a fix keeps.
std::vector<SampleResult> CheckRepairCases(const Catalog& catalog, const Advice& repair,
                                           const std::vector<Advice>& all,
                                           const LogPatterns& patterns, Fields& fixture);

}  // namespace mlpatch

#endif  // MLPATCH_AUTHOR_REPAIR_CASES_H_
