#include "repair/raise_standard.h"

#include <array>

#include "repair/flag_places.h"
#include "text/pattern.h"

namespace mlpatch {
namespace {

// Standards in the order of their years. Unknown ones come last.
std::size_t RankOfStandard(std::string_view standard) {
  static constexpr auto kOrder = std::to_array<std::string_view>(
      {"98", "03", "0x", "11", "1y", "14", "1z", "17", "2a", "20", "2b", "23"});
  return static_cast<std::size_t>(std::ranges::find(kOrder, standard) - kOrder.begin()) / 2;
}

const Pattern& StandardSetting() {
  static const Pattern kSetting(R"((?:-std[= ](?:c|gnu)\+\+|CXX_STANDARD\s+"?)(\w\w)\b)");
  return kSetting;
}

bool IsBuildFileOf(Language language, std::string_view name) {
  if (language == Language::kPython) return name == "setup.py";
  return LanguageOf(name) == language && (language != Language::kShell || name.ends_with(".sh"));
}

}  // namespace

bool SetsNewerStandard(const RepairSite& site, std::string_view standard) {
  const auto is_newer = [&](const Match& match) {
    return RankOfStandard(match.groups[1]) > RankOfStandard(standard);
  };
  return std::ranges::any_of(site.files, [&](const TreePath& path) {
    const bool builds = IsSetupScript(path.name()) || LanguageOf(path.name()) == Language::kCMake ||
                        LanguageOf(path.name()) == Language::kMake;
    // CMake's own files list every standard.
    const BuildScript* script = builds && path.str().find("CMakeFiles/") == std::string::npos
                                    ? ScriptAt(site, path)
                                    : nullptr;
    return script != nullptr &&
           std::ranges::any_of(StandardSetting().FindAll(script->code()), is_newer);
  });
}

std::vector<Remedy> RaiseStandardSettings(const RepairSite& site, Language language,
                                          const std::string& standard) {
  Remedy above{"settings above", {}, {}, language == Language::kMake};
  Remedy everywhere{"all settings", {}, {}, language == Language::kMake};
  bool raised_already = false;
  for (const TreePath& path : site.files) {
    // What a build has generated or configure makes anew is not the place for an edit.
    if (!IsBuildFileOf(language, path.name()) ||
        path.str().find("CMakeFiles/") != std::string::npos ||
        (language == Language::kMake && site.tree.Open(TreePath(path.str() + ".in")))) {
      continue;
    }
    const BuildScript* script = ScriptAt(site, path);
    for (const Match& match : StandardSetting().FindAll(script == nullptr ? "" : script->code())) {
      if (script->RoleAt(match.begin) != CommandRole::kSetting) continue;
      raised_already = raised_already || match.groups[1] == standard;
      if (RankOfStandard(match.groups[1]) >= RankOfStandard(standard)) continue;
      const Splice splice{match.end - match.groups[1].size(), match.end, standard};
      everywhere.splices[path].push_back(splice);
      if (path.parent().is_root() || (site.file && path.parent().Contains(*site.file)))
        above.splices[path].push_back(splice);
    }
  }
  std::vector<Remedy> remedies;
  const bool differ = everywhere.splices.size() > above.splices.size();
  if (!above.empty() || raised_already) remedies.push_back(std::move(above));
  if (differ) remedies.push_back(std::move(everywhere));
  return remedies;
}

}  // namespace mlpatch
