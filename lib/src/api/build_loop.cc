#include <algorithm>
#include <utility>

#include "api/attempt_log.h"
#include "api/repair.h"
#include "host/process.h"
#include "mlpatch/error.h"
#include "mlpatch/host.h"
#include "tree/build_folder.h"
#include "tree/path.h"
#include "write/stale_objects.h"

namespace mlpatch {
namespace {

// Builds, diagnoses, takes back what did not help, repairs and builds again.
class BuildLoop {
 public:
  BuildLoop(std::filesystem::path root, const BuildSettings& settings, Options options)
      : root_(std::move(root)),
        folder_(settings.folder.empty() ? "." : settings.folder),
        settings_(settings),
        options_(std::move(options)) {
    // One fix in conflict is no reason to hold back the others, which the next build may need.
    options_.keep_going = true;
    options_.changed = [this, tell = std::move(options_.changed)] {
      changed_ = true;
      if (tell) tell();
    };
    if (options_.machine.empty()) options_.machine = WithMachine({}, Probe(root_)).machine;
    result_.report.operation = Operation::kApply;
    result_.report.root = root_;
  }

  BuildResult Run() && {
    while (Build() && Mend()) continue;
    result_.report.ok = result_.status == 0;
    return std::move(result_);
  }

 private:
  // Whether the build ran and failed by itself.
  bool Build() {
    Diagnosis diagnosis;
    CommandExit exit = RunLive(settings_, options_.interrupted, [&](std::istream& output) {
      diagnosis = DiagnoseHere(
          output, folder_, root_, [this] { return FindRoot(); }, options_);
    });
    const bool failed = exit.status != 0 && !exit.interrupted && exit.start_failure.empty();
    ++result_.builds;
    result_.status = exit.status;
    result_.interrupted = exit.interrupted;
    result_.start_failure = std::move(exit.start_failure);
    result_.diagnosis = failed ? std::move(diagnosis) : Diagnosis();
    return failed;
  }

  // The first build may be what makes a build folder of the root.
  std::filesystem::path FindRoot() {
    if (settings_.find_sources && result_.builds == 0)
      root_ = SourcesBuiltIn(root_).value_or(root_);
    result_.report.root = root_;
    return root_;
  }

  // Whether the tree has changed, if only by finishing what a killed run had begun.
  bool Mend() {
    changed_ = false;
    const std::size_t known = attempts_.notices().size();
    const auto take_back = [&](const auto& edits) { return TakeBack(root_, edits, options_); };
    AttemptLog::Judgement judgement = attempts_.Judge(result_.diagnosis, take_back);
    const bool last = result_.builds > settings_.max_rounds;
    // A tree that is as it was before an attempt would only fail as it did then.
    changed_ = judgement.diagnosis_is_void && !last;
    Options options = options_;
    options.dry_run = options.dry_run || last;
    RepairRound round =
        RepairOnce(root_, judgement.diagnosis_is_void ? Diagnosis() : result_.diagnosis, options,
                   &attempts_.refuted());
    if (!changed_ && !last) {
      std::ranges::move(attempts_.GiveUp(result_.diagnosis, take_back),
                        std::back_inserter(judgement.undone));
    }
    if (std::ranges::any_of(round.attempts, &Attempt::outdates_objects) ||
        std::ranges::any_of(judgement.undone, &Attempt::outdates_objects)) {
      OutdateObjects(root_, root_);
      if (settings_.find_sources) OutdateObjects(folder_, root_);
    }
    Report report = round.report;
    attempts_.Add(std::move(round));
    Total(report);
    if (!options_.dry_run && std::ranges::any_of(report.fixes, &FixResult::would_change)) {
      result_.report.notices.push_back("stopped at --max-rounds " +
                                       std::to_string(settings_.max_rounds) + " with more to fix");
    }
    if (!changed_ || (options_.interrupted && options_.interrupted())) return false;
    report.notices.assign(attempts_.notices().begin() + static_cast<std::ptrdiff_t>(known),
                          attempts_.notices().end());
    if (settings_.on_repair) settings_.on_repair(report, result_.report);
    return true;
  }

  // The total holds the changes that stand, and what the last round found.
  void Total(const Report& round) {
    Report& total = result_.report;
    total.fixes = attempts_.Standing();
    total.undoable = options_.undo && !total.fixes.empty();
    total.notices = attempts_.notices();
    // What a round says beside its repairs may no longer hold after the next build.
    if (!changed_) total.fixes.insert(total.fixes.end(), round.fixes.begin(), round.fixes.end());
    if (std::ranges::none_of(round.fixes, &FixResult::changed))
      total.notices.insert(total.notices.end(), round.notices.begin(), round.notices.end());
    if (!round.projects.empty()) total.projects = round.projects;
    if (round.undoable) total.next_command = round.next_command;
    if (!total.undoable) total.next_command.clear();
    total.recovered = total.recovered || round.recovered;
  }

  std::filesystem::path root_;
  std::filesystem::path folder_;
  const BuildSettings& settings_;
  Options options_;
  AttemptLog attempts_;
  // In the present round.
  bool changed_ = false;
  BuildResult result_;
};

}  // namespace

BuildResult RunBuild(const std::filesystem::path& root, const BuildSettings& settings,
                     const Options& options) {
  if (settings.command.empty()) throw Error(ErrorCode::kUsage, "", "no command to run");
  if (std::error_code unknown;
      !settings.folder.empty() && !std::filesystem::is_directory(settings.folder, unknown)) {
    throw Error(ErrorCode::kRead, PathBytes(settings.folder),
                "there is no such folder to build in");
  }
  return BuildLoop(root, settings, options).Run();
}

}  // namespace mlpatch
