#ifndef MLPATCH_REPAIR_REPAIR_EDIT_H_
#define MLPATCH_REPAIR_REPAIR_EDIT_H_

#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "edit/source_tree.h"
#include "syntax/spans.h"
#include "text/placeholders.h"
#include "toml/fields.h"

namespace mlpatch {

// The step of a build that an error stopped, as far as the log tells.
struct FailedStep {
  enum class Tool { kUnknown, kCMake, kMake, kSetuptools };

  Tool tool = Tool::kUnknown;
  std::string target{};
  // For make: the folder of the tree that it worked in, the file with the recipe as seen from
  // there, which is empty for a built-in rule, and the recipe's line.
  std::optional<TreePath> folder{};
  std::string makefile{};
  int line = 0;
};

// One error of a log, and the tree in which to repair it.
struct RepairSite {
  const SourceTree& tree;
  // Sorted.
  const std::vector<TreePath>& files;
  // The file that the error names, if it is in the tree, and its line.
  std::optional<TreePath> file{};
  int line = 0;
  const LogValues& values;
  FailedStep step{};

  // The value `name` if it is a plain word or number, and otherwise empty. Nothing else from a log
  // may be written to a file or put into a pattern.
  std::string Word(const std::string& name) const;
  // `text` with such values for its {name}s, or nothing if one is lacking.
  std::optional<std::string> Filled(std::string_view text) const;
};

// One way to repair an error. With no edits, the tree has been repaired in that way already.
struct Remedy {
  // Tells it from the other remedies for the error, in any round of a build.
  std::string name{};
  std::map<TreePath, std::vector<Splice>> splices{};
  // Files, each with a standard header that it is to include.
  std::vector<std::pair<TreePath, std::string>> includes{};
  // Objects that were compiled before it are out of date, and the build tool does not know.
  bool outdates_objects = false;
  // An error that stands after it is named so many lines further down.
  int lines_added_above = 0;

  bool empty() const { return splices.empty() && includes.empty(); }
};

struct Remedies {
  // The likeliest first. The build shows which is right.
  std::vector<Remedy> ways{};
  // If there is none: why, where that tells the user something.
  std::string why_none{};

  static Remedies One(const TreePath& file, std::vector<Splice> splices) {
    return {{{.splices = {{file, std::move(splices)}}}}};
  }
  static Remedies Made() { return {{Remedy()}}; }
  static Remedies None(std::string why) { return {{}, std::move(why)}; }
};

// An edit that is chosen by an error message. A kind is one file in this folder with a Read
// function, and a row in kinds.cc.
class RepairEdit {
 public:
  // What one edit cures.
  enum class Reach {
    kLine,  // The error on one line of a file in the tree.
    kFile,  // Every such error in a file of the tree.
    kTree,  // Every such error, wherever it is raised, by an edit that is sought in the tree.
    kFlag,  // The same, by an edit of the build's flags.
  };

  virtual ~RepairEdit() = default;

  virtual Reach reach() const = 0;
  // Whether a file of this name may be the one that an error names.
  virtual bool Reads(std::string_view name) const { return LanguageOf(name) == Language::kC; }
  // Whether a traceback's frame is of a helper that the edit writes. Its error counts as the
  // caller's.
  virtual bool IsHelper(const std::string& /*function*/, const std::string& /*source*/) const {
    return false;
  }
  // The values that the symptoms must supply.
  virtual std::vector<std::string> Needs() const = 0;
  // For kLine and kFile, the site has a file that can be opened.
  virtual Remedies Propose(const RepairSite& site) const = 0;
};

using RepairEditPtr = std::shared_ptr<const RepairEdit>;

// "file:line: what", for Remedies::why_none.
std::string AtSite(const RepairSite& site, std::string_view what);

// The line `number` of `text`, without its end. Empty and at the end if there is no such line.
Span SpanOfLine(std::string_view text, int number);

// Calls `visit` with each C or C++ file of the tree that holds `word`.
void ForEachCFileWith(const RepairSite& site, std::string_view word,
                      const std::function<void(const TreePath&, const Source&)>& visit);

}  // namespace mlpatch

#endif  // MLPATCH_REPAIR_REPAIR_EDIT_H_
