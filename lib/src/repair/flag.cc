// The repair "flag": writes a compiler flag into the build file whose step failed.

#include <algorithm>

#include "repair/flag_places.h"
#include "repair/kinds.h"
#include "repair/raise_standard.h"
#include "text/lines.h"
#include "text/pattern.h"

namespace mlpatch {
namespace {

bool IsCSource(const TreePath& path) { return path.name().ends_with(".c"); }

bool IsCxxSource(const TreePath& path) {
  static const Pattern kName(R"(\.(?:cc|cpp|cxx|c\+\+|C|hpp|hh|hxx|cu|cuh)\z)");
  return kName.FoundIn(path.name());
}

// The source of the object that a linker names: a.c for a.o, a.c.o and libx_la-a.o.
std::optional<TreePath> SourceOfObject(const RepairSite& site, bool cxx) {
  static const Pattern kStem(R"(([^/\\]+?)(?:\.(?:c|cc|cpp|cxx))?\.(?:o|lo|obj)\z)");
  const std::string object = ValueOrEmpty(site.values, "object");
  const std::optional<Match> stem = kStem.Find(object);
  if (!stem) return std::nullopt;
  for (const TreePath& path : site.files) {
    const std::string own(path.name().substr(0, path.name().rfind('.')));
    if ((cxx ? IsCxxSource(path) : IsCSource(path)) &&
        (stem->groups[1] == own || stem->groups[1].ends_with("-" + own))) {
      return path;
    }
  }
  return std::nullopt;
}

// Where the log names no step, a tree with just one kind of build file leaves no doubt.
FailedStep::Tool OnlyBuildTool(const RepairSite& site) {
  using Tool = FailedStep::Tool;
  std::vector<Tool> tools;
  for (const auto& [name, tool] : {std::pair("CMakeLists.txt", Tool::kCMake),
                                   {"Makefile", Tool::kMake},
                                   {"setup.py", Tool::kSetuptools}}) {
    if (!site.tree.Named(name).empty()) tools.push_back(tool);
  }
  return tools.size() == 1 ? tools.front() : Tool::kUnknown;
}

class FlagRepair final : public RepairEdit {
 public:
  explicit FlagRepair(Fields& fields)
      : flag_(fields.String("flag")),
        language_(static_cast<For>(fields.Choice("language", {"same", "c", "c++"}, 0))),
        from_linker_(fields.Bool("from_linker")),
        raises_standard_(fields.Bool("raises_standard")),
        unless_newer_standard_(fields.Bool("unless_newer_standard")),
        if_source_has_(fields.OptionalString("if_source_has").value_or("")) {
    static const Pattern kOneWord(R"(\A-[\w{}=+,.-]+\z)");
    if (!kOneWord.FoundIn(flag_)) fields.Fail("flag", "'" + flag_ + "' is not one flag");
  }

  Reach reach() const override { return Reach::kFlag; }
  std::vector<std::string> Needs() const override { return PlaceholdersOf(flag_ + if_source_has_); }

  Remedies Propose(const RepairSite& given) const override {
    const std::optional<std::string> flag = given.Filled(flag_);
    if (!flag) return {};
    RepairSite site = given;
    const bool cxx = language_ == For::kSame ? IsCompiledAsCxx(site) : language_ == For::kCxx;
    if (!site.file) site.file = SourceOfObject(site, cxx);
    if (!if_source_has_.empty() && !FindSource(site)) return {};
    if (unless_newer_standard_ && SetsNewerStandard(site, flag->substr(flag->size() - 2)))
      return {};
    if (!cxx && std::ranges::none_of(site.files, IsCSource)) return {};
    if (!cxx && site.file && IsCxxSource(*site.file)) return {};

    Remedies remedies{PlacesFor(site, {*flag, cxx, from_linker_})};
    for (Remedy& remedy : remedies.ways) {
      remedy.name += " " + *flag;
      // What only silences a message changes no object, but the old command may have been saved.
      if (flag->starts_with("-W") && !IsDependencyFile(site.step.makefile))
        remedy.outdates_objects = false;
    }
    if (remedies.ways.empty()) remedies.why_none = "no build file was found to take " + *flag;
    return remedies;
  }

 private:
  enum class For { kSame, kC, kCxx };

  static bool IsCompiledAsCxx(const RepairSite& site) {
    static const Pattern kObjectOfC(R"(\.c\.o(?:bj)?\z)");
    if (const std::string compiler = site.Word("compiler"); !compiler.empty())
      return compiler == "cc1plus";
    if ((site.file && IsCSource(*site.file)) || kObjectOfC.FoundIn(site.step.target)) return false;
    return std::ranges::any_of(site.files, IsCxxSource);
  }

  // Makes the first file that matches `if_source_has` the site's.
  bool FindSource(RepairSite& site) const {
    const std::optional<std::string> filled = site.Filled(if_source_has_);
    const std::string symbol = site.Word("symbol");
    if (!filled || !std::ranges::all_of(symbol, IsWordByte)) return false;
    const Pattern wanted(*filled);
    bool found = false;
    ForEachCFileWith(site, symbol, [&](const TreePath& path, const Source& source) {
      if (found || !wanted.FoundIn(source.Visible(Language::kC, {.comments = true}))) return;
      found = true;
      if (IsCSource(path) || !site.file) site.file = path;
    });
    return found;
  }

  std::vector<Remedy> PlacesFor(const RepairSite& site, const FlagToAdd& flag) const {
    using Tool = FailedStep::Tool;
    std::vector<Remedy> places;
    const auto add = [&](Language language, auto* find_places) {
      if (raises_standard_) {
        std::ranges::move(
            RaiseStandardSettings(site, language, flag.flag.substr(flag.flag.size() - 2)),
            std::back_inserter(places));
      }
      std::ranges::move(find_places(site, flag), std::back_inserter(places));
    };
    Tool tool = site.step.tool;
    if (tool == Tool::kUnknown) tool = OnlyBuildTool(site);
    if (tool == Tool::kCMake) add(Language::kCMake, PlacesInCMake);
    if (tool == Tool::kMake) add(Language::kMake, PlacesInMake);
    if (tool == Tool::kSetuptools) add(Language::kPython, PlacesInSetup);
    if (site.step.tool == Tool::kUnknown) add(Language::kShell, PlacesInShell);
    return places;
  }

  std::string flag_;
  For language_;
  bool from_linker_;
  bool raises_standard_;
  bool unless_newer_standard_;
  std::string if_source_has_;
};

}  // namespace

RepairEditPtr ReadFlagRepair(Fields& fields) { return std::make_shared<FlagRepair>(fields); }

}  // namespace mlpatch
