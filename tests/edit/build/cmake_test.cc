#include <gtest/gtest.h>

#include <string>

#include "support/rule_trial.h"

namespace mlpatch {
namespace {

RuleTrial InCMake(const std::string& rule) { return {rule, "CMakeLists.txt"}; }

TEST(CMakeOldPolicy, FollowsAListIntoALoop) {
  const auto loop = [](const std::string& policies, const std::string& value) {
    return "set(old " + policies + ")\nforeach(p IN LISTS old)\ncmake_policy(SET ${p} " + value +
           ")\nendforeach()\n";
  };
  const RuleTrial rule = InCMake("cmake4-old-policies");
  EXPECT_EQ(rule.On(loop("CMP0005 CMP0054", "OLD")), loop("CMP0005 CMP0054", "NEW"));
  EXPECT_EQ(rule.On(loop("CMP0054 CMP0072", "OLD")), "same declined 3");
  EXPECT_EQ(rule.On(loop("CMP0072", "OLD")), "same");
}

TEST(CMakeEmptyLibrary, WritesASourceInALanguageOfTheProject) {
  const RuleTrial rule = InCMake("cmake-empty-library").At("src/CMakeLists.txt");
  const auto cured = [](const std::string& suffix) {
    const std::string source = "\"${CMAKE_CURRENT_BINARY_DIR}/a_empty" + suffix + "\"";
    return "file(WRITE " + source + " \"typedef int no_sources;\\n\")\nadd_library(a " + source +
           ")\n";
  };
  EXPECT_EQ(rule.Beside({{"CMakeLists.txt", "project(p C)\n"}}).On("add_library(a)\n"),
            cured(".c"));
  EXPECT_EQ(rule.Beside({{"CMakeLists.txt", "project(p)\n"}}).On("add_library(a)\n"),
            cured(".cpp"));
}

TEST(CMakeEmptyLibrary, LeavesALibraryThatAModuleMayFill) {
  const Files module = {{"cmake/Add.cmake",
                         "function(add t)\ntarget_sources(${t} PRIVATE a.c)\n"
                         "endfunction()\n"}};
  EXPECT_EQ(InCMake("cmake-empty-library").Beside(module).On("include(Add)\nadd_library(a \"\")\n"),
            "same");
}

TEST(CMakeLocation, DeclinesAPathThatIsNeededAtOnce) {
  const std::string head = "add_executable(a a.c)\nget_target_property(A a LOCATION)\n";
  for (const char* use : {"get_filename_component(D ${A} PATH)\n", "add_test(t ${A})\n",
                          "add_custom_command(OUTPUT ${A}.txt COMMAND x)\n", "",
                          "add_custom_target(t COMMAND ${A})\nconfigure_file(a.in a)\n"}) {
    EXPECT_EQ(InCMake("cmake4-location").On(head + use), "same declined 2") << use;
  }
}

TEST(CMakeSelfLink, TakesTheKeywordOfTheItemAlong) {
  EXPECT_EQ(InCMake("cmake4-self-link").On("target_link_libraries(a debug a m)\n"),
            "target_link_libraries(a m)\n");
}

TEST(CMakeTestTarget, DeclinesANameThatItCannotFollow) {
  const std::string head = "enable_testing()\nadd_executable(test a.c)\n";
  const RuleTrial rule = InCMake("cmake4-test-target");
  EXPECT_EQ(rule.On(head + "use_cuda(test)\n"), "same declined 2");
  EXPECT_EQ(rule.On(head + "add_test(NAME t COMMAND $<TARGET_FILE:test>)\n"), "same declined 2");
  EXPECT_EQ(rule.Beside({{"b/CMakeLists.txt", "add_dependencies(b test)\n"}}).On(head),
            "same declined 2");
}

TEST(CMakePackage, RemovesAComponentWhereverItStands) {
  const RuleTrial rule = InCMake("boost-system");
  EXPECT_EQ(rule.On("find_package(Boost COMPONENTS\n  \"system\"\n  thread)\n"),
            "find_package(Boost COMPONENTS\n  thread)\n");
  EXPECT_EQ(rule.On("find_package(Boost REQUIRED\n  system thread)\n"),
            "find_package(Boost REQUIRED\n  thread)\n");
  EXPECT_EQ(rule.On("find_package(SFML COMPONENTS system) # Boost\n"), "same");
}

TEST(CMakePackage, DeclinesAComponentThatHasOtherUses) {
  const RuleTrial rule = InCMake("boost-system");
  EXPECT_EQ(
      rule.On("set(L system)\nfind_package(Boost COMPONENTS ${L})\nfind_package(SFML ${L})\n"),
      "same declined 1");
  EXPECT_EQ(rule.On("find_package(Boost COMPONENTS system)\nif(Boost_SYSTEM_FOUND)\nendif()\n"),
            "same declined 1");
}

TEST(CMakePackage, DeclinesAnExactVersion) {
  EXPECT_EQ(InCMake("eigen5-find-version").On("find_package(Eigen3 3.2 EXACT REQUIRED)\n"),
            "same declined 1");
}

TEST(LinkLibrary, LeavesNoBlankAtTheEndsOfAString) {
  const RuleTrial rule = InCMake("boost-system");
  EXPECT_EQ(rule.On("set(L \"-lboost_system -lm\")\n"), "set(L \"-lm\")\n");
  EXPECT_EQ(rule.On("set(L \"-lm -lboost_system\")\n"), "set(L \"-lm\")\n");
}

TEST(LinkLibrary, KeepsTheShellsWordsApart) {
  const RuleTrial rule = InCMake("boost-system").At("build.sh");
  EXPECT_EQ(rule.On("L=-lboost_system make\n"), "L= make\n");
  EXPECT_EQ(rule.On("L=\"-lboost_system\"\ncc \"-lboost_system\" a.o\n"), "L=\"\"\ncc a.o\n");
  EXPECT_EQ(rule.On("echo add -lboost_system\ncp libboost_system.so boost_system\n"), "same");
}

TEST(LinkLibrary, RemovesOnlyFromAListInPython) {
  const RuleTrial rule = InCMake("boost-system").At("setup.py");
  EXPECT_EQ(rule.On("libraries = ['m', 'boost_system']\n"), "libraries = ['m']\n");
  EXPECT_EQ(rule.On("libs = [\n  'boost_system',\n  'm',\n]\n"), "libs = [\n  'm',\n]\n");
  EXPECT_EQ(rule.On("flags.append('-lboost_system')\n"), "same declined 1");
}

}  // namespace
}  // namespace mlpatch
