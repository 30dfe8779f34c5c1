#include "diagnose/error_list.h"

#include <algorithm>
#include <utility>

#include "text/lines.h"

namespace mlpatch {
namespace {

// These bound the memory that any log can take.
constexpr std::size_t kMaxErrors = 256;
constexpr std::size_t kMaxProbes = 32;
constexpr std::size_t kMaxDefects = 2000;

// In lines after a missing program: how soon an error is taken to come of it, how soon a wrapper
// reports the shell's status, and how long a build that never fails must go on.
constexpr std::int64_t kNextErrorLines = 3;
constexpr std::int64_t kStatusLines = 60;
constexpr std::int64_t kGoesOnLines = 5;

bool IsProbe(Sign sign) { return sign == Sign::kNoSuchPackage || sign == Sign::kNoSuchProgram; }

}  // namespace

LogError* ErrorList::Add(LogError error) {
  const bool probe = IsProbe(error.sign);
  // CMake goes on to write its files after an error, and fails all the same.
  const bool fails = error.sign >= Sign::kStepFailed || error.message.tool == Message::Tool::kCMake;
  JudgeProbesBy(error);
  if (error.Telling() && !probe) last_cause_ = lines_;
  if (fails) last_failure_ = lines_;
  ends_well_ = false;
  if (error.pip.package != pip_package_ && !error.pip.package.empty()) {
    pip_package_ = error.pip.package;
    pip_start_ = {entries_.size(), defects_.size()};
  }

  std::vector<std::pair<const Fix*, const Advice*>> owners;
  owners.reserve(error.symptoms.size());
  for (const SymptomMatch& symptom : error.symptoms)
    owners.emplace_back(symptom.fix, symptom.advice);
  const Origin::Owner owner = owners.empty() ? Origin::Owner::kProject : error.Whose().owner;
  const bool fresh =
      entries_.size() < kMaxErrors && (!probe || probes_.size() < kMaxProbes) &&
      keys_.emplace(std::move(owners), error.sign, owner, probe ? error.where.excerpt : "").second;
  if (fresh) {
    if (probe) probes_.push_back(entries_.size());
    entries_.push_back({std::move(error), lines_});
  }
  if (fails) failed_ = {entries_.size(), defects_.size()};
  return fresh ? &entries_.back().error : nullptr;
}

void ErrorList::JudgeProbesBy(const LogError& error) {
  const bool cause = error.Telling() && !IsProbe(error.sign);
  for (const std::size_t index : probes_) {
    Entry& probe = entries_[index];
    if (probe.fatal) continue;
    const std::int64_t distance = lines_ - probe.lines_before;
    if (probe.error.sign == Sign::kNoSuchPackage) {
      probe.fatal = cause && FollowsFromMissingPackage(error.where.excerpt);
    } else if (error.sign == Sign::kStepFoundNoProgram) {
      probe.fatal = distance <= kStatusLines;
    } else {
      probe.fatal = error.sign != Sign::kNoSuchProgram && distance <= kNextErrorLines;
    }
    if (probe.fatal) last_cause_ = std::max(last_cause_, probe.lines_before);
  }
}

void ErrorList::AddDefect(Defect defect) {
  if (defects_.size() < kMaxDefects && defect_keys_.emplace(defect.id, defect.error).second) {
    without_step_.push_back(defects_.size());
    defects_.push_back(std::move(defect));
  }
}

void ErrorList::NameStep(const LogValues& step) {
  for (const std::size_t index : std::exchange(without_step_, {})) {
    Defect& defect = defects_[index];
    defect.values.insert(step.begin(), step.end());
    if (defect.by_flag)
      defect.error +=
          ":" + ValueOrEmpty(step, "step_folder") + ":" + ValueOrEmpty(step, "step_target");
  }
}

void ErrorList::Pass(Sign sign, std::string_view text) {
  if (sign == Sign::kTargetBuilt) {
    ends_well_ = true;
    return;
  }
  // An old pip that fails to build a wheel installs the package another way.
  if (!pip_package_.empty() && text.starts_with("Successfully installed ") &&
      ReplaceAll(LowerAscii(text), "_", "-").find(" " + pip_package_ + "-") != std::string::npos) {
    failed_ = {std::min(failed_.entries, pip_start_.entries),
               std::min(failed_.defects, pip_start_.defects)};
  }
  DropFrom(failed_);
}

void ErrorList::DropFrom(Mark mark) {
  if (mark.entries == entries_.size() && mark.defects == defects_.size()) return;
  entries_.resize(mark.entries);
  defects_.resize(mark.defects);
  std::erase_if(probes_, [&](std::size_t index) { return index >= mark.entries; });
  std::erase_if(without_step_, [&](std::size_t index) { return index >= mark.defects; });
  // The same error may yet be fatal in a later step.
  keys_.clear();
  defect_keys_.clear();
}

bool ErrorList::Survived(const Entry& entry) const {
  if (!IsProbe(entry.error.sign) || entry.fatal) return false;
  if (last_cause_ > entry.lines_before) return true;
  return last_failure_ < entry.lines_before && lines_ - entry.lines_before >= kGoesOnLines;
}

ErrorList::Remaining ErrorList::Finish() {
  if (ends_well_) DropFrom(failed_);
  Remaining remaining{{}, std::move(defects_)};
  for (Entry& entry : entries_) {
    if (!Survived(entry)) remaining.errors.push_back(std::move(entry.error));
  }
  return remaining;
}

}  // namespace mlpatch
