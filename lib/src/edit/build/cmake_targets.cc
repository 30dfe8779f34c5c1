// Targets that older releases of CMake let pass.

#include <algorithm>
#include <memory>
#include <utility>

#include "edit/build/build_file.h"
#include "edit/build/cmake_tree.h"
#include "edit/build/kinds.h"
#include "syntax/c/grammar.h"
#include "text/lines.h"

namespace mlpatch {
namespace {

// A command that shows the defect on its own. Whether the rest of the build does is asked later.
struct TargetSuspect {
  const EditInput& input;
  const BuildFile& file;
  const CMakeCall& call;
  FileFindings& findings;

  std::size_t place() const { return call.command.span.begin; }
  bool IsAdmitted() const { return file.Admits(place(), file.BranchAt(place()).reach, findings); }
};

class CMakeTargetEdit final : public FileEdit {
 public:
  using Test = bool (*)(const CMakeCall&);
  using Cure = void (*)(const TargetSuspect&);

  CMakeTargetEdit(std::vector<std::string> words, Test test, Cure cure)
      : words_(std::move(words)), test_(test), cure_(cure) {}

  Verdict Judge(const EditInput& input) const override {
    FileFindings findings;
    std::optional<BuildFile> file;
    for (const CMakeCall& call : CMakeCallsOf(BuildScriptOf(input.source, input.path))) {
      if (!test_(call)) continue;
      if (!file) file.emplace(input, std::vector{&LibraryNamed("cmake")});
      cure_({input, *file, call, findings});
    }
    return FinishBuildEdits(findings, input);
  }

  std::vector<std::string> DefaultFiles() const override { return {"@cmake"}; }
  std::vector<std::string> Words() const override { return words_; }

