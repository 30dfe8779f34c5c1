#ifndef MLPATCH_AUTHOR_HARNESS_H_
#define MLPATCH_AUTHOR_HARNESS_H_

#include <functional>
#include <string>

#include "catalog/catalog.h"
#include "catalog/fixture.h"
#include "plan/request.h"

namespace mlpatch {

// Holds one fix to the laws on one fixture, in memory: before becomes after, a second run is idle,
// revert is exact, line ends and a byte-order mark survive, and any subset of the files already
// written converges. Returns the first problem, or empty.
std::string RunFixture(const Catalog& catalog, const std::string& id, const Fixture& fixture);

// The same for whatever `request` calls for in each state of the fixture's tree.
using RequestFor = std::function<Request(const Tree& tree)>;
std::string RunFixture(const Catalog& catalog, const RequestFor& request, const Fixture& fixture);

}  // namespace mlpatch

#endif  // MLPATCH_AUTHOR_HARNESS_H_
