#include <algorithm>
#include <map>
#include <memory>

#include "edit/c/kinds.h"
#include "edit/c/unit.h"
#include "edit/findings.h"
#include "text/lines.h"

namespace mlpatch {
namespace {

class CIncludeLines final : public FileEdit {
 public:
  explicit CIncludeLines(Fields& fields)
      : library_(ReadLibrary(fields)),
        table_(fields.StringMap("table")),
        blocked_by_(fields.Strings("blocked_by")),
        kept_by_macro_(fields.OptionalString("kept_by_macro")) {
    if (table_.empty() || table_.contains("")) fields.Fail("table", "'table' is missing or empty");
    for (auto& row : table_) row.second = std::string(Trim(row.second)) + "\n";
  }

  Verdict Judge(const EditInput& input) const override {
    FileFindings findings;
    const CFile& file = input.source.Parsed<CFile>();
    std::optional<CUnit> unit;
    for (const CDirective& directive : file.directives()) {
      const auto row = table_.find(std::string(directive.header.In(file.text())));
      if (row == table_.end() || library_.Owns(input)) continue;
      if (!unit) unit.emplace(input, library_, [this](auto name) { return PresenceOf(name); });
      Visit(*unit, directive, row->second, findings);
    }
    return findings.Finish(input.source);
  }

  std::vector<std::string> DefaultFiles() const override { return {"@c"}; }
  std::vector<std::string> Words() const override {
    std::vector<std::string> words;
    words.reserve(table_.size());
    for (const auto& row : table_) words.push_back(row.first);
    return words;
  }

 private:
  // A test for the header, such as HAVE_XLOCALE_H, fails. With glibc, the system is Linux.
  Truth PresenceOf(std::string_view name) const {
    static const Pattern kOtherSystem(
        R"((?i)apple|darwin|mac_?os|osx|__MACH__|_MAC\b|_IOS|iphone|bsd|dragonfly|win(?:32|64|dows))"
        R"(|_MSC_VER|mingw|__sun|solaris|_AIX|android|emscripten|newlib|haiku|qnx)");
    for (const auto& row : table_) {
      const std::string_view file = std::string_view(row.first).substr(row.first.rfind('/') + 1);
      const std::string lower = LowerAscii(name);
      if (name == "<" + row.first + ">" ||
          ((lower.find("have_") != std::string::npos || lower.find("has_") != std::string::npos) &&
           lower.find(file.substr(0, file.find('.'))) != std::string::npos)) {
        return Truth::kFalse;
      }
    }
    if (library_.name != "glibc") return Truth::kPossible;
    if (IsAnyOf(name, {"__linux__", "__linux", "linux"})) return Truth::kTrue;
    return kOtherSystem.FoundIn(name) ? Truth::kFalse : Truth::kPossible;
  }

  void Visit(CUnit& unit, const CDirective& directive, const std::string& lines,
             FileFindings& findings) const {
    const CFile& file = unit.file();
    const Truth reach = unit.main().reach[directive.branch];
    const std::size_t place = directive.span.begin;
    if (IsPassedOver(reach) ||
        !unit.Resolve(unit.main().path, directive.header.In(file.text())).empty()) {
      return;
    }
    if (kept_by_macro_ && !unit.DeclarationsOf(*kept_by_macro_).empty())
      return findings.NoteFixed();
    if (file.fault()) return findings.DeclineUnreadable(*file.fault());
    if (!IsReached(reach)) return findings.Decline(place, UnclearVersionReason(library_));
    for (const std::string& name : blocked_by_) {
      for (const CIndex use : file.Occurrences(name)) {
        if (IsPassedOver(unit.main().ReachOf(use)) || RoleOfCName(file, use) != CNameRole::kUse) {
          continue;
        }
        return findings.Decline(file[use].begin,
                                "the file uses " + name + ", and must be ported by hand");
      }
    }
    // A remark after the include goes with the last of the new lines.
    // A stray word there, which compilers overlook, must not become a part of that line's last.
    const std::size_t end = directive.header.end + 1;
    const bool touches =
        NextCLexeme(file.text(), end).span.begin == end && file.text()[end] != '\n';
    findings.Replace({place, end}, lines.substr(0, lines.size() - 1) + (touches ? " " : ""));
  }

  Library library_;
  std::map<std::string, std::string> table_;
  std::vector<std::string> blocked_by_;
  std::optional<std::string> kept_by_macro_;
};

}  // namespace

FileEditPtr ReadCIncludeLines(Fields& fields) { return std::make_shared<CIncludeLines>(fields); }

}  // namespace mlpatch
