#ifndef MLPATCH_TESTS_SUPPORT_MEMORY_TREE_H_
#define MLPATCH_TESTS_SUPPORT_MEMORY_TREE_H_

#include <string_view>
#include <vector>

#include "edit/file_edit.h"
#include "support/scratch.h"
#include "tree/overlay.h"

namespace mlpatch {

// A tree in memory, with what an edit needs to be run on it.
struct MemoryTree {
  explicit MemoryTree(const Files& files);

  Overlay tree;
  std::vector<TreePath> paths;
  SourceCache sources;
};

// What `edit` makes of `bytes` at `path`, in a tree that holds `others` too.
Verdict JudgeFile(const FileEdit& edit, std::string_view path, std::string_view bytes,
                  const Facts& facts = {}, Files others = {});

bool MayConcernFile(const FileEdit& edit, std::string_view path, std::string_view bytes,
                    std::span<const std::string_view> words, Files others = {});

}  // namespace mlpatch

#endif  // MLPATCH_TESTS_SUPPORT_MEMORY_TREE_H_
