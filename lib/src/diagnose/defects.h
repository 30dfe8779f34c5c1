#ifndef MLPATCH_DIAGNOSE_DEFECTS_H_
#define MLPATCH_DIAGNOSE_DEFECTS_H_

#include <optional>
#include <string>

#include "catalog/advice.h"
#include "diagnose/log_error.h"

namespace mlpatch {

// What `advice`, which has an edit, is to repair for `error`. Nothing if no tree can hold the
// place, such as one in a package that pip has downloaded.
std::optional<Defect> DefectOf(const Advice& advice, LogValues values, const LogError& error);

// Equal for two errors if the second is the first once more: see Defect::error.
std::string IdentityOf(const LogError& error);

// What Defect::error would be if the same error stood so many lines further down.
std::string ErrorMovedDown(const Defect& defect, int lines);

}  // namespace mlpatch

#endif  // MLPATCH_DIAGNOSE_DEFECTS_H_
