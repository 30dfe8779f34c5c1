#include <algorithm>
#include <map>
#include <memory>

#include "edit/c/includes.h"
#include "edit/c/kinds.h"
#include "edit/c/unit.h"
#include "text/glob.h"
#include "text/literal_search.h"
#include "text/pattern.h"

namespace mlpatch {
namespace {

// Whether the file lends `name` another meaning, which the library's header would conflict with.
bool StandsInFor(std::string_view text, const std::string& name) {
  const std::string space = name.substr(0, name.find("::"));
  if (FindText(text, "namespace " + space, 0) == std::string::npos) return false;
  const std::string last = Pattern::Quote(name.substr(name.rfind("::") + 2));
  return Pattern("namespace " + Pattern::Quote(space) +
                 R"(\s*(?:=|\{[^{}]*\busing\s+(?:[\w:]*::)?)" + last + R"(\s*[;=]))")
      .FoundIn(text);
}

class CHeaderFor final : public FileEdit {
 public:
  explicit CHeaderFor(Fields& fields)
      : library_(ReadLibrary(fields)), kept_by_(fields.Strings("kept_by")) {
    for (const auto& [names, header] : fields.StringMap("table")) {
      for (std::string& name : ExpandBraces(names, fields.Place("table"))) {
        if (name.find("::") == std::string::npos) {
          fields.Fail("table", "'" + name + "' has no namespace");
        }
        names_[header].push_back(std::move(name));
      }
    }
    if (names_.empty()) fields.Fail("table", "'table' is missing or empty");
  }

  Verdict Judge(const EditInput& input) const override {
    FileFindings findings;
    CUnit unit(input, library_);
    const auto is_kept = [this](std::string_view header) {
      return std::ranges::count(kept_by_, header) > 0;
    };
    for (const auto& [header, names] : names_) {
      const std::vector<CIndex> uses = UsesOf(unit, names);
      const auto is_header = [&wanted = header](std::string_view name) { return name == wanted; };
      // The file's own includes save the reading of the tree's headers.
      const auto includes = [&](const CDirective& each) {
        return is_header(each.header.In(unit.file().text()));
      };
      if (uses.empty() || std::ranges::any_of(unit.file().directives(), includes) ||
          unit.Includes(is_header) || unit.Includes(is_kept)) {
        continue;
      }
      if (unit.file().fault()) {
        findings.DeclineUnreadable(*unit.file().fault());
        break;
      }
      CIncludeAdder adder(unit, header);
      for (const CIndex use : uses) {
        if (adder.AddFor(use, findings)) continue;
        findings.Decline(unit.file()[use].begin, "include <" + header + "> under the same #if");
      }
    }
    return findings.Finish(input.source);
  }

  std::vector<std::string> DefaultFiles() const override { return {"@c++"}; }
  std::vector<std::string> Words() const override {
    std::vector<std::string> words;
    for (const auto& row : names_) {
      for (const std::string& name : row.second) words.push_back(name + "\\b");
    }
    return words;
  }

 private:
  // Only places that spell the namespace, and that a build may reach.
  static std::vector<CIndex> UsesOf(const CUnit& unit, const std::vector<std::string>& names) {
    const CFile& file = unit.file();
    std::vector<CIndex> uses;
    for (const std::string& name : names) {
      std::size_t at = FindText(file.text(), name, 0);
      if (at == std::string::npos || StandsInFor(file.text(), name)) continue;
      for (; at != std::string::npos; at = FindText(file.text(), name, at + 1)) {
        const CIndex first = file.TokenAt(at);
        const CIndex last = file.TokenAt(at + name.size() - 1);
        if (file[first].begin == at && file[last].end == at + name.size() &&
            IsReached(unit.main().ReachOf(last))) {
          uses.push_back(last);
        }
      }
    }
    std::ranges::sort(uses);
    return uses;
  }

  Library library_;
  std::vector<std::string> kept_by_;
  // By their header.
  std::map<std::string, std::vector<std::string>> names_;
};

}  // namespace

FileEditPtr ReadCHeaderFor(Fields& fields) { return std::make_shared<CHeaderFor>(fields); }

}  // namespace mlpatch
