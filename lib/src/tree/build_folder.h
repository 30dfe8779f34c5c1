#ifndef MLPATCH_TREE_BUILD_FOLDER_H_
#define MLPATCH_TREE_BUILD_FOLDER_H_

#include <filesystem>
#include <optional>

namespace mlpatch {

// The sources that CMake or configure has set `folder` up to build, if they lie elsewhere.
std::optional<std::filesystem::path> SourcesBuiltIn(const std::filesystem::path& folder);

}  // namespace mlpatch

#endif  // MLPATCH_TREE_BUILD_FOLDER_H_
