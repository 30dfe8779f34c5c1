#ifndef MLPATCH_REPAIR_COMPILE_COMMANDS_H_
#define MLPATCH_REPAIR_COMPILE_COMMANDS_H_

#include <string>
#include <vector>

#include "repair/flag_places.h"

namespace mlpatch {

// A command of a makefile or shell script that runs a C or C++ compiler.
struct CompileCommand {
  TreePath path;
  const BuildScript* script = nullptr;
  const BuildCommand* command = nullptr;
  // It has -c or names sources. Otherwise it may do nothing but link.
  bool compiles = false;
  // What its words show of the language. Both are false if they show nothing.
  bool of_c = false;
  bool of_cxx = false;

  bool MayCompile(const FlagToAdd& flag) const {
    return compiles && (flag.for_cxx ? of_cxx || !of_c : of_c || !of_cxx);
  }
  // The variable of flags that it reads last, or empty.
  std::string FlagsVariable() const;
  // Puts `flag` after its last argument, unless it is there.
  void Append(const std::string& flag, Remedy& remedy) const;
};

// In the file's order.
std::vector<CompileCommand> CompileCommandsIn(const RepairSite& site, const TreePath& path);

}  // namespace mlpatch

#endif  // MLPATCH_REPAIR_COMPILE_COMMANDS_H_
