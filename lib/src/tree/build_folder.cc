#include "tree/build_folder.h"

#include <array>

#include "text/pattern.h"
#include "tree/folder_tree.h"

namespace mlpatch {

std::optional<std::filesystem::path> SourcesBuiltIn(const std::filesystem::path& folder) {
  struct Record {
    std::string_view file;
    std::string_view sources;
    // What the top of such sources holds.
    std::string_view marker;
  };
  static constexpr auto kRecords = std::to_array<Record>({
      {"CMakeCache.txt", R"(^CMAKE_HOME_DIRECTORY:INTERNAL=([^\r\n]+))", "CMakeLists.txt"},
      {"config.status", R"(^srcdir='([^'\n]+)')", "configure"},
  });
  const FolderTree tree(folder);
  for (const Record& record : kRecords) {
    // A project may ship a stale record among its sources.
    if (tree.TypeOf(TreePath(record.marker)) != EntryType::kAbsent) return std::nullopt;
    const File file = tree.Read(TreePath(record.file));
    const std::optional<Match> named = Pattern(std::string(record.sources)).Find(file.bytes());
    if (!named) continue;
    std::error_code unknown;
    const std::filesystem::path sources =
        std::filesystem::canonical(folder / PathFromBytes(named->groups[1]), unknown);
    if (!unknown && std::filesystem::exists(sources / record.marker, unknown)) return sources;
  }
  return std::nullopt;
}

}  // namespace mlpatch
