// The only functions of mlpatch that look at this machine, and start processes.

#ifndef MLPATCH_HOST_H_
#define MLPATCH_HOST_H_

#include <filesystem>
#include <functional>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "mlpatch/diagnosis.h"
#include "mlpatch/export.h"
#include "mlpatch/options.h"
#include "mlpatch/render.h"
#include "mlpatch/report.h"

namespace mlpatch {

// What Probe found.
struct Machine {
  // The toolchain, as Options::facts takes it.
  std::map<std::string, std::string> facts{};
  // The Linux distribution and those that it derives from, such as "ubuntu debian", or empty.
  std::string distribution{};
  // A conda environment is active.
  bool conda = false;
  // The programs that were passed over, and why.
  std::vector<std::string> remarks{};
};

// Reads this machine's toolchain. Each program gets a time limit, and none that lies inside `tree`
// is run. Python packages are read, and never imported.
MLPATCH_API Machine Probe(const std::filesystem::path& tree = {});

// `options` as --probe leaves them. The facts that they already state go first.
MLPATCH_API Options WithMachine(Options options, const Machine& machine);

// Where a build's output goes, as it comes.
enum class BuildOutput {
  kPassThrough,    // To this process's standard output and standard error.
  kStandardError,  // All of it to standard error.
  kHidden,
};

struct BuildSettings {
  // A program, looked for on PATH, and its arguments. It gets this process's input and environment.
  std::vector<std::string> command{};
  // Where it runs. Empty for the current folder.
  std::filesystem::path folder{};
  // How often to repair and build again.
  int max_rounds = 30;
  BuildOutput output = BuildOutput::kPassThrough;
  // While a build runs, catches the signals that ask this process to stop and passes them on. This
  // is for a program that does nothing else, and for one call at a time. Without it, a build is
  // ended when Options::interrupted says so.
  bool relay_signals = false;

  // Given a copy of the output, in pieces of any size, on the calling thread.
  std::function<void(std::string_view bytes)> on_output{};
  // Told before each further build what this round changed, and what all rounds have. The round's
  // notices say what it took back.
  std::function<void(const Report& round, const Report& total)> on_repair{};
  // If the tree turns out to be a build folder of CMake or configure, repairs the sources that it
  // is built from. Report::root then names them.
  bool find_sources = false;
};

struct BuildResult {
  // Of the last build, as a shell reports it: 128 + N after signal N, and 126 or 127 if the program
  // did not start.
  int status = 0;
  // Why the program did not start. Empty if it did.
  std::string start_failure{};
  bool interrupted = false;
  // How many builds were run.
  int builds = 0;
  // Why the last build failed. Empty if it passed, or was interrupted.
  Diagnosis diagnosis{};
  // What all rounds changed, and what the last one could not. Its `ok` says that the build passed.
  Report report{};
};

// Builds and, for as long as the build fails and Repair changes `root`, builds again. A repair that
// leaves its error standing is taken back, and the next one is tried. An Error may
// come after earlier rounds have changed the tree; Options::changed tells.
MLPATCH_API BuildResult RunBuild(const std::filesystem::path& root, const BuildSettings& settings,
                                 const Options& options = {});

MLPATCH_API std::string Render(const Machine& machine, const Style& style = {});
// In text, empty for a build that passed as it was.
MLPATCH_API std::string Render(const BuildResult& result, const Style& style = {});

}  // namespace mlpatch

#endif  // MLPATCH_HOST_H_
