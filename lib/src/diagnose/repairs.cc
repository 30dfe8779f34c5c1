#include "diagnose/repairs.h"

#include <algorithm>
#include <map>
#include <utility>

#include "diagnose/defects.h"
#include "diagnose/repair_fix.h"
#include "log/message.h"
#include "log/paths.h"
#include "text/lines.h"

namespace mlpatch {
namespace {

using Reach = RepairEdit::Reach;

// Each look for a flag's place may read the whole tree, and one flag cures many errors.
constexpr int kMostLooksOfAFlag = 32;

const Advice& AdviceBehind(const Defect& defect, const std::vector<Advice>& all) {
  const auto gives_header = [&](const Advice::Lookup& lookup) {
    return std::ranges::any_of(lookup.rows,
                               [&](const auto& row) { return row.first == defect.header; });
  };
  for (const Advice& advice : all) {
    if (advice.info.id != defect.id || !advice.edit) continue;
    // The header is written into a source file, so it must be the catalog's and not the log's.
    if (std::ranges::count(advice.edit->Needs(), "header") == 0 ||
        std::ranges::any_of(advice.lookups, gives_header)) {
      return advice;
    }
  }
  throw Error(ErrorCode::kUsage, {}, "the catalog has no such repair as '" + defect.id + "' here",
              "repair with the catalogs that the diagnosis was made with");
}

struct RepairCandidate {
  const Defect* defect;
  const Advice* advice;

  bool is_flag() const { return advice->edit->reach() == Reach::kFlag; }
};

class RepairChooser {
 public:
  explicit RepairChooser(RepairRequest request)
      : request_(std::move(request)),
        cache_([this]() -> const std::vector<TreePath>& { return request_.files; }),
        tree_(request_.tree, cache_) {
    std::sort(request_.files.begin(), request_.files.end());
    for (const TreePath& file : request_.files) by_name_.emplace(LowerAscii(file.name()), file);
  }

  // Takes the candidates for each error in turn.
  void Choose(std::vector<RepairCandidate> candidates) {
    std::ranges::stable_sort(candidates, {}, [](const RepairCandidate& each) {
      return std::pair(each.advice->order, each.is_flag());
    });
    std::set<std::string> reasons;
    for (const RepairCandidate& candidate : candidates) {
      if (!request_.allows(candidate.defect->id)) continue;
      if (candidate.is_flag() && ++looks_[candidate.advice] > kMostLooksOfAFlag) return;
      Remedies remedies = RemediesFor(candidate);
      if (!remedies.why_none.empty()) reasons.insert(remedies.why_none);
      if (judged()) {
        std::erase_if(remedies.ways, [&](const Remedy& way) {
          return way.empty() || request_.refuted->contains(
                                    {candidate.defect->id, way.name, candidate.defect->error});
        });
      }
      if (!remedies.ways.empty()) return Take(candidate, std::move(remedies.ways.front()));
      if (!judged() && !candidate.is_flag()) break;
    }
    repairs_.notices.merge(reasons);
  }

  Repairs Finish() && {
    for (const auto& [advice, remedies] : chosen_)
      if (!conflicts_.contains(advice))
        repairs_.fixes.push_back(FixOfRemedies(*advice, remedies, tree_));
    for (auto& [advice, fix] : conflicts_) repairs_.fixes.push_back(std::move(fix));
    return std::move(repairs_);
  }

 private:
  bool judged() const { return request_.refuted != nullptr; }

  Remedies RemediesFor(const RepairCandidate& candidate) {
    const Defect& defect = *candidate.defect;
    const RepairEdit& edit = *candidate.advice->edit;
    LogValues values = defect.values;
    values["symbol"] = defect.symbol;
    values["header"] = defect.header;
    RepairSite site{tree_, request_.files, {}, defect.line, values, StepOf(defect)};
    std::vector<TreePath> meant = FilesOf(defect, edit, site.step);
    if (edit.reach() > Reach::kFile) {
      if (meant.size() == 1) site.file = meant.front();
      return edit.Propose(site);
    }
    Remedies found = Remedies::None(defect.path + ", which the log names, is not in the tree");
    bool any = false;
    std::erase_if(meant, [&](const TreePath& path) {
      site.file = path;
      Remedies here = tree_.Open(path) ? edit.Propose(site)
                                       : Remedies::None(path.str() +
                                                        " is not a text file that can "
                                                        "be read; save it as UTF-8");
      const bool fits = !here.ways.empty();
      if (fits || !any) found = std::move(here);
      any = any || fits;
      return !fits;
    });
    if (meant.size() <= 1) return found;
    conflicts_.emplace(candidate.advice, FixOfAmbiguousPath(*candidate.advice, defect.path, meant));
    return {};
  }

