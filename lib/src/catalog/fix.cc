#include "catalog/fix.h"

#include <algorithm>
#include <utility>

namespace mlpatch {
namespace {

Guard ReadGuard(Fields& fields) {
  Guard guard{TreePath(fields.String("file"), fields.Place("file")),
              fields.OptionalPattern("pattern"), fields.OptionalPattern("lacks")};
  fields.Finish();
  return guard;
}

void ReadSelection(Fields& fields, Fix& fix) {
  fix.info.safety = static_cast<Safety>(fields.Choice("safety", {"safe", "conditional", "opt-in"}));
  fix.versions = ReadVersions(fields);
  if (fix.tree_wide() && fields.Has("versions")) {
    fields.Fail("versions", "a tree-wide rule has no project, and so no versions");
  }
  fix.when = Condition::Read(fields);
  if (!fix.when.empty() && fix.info.safety != Safety::kConditional) {
    fields.Fail("when", "'when' selects conditional fixes only", "write safety = \"conditional\"");
  }
  fix.info.versions = fix.versions.text();
  fix.info.when = fix.when.Describe();
}

}  // namespace

Fix ReadFix(std::string id, std::shared_ptr<const Project> project, Fields& fields,
            const EditSurroundings& surroundings) {
  fields.CheckSchema();
  Fix fix;
  fix.project = std::move(project);
  FixInfo& info = fix.info;
  info.id = std::move(id);
  info.summary = fields.String("summary");
  info.why = fields.OptionalString("why").value_or("");
  info.links = fields.Strings("links");
  info.evidence =
      static_cast<Evidence>(fields.Choice("evidence", {"reproduced", "seen-upstream", "reported"},
                                          static_cast<std::size_t>(Evidence::kReported)));
  info.next_steps = fields.Strings("next_steps");
  info.behaviour = fields.OptionalString("behaviour").value_or("");
  fix.through = fields.Strings("through");
  info.symptoms = fields.Strings("symptoms");
  for (const std::string& symptom : info.symptoms) {
    fix.symptoms.push_back(fields.MakePattern("symptoms", symptom));
  }
  fix.quoted_line = fields.OptionalPattern("quoted_line");
  ReadSelection(fields, fix);
  for (Fields& guard : fields.Tables("requires")) fix.guards.push_back(ReadGuard(guard));

  for (Fields& edit : fields.Tables("edit")) {
    fix.edits.push_back(ReadEdit(edit, surroundings));
    if (const auto rule = edit.OptionalString("like")) fix.rules_reused.push_back(*rule);
    for (const std::string& target : fix.edits.back()->files().spellings) {
      if (std::find(info.files.begin(), info.files.end(), target) == info.files.end()) {
        info.files.push_back(target);
      }
    }
  }
  if (fields.Has("first_files")) fix.first_files = FileSet::Read(fields, {}, "first_files");
  if (fix.edits.empty()) fields.Fail("edit", "the fix has no [[edit]]");
  fields.Finish();
  return fix;
}

}  // namespace mlpatch
