#ifndef MLPATCH_EDIT_FILE_EDIT_H_
#define MLPATCH_EDIT_FILE_EDIT_H_

#include <functional>
#include <map>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "edit/source_tree.h"
#include "mlpatch/report.h"
#include "syntax/source.h"
#include "toml/fields.h"

namespace mlpatch {

// The toolchain as far as it is known, such as {"cuda", "12.4"}.
using Facts = std::map<std::string, std::string>;

// The bytes of a file that lies beside a fix in its catalog. Throws kCatalog if there is none.
using SideFiles = std::function<std::string(const std::string& name)>;

struct EditInput {
  // Relative to the project's root.
  std::string_view path;
  const Source& source;
  const Facts& facts;
  const SourceTree& tree;
  // The file stands at root / path in the tree.
  const TreePath& root;
};

// A place that has, or may have, the defect, and that cannot be edited safely.
struct Declined {
  // Counted from 1. 0 if the whole file is meant.
  int line = 0;
  std::string reason{};
};

// A row of an edit's table: names as the table spells them, such as "numpy.float".
struct Rename {
  std::string from;
  std::string to;
};

// What an edit makes of one file.
struct Verdict {
  State state = State::kUnmatched;
  // For kUnmatched, kNotApplicable and kConflict: the cause, and the next step if there is one.
  std::string reason{};
  std::vector<int> lines{};
  // For kNeeded: the whole new file.
  std::string bytes{};
  // They go with any state, and keep a rule from being clean.
  std::vector<Declined> declined{};

  bool ShowsDefect() const {
    return state == State::kNeeded || state == State::kConflict || !declined.empty();
  }

  static Verdict Needed(const Source& source, const std::vector<Splice>& splices) {
    return {State::kNeeded, {}, source.LinesOf(splices), source.Spliced(splices)};
  }
  static Verdict Applied() { return {State::kApplied}; }
  static Verdict Unmatched(std::string reason) { return {State::kUnmatched, std::move(reason)}; }
  static Verdict Conflict(std::string reason, std::vector<int> lines = {}) {
    return {State::kConflict, std::move(reason), std::move(lines)};
  }
};

// An edit kind that looks at one file at a time. It is a pure function, called from any thread.
// A kind is one file in this folder with a Read function, and a row in kinds.cc.
class FileEdit {
 public:
  virtual ~FileEdit() = default;

  virtual Verdict Judge(const EditInput& input) const = 0;
  // As Judge, for a caller who cares only about verdicts that show a defect.
  virtual Verdict FindDefect(const EditInput& input) const { return Judge(input); }
  virtual Verdict JudgeAbsent() const { return Verdict::Unmatched("the file is missing"); }
  // If so, what stands in a comment is no evidence of the fix either.
  virtual bool SkipsComments() const { return true; }

  // What stands for the keys `files` and `contains` where they are left out. A scan passes over a
  // file that holds none of the words, unless there are none.
  virtual std::vector<std::string> DefaultFiles() const { return {}; }
  virtual std::vector<std::string> Words() const { return {}; }
  // A second test, by text alone, for a file that holds these of the words and no others. If they
  // are not known, there are none. False only where Judge would find neither defect nor fix.
  virtual bool MayConcern(const EditInput& /*input*/,
                          std::span<const std::string_view> /*words*/) const {
    return true;
  }

  virtual std::vector<Rename> Renames() const { return {}; }

  // Whether one file can show that the edit must be made in none, and whether this one does.
  virtual bool CanBeVetoed() const { return false; }
  virtual bool Vetoes(const EditInput& /*input*/) const { return false; }
};

using FileEditPtr = std::shared_ptr<const FileEdit>;

// A value of the key `kind`, and what reads that kind's other keys.
struct FileEditKind {
  std::string name;
  FileEditPtr (*read)(Fields&);
};

}  // namespace mlpatch

#endif  // MLPATCH_EDIT_FILE_EDIT_H_
