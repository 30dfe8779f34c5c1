#include "edit/source_tree.h"

#include <algorithm>
#include <bit>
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

std::uint32_t& SourceCache::FirstWithHashOf(std::string_view name) {
  return first_with_hash_[std::hash<std::string_view>()(name) & (first_with_hash_.size() - 1)];
}

std::span<const TreePath> SourceCache::Named(std::string_view name) {
  const std::lock_guard lock(names_mutex_);
  const std::vector<TreePath>& files = list_files_();
  if (next_with_hash_.empty()) {
    first_with_hash_.assign(std::bit_ceil(files.size() + 1), 0);
    next_with_hash_.assign(files.size() + 1, 0);
    for (std::uint32_t place = 1; place <= files.size(); ++place) {
      next_with_hash_[place] = std::exchange(FirstWithHashOf(files[place - 1].name()), place);
    }
  }
  const auto [entry, fresh] = by_name_.try_emplace(std::string(name));
  if (!fresh) return entry->second;
  for (std::uint32_t place = FirstWithHashOf(name); place != 0; place = next_with_hash_[place]) {
    if (files[place - 1].name() == name) entry->second.push_back(files[place - 1]);
  }
  std::sort(entry->second.begin(), entry->second.end());
  return entry->second;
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
