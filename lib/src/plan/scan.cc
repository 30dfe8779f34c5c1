#include "plan/scan.h"

#include <algorithm>
#include <mutex>
#include <set>
#include <utility>

#include "plan/scan_routes.h"
#include "text/lines.h"
#include "tree/interrupt.h"
#include "tree/parallel.h"

namespace mlpatch {
namespace {

// A rule that is not selected, and whose files nobody will see, is settled by one file that needs
// it and that no selected fix may change. Any such file will do, so the long ones wait until all
// the short ones have failed to.
constexpr std::size_t kLongFile = 16384;

class Scanner {
 public:
  Scanner(std::vector<Job>& jobs, const Request& request, const Tree& tree, SourceCache& sources)
      : request_(request),
        tree_(tree),
        sources_(sources),
        neighbours_(tree, sources),
        routes_(jobs) {
    for (const Job& job : jobs) {
      if (request.list_held_files || !job.selected()) continue;
      for (const EditPtr& edit : job.fix->edits) {
        for (const FileSet::Named& file : edit->files().named) named_.insert(job.root / file.path);
      }
    }
  }

  ScanSummary Run(Listing& listing) && {
    if (routes_.edits().empty()) return {};
    const std::vector<TreePath>& files = listing.Covering(routes_.folders());
    ForEachIndex(
        files.size(), [&](std::size_t index) { Visit(files[index]); },
        [&](std::size_t done) {
          ThrowIfInterrupted(request_.interrupted);
          if (request_.progress) request_.progress(done, files.size());
        });
    VisitWaiting();
    summary_.files_read = routes_.CountFilesRead();
    if (request_.progress) request_.progress(files.size(), files.size());
    for (const ScannedEdit& each : routes_.edits()) {
      for (std::vector<TreePath>* paths :
           {&each.found->candidates, &each.found->vetoing, &each.job->too_large}) {
        std::sort(paths->begin(), paths->end());
      }
    }
    std::ranges::sort(summary_.notices);
    return std::move(summary_);
  }

 private:
  struct Waiting {
    std::size_t size;
    const TreePath* path;
    std::vector<std::size_t> edits;
    bool is_certain = false;
  };

  void PassOver(const TreePath& path, const std::string& why) {
    const std::lock_guard lock(mutex_);
    summary_.notices.push_back(path.str() + " not inspected: " + why);
  }

  // Absent if the file cannot be scanned.
  File ReadText(const TreePath& path, const std::vector<std::size_t>& edits) {
    File file;
    try {
      file = tree_.ReadUpTo(path, kMaxScannedFileBytes);
    } catch (const Error& error) {
      if (error.code() != ErrorCode::kLimit) throw;
      PassOver(path, error.message());
      const std::lock_guard lock(mutex_);
      for (const std::size_t index : edits) routes_.edits()[index].job->too_large.push_back(path);
    }
    if (!HasUtf16Bom(file.bytes())) return file.is_regular() ? file : File();
    PassOver(path, "the file is UTF-16");
    return {};
  }

  void Visit(const TreePath& path) {
    ScanRoutes::Route* const route = routes_.RouteOf(path, tree_);
    if (route == nullptr) return;
    const File file = ReadText(path, route->edits);
    if (!file.exists()) return;
    std::vector<ScanRoutes::Woken> woken = routes_.WokenBy(*route, file.bytes());
    if (LooksBinary(file.bytes())) {
      // It may be a source with a stray NUL byte, which compilers overlook.
      if (std::ranges::any_of(woken, [](const auto& each) { return !each.words.empty(); })) {
        PassOver(path, "the file holds a NUL byte");
      }
      return;
    }
    ++route->files_read;
    std::erase_if(woken,
                  [this](const auto& each) { return IsSettled(routes_.edits()[each.edit]); });
    if (!woken.empty()) Examine(path, file, woken);
  }

  bool OneFileSettles(const Job& job) const {
    return !request_.list_held_files && !job.selected() && job.fix->tree_wide();
  }

  // A plan that only reads has the scan's verdict, and needs no tokens of a file that stays as it
  // is.
  bool IsJudgedAgain(bool matters) const { return matters && !request_.read_only; }

