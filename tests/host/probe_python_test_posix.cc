// Which Python packages --probe sees. The real Python is the oracle wherever there is one.

#include "support/command.h"
#include "support/workshop.h"
#include "text/lines.h"

namespace mlpatch {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

using Variables = std::vector<std::string>;

// For the system's own Python, which on Debian has folders of its own, and for the one on PATH.
class ProbedPackages : public testing::TestWithParam<const char*> {
 protected:
  void SetUp() override {
    if (RunCommand({"env", GetParam(), "-c", "import venv"}).status != 0)
      GTEST_SKIP() << GetParam() << " is not installed";
    place_.Write("tree/README", "");
  }

  // Makes a virtual environment, puts it on PATH, and returns its site-packages.
  std::string Activate(const std::string& folder, bool with_system = false) {
    std::vector<std::string> command = {GetParam(), "-m", "venv", "--without-pip",
                                        place_.Name(folder)};
    if (with_system) command.emplace_back("--system-site-packages");
    EXPECT_EQ(RunCommand(command).status, 0);
    path_ = place_.Name(folder + "/bin");
    return Below(Python("import sysconfig; print(sysconfig.get_path('purelib'))"));
  }

  std::string UserSite() const {
    return Below(Python("import site; print(site.getusersitepackages())"));
  }

  void Install(const std::string& site, const std::string& version) const {
    place_.Write({{site + "/torch/__init__.py", "__version__ = '" + version + "'\n"},
                  {site + "/torch-" + version + ".dist-info/METADATA", ""}});
  }

  void ExpectTheVersionThatPythonImports(const std::string& version, const Variables& set = {}) {
    EXPECT_EQ(Python("import torch; print(torch.__version__)", set), version);
    EXPECT_THAT(Probed(set), testing::ContainsRegex(" torch=" + version + "[ \n]"));
  }

  std::string Probed(const Variables& set = {}) const {
    return In({MLPATCH_PROGRAM, "status", "--probe"}, set).err;
  }

  Scratch place_;

 private:
  Finished In(const std::vector<std::string>& command, const Variables& set) const {
    std::vector<std::string> words = {"env", "-i", "PATH=" + path_, "HOME=" + place_.Name("home")};
    words.insert(words.end(), set.begin(), set.end());
    words.insert(words.end(), command.begin(), command.end());
    return RunCommand(words, place_ / "tree");
  }
  std::string Python(const std::string& code, const Variables& set = {}) const {
    return std::string(Trim(In({"python", "-B", "-c", code}, set).out));
  }
  std::string Below(const std::string& path) const {
    return std::filesystem::relative(path, place_.path()).string();
  }

  std::string path_;
};

TEST_P(ProbedPackages, AreThoseOfTheEnvironmentInOrOutOfTheTree) {
  for (const char* folder : {"env", "tree/.venv"}) {
    const std::string site = Activate(folder);
    Install(UserSite(), "1.0.0");
    EXPECT_THAT(Probed(), AllOf(HasSubstr("python=3."), Not(HasSubstr("torch"))));
    Install(site, "2.6.0");
    ExpectTheVersionThatPythonImports("2.6.0");
  }
}

TEST_P(ProbedPackages, IncludeTheUsersWhereTheEnvironmentSeesThem) {
  for (const char* folder : {"env", "tree/.venv"}) {
    const std::string site = Activate(folder, true);
    Install(UserSite(), "1.2.3");
    ExpectTheVersionThatPythonImports("1.2.3");
    EXPECT_THAT(Probed({"PYTHONNOUSERSITE=1"}), Not(HasSubstr("torch=1.2.3")));
    Install(site, "2.6.0");
    ExpectTheVersionThatPythonImports("2.6.0");
  }
}

TEST_P(ProbedPackages, FollowPthFilesAndPutPythonPathFirst) {
  const std::string site = Activate("env");
  Install("added", "2.1.0");
  place_.Write(site + "/more.pth", "# a comment\r\n" + place_.Name("added") + "\r\n");
  ExpectTheVersionThatPythonImports("2.1.0");
  Install("tree/first", "2.2.0");
  ExpectTheVersionThatPythonImports("2.2.0", {"PYTHONPATH=first"});
}

TEST_P(ProbedPackages, AreReadWithoutRunningThem) {
  for (const char* folder : {"env", "tree/.venv"}) {
    const std::string site = Activate(folder, true);
    const std::string leave_mark = "import os; os.mkdir('" + place_.Name("mark") + "')\n";
    place_.Write({{site + "/torch-1.0.0.dist-info/METADATA", ""},
                  {site + "/torch/version.py", leave_mark + "__version__ = '2.6.0+cpu'\n"},
                  {site + "/torch_vision-9.0.dist-info/METADATA", ""},
                  {site + "/develop.pth", leave_mark},
                  {site + "/sitecustomize.py", leave_mark},
                  {"tree/site.py", leave_mark}});
    EXPECT_THAT(Probed({"PYTHONPATH=" + place_.Name("tree")}),
                AllOf(HasSubstr(" torch=2.6.0"), Not(HasSubstr("=9.0"))));
    EXPECT_FALSE(place_.Has("mark"));
  }
}

INSTANTIATE_TEST_SUITE_P(Pythons, ProbedPackages, testing::Values("/usr/bin/python3", "python3"),
                         [](const auto& each) { return each.index == 0 ? "System" : "OnPath"; });

}  // namespace
}  // namespace mlpatch