  std::vector<TreePath> FilesOf(const Defect& defect, const RepairEdit& edit,
                                const FailedStep& step) const {
    std::vector<TreePath> namesakes;
    for (auto [entry, end] = by_name_.equal_range(LowerAscii(LogPathName(defect.path)));
         entry != end; ++entry) {
      if (edit.Reads(entry->second.name())) namesakes.push_back(entry->second);
    }
    if (defect.outside) return {};
    if (step.folder && !defect.path.starts_with('/')) {
      std::vector<TreePath> exact = FilesMeantBy(
          defect.values.at("step_folder") + "/" + defect.path, namesakes, request_.real_root);
      if (exact.size() == 1) return exact;
    }
    return FilesMeantBy(defect.path, namesakes, request_.real_root);
  }

  FailedStep StepOf(const Defect& defect) const {
    using Tool = FailedStep::Tool;
    const auto value = [&](const char* name) { return ValueOrEmpty(defect.values, name); };
    const std::string tool = value("step_tool");
    FailedStep step{.tool = tool == "cmake"        ? Tool::kCMake
                            : tool == "make"       ? Tool::kMake
                            : tool == "setuptools" ? Tool::kSetuptools
                                                   : Tool::kUnknown,
                    .target = value("step_target"),
                    .makefile = value("step_makefile"),
                    .line = LeadingNumber(value("step_line"))};
    const std::string folder = value("step_folder") + "/";
    if (request_.real_root.empty() || !folder.starts_with(request_.real_root + "/")) return step;
    step.folder.emplace();
    for (const std::string_view name :
         Split(std::string_view(folder).substr(request_.real_root.size()), '/')) {
      if (step.folder && !name.empty()) step.folder = step.folder->Child(name);
    }
    return step;
  }

  // The errors that follow the first may be its consequences. A flag makes all of them worth
  // another build, and no flag is added for errors that an edit of the source may end.
  bool FitsTheRound(const RepairCandidate& candidate) {
    const Advice* flag = candidate.is_flag() ? candidate.advice : nullptr;
    if (!judged() && flag == nullptr) return true;
    if (!flag_of_round_) flag_of_round_ = flag;
    return *flag_of_round_ == flag;
  }

  void Take(const RepairCandidate& candidate, Remedy remedy) {
    if (!FitsTheRound(candidate)) return;
    const Advice& advice = *candidate.advice;
    Attempt attempt{advice.info.id,          remedy.name,       {}, {}, advice.undone_by,
                    remedy.outdates_objects, advice.last_resort};
    for (const auto& [path, splices] : remedy.splices) attempt.files.insert(path.str());
    for (const auto& [path, header] : remedy.includes) attempt.files.insert(path.str());
    std::vector<Attempt>& attempts = repairs_.attempts;
    auto same = std::ranges::find_if(attempts, [&](const Attempt& other) {
      return candidate.is_flag() && other.id == attempt.id && other.remedy == attempt.remedy;
    });
    if (same == attempts.end()) same = attempts.insert(same, std::move(attempt));
    same->errors.push_back(
        {candidate.defect->error, ErrorMovedDown(*candidate.defect, remedy.lines_added_above)});
    chosen_[&advice].push_back(std::move(remedy));
  }

  RepairRequest request_;
  SourceCache cache_;
  SourceTree tree_;
  std::multimap<std::string, TreePath> by_name_;

  std::map<const Advice*, int> looks_;
  // Null for a round of edits to the source.
  std::optional<const Advice*> flag_of_round_;
  std::map<const Advice*, std::vector<Remedy>> chosen_;
  std::map<const Advice*, FixPtr> conflicts_;
  Repairs repairs_;
};

}  // namespace

Repairs MakeRepairs(const std::vector<Defect>& defects, const std::vector<Advice>& advice,
                    RepairRequest request) {
  RepairChooser chooser(std::move(request));
  for (auto defect = defects.begin(); defect != defects.end();) {
    std::vector<RepairCandidate> candidates;
    const std::int64_t line = defect->log_line;
    do {
      candidates.push_back({&*defect, &AdviceBehind(*defect, advice)});
    } while (++defect != defects.end() && line > 0 && defect->log_line == line);
    chooser.Choose(std::move(candidates));
  }
  return std::move(chooser).Finish();
}

}  // namespace mlpatch
