#include "host/probe_python.h"

#include "host/installed.h"
#include "text/lines.h"
#include "tree/path.h"

namespace mlpatch {
namespace {

// Where one Python finds packages, as its `site` module would have it.
struct Interpreter {
  std::string version{};
  std::filesystem::path program{};
  std::filesystem::path user_site{};
  std::vector<std::filesystem::path> system_sites{};
};

// With -S, whether sys.prefix is a virtual environment's depends on the version, and on Debian the
// folders depend on that. So only the base installation's are asked for.
std::optional<Interpreter> AskInterpreter(const std::filesystem::path& program,
                                          HostPrograms& host) {
  constexpr const char* kScript = R"(
import os, site, sys
sys.prefix, sys.exec_prefix = sys.base_prefix, sys.base_exec_prefix
lines = ["", "sites", "%d.%d.%d" % sys.version_info[:3], sys.executable, site.getusersitepackages()]
lines += site.getsitepackages([sys.prefix, sys.exec_prefix])
sys.stdout.buffer.write(os.fsencode("\n".join(lines)))
)";
  const std::string said = host.Ask({PathBytes(program), "-I", "-S", "-c", kScript}).value_or("");
  // A warning may come first.
  const std::size_t start = said.find("\nsites\n");
  if (start == std::string::npos) return {};
  const std::vector<std::string_view> lines = Split(std::string_view(said).substr(start + 1), '\n');
  if (lines.size() < 4) return {};
  Interpreter python{std::string(lines[1]), PathFromBytes(lines[2]), PathFromBytes(lines[3])};
  for (std::size_t index = 4; index < lines.size(); ++index)
    python.system_sites.push_back(PathFromBytes(lines[index]));
  return python;
}

std::filesystem::path UserSiteOf(const std::string& version) {
  const std::string stated = EnvironmentVariable("PYTHONUSERBASE");
  const std::string series = version.substr(0, version.rfind('.'));
#ifdef _WIN32
  return PathFromBytes(stated.empty() ? EnvironmentVariable("APPDATA") + "/Python" : stated) /
         ("Python" + ReplaceAll(series, ".", "")) / "site-packages";
#else
  return PathFromBytes(stated.empty() ? EnvironmentVariable("HOME") + "/.local" : stated) / "lib" /
         ("python" + series) / "site-packages";
#endif
}

std::optional<Interpreter> ReadInterpreter(const std::filesystem::path& program,
                                           const std::filesystem::path& environment,
                                           HostPrograms& host) {
  const std::string settings = ReadIfThere(environment / "pyvenv.cfg");
  if (settings.empty()) {
    const std::string version = CondaPackageVersion(environment, "python");
    return Interpreter{version, program, UserSiteOf(version), SiteFoldersOf(environment, version)};
  }
  // venv writes the one key, and uv and virtualenv the other.
  std::string version = VersionAfter(ValueOfKey(settings, "version"), "");
  if (version.empty()) version = VersionAfter(ValueOfKey(settings, "version_info"), "");
  Interpreter python;
  if (EqualsIgnoringCase(ValueOfKey(settings, "include-system-site-packages"), "true")) {
    const std::string name = ValueOfKey(settings, "home") + "/python";
    const std::string series = version.substr(0, version.find('.', 2));
    if (const auto base = FindOnPath({name + series, name + "3", name}))
      python = AskInterpreter(*base, host).value_or(Interpreter());
  }
  if (python.version.empty()) python.version = version;
  python.program = program;
  return python;
}

std::optional<Interpreter> FindInterpreter(HostPrograms& host) {
  // The second try is for a `python` that is Python 2, or a stub that opens a store.
  for (const auto& program :
       {FindOnPath({"python3", "python"}), FindOnPath({"python3"}), FindOnPath({"python"})}) {
    if (!program) continue;
    const std::optional<std::filesystem::path> environment = EnvironmentOf(*program);
    if (environment && host.IsInTree(*program))
      return ReadInterpreter(*program, *environment, host);
    if (std::optional<Interpreter> python = AskInterpreter(*program, host)) return python;
    if (host.IsInTree(*program)) break;
  }
  return {};
}

std::vector<std::filesystem::path> ImportFolders(const Interpreter& python) {
  std::vector<std::filesystem::path> sites;
  bool sees_system = true;
  if (const std::optional<std::filesystem::path> environment = EnvironmentOf(python.program)) {
    if (const std::string settings = ReadIfThere(*environment / "pyvenv.cfg"); !settings.empty()) {
      sites = SiteFoldersOf(*environment, python.version);
      sees_system =
          !EqualsIgnoringCase(ValueOfKey(settings, "include-system-site-packages"), "false");
    }
  }
  if (sees_system) {
    const std::string no_user_site = EnvironmentVariable("PYTHONNOUSERSITE");
    if ((no_user_site.empty() || no_user_site == "0") && !python.user_site.empty())
      sites.push_back(python.user_site);
    sites.insert(sites.end(), python.system_sites.begin(), python.system_sites.end());
  }
  std::vector<std::filesystem::path> folders = FoldersInVariable("PYTHONPATH");
  for (std::filesystem::path& folder : WithAddedFolders(sites))
    folders.push_back(std::move(folder));
  return folders;
}

}  // namespace

Facts ProbePython(HostPrograms& host) {
  const std::optional<Interpreter> python = FindInterpreter(host);
  if (!python) return {};
  Facts facts = {{"python", python->version}};
  const std::vector<std::filesystem::path> folders = ImportFolders(*python);
  for (const char* name :
       {"cython", "librosa", "matplotlib", "networkx", "numpy", "pandas", "pillow", "scipy",
        "setuptools", "torch", "torchaudio", "torchvision", "transformers"})
    facts[name] = PythonPackageVersion(folders, name);
  facts["skimage"] = PythonPackageVersion(folders, "scikit_image");
  facts["sklearn"] = PythonPackageVersion(folders, "scikit_learn");
  facts["yaml"] = PythonPackageVersion(folders, "pyyaml");
  std::erase_if(facts, [](const auto& fact) { return fact.second.empty(); });
  return facts;
}

}  // namespace mlpatch
