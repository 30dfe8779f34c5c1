#include "write/stale_objects.h"

#include <chrono>
#include <map>

#include "text/pattern.h"
#include "tree/folder_tree.h"
#include "tree/walk.h"

namespace mlpatch {

void OutdateObjects(const std::filesystem::path& folder, const std::filesystem::path& root) {
  static const Pattern kSource(R"(\A(.+)\.(?:c|cc|cpp|cxx|C)\z)");
  static const Pattern kObject(R"(\A(.+?)(?:\.(?:c|cc|cpp|cxx|C))?\.(?:l?o|d)\z)");
  // A date that cannot be read or set leaves an error standing, which the next build shows.
  std::error_code ignored;
  std::map<std::string, std::filesystem::file_time_type, std::less<>> oldest;
  for (const TreePath& path : Walk(FolderTree(root), {})) {
    const std::optional<Match> source = kSource.Find(path.name());
    if (!source) continue;
    const auto date = std::filesystem::last_write_time(root / PathFromBytes(path.str()), ignored);
    auto& known = oldest.try_emplace(std::string(source->groups[1]), date).first->second;
    known = std::min(known, date);
  }
  for (const TreePath& path : Walk(FolderTree(folder), {})) {
    const std::optional<Match> object = kObject.Find(path.name());
    if (!object) continue;
    const std::string_view stem = object->groups[1];
    auto source = oldest.find(stem);
    // Automake puts the name of the target in front.
    if (source == oldest.end()) source = oldest.find(stem.substr(stem.find('-') + 1));
    if (source == oldest.end() || source->second == std::filesystem::file_time_type::min())
      continue;
    std::filesystem::last_write_time(folder / PathFromBytes(path.str()),
                                     source->second - std::chrono::minutes(1), ignored);
  }
}

}  // namespace mlpatch
