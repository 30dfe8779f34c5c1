#ifndef MLPATCH_WRITE_STALE_OBJECTS_H_
#define MLPATCH_WRITE_STALE_OBJECTS_H_

#include <filesystem>

namespace mlpatch {

// Dates the object files below `folder` back, so that make compiles them again: it does not notice
// a change of flags. So it does their dependency files, which may hold the command. An object
// without a source of its name below `root` cannot be made again, and stays as it is. Nothing is
// deleted.
void OutdateObjects(const std::filesystem::path& folder, const std::filesystem::path& root);

}  // namespace mlpatch

#endif  // MLPATCH_WRITE_STALE_OBJECTS_H_
