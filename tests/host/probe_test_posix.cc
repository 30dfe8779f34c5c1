#include "support/command.h"
#include "support/workshop.h"

namespace mlpatch {
namespace {

using testing::HasSubstr;
using testing::Not;

class ProbeFlag : public testing::Test {
 protected:
  ProbeFlag() { place_.Write("tree/CMakeLists.txt", "cmake_minimum_required(VERSION 2.8)\n"); }

  void Program(const std::string& path, const std::string& script) const {
    place_.Write(path, "#!/bin/sh\n" + script + "\n");
    std::filesystem::permissions(place_ / path, std::filesystem::perms::owner_all);
  }

  // Runs apply in the tree, with the given PATH and no other variable.
  Finished ApplyWith(const std::string& path, const std::vector<std::string>& more = {}) const {
    std::vector<std::string> command = {"env",           "-i",    "PATH=" + path,
                                        MLPATCH_PROGRAM, "apply", "--probe"};
    command.insert(command.end(), more.begin(), more.end());
    return RunCommand(command, place_ / "tree");
  }

  Scratch place_;
};

TEST_F(ProbeFlag, PrintsWhatItFoundAndSelectsByIt) {
  Program("bin/cmake", "echo cmake version 4.1.2-rc1");
  Program("bin/g++", "echo 'g++ (GCC) 11.4.1 20231218 (Red Hat 11.4.1-3)'");
  Program("bin/clang++", "echo 'Apple clang version 17.0.0 (clang-1700.0.13.3)'");
  Program("bin/nvcc", "echo 'Cuda compilation tools, release 12.4, V12.4.131'");
  Program("bin/pkg-config",
          "case $2 in opencv4) echo 4.6.0;; libavcodec) echo 59.37.100;; *) exit 1;; esac");
  const Finished run = ApplyWith(place_.Name("bin"));
  EXPECT_THAT(run.err, HasSubstr("clang=19 cmake=4.1.2 cuda=12.4 "));
  EXPECT_THAT(run.err, HasSubstr("ffmpeg=5.1 gcc=11.4.1 opencv=4.6.0 os="));
  EXPECT_THAT(place_.Read("tree/CMakeLists.txt"), HasSubstr("...3.5"));
}

TEST_F(ProbeFlag, ReadsBoostAndEigenInTheEnvironmentOfCMake) {
  Program("env/bin/cmake", "echo cmake version 4.1.2");
  place_.Write("env/conda-meta/history", "");
  place_.Write("env/include/boost/version.hpp", "#define BOOST_LIB_VERSION \"1_65_1\"\n");
  place_.Write("env/include/eigen3/Eigen/src/Core/util/Macros.h",
               "#define EIGEN_MAJOR_VERSION 3\n#define EIGEN_MINOR_VERSION 7\n");
  EXPECT_THAT(ApplyWith(place_.Name("env/bin")).err, HasSubstr("boost=1.65.1 "));
  EXPECT_THAT(ApplyWith(place_.Name("env/bin")).err, HasSubstr("eigen=3.3.7 "));
  place_.Write("env/include/eigen3/Eigen/Version", "#define EIGEN_VERSION_STRING \"5.0.1-dev\"\n");
  EXPECT_THAT(ApplyWith(place_.Name("env/bin")).err, HasSubstr("eigen=5.0.1 "));
}

TEST_F(ProbeFlag, YieldsToAStatedFact) {
  Program("bin/cmake", "echo cmake version 4.1.2");
  EXPECT_THAT(ApplyWith(place_.Name("bin"), {"--with", "cmake=3.25"}).out,
              HasSubstr("Nothing to do"));
}

TEST_F(ProbeFlag, RunsNothingFromTheTree) {
  const std::string leave_mark = ": > '" + place_.Name("mark") + "'";
  Program("tree/cmake", leave_mark);
  Program("tree/tools/nvcc", leave_mark);
  Program("outside/real", leave_mark);
  std::filesystem::create_symlink(place_ / "tree/cmake", place_ / "outside/g++");
  std::filesystem::create_symlink(place_ / "outside/real", place_ / "tree/tools/python");
  const Finished run = ApplyWith(".:" + place_.Name("tree/tools") + ":" + place_.Name("outside"));
  EXPECT_THAT(run.err, HasSubstr("cmake lies inside the tree and was not run"));
  EXPECT_FALSE(place_.Has("mark"));
}

TEST_F(ProbeFlag, ReadsACondaEnvironmentInTheTreeFromItsFiles) {
  for (const std::string name : {"python", "cmake", "g++", "nvcc"})
    Program("tree/env/bin/" + name, ": > '" + place_.Name("mark") + "'");
  for (const std::string package :
       {"python-3.12.4-h1_0_cpython", "python-dateutil-2.9.0-py_0", "cmake-4.1.2-h2_0",
        "gcc_impl_linux-64-15.1.0-h3_2", "cuda-nvcc-12.9.86-h4_0"})
    place_.Write("tree/env/conda-meta/" + package + ".json", "{}");
  place_.Write("tree/env/lib/python3.12/site-packages/numpy-2.1.0.dist-info/METADATA", "");
  place_.Write("tree/env/lib/python3.9/site-packages/torch-1.0.dist-info/METADATA", "");
  EXPECT_THAT(ApplyWith(place_.Name("tree/env/bin")).err,
              testing::AllOf(HasSubstr("cmake=4.1.2 cuda=12.9.86 gcc=15.1.0 numpy=2.1.0 os="),
                             HasSubstr("python=3.12.4\n"), Not(HasSubstr("not probed"))));
  EXPECT_FALSE(place_.Has("mark"));
}

TEST_F(ProbeFlag, TakesTheNvccThatCudacxxNamesAndNoOther) {
  Program("bin/nvcc", "echo release 13.0,");
  Program("old toolkit/nvcc", "echo release 11.8,");
  const auto probed_with = [&](const std::string& compiler) {
    return RunCommand({"env", "-i", "PATH=" + place_.Name("bin"), "CUDACXX=" + compiler,
                       MLPATCH_PROGRAM, "status", "--probe"},
                      place_ / "tree")
        .err;
  };
  EXPECT_THAT(probed_with(place_.Name("old toolkit/nvcc") + " -ccbin g++"), HasSubstr("cuda=11.8"));
  EXPECT_THAT(probed_with(place_.Name("gone/nvcc")), Not(HasSubstr("cuda=")));
}

TEST_F(ProbeFlag, KnowsTheBannerOfAnOldXcode) {
  Program("bin/clang++", "echo 'Apple LLVM version 10.0.1 (clang-1001.0.46.4)'");
  EXPECT_THAT(ApplyWith(place_.Name("bin")).err, HasSubstr("clang=7 "));
}

TEST_F(ProbeFlag, SaysWhatItDidNotFindAndNeverAsksForItself) {
  const std::string out = ApplyWith(place_.Name("bin")).out;
  EXPECT_THAT(out, testing::AllOf(HasSubstr("held"), HasSubstr("found no cmake"),
                                  Not(HasSubstr("add --probe"))));
}

TEST_F(ProbeFlag, GivesUpOnAProgramThatHangs) {
  Program("bin/cmake", "exec /bin/sleep 600");
  const Finished run = ApplyWith(place_.Name("bin"));
  EXPECT_EQ(run.status, 0);
  EXPECT_THAT(run.err, HasSubstr("cmake did not answer within"));
}

}  // namespace
}  // namespace mlpatch
