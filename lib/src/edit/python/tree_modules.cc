#include "edit/python/tree_modules.h"

#include <algorithm>
#include <array>
#include <optional>

#include "text/lines.h"

namespace mlpatch::python {

bool IsOfPython2(std::string_view name) { return FirstPart(name) == "ConfigParser"; }

bool IsCommonStandardModule(std::string_view name) {
  static constexpr std::array<std::string_view, 20> kNames = {
      "abc",       "builtins",  "cmath", "collections", "copy",    "ctypes", "datetime",
      "functools", "itertools", "math",  "operator",    "os",      "random", "re",
      "string",    "struct",    "sys",   "time",        "tkinter", "typing"};
  return std::ranges::find(kNames, name) != kNames.end();
}

const ModuleFile* TreeModules::Find(const ModuleFile& importer, std::string_view name,
                                    bool cimport) {
  const TreePath folder = importer.path().parent();
  const auto [known, fresh] = found_.try_emplace({folder, std::string(name), cimport});
  if (fresh) known->second = Search(folder, name, cimport);
  return known->second;
}

const ModuleFile* TreeModules::FindImported(const ModuleFile& importer, std::string_view name,
                                            bool cimport) {
  const ModuleFile* file = name.empty() ? nullptr : Find(importer, name, cimport);
  const std::string package = file == nullptr ? "" : TopPackageOf(*file);
  return cimport || package.empty() || package == FirstPart(name) ? file : nullptr;
}

bool TreeModules::HasOwnCopy(const ModuleFile& file, std::string_view name) {
  const std::string_view library = FirstPart(name);
  return TopPackageOf(file) == library || IsInProjectOf(file, library) ||
         FindImported(file, name, false) != nullptr;
}

// A library's own tests and tools are written for that release, whichever is installed.
bool TreeModules::IsInProjectOf(const ModuleFile& file, std::string_view library) {
  const std::string package = std::string(library) + "/__init__.py";
  for (TreePath folder = file.path(); !folder.is_root();) {
    folder = folder.parent();
    const bool holds =
        Open(folder, package) != nullptr || Open(folder, "src/" + package) != nullptr;
    if (holds && (Open(folder, "setup.py") != nullptr || Open(folder, "pyproject.toml") != nullptr))
      return true;
  }
  return false;
}

const ModuleFile* TreeModules::Open(const TreePath& folder, std::string_view path) {
  std::optional<TreePath> whole;
  for (const std::string_view part : Split(path, '/')) {
    whole = (whole ? *whole : folder).Child(part);
    if (!whole) return nullptr;
  }
  if (!whole) return nullptr;
  const SourcePtr source = tree_.Open(*whole);
  return source ? &files_.try_emplace(*whole, *whole, *source).first->second : nullptr;
}

std::vector<const ModuleFile*> TreeModules::PackagesAround(const ModuleFile& file) {
  std::vector<const ModuleFile*> packages;
  for (TreePath folder = file.path(); !folder.is_root();) {
    folder = folder.parent();
    if (const ModuleFile* package = Open(folder, "__init__.py")) packages.push_back(package);
  }
  return packages;
}

std::string TreeModules::TopPackageOf(const ModuleFile& file) {
  const std::vector<const ModuleFile*> packages = PackagesAround(file);
  if (packages.empty()) return {};
  const TreePath folder = packages.back()->path().parent();
  return folder.is_root() ? tree_.FolderName() : std::string(folder.name());
}

const ModuleFile* TreeModules::Search(TreePath folder, std::string_view name, bool cimport) {
  if (name.starts_with('.')) {
    for (name.remove_prefix(1); name.starts_with('.'); name.remove_prefix(1)) {
      if (folder.is_root()) return nullptr;
      folder = folder.parent();
    }
    return Below(folder, name, cimport);
  }
  if (IsCommonStandardModule(FirstPart(name))) return nullptr;
  for (;; folder = folder.parent()) {
    if (const ModuleFile* file = Below(folder, name, cimport)) return file;
    if (folder.is_root()) break;
  }
  // The tree may be one package, such as a folder of site-packages.
  if (FirstPart(name) == tree_.FolderName() && IsPackage(folder)) {
    return Below(folder, name.substr(std::min(FirstPart(name).size() + 1, name.size())), cimport);
  }
  return Anywhere(name, cimport);
}

const ModuleFile* TreeModules::Below(const TreePath& folder, std::string_view name, bool cimport) {
  const std::string extension = cimport ? ".pxd" : ".py";
  if (name.empty()) return Open(folder, "__init__" + extension);
  // Most folders above an importer have nothing of that name, and one look tells so.
  if (const std::string_view top = FirstPart(name); top != name) {
    const std::optional<TreePath> package = folder.Child(top);
    if (!package || !tree_.HasFolder(*package)) return nullptr;
  }
  const std::string path = ReplaceAll(name, ".", "/");
  if (const ModuleFile* package = Open(folder, path + "/__init__" + extension)) return package;
  const ModuleFile* file = Open(folder, path + extension);
  return file != nullptr || cimport ? file : Open(folder, path + ".pyx");
}

const ModuleFile* TreeModules::Anywhere(std::string_view name, bool cimport) {
  const std::string extension = cimport ? ".pxd" : ".py";
  const std::string stem = "/" + ReplaceAll(name, ".", "/");
  const ModuleFile* found = nullptr;
  for (const std::string& ending : {stem + extension, stem + "/__init__" += extension}) {
    for (const TreePath& path : tree_.Named(ending.substr(ending.rfind('/') + 1))) {
      if (!path.str().ends_with(ending)) continue;
      const TreePath folder(path.str().substr(0, path.str().size() - ending.size()));
      if (IsPackage(folder)) continue;
      if (found != nullptr) return nullptr;
      found = Open(folder, ending.substr(1));
    }
  }
  return found;
}

}  // namespace mlpatch::python
