#ifndef MLPATCH_EDIT_PYTHON_PYTHON_EDIT_H_
#define MLPATCH_EDIT_PYTHON_PYTHON_EDIT_H_

#include <string>
#include <string_view>
#include <vector>

#include "edit/file_edit.h"
#include "edit/python/editor.h"
#include "edit/python/watched_names.h"

namespace mlpatch::python {

// What the kinds that read Python share: choosing files by the names that they watch, declining
// what cannot be read, and writing changes back into a script or a notebook.
class PythonEdit : public FileEdit {
 public:
  Verdict Judge(const EditInput& input) const final;
  std::vector<std::string> DefaultFiles() const final { return {"@python-all"}; }
  std::vector<std::string> Words() const override { return watched_.Words(); }
  bool MayConcern(const EditInput& input, std::span<const std::string_view> words) const override;

 protected:
  // Reads the key `since`.
  explicit PythonEdit(Fields& fields);

  // Fails at `key` unless `name` is a dotted name.
  void Watch(const std::string& name, const Fields& fields, std::string_view key);
  const WatchedNames& watched() const { return watched_; }

  virtual void Edit(Context& context, Editor& editor) const = 0;

 private:
  // Whether no edit can be due, whatever the file says. It spares the tokenizer.
  bool TreeHasOwnCopy(const EditInput& input) const;

  WatchedNames watched_;
  Release release_;
};

// Fails at `key` unless `value` is one Python expression.
void RequireExpression(const std::string& value, const Fields& fields, std::string_view key);

// Each kind reads its own keys, in the file of its name. docs/python-edits.md describes them.
FileEditPtr ReadRename(Fields& fields);
FileEditPtr ReadKeywords(Fields& fields);
FileEditPtr ReadCalls(Fields& fields);
FileEditPtr ReadVersionSlice(Fields& fields);
FileEditPtr ReadRequirementCommas(Fields& fields);

}  // namespace mlpatch::python

#endif  // MLPATCH_EDIT_PYTHON_PYTHON_EDIT_H_
