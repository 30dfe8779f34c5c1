#include <algorithm>
#include <map>
#include <memory>

#include "edit/build/build_file.h"
#include "edit/build/cmake_tree.h"
#include "edit/build/kinds.h"
#include "text/lines.h"

namespace mlpatch {
namespace {

class CMakePackage final : public FileEdit {
 public:
  explicit CMakePackage(Fields& fields)
      : library_(ReadLibrary(fields)),
        package_(fields.String("package")),
        components_(fields.Strings("without_components")),
        variables_(fields.StringMap("variables")) {
    if (const std::optional<std::string> text = fields.OptionalString("no_version_below")) {
      lowest_ = FirstVersionIn(*text);
      if (!lowest_) fields.Fail("no_version_below", "'" + *text + "' is not a version");
    }
    if (!variables_.empty()) target_ = fields.String("target");
    if (!lowest_ && components_.empty() && variables_.empty()) {
      fields.Fail("package", "the edit changes nothing",
                  "give 'without_components', 'no_version_below' or 'variables'");
    }
  }

  Verdict Judge(const EditInput& input) const override {
    FileFindings findings;
    std::vector<CMakeCall> searches;
    for (const CMakeCall& call : CMakeCallsOf(BuildScriptOf(input.source, input.path))) {
      if (IsSearch(call)) searches.push_back(call);
    }
    if (searches.empty() || library_.Owns(input)) return findings.Finish(input.source);
    const BuildFile file(input, {&library_, &LibraryNamed("cmake")});
    for (const CMakeCall& call : searches) RemoveComponents(input, file, call, findings);
    if (lowest_) RemoveVersion(input, file, searches, findings);
    if (!variables_.empty()) SetVariables(input, file, searches, findings);
    return FinishBuildEdits(findings, input);
  }

  std::vector<std::string> DefaultFiles() const override { return {"@cmake"}; }
  std::vector<std::string> Words() const override { return {package_}; }

 private:
  bool IsSearch(const CMakeCall& call) const {
    return call.Is({"find_package", "find_dependency"}) && call[0] == package_;
  }

  static bool Admits(const BuildFile& file, std::size_t place, FileFindings& findings) {
    return file.Admits(place, file.BranchAt(place).reach, findings);
  }

  // Whether a find module of the tree answers the search, and not the package's own files.
  bool UsesOwnModule(const EditInput& input, const CMakeCall& search) const {
    if (search.Has("CONFIG") || search.Has("NO_MODULE")) return false;
    // A module that came with a copy of another project is seldom on the path.
    const auto is_on_path = [&](const TreePath& module) {
      const TreePath folder = module.parent();
      return CMakeTree(input, CMakeTree::Extent::kAbove).Any([&](const CMakeCall& call) {
        const std::string_view value = call.command.value.In(call.script.code());
        return call.command.variable == "CMAKE_MODULE_PATH" &&
               value.find(folder.name()) != std::string_view::npos;
      });
    };
    return std::ranges::any_of(input.tree.Named("Find" + package_ + ".cmake"), is_on_path);
  }

  void RemoveComponents(const EditInput& input, const BuildFile& file, const CMakeCall& search,
                        FileFindings& findings) const {
    const BuildScript& script = file.script();
    const auto remove = [&](Span item, bool is_shared) {
      const std::string name(script.Text(item));
      if (std::ranges::count(components_, name) == 0 || !Admits(file, item.begin, findings)) return;
      const std::string found = LowerAscii(package_ + "_" + name + "_found");
      if (is_shared) {
        findings.Decline(item.begin, name + " is in a list that has other uses");
      } else if (LowerAscii(file.code()).find(found) != std::string::npos) {
        findings.Decline(item.begin, "the file tests whether " + name + " was found");
      } else {
        RemoveCMakeArgument(input.source.text(), item, findings);
      }
    };
    const auto is_other_use = [&](std::size_t read) {
      return !IsSearch({script, script.CommandAt(read)});
    };
    bool is_required = true;
    for (const Span argument : search.command.arguments) {
      const std::string_view text = script.Text(argument);
      if (text.ends_with("COMPONENTS")) is_required = text == "COMPONENTS";
      if (!is_required) continue;
      remove(argument, false);
      for (const BuildFile::Reference& list : file.ReferencesIn(argument)) {
        const bool is_shared = std::ranges::any_of(file.ReadsOf(list.variable), is_other_use);
        for (const BuildCommand* assignment : file.AssignmentsTo(list.variable)) {
          for (const Span item : assignment->arguments) {
            if (!assignment->value.Holds(item.begin)) continue;
            remove(item, is_shared || assignment->assigns == BuildCommand::Assigns::kEachInTurn);
          }
        }
      }
    }
  }

