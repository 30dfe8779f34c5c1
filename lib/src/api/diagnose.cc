#include <algorithm>
#include <set>

#include "api/repair.h"
#include "catalog/advice_set.h"
#include "catalog/find_projects.h"
#include "diagnose/ranking.h"
#include "diagnose/symptom_matches.h"
#include "mlpatch/diagnosis.h"
#include "plan/session.h"
#include "text/suggest.h"

namespace mlpatch {
namespace {

// Whether `log_path` leads from `folder` to a file that is not below `root`.
bool LiesOutside(std::string_view log_path, const std::filesystem::path& folder,
                 const std::filesystem::path& root) {
  std::error_code unknown;
  const std::filesystem::path top = std::filesystem::canonical(root, unknown);
  const std::filesystem::path file =
      std::filesystem::canonical(folder / PathFromBytes(log_path), unknown);
  if (unknown || std::ranges::mismatch(top, file).in1 == top.end()) return false;
  // The command may have changed to a folder of the tree, from which the path leads back into it.
  while (log_path.starts_with("../")) log_path.remove_prefix(3);
  const std::filesystem::path rest = PathFromBytes(log_path);
  return rest.is_absolute() || !std::filesystem::exists(top / rest, unknown);
}

// Finding the projects takes a walk of the tree, which most logs give no reason for.
std::set<std::string> ProjectsThatMatter(const SymptomMatches& symptoms, Session& session) {
  std::set<ProjectPtr> sighted;
  for (const LogError& error : symptoms.errors) {
    for (const SymptomMatch& symptom : error.symptoms) {
      if (symptom.fix != nullptr && symptom.fix->project) sighted.insert(symptom.fix->project);
    }
  }
  std::set<std::string> present;
  if (sighted.empty()) return present;
  for (const Site& site : FindProjects({sighted.begin(), sighted.end()}, session.tree(),
                                       Walk(session.tree(), {}, session.request().excluded))) {
    present.insert(site.project->name);
  }
  return present;
}

}  // namespace

Diagnosis Diagnose(std::istream& log, const Options& options) {
  Catalog catalog;
  catalog.Add(ReadCatalogFolders(options));
  const std::vector<Advice> advice = LoadAdvice(catalog);
  return RankSymptoms(ScanLog(log, LogPatterns(catalog.fixes(), advice)), std::nullopt, options);
}

Diagnosis Diagnose(std::istream& log, const std::filesystem::path& root, const Options& options) {
  Session session(root, options);
  const std::vector<Advice> advice = LoadAdvice(session.catalog());
  const SymptomMatches symptoms = ScanLog(log, LogPatterns(session.catalog().fixes(), advice));
  const BuiltTree tree{PathBytes(root), session.folder().root(),
                       ProjectsThatMatter(symptoms, session)};
  return RankSymptoms(symptoms, tree, options);
}

Diagnosis DiagnoseHere(std::istream& log, const std::filesystem::path& folder,
                       const std::filesystem::path& root,
                       const std::function<std::filesystem::path()>& find_root,
                       const Options& options) {
  Session session(root, options);
  const std::vector<Advice> advice = LoadAdvice(session.catalog());
  const SymptomMatches symptoms = ScanLog(log, LogPatterns(session.catalog().fixes(), advice));
  const std::filesystem::path found = find_root();
  std::optional<Session> moved;
  Session& built = found == root ? session : moved.emplace(found, options);
  BuiltTree tree{PathBytes(found), built.folder().root(), ProjectsThatMatter(symptoms, built)};
  tree.lies_outside = [&](std::string_view path) { return LiesOutside(path, folder, found); };
  tree.holds = [&](std::string_view path) {
    std::error_code unknown;
    return std::filesystem::exists(found / PathFromBytes(path), unknown) &&
           !LiesOutside(path, found, found);
  };
  return RankSymptoms(symptoms, tree, options);
}

std::vector<AdviceInfo> ListAdvice(const Options& options) {
  Catalog catalog;
  catalog.Add(ReadCatalogFolders(options));
  std::vector<std::string> ids;
  std::vector<AdviceInfo> listed;
  for (Advice& advice : LoadAdvice(catalog)) {
    ids.push_back(advice.info.id);
    if (options.fixes.empty() || std::ranges::count(options.fixes, advice.info.id) > 0) {
      listed.push_back(std::move(advice.info));
    }
  }
  for (const std::string& id : options.fixes) {
    if (std::ranges::count(ids, id) > 0) continue;
    throw Error(ErrorCode::kUsage, "", "unknown advice '" + id + "'",
                DidYouMean(id, ids, "'mlpatch list --advice' shows all advice"));
  }
  return listed;
}

}  // namespace mlpatch
