#ifndef MLPATCH_EDIT_BUILD_CMAKE_TREE_H_
#define MLPATCH_EDIT_BUILD_CMAKE_TREE_H_

#include <cstddef>
#include <functional>
#include <initializer_list>
#include <string>
#include <string_view>
#include <vector>

#include "edit/file_edit.h"
#include "edit/findings.h"
#include "syntax/build/script.h"

// What the edits of CMake files share: the other files of the build, and ways to change a command.

namespace mlpatch {

// A command with the script that holds it.
struct CMakeCall {
  const BuildScript& script;
  const BuildCommand& command;

  bool Is(std::initializer_list<std::string_view> names) const;
  std::size_t size() const { return command.arguments.size(); }
  // Without its quotes. Empty if there is none.
  std::string_view operator[](std::size_t index) const;
  bool Has(std::string_view argument) const;
};

// Those of one script, in the order of the text.
std::vector<CMakeCall> CMakeCallsOf(const BuildScript& script);

// The CMake code around one file: the file itself, the tree's CMakeLists.txt files, and the modules
// of the tree that they include or find.
class CMakeTree {
 public:
  enum class Extent { kAll, kAbove };

  // kAbove takes only the CMakeLists.txt of the file's folder and of those above it.
  CMakeTree(const EditInput& input, Extent extent);

  bool Any(const std::function<bool(const CMakeCall&)>& wanted) const;
  // The file's own come first, and then the nearest folder's.
  const std::vector<CMakeCall>& calls() const { return calls_; }

 private:
  std::vector<CMakeCall> calls_;
};

// Takes out an argument with its quotes, the blanks before it, and its line if it was alone there.
void RemoveCMakeArgument(std::string_view text, Span argument, FileFindings& findings);

// Adds `lines`, indented like the command. Each of them ends in a newline.
void InsertBeforeCommand(std::string_view text, Span command, std::string_view lines,
                         FileFindings& findings);
void InsertAfterCommand(const CMakeCall& call, std::string_view lines, FileFindings& findings);

}  // namespace mlpatch

#endif  // MLPATCH_EDIT_BUILD_CMAKE_TREE_H_
