#ifndef MLPATCH_EDIT_SOURCE_TREE_H_
#define MLPATCH_EDIT_SOURCE_TREE_H_

#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "syntax/source.h"
#include "tree/tree.h"

namespace mlpatch {

using SourcePtr = std::shared_ptr<const Source>;

// What all the edits of one plan share, so that no content is parsed twice. For any thread.
class SourceCache {
 public:
  // Lists the tree's files. It is called only if an edit looks for one by name.
  using Lister = std::function<const std::vector<TreePath>&()>;

  explicit SourceCache(Lister list_files) : list_files_(std::move(list_files)) {}

  // The same Source for the same bytes at `path`.
  SourcePtr Of(const TreePath& path, const File& file);
  // Frees what is kept for `path`, unless somebody still holds it.
  void Release(const TreePath& path);

  std::span<const TreePath> Named(std::string_view name);

 private:
  struct Kept;

  Lister list_files_;
  std::mutex mutex_;
  std::multimap<TreePath, std::shared_ptr<const Kept>> kept_;
  std::once_flag listed_;
  std::unordered_map<std::string, std::vector<TreePath>> by_name_;
};

// The files around the one that an edit judges, such as the headers that it includes and the
// modules that it imports. Paths start at the top of the tree. For any thread.
class SourceTree {
 public:
  // Both must outlive it. It reads each file once, and so does not see a later change.
  SourceTree(const Tree& tree, SourceCache& cache) : tree_(tree), cache_(cache) {}

  // Null unless a text file of a size that a scan reads stands there. No link is followed. The
  // Source lasts as long as this tree.
  SourcePtr Open(const TreePath& path) const;

  bool HasFolder(const TreePath& path) const;

  // The files with this last component, sorted. As in a scan, excluded ones are left out.
  std::span<const TreePath> Named(std::string_view name) const { return cache_.Named(name); }

  std::string FolderName() const { return tree_.FolderName(); }

 private:
  const Tree& tree_;
  SourceCache& cache_;
  mutable std::mutex mutex_;
  mutable std::unordered_map<std::string, SourcePtr> opened_;
  mutable std::unordered_map<std::string, bool> is_folder_;
};

}  // namespace mlpatch

#endif  // MLPATCH_EDIT_SOURCE_TREE_H_
