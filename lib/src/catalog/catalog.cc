#include "catalog/catalog.h"

#include <algorithm>
#include <utility>

#include "text/lines.h"
#include "text/suggest.h"
#include "tree/parallel.h"

namespace mlpatch {
namespace {

bool IsPlainName(std::string_view name) {
  const auto is_plain = [](char c) { return IsWordByte(c) || c == '-' || c == '.' || c == '+'; };
  return !name.empty() && IsWordByte(name[0]) && std::all_of(name.begin(), name.end(), is_plain);
}

}  // namespace

template <typename Parsed>
Fields Catalog::Lazy<Parsed>::Parse() const {
  Fields fields =
      Fields::Parse(catalog->files().at(path), catalog->Place(path), ErrorCode::kCatalog);
  // The tests have compiled the built-in patterns, so a run compiles only those that it needs.
  if (origin != Origin::kBuiltIn) fields.ValidatePatterns();
  return fields;
}

Catalog::Catalog() { Index(CatalogFiles::BuiltIn(), Origin::kBuiltIn); }

void Catalog::Add(std::vector<CatalogFiles> catalogs) {
  for (CatalogFiles& files : catalogs) Index(std::move(files), Origin::kUser);
  CheckAdded();
}

std::vector<std::string> Catalog::AddUnderTest(CatalogFiles files) {
  std::vector<std::string> added = Index(std::move(files), Origin::kUnderTest);
  CheckAdded();
  return added;
}

std::vector<std::string> Catalog::Index(CatalogFiles files, Origin origin) {
  const CatalogFiles& catalog = catalogs_.emplace_back(std::move(files));
  std::vector<std::string> added;
  for (const auto& [path, bytes] : catalog.files()) {
    if (!IsTomlName(path) || std::count(path.begin(), path.end(), '/') != 1) continue;
    const std::string id = path.substr(0, path.rfind('.'));
    const std::string project = id.substr(0, id.find('/'));
    const std::string name = id.substr(project.size() + 1);
    if (!IsPlainName(project) || !IsPlainName(name)) {
      throw Error(ErrorCode::kCatalog, catalog.Place(path), "'" + id + "' cannot be an id",
                  "name folder and file with letters, digits and hyphens");
    }
    // Before there were repairs, the name was free for a project.
    if (project == "advice" ||
        (project == "repair" && !catalog.files().contains("repair/project.toml"))) {
      if (origin == Origin::kUnderTest) {
        std::erase_if(advice_, [&id](const RawFile& file) { return file.id == id; });
      }
      added.push_back(id);
      advice_.push_back({id, catalog.Place(path), bytes, origin == Origin::kBuiltIn});
    } else if (EqualsIgnoringCase(name, "project")) {
      projects_.emplace(project, Lazy<Project>{&catalog, path, origin});
    } else {
      const auto taken = fixes_.find(id);
      if (taken != fixes_.end() && origin != Origin::kUnderTest) {
        throw Error(ErrorCode::kCatalog, catalog.Place(path),
                    "the id '" + id + "' is taken by " + taken->second.catalog->Place(path),
                    "rename the file; no built-in name starts with 'local-'");
      }
      fixes_[id] = {&catalog, path, origin};
      added.push_back(id);
    }
  }
  return added;
}

void Catalog::CheckAdded() const {
  for (const auto& [name, project] : projects_) {
    if (project.origin != Origin::kBuiltIn) Load(name, project);
  }
  for (const auto& [id, fix] : fixes_) {
    if (fix.origin != Origin::kBuiltIn) Find(id);
  }
}

void Catalog::CheckId(const std::string& id, ErrorCode code, const std::string& place) const {
  if (Has(id)) return;
  throw Error(
      code, place, "unknown fix '" + id + "'",
      DidYouMean(id, ids(),
                 "'mlpatch list' shows every fix; yours need --catalog or MLPATCH_CATALOG_PATH"));
}

void Catalog::CheckFixOrAdviceId(const std::string& id, ErrorCode code,
                                 const std::string& place) const {
  if (std::ranges::count(advice_, id, &RawFile::id) == 0) CheckId(id, code, place);
}

FixPtr Catalog::Find(const std::string& id) const {
  CheckId(id);
  const Lazy<Fix>& fix = fixes_.at(id);
  if (fix.parsed) return fix.parsed;

  const std::string folder = id.substr(0, id.find('/'));
  Fields fields = fix.Parse();
  EditSurroundings surroundings;
  surroundings.side_files = [&](const std::string& name) {
    const std::string path = TreePath(folder + "/" + name, fields.Place("edit")).str();
    const auto file = fix.catalog->files().find(path);
    if (file == fix.catalog->files().end()) {
      fields.Fail("edit", "the side file " + fix.catalog->Place(path) + " is missing");
    }
    return std::string(file->second);
  };
  surroundings.rule_edits = [&](const std::string& rule, const std::string& place) {
    CheckId(rule, ErrorCode::kCatalog, place);
    // This also rules out loops.
    if (folder == "any" || !rule.starts_with("any/")) {
      throw Error(ErrorCode::kCatalog, place,
                  "'like' is for a project's fix to reuse a rule of any/");
    }
    return Find(rule)->edits;
  };
  ProjectPtr project = folder == "any" ? nullptr : ProjectOf(folder, fix);
  fix.parsed = std::make_shared<const Fix>(ReadFix(id, std::move(project), fields, surroundings));
  return fix.parsed;
}

std::vector<std::string> Catalog::IdsStartingWith(const std::string& prefix) const {
  std::vector<std::string> found;
  for (auto fix = fixes_.lower_bound(prefix); fix != fixes_.end() && fix->first.starts_with(prefix);
       ++fix) {
    found.push_back(fix->first);
  }
  return found;
}

std::vector<FixPtr> Catalog::FixesStartingWith(const std::string& prefix) const {
  std::vector<FixPtr> found;
  for (const std::string& id : IdsStartingWith(prefix)) found.push_back(Find(id));
  return found;
}

// A rule refers to no other file that is parsed, so each can be on any core.
std::vector<FixPtr> Catalog::TreeWideRules() const {
  constexpr std::size_t kRulesPerBatch = 4;
  const std::vector<std::string> rules = IdsStartingWith("any/");
  std::vector<FixPtr> found(rules.size());
  ForEachIndex(
      rules.size(), [&](std::size_t index) { found[index] = Find(rules[index]); }, {},
      kRulesPerBatch);
  return found;
}

std::vector<FixPtr> Catalog::FixesOf(const ProjectPtr& project) const {
  std::vector<FixPtr> found = FixesStartingWith(project->name + "/");
  std::erase_if(found, [&](const FixPtr& fix) { return fix->project != project; });
  return found;
}

ProjectPtr Catalog::ProjectOf(const std::string& name, const Lazy<Fix>& fix) const {
  const auto [first, last] = projects_.equal_range(name);
  if (first == last) {
    throw Error(
        ErrorCode::kCatalog, fix.catalog->Place(fix.path), "unknown project '" + name + "'",
        DidYouMean(name, ProjectNames(), "add " + name + "/project.toml, with its markers"));
  }
  const auto own = std::find_if(
      first, last, [&](const auto& project) { return project.second.catalog == fix.catalog; });
  return Load(name, (own == last ? first : own)->second);
}

ProjectPtr Catalog::Load(const std::string& name, const Lazy<Project>& project) {
  if (!project.parsed) {
    Fields fields = project.Parse();
    project.parsed =
        std::make_shared<const Project>(ReadProject(name, fields, project.origin != Origin::kUser));
  }
  return project.parsed;
}

std::vector<ProjectPtr> Catalog::projects() const {
  std::vector<ProjectPtr> all;
  all.reserve(projects_.size());
  for (const auto& [name, project] : projects_) all.push_back(Load(name, project));
  return all;
}

std::vector<std::string> Catalog::ProjectNames() const {
  std::vector<std::string> names;
  for (const auto& project : projects_) {
    if (names.empty() || names.back() != project.first) names.push_back(project.first);
  }
  return names;
}

}  // namespace mlpatch
