#ifndef MLPATCH_EDIT_BUILD_KINDS_H_
#define MLPATCH_EDIT_BUILD_KINDS_H_

#include "edit/file_edit.h"

namespace mlpatch {

// The kinds of edit that read build files. docs/native-edits.md describes their keys.
FileEditPtr ReadCommandArguments(Fields& fields);
FileEditPtr ReadCMakeMinimum(Fields& fields);
FileEditPtr ReadCMakeOldPolicy(Fields& fields);
FileEditPtr ReadCMakeEmptyLibrary(Fields& fields);
FileEditPtr ReadCMakeSelfLink(Fields& fields);
FileEditPtr ReadCMakeLinkBlanks(Fields& fields);
FileEditPtr ReadCMakeLocation(Fields& fields);
FileEditPtr ReadCMakeTestTarget(Fields& fields);
FileEditPtr ReadCMakePackage(Fields& fields);
FileEditPtr ReadLinkLibrary(Fields& fields);
FileEditPtr ReadCxxStandard(Fields& fields);
FileEditPtr ReadCudaTargets(Fields& fields);

}  // namespace mlpatch

#endif  // MLPATCH_EDIT_BUILD_KINDS_H_
