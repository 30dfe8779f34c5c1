#include "diagnose/repair_fix.h"

#include <set>
#include <utility>

#include "edit/ensure_include.h"
#include "edit/per_file_edit.h"
#include "repair/anchored_edit.h"

namespace mlpatch {
namespace {

class SettledEdit final : public Edit {
 public:
  explicit SettledEdit(Outcome outcome) : outcome_(std::move(outcome)) {}

  Outcome Make(const EditContext& /*context*/, Overlay& /*tree*/) const override {
    return outcome_;
  }

 private:
  Outcome outcome_;
};

FixPtr FixWith(const Advice& advice, std::vector<EditPtr> edits) {
  Fix fix;
  fix.info = {.id = advice.info.id,
              .summary = advice.info.summary,
              .links = advice.info.links,
              .safety = Safety::kConditional,
              .behaviour = advice.info.behaviour};
  fix.edits = std::move(edits);
  return std::make_shared<const Fix>(std::move(fix));
}

}  // namespace

FixPtr FixOfRemedies(const Advice& advice, const std::vector<Remedy>& remedies,
                     const SourceTree& tree) {
  std::map<TreePath, std::vector<Splice>> splices;
  std::set<std::pair<TreePath, std::string>> includes;
  for (const Remedy& remedy : remedies) {
    for (const auto& [path, some] : remedy.splices)
      splices[path].insert(splices[path].end(), some.begin(), some.end());
    includes.insert(remedy.includes.begin(), remedy.includes.end());
  }
  std::vector<EditPtr> edits;
  edits.reserve(splices.size() + includes.size());
  for (auto& [path, all] : splices) {
    edits.push_back(
        std::make_shared<PerFileEdit>(path, MakeAnchoredEdit(*tree.Open(path), std::move(all))));
  }
  for (const auto& [path, header] : includes)
    edits.push_back(std::make_shared<PerFileEdit>(path, MakeEnsureInclude(header)));
  if (edits.empty()) edits.push_back(std::make_shared<SettledEdit>(Outcome{State::kClean}));
  return FixWith(advice, std::move(edits));
}

FixPtr FixOfAmbiguousPath(const Advice& advice, const std::string& log_path,
                          const std::vector<TreePath>& files) {
  Outcome outcome{State::kConflict, "the log's " + log_path + " is ambiguous: it could be " +
                                        files[0].str() + " or " + files[1].str() +
                                        "; give --tree the folder that was built"};
  for (const TreePath& file : files) outcome.files.push_back({file.str()});
  return FixWith(advice, {std::make_shared<SettledEdit>(std::move(outcome))});
}

}  // namespace mlpatch
