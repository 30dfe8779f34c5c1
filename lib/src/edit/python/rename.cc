#include <algorithm>
#include <map>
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
    for (Fields& move : fields.Tables("moved")) {
      const std::string from = move.String("from");
      const std::string to = move.String("to");
      for (const std::string& name : move.Strings("names")) {
        AddRow(move, "names", Dotted(from, name), ReadNameOrValue(move, Dotted(to, name)));
      }
      move.Finish();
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
    LinkHelpers(fields);
    table_.drop_unused = fields.Bool("drop_unused");
    table_.c_types = fields.Bool("c_types");
    if (table_.rows.empty()) fields.Fail("table", "'table' is missing or empty");
    for (const auto& [name, row] : table_.rows) {
      // A second run would edit it again.
      if (watched().Covering(row.target.path).empty()) continue;
      fields.Fail("table", "'" + row.target.path + "' is both a new name and an old one");
    }
    table_.forms = ReadForms(fields);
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

  void LinkHelpers(const Fields& fields) {
    std::map<std::string, const Helper*> by_name;
    for (const auto& [name, row] : table_.rows) {
      if (row.kind != Row::kHelper) continue;
      if (by_name.emplace(row.helper.name, &row.helper).first->second->text != row.helper.text) {
        fields.Fail("helpers", "two helpers have the name '" + row.helper.name + "'");
      }
    }
    for (auto& [name, row] : table_.rows) {
      for (const auto& [other, helper] : by_name) {
        if (row.helper.builtins.erase(other) > 0) row.helper.needs.push_back(helper);
      }
    }
    for (const auto& [name, helper] : by_name) {
      if (helper->Needs(*helper, by_name.size()))
        fields.Fail("helpers", "'" + name + "' needs itself");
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
