#ifndef MLPATCH_DIAGNOSE_RANKING_H_
#define MLPATCH_DIAGNOSE_RANKING_H_

#include <functional>
#include <optional>
#include <set>
#include <string>

#include "diagnose/symptom_matches.h"
#include "mlpatch/diagnosis.h"
#include "mlpatch/options.h"

namespace mlpatch {

// What is known of the tree that was built.
struct BuiltTree {
  // As the user named it, and as an absolute path.
  std::string root;
  std::string real_root;
  std::set<std::string> projects;
  // For a build on this machine: whether a path of its log leads to a file outside the tree.
  std::function<bool(std::string_view log_path)> lies_outside{};
  // For such a build: whether the tree has a file at this path from its root.
  std::function<bool(std::string_view path)> holds{};
};

// Gives each error its best explanation, and each cause one finding. The commands in the cures
// carry the flags of `options`, and causes are checked against its `machine`.
Diagnosis RankSymptoms(const SymptomMatches& symptoms, const std::optional<BuiltTree>& tree,
                       const Options& options = {});

}  // namespace mlpatch

#endif  // MLPATCH_DIAGNOSE_RANKING_H_
