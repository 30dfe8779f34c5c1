// Where a compiler flag takes effect in each kind of build.

#ifndef MLPATCH_REPAIR_FLAG_PLACES_H_
#define MLPATCH_REPAIR_FLAG_PLACES_H_

#include <string>
#include <vector>

#include "repair/repair_edit.h"
#include "syntax/build/script.h"

namespace mlpatch {

struct FlagToAdd {
  // One word.
  std::string flag;
  // Otherwise it is for C.
  bool for_cxx = false;
  // The error came from the linker, so the step that failed is not the one that needs the flag.
  bool from_linker = false;
};

// The places to try, the narrowest first. A remedy whose place has the flag is empty.
std::vector<Remedy> PlacesInCMake(const RepairSite& site, const FlagToAdd& flag);
std::vector<Remedy> PlacesInMake(const RepairSite& site, const FlagToAdd& flag);
std::vector<Remedy> PlacesInSetup(const RepairSite& site, const FlagToAdd& flag);
std::vector<Remedy> PlacesInShell(const RepairSite& site, const FlagToAdd& flag);

// The files that `wanted` accepts by name: those in the folders above the site's file, nearest
// first, and then the others, highest first.
std::vector<TreePath> BuildFilesNear(const RepairSite& site, bool (*wanted)(std::string_view name));

// Null if the file cannot be read as a build script. It lasts as long as the site's tree.
const BuildScript* ScriptAt(const RepairSite& site, const TreePath& path);

// Adds `lines` and a comment on them at `offset`, which starts a line, unless the file has them.
void AddLines(const RepairSite& site, const TreePath& path, std::size_t offset,
              const std::string& lines, Remedy& remedy,
              std::string_view purpose = "a newer compiler");

bool IsSetupScript(std::string_view name);
// After the docstring and the imports from __future__, which must come first. Throws python::Fault.
std::size_t StartOfPythonCode(std::string_view text);

// By its name: a makefile that the build writes, to tell what each object depends on.
bool IsDependencyFile(std::string_view name);

}  // namespace mlpatch

#endif  // MLPATCH_REPAIR_FLAG_PLACES_H_
