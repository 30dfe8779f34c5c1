#ifndef MLPATCH_DIAGNOSE_REPAIRS_H_
#define MLPATCH_DIAGNOSE_REPAIRS_H_

#include <functional>
#include <set>
#include <string>
#include <string_view>
#include <tuple>
#include <vector>

#include "catalog/advice.h"
#include "catalog/fix.h"
#include "mlpatch/diagnosis.h"
#include "tree/tree.h"

namespace mlpatch {

// A fix or a remedy that is made in the hope of curing some errors.
struct Attempt {
  std::string id;
  // See Remedy::name. Empty for a fix.
  std::string remedy{};
  // See Defect::error.
  struct Error {
    std::string before;
    // As the next build would show it.
    std::string after;
  };
  // In the log's order.
  std::vector<Error> errors{};
  std::set<std::string> files{};
  // See Advice::undone_by.
  std::vector<std::string> undone_by{};
  bool outdates_objects = false;
  bool last_resort = false;
};

// The id, remedy and error of each attempt that a build has shown to be in vain.
using Refuted = std::set<std::tuple<std::string, std::string, std::string>>;

struct RepairRequest {
  const Tree& tree;
  std::vector<TreePath> files;
  // The absolute path of the tree.
  std::string real_root;
  std::function<bool(const std::string& id)> allows;
  // Null unless a build will judge the repairs. Without that, only the likeliest remedy of an
  // error is ever made, so that a second run on the same log is idle.
  const Refuted* refuted = nullptr;
};

struct Repairs {
  // At most one for each advice. An ambiguous path makes it a conflict.
  std::vector<FixPtr> fixes;
  std::vector<Attempt> attempts;
  // Why places were not repaired.
  std::set<std::string> notices;
};

// Chooses a remedy for each error among `defects`. Throws kUsage for a defect that none of `advice`
// could have found.
Repairs MakeRepairs(const std::vector<Defect>& defects, const std::vector<Advice>& advice,
                    RepairRequest request);

}  // namespace mlpatch

#endif  // MLPATCH_DIAGNOSE_REPAIRS_H_
