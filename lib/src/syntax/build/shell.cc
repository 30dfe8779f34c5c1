#include <algorithm>
#include <map>
#include <optional>
#include <utility>

#include "syntax/build/script.h"
#include "syntax/build/shell_words.h"
#include "text/lines.h"

namespace mlpatch {
namespace {

CommandRole RoleOfProgram(const std::string& program) {
  static const std::map<std::string_view, CommandRole> kRoles = {
      {"echo", CommandRole::kMessage},  {"printf", CommandRole::kMessage},
      {"cat", CommandRole::kMessage},   {":", CommandRole::kMessage},
      {"die", CommandRole::kMessage},   {"fail", CommandRole::kMessage},
      {"error", CommandRole::kMessage}, {"warn", CommandRole::kMessage},
      {"log", CommandRole::kMessage},   {"info", CommandRole::kMessage},
      {"usage", CommandRole::kMessage}, {"read", CommandRole::kMessage},
      {"grep", CommandRole::kSearch},   {"egrep", CommandRole::kSearch},
      {"fgrep", CommandRole::kSearch},  {"sed", CommandRole::kSearch},
      {"awk", CommandRole::kSearch},    {"perl", CommandRole::kSearch},
      {"test", CommandRole::kTest},     {"[", CommandRole::kTest},
      {"[[", CommandRole::kTest},       {"expr", CommandRole::kTest}};
  const auto role = kRoles.find(program);
  return role == kRoles.end() ? CommandRole::kSetting : role->second;
}

// Reads one list of commands. Loops, functions and groups need no record of their own.
class ShellReader {
 public:
  ShellReader(ShellCursor& cursor, char closer)
      : cursor_(cursor), parts_(cursor.parts), closer_(closer) {}

  void Run() {
    const std::size_t begin = cursor_.at;
    for (cursor_.SkipBlanks(); !cursor_.done() && !SeesCloser(); cursor_.SkipBlanks()) ReadItem();
    if (closer_ != '\0' && cursor_.done()) cursor_.Fail(begin - 1, "a substitution is not closed");
    for (; !blocks_.empty(); blocks_.pop_back()) {
      cursor_.Fail(blocks_.back().head, "a condition has no end");
      EndBranch(cursor_.at);
    }
    if (!cursor_.done()) ++cursor_.at;
  }

 private:
  // An open `if` or `case`.
  struct Block {
    // Where the condition that is being read starts.
    std::size_t head = 0;
    // What a `case` looks at.
    std::optional<std::string> subject{};
    std::size_t branch = 0;
    bool in_branch = false;
  };

  bool WantsPattern() const {
    return !blocks_.empty() && blocks_.back().subject && !blocks_.back().in_branch;
  }

  bool SeesCloser() const {
    return closer_ != '\0' && cursor_.Peek() == closer_ && (closer_ == '`' || groups_ == 0);
  }

  Span ReadWord() { return ReadShellWord(cursor_, closer_ == '`' ? ";&|()<>`" : ";&|()<>"); }

  void ReadItem() {
    const char c = cursor_.Peek();
    if (c == '#') return ReadComment();
    if (c == '\n') return EndLine();
    if (WantsPattern() && c != ';' && c != '&') return ReadPattern();
    if (cursor_.Sees("((")) return SkipArithmetic();
    if (cursor_.Sees(";;") || cursor_.Sees(";&")) EndBranch(cursor_.at);
    if (std::string_view(";&|()").find(c) == std::string_view::npos) return ReadCommand();
    if (c == '(') ++groups_;
    if (c == ')' && groups_ > 0) --groups_;
    if (c == ';') guard_.clear();
    ++cursor_.at;
  }

  void ReadComment() {
    const std::size_t begin = cursor_.at;
    cursor_.at = std::min(cursor_.text.find_first_of(closer_ == '`' ? "\n`" : "\n", begin),
                          cursor_.text.size());
    parts_.comments.push_back({begin, cursor_.at});
  }

  void SkipArithmetic() {
    std::size_t depth = 0;
    do {
      if (cursor_.Peek() == '(') ++depth;
      if (cursor_.Peek() == ')') --depth;
    } while (++cursor_.at < cursor_.text.size() && depth > 0);
  }

