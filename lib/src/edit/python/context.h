#ifndef MLPATCH_EDIT_PYTHON_CONTEXT_H_
#define MLPATCH_EDIT_PYTHON_CONTEXT_H_

#include <string>
#include <string_view>

#include "edit/file_edit.h"
#include "edit/python/resolver.h"

namespace mlpatch::python {

// The release of a library that breaks old code, as in `since = "numpy 1.24"`.
struct Release {
  // The fact that gives the library's version.
  std::string fact{};
  // Empty if it is not known.
  std::string version{};
  // A module that it removed as a whole, or empty.
  std::string removed_module{};
};

// What the parts of an edit share while it judges one file.
struct Context {
  Context(const EditInput& input, const NameSet& watched_libraries, const Release& breaking)
      : facts(input.facts),
        libraries(watched_libraries),
        release(breaking),
        file(input.root / TreePath(input.path), input.source),
        module(file.module()),
        tokens(module.tokens),
        modules(input.tree),
        resolver(modules, libraries) {}

  const Facts& facts;
  const NameSet& libraries;
  const Release& release;
  const ModuleFile file;
  const Module& module;
  const Tokens& tokens;
  TreeModules modules;
  Resolver resolver;
};

// A place that fails with the newer library.
struct Breakage {
  enum Kind : std::uint8_t { kImport, kAttribute, kCall };

  Kind kind = kAttribute;
  // The item of an import, or the dotted name.
  Range tokens{};
  // Full names. The new one is empty if there is none.
  std::string_view old_name{};
  std::string_view new_name{};
};

}  // namespace mlpatch::python

#endif  // MLPATCH_EDIT_PYTHON_CONTEXT_H_
