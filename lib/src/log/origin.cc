#include "log/origin.h"

#include <array>
#include <optional>

#include "text/lines.h"
#include "text/pattern.h"

namespace mlpatch {
namespace {

// For the parts of a path that may lie inside a project's folder too.
std::optional<Origin> PackageOrigin(const std::string& path, std::size_t from) {
  static const Pattern package(
      R"((?i)(?:^|/)(?:site|dist)-packages/+(?:[^/]+\.egg/+)?(\w+)(/|\.))");
  static const Pattern download(
      R"((?:^|/)(?:pip-(?:install|wheel|download|build)-[^/]+/+([\w.-]+?)(?:_[0-9a-f]{2,32})?/)"
      R"(|pip-req-build-|easy_install-\w+/|(?:sdists|built-wheels)-v\d+/+\w+/+([\w.-]+)/))");
  if (const std::optional<Match> match = package.Find(path, from)) {
    return Origin{Origin::Owner::kPackage, std::string(match->groups[1]),
                  match->groups[2] == "/" ? path.substr(0, match->end - 1) : ""};
  }
  if (const std::optional<Match> match = download.Find(path, from)) {
    return Origin{Origin::Owner::kDownload, std::string(match->groups[1]).append(match->groups[2])};
  }
  return std::nullopt;
}

bool IsToolchainPath(std::string_view path) {
  static const Pattern toolchain(
      R"(/include/c\+\+/|/lib/(?:gcc|clang)/|/sysroot/|\.sdk/usr/|/share/cmake[^/]*/Modules/)"
      R"(|^/usr/include/(?:[\w-]+-gnu/)?(?:bits/|sys/|\w+\.h$)|/lib(?:64)?/python\d[\d.]*t?/)"
      R"(|(?i:/(?:Microsoft Visual Studio[^/]*|Windows Kits|NVIDIA GPU Computing Toolkit)/)"
      R"(|/(?:python\d*|\w*conda\d?|envs/[^/]+)/+lib/.*\.py$)|/cuda[-\d.]*/(?:bin|include|targets)/)");
  return toolchain.FoundIn(path);
}

bool IsLibraryPath(std::string_view path) {
  static const Pattern library(
      R"(^/usr/(?:local/)?(?:include|lib\w*|share|opt|Cellar)/|^/(?:nix|gnu)/store/)"
      R"(|^/opt/(?:homebrew|local|rocm[^/]*|intel|ros|nvidia|rh)/|(?i:/Program Files[^/]*/))"
      R"(|/(?:[\w.]*conda\d?|mini(?:forge|mamba)\d?|m(?:icrom)?amba\w*|envs/[^/]+|\.local|libtorch)/+)"
      R"((?:Library/+)?(?:include|lib|share|targets)/|/vcpkg(?:/installed|_installed)/)"
      R"(|/\.(?:conan2?|cargo|linuxbrew)/|/opt/spack/)");
  return library.FoundIn(path);
}

// The programs that run a project's set-up or tests, and raise errors on its behalf.
bool RunsOthersCode(std::string_view package) {
  static const Pattern runner(
      "^(?:pip|setuptools|wheel|build|pyproject_hooks|Cython|_pytest|pluggy|IPython)$");
  return runner.FoundIn(package);
}

std::string_view FrameAtFault(const std::vector<Frame>& frames) {
  // The package that raised the error on purpose, about the way that it was used.
  std::optional<std::string> raiser;
  for (std::size_t index = frames.size(); index-- > 0;) {
    const Frame& frame = frames[index];
    const Origin origin = OriginOf(frame.file);
    // A compiled module names its source as it lay on the machine that built it.
    if (origin.owner == Origin::Owner::kToolchain || frame.file.starts_with("<frozen") ||
        frame.file.ends_with(".pyx") || frame.file.ends_with(".pxd")) {
      continue;
    }
    if (origin.owner != Origin::Owner::kPackage) return frame.file;
    if (!raiser) {
      // A wrapper hands its caller's arguments on as they are, or has inspect check them.
      static const Pattern hands_on(R"(\((?:self, )?(?:\*\w+, )+\*\*\w+\)$)");
      const bool raises = frame.source.starts_with("raise ") || frame.function == "__getattr__" ||
                          (index + 1 < frames.size() ? frames[index + 1].function == "bind"
                                                     : hands_on.FoundIn(frame.source));
      raiser = raises ? origin.name : "";
    }
    if (origin.name != *raiser && !RunsOthersCode(origin.name)) return frame.file;
  }
  return {};
}

}  // namespace

Origin OriginOf(std::string_view log_path, std::string_view real_root) {
  const std::string path = ReplaceAll(log_path, "\\", "/");
  const std::string root = ReplaceAll(real_root, "\\", "/") + "/";
  const bool below = root.size() > 2 && EqualsIgnoringCase(path.substr(0, root.size()), root);
  if (std::optional<Origin> origin = PackageOrigin(path, below ? root.size() - 1 : 0)) {
    return *origin;
  }
  if (below) return {};
  if (IsToolchainPath(path)) return {Origin::Owner::kToolchain};
  if (IsLibraryPath(path)) return {Origin::Owner::kLibrary, "", path.substr(0, path.rfind('/'))};
  return {};
}

std::string_view FileAtFault(const Message& message,
                             const std::function<bool(std::string_view)>& lies_outside) {
  static const Pattern check(R"(#error|static.assert|^'[^']+'$)");
  static const Pattern use("^(?:in expansion of macro|required from|in instantiation of)");
  if (!message.frames.empty()) return FrameAtFault(message.frames);
  const auto owner_of = [&](std::string_view file) {
    const Origin::Owner owner = OriginOf(file).owner;
    const bool is_elsewhere =
        owner == Origin::Owner::kProject && lies_outside && !file.empty() && lies_outside(file);
    return is_elsewhere ? Origin::Owner::kLibrary : owner;
  };
  const Origin::Owner owner = owner_of(message.file);
  if (owner == Origin::Owner::kProject || owner == Origin::Owner::kDownload) return message.file;
  for (const Message& note : message.notes) {
    const Origin::Owner user = owner_of(note.file);
    if (use.FoundIn(note.text) && user != owner && user != Origin::Owner::kToolchain) {
      return note.file;
    }
  }
  // Clang quotes the directive on the next line, and so leaves just the wording to go by.
  const bool rejects_flags = check.FoundIn(message.text) || message.code == "C1189" ||
                             message.text.find("C++") != std::string::npos;
  return rejects_flags ? std::string_view() : message.file;
}

std::string_view OwnerName(Origin::Owner owner) {
  static constexpr auto kNames =
      std::to_array<std::string_view>({"project", "toolchain", "library", "package", "download"});
  return kNames.at(static_cast<std::size_t>(owner));
}

}  // namespace mlpatch
