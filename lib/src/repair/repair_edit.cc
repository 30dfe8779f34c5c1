#include "repair/repair_edit.h"

#include <fmt/format.h>

#include "text/lines.h"
#include "text/pattern.h"

namespace mlpatch {

std::string RepairSite::Word(const std::string& name) const {
  // The names of warnings have hyphens, and some end in a sign.
  static const Pattern kWord(R"(\A\w[\w+-]*=?\z)");
  std::string value = ValueOrEmpty(values, name);
  return kWord.FoundIn(value) ? value : "";
}

std::optional<std::string> RepairSite::Filled(std::string_view text) const {
  LogValues words;
  for (const std::string& name : PlaceholdersOf(text)) {
    if (std::string word = Word(name); !word.empty()) words.emplace(name, std::move(word));
  }
  return FillIn(text, words);
}

std::string AtSite(const RepairSite& site, std::string_view what) {
  return fmt::format("{}:{}: {}", site.file.value_or(TreePath()).Display(), site.line, what);
}

Span SpanOfLine(std::string_view text, int number) {
  std::size_t begin = number > 0 ? 0 : text.size();
  for (; number > 1 && begin < text.size(); --number) begin = NextLineStart(text, begin);
  return {begin, std::min(text.find('\n', begin), text.size())};
}

void ForEachCFileWith(const RepairSite& site, std::string_view word,
                      const std::function<void(const TreePath&, const Source&)>& visit) {
  for (const TreePath& path : site.files) {
    if (LanguageOf(path.name()) != Language::kC) continue;
    const SourcePtr source = site.tree.Open(path);
    if (source && source->text().find(word) != std::string_view::npos) visit(path, *source);
  }
}

}  // namespace mlpatch
