#include "write/stale_objects.h"

#include <gtest/gtest.h>

#include "support/scratch.h"

namespace mlpatch {
namespace {

TEST(OutdateObjects, DatesBackOnlyWhatCanBeCompiledAgain) {
  const Scratch tree(Files{{"src/a.c", ""}, {"src/b.cpp", ""}});
  tree.Write({{"obj/a.o", "1"},
              {"obj/libx_la-b.lo", "2"},
              {"obj/b.cpp.o", "3"},
              {"blob.o", "4"},
              {"obj/a.d", "5"}});
  const Files before = tree.Snapshot();
  const auto date = [&](const char* path) { return std::filesystem::last_write_time(tree / path); };
  const auto of_blob = date("blob.o");

  OutdateObjects(tree.path(), tree.path());
  EXPECT_TRUE(date("obj/a.o") < date("src/a.c"));
  EXPECT_TRUE(date("obj/libx_la-b.lo") < date("src/b.cpp"));
  EXPECT_TRUE(date("obj/b.cpp.o") < date("src/b.cpp"));
  EXPECT_TRUE(date("obj/a.d") < date("src/a.c"));
  EXPECT_TRUE(date("blob.o") == of_blob);
  EXPECT_EQ(tree.Snapshot(), before);
}

}  // namespace
}  // namespace mlpatch
