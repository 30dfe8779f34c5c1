#include "api/attempt_log.h"

#include <fmt/format.h>

#include <algorithm>

#include "log/paths.h"

namespace mlpatch {
namespace {

void AddFile(const FileLines& file, std::vector<FileLines>& files) {
  const auto same = std::ranges::find(files, file.path, &FileLines::path);
  if (same == files.end()) {
    files.push_back(file);
  } else {
    same->lines.insert(same->lines.end(), file.lines.begin(), file.lines.end());
    std::ranges::sort(same->lines);
    same->lines.erase(std::unique(same->lines.begin(), same->lines.end()), same->lines.end());
  }
}

bool StillShows(const Diagnosis& diagnosis, const std::string& id, const std::string& error) {
  const auto of_fix = diagnosis.errors_of_fixes.find(id);
  if (of_fix != diagnosis.errors_of_fixes.end()) return of_fix->second == error;
  return std::ranges::any_of(diagnosis.defects, [&](const Defect& defect) {
    return defect.id == id && defect.error == error;
  });
}

bool MayHaveMovedLines(const Attempt& attempt, const Diagnosis& diagnosis) {
  if (attempt.errors.front().before != attempt.errors.front().after) return true;
  return std::ranges::any_of(diagnosis.defects, [&](const Defect& defect) {
    return defect.id != attempt.id && !defect.last_resort &&
           std::ranges::any_of(attempt.files, [&](const auto& file) {
             return LogPathName(file) == LogPathName(defect.path);
           });
  });
}

}  // namespace

void AttemptLog::Add(RepairRound round) {
  std::erase_if(round.report.fixes, [](const FixResult& each) { return !each.changed; });
  rounds_.push_back(std::move(round));
}

AttemptLog::Judgement AttemptLog::Judge(const Diagnosis& diagnosis,
                                        const TakeBackEdits& take_back) {
  Judgement judgement;
  // A build stops at its first failure, so an attempt may be reached only many rounds later.
  for (std::size_t round = rounds_.size(); round-- > 0;) {
    for (const Attempt& attempt : std::vector(rounds_[round].attempts)) {
      const bool harmful = std::ranges::any_of(diagnosis.defects, [&](const Defect& defect) {
        return std::ranges::count(attempt.undone_by, defect.id) > 0;
      });
      for (const Attempt::Error& error : attempt.errors) {
        if (harmful || StillShows(diagnosis, attempt.id, error.after))
          refuted_.emplace(attempt.id, attempt.remedy, error.before);
      }
      // One that has cured its first error is of use, whatever else stands.
      if (!harmful && !StillShows(diagnosis, attempt.id, attempt.errors.front().after)) continue;
      const std::vector<RecordedEdit> edits = EditsOf(attempt, round);
      if (edits.empty() || !take_back(edits)) continue;
      Forget(attempt, rounds_[round], harmful ? "it led to another error" : "its error stood");
      judgement.undone.push_back(attempt);
      judgement.diagnosis_is_void =
          judgement.diagnosis_is_void || harmful || MayHaveMovedLines(attempt, diagnosis);
    }
  }
  return judgement;
}

std::vector<Attempt> AttemptLog::GiveUp(const Diagnosis& diagnosis,
                                        const TakeBackEdits& take_back) {
  std::vector<Attempt> undone;
  for (std::size_t round = rounds_.size(); round-- > 0;) {
    for (const Attempt& attempt : std::vector(rounds_[round].attempts)) {
      const bool still_fails = std::ranges::count(diagnosis.defects, attempt.id, &Defect::id) > 0;
      const bool suspect = attempt.last_resort && (still_fails || diagnosis.findings.empty());
      if (!suspect || !take_back(EditsOf(attempt, round))) continue;
      refuted_.emplace(attempt.id, attempt.remedy, attempt.errors.front().before);
      Forget(attempt, rounds_[round], "the build still failed");
      undone.push_back(attempt);
    }
  }
  return undone;
}

std::vector<RecordedEdit> AttemptLog::EditsOf(const Attempt& attempt, std::size_t round) const {
  std::vector<RecordedEdit> edits;
  for (const std::string& path : attempt.files) {
    const auto has_it = [&](const RepairRound& each) {
      return std::ranges::any_of(each.report.fixes, [&](const FixResult& result) {
        return result.id == attempt.id &&
               std::ranges::count(result.files, path, &FileLines::path) > 0;
      });
    };
    if (!has_it(rounds_[round])) continue;
    const auto later = rounds_.begin() + static_cast<std::ptrdiff_t>(round) + 1;
    edits.push_back(
        {attempt.id, path, static_cast<int>(std::count_if(later, rounds_.end(), has_it))});
  }
  return edits;
}

// One record holds all that a repair did to a file in a round. The attempts that go with this one
// are not refuted, and are made again if their errors come back.
void AttemptLog::Forget(const Attempt& attempt, RepairRound& round, const std::string& why) {
  const std::size_t others = attempt.files.size() - 1;
  notices_.push_back(fmt::format("{} was tried in {}{} and taken back, since {}", attempt.id,
                                 *attempt.files.begin(),
                                 others > 0 ? fmt::format(" and {} more", others) : "", why));
  for (FixResult& result : round.report.fixes) {
    if (result.id != attempt.id) continue;
    std::erase_if(result.files,
                  [&](const FileLines& file) { return attempt.files.contains(file.path); });
    for (const DeclinedPlace& place : result.declined) {
      notices_.push_back(
          fmt::format("{} declined {}:{}: {}", result.id, place.path, place.line, place.reason));
    }
  }
  std::erase_if(round.report.fixes, [](const FixResult& each) { return each.files.empty(); });
  std::erase_if(round.attempts, [&](const Attempt& other) {
    return other.id == attempt.id && std::ranges::includes(attempt.files, other.files);
  });
}

std::vector<FixResult> AttemptLog::Standing() const {
  std::vector<FixResult> total;
  for (const RepairRound& round : rounds_) {
    for (const FixResult& result : round.report.fixes) {
      const auto earlier = std::ranges::find_if(total, [&](const FixResult& other) {
        return other.id == result.id && other.root == result.root;
      });
      if (earlier == total.end()) {
        total.push_back(result);
      } else {
        for (const FileLines& file : result.files) AddFile(file, earlier->files);
        earlier->declined = result.declined;
      }
    }
  }
  return total;
}

}  // namespace mlpatch
