#include "catalog/providers.h"

#include "catalog/advice_tables.h"
#include "text/escape.h"
#include "text/lines.h"

namespace mlpatch {
namespace {

struct PackageManager {
  std::string_view key;
  // Empty for one that serves every system.
  std::string_view system;
  std::string_view command;
};

constexpr auto kPackageManagers = std::to_array<PackageManager>({
    {"apt", "debian", "On Debian and Ubuntu: sudo apt install "},
    {"dnf", "fedora", "On Fedora and RHEL: sudo dnf install "},
    {"brew", "macos", "On macOS: brew install "},
    {"vcpkg", "windows", "On Windows, with vcpkg: vcpkg install "},
    {"winget", "windows", "On Windows: winget install "},
    {"conda", "", "In a conda environment: conda install -c conda-forge "},
    {"pip", "", "In a Python environment: python -m pip install "},
});

Provider ReadProvider(Fields& fields) {
  Provider provider{fields.String("name"),
                    fields.OptionalString("link").value_or(""),
                    Join(fields.Strings("remark"), "\n"),
                    {},
                    {}};
  for (const std::string_view kind : kProvidedKinds) {
    if (const std::optional<std::string> source = fields.OptionalString(kind)) {
      // CMake's and pkg-config's names for one package differ in letter case, as do Windows' files.
      const bool any_case = kind == "packages" || kind == "shared";
      provider.provides.emplace(
          kind,
          fields.MakePattern(kind, Join({any_case ? "(?i)^(?:" : "^(?:", *source, ")$"}, "")));
    }
  }
  for (const PackageManager& manager : kPackageManagers) {
    if (const auto names = fields.OptionalString(manager.key)) {
      provider.packages.emplace(manager.key, *names);
    }
  }
  fields.Finish();
  return provider;
}

}  // namespace

bool Provider::Provides(std::string_view kind, std::string_view thing) const {
  const auto names = provides.find(kind);
  if (names == provides.end()) return false;
  // pip spells a package's name with either letter case, and with _ or -.
  return kind == "builds" ? names->second.FoundIn(ComparableName(thing))
                          : names->second.FoundIn(thing);
}

std::string Provider::RemarkOn(const std::string& package) const {
  return ReplaceAll(remark, "{package}", ShellQuote(package));
}

std::string Provider::InstallCommands(std::string_view system, bool in_conda) const {
  std::vector<std::string> commands;
  for (const PackageManager& manager : kPackageManagers) {
    const auto names = packages.find(manager.key);
    if (names == packages.end()) continue;
    const bool on_linux = manager.key == "apt" || manager.key == "dnf";
    const bool serves = manager.system.empty() || system.empty() || manager.system == system ||
                        (system == "linux" && on_linux);
    if (!serves || (manager.key == "conda" && !in_conda && !commands.empty())) continue;
    commands.push_back(std::string(manager.command).append(names->second));
  }
  return Join(commands, "\n");
}

const std::vector<Provider>& Providers() {
  static const std::vector<Provider> providers = [] {
    std::vector<Provider> read;
    for (const std::string_view table :
         {"gpu-libraries", "libraries", "programs", "python-projects", "prebuilt-packages"}) {
      Fields fields = OpenAdviceTable(table).value();
      for (Fields& row : fields.Tables("provider")) read.push_back(ReadProvider(row));
      fields.Finish();
    }
    return read;
  }();
  return providers;
}

const Provider* FindProvider(std::string_view kind, std::string_view name) {
  for (const Provider& provider : Providers()) {
    if (provider.Provides(kind, name)) return &provider;
  }
  return nullptr;
}

}  // namespace mlpatch
