#ifndef MLPATCH_EDIT_PYTHON_RESOLVER_H_
#define MLPATCH_EDIT_PYTHON_RESOLVER_H_

#include <cstddef>
#include <map>
#include <set>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "edit/python/tree_modules.h"

namespace mlpatch::python {

using NameSet = std::set<std::string, std::less<>>;

// All that a name may stand for at one place.
struct Meaning {
  // An assignment of something other than an imported name.
  struct Value {
    const ModuleFile* file = nullptr;
    const Binding* binding = nullptr;

    bool operator==(const Value&) const = default;
  };

  // Imported things, by their full names such as "numpy.linalg".
  NameSet paths{};
  // Modules outside the tree whose star imports may bring the name.
  NameSet stars{};
  std::vector<Value> values{};
  // It may be something of the program's own, such as a parameter or one of `values`.
  bool own = false;
  // Nothing may have bound it, so that it is a builtin or comes from `stars`.
  bool maybe_unbound = false;
  // An import behind `paths` stands in a block, so the program may run without that library.
  bool optional = false;

  // Whether it can be nothing but `path`.
  bool Is(std::string_view path) const { return !own && paths.size() == 1 && paths.contains(path); }
  bool IsBoundNowhere() const { return !own && paths.empty() && maybe_unbound; }
  // Leaves `maybe_unbound` as it is.
  void Add(const Meaning& other);
};

// Turns names into the full names of what they stand for: through imports, aliases, assignments,
// and the imports of the tree's own modules.
class Resolver {
 public:
  // It does not look inside `libraries`, even if the tree holds a copy.
  Resolver(TreeModules& modules, const NameSet& libraries)
      : modules_(modules), libraries_(libraries) {}

  // For `name` if it stood at the token `at`.
  Meaning OfName(const ModuleFile& file, std::string_view name, Index at);
  // For a name with its attributes.
  Meaning OfDottedName(const ModuleFile& file, Range name);
  // For the first name of `name`. If that is a module of the tree, for the attribute of it that
  // leads out again, as `np` does in `util.np.float`. Also gives the token after that.
  std::pair<Meaning, Index> OfRoot(const ModuleFile& file, Range name);

  // Whether `name` is surely the builtin at `at`.
  bool IsBuiltin(const ModuleFile& file, std::string_view name, Index at);

 private:
  const ModuleFile* OwnModule(const ModuleFile& importer, std::string_view name, bool cimport);
  const Meaning& OfBinding(const ModuleFile& file, const Binding& binding);
  Meaning OfImport(const ModuleFile& file, const Import& import);
  Meaning OfValue(const ModuleFile& file, Range value);
  // For `name` as an importer of `file` sees it.
  const Meaning& OfMember(const ModuleFile& file, std::string_view name);
  Meaning OfStar(const ModuleFile& file, const Import& star, std::string_view name);

  TreeModules& modules_;
  const NameSet& libraries_;
  // An entry is empty while it is being worked out, which ends cycles.
  std::map<const Binding*, Meaning> bindings_;
  std::map<std::pair<const ModuleFile*, std::string>, Meaning> members_;
  std::size_t depth_ = 0;
};

}  // namespace mlpatch::python

#endif  // MLPATCH_EDIT_PYTHON_RESOLVER_H_
