#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <memory>
#include <utility>

#include "edit/python/call_template.h"
#include "edit/python/forms.h"
#include "edit/python/python_edit.h"
#include "text/pattern.h"

namespace mlpatch::python {
namespace {

// One of `calls`: which calls it is for, and what becomes of them.
struct CallRow {
  Signature signature{};
  std::vector<std::string> given{};
  std::vector<std::string> absent{};
  std::vector<std::pair<std::string, Pattern>> values{};
  NameSet forms{};
  // With neither of these, the call is right as it is.
  std::optional<CallTemplate> form{};
  std::string reason{};

  bool HasConditions() const {
    return !given.empty() || !absent.empty() || !values.empty() || !forms.empty();
  }
};

CallRow ReadCallRow(Fields& fields) {
  const std::string parameters = fields.OptionalString("parameters").value_or("");
  std::optional<Signature> signature = Signature::Parse(parameters);
  if (!signature) {
    fields.Fail("parameters", "'" + parameters + "' is not a list of parameters",
                R"(write them as in "a, axis=None, *, out=None")");
  }
  CallRow row{std::move(*signature), fields.Strings("given"), fields.Strings("absent")};
  const auto require = [&](const std::string& name, std::string_view key) {
    if (row.signature.Find(name) == nullptr)
      fields.Fail(key, "'" + name + "' is not in 'parameters'");
  };
  for (const std::string& name : row.given) require(name, "given");
  for (const std::string& name : row.absent) require(name, "absent");
  for (const auto& [name, pattern] : fields.StringMap("values")) {
    require(name, "values");
    row.values.emplace_back(name, fields.MakePattern("values", R"(\A(?:)" + pattern + R"()\z)"));
  }
  row.forms = ReadForms(fields);
  if (fields.Has("decline")) {
    row.reason = fields.String("decline");
  } else if (!fields.Bool("keep")) {
    row.form = CallTemplate::Read(fields, row.signature);
  }
  return row;
}

// kUnclear if it depends on what a star passes.
Truth Fits(const CallRow& row, const Module& module, Range callee) {
  if (!row.forms.empty() && !HasForm(module, callee, row.forms)) return Truth::kFalse;
  const Tokens& tokens = module.tokens;
  const std::vector<Argument> arguments = BindArguments(tokens, callee.end, row.signature);
  const auto find = [&](const std::string& name) {
    const auto found = std::ranges::find(arguments, name, &Argument::parameter);
    return found == arguments.end() ? nullptr : &*found;
  };
  bool relies_on_absence = !row.absent.empty();
  if (!std::ranges::all_of(row.given, find) || std::ranges::any_of(row.absent, find)) {
    return Truth::kFalse;
  }
  for (const auto& [name, pattern] : row.values) {
    const Argument* argument = find(name);
    relies_on_absence = relies_on_absence || argument == nullptr;
    const std::string value =
        argument != nullptr ? tokens.Joined(argument->value) : row.signature.Find(name)->fallback;
    if (!pattern.FoundIn(value)) return Truth::kFalse;
  }
  return relies_on_absence && std::ranges::any_of(arguments, &Argument::has_star) ? Truth::kUnclear
                                                                                  : Truth::kTrue;
}

class CallsEdit final : public PythonEdit {
 public:
  explicit CallsEdit(Fields& fields) : PythonEdit(fields), subclasses_(fields.Bool("subclasses")) {
    for (Fields& table : fields.Tables("calls")) {
      const CallRow row = ReadCallRow(table);
      if (table.Strings("function").empty())
        table.Fail("function", "'function' is missing or empty");
      for (const std::string& function : table.Strings("function")) {
        Watch(function, table, "function");
        std::vector<CallRow>& rows = rows_[function];
        if (!rows.empty() && !rows.back().HasConditions()) {
          table.Fail("function", "an earlier row takes every call of '" + function + "'");
        }
        rows.push_back(row);
      }
      table.Finish();
    }
    if (rows_.empty()) fields.Fail("calls", "'calls' is missing or empty");
  }

 private:
  void Edit(Context& context, Editor& editor) const override {
    const std::vector<Use> uses = FindCalls(context, watched(), subclasses_);
    std::vector<Splice> made;
    // A call inside another comes first.
    for (auto use = uses.rbegin(); use != uses.rend(); ++use) {
      EditCall(*use, context, editor, made);
    }
    for (Splice& splice : made) editor.Add(std::move(splice));
  }

  void EditCall(const Use& use, Context& context, Editor& editor, std::vector<Splice>& made) const {
    const std::vector<CallRow>& rows = rows_.find(use.name)->second;
    for (const CallRow& row : rows) {
      const Truth fits = Fits(row, context.module, use.tokens);
      if (fits == Truth::kFalse) continue;
      if (!row.form && row.reason.empty()) return;
      // Where no call can stay, the function is gone.
      const bool is_gone =
          !rows.back().HasConditions() && std::ranges::all_of(rows, [](const CallRow& each) {
            return each.form || !each.reason.empty();
          });
      const std::string new_name = row.form ? row.form->NewName() : "";
      const Breakage breakage{is_gone ? Breakage::kAttribute : Breakage::kCall, use.tokens,
                              use.name, new_name};
      if (use.rivals.contains(new_name) || !editor.IsUnguarded(breakage, use.name, use.doubt))
        return;
      if (fits == Truth::kUnclear) {
        editor.Decline(
            use.tokens.begin,
            fmt::format("the cure of {} depends on the arguments after a star", use.name));
      } else if (row.form) {
        RewriteCall(*row.form, row.signature, use, context, editor, made);
      } else {
        editor.Decline(use.tokens.begin, row.reason);
      }
      return;
    }
  }

  bool subclasses_;
  std::map<std::string, std::vector<CallRow>, std::less<>> rows_;
};

}  // namespace

FileEditPtr ReadCalls(Fields& fields) { return std::make_shared<CallsEdit>(fields); }

}  // namespace mlpatch::python
