// RunBuild, as another program calls it.

#include <nlohmann/json.hpp>

#include "mlpatch/host.h"
#include "mlpatch/mlpatch_c.h"
#include "support/workshop.h"

namespace mlpatch {
namespace {

using testing::HasSubstr;

constexpr const char* kOldPython = "import numpy as np\nx = np.float(1)\n";
constexpr const char* kFailsOnOldPython =
    "! grep -qF np.float m.py || "
    "{ echo \"AttributeError: module 'numpy' has no attribute 'float'\"; exit 5; }";

BuildSettings QuietBuildIn(const Scratch& tree, const std::string& script) {
  return {.command = {"sh", "-c", script}, .folder = tree.path(), .output = BuildOutput::kHidden};
}

nlohmann::json CallC(const nlohmann::json& request) {
  char* text = mlpatch_call(request.dump().c_str());
  nlohmann::json answer = nlohmann::json::parse(text);
  mlpatch_free(text);
  return answer;
}

TEST(RunBuild, RepairsInTheGivenFolderAndTellsOfEachRound) {
  const Scratch tree(Files{{"m.py", kOldPython}});
  BuildSettings build = QuietBuildIn(tree, kFailsOnOldPython);
  std::string output;
  int rounds = 0;
  build.on_output = [&](std::string_view bytes) { output += bytes; };
  build.on_repair = [&](const Report& /*round*/, const Report& /*total*/) { ++rounds; };
  const BuildResult result = RunBuild(tree.path(), build);
  EXPECT_EQ(result.status, 0);
  EXPECT_EQ(result.builds, 2);
  EXPECT_EQ(rounds, 1);
  EXPECT_THAT(output, HasSubstr("AttributeError"));
  EXPECT_TRUE(ResultFor(result.report, "any/numpy-aliases").changed);
  EXPECT_THAT(result.report.next_command, HasSubstr("mlpatch revert"));
}

TEST(RunBuild, BlamesTheTreesOwnCythonAndNotTheScriptThatCallsIt) {
  const Scratch elsewhere(Files{{"use.py", "import fast\n"}});
  const auto after_run = [&](const std::string& frame) {
    const Scratch tree(Files{{"src/fast.pyx", kOldPython}});
    tree.Write("log", "Traceback (most recent call last):\n  File \"" + elsewhere.Name("use.py") +
                          "\", line 1, in <module>\n  File \"" + frame +
                          "\", line 2, in init fast\n"
                          "AttributeError: module 'numpy' has no attribute 'float'\n");
    RunBuild(tree.path(), QuietBuildIn(tree, "! grep -qF np.float src/* || ! cat log"));
    return tree.Read("src/fast.pyx");
  };
  EXPECT_THAT(after_run("src/fast.pyx"), HasSubstr("x = float(1)"));
  EXPECT_EQ(after_run("other/fast.pyx"), kOldPython);
}

TEST(RunBuild, BuildsOnceAndChangesNothingInADryRun) {
  const Scratch tree(Files{{"m.py", kOldPython}});
  const BuildResult result =
      RunBuild(tree.path(), QuietBuildIn(tree, kFailsOnOldPython), {.dry_run = true});
  EXPECT_EQ(result.status, 5);
  EXPECT_EQ(result.builds, 1);
  EXPECT_TRUE(ResultFor(result.report, "any/numpy-aliases").would_change);
  EXPECT_EQ(tree.Read("m.py"), kOldPython);
}

TEST(RunBuild, EndsTheBuildWhenTheCallerAsks) {
  const Scratch tree;
  const BuildResult result = RunBuild(tree.path(), QuietBuildIn(tree, ": > begun; exec sleep 600"),
                                      {.interrupted = [&] { return tree.Has("begun"); }});
  EXPECT_TRUE(result.interrupted);
  EXPECT_EQ(result.status, 143);
}

TEST(RunBuild, RefusesAFolderThatIsNotThere) {
  const Scratch tree;
  const BuildSettings build{.command = {"true"}, .folder = tree / "missing"};
  EXPECT_THAT(ErrorText([&] { RunBuild(tree.path(), build); }), HasSubstr("no such folder"));
}

TEST(RunBuild, AndProbeAnswerInC) {
  const Scratch tree(Files{{"m.py", kOldPython}});
  const nlohmann::json answer = CallC({{"command", "run"},
                                       {"root", tree.Name()},
                                       {"folder", tree.Name()},
                                       {"quiet", true},
                                       {"build", {"sh", "-c", kFailsOnOldPython, ""}}});
  EXPECT_EQ(answer["ok"], true) << answer;
  EXPECT_EQ(answer["build"]["builds"], 2);
  EXPECT_EQ(CallC({{"command", "probe"}})["facts"]["os"], Probe().facts.at("os"));
}

}  // namespace
}  // namespace mlpatch
