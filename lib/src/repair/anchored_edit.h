#ifndef MLPATCH_REPAIR_ANCHORED_EDIT_H_
#define MLPATCH_REPAIR_ANCHORED_EDIT_H_

#include <vector>

#include "edit/file_edit.h"

namespace mlpatch {

// Makes `splices` of `source`, in any order, and finds their lines again after other edits have
// moved them. A splice that repeats or overlaps an earlier one is left out.
FileEditPtr MakeAnchoredEdit(const Source& source, std::vector<Splice> splices);

}  // namespace mlpatch

#endif  // MLPATCH_REPAIR_ANCHORED_EDIT_H_