  // The bodies of the line's here-documents follow it.
  void EndLine() {
    guard_.clear();
    ++cursor_.at;
    for (const std::string& delimiter : std::exchange(delimiters_, {})) {
      const std::size_t begin = cursor_.at;
      bool closed = false;
      while (!cursor_.done() && !closed) {
        const std::size_t line = std::exchange(cursor_.at, NextLineStart(cursor_.text, cursor_.at));
        closed = Trim(cursor_.text.substr(line, cursor_.at - line)) == delimiter;
      }
      if (!closed) cursor_.Fail(begin - 1, "a here-document has no end");
      parts_.commands.push_back(
          {.name = "<<", .span = {begin, cursor_.at}, .role = CommandRole::kMessage});
    }
  }

  void StartBranch(std::string condition) {
    Block& block = blocks_.back();
    parts_.branches.push_back({{cursor_.at, cursor_.at}, std::move(condition), block.branch});
    block.branch = parts_.branches.size() - 1;
    block.in_branch = true;
  }

  void EndBranch(std::size_t end) {
    if (blocks_.empty() || !std::exchange(blocks_.back().in_branch, false)) return;
    parts_.branches[blocks_.back().branch].body.end = end;
  }

  void ReadPattern() {
    const std::size_t begin = cursor_.at;
    std::string condition;
    if (cursor_.Peek() == '(') ++cursor_.at;
    do {
      if (cursor_.Peek() == '|') ++cursor_.at;
      cursor_.SkipBlanks();
      const std::string_view pattern = ReadWord().In(cursor_.text);
      if (pattern == "esac") return blocks_.pop_back();
      if (pattern != "*") {
        condition.append(condition.empty() ? "" : " || ").append(*blocks_.back().subject);
        condition.append(" == ").append(pattern);
      }
      cursor_.SkipBlanks();
    } while (cursor_.Peek() == '|');
    if (cursor_.Peek() != ')') cursor_.Fail(begin, "this is no pattern of a case");
    if (!cursor_.done()) ++cursor_.at;
    parts_.commands.push_back(
        {.name = "case", .span = {begin, cursor_.at}, .role = CommandRole::kTest});
    StartBranch(std::move(condition));
  }

  // Whether `word` is one of the shell's own, which are all dealt with here.
  bool ReadKeyword(Span word) {
    // Only the name of the subject matters, and each pattern repeats it.
    constexpr std::size_t kLongestSubject = 256;
    const std::string_view text = word.In(cursor_.text);
    if (text == "if") {
      blocks_.push_back({word.end});
    } else if (text == "case") {
      cursor_.SkipBlanks();
      blocks_.push_back(
          {word.begin, std::string(ReadWord().In(cursor_.text).substr(0, kLongestSubject))});
      while (cursor_.SkipBlanks(), cursor_.Peek() == '\n') ++cursor_.at;
      if (ReadWord().In(cursor_.text) != "in") cursor_.Fail(word.begin, "a case has no 'in'");
    } else if (text == "then" || text == "elif" || text == "else" || text == "fi" ||
               text == "esac") {
      ContinueBlock(word);
    } else {
      return text == "do" || text == "done" || text == "while" || text == "until" || text == "{" ||
             text == "}" || text == "!" || text == "time" || text == "export" || text == "local" ||
             text == "readonly" || text == "env" || text == "exec";
    }
    return true;
  }

  void ContinueBlock(Span word) {
    constexpr std::size_t kLongestCondition = 4096;
    const std::string_view text = word.In(cursor_.text);
    if (blocks_.empty()) return cursor_.Fail(word.begin, "this line belongs to no condition");
    EndBranch(word.begin);
    if (text == "then") {
      const Span head{std::exchange(blocks_.back().head, word.begin), word.begin};
      parts_.commands.push_back({.name = "if", .span = head, .role = CommandRole::kTest});
      StartBranch(std::string(head.In(cursor_.text).substr(0, kLongestCondition)));
    }
    if (text == "elif") blocks_.back().head = word.end;
    if (text == "else") StartBranch({});
    if (text == "fi" || text == "esac") blocks_.pop_back();
  }

  bool ReadAssignment(Span word) {
    const std::string_view text = word.In(cursor_.text);
    const auto length =
        static_cast<std::size_t>(std::ranges::find_if_not(text, IsWordByte) - text.begin());
    const bool appends = text.substr(length).starts_with("+=");
    if (length == 0 || (!appends && !text.substr(length).starts_with('='))) return false;
    BuildCommand command{
        .span = word,
        .assigns = appends ? BuildCommand::Assigns::kMore : BuildCommand::Assigns::kValue,
        .variable = std::string(text.substr(0, length)),
        .value = {word.begin + length + (appends ? 2 : 1), word.end}};
    if (!command.value.empty()) {
      command.arguments = {command.value};
    } else if (cursor_.Peek() == '(') {
      command.value.begin = ++cursor_.at;
      ReadArray(command);
    }
    Add(std::move(command));
    return true;
  }

