#include "syntax/build/shell_words.h"

#include <algorithm>
#include <map>
#include <utility>

#include "text/lines.h"

namespace mlpatch {
namespace {

constexpr int kDeepestExpansion = 64;

void ReadExpansion(ShellCursor& cursor, bool in_quotes);

void Advance(ShellCursor& cursor, std::size_t bytes) {
  cursor.at = std::min(cursor.at + bytes, cursor.text.size());
}

// The bracket that matches the one at the cursor, or the end. Quotes do not count, as in make.
std::size_t MatchingBracket(const ShellCursor& cursor) {
  const char opener = cursor.Peek();
  const char closer = opener == '(' ? ')' : '}';
  std::size_t depth = 0;
  for (std::size_t at = cursor.at; at < cursor.text.size(); ++at) {
    if (cursor.text[at] == opener) ++depth;
    if (cursor.text[at] == closer && --depth == 0) return at;
  }
  return cursor.text.size();
}

// A function's arguments, which commas part. `cursor` ends where they do.
std::vector<Span> SplitMakeArguments(ShellCursor cursor) {
  std::vector<Span> arguments = {{cursor.at, cursor.text.size()}};
  for (; !cursor.done(); Advance(cursor, 1)) {
    if (cursor.Peek() == '(' || cursor.Peek() == '{') cursor.at = MatchingBracket(cursor);
    if (cursor.Peek() != ',') continue;
    arguments.back().end = cursor.at;
    arguments.push_back({cursor.at + 1, cursor.text.size()});
  }
  return arguments;
}

CommandRole RoleOfMakeFunction(std::string_view name) {
  static const std::map<std::string_view, CommandRole> kRoles = {
      {"error", CommandRole::kMessage},     {"warning", CommandRole::kMessage},
      {"info", CommandRole::kMessage},      {"file", CommandRole::kMessage},
      {"filter", CommandRole::kSearch},     {"filter-out", CommandRole::kSearch},
      {"findstring", CommandRole::kSearch}, {"subst", CommandRole::kSearch},
      {"patsubst", CommandRole::kSearch}};
  const auto role = kRoles.find(name);
  return role == kRoles.end() ? CommandRole::kSetting : role->second;
}

// What `$(if` and `$(foreach` do with their arguments.
void AddMakeControl(std::string_view name, const std::vector<Span>& arguments,
                    const ShellCursor& cursor) {
  if (arguments.size() < 2) return;
  ScriptParts& parts = cursor.parts;
  const std::string_view first = Trim(arguments[0].In(cursor.text));
  if (name == "foreach") {
    parts.commands.push_back({.span = arguments[1],
                              .assigns = BuildCommand::Assigns::kEachInTurn,
                              .variable = std::string(first),
                              .value = arguments[1]});
  } else if (name == "if") {
    parts.commands.push_back({.name = "if", .span = arguments[0], .role = CommandRole::kTest});
    parts.branches.push_back({arguments[1], std::string(first) + " != ''"});
    if (arguments.size() > 2)
      parts.branches.push_back({arguments[2], {}, parts.branches.size() - 1});
  }
}

// At the '$' of $(...) or ${...}.
void ReadMakeReference(ShellCursor& cursor) {
  const std::size_t begin = cursor.at++;
  const std::size_t close = MatchingBracket(cursor);
  ShellCursor inner{cursor.text.substr(0, close), cursor.at + 1, cursor.parts, true, cursor.depth};
  cursor.at = std::min(close + 1, cursor.text.size());

  while (IsWordByte(inner.Peek()) || inner.Peek() == '-') ++inner.at;
  const std::string_view name = cursor.text.substr(begin + 2, inner.at - begin - 2);
  const std::size_t name_end = inner.at;
  inner.SkipBlanks();
  if (inner.at > name_end) {
    if (name == "shell") return ReadShellCommands(inner);
    std::vector<Span> arguments = SplitMakeArguments(inner);
    AddMakeControl(name, arguments, inner);
    cursor.parts.commands.push_back({.name = "$(" + std::string(name),
                                     .span = {begin, cursor.at},
                                     .arguments = std::move(arguments),
                                     .role = RoleOfMakeFunction(name)});
  }
  while (!inner.done()) ReadExpansion(inner, true);
}

// At the first byte of a string in double quotes, or of ${...}.
void ReadUpTo(ShellCursor& cursor, char closer) {
  const std::size_t begin = cursor.at;
  Advance(cursor, closer == '}' ? 2 : 1);
  while (!cursor.done() && cursor.Peek() != closer) ReadExpansion(cursor, closer == '"');
  if (cursor.done()) cursor.Fail(begin, "a quote or brace is not closed");
  Advance(cursor, 1);
}

void ReadSingleQuoted(ShellCursor& cursor, bool has_escapes) {
  const std::size_t begin = cursor.at++;
  while (!cursor.done() && cursor.Peek() != '\'') {
    if (cursor.in_make && (cursor.Sees("$(") || cursor.Sees("${"))) {
      ReadExpansion(cursor, true);
    } else {
      const bool pair = cursor.Sees("$$") || (has_escapes && cursor.Peek() == '\\');
      Advance(cursor, pair ? 2 : 1);
    }
  }
  if (cursor.done()) cursor.Fail(begin, "a quote is not closed");
  Advance(cursor, 1);
}

void ReadDollar(ShellCursor& cursor, bool in_quotes) {
  if (cursor.in_make) {
    if (cursor.Sees("$(") || cursor.Sees("${")) return ReadMakeReference(cursor);
    ++cursor.at;
    // These name automatic variables, and the shell never sees them.
    if (cursor.Peek() == '<' || cursor.Peek() == '>' || cursor.Peek() == '|')
      return Advance(cursor, 1);
    if (cursor.Peek() != '$') return;
    // This is how qmake runs a command.
    if (cursor.Sees("$system(")) {
      Advance(cursor, 8);
      return ReadShellCommands(cursor, ')');
    }
  }
  if (cursor.Sees("$((")) {
    ++cursor.at;
    cursor.at = MatchingBracket(cursor);
    Advance(cursor, 1);
  } else if (cursor.Sees("$(")) {
    Advance(cursor, 2);
    ReadShellCommands(cursor, ')');
  } else if (cursor.Sees("${")) {
    ReadUpTo(cursor, '}');
  } else {
    ++cursor.at;
    if (!in_quotes && cursor.Peek() == '\'') ReadSingleQuoted(cursor, true);
  }
}

// Moves past one byte, or past all of the escape, string or expansion that starts with it.
void ReadExpansion(ShellCursor& cursor, bool in_quotes) {
  const char c = cursor.Peek();
  const bool opens = c == '$' || c == '`' || (!in_quotes && (c == '"' || c == '\''));
  if (!opens) return Advance(cursor, c == '\\' ? 2 : 1);
  if (cursor.depth >= kDeepestExpansion) {
    cursor.parts.Fail(cursor.at, "expansions are nested too deeply");
    cursor.at = cursor.text.size();
    return;
  }
  ++cursor.depth;
  if (c == '$') {
    ReadDollar(cursor, in_quotes);
  } else if (c == '`') {
    ++cursor.at;
    ReadShellCommands(cursor, '`');
  } else if (c == '"') {
    ReadUpTo(cursor, '"');
  } else {
    ReadSingleQuoted(cursor, false);
  }
  --cursor.depth;
}

}  // namespace

void ShellCursor::SkipBlanks() {
  while (Peek() == ' ' || Peek() == '\t' || Sees("\\\n")) at += Peek() == '\\' ? 2 : 1;
}

void ShellCursor::Fail(std::size_t offset, std::string reason) const {
  if (!in_make) parts.Fail(offset, std::move(reason));
}

Span ReadShellWord(ShellCursor& cursor, std::string_view stops) {
  const std::size_t begin = cursor.at;
  while (!cursor.done()) {
    const char c = cursor.Peek();
    if (c == ' ' || c == '\t' || c == '\n' || stops.find(c) != std::string_view::npos) break;
    // make turns a continued line into a blank, and scripts are written as if the shell did.
    if (cursor.Sees("\\\n") &&
        (cursor.in_make || cursor.Peek(2) == ' ' || cursor.Peek(2) == '\t')) {
      break;
    }
    ReadExpansion(cursor, false);
  }
  return {begin, cursor.at};
}

std::vector<Span> ReadMakeWords(ShellCursor& cursor) {
  std::vector<Span> words;
  for (cursor.SkipBlanks(); !cursor.done(); cursor.SkipBlanks()) {
    const Span word = ReadShellWord(cursor, "");
    if (word.empty()) {
      ++cursor.at;
    } else {
      words.push_back(word);
    }
  }
  return words;
}

}  // namespace mlpatch
