#ifndef MLPATCH_DIAGNOSE_ERROR_LIST_H_
#define MLPATCH_DIAGNOSE_ERROR_LIST_H_

#include <cstdint>
#include <set>
#include <string>
#include <string_view>
#include <tuple>
#include <vector>

#include "diagnose/log_error.h"

namespace mlpatch {

// Keeps the errors of a log that the build did not survive, in bounded memory.
//
// An error is survived if its step passes before any step fails. A missing program or package is
// survived too if the build goes on to fail for another reason, or goes on and does not fail.
class ErrorList {
 public:
  // Takes each line that is not a counter of progress.
  void CountLine() { ++lines_; }

  // Takes each error in order. Gives its place in the list, which lasts until Pass or until another
  // is given, or null if it repeats an earlier error.
  LogError* Add(LogError error);
  // Takes a defect of the error that is added next. If a flag cures it, the same error in another
  // step is another defect.
  void AddDefect(Defect defect);
  // Tells the defects since the last call which step they stopped.
  void NameStep(const LogValues& step);
  // Takes a line whose sign is kTargetBuilt or kStepPassed.
  void Pass(Sign sign, std::string_view text);

  struct Remaining {
    std::vector<LogError> errors;
    std::vector<Defect> defects;
  };
  Remaining Finish();

 private:
  struct Entry {
    LogError error;
    std::int64_t lines_before = 0;
    // For a missing program or package: the build has failed for want of it.
    bool fatal = false;
  };
  // How far the lists reached at some point.
  struct Mark {
    std::size_t entries = 0;
    std::size_t defects = 0;
  };
  using ErrorKey = std::tuple<std::vector<std::pair<const Fix*, const Advice*>>, Sign,
                              Origin::Owner, std::string>;

  void JudgeProbesBy(const LogError& error);
  void DropFrom(Mark mark);
  bool Survived(const Entry& entry) const;

  std::vector<Entry> entries_;
  std::vector<Defect> defects_;
  std::set<ErrorKey> keys_;
  std::set<std::pair<std::string, std::string>> defect_keys_;
  // The indices of the defects whose step is not known yet.
  std::vector<std::size_t> without_step_;
  // The indices of the missing programs and packages that may yet prove fatal.
  std::vector<std::size_t> probes_;

  // What comes before this has failed a step.
  Mark failed_;
  // Where the failure of the package that pip builds began.
  Mark pip_start_;
  std::string pip_package_;
  bool ends_well_ = false;
  std::int64_t lines_ = 0;
  std::int64_t last_cause_ = 0;
  std::int64_t last_failure_ = 0;
};

}  // namespace mlpatch

#endif  // MLPATCH_DIAGNOSE_ERROR_LIST_H_
