#ifndef MLPATCH_CATALOG_FIX_H_
#define MLPATCH_CATALOG_FIX_H_

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "catalog/facts.h"
#include "catalog/project.h"
#include "edit/edit.h"
#include "edit/kinds.h"
#include "mlpatch/fix_info.h"
#include "text/pattern.h"
#include "text/version.h"

namespace mlpatch {

// A condition on one file that must hold before and after a fix.
struct Guard {
  TreePath file;
  std::optional<Pattern> has;
  std::optional<Pattern> lacks;
};

struct Fix {
  FixInfo info;
  // Null for a tree-wide rule.
  std::shared_ptr<const Project> project;
  VersionRange versions;
  Condition when;
  // The packages in which its symptom is raised although the fault is the caller's.
  std::vector<std::string> through{};
  std::vector<Pattern> symptoms;
  // For a symptom that other faults share: what the line holds that the compiler quotes.
  std::optional<Pattern> quoted_line{};
  std::vector<Guard> guards;
  std::vector<EditPtr> edits;
  // The tree-wide rules that its edits are `like`.
  std::vector<std::string> rules_reused;
  // For a rule that has come to read more kinds of file: those that it read at first. A lock from
  // that time is checked on these alone.
  std::optional<FileSet> first_files;

  bool tree_wide() const { return project == nullptr; }
};

using FixPtr = std::shared_ptr<const Fix>;

Fix ReadFix(std::string id, std::shared_ptr<const Project> project, Fields& fields,
            const EditSurroundings& surroundings);

}  // namespace mlpatch

#endif  // MLPATCH_CATALOG_FIX_H_
