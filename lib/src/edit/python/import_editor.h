#ifndef MLPATCH_EDIT_PYTHON_IMPORT_EDITOR_H_
#define MLPATCH_EDIT_PYTHON_IMPORT_EDITOR_H_

#include <map>
#include <string>
#include <vector>

#include "syntax/python/module.h"
#include "syntax/source.h"

namespace mlpatch::python {

// What becomes of one item of an import. With neither field, it is dropped.
struct ImportChange {
  // The full name to import, under the name that the item binds now. For `import a.b`, which binds
  // no name of its own, the module.
  std::string path{};
  // Or an expression to assign to that name.
  std::string value{};
};

// Collects changes to a module's imports, and makes them with as little else changed as it can.
class ImportEditor {
 public:
  explicit ImportEditor(const Module& module) : module_(module), tokens_(module.tokens) {}

  void Change(const Import& import, ImportChange change);
  // Adds `import module` after the import `statement`, or at the top of the file for kNone.
  // An `optional` one survives the lack of the module, and needs HasRoomForBlock.
  void Add(Index statement, const std::string& module, bool optional);
  bool HasRoomForBlock(Index statement) const;

  // What `import` will load.
  std::string PathAfter(const Import& import) const;

  std::vector<Splice> Splices() const;

 private:
  void Rewrite(Index statement, std::vector<Splice>& splices) const;
  Splice Replacing(Index statement, const std::vector<std::string>& lines) const;
  Splice Following(Index statement, const std::vector<std::string>& lines) const;
  std::vector<std::string> LinesAddedAfter(Index statement) const;
  // The first token that an import may stand before.
  Index TopToken() const;
  Splice AtTop() const;
  // What stands between two statements that take the place of this one.
  std::string SeparatorAt(Index statement) const;

  const Module& module_;
  const Tokens& tokens_;
  std::map<const Import*, ImportChange> changes_;
  // By the statement that they follow: modules, and whether each is optional.
  std::map<Index, std::map<std::string, bool>> added_;
};

}  // namespace mlpatch::python

#endif  // MLPATCH_EDIT_PYTHON_IMPORT_EDITOR_H_
