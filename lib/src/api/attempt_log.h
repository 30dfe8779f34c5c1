#ifndef MLPATCH_API_ATTEMPT_LOG_H_
#define MLPATCH_API_ATTEMPT_LOG_H_

#include <functional>
#include <string>
#include <vector>

#include "api/repair.h"

namespace mlpatch {

// What the rounds of one build loop have made, and what the builds after them have shown of it.
class AttemptLog {
 public:
  using TakeBackEdits = std::function<bool(const std::vector<RecordedEdit>&)>;

  void Add(RepairRound round);

  struct Judgement {
    // The attempts that were taken back.
    std::vector<Attempt> undone;
    // The diagnosis no longer fits the tree: one of them had broken the build, or moved its lines.
    bool diagnosis_is_void = false;
  };
  // Notes the attempts that `diagnosis` shows to have been in vain, and has them taken back.
  Judgement Judge(const Diagnosis& diagnosis, const TakeBackEdits& take_back);
  // For when nothing more can be tried. A last resort is taken back if errors of its kind remain,
  // or one of no known cause: it may be that cause.
  std::vector<Attempt> GiveUp(const Diagnosis& diagnosis, const TakeBackEdits& take_back);

  const Refuted& refuted() const { return refuted_; }
  // The changes that stand, one result for each fix and root.
  std::vector<FixResult> Standing() const;
  // What was taken back, and why.
  const std::vector<std::string>& notices() const { return notices_; }

 private:
  std::vector<RecordedEdit> EditsOf(const Attempt& attempt, std::size_t round) const;
  void Forget(const Attempt& attempt, RepairRound& round, const std::string& why);

  std::vector<RepairRound> rounds_;
  Refuted refuted_;
  std::vector<std::string> notices_;
};

}  // namespace mlpatch

#endif  // MLPATCH_API_ATTEMPT_LOG_H_
