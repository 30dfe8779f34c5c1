#ifndef MLPATCH_FIX_INFO_H_
#define MLPATCH_FIX_INFO_H_

#include <string>
#include <vector>

namespace mlpatch {

enum class Safety {
  kSafe,         // Made whenever the version is in range.
  kConditional,  // Made when the facts or a log call for it.
  kOptIn,        // Made only when named.
};

enum class Evidence {
  kReproduced,    // The real tool or library gave the error before the edit, and not after it.
  kSeenUpstream,  // The fixing commit was read.
  kReported,      // Known from an issue or a distribution's patch.
};

// A fix's manual page.
struct FixInfo {
  std::string id{};
  std::string summary{};
  std::string why{};
  std::vector<std::string> links{};
  Evidence evidence = Evidence::kReported;
  // A range such as ">=1.5, <1.8". Empty means every version.
  std::string versions{};
  Safety safety = Safety::kOptIn;
  // The facts that select a conditional fix, such as "cmake >=4".
  std::string when{};
  std::vector<std::string> symptoms{};
  // The paths and patterns that it may edit.
  std::vector<std::string> files{};
  std::vector<std::string> next_steps{};
  // How the program may behave differently afterwards. Empty if no difference is known.
  std::string behaviour{};
};

}  // namespace mlpatch

#endif  // MLPATCH_FIX_INFO_H_
