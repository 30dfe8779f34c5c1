#include "repair/compile_commands.h"

#include <algorithm>

#include "text/lines.h"
#include "text/pattern.h"

namespace mlpatch {
namespace {

bool IsShellScript(std::string_view name) {
  return name.ends_with(".sh") || name.ends_with(".bash");
}

}  // namespace

std::string CompileCommand::FlagsVariable() const {
  static const Pattern kVariable(R"(\A\$[({](\w*(?i:flag|opt)\w*)[)}]\z)");
  static const Pattern kOfAnotherJob(R"((?i)LD|LIB|INC|DEP|LINK|\AL_?(?:FLAG|OPT)|NVCC|CUDA)");
  static const Pattern kUsual(R"(\AC(?:XX)?FLAGS\z)");
  std::string chosen;
  for (const Span argument : command->arguments) {
    const std::optional<Match> read = kVariable.Find(argument.In(script->code()));
    if (!read || kOfAnotherJob.FoundIn(read->groups[1])) continue;
    if (!kUsual.FoundIn(chosen) || kUsual.FoundIn(read->groups[1])) chosen = read->groups[1];
  }
  // nvcc rejects most flags of the host's compiler.
  const auto is_nvcc_with_it = [&](const BuildCommand& other) {
    return ProgramOf(other.name).ends_with("nvcc") &&
           Pattern(R"(\s\$[({])" + chosen + "[)}]").FoundIn(other.span.In(script->code()));
  };
  return std::ranges::any_of(script->commands(), is_nvcc_with_it) ? "" : chosen;
}

void CompileCommand::Append(const std::string& flag, Remedy& remedy) const {
  const auto is_flag = [&](Span argument) { return script->Text(argument) == flag; };
  if (command->arguments.empty() || std::ranges::any_of(command->arguments, is_flag)) return;
  const std::size_t end = command->arguments.back().end;
  remedy.splices[path].push_back({end, end, " " + flag});
}

std::vector<CompileCommand> CompileCommandsIn(const RepairSite& site, const TreePath& path) {
  static const Pattern kForC(R"((?:\A|-|mpi|quiet.*)(?:cc|gcc|clang|icc)(?:-[\d.]+)?\z)");
  static const Pattern kForCxx(R"((?:cxx|cpp|gpp|gxx|ccc|\+\+)(?:-[\d.]+)?\z)");
  static const Pattern kSources(R"(\A-c\z|\$[({]?[<^?+]|\$[({]\w*(?i:src|source|file))");
  static const Pattern kCSource(R"(\.c\z)");
  static const Pattern kCxxSource(R"(\.(?:cc|cpp|cxx|C)\z)");
  std::vector<CompileCommand> found;
  const BuildScript* script = ScriptAt(site, path);
  if (script == nullptr) return found;
  for (const BuildCommand& command : script->commands()) {
    if (command.name.empty() || command.name.starts_with("$(") != command.name.ends_with(')') ||
        script->RoleAt(command.span.begin) != CommandRole::kSetting) {
      continue;
    }
    const auto any = [&](const Pattern& pattern) {
      return std::ranges::any_of(command.arguments,
                                 [&](Span each) { return pattern.FoundIn(script->Text(each)); });
    };
    const std::string program = ProgramOf(command.name);
    const bool named = kForC.FoundIn(program) || kForCxx.FoundIn(program);
    if (!named && !(command.name.starts_with('$') && program.find("compil") != std::string::npos))
      continue;
    const bool of_c = any(kCSource);
    const bool of_cxx = any(kCxxSource) || kForCxx.FoundIn(program);
    found.push_back({path, script, &command, of_c || any(kCxxSource) || any(kSources),
                     of_c && !kForCxx.FoundIn(program), of_cxx});
  }
  std::ranges::sort(found, {}, [](const CompileCommand& each) { return each.command->span.begin; });
  return found;
}

std::vector<Remedy> PlacesInShell(const RepairSite& site, const FlagToAdd& flag) {
  std::vector<Remedy> places;
  for (const TreePath& path : BuildFilesNear(site, IsShellScript)) {
    std::vector<CompileCommand> commands = CompileCommandsIn(site, path);
    std::erase_if(commands, [&](const CompileCommand& each) { return !each.MayCompile(flag); });
    if (commands.empty()) continue;
    Remedy& remedy = places.emplace_back(Remedy{path.str()});
    for (const CompileCommand& command : commands) command.Append(flag.flag, remedy);
  }
  return places;
}

}  // namespace mlpatch
