#include "plan/fix_planner.h"

#include <algorithm>
#include <optional>
#include <tuple>
#include <utility>

#include "plan/evaluate.h"
#include "plan/scan.h"
#include "plan/select.h"
#include "tree/parallel.h"

namespace mlpatch {
namespace {

// A job's way through the plan.
struct Progress {
  Job* job = nullptr;
  Evaluation standing;
  // Where it was made: the files and lines that it changed.
  std::optional<Outcome> made{};
  Outcome finished{};
};

// Nothing is left that an edit could do, although a declined place may be left for a person.
bool IsDone(const Outcome& outcome) {
  return IsSatisfied(outcome.state) ||
         (outcome.state == State::kUnmatched && !outcome.declined.empty());
}

class Planner {
 public:
  Planner(std::vector<Job>& jobs, const Request& request, SourceCache& sources, Overlay& work)
      : request_(request), sources_(sources), work_(work) {
    jobs_.resize(jobs.size());
    ForEachIndex(
        jobs.size(),
        [&](std::size_t index) {
          jobs_[index] = {&jobs[index], Evaluate(jobs[index], request.facts, sources, work, {})};
        },
        {}, 2);
    for (const Progress& each : jobs_) HoldIfExcluded(each);
  }

  Plan Run() && {
    Plan plan;
    // Each failed try turns a fix into a conflict, so this ends.
    while (!TrySteps(plan.steps)) plan.steps.clear();
    for (const Step& step : plan.steps) {
      for (const Change& change : step.changes) work_.Put(change.path, change.after);
    }
    std::set<FixPtr> satisfied;
    for (const Progress& each : jobs_) {
      if (IsDone(each.finished)) satisfied.insert(each.job->fix);
    }
    for (const Progress& each : jobs_) {
      // A vendored copy that a fix does not concern is no failure if another copy has the fix.
      const bool is_spare = each.job->one_of_several &&
                            each.finished.state == State::kNotApplicable &&
                            satisfied.contains(each.job->fix);
      plan.results.push_back(PlannedResultOf(each, each.job->demanded && !is_spare));
    }
    std::ranges::stable_sort(plan.results, {}, [](const PlannedResult& each) {
      return std::tie(each.standing.root, each.standing.id);
    });
    return plan;
  }

 private:
  void HoldIfExcluded(const Progress& each) const {
    if (!request_.excluded || each.job->demanded) return;
    for (const Change& change : each.standing.changes) {
      for (TreePath path = change.path; !path.is_root(); path = path.parent()) {
        if (!request_.excluded(path)) continue;
        each.job->held_because = "it edits " + change.path.str() + ", which is excluded";
      }
    }
  }

  static bool MayBeMade(const Progress& each) {
    return each.job->selected() && each.standing.outcome.state != State::kConflict;
  }

  Evaluation Reevaluate(const Progress& each, const Tree& trial,
                        const std::set<TreePath>& changed) const {
    if (request_.read_only && !MayBeMade(each)) return each.standing;
    // Any other new file may stand in the way of one that this job creates.
    const auto is_creation = [](const Change& change) { return !change.before.exists(); };
    const bool creates = std::ranges::any_of(each.standing.changes, is_creation);
    const auto matters = [&](const TreePath& path) { return creates || each.job->DependsOn(path); };
    if (std::ranges::none_of(each.job->Within(changed), matters)) return each.standing;
    return Evaluate(*each.job, request_.facts, sources_, trial, changed);
  }

  // Makes the selected fixes in turn, and goes round until all is quiet, since one fix may call for
  // another. The quiet round is the proof. False if a fix failed it, and is now a conflict.
  bool TrySteps(std::vector<Step>& steps) {
    Overlay trial(&work_);
    std::set<TreePath> changed;
    for (Progress& each : jobs_) each.made.reset();
    for (bool quiet = false; !quiet;) {
      quiet = true;
      for (Progress& each : jobs_) {
        Evaluation now = Reevaluate(each, trial, changed);
        each.finished = now.outcome;
        if (each.made || !MayBeMade(each) || now.outcome.state != State::kNeeded) continue;
        for (const Change& change : now.changes) {
          trial.Put(change.path, change.after);
          changed.insert(change.path);
        }
        steps.push_back({each.job->fix->info.id, each.job->root, false, std::move(now.changes)});
        each.made = std::move(now.outcome);
        quiet = false;
      }
    }
    return std::all_of(jobs_.begin(), jobs_.end(),
                       [&](Progress& each) { return Prove(each, steps); });
  }

