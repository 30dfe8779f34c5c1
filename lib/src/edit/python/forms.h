#ifndef MLPATCH_EDIT_PYTHON_FORMS_H_
#define MLPATCH_EDIT_PYTHON_FORMS_H_

#include <cstddef>

#include "edit/python/resolver.h"
#include "toml/fields.h"

namespace mlpatch::python {

// The forms in which a name may be used, with `_` for the name: "dtype=_", "astype(_)",
// "dtype == _", "_().args" and "_()[0]". The last two also fit a result that is kept in a variable
// and read in no other way. They stand in the key `only_as`.
NameSet ReadForms(Fields& fields);
bool HasForm(const Module& module, Range name, const NameSet& forms);

// How many targets the result of a call of `name` is unpacked into, as in `a, b = name()`. Else 0.
std::size_t UnpackedCount(const Module& module, Range name);

}  // namespace mlpatch::python

#endif  // MLPATCH_EDIT_PYTHON_FORMS_H_
