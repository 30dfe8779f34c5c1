#ifndef MLPATCH_CATALOG_CATALOG_H_
#define MLPATCH_CATALOG_CATALOG_H_

#include <list>
#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "catalog/catalog_files.h"
#include "catalog/fix.h"
#include "catalog/project.h"

namespace mlpatch {

using ProjectPtr = std::shared_ptr<const Project>;

// The built-in fixes and the user's. A built-in file is parsed when it is first asked for, so that
// a run pays only for the projects that it meets; one Catalog therefore serves one thread.
class Catalog {
 public:
  // A file that is neither fix nor project, for whoever reads that folder.
  struct RawFile {
    // The path without its extension, such as "advice/out-of-memory".
    std::string id;
    std::string place;
    std::string_view bytes;
    bool built_in = false;
  };

  Catalog();
  Catalog(const Catalog&) = delete;
  Catalog& operator=(const Catalog&) = delete;

  // Adds the user's catalogs, and checks all of them at once. They may refer to each other.
  void Add(std::vector<CatalogFiles> catalogs);
  // Adds a catalog that is under test, and so may be the source of the built-in one. Returns its
  // ids.
  std::vector<std::string> AddUnderTest(CatalogFiles files);

  // Sorted.
  std::vector<std::string> ids() const { return IdsStartingWith(""); }
  bool Has(const std::string& id) const { return fixes_.contains(id); }
  // Throws `code` at `place`, with a suggestion, if there is no such fix.
  void CheckId(const std::string& id, ErrorCode code = ErrorCode::kUsage,
               const std::string& place = {}) const;
  // The same, but an advice will do too, since one may carry a repair.
  void CheckFixOrAdviceId(const std::string& id, ErrorCode code = ErrorCode::kUsage,
                          const std::string& place = {}) const;
  FixPtr Find(const std::string& id) const;
  // Sorted by id.
  std::vector<FixPtr> fixes() const { return FixesStartingWith(""); }
  std::vector<FixPtr> TreeWideRules() const;
  std::vector<FixPtr> FixesOf(const ProjectPtr& project) const;

  // A user's catalog keeps its own idea of a project that a later release also knows, so a name
  // can stand here twice.
  std::vector<ProjectPtr> projects() const;
  std::vector<std::string> ProjectNames() const;

  // The TOML files of every catalog's advice/ and repair/ folders.
  const std::vector<RawFile>& advice_files() const { return advice_; }

 private:
  enum class Origin { kBuiltIn, kUser, kUnderTest };

  template <typename Parsed>
  struct Lazy {
    const CatalogFiles* catalog = nullptr;
    std::string path{};
    Origin origin = Origin::kBuiltIn;
    mutable std::shared_ptr<const Parsed> parsed{};

    Fields Parse() const;
  };

  std::vector<std::string> Index(CatalogFiles files, Origin origin);
  void CheckAdded() const;
  std::vector<std::string> IdsStartingWith(const std::string& prefix) const;
  std::vector<FixPtr> FixesStartingWith(const std::string& prefix) const;
  ProjectPtr ProjectOf(const std::string& name, const Lazy<Fix>& fix) const;
  static ProjectPtr Load(const std::string& name, const Lazy<Project>& project);

  std::list<CatalogFiles> catalogs_;
  std::map<std::string, Lazy<Fix>> fixes_;
  std::multimap<std::string, Lazy<Project>> projects_;
  std::vector<RawFile> advice_;
};

}  // namespace mlpatch

#endif  // MLPATCH_CATALOG_CATALOG_H_
