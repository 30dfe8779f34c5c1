#ifndef MLPATCH_EDIT_PYTHON_USES_H_
#define MLPATCH_EDIT_PYTHON_USES_H_

#include <string>
#include <string_view>
#include <vector>

#include "edit/python/context.h"
#include "edit/python/watched_names.h"

namespace mlpatch::python {

// An expression that reads one of the watched names, or may.
struct Use {
  // Which of them.
  std::string_view name{};
  // From the first name of the expression to the last part of `name`.
  Range tokens{};
  // The start of `tokens` that was looked up, such as `np`, and what it stands for.
  Range root{};
  std::string root_path{};
  // The root is all of it, and comes from an import of this file or from an assignment.
  bool is_alias = false;
  // The root is all of it, and comes from a star import.
  bool by_star = false;
  // The program may run without the library.
  bool optional = false;
  // What else the expression may be, as full names.
  NameSet rivals{};
  // Why it is not sure to be `name`. Empty if it is.
  std::string doubt{};
};

// In the order of the file. The target of an assignment or `del` is no use. A C type is one only
// with `c_types`.
std::vector<Use> FindUses(Context& context, const WatchedNames& watched, bool c_types = false);

// The uses that are called, in the order of the file. With `subclasses`, `super().__init__` is one
// in a class whose only base is a watched name.
std::vector<Use> FindCalls(Context& context, const WatchedNames& watched, bool subclasses);

}  // namespace mlpatch::python

#endif  // MLPATCH_EDIT_PYTHON_USES_H_
