#include "edit/source_tree.h"

#include <algorithm>
#include <utility>

#include "text/lines.h"

namespace mlpatch {

struct SourceCache::Kept {
  explicit Kept(File read) : file(std::move(read)), source(file.bytes()) {}

  File file;
  Source source;
};

SourcePtr SourceCache::Of(const TreePath& path, const File& file) {
  const std::lock_guard lock(mutex_);
  auto [entry, end] = kept_.equal_range(path);
  while (entry != end && entry->second->file != file) ++entry;
  if (entry == end) entry = kept_.emplace_hint(end, path, std::make_shared<const Kept>(file));
  return {entry->second, &entry->second->source};
}

void SourceCache::Release(const TreePath& path) {
  // Freeing tokens takes a while, so it happens after the lock is given up.
  std::shared_ptr<const Kept> freed;
  const std::lock_guard lock(mutex_);
  const auto entry = kept_.find(path);
  if (entry == kept_.end() || entry->second.use_count() > 1) return;
  freed = std::move(entry->second);
  kept_.erase(entry);
}

std::span<const TreePath> SourceCache::Named(std::string_view name) {
  std::call_once(listed_, [this] {
    for (const TreePath& file : list_files_()) by_name_[std::string(file.name())].push_back(file);
    for (auto& [each, files] : by_name_) std::sort(files.begin(), files.end());
  });
  const auto found = by_name_.find(std::string(name));
  return found == by_name_.end() ? std::span<const TreePath>() : found->second;
}

bool SourceTree::HasFolder(const TreePath& path) const {
  const std::lock_guard lock(mutex_);
  const auto [entry, fresh] = is_folder_.try_emplace(path.str(), false);
  try {
    if (fresh) entry->second = tree_.TypeOf(path) == EntryType::kFolder;
  } catch (const Error& error) {
    if (error.code() != ErrorCode::kUnsafePath) throw;
  }
  return entry->second;
}

SourcePtr SourceTree::Open(const TreePath& path) const {
  {
    const std::lock_guard lock(mutex_);
    if (const auto known = opened_.find(path.str()); known != opened_.end()) return known->second;
  }
  File file;
  try {
    if (tree_.TypeOf(path) == EntryType::kFile) file = tree_.ReadUpTo(path, kMaxScannedFileBytes);
  } catch (const Error& error) {
    if (error.code() != ErrorCode::kUnsafePath && error.code() != ErrorCode::kLimit) throw;
  }
  const bool is_text =
      file.is_regular() && !HasUtf16Bom(file.bytes()) && !LooksBinary(file.bytes());
  SourcePtr source = is_text ? cache_.Of(path, file) : nullptr;
  const std::lock_guard lock(mutex_);
  return opened_.emplace(path.str(), std::move(source)).first->second;
}

}  // namespace mlpatch