  // Of searches that fall back from one version to another, that for the newest is changed.
  void RemoveVersion(const EditInput& input, const BuildFile& file,
                     const std::vector<CMakeCall>& searches, FileFindings& findings) const {
    static const Pattern kPlain(R"(\A\d+(?:\.\d+)*\z)");
    VersionNumbers newest{};
    for (const CMakeCall& call : searches) {
      // The file has a search that may take the new release.
      if (!kPlain.FoundIn(call[1]) || FirstVersionIn(call[1]) >= lowest_) return;
      newest = std::max(newest, FirstVersionIn(call[1]).value_or(newest));
    }
    // Without the package, an optional part is left out and the build goes on.
    const auto is_required = [](const CMakeCall& call) { return call.Has("REQUIRED"); };
    const auto stops = [&](const CMakeCall& call) {
      return call.Is({"message"}) && call[0] == "FATAL_ERROR" &&
             LowerAscii(call[1]).find(LowerAscii(library_.title)) != std::string::npos;
    };
    if (std::ranges::none_of(searches, is_required) &&
        std::ranges::none_of(CMakeCallsOf(file.script()), stops)) {
      return;
    }
    for (const CMakeCall& call : searches) {
      const Span version = call.command.arguments[1];
      if (FirstVersionIn(call[1]) != newest || UsesOwnModule(input, call) ||
          !Admits(file, version.begin, findings)) {
        continue;
      }
      if (call.Has("EXACT")) {
        findings.Decline(version.begin, "the project asks for exactly this version");
      } else {
        RemoveCMakeArgument(input.source.text(), version, findings);
      }
    }
  }

  void SetVariables(const EditInput& input, const BuildFile& file,
                    const std::vector<CMakeCall>& searches, FileFindings& findings) const {
    // A file that gives one of them a value has a way of its own.
    for (const CMakeCall& call : CMakeCallsOf(file.script())) {
      if (variables_.contains(call.command.variable) ||
          (call.Is({"get_target_property", "find_path"}) &&
           variables_.contains(std::string(call[0])))) {
        return findings.NoteFixed();
      }
    }
    const CMakeTree tree(input, CMakeTree::Extent::kAll);
    std::string lines;
    for (const auto& [variable, command] : variables_) {
      const auto reads = [&name = variable](const CMakeCall& call) {
        const std::string_view text = call.command.span.In(call.script.code());
        return !call.Is({"message"}) && text.find(name) != std::string_view::npos &&
               std::ranges::count(WordsOf(text), name) > 0;
      };
      if (tree.Any(reads)) lines += "  " + command + "\n";
    }
    for (const CMakeCall& call : searches) {
      if (!lines.empty() && !UsesOwnModule(input, call) &&
          Admits(file, call.command.span.begin, findings)) {
        InsertAfterCommand(call, "if(TARGET " + target_ + ")\n" + lines + "endif()\n", findings);
      }
    }
  }

  Library library_;
  std::string package_;
  std::vector<std::string> components_;
  std::optional<VersionNumbers> lowest_;
  std::map<std::string, std::string> variables_;
  std::string target_;
};

}  // namespace

FileEditPtr ReadCMakePackage(Fields& fields) { return std::make_shared<CMakePackage>(fields); }

}  // namespace mlpatch
