#ifndef MLPATCH_EDIT_C_RENAMER_H_
#define MLPATCH_EDIT_C_RENAMER_H_

#include <optional>
#include <string>
#include <vector>

#include "edit/c/rows.h"
#include "edit/findings.h"
#include "edit/library.h"

namespace mlpatch {

// The keys of a c-rename edit.
struct CRenameKeys {
  Library library;
  CRenameTable table;
  // The header that the new names need, and then others that include it.
  std::vector<std::string> needs;
  // Headers in which the old names live on.
  std::vector<std::string> kept_by;
  // Starts of names: of those that show that a file needs more than renames, and of the macros
  // outside whose arguments nothing is edited.
  std::vector<std::string> blocked_by;
  std::vector<std::string> argument_of;
  // A type without a successor, whose variables go once nothing uses them.
  std::optional<std::string> obsolete_type;
  std::vector<std::string> unless_using;
  bool common_names = false;
};

// Makes the edit in one file.
void RenameCNames(const CRenameKeys& keys, const EditInput& input, FileFindings& findings);

}  // namespace mlpatch

#endif  // MLPATCH_EDIT_C_RENAMER_H_