 private:
  std::vector<std::string> words_;
  Test test_;
  Cure cure_;
};

bool HoldsVariable(std::string_view text) { return text.find('$') != std::string_view::npos; }

bool IsEmptyLibrary(const CMakeCall& call) {
  if (!call.Is({"add_library"}) || call[0].empty()) return false;
  for (std::size_t index = 1; index < call.size(); ++index) {
    if (!IsAnyOf(call[index], {"", "SHARED", "STATIC", "MODULE", "EXCLUDE_FROM_ALL"})) return false;
  }
  return true;
}

// A source needs a language that the project has enabled. C++ also links its runtime.
std::string SuffixOfEmptySource(const EditInput& input) {
  const CMakeTree above(input, CMakeTree::Extent::kAbove);
  const auto enables_cxx = [](const CMakeCall& call) {
    return call.Is({"project", "enable_language"}) &&
           (call.Has("CXX") || (call.Is({"project"}) && !call.Has("C") && !call.Has("NONE") &&
                                !call.Has("LANGUAGES")));
  };
  const auto enables_c = [](const CMakeCall& call) {
    return call.Is({"project", "enable_language"}) && call.Has("C");
  };
  return !above.Any(enables_cxx) && above.Any(enables_c) ? ".c" : ".cpp";
}

void AddEmptySource(const TargetSuspect& suspect) {
  const CMakeCall& call = suspect.call;
  const auto may_add_sources = [&](const CMakeCall& other) {
    const bool sets = other.Is({"set_property", "set_target_properties"}) && other.Has("SOURCES");
    if (!sets && !other.Is({"target_sources"})) return false;
    return HoldsVariable(call[0]) || other.Has(call[0]) ||
           HoldsVariable(other[other.Is({"set_property"}) ? 1 : 0]);
  };
  if (CMakeTree(suspect.input, CMakeTree::Extent::kAll).Any(may_add_sources) ||
      !suspect.IsAdmitted()) {
    return;
  }
  const std::string source = "\"${CMAKE_CURRENT_BINARY_DIR}/" + std::string(call[0]) + "_empty" +
                             SuffixOfEmptySource(suspect.input) + "\"";
  // ISO C forbids a file without a declaration.
  InsertBeforeCommand(suspect.file.code(), call.command.span,
                      "file(WRITE " + source + " \"typedef int no_sources;\\n\")\n",
                      suspect.findings);
  const Span last = call.command.arguments.back();
  if (call[call.size() - 1].empty()) return suspect.findings.Replace(last, source);
  suspect.findings.Replace({last.end, last.end}, " " + source);
}

bool LinksToItself(const CMakeCall& call) {
  if (!call.Is({"target_link_libraries"})) return false;
  for (std::size_t index = 1; index < call.size(); ++index) {
    if (call[index] == call[0]) return true;
  }
  return false;
}

void RemoveSelfLink(const TargetSuspect& suspect) {
  const CMakeCall& call = suspect.call;
  if (!suspect.IsAdmitted()) return;
  for (std::size_t index = 1; index < call.size(); ++index) {
    if (call[index] != call[0]) continue;
    const std::string_view text = suspect.input.source.text();
    if (IsAnyOf(call[index - 1], {"debug", "optimized", "general"})) {
      RemoveCMakeArgument(text, call.command.arguments[index - 1], suspect.findings);
    }
    RemoveCMakeArgument(text, call.command.arguments[index], suspect.findings);
  }
}

// The link items in quotes that have blanks at an end.
std::vector<Span> PaddedItems(const CMakeCall& call) {
  std::vector<Span> items;
  for (std::size_t index = 1; call.Is({"target_link_libraries"}) && index < call.size(); ++index) {
    const std::string_view bare = Trim(call[index]);
    if (bare != call[index] && !bare.ends_with('\\')) {
      items.push_back(call.script.Unquoted(call.command.arguments[index]));
    }
  }
  return items;
}

bool HasPaddedItem(const CMakeCall& call) { return !PaddedItems(call).empty(); }

void TrimLinkItems(const TargetSuspect& suspect) {
  if (!suspect.IsAdmitted()) return;
  for (const Span item : PaddedItems(suspect.call)) {
    suspect.findings.Replace(item, std::string(Trim(item.In(suspect.file.code()))));
  }
}

bool ReadsLocation(const CMakeCall& call) {
  return call.Is({"get_target_property"}) && call.size() == 3 && call[2] == "LOCATION";
}

// Whether the command works out generator expressions in the argument at `offset`.
bool TakesGeneratorExpression(const CMakeCall& call, std::size_t offset) {
  static const Pattern kKeyword(R"(\A[A-Z_]{4,}\z)");
  std::string_view keyword;
  for (const Span argument : call.command.arguments) {
    if (argument.end <= offset && kKeyword.FoundIn(argument.In(call.script.code()))) {
      keyword = argument.In(call.script.code());
    }
  }
  if (call.Is({"install"})) return IsAnyOf(keyword, {"FILES", "PROGRAMS"});
  if (call.Is({"add_test"})) return call[0] == "NAME" && keyword == "COMMAND";
  return call.Is({"add_custom_command", "add_custom_target"}) &&
         IsAnyOf(keyword, {"COMMAND", "ARGS", "DEPENDS"});
}

void UseTargetFile(const TargetSuspect& suspect) {
  const CMakeCall& call = suspect.call;
  const BuildScript& script = call.script;
  const CMakeTree tree(suspect.input, CMakeTree::Extent::kAll);
  const auto makes = [&](const CMakeCall& other, bool imported) {
    return other.Is({"add_executable", "add_library"}) && other[0] == call[1] &&
           other.Has("IMPORTED") == imported &&
           (&other.script == &script || !HoldsVariable(call[1]));
  };
  // An imported target still has the property.
  if (!tree.Any([&](const CMakeCall& other) { return makes(other, false); }) ||
      tree.Any([&](const CMakeCall& other) { return makes(other, true); }) ||
      !suspect.IsAdmitted()) {
    return;
  }
  const std::string variable(call[0]);
  const auto needs_path_now = [&](const CMakeCall& other) {
    return std::ranges::any_of(other.command.arguments, [&](Span argument) {
      const std::string_view text = other.script.Text(argument);
      if (text == variable) return !other.Is({"get_target_property"});
      return text.find("${" + variable + "}") != std::string_view::npos &&
             !TakesGeneratorExpression(other, argument.begin);
    });
  };
  // A template may read any variable.
  const auto configures = [&](const CMakeCall& other) {
    return &other.script == &script && other.Is({"configure_file"}) &&
           other.command.span.begin > suspect.place();
  };
  if (suspect.file.ReadsOf(variable).empty() || tree.Any(needs_path_now) || tree.Any(configures)) {
    return suspect.findings.Decline(
        suspect.place(), variable + " may be read where $<TARGET_FILE:...> is not worked out");
  }
  suspect.findings.Replace(call.command.span,
                           "set(" + variable + " \"$<TARGET_FILE:" + std::string(call[1]) + ">\")");
}

bool IsNamedTest(const CMakeCall& call) { return call.Is({"add_executable"}) && call[0] == "test"; }

// Whether the argument at `index` names a target.
bool NamesTarget(const CMakeCall& call, std::size_t index) {
  if (call.Is({"add_dependencies", "set_target_properties"})) return true;
  if (call.Is({"add_executable"}) || call.command.name.starts_with("target_")) return index == 0;
  if (call.Is({"install"})) return call[0] == "TARGETS" && call[index - 1] != "DESTINATION";
  if (call.Is({"add_test"}) && call[0] != "NAME") return false;
  return index > 0 && IsAnyOf(call[index - 1], {"TARGET", "COMMAND", "DEPENDS"});
}

void RenameTestTarget(const TargetSuspect& suspect) {
  const auto enables_tests = [](const CMakeCall& call) {
    return call.Is({"enable_testing"}) || (call.Is({"include"}) && call[0] == "CTest");
  };
  if (!CMakeTree(suspect.input, CMakeTree::Extent::kAbove).Any(enables_tests) ||
      !suspect.IsAdmitted()) {
    return;
  }
  const std::string name = "test_program";
  std::vector<Span> uses;
  const CMakeTree tree(suspect.input, CMakeTree::Extent::kAll);
  for (const CMakeCall& call : tree.calls()) {
    for (std::size_t index = 0; index < call.size(); ++index) {
      const bool is_use = call[index] == "test" && NamesTarget(call, index);
      const bool is_own = &call.script == &suspect.call.script;
      // A command that is unknown here, such as a macro of the project, may take it for a target.
      const bool is_unclear =
          is_own && call[index] == "test" && !is_use &&
          !call.Is({"project", "add_test", "add_subdirectory", "include_directories", "install",
                    "target_include_directories", "set_tests_properties"});
      if (call[index] == name || is_unclear || (is_use && !is_own) ||
          call[index].find(":test>") != std::string_view::npos) {
        return suspect.findings.Decline(suspect.place(),
                                        "the name test is used in other ways; rename the target");
      }
      if (is_use) uses.push_back(call.script.Unquoted(call.command.arguments[index]));
    }
  }
  for (const Span use : uses) suspect.findings.Replace(use, name);
  InsertAfterCommand(suspect.call,
                     "set_target_properties(" + name + " PROPERTIES OUTPUT_NAME test)\n",
                     suspect.findings);
}

}  // namespace

FileEditPtr ReadCMakeEmptyLibrary(Fields& /*fields*/) {
  return std::make_shared<CMakeTargetEdit>(std::vector<std::string>{"add_library"}, IsEmptyLibrary,
                                           AddEmptySource);
}

FileEditPtr ReadCMakeSelfLink(Fields& /*fields*/) {
  return std::make_shared<CMakeTargetEdit>(std::vector<std::string>{"target_link_libraries"},
                                           LinksToItself, RemoveSelfLink);
}

FileEditPtr ReadCMakeLinkBlanks(Fields& /*fields*/) {
  return std::make_shared<CMakeTargetEdit>(std::vector<std::string>{"target_link_libraries"},
                                           HasPaddedItem, TrimLinkItems);
}

FileEditPtr ReadCMakeLocation(Fields& /*fields*/) {
  return std::make_shared<CMakeTargetEdit>(std::vector<std::string>{"get_target_property"},
                                           ReadsLocation, UseTargetFile);
}

FileEditPtr ReadCMakeTestTarget(Fields& /*fields*/) {
  return std::make_shared<CMakeTargetEdit>(std::vector<std::string>{"add_executable"}, IsNamedTest,
                                           RenameTestTarget);
}

}  // namespace mlpatch
