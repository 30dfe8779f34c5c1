#ifndef MLPATCH_REPAIR_RAISE_STANDARD_H_
#define MLPATCH_REPAIR_RAISE_STANDARD_H_

#include <string>
#include <vector>

#include "repair/repair_edit.h"

namespace mlpatch {

// Whether a build file of the tree selects a C++ standard after `standard`, such as "14".
bool SetsNewerStandard(const RepairSite& site, std::string_view standard);

// Changes the settings that select a C++ standard before `standard`, such as "14", in the build
// files of `language`: first in those above the site's file, then in all.
std::vector<Remedy> RaiseStandardSettings(const RepairSite& site, Language language,
                                          const std::string& standard);

}  // namespace mlpatch

#endif  // MLPATCH_REPAIR_RAISE_STANDARD_H_
