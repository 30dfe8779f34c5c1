#include "edit/python/python_edit.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "text/lines.h"

namespace mlpatch::python {
namespace {

// Each place is an offset in the code, and a reason.
std::vector<Declined> ByLine(std::vector<std::pair<std::size_t, std::string>> places,
                             const Code& code, std::string_view file) {
  std::sort(places.begin(), places.end());
  std::vector<Declined> declined;
  int line = 1;
  std::size_t counted = 0;
  for (auto& [offset, reason] : places) {
    const std::size_t reached = code.InFile(offset);
    line += static_cast<int>(std::count(file.begin() + counted, file.begin() + reached, '\n'));
    counted = reached;
    if (declined.empty() || declined.back().line != line || declined.back().reason != reason) {
      declined.push_back({line, std::move(reason)});
    }
  }
  return declined;
}

}  // namespace

PythonEdit::PythonEdit(Fields& fields) {
  const std::optional<std::string> since = fields.OptionalString("since");
  if (!since) return;
  const std::vector<std::string_view> words = Split(*since, ' ');
  if (words.size() != 2 || words[0].empty() || words[1].empty() || !IsDigit(words[1].front())) {
    fields.Fail("since", "'" + *since + "' is not a library and a version", "write \"numpy 1.24\"");
  }
  release_ = {std::string(words[0]), std::string(words[1]),
              fields.OptionalString("removed_module").value_or("")};
}

void PythonEdit::Watch(const std::string& name, const Fields& fields, std::string_view key) {
  if (!IsDottedName(name)) {
    fields.Fail(key, "'" + name + "' is not a dotted name",
                "write it in full, as in \"numpy.float\"");
  }
  watched_.Add(name);
  if (release_.fact.empty()) release_.fact = FirstPart(name);
}

bool PythonEdit::TreeHasOwnCopy(const EditInput& input) const {
  const ModuleFile file(input.root / TreePath(input.path), input.source);
  TreeModules modules(input.tree);
  return std::ranges::all_of(watched_.names(), [&](const std::string& name) {
    return modules.HasOwnCopy(file, watched_.OwnerOf(name));
  });
}

bool PythonEdit::MayConcern(const EditInput& input, std::span<const std::string_view> words) const {
  // Looking around the tree takes about as long as searching this much text.
  constexpr std::size_t kLongCode = 32768;
  const std::string_view code = Code::Of(input.source, input.path).text();
  return (code.size() < kLongCode || !TreeHasOwnCopy(input)) && watched_.MayBeUsedIn(code, words);
}

Verdict PythonEdit::Judge(const EditInput& input) const {
  const Code& code = Code::Of(input.source, input.path);

  Verdict verdict = Verdict::Unmatched("it uses none of the old names");
  if (!watched_.MayBeUsedIn(code.text()) || TreeHasOwnCopy(input)) return verdict;

  Context context(input, watched_.libraries(), release_);
  Editor editor(context);
  Edit(context, editor);
  std::vector<Splice> splices = editor.Splices();
  for (Splice& splice : splices) splice = code.InFile(splice);
  if (!splices.empty()) verdict = Verdict::Needed(input.source, splices);

  std::vector<std::pair<std::size_t, std::string>> declined = editor.declined();
  const std::vector<Reading::Unread>& unread_parts = context.file.reading().unread();
  std::vector<std::size_t> mentions;
  if (!unread_parts.empty()) mentions = watched_.MentionsIn(code.text());
  for (const Reading::Unread& unread : unread_parts) {
    const auto mention = std::ranges::lower_bound(mentions, unread.begin);
    if (mention == mentions.end() || *mention >= unread.end) continue;
    declined.emplace_back(*mention,
                          fmt::format("the code cannot be read: {} (line {})", unread.fault.reason,
                                      input.source.LineOf(code.InFile(unread.fault.offset))));
  }
  verdict.declined = ByLine(std::move(declined), code, input.source.text());
  if (splices.empty() && !verdict.declined.empty()) verdict.reason.clear();
  return verdict;
}

void RequireExpression(const std::string& value, const Fields& fields, std::string_view key) {
  try {
    const Module module(value, Dialect::kPython);
    if (module.statements.size() == 1 && module.variables.front().empty() &&
        value.find_first_of("\n#") == std::string::npos) {
      return;
    }
  } catch (const Fault& fault) {
    fields.Fail(key, "'" + value + "' is not Python: " + fault.reason);
  }
  fields.Fail(key, "'" + value + "' is not one expression");
}

}  // namespace mlpatch::python
