#include <algorithm>
#include <memory>
#include <utility>

#include "edit/python/forms.h"
#include "edit/python/python_edit.h"
#include "edit/python/rename_table.h"

namespace mlpatch::python {
namespace {

class RenameEdit final : public PythonEdit {
 public:
  explicit RenameEdit(Fields& fields) : PythonEdit(fields) {
    for (const auto& [name, text] : fields.StringMap("table")) {
      AddRow(fields, "table", name, ReadNameOrValue(fields, text));
    }
    for (const auto& [name, module] : fields.StringMap("modules")) {
      if (!IsDottedName(module)) fields.Fail("modules", "'" + module + "' is not a dotted name");
      AddRow(fields, "modules", name, {Row::kModule, {module, module}});
    }
    for (const auto& [name, advice] : fields.StringMap("removed")) {
      AddRow(fields, "removed", name, {.kind = Row::kRemoved, .text = advice});
    }
    for (const auto& [name, text] : fields.StringMap("helpers")) {
      AddRow(fields, "helpers", name,
             {.kind = Row::kHelper, .helper = Helper::Read(text, fields, "helpers")});
    }
    table_.drop_unused = fields.Bool("drop_unused");
    table_.c_types = fields.Bool("c_types");
    if (table_.rows.empty()) fields.Fail("table", "'table' is missing or empty");
    for (const auto& [name, row] : table_.rows) {
      // A second run would edit it again.
      if (watched().Covering(row.target.path).empty()) continue;
      fields.Fail("table", "'" + row.target.path + "' is both a new name and an old one");
    }
    for (const std::string& form : fields.Strings("only_as")) {
      if (!IsForm(form)) {
        fields.Fail("only_as", "'" + form + "' is not a known form",
                    "write one like dtype=_, astype(_), dtype == _, _().args or _()[0]");
      }
      table_.forms.insert(form);
    }
    if (table_.forms.empty()) return;
    table_.otherwise = fields.String("otherwise");
    table_.result_length = std::max<std::int64_t>(0, fields.Integer("result_length", 0));
  }

  std::vector<Rename> Renames() const override {
    std::vector<Rename> renames;
    for (const auto& [name, row] : table_.rows) {
      if (row.kind == Row::kRemoved || row.kind == Row::kHelper) continue;
      renames.push_back({name, row.kind == Row::kValue ? row.text : row.target.path});
    }
    return renames;
  }

 private:
  using Row = RenameTable::Row;

  static Row ReadNameOrValue(const Fields& fields, const std::string& text) {
    if (text.starts_with("= ")) {
      RequireExpression(text.substr(2), fields, "table");
      return {.kind = Row::kValue, .text = text.substr(2)};
    }
    std::optional<Target> target = Target::Parse(text);
    if (!target) {
      fields.Fail("table", "'" + text + "' is neither a full name nor a value",
                  R"(write "math.inf" or "builtins.int" for a name, or "= True" for a value)");
    }
    return {Row::kName, std::move(*target)};
  }

  void AddRow(const Fields& fields, std::string_view key, const std::string& name, Row row) {
    Watch(name, fields, key);
    if (!table_.rows.emplace(name, std::move(row)).second) {
      fields.Fail(key, "'" + name + "' has two rows");
    }
  }

  void Edit(Context& context, Editor& editor) const override {
    ApplyRenames(table_, watched(), context, editor);
  }

  RenameTable table_;
};

}  // namespace

FileEditPtr ReadRename(Fields& fields) { return std::make_shared<RenameEdit>(fields); }

}  // namespace mlpatch::python
