// `mlpatch run`, with real builds and shell scripts as its commands.

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <nlohmann/json.hpp>

#include "support/command.h"
#include "support/scratch.h"

namespace mlpatch {
namespace {

using testing::HasSubstr;
using testing::Not;

// The compiler stops at the first file, so the second fault shows only once the first is mended.
Files TwoFaults() {
  return {{"ids.cc", "uint8_t Next() { return 1; }\n"},
          {"main.cc", "int main() { return std::numeric_limits<unsigned>::min(); }\n"},
          {"build.sh", "c++ -c ids.cc -o ../ids.o && c++ main.cc ../ids.o -o ../app\n"}};
}

class RunLoop : public testing::Test {
 protected:
  void SetUp() override {
    for (const auto& [path, content] : TwoFaults()) scratch_.Write("tree/" + path, content);
  }
  Finished InTree(std::vector<std::string> arguments) const {
    return RunMlpatch(std::move(arguments), scratch_ / "tree");
  }

  Scratch scratch_;
};

TEST_F(RunLoop, RepairsABuildWithTwoFaults) {
  const Finished run = InTree({"run", "--", "sh", "build.sh"});
  EXPECT_EQ(run.status, 0) << run.out << run.err;
  EXPECT_EQ(RunCommand({scratch_.Name("app")}).status, 0);
  EXPECT_THAT(run.out, HasSubstr("2 lines in 2 files"));
  EXPECT_THAT(run.out, HasSubstr("Undo with: mlpatch revert ."));
  EXPECT_EQ(InTree({"revert"}).status, 0);
  EXPECT_EQ(scratch_.Snapshot("tree"), TwoFaults());
}

TEST_F(RunLoop, StopsAtMaxRoundsAndSaysWhatIsLeft) {
  const Finished run = InTree({"run", "--max-rounds", "1", "--", "sh", "build.sh"});
  EXPECT_EQ(run.status, 1);
  EXPECT_THAT(run.out, HasSubstr("<limits>"));
  EXPECT_THAT(run.out, HasSubstr("stopped at --max-rounds 1"));
  EXPECT_EQ(scratch_.Read("tree/main.cc"), TwoFaults().at("main.cc"));
}

TEST_F(RunLoop, StopsWhenNothingNewAppliesWithTheBuildsStatus) {
  const Finished run =
      InTree({"run", "--", "sh", "-c",
              "echo >> ../builds; echo 'No space left on device'; "
              "echo \"ids.cc:1:1: error: 'uint8_t' does not name a type\"; exit 7"});
  EXPECT_EQ(run.status, 7);
  EXPECT_EQ(scratch_.Read("builds"), "\n\n");
  EXPECT_THAT(run.out, HasSubstr("advice/disk-full"));
  EXPECT_THAT(run.out, HasSubstr("taken back, since its error stood"));
  EXPECT_EQ(scratch_.Read("tree/ids.cc"), TwoFaults().at("ids.cc"));
}

TEST_F(RunLoop, ChangesNothingAfterABuildThatPasses) {
  const std::string error = "ids.cc:1:1: error: 'uint8_t' does not name a type";
  const Finished run = InTree({"run", "--", "echo", error});
  EXPECT_EQ(run.status, 0);
  EXPECT_EQ(run.out, error + "\n");
  EXPECT_FALSE(scratch_.Has("tree/.mlpatch"));
}

TEST_F(RunLoop, PassesArgumentsInputAndBothStreamsThroughUntouched) {
  EXPECT_EQ(InTree({"run", "--", "printf", "%s|", "[a,b]", "", "$HOME;", "--", "--help"}).out,
            "[a,b]||$HOME;|--|--help|");
  const Finished run =
      RunMlpatch({"run", "--", "sh", "-c", "cat; echo err >&2"}, scratch_.path(), "in");
  EXPECT_EQ(run.out, "in");
  EXPECT_EQ(run.err, "err\n");
}

TEST_F(RunLoop, PassesOutputThroughBeforeTheBuildEnds) {
  // The build goes on only when its reader has seen a first, unfinished line.
  const std::string script =
      "mkfifo ../seen; \"$0\" run -- sh -c 'printf go; read x < ../seen; echo $x' | "
      "{ dd bs=1 count=2 2> /dev/null; echo ne > ../seen; cat; }";
  EXPECT_EQ(RunCommand({"sh", "-c", script, MLPATCH_PROGRAM}, scratch_ / "tree").out, "gone\n");
}

TEST_F(RunLoop, PassesASignalOnAndThenFixesNothing) {
  const Finished run = InTree({"run", "--", "sh", "-c",
                               "trap 'exit 42' TERM; "
                               "echo \"ids.cc:1:1: error: 'uint8_t' does not name a type\"; "
                               "kill -TERM $PPID; for i in $(seq 600); do sleep 0.05; done"});
  EXPECT_EQ(run.status, 42);
  EXPECT_EQ(scratch_.Snapshot("tree"), TwoFaults());
}

TEST_F(RunLoop, ReportsABuildThatASignalEndedAsAShellDoes) {
  EXPECT_EQ(InTree({"run", "--", "sh", "-c", "kill -KILL $$"}).status, 137);
}

TEST_F(RunLoop, DoesNotWaitForAServerThatTheBuildLeavesBehind) {
  const Finished run =
      InTree({"run", "--", "sh", "-c", "mkfifo ../stop; cat ../stop & echo built"});
  EXPECT_EQ(run.out, "built\n");
  RunCommand({"sh", "-c", ": > stop"}, scratch_.path());
}

TEST_F(RunLoop, KeepsStandardOutputForJson) {
  const Finished run = InTree({"run", "--format", "json", "--", "sh", "-c", "echo Killed; exit 1"});
  const auto json = nlohmann::json::parse(run.out);
  EXPECT_EQ(json["ok"], false);
  EXPECT_EQ(json["findings"][0]["id"], "advice/killed");
  EXPECT_EQ(run.err, "Killed\n");
}

TEST_F(RunLoop, ExplainsACommandThatCannotStart) {
  const Finished run = InTree({"run", "--", "make && make install"});
  EXPECT_EQ(run.status, 127);
  EXPECT_THAT(run.err, HasSubstr("no shell is used"));
  EXPECT_EQ(InTree({"run"}).status, 2);
}

TEST_F(RunLoop, ChecksItsOptionsBeforeItBuilds) {
  const Finished run = InTree({"run", "--tree", "nowhere", "--", "echo", "built"});
  EXPECT_EQ(run.status, 2);
  EXPECT_THAT(run.out, Not(HasSubstr("built")));
}

}  // namespace
}  // namespace mlpatch
