// PlacesInMake. A recipe reads its variables after the whole makefile has been read, so a line at
// the end adds to them whatever stands above it. The environment would not: most makefiles set
// their own flags.

#include <algorithm>
#include <map>
#include <set>

#include "repair/compile_commands.h"
#include "text/lines.h"
#include "text/pattern.h"

namespace mlpatch {
namespace {

// More makefiles than these would only cost builds.
constexpr std::size_t kMostMakefiles = 2;

bool IsDefaultMakefile(std::string_view name) {
  return name == "GNUmakefile" || name == "makefile" || name == "Makefile";
}

bool IsMakefileOrTemplate(std::string_view name) {
  return IsDefaultMakefile(name) || name == "Makefile.in" || name == "Makefile.am";
}

// The file that `relative` names from `folder`, if it is in the tree.
std::optional<TreePath> FileFrom(const RepairSite& site, TreePath folder,
                                 std::string_view relative) {
  for (const std::string_view part : Split(relative, '/')) {
    if (part == "." || (part.empty() && !relative.starts_with('/'))) continue;
    if (part == ".." && folder.is_root()) return std::nullopt;
    const std::optional<TreePath> next = part == ".." ? folder.parent() : folder.Child(part);
    if (!next) return std::nullopt;
    folder = *next;
  }
  return std::ranges::binary_search(site.files, folder, std::less<>()) ? std::optional(folder)
                                                                       : std::nullopt;
}

// The folders in which make may have compiled the file, the likeliest first.
std::vector<TreePath> FoldersOfMake(const RepairSite& site, const FlagToAdd& flag) {
  std::vector<TreePath> folders;
  const auto add = [&](const TreePath& folder) {
    if (std::ranges::count(folders, folder) == 0) folders.push_back(folder);
  };
  const auto is_generated_elsewhere = [&](const TreePath& folder) {
    const std::optional<TreePath> makefile = FileFrom(site, folder, "Makefile");
    const SourcePtr source = makefile ? site.tree.Open(*makefile) : nullptr;
    return source && source->text().find("Generated from Makefile.in") != std::string_view::npos &&
           !FileFrom(site, folder, "Makefile.in");
  };
  if (site.step.folder && !flag.from_linker) add(*site.step.folder);
  const std::vector<TreePath> near = BuildFilesNear(site, IsMakefileOrTemplate);
  for (const TreePath& path : near) {
    // The compiler names the file as seen from there.
    if (site.file && FileFrom(site, path.parent(), ValueOrEmpty(site.values, "file")) == site.file)
      add(path.parent());
  }
  if (flag.from_linker && site.file && !near.empty()) add(near.front().parent());
  if (site.step.folder) add(*site.step.folder);
  for (const TreePath& path : site.files) {
    const std::string& named = site.step.makefile;
    if (!IsDefaultMakefile(named) && path.name() == named) add(path.parent());
  }
  for (const TreePath& path : near) add(path.parent());
  std::erase_if(folders, is_generated_elsewhere);
  if (folders.size() > kMostMakefiles) folders.resize(kMostMakefiles);
  return folders;
}

// A built-in rule names no makefile. Of those that need -f, these set the most flags of the command
// that failed, and the fewest others.
std::vector<TreePath> MakefilesLikeTheCommand(const RepairSite& site) {
  static const Pattern kFlags(R"(^C(?:XX)?FLAGS\s*[:?]?=([^#\n]*))");
  static const Pattern kFlag(R"((?:\A|\s)(-[^\s$]+))");
  const std::string command = ValueOrEmpty(site.values, "step_command") + " ";
  std::multimap<int, TreePath, std::greater<>> by_likeness;
  for (const TreePath& path : site.files) {
    const SourcePtr source =
        LanguageOf(path.name()) == Language::kMake ? site.tree.Open(path) : nullptr;
    int likeness = 0;
    for (const Match& setting : kFlags.FindAll(source ? source->text() : "")) {
      for (const Match& flag : kFlag.FindAll(setting.groups[1]))
        likeness +=
            command.find(" " + std::string(flag.groups[1]) + " ") == std::string::npos ? -1 : 1;
    }
    if (likeness > 0) by_likeness.emplace(likeness, path);
  }
  std::vector<TreePath> likeliest;
  for (const auto& [likeness, path] : by_likeness) {
    if (likeliest.size() < kMostMakefiles) likeliest.push_back(path);
  }
  return likeliest;
}

// The makefiles of one folder.
class MakeFolder {
 public:
  MakeFolder(const RepairSite& site, const FlagToAdd& flag, TreePath folder,
             std::optional<TreePath> first = std::nullopt)
      : site_(site), flag_(flag), folder_(std::move(folder)), first_(std::move(first)) {}

