#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>

#include "support/scratch.h"
#include "text/lines.h"
#include "text/pattern.h"

namespace mlpatch {
namespace {

using testing::IsEmpty;

// "file includes header" for each include of `sources` that `allowed` rejects.
template <typename Allowed>
std::vector<std::string> ForbiddenIncludes(const Files& sources, Allowed allowed) {
  EXPECT_FALSE(sources.empty());
  std::vector<std::string> forbidden;
  const Pattern include(R"(^\s*#\s*include\s*["<]([^">]+))");
  for (const auto& [path, text] : sources) {
    for (const Match& match : include.FindAll(text)) {
      const std::string header(match.groups[1]);
      if (!allowed(path, header)) forbidden.push_back(Join({path, header}, " includes "));
    }
  }
  return forbidden;
}

// The place of a path's first folder in the flow of data, or -1 if it is no layer.
std::ptrdiff_t LayerOf(const std::string& path) {
  static const std::vector<std::string> kLayers = {
      "text",    "toml", "syntax",   "tree", "diff",  "undo",   "series", "edit", "repair",
      "catalog", "log",  "diagnose", "plan", "write", "report", "author", "host", "api"};
  const auto layer = std::find(kLayers.begin(), kLayers.end(), path.substr(0, path.find('/')));
  return layer == kLayers.end() ? -1 : layer - kLayers.begin();
}

bool RunsOneWay(const std::string& path, const std::string& header) {
  return LayerOf(path) >= 0 && LayerOf(header) <= LayerOf(path) && !header.starts_with("..");
}

TEST(Layers, IncludeOnlyThoseBeforeThem) {
  EXPECT_THAT(ForbiddenIncludes(ReadFolder(SourcePath("lib/src")), RunsOneWay), IsEmpty());
  EXPECT_THAT(ForbiddenIncludes({{"plan/a.cc", "#include \"write/os.h\"\n"}}, RunsOneWay),
              testing::SizeIs(1));
}

TEST(Layers, KeepInputAndOutputOutOfAllThatPlans) {
  const auto is_pure = [](const std::string& path, const std::string& header) {
    return path.starts_with("tree/") || LayerOf(path) > LayerOf("plan") ||
           (header != "fstream" && header != "cstdio" && header != "unistd.h");
  };
  EXPECT_THAT(ForbiddenIncludes(ReadFolder(SourcePath("lib/src")), is_pure), IsEmpty());
}

TEST(Layers, LetOnlyTheWriterWrite) {
  const auto keeps_hands_off = [](const std::string& path, const std::string& header) {
    return header != "write/os.h" || path.starts_with("write/");
  };
  EXPECT_THAT(ForbiddenIncludes(ReadFolder(SourcePath("lib/src")), keeps_hands_off), IsEmpty());
}

TEST(Layers, LetOnlyTheHostFolderStartProcesses) {
  const Pattern starts(
      R"(\b(fork|vfork|exec[lv]p?e?|posix_spawnp?|popen|std::system|CreateProcess[AW]?)\()");
  std::vector<std::string> starters;
  for (const char* folder : {"lib/src", "cli"}) {
    for (const auto& [path, text] : ReadFolder(SourcePath(folder))) {
      if (starts.FoundIn(text)) starters.push_back(path);
    }
  }
  EXPECT_THAT(starters, testing::ElementsAre("host/child_posix.cc", "host/child_windows.cc"));
}

TEST(Layers, LeaveTheProgramOnlyThePublicHeaders) {
  const auto is_public = [](const std::string& /*path*/, const std::string& header) {
    return LayerOf(header) < 0 && !header.starts_with("..");
  };
  EXPECT_THAT(ForbiddenIncludes(ReadFolder(SourcePath("cli")), is_public), IsEmpty());
}

TEST(Layers, ShowNoDependencyInAPublicHeader) {
  const auto is_ours_or_standard = [](const std::string& /*path*/, const std::string& header) {
    return header.starts_with("mlpatch/") || header.find_first_of("./") == std::string::npos;
  };
  EXPECT_THAT(ForbiddenIncludes(ReadFolder(SourcePath("lib/include")), is_ours_or_standard),
              IsEmpty());
}

}  // namespace
}  // namespace mlpatch
