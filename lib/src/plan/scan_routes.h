#ifndef MLPATCH_PLAN_SCAN_ROUTES_H_
#define MLPATCH_PLAN_SCAN_ROUTES_H_

#include <atomic>
#include <cstddef>
#include <deque>
#include <map>
#include <mutex>
#include <optional>
#include <set>
#include <string>
#include <tuple>
#include <unordered_map>
#include <vector>

#include "plan/job.h"
#include "text/literal_search.h"

namespace mlpatch {

// One edit with wildcards, of one job.
struct ScannedEdit {
  Job* job;
  const Edit* edit;
  Scanned* found;
  bool has_words;
};

// The words of the edits for a family of file types, such as C and C++. For any thread.
class EditWords {
 public:
  struct Word {
    const Edit* edit;
    std::string text;
  };

  std::set<const Edit*>& edits() { return edits_; }
  // The first call fixes the edits.
  std::vector<const Word*> In(std::string_view text);

 private:
  std::set<const Edit*> edits_;
  std::once_flag once_;
  std::vector<Word> words_;
  std::optional<WordSet> set_;
};

// Tells which edits a scan must show a file to, in a time that does not grow with their number.
class ScanRoutes {
 public:
  // What all the files have in common that go to the same edits.
  struct Route {
    // Indices into edits(), in order.
    std::vector<std::size_t> edits{};
    EditWords* words = nullptr;
    std::atomic<std::size_t> files_read = 0;
  };
  // An edit that must see a file, and which of its words the file holds.
  struct Woken {
    std::size_t edit;
    std::vector<std::string_view> words{};
  };

  // Sizes each Job::scanned.
  explicit ScanRoutes(std::vector<Job>& jobs);

  const std::vector<ScannedEdit>& edits() const { return edits_; }
  // All their files lie below these.
  const std::vector<TreePath>& folders() const { return folders_; }

  // These two are for any thread. The route is null if no edit takes the file.
  Route* RouteOf(const TreePath& path, const Tree& tree);
  std::vector<Woken> WokenBy(const Route& route, std::string_view text) const;

  // Adds each route's count to Scanned::files_read of its edits, and returns their sum.
  std::size_t CountFilesRead();

 private:
  struct Wildcard {
    std::size_t edit;
    // Null for scripts.
    const Glob* glob;
  };
  // The wildcards of one root that ask for one extension.
  struct Group {
    // The edits for which the extension alone decides.
    std::vector<std::size_t> untested;
    std::vector<Wildcard> tested;
  };
  // By extension. Those that ask for none stand under "".
  using Groups = std::unordered_map<std::string, Group>;

  void Add(const ScannedEdit& scanned);
  void FormFamilies();
  template <typename Visit>
  void ForEachGroup(std::string_view path, const std::string& extension, Visit visit) const;
  bool Takes(const Wildcard& wildcard, const TreePath& path) const;

  std::vector<ScannedEdit> edits_;
  std::vector<TreePath> folders_;
  std::map<std::string, Groups, std::less<>> by_root_;
  std::deque<EditWords> families_;
  std::unordered_map<std::string, EditWords*> family_of_;
  std::mutex mutex_;
  // By the family, the groups with untested edits, and the edits that passed their tests.
  std::map<std::tuple<EditWords*, std::vector<const Group*>, std::vector<std::size_t>>, Route>
      routes_;
};

}  // namespace mlpatch

#endif  // MLPATCH_PLAN_SCAN_ROUTES_H_
