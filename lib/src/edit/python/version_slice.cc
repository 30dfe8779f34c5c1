// Mends `float(library.__version__[:3]) < 0.7`, which reads 0.24 as 0.2.

#include <fmt/format.h>

#include <algorithm>
#include <memory>
#include <optional>
#include <vector>

#include "edit/python/lists.h"
#include "edit/python/python_edit.h"
#include "text/lines.h"

namespace mlpatch::python {
namespace {

bool IsComparison(const Tokens& tokens, Index at) {
  return tokens.IsAny(at, {"<", "<=", ">", ">=", "==", "!="});
}

// Whether nothing that binds more tightly than a comparison stands at `at`.
bool EndsComparison(const Tokens& tokens, Index at) {
  return tokens.IsAny(at,
                      {"",  ",",  ":",    ";",    "=",     "(",   ")",  "[",   "]",      "{",
                       "}", "if", "elif", "else", "while", "and", "or", "not", "return", "assert"});
}

// The major and minor number of a literal such as 0.7 or "0.7".
std::optional<std::pair<std::string_view, std::string_view>> VersionLiteralAt(const Tokens& tokens,
                                                                              Index at) {
  const std::vector<std::string_view> parts =
      Split(tokens.StringContent(at).value_or(tokens.Text(at)), '.');
  const auto is_number = [](std::string_view part) {
    return !part.empty() && std::ranges::all_of(part, IsDigit) &&
           (part[0] != '0' || part.size() == 1);
  };
  if (parts.size() != 2 || !std::ranges::all_of(parts, is_number)) return std::nullopt;
  return std::pair(parts[0], parts[1]);
}

// The other operands of the comparison that `value` takes part in. None unless all are literals.
std::vector<Index> LiteralsComparedWith(const Tokens& tokens, Range value) {
  std::vector<Index> literals;
  for (; IsComparison(tokens, value.begin - 1); value.begin -= 2)
    literals.push_back(value.begin - 2);
  for (; IsComparison(tokens, value.end); value.end += 2) literals.push_back(value.end + 1);
  const bool all_literal = std::ranges::all_of(
      literals, [&](Index at) { return VersionLiteralAt(tokens, at).has_value(); });
  const bool is_whole = EndsComparison(tokens, value.begin - 1) &&
                        EndsComparison(tokens, value.end) && !tokens.IsAny(value.end, {"(", "["});
  return all_literal && is_whole ? literals : std::vector<Index>();
}

class VersionSliceEdit final : public PythonEdit {
 public:
  explicit VersionSliceEdit(Fields& fields) : PythonEdit(fields) {
    Watch(fields.String("version"), fields, "version");
  }

  std::vector<std::string> Words() const override {
    const std::string name(LastPart(*watched().names().begin()));
    return {name + "[", name + " as"};
  }
  // These words are not those of the watched names.
  bool MayConcern(const EditInput& input,
                  std::span<const std::string_view> /*words*/) const override {
    return PythonEdit::MayConcern(input, {});
  }

 private:
  void Edit(Context& context, Editor& editor) const override {
    const Tokens& tokens = context.tokens;
    for (const Use& use : FindUses(context, watched())) {
      if (!tokens.Is(use.tokens.end, "[")) continue;
      const std::string slice = tokens.Joined(tokens.Inside(use.tokens.end));
      const bool takes_four = slice == ":4" || slice == "0:4";
      if (!takes_four && slice != ":3" && slice != "0:3") continue;
      Range value{use.tokens.begin, tokens.Next(use.tokens.end)};
      const bool as_number = tokens.Is(value.begin - 2, "float") &&
                             !tokens.Is(value.begin - 3, ".") &&
                             tokens.IsGroup({value.begin - 1, value.end + 1});
      if (as_number) value = {value.begin - 2, value.end + 1};
      const std::vector<Index> literals = LiteralsComparedWith(tokens, value);
      if (!as_number && literals.empty()) continue;
      // Four characters compare rightly with two digits. A test against 0.1 is somebody's way to
      // switch a branch off.
      const auto is_sound = [&](Index at) {
        const auto [major, minor] = *VersionLiteralAt(tokens, at);
        return (takes_four && minor.size() == 2) || minor == "1" || minor == "0";
      };
      if (!literals.empty() && std::ranges::all_of(literals, is_sound)) continue;
      if (!editor.IsUnguarded({Breakage::kCall, use.tokens, use.name}, use.name, use.doubt))
        continue;
      if (literals.empty()) {
        editor.Decline(value.begin,
                       "the start of the version is read as a fraction, so 0.24 is below 0.7");
        continue;
      }
      if (!editor.CanWrite("tuple(map(int, '.'))", value.begin)) continue;
      editor.Add(
          Over(tokens, value,
               fmt::format("tuple(map(int, {}.split('.')[:2]))", tokens.Joined(use.tokens))));
      for (const Index at : literals) {
        const auto [major, minor] = *VersionLiteralAt(tokens, at);
        editor.Add(Over(tokens, {at, at + 1}, fmt::format("({}, {})", major, minor)));
      }
    }
  }
};

}  // namespace

FileEditPtr ReadVersionSlice(Fields& fields) { return std::make_shared<VersionSliceEdit>(fields); }

}  // namespace mlpatch::python
