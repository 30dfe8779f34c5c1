#include <cstdio>
#include <memory>

#include "command.h"
#include "mlpatch/host.h"

namespace mlpatch::cli {
namespace {

#ifdef _WIN32
constexpr std::string_view kShell = "cmd /c \"...\"";
#else
constexpr std::string_view kShell = "sh -c '...'";
#endif

void Tell(const std::string& text) { std::fputs(text.c_str(), stderr); }

std::string DescribeRound(const Report& round) {
  std::string made;
  for (const FixResult& result : round.fixes) {
    if (result.changed) made += (made.empty() ? "made " : ", ") + result.id;
  }
  if (made.empty() && round.notices.empty()) return "finished the work of a killed run";
  if (round.notices.empty()) return made;
  return made.empty() ? "took a repair back" : "took a repair back, and " + made;
}

int BuildAndRepair(BuildSettings settings, const Invocation& invocation) {
  if (invocation.command.empty())
    throw Error(ErrorCode::kUsage, "", "no command to run", "write: mlpatch run -- COMMAND...");
  const Format format = invocation.style.format;
  settings.command = invocation.command;
  settings.relay_signals = true;
  if (format == Format::kJson || format == Format::kSarif)
    settings.output = BuildOutput::kStandardError;
  Report so_far;
  settings.on_repair = [&so_far](const Report& round, const Report& total) {
    Tell("mlpatch: " + DescribeRound(round) + "; building again\n");
    so_far = total;
  };

  BuildResult result;
  try {
    result = RunBuild(invocation.root, settings, invocation.options);
  } catch (const Error&) {
    // What has been changed so far must not go unsaid.
    if (!so_far.fixes.empty()) Tell(Render(so_far));
    throw;
  }
  if (!result.start_failure.empty()) {
    Tell(Render(Error(ErrorCode::kUsage, settings.command.front(), result.start_failure,
                      "no shell is used: for pipes or &&, write -- " + std::string(kShell))));
  }
  const std::string text = Render(result, invocation.style);
  if (!text.empty()) Print(format == Format::kText ? "\n" + text : text);
  return result.status;
}

}  // namespace

void AddRun(CLI::App& app, Invocation& invocation) {
  const auto settings = std::make_shared<BuildSettings>();
  settings->find_sources = true;
  CLI::App& command = AddCommand(
      app, invocation, "run", "Run the build after --; if it fails, fix the tree and build again",
      {"mlpatch run -- make -j4", "mlpatch run --tree ~/faiss -- cmake --build ~/faiss/build"},
      [settings, &invocation] { return BuildAndRepair(*settings, invocation); });
  command
      .add_option("--tree", invocation.tree,
                  "The tree to fix (default: the current folder, or the sources that it builds)")
      ->type_name("TREE")
      ->each([settings](const std::string& /*tree*/) { settings->find_sources = false; });
  command
      .add_option("--max-rounds", settings->max_rounds,
                  "How often to fix and build again (default: 30)")
      ->check(CLI::Range(0, 1000).description(""))
      ->type_name("N");
  AddFixFlags(command, invocation);
  AddSettingFlags(command, invocation);
}

}  // namespace mlpatch::cli