  void AddPlaces(std::vector<Remedy>& places) {
    if (File("Makefile.am")) return AddToAutomake(places);
    FindMakefiles();
    if (!first_) return;
    const std::vector<CompileCommand> commands = CommandsThatNeedIt();
    std::set<std::string> variables;
    Remedy by_variable{first_->str(), {}, {}, true};
    Remedy in_recipes{first_->str() + " recipes", {}, {}, true};
    for (const CompileCommand& command : commands) {
      const std::string variable = command.FlagsVariable();
      if (!variable.empty()) variables.insert(variable);
      if (variable.empty()) command.Append(flag_.flag, by_variable);
      command.Append(flag_.flag, in_recipes);
    }
    const auto stops_at_objects = [](const CompileCommand& each) {
      return each.command->span.In(each.script->code()).find(" -c") != std::string_view::npos;
    };
    // Then make's built-in rule may compile them.
    const bool links_only = flag_.from_linker && std::ranges::none_of(commands, stops_at_objects);
    if (commands.empty() || (links_only && !variables.empty())) variables.insert(UsualVariable());
    AddToVariables(variables, std::move(by_variable), places);
    if (!variables.empty() && !commands.empty()) places.push_back(std::move(in_recipes));
    if (variables.empty() && links_only)
      AddToVariables({UsualVariable()}, {first_->str() + " built-in rule", {}, {}, true}, places);
  }

 private:
  void AddToVariables(const std::set<std::string>& variables, Remedy remedy,
                      std::vector<Remedy>& places) const {
    const TreePath makefile = first_.value_or(TreePath());
    Remedy overriding = remedy;
    overriding.name += " override";
    for (const std::string& variable : variables) {
      Append(makefile, variable, remedy);
      // This wins over the command line. In a file that another includes, it would also cancel
      // the assignments that follow it.
      Append(makefile, "override " + variable, overriding);
    }
    places.push_back(std::move(remedy));
    if (!variables.empty() && IsMakefileOrTemplate(makefile.name()))
      places.push_back(std::move(overriding));
  }

  std::optional<TreePath> File(std::string_view relative) const {
    return FileFrom(site_, folder_, relative);
  }

  // An edit of it would be gone after `make clean`, or after the next run of its generator.
  bool IsWrittenByTheBuild(const TreePath& path) const {
    static const Pattern kBanner(
        R"(\A(?:#.*\n){0,4}# (?:CMAKE generated file|Generated by qmake))");
    const SourcePtr source = site_.tree.Open(path);
    return IsDependencyFile(path.name()) || (source && kBanner.FoundIn(source->text()));
  }

  // What configure makes a file from, if it does, or else the file. Nothing if the build writes it.
  std::optional<TreePath> EditableOriginOf(const std::string& relative) const {
    std::optional<TreePath> origin = File(relative + ".in");
    const SourcePtr source = origin ? site_.tree.Open(*origin) : nullptr;
    static const Pattern kSubstitution(R"(@\w+@)");
    if (source && kSubstitution.FoundIn(source->text())) return origin;
    const std::optional<TreePath> file = File(relative);
    return file && IsWrittenByTheBuild(*file) ? std::nullopt : file;
  }

  std::string UsualVariable() const { return flag_.for_cxx ? "CXXFLAGS" : "CFLAGS"; }

  void Append(const TreePath& path, const std::string& variable, Remedy& remedy) const {
    const std::string line = variable + " += " + flag_.flag + "\n";
    if (const SourcePtr source = site_.tree.Open(path))
      AddLines(site_, path, source->text().size(), line, remedy);
  }

