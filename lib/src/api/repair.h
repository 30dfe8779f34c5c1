// Diagnose and Repair for the build loop, which knows more than a log tells.

#ifndef MLPATCH_API_REPAIR_H_
#define MLPATCH_API_REPAIR_H_

#include <filesystem>
#include <functional>
#include <iosfwd>
#include <vector>

#include "diagnose/repairs.h"
#include "mlpatch/diagnosis.h"

namespace mlpatch {

// For the log of a build that is running on this machine, in `folder`: a path that leads to a file
// outside the tree means no file inside. `find_root` is asked once the log has ended, and may give
// another tree than `root`.
Diagnosis DiagnoseHere(std::istream& log, const std::filesystem::path& folder,
                       const std::filesystem::path& root,
                       const std::function<std::filesystem::path()>& find_root,
                       const Options& options);

struct RepairRound {
  Report report;
  // Those that changed the tree.
  std::vector<Attempt> attempts{};
};

// Repair, knowing what has been tried in vain. `refuted` is null if no build will follow.
RepairRound RepairOnce(const std::filesystem::path& root, const Diagnosis& diagnosis,
                       const Options& options, const Refuted* refuted);

// One file of one undo record.
struct RecordedEdit {
  std::string id;
  std::string path;
  // How many newer records have the same id and file.
  int newer = 0;
};

// Undoes all of `edits`, or none. False if that cannot be done without losing another edit.
bool TakeBack(const std::filesystem::path& root, const std::vector<RecordedEdit>& edits,
              const Options& options);

}  // namespace mlpatch

#endif  // MLPATCH_API_REPAIR_H_
