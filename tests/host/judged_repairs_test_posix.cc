// What `mlpatch run` learns from the build after a repair, with the real compiler, make and CMake.

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "support/command.h"
#include "support/scratch.h"
#include "text/lines.h"

namespace mlpatch {
namespace {

using testing::HasSubstr;
using testing::Not;

// Two C files that both define `total`, and whose program exits with 0 if they share it.
Files SharedVariable(const std::string& build_file, const std::string& content) {
  return {{"add.c", "int total;\nvoid add(void) { total += 2; }\n"},
          {"main.c", "int total;\nvoid add(void);\nint main(void) { add(); return total - 2; }\n"},
          {build_file, content}};
}

Finished RunScript(const std::filesystem::path& folder, const std::string& script) {
  return RunMlpatch({"run", "--", "sh", "-c", script}, folder);
}

TEST(JudgedRepair, RebuildsObjectsForANewFlagAndIsUndone) {
  const std::string makefile = "CFLAGS = -O0\napp: add.o main.o\n\t$(CC) -o app add.o main.o\n";
  const Scratch tree(SharedVariable("Makefile", makefile));
  const Finished run = RunScript(tree.path(), "make && ./app");
  EXPECT_EQ(run.status, 0) << run.out << run.err;
  EXPECT_THAT(run.out, HasSubstr("why: A C header defines a variable"));
  EXPECT_THAT(tree.Read("Makefile"), HasSubstr("\nCFLAGS += -fcommon\n"));
  EXPECT_EQ(RunMlpatch({"revert"}, tree.path()).status, 0);
  EXPECT_EQ(tree.Read("Makefile"), makefile);
}

TEST(JudgedRepair, TriesTheNextPlaceWhenAFlagHasNoEffect) {
  const Scratch tree(SharedVariable("Makefile", "app: add.o main.o\n\t$(CC) -o app $^\n"));
  const Finished run = RunScript(tree.path(), "make CFLAGS=-O0 && ./app");
  EXPECT_EQ(run.status, 0) << run.out << run.err;
  EXPECT_THAT(run.out, HasSubstr("taken back"));
  EXPECT_THAT(tree.Read("Makefile"), HasSubstr("\noverride CFLAGS += -fcommon\n"));
  EXPECT_THAT(tree.Read("Makefile"), Not(HasSubstr("\nCFLAGS")));
}

TEST(JudgedRepair, PutsAFlagAfterTheLastWholeArgumentOfARecipe) {
  const std::vector<std::pair<std::string, std::string>> arguments_and_rests = {
      {"-o $@ add.c $<", ""},
      {"-o $@ $< $|", ""},
      {"$< add.c -o $@", " 2>&1"},
      {"$< add.c -o $@ -O2", ">log"},
      {"-o $@ $(<F) $|", " 1>log 2>&1 </dev/null"},
      {"-o $@ $| $<", "||exit 1"},
      {"-o $@ $| \\\n\t  $<", "; true # both"},
      {"-o $@ $| '$<' `echo -g | cat`", " && true"},
  };
  const std::string rule = "app: main.c | add.c\n\t$(CC) ";
  for (const auto& [arguments, rest] : arguments_and_rests) {
    const Scratch tree(SharedVariable("Makefile", Join({rule, arguments, rest, "\n"}, "")));
    const Finished run = RunScript(tree.path(), "make || cat log; ./app");
    EXPECT_EQ(run.status, 0) << run.out << run.err;
    EXPECT_EQ(tree.Read("Makefile"), Join({rule, arguments, " -fcommon", rest, "\n"}, ""));
  }
}

TEST(JudgedRepair, LeavesNoFlagWhereNoneHelps) {
  const std::string makefile = "app: add.o main.o\n\t$(CC) -o app $^\n";
  const Scratch tree(Files{{"add.c", "int total = 1;\n"},
                           {"main.c", "int total = 2;\nint main(void) { return 0; }\n"},
                           {"Makefile", makefile}});
  const Finished run = RunScript(tree.path(), "make");
  EXPECT_EQ(run.status, 2);
  EXPECT_THAT(run.out, Not(HasSubstr("Undo with")));
  EXPECT_EQ(tree.Read("Makefile"), makefile);
}

TEST(JudgedRepair, AddsNoFlagForAnErrorThatAFixEnds) {
  const std::string makefile = "main: main.cc\n\t$(CXX) -std=c++14 $(CXXFLAGS) main.cc -o main\n";
  const Scratch tree(Files{{"main.cc", "int main() { return 0x1.0p-3f > 1; }\n"},
                           {"Makefile", makefile},
                           {"cures/any/local-decimal.toml", R"(schema = 1
summary = "A float is written in hexadecimal"
why = "C++14 has none."
safety = "conditional"
symptoms = "exponent has no digits"
[[edit]]
kind = "replace"
files = ["main.cc"]
text = "0x1.0p-3f"
with = "0.125f"
)"}});
  const Finished run = RunMlpatch({"run", "--catalog", "cures", "--", "make"}, tree.path());
  EXPECT_EQ(run.status, 0) << run.out << run.err;
  EXPECT_EQ(tree.Read("Makefile"), makefile);
}

// A program that has one error from C++17 on, in words that no repair knows.
Files OnlyBeforeCxx17(const std::string& rest, const std::string& makefile) {
  return {{"main.cc", "static_assert(__cplusplus < 201703L, \"odd\");\n" + rest},
          {"Makefile", "main: main.cc\n\t$(CXX) $(NEW) $(CXXFLAGS) main.cc -o main\n" + makefile}};
}

TEST(JudgedRepair, TriesAnOlderStandardAsALastResort) {
  const Scratch tree(OnlyBeforeCxx17("int main() {}\n", ""));
  EXPECT_EQ(RunScript(tree.path(), "make NEW=-std=gnu++17").status, 0);
  EXPECT_THAT(tree.Read("Makefile"), HasSubstr("\nCXXFLAGS += -std=gnu++14\n"));
}

TEST(JudgedRepair, KeepsNoLastResortThatOnlyLeadsToTheNextError) {
  const Files files = OnlyBeforeCxx17("int main() { return misspelt; }\n", "");
  const Scratch tree(files);
  const Finished run = RunScript(tree.path(), "make NEW=-std=gnu++17");
  EXPECT_EQ(run.status, 2);
  EXPECT_THAT(run.out, HasSubstr("static_assert"));
  EXPECT_EQ(tree.Snapshot(), files);
}

TEST(JudgedRepair, KeepsNoLastResortThatMayCauseAnUnknownFailure) {
  const Files files = OnlyBeforeCxx17("int main() { return 3; }\n", "");
  const Scratch tree(files);
  const Finished run = RunScript(tree.path(), "make NEW=-std=gnu++17 && ./main");
  EXPECT_THAT(run.out, HasSubstr("taken back"));
  EXPECT_EQ(tree.Read("Makefile"), files.at("Makefile"));
}

TEST(JudgedRepair, DoesNotLowerAStandardThatTheProjectSelects) {
  const Files files = OnlyBeforeCxx17("int main() {}\n", "NEW = -std=gnu++17\n");
  const Scratch tree(files);
  EXPECT_THAT(RunScript(tree.path(), "make").out, Not(HasSubstr("taken back")));
  EXPECT_EQ(tree.Snapshot(), files);
}

TEST(JudgedRepair, TakesBackAHelperWhoseMethodRaisesTheSameError) {
  const Files files = {{"main.py", "from pandas import values\nvalues.loc[0] = 0.5\n"},
                       {"site-packages/pandas/__init__.py",
                        "class Series:\n"
                        "    ndim = 1\n"
                        "    loc = property(lambda self: self)\n"
                        "    def __setitem__(self, index, value):\n"
                        "        raise TypeError(\"Invalid value '0.5' for dtype 'int64'\")\n"
                        "values = Series()\n"}};
  const Scratch tree(files);
  const Finished run = RunScript(tree.path(), "PYTHONPATH=site-packages python3 -B main.py");
  EXPECT_THAT(run.out, HasSubstr("repair/pandas-upcast was tried in main.py and taken back"));
  EXPECT_EQ(tree.Read("main.py"), files.at("main.py"));
}

TEST(JudgedRepair, FindsTheSourcesFromABuildFolder) {
  const Scratch tree(SharedVariable(
      "CMakeLists.txt",
      "cmake_minimum_required(VERSION 3.20)\nproject(sum C)\nadd_executable(app add.c main.c)\n"));
  std::filesystem::create_directory(tree / "build");
  const Finished run = RunScript(tree / "build", "cmake .. && cmake --build . && ./app");
  EXPECT_EQ(run.status, 0) << run.out << run.err;
  EXPECT_THAT(tree.Read("CMakeLists.txt"), HasSubstr("-fcommon"));
}

TEST(JudgedRepair, DoesNotSilenceAFunctionThatIsDefinedNowhere) {
  const Files files = {{"main.c", "int main(void) { return frobnicate(); }\n"},
                       {"Makefile", "CFLAGS = -Werror=implicit-function-declaration\nmain:\n"}};
  const Scratch tree(files);
  const Finished run = RunScript(tree.path(), "make");
  EXPECT_EQ(run.status, 2);
  EXPECT_THAT(run.out, HasSubstr("frobnicate is defined nowhere in the tree"));
  EXPECT_EQ(tree.Snapshot(), files);
}

}  // namespace
}  // namespace mlpatch
