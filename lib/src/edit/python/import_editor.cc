#include "edit/python/import_editor.h"

#include <fmt/format.h>

#include <algorithm>
#include <optional>
#include <span>
#include <utility>

#include "edit/python/lists.h"
#include "syntax/python/reaching.h"
#include "text/lines.h"

namespace mlpatch::python {
namespace {

std::string WithAlias(std::string_view name, std::string_view alias) {
  return name == alias ? std::string(name) : fmt::format("{} as {}", name, alias);
}

// Statements, in which the names that come from one module share a line.
class NewStatements {
 public:
  void Add(std::string statement) { lines_.push_back(std::move(statement)); }

  void Import(std::string_view path, std::string_view alias, std::string_view keyword) {
    const std::string item = WithAlias(LastPart(path), alias);
    if (ParentOf(path).empty()) return Add(fmt::format("{} {}", keyword, item));
    const std::string opening = fmt::format("from {} {} ", ParentOf(path), keyword);
    const auto line = std::ranges::find_if(
        lines_, [&](const std::string& each) { return each.starts_with(opening); });
    if (line == lines_.end()) return Add(opening + item);
    line->append(", ").append(item);
  }

  const std::vector<std::string>& lines() const { return lines_; }

 private:
  std::vector<std::string> lines_;
};

std::span<const Import> ItemsOf(const Module& module, Index statement) {
  const auto begin = std::ranges::lower_bound(module.imports, statement, {}, &Import::statement);
  const auto end = std::ranges::upper_bound(module.imports, statement, {}, &Import::statement);
  return {begin, end};
}

}  // namespace

void ImportEditor::Change(const Import& import, ImportChange change) {
  changes_[&import] = std::move(change);
  added_.try_emplace(import.statement);
}

void ImportEditor::Add(Index statement, const std::string& module, bool optional) {
  const auto serves = [&](Index first, Index second) {
    return first != kNone && second != kNone && first != second &&
           Dominates(module_, first, module_.statements[second].tokens.begin);
  };
  for (auto& [other, modules] : added_) {
    if (modules.contains(module) && serves(other, statement)) return;
    if (serves(statement, other)) modules.erase(module);
  }
  added_[statement].emplace(module, optional);
}

bool ImportEditor::HasRoomForBlock(Index statement) const {
  return statement == kNone ? !tokens_.Is(TopToken() - 1, ";") : SeparatorAt(statement) != "; ";
}

std::vector<std::string> ImportEditor::LinesAddedAfter(Index statement) const {
  std::vector<std::string> lines;
  for (const auto& [module, optional] : added_.at(statement)) {
    // Each clause is one line, which suits a file of any indentation.
    lines.push_back((optional ? "try: import " : "import ") + module);
    if (optional) lines.emplace_back("except ImportError: pass");
  }
  return lines;
}

std::string ImportEditor::PathAfter(const Import& import) const {
  const auto change = changes_.find(&import);
  return change == changes_.end() ? import.Path() : change->second.path;
}

std::vector<Splice> ImportEditor::Splices() const {
  std::vector<Splice> splices;
  for (const auto& [statement, modules] : added_) {
    if (statement == kNone) {
      splices.push_back(AtTop());
    } else {
      Rewrite(statement, splices);
    }
  }
  return splices;
}

void ImportEditor::Rewrite(Index statement, std::vector<Splice>& splices) const {
  const std::span<const Import> items = ItemsOf(module_, statement);
  const std::string& old_from = items.front().from;
  const std::string_view keyword = items.front().cimport ? "cimport" : "import";
  const auto from_after = [&](const Import& item) {
    const std::string path = PathAfter(item);
    return item.is_star() ? path : std::string(ParentOf(path));
  };
  // The statement goes on importing from its module if anything does, or else from the first.
  std::string from;
  for (const Import& item : items) {
    const std::string each = changes_.contains(&item) ? from_after(item) : old_from;
    if (from.empty() || each == old_from) from = each;
  }

  NewStatements moved;
  std::vector<Range> ranges;
  std::vector<bool> stays;
  for (const Import& item : items) {
    const auto change = changes_.find(&item);
    ranges.push_back(item.tokens);
    stays.push_back(change == changes_.end() || item.is_star());
    if (stays.back()) continue;
    const auto& [path, value] = change->second;
    const std::string_view alias = tokens_.Text(item.bound_token());
    if (!value.empty()) moved.Add(fmt::format("{} = {}", alias, value));
    if (path.empty()) continue;
    stays.back() = old_from.empty() || (!from.empty() && from_after(item) == from);
    if (!stays.back()) {
      moved.Import(path, alias, keyword);
    } else if (!old_from.empty()) {
      splices.push_back(Over(tokens_, item.tokens, WithAlias(LastPart(path), alias)));
    } else {
      const bool binds_module = item.has_alias || ParentOf(item.name).empty();
      splices.push_back(Over(tokens_, item.tokens, binds_module ? WithAlias(path, alias) : path));
    }
  }
  for (std::string& line : LinesAddedAfter(statement)) moved.Add(std::move(line));

  if (std::find(stays.begin(), stays.end(), true) == stays.end()) {
    splices.push_back(Replacing(statement, moved.lines()));
    return;
  }
  if (!old_from.empty() && from != old_from) {
    splices.push_back(
        Over(tokens_, tokens_.DottedName(module_.statements[statement].tokens.begin + 1), from));
  }
  for (Splice& removal : RemoveItems(tokens_, ranges, stays)) splices.push_back(std::move(removal));
  if (!moved.lines().empty()) splices.push_back(Following(statement, moved.lines()));
}

std::string ImportEditor::SeparatorAt(Index statement) const {
  const Statement& place = module_.statements[statement];
  if (!place.starts_line || !tokens_.Is(place.tokens.end, TokenKind::kNewline)) return "; ";
  const std::size_t begin = tokens_[place.tokens.begin].begin;
  const std::size_t start = LineStart(tokens_.text(), begin);
  return "\n" + std::string(tokens_.text().substr(start, begin - start));
}

Splice ImportEditor::Replacing(Index statement, const std::vector<std::string>& lines) const {
  const Statement& place = module_.statements[statement];
  const std::string separator = SeparatorAt(statement);
  Splice splice = Over(tokens_, place.tokens, {});
  // An import holds no strings, so each # starts a comment. They move above.
  for (const std::string_view line : Split(tokens_.Text(place.tokens), '\n')) {
    const std::size_t comment = line.find('#');
    if (comment == std::string_view::npos || separator == "; ") continue;
    splice.text.append(line.substr(comment)).append(separator);
  }
  const bool has_sibling =
      place.parent == kNone || (place.previous != kNone && !added_.contains(place.previous)) ||
      (module_.Encloses(place.parent, place.after) && !added_.contains(place.after));
  if (lines.empty() && splice.text.empty() && has_sibling && separator != "; " &&
      tokens_.text()[splice.end] == '\n') {
    return {splice.begin + 1 - separator.size(), splice.end + 1, {}};
  }
  splice.text += lines.empty() ? "pass" : Join(lines, separator);
  return splice;
}

Splice ImportEditor::Following(Index statement, const std::vector<std::string>& lines) const {
  const Range range = module_.statements[statement].tokens;
  const std::string separator = SeparatorAt(statement);
  const std::size_t at = separator == "; " ? tokens_[range.end - 1].end : tokens_[range.end].begin;
  return {at, at, separator + Join(lines, separator)};
}

Index ImportEditor::TopToken() const {
  const auto must_stay_first = [&](const Statement& statement) {
    const Index first = statement.tokens.begin;
    return tokens_.Is(first, TokenKind::kMagic) || tokens_.Is(first + 1, "__future__") ||
           (first == 0 && statement.tokens.size() == 1 && tokens_.Is(first, TokenKind::kString));
  };
  const auto first = std::ranges::find_if_not(module_.statements, must_stay_first);
  return first == module_.statements.end() ? 0 : first->tokens.begin;
}

Splice ImportEditor::AtTop() const {
  const Index token = TopToken();
  const bool mid_line = tokens_.Is(token - 1, ";");
  const std::size_t at =
      mid_line ? tokens_[token].begin : LineStart(tokens_.text(), tokens_[token].begin);
  Splice splice{at, at, {}};
  for (const std::string& line : LinesAddedAfter(kNone)) {
    splice.text.append(line).append(mid_line ? "; " : "\n");
  }
  return splice;
}

}  // namespace mlpatch::python
