#include <algorithm>
#include <future>
#include <iterator>
#include <sstream>

#include "host/host_programs.h"
#include "host/installed.h"
#include "host/probe_python.h"
#include "mlpatch/host.h"
#include "text/lines.h"
#include "text/version.h"
#include "tree/path.h"

namespace mlpatch {
namespace {

// The first answer counts.
void Learn(Facts& facts, const std::string& name, const std::string& version) {
  if (!version.empty()) facts.emplace(name, version);
}

// Apple numbers its Clang differently from the LLVM release that it is cut from.
std::string LlvmBehindApple(const std::string& version) {
  static const std::vector<std::pair<const char*, const char*>> kReleases = {
      {"<8", "3.7"},   {"<9", "3.9"},    {"<9.1", "4"},     {"<10", "5"},      {"<10.0.1", "6"},
      {"<11", "7"},    {"<11.0.3", "8"}, {"<12", "9"},      {"<12.0.5", "10"}, {"<13", "11"},
      {"<13.1", "12"}, {"<14", "13"},    {"<14.0.3", "14"}, {"<15", "15"},     {"<16", "16"},
      {"<17", "17"},   {"<18", "19"}};
  const std::optional<Release> release = Release::Parse(version);
  for (const auto& [apple, llvm] : kReleases) {
    if (release && VersionRange::Parse(apple).value().Contains(*release)) return llvm;
  }
  return version;
}

// For a program of an environment inside the tree, which is not run: the version of the conda or
// Python package that it came with. Otherwise empty.
std::string VersionOfPackageInTree(const std::string& name, const std::string& package,
                                   HostPrograms& host) {
  const std::optional<std::filesystem::path> program = FindOnPath({name});
  if (!program || !host.IsInTree(*program)) return {};
  const std::optional<std::filesystem::path> environment = EnvironmentOf(*program);
  if (!environment) return {};
  const std::string version = CondaPackageVersion(*environment, package);
  return version.empty() ? PythonPackageVersion(SiteFoldersOf(*environment, ""), package) : version;
}

// What follows `marker` in the answer of `name --version`.
std::string VersionOfProgram(const std::string& name, std::string_view marker,
                             const std::string& package, HostPrograms& host) {
  const std::string version = VersionOfPackageInTree(name, package, host);
  return version.empty() ? VersionAfter(host.Ask({name, "--version"}).value_or(""), marker)
                         : version;
}

void ProbeCompiler(CommandLine command, HostPrograms& host, Facts& facts) {
  const bool is_clang =
      PathBytes(PathFromBytes(command.front()).filename()).find("clang") != std::string::npos;
  const std::string packaged =
      VersionOfPackageInTree(command.front(), is_clang ? "clang" : R"(gcc_impl_\w+-\w+)", host);
  if (!packaged.empty()) return Learn(facts, is_clang ? "clang" : "gcc", packaged);

  command.emplace_back("--version");
  const std::string said = host.Ask(command).value_or("");
  const auto mentions = [&](const char* word) { return said.find(word) != std::string::npos; };
  if (mentions("Apple clang version") || mentions("Apple LLVM version")) {
    Learn(facts, "clang", LlvmBehindApple(VersionAfter(said, " version ")));
  } else if (mentions("clang version")) {
    Learn(facts, "clang", VersionAfter(said, "clang version "));
  } else if (mentions("Free Software Foundation") || mentions("(GCC)") || mentions("g++ (") ||
             mentions("gcc (")) {
    Learn(facts, "gcc", VersionAfter(said, ") "));
  }
}

Facts ProbeCompilers(HostPrograms& host) {
  Facts facts;
  for (const std::string& name :
       std::vector<std::string>{EnvironmentVariable("CXX"), EnvironmentVariable("CC"), "c++", "g++",
                                "gcc", "clang++", "clang"}) {
    // CXX may be "ccache g++".
    std::istringstream words(name);
    CommandLine command{std::istream_iterator<std::string>(words), {}};
    if (!command.empty()) ProbeCompiler(std::move(command), host, facts);
  }
#ifdef _WIN32
  // The banner is translated, but its version always starts with 19.
  const std::string minor = VersionAfter(host.Ask({"cl"}).value_or(""), " 19.");
  Learn(facts, "msvc", minor.empty() ? "" : "19." + minor);
#endif
  return facts;
}

// The nvcc that a build would take, in the order in which CMake and PyTorch look.
std::string ChosenNvcc() {
  // It may go on with flags, and on Windows the path has spaces.
  const std::string stated = EnvironmentVariable("CUDACXX");
  if (!Trim(stated).empty()) return ReplaceAll(Trim(stated.substr(0, stated.find(" -"))), "\"", "");
  for (const char* variable : {"CUDA_HOME", "CUDA_PATH"}) {
    const std::string home = EnvironmentVariable(variable);
    if (!home.empty() && FindOnPath({home + "/bin/nvcc"})) return home + "/bin/nvcc";
  }
  return FindOnPath({"nvcc"}) ? "nvcc" : "/usr/local/cuda/bin/nvcc";
}

Facts ProbeBuildTools(HostPrograms& host) {
  Facts facts;
  Learn(facts, "cmake", VersionOfProgram("cmake", " version ", "cmake", host));
  Learn(facts, "cuda", VersionOfProgram(ChosenNvcc(), "release ", "cuda-nvcc", host));
  Learn(facts, "glibc",
        VersionAfter(host.Ask({"getconf", "GNU_LIBC_VERSION"}).value_or(""), "glibc "));
  return facts;
}

// FFmpeg's libraries have numbers of their own.
std::string FfmpegOf(const std::string& libavcodec) {
  int major = 0;
  int minor = 0;
  char dot = 0;
  if (!(std::istringstream(libavcodec) >> major >> dot >> minor) || major < 56) return {};
  // The minor numbers at which releases x.1, x.2 and so on start.
  static const std::multimap<int, int> kSteps = {{58, 35}, {58, 54}, {58, 91}, {58, 134},
                                                 {59, 37}, {60, 31}, {61, 19}};
  const auto [first, last] = kSteps.equal_range(major);
  const auto point =
      std::count_if(first, last, [minor](const auto& step) { return step.second <= minor; });
  return std::to_string(major - 54) + "." + std::to_string(point);
}

// Where a build looks for a library: what the variables name, the environments of the tools on
// PATH, and then the system's folders.
std::vector<std::filesystem::path> IncludeFolders(const char* root_variable) {
  std::vector<std::filesystem::path> folders;
  for (const char* variable : {root_variable, "CMAKE_PREFIX_PATH", "CONDA_PREFIX"}) {
    if (EnvironmentVariable(variable).empty()) continue;
    for (const std::filesystem::path& prefix : FoldersInVariable(variable)) {
      folders.insert(folders.end(), {prefix / "include", prefix / "Library" / "include", prefix});
    }
  }
  for (const char* tool : {"cmake", "c++"}) {
    const std::optional<std::filesystem::path> program = FindOnPath({tool});
    const auto environment = program ? EnvironmentOf(*program) : std::nullopt;
    if (environment) folders.push_back(*environment / "include");
  }
  folders.insert(folders.end(), {"/opt/homebrew/include", "/usr/local/include", "/usr/include"});
  return folders;
}

void ProbeHeaders(Facts& facts) {
  for (const std::filesystem::path& folder : IncludeFolders("BOOST_ROOT")) {
    const std::string header = ReadIfThere(folder / "boost" / "version.hpp");
    Learn(facts, "boost",
          VersionAfter(ReplaceAll(header, "_", "."), "define BOOST.LIB.VERSION \""));
  }
  for (const std::filesystem::path& folder : IncludeFolders("Eigen3_ROOT")) {
    const std::filesystem::path eigen = folder / "eigen3" / "Eigen";
    Learn(facts, "eigen", VersionAfter(ReadIfThere(eigen / "Version"), "EIGEN_VERSION_STRING \""));
    // Before Eigen 5 the "major" number came second.
    const std::string macros = ReadIfThere(eigen / "src" / "Core" / "util" / "Macros.h");
    const std::string second = VersionAfter(macros, "define EIGEN_MAJOR_VERSION ");
    const std::string third = VersionAfter(macros, "define EIGEN_MINOR_VERSION ");
    if (!second.empty() && !third.empty()) Learn(facts, "eigen", Join({"3", second, third}, "."));
  }
}

Facts ProbeLibraries(HostPrograms& host) {
  const auto version_of = [&](const char* package) {
    return VersionAfter(host.Ask({"pkg-config", "--modversion", package}).value_or(""), "");
  };
  Facts facts;
  for (const char* package : {"opencv5", "opencv4", "opencv"})
    Learn(facts, "opencv", version_of(package));
  Learn(facts, "protobuf", version_of("protobuf"));
  Learn(facts, "ffmpeg", FfmpegOf(version_of("libavcodec")));
  ProbeHeaders(facts);
  return facts;
}

Facts Platform() {
  Facts facts;
#if defined(_WIN32)
  facts["os"] = "windows";
#elif defined(__APPLE__)
  facts["os"] = "macos";
#elif defined(__linux__)
  facts["os"] = "linux";
#endif
#if defined(__x86_64__) || defined(_M_X64)
  facts["arch"] = "x86_64";
#elif defined(__aarch64__) || defined(_M_ARM64)
  facts["arch"] = "aarch64";
#endif
  return facts;
}

}  // namespace

Machine Probe(const std::filesystem::path& tree) {
  HostPrograms host(tree);
  std::vector<std::future<Facts>> answers;
  for (const auto probe : {ProbeCompilers, ProbeBuildTools, ProbePython, ProbeLibraries}) {
    answers.push_back(std::async(std::launch::async, probe, std::ref(host)));
  }
  const std::string release = ReadIfThere("/etc/os-release");
  Machine machine{.facts = Platform(),
                  .distribution = std::string(
                      Trim(ValueOfKey(release, "ID") + " " + ValueOfKey(release, "ID_LIKE"))),
                  .conda = !EnvironmentVariable("CONDA_PREFIX").empty()};
  for (std::future<Facts>& answer : answers) machine.facts.merge(answer.get());
  machine.remarks = host.remarks();
  return machine;
}

Options WithMachine(Options options, const Machine& machine) {
  options.facts.insert(machine.facts.begin(), machine.facts.end());
  options.machine = machine.facts;
  if (!machine.distribution.empty()) options.machine["distro"] = machine.distribution;
  if (machine.conda) options.machine["conda"] = "1";
  options.probed = true;
  return options;
}

}  // namespace mlpatch
