#include "edit/python/kinds.h"

#include "edit/move_imports.h"
#include "edit/python/python_edit.h"

namespace mlpatch {

std::vector<FileEditKind> PythonKinds() {
  return {{"python-rename", python::ReadRename},
          {"python-keywords", python::ReadKeywords},
          {"python-calls", python::ReadCalls},
          {"python-version-slice", python::ReadVersionSlice},
          {"requirement-commas", python::ReadRequirementCommas},
          {"move-imports", ReadMoveImports}};
}

}  // namespace mlpatch
