#include "log/origin.h"

#include <gtest/gtest.h>

namespace mlpatch {
namespace {

TEST(FileAtFault, IsNoLibrarysHeaderThatStopsWithAnErrorDirective) {
  Message message;
  message.file = "/prefix/headers/boost/timer.hpp";
  message.text = "#error This header is deprecated";
  const auto lies_outside = [](std::string_view path) { return path.starts_with("/prefix/"); };
  EXPECT_EQ(FileAtFault(message), message.file);
  EXPECT_EQ(FileAtFault(message, lies_outside), "");

  message.text = "expected ';'";
  EXPECT_EQ(FileAtFault(message, lies_outside), message.file);
}

}  // namespace
}  // namespace mlpatch