  void Examine(const TreePath& path, const File& file,
               const std::vector<ScanRoutes::Woken>& woken) {
    SourcePtr source = sources_.Of(path, file);
    std::vector<std::size_t> edits;
    for (const auto& [index, words] : woken) {
      const ScannedEdit& each = routes_.edits()[index];
      if (each.edit->file_edit()->MayConcern(InputFor(each, path, *source), words)) {
        edits.push_back(index);
      }
    }
    bool matters = false;
    bool may_change = named_.contains(path);
    for (const std::size_t index : edits) {
      const ScannedEdit& each = routes_.edits()[index];
      if (OneFileSettles(*each.job)) continue;
      const bool vetoes = NoteVeto(each, path, *source);
      const std::optional<State> state = NoteCandidate(each, path, file, *source);
      matters = matters || vetoes || state;
      may_change = may_change || (state == State::kNeeded && each.job->selected());
    }
    Waiting waiting{file.bytes().size(), &path, {}};
    for (const std::size_t index : edits) {
      const ScannedEdit& each = routes_.edits()[index];
      if (!OneFileSettles(*each.job) || IsSettled(each)) continue;
      if (NoteVeto(each, path, *source)) {
        matters = true;
      } else if (may_change) {
        NoteCandidate(each, path, file, *source);
      } else if (waiting.size > kLongFile || each.edit->file_edit()->CanBeVetoed()) {
        waiting.edits.push_back(index);
      } else {
        matters = TryToSettle(each, path, file, *source) || matters;
      }
    }
    source.reset();
    if (!may_change && !IsJudgedAgain(matters)) sources_.Release(path);
    if (waiting.edits.empty()) return;
    const std::lock_guard lock(mutex_);
    waiting_.push_back(std::move(waiting));
  }

  // A rule's shortest file has to be judged in any case. Those go first and the longest leads, so
  // that no core is left alone with it at the end.
  void SortWaiting() {
    std::ranges::sort(waiting_, {}, &Waiting::size);
    std::set<std::size_t> met;
    for (Waiting& each : waiting_) {
      for (const std::size_t index : each.edits) {
        if (!IsSettled(routes_.edits()[index]) && met.insert(index).second) each.is_certain = true;
      }
    }
    const auto is_certain = [](const Waiting& each) { return each.is_certain; };
    std::reverse(waiting_.begin(),
                 std::stable_partition(waiting_.begin(), waiting_.end(), is_certain));
  }

  void VisitWaiting() {
    SortWaiting();
    ForEachIndex(
        waiting_.size(),
        [this](std::size_t at) {
          const TreePath& path = *waiting_[at].path;
          File file;
          SourcePtr source;
          bool matters = false;
          for (const std::size_t index : waiting_[at].edits) {
            const ScannedEdit& each = routes_.edits()[index];
            if (IsSettled(each)) continue;
            if (!source) {
              file = tree_.ReadUpTo(path, kMaxScannedFileBytes);
              source = sources_.Of(path, file);
            }
            matters = TryToSettle(each, path, file, *source) || matters;
          }
          if (std::exchange(source, nullptr) && !IsJudgedAgain(matters)) sources_.Release(path);
        },
        [this](std::size_t /*done*/) { ThrowIfInterrupted(request_.interrupted); }, 1);
  }

  EditInput InputFor(const ScannedEdit& each, const TreePath& path, const Source& source) const {
    return {path.Below(each.job->root), source, request_.facts, neighbours_, each.job->root};
  }

  bool NoteVeto(const ScannedEdit& each, const TreePath& path, const Source& source) {
    if (!each.edit->file_edit()->Vetoes(InputFor(each, path, source))) return false;
    const std::lock_guard lock(mutex_);
    each.found->vetoing.push_back(path);
    return true;
  }

  // The file's state, if the edit's own depends on it.
  std::optional<State> NoteCandidate(const ScannedEdit& each, const TreePath& path,
                                     const File& file, const Source& source) {
    const FileEdit& edit = *each.edit->file_edit();
    const EditInput input = InputFor(each, path, source);
    // Only a project's fix needs evidence.
    const bool needs_evidence = !each.job->fix->tree_wide();
    Verdict verdict = needs_evidence ? edit.Judge(input) : edit.FindDefect(input);
    if (!verdict.ShowsDefect() && !(needs_evidence && verdict.state != State::kUnmatched))
      return {};
    const std::lock_guard lock(mutex_);
    each.found->candidates.push_back(path);
    const State state = verdict.state;
    each.found->judged.emplace(path, Judged{file, std::move(verdict)});
    return state;
  }

  // Whether the file has become a candidate.
  bool TryToSettle(const ScannedEdit& each, const TreePath& path, const File& file,
                   const Source& source) {
    const std::optional<State> state = NoteCandidate(each, path, file, source);
    const std::lock_guard lock(mutex_);
    if (state == State::kNeeded) settled_.insert(each.job);
    return state.has_value();
  }

  bool IsSettled(const ScannedEdit& each) {
    if (!OneFileSettles(*each.job)) return false;
    const std::lock_guard lock(mutex_);
    return settled_.contains(each.job) || !each.found->vetoing.empty();
  }

  const Request& request_;
  const Tree& tree_;
  SourceCache& sources_;
  SourceTree neighbours_;
  ScanRoutes routes_;
  // The files that selected fixes name outright.
  std::set<TreePath> named_;

  std::mutex mutex_;
  std::set<const Job*> settled_;
  std::vector<Waiting> waiting_;
  ScanSummary summary_;
};

}  // namespace

ScanSummary Scan(std::vector<Job>& jobs, const Request& request, const Tree& tree, Listing& listing,
                 SourceCache& sources) {
  return Scanner(jobs, request, tree, sources).Run(listing);
}

}  // namespace mlpatch
