#include "repair/flag_places.h"

#include <algorithm>

#include "text/pattern.h"

namespace mlpatch {

bool IsDependencyFile(std::string_view name) {
  static const Pattern kName(R"((?i)\.(?:dd?|dep(?:s|ends?)?|pl?o?)\z)");
  return kName.FoundIn(name);
}

std::vector<TreePath> BuildFilesNear(const RepairSite& site,
                                     bool (*wanted)(std::string_view name)) {
  std::vector<TreePath> found;
  for (const TreePath& path : site.files) {
    if (wanted(path.name())) found.push_back(path);
  }
  std::ranges::stable_sort(found, {}, [&](const TreePath& path) {
    const auto depth = std::ranges::count(path.str(), '/');
    return site.file && path.parent().Contains(*site.file) ? -1 - depth : depth;
  });
  return found;
}

const BuildScript* ScriptAt(const RepairSite& site, const TreePath& path) {
  const SourcePtr source = site.tree.Open(path);
  if (!source) return nullptr;
  const BuildScript& script = BuildScriptOf(*source, path.str());
  return script.fault() ? nullptr : &script;
}

void AddLines(const RepairSite& site, const TreePath& path, std::size_t offset,
              const std::string& lines, Remedy& remedy, std::string_view purpose) {
  const std::string_view text = site.tree.Open(path)->text();
  if (text.find("\n" + lines) != std::string_view::npos) return;
  std::string added = "# Added by mlpatch, for " + std::string(purpose) + ".\n" + lines;
  // The blank line also ends a line that a backslash continues.
  if (offset == text.size()) added.insert(0, "\n");
  remedy.splices[path].push_back({offset, offset, std::move(added)});
}

}  // namespace mlpatch