  void ReadArray(BuildCommand& command) {
    for (cursor_.SkipBlanks(); !cursor_.done() && cursor_.Peek() != ')'; cursor_.SkipBlanks()) {
      if (cursor_.Peek() == '#') {
        ReadComment();
      } else if (const Span word = ReadWord(); word.empty()) {
        ++cursor_.at;
      } else {
        command.arguments.push_back(word);
      }
    }
    command.value.end = cursor_.at;
    if (cursor_.done()) cursor_.Fail(command.span.begin, "a parenthesis is not closed");
    command.span.end = cursor_.at = std::min(cursor_.at + 1, cursor_.text.size());
  }

  // Moves past the number of a file descriptor too, as in 2>&1.
  bool StartsRedirection() {
    const std::size_t sign = cursor_.text.find_first_not_of("0123456789", cursor_.at);
    if (sign == std::string_view::npos || (cursor_.text[sign] != '<' && cursor_.text[sign] != '>'))
      return false;
    cursor_.at = sign;
    return true;
  }

  void ReadRedirection() {
    const bool here = cursor_.Sees("<<") && !cursor_.Sees("<<<");
    while (cursor_.Peek() == '<' || cursor_.Peek() == '>') ++cursor_.at;
    if (cursor_.Peek() == '&' || cursor_.Peek() == '|' || (here && cursor_.Peek() == '-')) {
      ++cursor_.at;
    }
    cursor_.SkipBlanks();
    std::string target(ReadWord().In(cursor_.text));
    std::erase_if(target, [](char c) { return c == '"' || c == '\'' || c == '\\'; });
    if (here && !cursor_.in_make) delimiters_.push_back(std::move(target));
  }

  void ReadCommand() {
    const Span name = ReadWord();
    if (ReadKeyword(name) || ReadAssignment(name)) return;
    BuildCommand command{.name = std::string(name.In(cursor_.text)), .span = name};
    // Between [[ and ]], operators are words.
    bool in_test = command.name == "[[";
    for (cursor_.SkipBlanks(); !cursor_.done() && cursor_.Peek() != '#'; cursor_.SkipBlanks()) {
      const std::size_t begin = cursor_.at;
      if (!in_test && StartsRedirection()) {
        ReadRedirection();
      } else if (const Span word = ReadWord(); !word.empty()) {
        command.arguments.push_back(word);
        in_test = in_test && word.In(cursor_.text) != "]]";
        if (command.name == "function") break;
      } else if (in_test) {
        ++cursor_.at;
      }
      if (cursor_.at == begin) break;
      command.span.end = cursor_.at;
    }
    command.role = RoleOfProgram(ProgramOf(command.name));
    if (command.name == "for" && command.arguments.size() > 2) {
      command.assigns = BuildCommand::Assigns::kEachInTurn;
      command.variable = command.arguments[0].In(cursor_.text);
      command.value = {command.arguments[2].begin, command.arguments.back().end};
    }
    Add(std::move(command));
  }

  // After `[ ... ] &&`, a command is a branch of its own.
  void Add(BuildCommand command) {
    if (!guard_.empty()) parts_.branches.push_back({command.span, std::exchange(guard_, {})});
    if (command.role == CommandRole::kTest && (cursor_.Sees("&&") || cursor_.Sees("||"))) {
      guard_ = cursor_.Sees("||") ? "! " : "";
      guard_ += command.span.In(cursor_.text);
    }
    parts_.commands.push_back(std::move(command));
  }

  ShellCursor& cursor_;
  ScriptParts& parts_;
  char closer_;
  std::size_t groups_ = 0;
  std::vector<Block> blocks_;
  std::vector<std::string> delimiters_;
  std::string guard_;
};

}  // namespace

void ReadShellCommands(ShellCursor& cursor, char closer) { ShellReader(cursor, closer).Run(); }

ScriptParts ReadShell(std::string_view text) {
  ScriptParts parts;
  ShellCursor cursor{text, 0, parts};
  ReadShellCommands(cursor);
  return parts;
}

}  // namespace mlpatch
