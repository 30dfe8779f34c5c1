#include <algorithm>
#include <map>
#include <memory>

#include "edit/build/build_file.h"
#include "edit/build/cmake_tree.h"
#include "edit/build/kinds.h"
#include "syntax/c/grammar.h"
#include "text/lines.h"
#include "text/literal_search.h"

namespace mlpatch {
namespace {

// The places of one file that link a library.
class LinkItems {
 public:
  LinkItems(const EditInput& input, const Library& library, FileFindings& findings)
      : input_(input), file_(input, {&library}), code_(file_.code()), findings_(findings) {}

  void Change(const std::string& name, const std::string& successor) {
    for (std::size_t at = 0; (at = FindText(code_, name, at)) != std::string_view::npos; ++at) {
      const bool is_flag = code_.substr(0, at).ends_with("-l");
      const Span item{is_flag ? at - 2 : at, at + name.size()};
      if (!StandsAlone(item) || file_.script().RoleAt(at) != CommandRole::kSetting ||
          !(is_flag || name.find("::") != std::string::npos || IsInListOfLibraries(item)) ||
          !file_.Admits(at, file_.BranchAt(at).reach, findings_)) {
        continue;
      }
      if (!successor.empty()) {
        findings_.Replace({at, item.end}, successor);
      } else if (!Remove(item)) {
        findings_.Decline(at, name + " is gone, and cannot simply be taken out here");
      }
    }
  }

 private:
  static bool IsOneOf(char c, std::string_view set) {
    return set.find(c) != std::string_view::npos;
  }

  bool StandsAlone(Span item) const {
    return item.begin > 0 && item.end < code_.size() &&
           IsOneOf(code_[item.begin - 1], " \t\n\"'(=") && IsOneOf(code_[item.end], " \t\n\"')\\");
  }

  bool IsInListOfLibraries(Span item) const {
    static const Pattern kList(R"((?i)lib)");
    static const Pattern kPythonList(R"((?i)lib(?:s|raries)['"\]]*\s*(?:\+?=|:)\s*\[[^\[\]]*\z)");
    constexpr std::size_t kLongestList = 1024;
    const BuildScript& script = file_.script();
    if (script.language() == Language::kPython) {
      const std::size_t begin = item.begin - std::min(item.begin, kLongestList);
      return IsQuoted(item) && kPythonList.FoundIn(Span{begin, item.begin}.In(code_));
    }
    const BuildCommand& command = script.CommandAt(item.begin);
    if (command.name == "target_link_libraries") return command.arguments[0].end < item.begin;
    return command.name == "link_libraries" ||
           (command.value.Holds(item.begin) && kList.FoundIn(command.variable) &&
            command.assigns != BuildCommand::Assigns::kEachInTurn);
  }

  bool IsQuoted(Span item) const {
    return IsOneOf(code_[item.begin - 1], "\"'") && code_[item.end] == code_[item.begin - 1];
  }

  bool Remove(Span item) {
    const Language language = file_.script().language();
    const Span whole = IsQuoted(item) ? Span{item.begin - 1, item.end + 1} : item;
    if (language == Language::kPython && IsQuoted(item)) return RemoveFromPythonList(whole);
    if (language == Language::kCMake) {
      const std::vector<Span>& arguments = file_.script().CommandAt(item.begin).arguments;
      const auto own = std::ranges::find(arguments, whole.begin, &Span::begin);
      if (own != arguments.end() && own->end == whole.end) {
        if (own != arguments.begin() &&
            IsAnyOf(std::prev(own)->In(code_), {"debug", "optimized", "general"})) {
          return false;
        }
        RemoveCMakeArgument(input_.source.text(), whole, findings_);
        return true;
      }
    }
    if (IsOneOf(code_[whole.begin - 1], " \t")) item = whole;
    // Blanks at the start of a line or a string stay as they are.
    const std::size_t last = code_.find_last_not_of(" \t", item.begin - 1);
    if (last != std::string_view::npos && last + 1 < item.begin && code_[last] != '\n') {
      item.begin = last + 1;
    } else if (const std::size_t next = input_.source.text().find_first_not_of(" \t", item.end);
               code_[next] != '\n' && code_[item.begin - 1] != '=') {
      item.end = next;
    }
    findings_.Replace(item, "");
    return true;
  }

  bool RemoveFromPythonList(Span item) {
    const std::string_view bare =
        input_.source.Visible(Language::kPython, {.comments = true, .strings = true});
    std::size_t open = item.begin;
    for (int depth = 0; depth >= 0 && open > 0;) {
      --open;
      if (IsOneOf(bare[open], ")]}")) ++depth;
      if (IsOneOf(bare[open], "([{")) --depth;
    }
    const std::size_t before = bare.find_last_not_of(" \t\n", item.begin - 1);
    const std::size_t after = bare.find_first_not_of(" \t\n", item.end);
    if (bare[open] != '[' || (open > 0 && IsWordByte(bare[open - 1])) ||
        !IsOneOf(bare[before], "[,") || after == std::string_view::npos ||
        !IsOneOf(bare[after], ",]")) {
      return false;
    }
    const std::string_view text = input_.source.text();
    if (bare[after] == ',') item.end = after + 1;
    const Span line{LineStart(text, item.begin), NextLineStart(text, item.end)};
    if (Trim(line.In(text)) == item.In(text)) {
      item = line;
    } else if (before < line.begin || before == open) {
      item.end = text.find_first_not_of(' ', item.end);
    } else {
      item.begin = bare[after] == ',' ? before + 1 : before;
    }
    findings_.Replace(item, "");
    return true;
  }

  const EditInput& input_;
  const BuildFile file_;
  std::string_view code_;
  FileFindings& findings_;
};

class LinkLibrary final : public FileEdit {
 public:
  explicit LinkLibrary(Fields& fields)
      : library_(ReadLibrary(fields)), table_(fields.StringMap("table")) {
    if (table_.empty() || table_.contains("")) fields.Fail("table", "'table' is missing or empty");
  }

  Verdict Judge(const EditInput& input) const override {
    FileFindings findings;
    if (library_.Owns(input)) return findings.Finish(input.source);
    LinkItems items(input, library_, findings);
    for (const auto& [name, successor] : table_) items.Change(name, successor);
    return FinishBuildEdits(findings, input);
  }

  std::vector<std::string> DefaultFiles() const override {
    return {"@cmake", "@make", "**/setup.py", "**/*.sh"};
  }
  std::vector<std::string> Words() const override {
    std::vector<std::string> words;
    words.reserve(table_.size());
    for (const auto& row : table_) words.push_back(row.first);
    return words;
  }

 private:
  Library library_;
  std::map<std::string, std::string> table_;
};

}  // namespace

FileEditPtr ReadLinkLibrary(Fields& fields) { return std::make_shared<LinkLibrary>(fields); }

}  // namespace mlpatch
