#ifndef MLPATCH_CATALOG_PROVIDERS_H_
#define MLPATCH_CATALOG_PROVIDERS_H_

#include <array>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "text/pattern.h"

namespace mlpatch {

// The kinds of thing that a build may lack. `libraries` are as the linker names them, `shared` as
// the loader does, `packages` as CMake and pkg-config do, `modules` as Python does,
// and `builds` are what pip compiles.
inline constexpr auto kProvidedKinds = std::to_array<std::string_view>(
    {"headers", "libraries", "shared", "symbols", "packages", "programs", "modules", "builds"});

// A library or a program, with its name in each package manager.
struct Provider {
  std::string name;
  // The linker's flags for it.
  std::string link;
  // What to know beside installing it.
  std::string remark;
  std::map<std::string, Pattern, std::less<>> provides;
  std::map<std::string, std::string, std::less<>> packages;

  // `kind` is one of kProvidedKinds.
  bool Provides(std::string_view kind, std::string_view thing) const;
  // `remark`, about the package that the log names.
  std::string RemarkOn(const std::string& package) const;
  // The commands that install it, one a line, each after the name of the system that it is for.
  // `system` is debian, fedora, linux, macos, windows, or empty if it is not known.
  std::string InstallCommands(std::string_view system, bool in_conda) const;
};

const std::vector<Provider>& Providers();

// The first that provides `name` as one of kProvidedKinds, or null.
const Provider* FindProvider(std::string_view kind, std::string_view name);

}  // namespace mlpatch

#endif  // MLPATCH_CATALOG_PROVIDERS_H_