  bool Prove(Progress& each, const std::vector<Step>& steps) {
    const State before = each.standing.outcome.state;
    const State after = each.finished.state;
    if (!MayBeMade(each)) {
      if (before == State::kConflict) each.finished = each.standing.outcome;
      return true;
    }
    // A fix whose defect another one removed may be left without evidence of its own.
    const bool fine = each.made ? IsDone(each.finished) : after != State::kConflict;
    if (fine || steps.empty()) return true;
    std::string reason =
        each.made ? "the fix does not hold once it is made" : "another fix collides with it";
    if (after == State::kNeeded) reason += ": it would be made again on every run";
    if (!each.finished.reason.empty()) reason += ": " + each.finished.reason;
    reason += "; add --skip " + each.job->fix->info.id;
    each.standing = {
        {State::kConflict, std::move(reason), each.made.value_or(each.finished).files}};
    return false;
  }

  FixResult ResultOf(const Job& job, Outcome outcome) const {
    const bool unsure = outcome.state == State::kUnmatched || outcome.state == State::kConflict;
    if (unsure && !job.in_range && !job.selected()) {
      outcome = {State::kNotApplicable, "meant for versions " + job.fix->versions.text()};
    }
    if (outcome.state == State::kNeeded) outcome.reason = job.held_because;
    // The scan may have stopped at any file.
    if (!request_.list_held_files && !job.selected() && job.fix->tree_wide()) {
      if (outcome.state == State::kNeeded) outcome = {State::kNeeded, outcome.reason};
      if (outcome.state == State::kNotApplicable) outcome = {State::kNotApplicable};
    }
    if (!job.too_large.empty() && outcome.state != State::kNeeded &&
        outcome.state != State::kConflict) {
      const std::string& path = job.too_large.front().str();
      outcome = {State::kUnmatched,
                 path + " is too large to scan; exclude it in mlpatch.toml",
                 {{path}},
                 std::move(outcome.declined)};
    }
    const FixInfo& info = job.fix->info;
    const bool has_use = outcome.state == State::kNeeded || outcome.state == State::kApplied;
    return {.id = info.id,
            .root = job.root.Display(),
            .state = outcome.state,
            .reason = std::move(outcome.reason),
            .selected = job.selected(),
            .files = std::move(outcome.files),
            .next_steps = has_use ? info.next_steps : std::vector<std::string>(),
            .summary = info.summary,
            .declined = std::move(outcome.declined),
            .ruled_out = job.ruled_out,
            .behaviour = info.behaviour};
  }

  PlannedResult PlannedResultOf(const Progress& each, bool demanded) const {
    const Job& job = *each.job;
    FixResult standing = ResultOf(job, each.standing.outcome);
    FixResult finished = ResultOf(job, each.finished);
    if (each.made) {
      finished.changed = true;
      finished.files = each.made->files;
      finished.next_steps = job.fix->info.next_steps;
    }
    const bool unmet = demanded && !IsSatisfied(finished.state) &&
                       (!IsDone(each.finished) || !job.too_large.empty());
    finished.failed = unmet || (job.selected() && finished.state == State::kConflict);
    standing.failed = finished.failed;

    // With a list of required fixes, what a newer catalog knows besides cannot fail the gate.
    const bool gated = job.selected() && !request_.required;
    const bool defective = standing.state == State::kNeeded || standing.state == State::kConflict;
    const bool fails_gate = demanded ? !IsSatisfied(standing.state) : gated && defective;
    return {std::move(standing), std::move(finished), fails_gate};
  }

  const Request& request_;
  SourceCache& sources_;
  Overlay& work_;
  std::vector<Progress> jobs_;
};

}  // namespace

Plan PlanFixes(const Catalog& catalog, const Request& request, const Tree& tree, Overlay& work) {
  Listing listing(tree, request.excluded);
  SourceCache sources([&]() -> const std::vector<TreePath>& { return listing.All(); });
  Selection selection = Select(catalog, request, tree, listing);
  const ScanSummary scan = Scan(selection.jobs, request, tree, listing, sources);
  Plan plan = Planner(selection.jobs, request, sources, work).Run();
  plan.projects = std::move(selection.projects);
  if (selection.whole_catalog) plan.files_read = scan.files_read;
  plan.notices = listing.Notices(request.tree_argument);
  plan.notices.insert(plan.notices.end(), scan.notices.begin(), scan.notices.end());
  for (const Job& job : selection.jobs) {
    if (!job.first_files_only) continue;
    plan.notices.push_back(
        job.fix->info.id + " was checked only in the " + job.fix->first_files->description +
        " that it read when the tree was locked; lock again to check all its files");
  }
  return plan;
}

}  // namespace mlpatch
