#ifndef MLPATCH_LOG_ORIGIN_H_
#define MLPATCH_LOG_ORIGIN_H_

#include <functional>
#include <string>
#include <string_view>

#include "log/message.h"

namespace mlpatch {

// Whose file a path in a log names.
struct Origin {
  enum class Owner {
    kProject,    // Nothing says that it is anyone else's.
    kToolchain,  // The compiler's, the system's, CMake's or Python's own.
    kLibrary,    // An installed header or CMake file.
    kPackage,    // An installed Python package.
    kDownload,   // A source package that pip or uv has unpacked into a temporary folder.
  };

  Owner owner = Owner::kProject;
  // For a package or a download: its name, where the path shows it.
  std::string name{};
  // For a library or a package: the folder in which to make a fix, if there is one.
  std::string folder{};

  // Whether the cure is to change or replace something other than the project.
  bool foreign() const { return owner > Owner::kToolchain; }
};

// Below `real_root`, the absolute path of the project, only an environment of packages is foreign.
Origin OriginOf(std::string_view log_path, std::string_view real_root = {});

// The file whose code is at fault, or empty. That is the caller of a function that raises, and the
// user of a library's macro or template; a header's #error finds fault with the build's flags.
// `lies_outside` knows the libraries that the look of a path does not give away.
std::string_view FileAtFault(const Message& message,
                             const std::function<bool(std::string_view)>& lies_outside = {});

// "project", "toolchain", "library", "package" or "download".
std::string_view OwnerName(Origin::Owner owner);

}  // namespace mlpatch

#endif  // MLPATCH_LOG_ORIGIN_H_
