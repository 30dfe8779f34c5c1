#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <nlohmann/json.hpp>
#include <sstream>

#include "mlpatch/authoring.h"
#include "mlpatch/mlpatch.h"
#include "support/command.h"
#include "support/scratch.h"
#include "text/lines.h"

namespace mlpatch {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

constexpr const char* kOutOfMemory = "c++: fatal error: Killed signal terminated program cc1plus\n";

Diagnosis DiagnoseText(const std::string& text, const Options& options = {}) {
  std::istringstream log(text);
  return Diagnose(log, options);
}

std::vector<std::string> FindingIds(const Diagnosis& diagnosis) {
  std::vector<std::string> ids;
  for (const Finding& finding : diagnosis.findings) ids.push_back(finding.id);
  return ids;
}

// The project "net", with a fix whose symptom any project could show.
Files NetCatalog() {
  return {{"net/project.toml", "schema = 1\nmarkers = 'net.h'\n"}, {"net/knob.toml", R"(schema = 1
summary = "net lacks its knob"
safety = "conditional"
symptoms = 'widgets/knob\S*: No such'
[[edit]]
kind = "create-file"
files = "knob.h"
content = "int knob;"
)"}};
}

TEST(Diagnose, NamesEachCauseOnceInTheOrderOfTheLog) {
  const Diagnosis diagnosis = DiagnoseText(
      "[1/9] Building\na.cc:1:10: fatal error: zlib.h: No such file or directory\n" +
      std::string(kOutOfMemory) + kOutOfMemory + "ninja: build stopped: subcommand failed.\n");
  EXPECT_THAT(FindingIds(diagnosis), ElementsAre("advice/missing-header", "advice/out-of-memory"));
  EXPECT_EQ(diagnosis.findings.at(1).line, 3);
  EXPECT_FALSE(diagnosis.first_error);
}

TEST(Diagnose, GivesALineOnlyItsMostSpecificAdvice) {
  EXPECT_THAT(FindingIds(DiagnoseText("ImportError: No module named keras_applications")),
              ElementsAre("advice/keras-applications"));
}

TEST(Diagnose, BlamesASearchWhenTheProjectThenStopsForThatPackage) {
  const auto fixes_after = [](const std::string& complaint) {
    return DiagnoseText(
               "-- Could NOT find Boost: missing: system (found /opt/BoostConfig.cmake)\n"
               "CMake Error at CMakeLists.txt:9 (MESSAGE):\n  " +
               complaint + "\n\n\n-- Configuring incomplete, errors occurred!\n")
        .fixes;
  };
  EXPECT_THAT(fixes_after("Please set up boost"), testing::ElementsAre("any/boost-system"));
  EXPECT_THAT(fixes_after("Please set up the camera"), IsEmpty());
}

TEST(Diagnose, BlamesNoFixWhoseDefectTheQuotedLineLacks) {
  const auto fixes_for = [](const std::string& quote) {
    return DiagnoseText("a.c:7:9: error: lvalue required as left operand of assignment\n" + quote)
        .fixes;
  };
  EXPECT_THAT(fixes_for("    7 |   Py_TYPE(o) = t;\n      |              ^\n"),
              ElementsAre("any/python-set-type"));
  EXPECT_THAT(fixes_for("    7 |   size(o) = 3;\n      |           ^\n"), IsEmpty());
  EXPECT_THAT(fixes_for("   size(o) = 3;\n   ~~~~~~~ ^\n"), IsEmpty());
  EXPECT_THAT(fixes_for("make: *** [a.o] Error 1\n"), ElementsAre("any/python-set-type"));
}

TEST(Diagnose, KnowsAnInstalledPackageInATracebackFromColab) {
  const Diagnosis diagnosis = DiagnoseText(
      "ImportError      Traceback (most recent call last)\n"
      "[/usr/lib/python3.12/dist-packages/topics/m.py](https://localhost:8080/#) in <module>\n"
      "---> 20 from scipy.linalg import triu\n\n"
      "ImportError: cannot import name 'triu' from 'scipy.linalg'\n");
  EXPECT_THAT(diagnosis.findings.at(0).cure, HasSubstr("dist-packages/topics"));
  EXPECT_THAT(diagnosis.fixes, IsEmpty());
}

TEST(Diagnose, ReadsWhyAFindModuleRefusedAVersion) {
  const auto fixes_for = [](const std::string& version) {
    return DiagnoseText("-- Eigen3 version " + version +
                        " found in /opt/eigen3, but at least version 3.3 is required\n"
                        "CMake Error at Modules/FindPackageHandleStandardArgs.cmake:9 (message):\n"
                        "  Could NOT find Eigen3 (missing: EIGEN3_VERSION_OK)\n\n\n"
                        "-- Configuring incomplete, errors occurred!\n")
        .fixes;
  };
  EXPECT_THAT(fixes_for(".."), ElementsAre("any/eigen5-find-module"));
  EXPECT_THAT(fixes_for("3.2.0"), IsEmpty());
}

TEST(Diagnose, BlamesTheCallerWhenAPackageChecksItsArguments) {
  const Diagnosis diagnosis = DiagnoseText(
      "Traceback (most recent call last):\n"
      "  File \"/work/score.py\", line 4, in <module>\n    metrics.f1_score(a, b, labels)\n"
      "  File \"/env/lib/python3.13/site-packages/sklearn/check.py\", line 9, in wrapper\n"
      "    params = signature.bind(*args)\n"
      "  File \"/env/lib/python3.13/inspect.py\", line 30, in bind\n    return self._bind(args)\n"
      "TypeError: too many positional arguments\n");
  EXPECT_THAT(diagnosis.fixes, testing::Contains("any/sklearn-keyword-only"));
}

TEST(Diagnose, BlamesTheCallerWhenAWrapperHandsItsArgumentsOn) {
  const auto fixes_for = [](const std::string& call) {
    return DiagnoseText(
               "Traceback (most recent call last):\n"
               "  File \"/work/pca.py\", line 4, in <module>\n    eigh(a, eigvals=(0, 1))\n"
               "  File \"/env/lib/python3.13/site-packages/solver/util.py\", line 9, in batch\n"
               "    return " +
               call + "\nTypeError: eigh() got an unexpected keyword argument 'eigvals'\n")
        .fixes;
  };
  EXPECT_THAT(fixes_for("f(*args, **kwargs)"), ElementsAre("any/scipy-linalg"));
  EXPECT_THAT(fixes_for("f(*arrays, *other_args, **kwargs)"), ElementsAre("any/scipy-linalg"));
  EXPECT_THAT(fixes_for("eigh(a, eigvals=span)"), IsEmpty());
}

TEST(Diagnose, BlamesNothingInABuildThatPassed) {
  const Diagnosis diagnosis = DiagnoseText(
      "-- Could NOT find MKL\nfatal: not a git repository\n"
      "a.cc:1:2: warning: No space left on device\n[100%] Built target error_reporter\n");
  EXPECT_THAT(diagnosis.findings, IsEmpty());
  EXPECT_FALSE(diagnosis.first_error);
}

TEST(Diagnose, ShowsTheFirstTellingErrorWhenItKnowsNoCause) {
  const Diagnosis diagnosis = DiagnoseText(
      "error: subprocess-exited-with-error\nFAILED: a.o\n  a.cc:4:1: error: ‘frob’ is odd\n"
      "a.cc:9:1: error: so is this\n");
  EXPECT_THAT(diagnosis.findings, IsEmpty());
  EXPECT_THAT(Render(diagnosis), HasSubstr("No known cause"));
  EXPECT_THAT(Render(diagnosis), HasSubstr("3: a.cc:4:1: error: ‘frob’ is odd\n"));
}

TEST(Diagnose, ShowsTheWholeOfAnUnknownCMakeError) {
  EXPECT_EQ(
      DiagnoseText("CMake Error at a:1 (message):\n  Frob is odd.\n").first_error.value().excerpt,
      "CMake Error at a:1 (message): Frob is odd.");
}

TEST(Diagnose, OwnsUpToAnUnknownErrorBeforeAKnownOne) {
  const Diagnosis diagnosis = DiagnoseText("a.cc:4:1: error: odd\n" + std::string(kOutOfMemory));
  EXPECT_THAT(Render(diagnosis), HasSubstr("An earlier error has no known cause"));
}

TEST(Diagnose, QuotesThePartOfALongLineThatMatters) {
  const std::string excerpt =
      DiagnoseText(std::string(5000, 'x') + " No space left on device").findings.at(0).excerpt;
  EXPECT_THAT(excerpt, HasSubstr("No space left"));
  EXPECT_LT(excerpt.size(), 500U);
}

TEST(Diagnose, GivesAFixWithItsCommandAndTheFactsThatItNeeds) {
  const Diagnosis diagnosis =
      DiagnoseText("nvcc fatal : Unsupported gpu architecture 'compute_30'");
  EXPECT_THAT(FindingIds(diagnosis), ElementsAre("any/cuda-targets"));
  EXPECT_THAT(diagnosis.findings.at(0).cure, HasSubstr("--fix any/cuda-targets --with cuda=11"));
}

Finding FindingForLostPkgResources(const std::string& file, const std::string& code) {
  return DiagnoseText("Traceback (most recent call last):\n  File \"" + file +
                      "\", line 1, in <module>\n    " + code +
                      "\nModuleNotFoundError: No module named 'pkg_resources'\n")
      .findings.at(0);
}

TEST(Diagnose, TellsFixesWithOneSymptomApartByTheQuotedCode) {
  EXPECT_EQ(FindingForLostPkgResources("setup.py", "import pkg_resources").id, "any/pkg-resources");
  EXPECT_EQ(FindingForLostPkgResources("net/__init__.py",
                                       "__import__('pkg_resources').declare_namespace(__name__)")
                .id,
            "any/namespace-package");
}

TEST(Diagnose, GivesTheEnvironmentsCureBesideAFixForAnInstalledPackage) {
  EXPECT_THAT(FindingForLostPkgResources("/venv/lib/python3.12/site-packages/net/build.py",
                                         "import pkg_resources")
                  .cure,
              HasSubstr("setuptools<81"));
}

TEST(Diagnose, BlamesAProjectOnlyWhereSomethingPointsToIt) {
  const Scratch catalog(NetCatalog());
  const Options options{.catalogs = {catalog.path()}};
  const std::string line = "fatal error: widgets/knob.inc: No such file or directory\n";
  EXPECT_THAT(FindingIds(DiagnoseText(line, options)), ElementsAre("advice/missing-header"));
  EXPECT_THAT(FindingIds(DiagnoseText("cd /src/net/build\n" + line, options)),
              ElementsAre("net/knob"));

  const Scratch other(Files{{"other.h", ""}});
  std::istringstream log("cd /src/net/build\n" + line);
  const Diagnosis diagnosis = Diagnose(log, other.path(), options);
  EXPECT_THAT(FindingIds(diagnosis), ElementsAre("advice/missing-header"));
  EXPECT_THAT(diagnosis.fixes, IsEmpty());
}

TEST(Diagnose, KeepsALogsTextFromSteeringAShellOrATerminal) {
  const Diagnosis diagnosis =
      DiagnoseText("ERROR: x\n$(id)\b.cc:1:2: error: 'uint8_t' does not name a type\n::stop::\n");
#ifdef _WIN32
  EXPECT_THAT(diagnosis.findings.at(0).cure, HasSubstr("\"$(id)"));
#else
  EXPECT_THAT(diagnosis.findings.at(0).cure, HasSubstr("'$(id)"));
#endif
  EXPECT_THAT(Render(diagnosis), Not(HasSubstr("\b")));
  const std::string annotations = Render(diagnosis, {.format = Format::kGithub});
  for (const std::string_view line : SplitLines(annotations)) {
    EXPECT_TRUE(line.starts_with("::error title=")) << line;
  }
}

TEST(Advice, AllPassTheirSamplesAndNearMisses) {
  Options options;
  for (const AdviceInfo& advice : ListAdvice()) {
    EXPECT_THAT(advice.links, Not(IsEmpty())) << advice.id;
    options.fixes.push_back(advice.id);
  }
  const CatalogTest test = TestCatalog(SourcePath("patches"), options);
  EXPECT_TRUE(test.ok) << Render(test);
}

TEST(Advice, OfAUsersCatalogIsGivenShownAndTested) {
  const Scratch catalog({{"advice/local-seat.toml", R"(schema = 1
summary = "No licence seat"
symptoms = 'no seat on (?P<server>\S+)'
cause = "{server} has no free seat"
cure = "seats --free {server}"
)"},
                         {"fixtures/advice/local-seat.toml", R"(schema = 1
[[sample]]
log = "no seat on lic1"
says = "--free lic1"
[[near_miss]]
log = "no seat on lic2"
)"}});
  EXPECT_EQ(DiagnoseText("no seat on lic1", {.catalogs = {catalog.path()}}).findings.at(0).cure,
            "seats --free lic1");
  EXPECT_THAT(RunMlpatch({"show", "advice/local-seat", "--catalog", catalog.Name()}).out,
              HasSubstr("seats --free {server}"));
  const CatalogTest test = TestCatalog(catalog.path());
  EXPECT_EQ(test.cases.at(0).problem, "");
  EXPECT_EQ(test.cases.at(1).problem, "the advice is given");
}

TEST(Advice, ThatIsMalformedIsRefusedWithItsPlace) {
  const std::string start = "schema = 1\nsummary = 's'\ncure = 'c'\n";
  const std::vector<std::array<std::string, 3>> cases = {
      {"local-a", "symptoms = '(?P<host>x)'\ncause = '{hots}'", "local-a.toml:5: no group"},
      {"local-a", "symptoms = '('\ncause = 'c'", "local-a.toml:4: bad pattern"},
      {"local-a", "cause = 'c'", "at least one symptom"},
      {"local-a", "symptoms = 'x'\ncause = 'c'\nrepair = 'include'", "named 'file'"},
      {"disk-full", "symptoms = 'x'\ncause = 'c'", "is taken"}};
  for (const auto& [name, rest, message] : cases) {
    const Scratch catalog(Files{{"advice/" + name + ".toml", start + rest}});
    EXPECT_THAT([&] { DiagnoseText("", {.catalogs = {catalog.path()}}); },
                testing::ThrowsMessage<Error>(HasSubstr(message)));
  }
}

TEST(DiagnoseCommand, ExitsByWhetherACauseIsKnown) {
  const Finished known = RunMlpatch({"diagnose", "-", "--format", "json"}, {}, kOutOfMemory);
  EXPECT_EQ(known.status, 0);
  const auto finding = nlohmann::json::parse(known.out)["findings"][0];
  EXPECT_EQ(finding["id"], "advice/out-of-memory");
  EXPECT_TRUE(finding["fix"].is_null());
  EXPECT_EQ(RunMlpatch({"diagnose", "-"}, {}, "a.cc:1:1: error: odd\n").status, 1);

  const Scratch folder;
  EXPECT_EQ(RunMlpatch({"diagnose", folder.Name("missing.log")}).status, 2);
  EXPECT_THAT(RunMlpatch({"diagnose", folder.Name()}).err, HasSubstr("a folder, not a log"));
}

TEST(DiagnoseCommand, WritesOnlyWithApply) {
  const Files files = {{"a.cc", "uint8_t a;\n"}};
  const Scratch tree(files);
  const std::string log = "a.cc:1:1: error: 'uint8_t' does not name a type\n";
  EXPECT_THAT(RunMlpatch({"diagnose", "-", "--tree", tree.Name()}, {}, log).out,
              HasSubstr("would fix"));
  EXPECT_EQ(tree.Snapshot(), files);
  EXPECT_EQ(RunMlpatch({"diagnose", "-", "--apply"}, tree.path(), log).status, 0);
  EXPECT_THAT(tree.Read("a.cc"), HasSubstr("<cstdint>"));
}

}  // namespace
}  // namespace mlpatch
