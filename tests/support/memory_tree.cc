#include "support/memory_tree.h"

namespace mlpatch {

MemoryTree::MemoryTree(const Files& files)
    : sources([this]() -> const std::vector<TreePath>& { return paths; }) {
  for (const auto& [path, bytes] : files) tree.Put(paths.emplace_back(path), File::Regular(bytes));
}

Verdict JudgeFile(const FileEdit& edit, std::string_view path, std::string_view bytes,
                  const Facts& facts, Files others) {
  others[std::string(path)] = bytes;
  MemoryTree memory(others);
  return edit.Judge({path, Source(bytes), facts, SourceTree(memory.tree, memory.sources), {}});
}

bool MayConcernFile(const FileEdit& edit, std::string_view path, std::string_view bytes,
                    std::span<const std::string_view> words, Files others) {
  others[std::string(path)] = bytes;
  MemoryTree memory(others);
  return edit.MayConcern({path, Source(bytes), {}, SourceTree(memory.tree, memory.sources), {}},
                         words);
}

}  // namespace mlpatch
