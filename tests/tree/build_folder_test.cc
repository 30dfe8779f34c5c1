#include "tree/build_folder.h"

#include <gtest/gtest.h>

#include "support/scratch.h"

namespace mlpatch {
namespace {

TEST(SourcesBuiltIn, FollowsTheRecordOfCMakeOrConfigure) {
  const Scratch scratch(Files{{"a/CMakeLists.txt", ""},
                              {"b/configure", ""},
                              {"one/CMakeCache.txt", "CMAKE_HOME_DIRECTORY:INTERNAL=../a\r\n"},
                              {"two/config.status", "#!/bin/sh\nsrcdir='../b'\n"}});
  EXPECT_EQ(SourcesBuiltIn(scratch / "one"), std::filesystem::canonical(scratch / "a"));
  EXPECT_EQ(SourcesBuiltIn(scratch / "two"), std::filesystem::canonical(scratch / "b"));
}

TEST(SourcesBuiltIn, IgnoresARecordThatIsStaleOrShippedWithSources) {
  const Scratch scratch(Files{{"a/CMakeLists.txt", ""},
                              {"gone/CMakeCache.txt", "CMAKE_HOME_DIRECTORY:INTERNAL=../z\n"},
                              {"own/CMakeCache.txt", "CMAKE_HOME_DIRECTORY:INTERNAL=../a\n"},
                              {"own/CMakeLists.txt", ""}});
  EXPECT_EQ(SourcesBuiltIn(scratch / "gone"), std::nullopt);
  EXPECT_EQ(SourcesBuiltIn(scratch / "own"), std::nullopt);
  EXPECT_EQ(SourcesBuiltIn(scratch / "a"), std::nullopt);
}

}  // namespace
}  // namespace mlpatch
