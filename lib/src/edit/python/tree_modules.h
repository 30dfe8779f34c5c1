#ifndef MLPATCH_EDIT_PYTHON_TREE_MODULES_H_
#define MLPATCH_EDIT_PYTHON_TREE_MODULES_H_

#include <map>
#include <string>
#include <string_view>
#include <tuple>
#include <vector>

#include "edit/source_tree.h"
#include "syntax/python/reading.h"

namespace mlpatch::python {

// A Python file of the tree. It is tokenized when its module is first asked for.
class ModuleFile {
 public:
  ModuleFile(TreePath path, const Source& source) : path_(std::move(path)), source_(source) {}

  const TreePath& path() const { return path_; }
  const Code& code() const { return Code::Of(source_, path_.str()); }
  const Reading& reading() const {
    if (reading_ == nullptr) reading_ = &Reading::Of(source_, path_.str());
    return *reading_;
  }
  const Module& module() const { return reading().module(); }

 private:
  TreePath path_;
  const Source& source_;
  mutable const Reading* reading_ = nullptr;
};

// Whether a top-level module is one of the standard library's that are often imported with a star.
bool IsCommonStandardModule(std::string_view name);

// Whether `name` lies in Python 2's spelling of a standard module that has lost names since. An
// import of it is no fallback on Python 3.
bool IsOfPython2(std::string_view name);

// Finds the tree's own modules by the names that import them. The search path is not known, so it
// tries each folder above the importer, and then the one file of the tree that has the name.
class TreeModules {
 public:
  explicit TreeModules(const SourceTree& tree) : tree_(tree) {}

  // `name` is dotted, and may be relative. Null if the tree has no such module.
  const ModuleFile* Find(const ModuleFile& importer, std::string_view name, bool cimport = false);
  // As Find, for an absolute name, but never a module inside another package.
  const ModuleFile* FindImported(const ModuleFile& importer, std::string_view name, bool cimport);
  // Whether `file` is a part of the library that `name` is in or of the project that builds it, or
  // the tree holds that very module. Nothing is tokenized for it.
  bool HasOwnCopy(const ModuleFile& file, std::string_view name);
  // Null unless a text file stands at `path` below `folder`.
  const ModuleFile* Open(const TreePath& folder, std::string_view path);

  // The __init__.py of each package around `file`, innermost first.
  std::vector<const ModuleFile*> PackagesAround(const ModuleFile& file);
  // The name of the outermost of those, or nothing.
  std::string TopPackageOf(const ModuleFile& file);

 private:
  bool IsInProjectOf(const ModuleFile& file, std::string_view library);
  const ModuleFile* Search(TreePath folder, std::string_view name, bool cimport);
  const ModuleFile* Below(const TreePath& folder, std::string_view name, bool cimport);
  const ModuleFile* Anywhere(std::string_view name, bool cimport);
  bool IsPackage(const TreePath& folder) { return Open(folder, "__init__.py") != nullptr; }

  const SourceTree& tree_;
  std::map<TreePath, ModuleFile> files_;
  std::map<std::tuple<TreePath, std::string, bool>, const ModuleFile*> found_;
};

}  // namespace mlpatch::python

#endif  // MLPATCH_EDIT_PYTHON_TREE_MODULES_H_
