#include "author/repair_cases.h"

#include <set>
#include <sstream>

#include "author/harness.h"
#include "diagnose/ranking.h"
#include "diagnose/repairs.h"
#include "tree/walk.h"

namespace mlpatch {
namespace {

// The folder in which a fixture's log says that the build ran.
constexpr std::string_view kFixtureRoot = "/project";

FileMap FilesOfCase(Fields& table, std::string_view key) {
  FileMap files;
  for (auto& [path, text] : table.StringMap(key))
    files[TreePath(path, table.Place(key))] = File::Regular(std::move(text));
  return files;
}

}  // namespace

std::vector<SampleResult> CheckRepairCases(const Catalog& catalog, const Advice& repair,
                                           const std::vector<Advice>& all,
                                           const LogPatterns& patterns, Fields& fixture) {
  fixture.CheckSchema();
  std::vector<SampleResult> results;
  std::set<bool> edits;
  for (Fields& table : fixture.Tables("case")) {
    const Fixture files{table.String("name"), FilesOfCase(table, "before"),
                        FilesOfCase(table, "after")};
    std::istringstream log(table.String("log"));
    // These are for a trial with the real tools.
    table.OptionalString("build");
    table.OptionalString("prints");
    table.Finish();
    const Diagnosis diagnosis = RankSymptoms(ScanLog(log, patterns), std::nullopt);
    const auto request = [&](const Tree& tree) {
      const auto is_it = [&](const std::string& id) { return id == repair.info.id; };
      return Request{.called_for =
                         MakeRepairs(diagnosis.defects, all,
                                     {tree, Walk(tree, {}), std::string(kFixtureRoot), is_it})
                             .fixes};
    };
    results.push_back({files.name, RunFixture(catalog, request, files)});
    edits.insert(!files.after.empty());
  }
  fixture.Finish();
  if (edits.size() < 2)
    results.push_back({"", "its fixture needs a [[case]] with `after`, and a near miss without"});
  return results;
}

}  // namespace mlpatch
