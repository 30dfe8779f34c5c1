// PlacesInCMake. Compile options follow CMAKE_C_FLAGS and the like on the command line, and so win
// over whatever the project puts there.

#include <fmt/format.h>

#include <set>

#include "repair/flag_places.h"
#include "text/lines.h"
#include "text/pattern.h"

namespace mlpatch {
namespace {

bool IsCMakeLists(std::string_view name) { return name == "CMakeLists.txt"; }

// The start of the line after the file's project(), or after the `if` that holds it.
std::optional<std::size_t> AfterProject(const BuildScript& script) {
  const auto& commands = script.commands();
  auto project = std::ranges::find(commands, "project", &BuildCommand::name);
  if (project == commands.end()) return std::nullopt;
  std::size_t end = project->span.end;
  for (const BuildCommand& command : commands) {
    if (script.branch_nesting().At(end - 1) == 0) break;
    if (command.name == "endif" && command.span.begin > end) end = command.span.end;
  }
  return NextLineStart(script.code(), end - 1);
}

// The list that defines the step's target: the build folder mirrors the folders of the sources.
std::optional<TreePath> ListOfTarget(const std::vector<TreePath>& lists, std::string_view folder,
                                     const RepairSite& site) {
  std::optional<TreePath> best;
  for (const TreePath& list : lists) {
    if (!("/" + list.parent().str()).ends_with(folder.empty() ? "" : "/" + std::string(folder)))
      continue;
    const auto holds_file = [&](const TreePath& each) {
      return site.file && each.parent().Contains(*site.file);
    };
    if (!best || (holds_file(list) && list.parent().Contains(*best))) best = list;
  }
  return best;
}

}  // namespace

std::vector<Remedy> PlacesInCMake(const RepairSite& site, const FlagToAdd& flag) {
  static const Pattern kTarget(R"(\A(?:(.*)/)?CMakeFiles/([\w.+-]+)\.dir/)");
  const std::string option =
      fmt::format("$<$<COMPILE_LANGUAGE:{}>:{}>", flag.for_cxx ? "CXX" : "C", flag.flag);
  const std::vector<TreePath> lists = BuildFilesNear(site, IsCMakeLists);
  const std::optional<Match> target = kTarget.Find(site.step.target);
  const std::optional<TreePath> own =
      target ? ListOfTarget(lists, target->groups[1], site) : std::nullopt;

  // Options reach the folders below, so each project around the target is a place.
  const std::optional<TreePath> anchor = own && !flag.from_linker ? own
                                         : site.file              ? site.file
                                         : lists.empty()          ? std::nullopt
                                                                  : std::optional(lists.front());
  std::vector<TreePath> around = lists;
  std::erase_if(around, [&](const TreePath& list) { return !list.parent().Contains(*anchor); });
  if (around.empty() && own) around = {*own};
  std::ranges::sort(around, std::greater(), [](const TreePath& each) { return each.str().size(); });
  std::vector<Remedy> places;
  for (const TreePath& list : around) {
    const BuildScript* script = ScriptAt(site, list);
    std::optional<std::size_t> offset = script == nullptr ? std::nullopt : AfterProject(*script);
    if (script != nullptr && !offset && list == around.back()) offset = 0;
    if (!offset) continue;
    AddLines(site, list, *offset, "add_compile_options(" + option + ")\n",
             places.emplace_back(Remedy{list.str()}));
  }
  // The target's own options come last of all.
  if (const BuildScript* script = own ? ScriptAt(site, *own) : nullptr) {
    AddLines(site, *own, script->code().size(),
             fmt::format("if(TARGET {0})\n  target_compile_options({0} PRIVATE {1})\nendif()\n",
                         target->groups[2], option),
             places.emplace_back(Remedy{"target " + std::string(target->groups[2])}));
  }
  return places;
}

}  // namespace mlpatch
