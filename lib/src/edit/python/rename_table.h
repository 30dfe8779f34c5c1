#ifndef MLPATCH_EDIT_PYTHON_RENAME_TABLE_H_
#define MLPATCH_EDIT_PYTHON_RENAME_TABLE_H_

#include <cstddef>
#include <cstdint>
#include <map>
#include <string>

#include "edit/python/editor.h"

namespace mlpatch::python {

// The keys of a python-rename edit.
struct RenameTable {
  struct Row {
    enum Kind : std::uint8_t { kName, kModule, kValue, kHelper, kRemoved };

    Kind kind = kName;
    // For kName and kModule.
    Target target{};
    // The expression of kValue, or the advice of kRemoved.
    std::string text{};
    Helper helper{};
  };

  // By the old name.
  std::map<std::string, Row, std::less<>> rows{};
  // If there are any, the new name can stand for the old one only in these forms: see forms.h.
  NameSet forms{};
  // What to tell about a use in another form.
  std::string otherwise{};
  // The length of the old function's result, if the new one's is longer.
  std::size_t result_length = 0;
  // Whether an import of a removed name goes if the file has no use for it.
  bool drop_unused = false;
  // Whether Cython's C types are renamed too.
  bool c_types = false;
};

void ApplyRenames(const RenameTable& table, const WatchedNames& watched, Context& context,
                  Editor& editor);

}  // namespace mlpatch::python

#endif  // MLPATCH_EDIT_PYTHON_RENAME_TABLE_H_