  // Automake passes an `override` line on as it is. Makefile.in gets it too, or make would call for
  // the Automake of the project's time, unless the user's own has been run here.
  void AddToAutomake(std::vector<Remedy>& places) const {
    Remedy& remedy = places.emplace_back(Remedy{folder_.Display(), {}, {}, true});
    std::vector<TreePath> above = FoldersAbove(folder_ / TreePath("Makefile.am"));
    above.emplace_back();
    const bool regenerates = std::ranges::any_of(above, [&](const TreePath& folder) {
      return site_.tree.HasFolder(folder / TreePath("autom4te.cache"));
    });
    for (const std::string_view name : {"Makefile.am", "Makefile.in"}) {
      if (const auto path = File(name)) Append(*path, "override " + UsualVariable(), remedy);
      if (regenerates) break;
    }
  }

  void FindMakefiles() {
    static const Pattern kInclude(R"(^[ \t]*[-s]?include[ \t]+(?:\$[({]\w+[)}]/)?([\w./-]+))");
    for (const std::string name : {"GNUmakefile", "makefile", "Makefile"}) {
      if (!first_) first_ = EditableOriginOf(name);
    }
    if (first_) makefiles_.push_back(*first_);
    for (std::size_t index = 0; index < makefiles_.size(); ++index) {
      const SourcePtr source = site_.tree.Open(makefiles_[index]);
      for (const Match& match : kInclude.FindAll(source ? source->text() : "")) {
        const std::optional<TreePath> included = EditableOriginOf(std::string(match.groups[1]));
        if (included && std::ranges::count(makefiles_, *included) == 0)
          makefiles_.push_back(*included);
      }
    }
    failed_in_ = site_.step.makefile.empty() ? std::nullopt : EditableOriginOf(site_.step.makefile);
    if (!failed_in_ || std::ranges::count(makefiles_, *failed_in_) > 0) return;
    // Beside the usual makefile and unknown to it, it was given with -f.
    if (!first_ || failed_in_->parent() == folder_) {
      first_ = failed_in_;
      makefiles_.clear();
    }
    makefiles_.push_back(*failed_in_);
  }

  std::vector<CompileCommand> CommandsThatNeedIt() const {
    // Old versions of make name the first line of the recipe.
    constexpr int kLongestRecipe = 8;
    std::vector<CompileCommand> all;
    for (const TreePath& path : makefiles_) {
      std::ranges::move(CompileCommandsIn(site_, path), std::back_inserter(all));
    }
    if (site_.step.makefile == "<builtin>" && !flag_.from_linker) return {};
    const auto failed = std::ranges::find_if(all, [&](const CompileCommand& each) {
      if (flag_.from_linker || each.path != failed_in_) return false;
      const int below =
          site_.tree.Open(each.path)->LineOf(each.command->span.end) - site_.step.line;
      return below >= 0 && below <= kLongestRecipe;
    });
    if (failed == all.end()) {
      std::erase_if(all, [&](const CompileCommand& each) { return !each.MayCompile(flag_); });
      return all;
    }
    // Its like, since many makefiles have one rule for each object.
    const CompileCommand model = *failed;
    std::erase_if(all, [&](const CompileCommand& each) {
      return each.command != model.command &&
             (!each.MayCompile(flag_) || each.command->name != model.command->name ||
              each.FlagsVariable() != model.FlagsVariable());
    });
    return all;
  }

  const RepairSite& site_;
  const FlagToAdd& flag_;
  TreePath folder_;
  // The one that make starts with, and the one with the recipe that failed.
  std::optional<TreePath> first_;
  std::optional<TreePath> failed_in_;
  std::vector<TreePath> makefiles_;
};

}  // namespace

std::vector<Remedy> PlacesInMake(const RepairSite& site, const FlagToAdd& flag) {
  std::vector<Remedy> places;
  for (const TreePath& folder : FoldersOfMake(site, flag)) {
    MakeFolder(site, flag, folder).AddPlaces(places);
  }
  if (!places.empty()) return places;
  for (const TreePath& makefile : MakefilesLikeTheCommand(site))
    MakeFolder(site, flag, makefile.parent(), makefile).AddPlaces(places);
  return places;
}

}  // namespace mlpatch
