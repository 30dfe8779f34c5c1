#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <sstream>

#include "mlpatch/mlpatch.h"
#include "support/scratch.h"

namespace mlpatch {
namespace {

using testing::Contains;
using testing::HasSubstr;
using testing::Not;

Report RepairFrom(const std::string& text, const Scratch& tree, Options options = {}) {
  options.sync = false;
  std::istringstream log(text);
  return Repair(tree.path(), Diagnose(log, tree.path(), options), options);
}

std::string LacksUint8(const std::string& path) {
  return path + ":2:1: error: 'uint8_t' does not name a type\n";
}

std::string HasBareKeyword(const std::string& place) {
  return place +
         ":5: error: a template argument list is expected after a name prefixed by the "
         "template keyword [-Wmissing-template-arg-list-after-template-kw]\n";
}

TEST(Repair, AddsEachMissingHeaderOnceAndRevertUndoesIt) {
  const Files files = {
      {"src/a.cc", "#include <map>\r\nuint8_t a = std::numeric_limits<int>::max();\r\n"},
      {"src/b.cc", "uint8_t b;\n"}};
  const Scratch tree(files);
  const std::string log = LacksUint8("/ci/src/a.cc") + LacksUint8("../src/a.cc") +
                          "/ci/src/a.cc:2:18: error: 'numeric_limits' is not a member of 'std'\n";
  EXPECT_TRUE(RepairFrom(log, tree).undoable);
  EXPECT_THAT(tree.Read("src/a.cc"), HasSubstr("#include <cstdint>\r\n"));
  EXPECT_THAT(tree.Read("src/a.cc"), HasSubstr("#include <limits>\r\n"));
  EXPECT_EQ(tree.Read("src/b.cc"), files.at("src/b.cc"));

  const Report again = RepairFrom(log, tree);
  EXPECT_EQ(again.fixes.at(0).state, State::kClean);
  EXPECT_FALSE(again.fixes.at(0).changed);
  EXPECT_TRUE(Revert(tree.path()).ok);
  EXPECT_EQ(tree.Snapshot(), files);
}

TEST(Repair, OfSeveralLogsIsUndoneByItsOneId) {
  const Files files = {{"a.cc", "uint8_t a;\nFILE* f;\n"}, {"b.cc", "uint8_t b;\n"}};
  const Scratch tree(files);
  RepairFrom(LacksUint8("a.cc"), tree);
  RepairFrom(LacksUint8("b.cc") + "a.cc:4:1: error: 'FILE' does not name a type", tree);
  EXPECT_THAT(tree.Read("a.cc"), testing::AllOf(HasSubstr("<cstdint>"), HasSubstr("<cstdio>")));
  EXPECT_TRUE(Revert(tree.path(), {.fixes = {"advice/missing-include"}}).ok);
  EXPECT_EQ(tree.Snapshot(), files);
}

TEST(Repair, FindsItsLineAfterAnotherRepairHasMovedIt) {
  const Scratch tree(Files{{"a.cc", "uint8_t a;\nchar* F() { return false; }\n"}});
  EXPECT_TRUE(RepairFrom("a.cc:1:1: error: 'uint8_t' does not name a type\n"
                         "a.cc:2:20: error: cannot convert 'bool' to 'char*' in return\n",
                         tree)
                  .ok);
  EXPECT_THAT(tree.Read("a.cc"), testing::AllOf(testing::StartsWith("#include <cstdint>\n"),
                                                testing::EndsWith("char* F() { return 0; }\n")));
}

TEST(Repair, RewritesOnlyTheExpressionThatTheTracebackMarks) {
  const Scratch tree(Files{{"m.py", "pair = own.next(), batches.next()\n"}});
  RepairFrom(R"(Traceback (most recent call last):
  File "m.py", line 1, in <module>
    pair = own.next(), batches.next()
                       ^^^^^^^^^^^^
AttributeError: '_SingleProcessDataLoaderIter' object has no attribute 'next'
)",
             tree);
  EXPECT_EQ(tree.Read("m.py"), "pair = own.next(), next(batches)\n");
}

TEST(Repair, RefusesAnAmbiguousPath) {
  const Files files = {{"a/util/id.cc", "uint8_t a;\n"}, {"b/util/id.cc", "uint8_t b;\n"}};
  const Scratch tree(files);
  const Report report = RepairFrom(LacksUint8("util/id.cc"), tree);
  EXPECT_FALSE(report.ok);
  EXPECT_THAT(report.fixes.at(0).reason, HasSubstr("a/util/id.cc or b/util/id.cc"));
  EXPECT_EQ(tree.Snapshot(), files);
}

TEST(Repair, LeavesANamesakeThatDoesNotUseTheName) {
  const Files files = {{"id.cc", "int a;  // Not a uint8_t.\n"}};
  const Scratch tree(files);
  EXPECT_THAT(RepairFrom(LacksUint8("id.cc"), tree).notices, Contains(HasSubstr("does not use")));
  EXPECT_EQ(tree.Snapshot(), files);
}

TEST(Repair, EditsOnlySourcesInsideTheTree) {
  const Files files = {{"outside.cc", "uint8_t a;\n"},
                       {"tree/.git/hook.cc", "uint8_t a;\n"},
                       {"tree/run.sh", "echo uint8_t\n"}};
  const Scratch folder(files);
  std::istringstream log(LacksUint8("../outside.cc") + LacksUint8(folder.Name("outside.cc")) +
                         LacksUint8(".git/hook.cc") + LacksUint8("run.sh"));
  const Report report = Repair(folder / "tree", Diagnose(log));
  EXPECT_EQ(report.notices.size(), 4U);
  for (const auto& [path, content] : files) EXPECT_EQ(folder.Read(path), content);
}

TEST(Repair, TakesNoHeaderFromTheLog) {
  const Scratch tree(Files{{"a.cc", "std::frob a;\n"}});
  RepairFrom("a.cc:1:1: note: 'std::frob' is defined in header '<evil>'", tree);
  EXPECT_EQ(tree.Read("a.cc"), "std::frob a;\n");
  const Diagnosis forged{.defects = {{"advice/missing-include", "a.cc", 1, "frob", "evil"}}};
  EXPECT_THROW(Repair(tree.path(), forged), Error);
}

TEST(Repair, RemovesABareKeywordOnlyWhereTheErrorIs) {
  const Scratch tree(Files{{"box.cc",
                            "uint8_t f() {\n  a.template Get(b->template As<int>());\n"
                            "  c.template Put(1);\n}\n"},
                           {"other.cc", "int g() { return a.template Get(); }\n"}});
  const std::string log = LacksUint8("box.cc") + HasBareKeyword("box.cc:2");
  EXPECT_TRUE(RepairFrom(log, tree).ok);
  const Files once = tree.Snapshot();
  EXPECT_THAT(once.at("box.cc"), HasSubstr("a.Get(b->template As<int>());\n  c.template Put(1);"));
  EXPECT_THAT(once.at("other.cc"), HasSubstr("template"));
  EXPECT_TRUE(RepairFrom(log, tree).ok);
  EXPECT_EQ(tree.Snapshot(), once);
}

TEST(Repair, MakesARuleWhoseSymptomShowsWithTheFactsThatTheLogImplies) {
  const Scratch tree(Files{{"Makefile",
                            "ARCH = -gencode arch=compute_30,code=sm_30 "
                            "-gencode arch=compute_35,code=sm_35\n"},
                           {"CMakeLists.txt", "cmake_minimum_required(VERSION 2.8)\n"}});
  RepairFrom("nvcc fatal   : Unsupported gpu architecture 'compute_30'", tree);
  EXPECT_THAT(tree.Read("Makefile"), testing::AllOf(Not(HasSubstr("sm_30")), HasSubstr("sm_35")));
  EXPECT_EQ(tree.Read("CMakeLists.txt"), "cmake_minimum_required(VERSION 2.8)\n");
}

TEST(Repair, NeverMakesAnOptInFix) {
  const Scratch catalog(Files{{"any/local-pin.toml", R"(schema = 1
summary = "The pin is old"
safety = "opt-in"
symptoms = 'pin mismatch'
[[edit]]
kind = "replace"
files = "pin.txt"
text = "old"
with = "new"
)"}});
  const Scratch tree(Files{{"pin.txt", "old\n"}});
  const Options options{.catalogs = {catalog.path()}};
  std::istringstream log("pin mismatch");
  Diagnosis diagnosis = Diagnose(log, options);
  EXPECT_THAT(diagnosis.findings.at(0).cure, HasSubstr("only when it is named"));
  diagnosis.fixes = {"any/local-pin"};
  Repair(tree.path(), diagnosis, options);
  EXPECT_EQ(tree.Read("pin.txt"), "old\n");
}

TEST(Repair, HonoursSkipAndExclude) {
  const Scratch tree(Files{{"a.cc", "uint8_t a;\n"}});
  RepairFrom(LacksUint8("a.cc"), tree, {.skip = {"advice/missing-include"}});
  tree.Write("mlpatch.toml", "schema = 1\nexclude = ['a.cc']\n");
  RepairFrom(LacksUint8("a.cc"), tree);
  EXPECT_EQ(tree.Read("a.cc"), "uint8_t a;\n");
}

}  // namespace
}  // namespace mlpatch
