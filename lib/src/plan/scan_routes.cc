#include "plan/scan_routes.h"

#include <algorithm>
#include <utility>

#include "text/lines.h"

namespace mlpatch {
namespace {

// The key, which no extension can be, of the wildcards for files that have none.
constexpr const char* kNoExtension = ".";

// What sources are full of. It only steers the search towards the rare parts of the rules' words.
constexpr std::string_view kCommonSourceText =
    "from torch. import numpy as np; self.size() size .value values container .cont function "
    "tensor float operator iterator variable .item batch match cuda_ std::move remove const "
    "string return collect transform generate .set_ .map .call type_ stream status _check( .index "
    ".input .print sample compute dispatch cmakefile optional .product all expect valid build "
    "round sequence device decode decl double dtype assertequal module error array constant "
    "format parse shape test result output context kernel graph name scope license under the with "
    "session random variant object python import * inference .info .int32 .string memory surface "
    "types.h unique sparse reduce quantize gradient weights bias linear scalar network common "
    "description support default template static_cast namespace include virtual override int64 "
    "uint8 pointer deviation ";

}  // namespace

std::vector<const EditWords::Word*> EditWords::In(std::string_view text) {
  std::call_once(once_, [this] {
    set_.emplace(kCommonSourceText);
    for (const Edit* edit : edits_) {
      for (std::string& word : edit->file_edit()->Words()) {
        set_->Add(word, words_.size());
        words_.push_back({edit, std::move(word)});
      }
    }
  });
  std::vector<std::size_t> places;
  set_->Search(text, places);
  std::vector<const Word*> found;
  found.reserve(places.size());
  for (const std::size_t place : places) found.push_back(&words_[place]);
  return found;
}

ScanRoutes::ScanRoutes(std::vector<Job>& jobs) {
  for (Job& job : jobs) {
    job.scanned.resize(job.fix->edits.size());
    for (std::size_t index = 0; job.project_found && index < job.scanned.size(); ++index) {
      const Edit& edit = *job.fix->edits[index];
      if (edit.files().needs_scan()) {
        Add({&job, &edit, &job.scanned[index], !edit.file_edit()->Words().empty()});
      }
    }
  }
  FormFamilies();
}

void ScanRoutes::Add(const ScannedEdit& scanned) {
  const Job& job = *scanned.job;
  const FileSet& files = scanned.edit->files();
  const bool has_exceptions =
      !files.except.empty() || !job.yields_to.empty() || job.first_files_only;
  Groups& groups = by_root_[job.root.str()];
  for (const Glob& glob : files.wildcards) {
    Group& group = groups[std::string(glob.extension())];
    if (glob.IsExtensionAlone() && !has_exceptions) {
      group.untested.push_back(edits_.size());
    } else {
      group.tested.push_back({edits_.size(), &glob});
    }
    TreePath folder = glob.folder().empty() ? job.root : job.root / TreePath(glob.folder());
    if (folders_.empty() || folders_.back() != folder) folders_.push_back(std::move(folder));
  }
  if (files.python_scripts) groups[kNoExtension].tested.push_back({edits_.size(), nullptr});
  edits_.push_back(scanned);
}

// Fewer words are quicker to search for, but each set of them takes time to make. So extensions
// share a set if they share most of their edits.
void ScanRoutes::FormFamilies() {
  std::map<std::string, std::vector<const Edit*>> by_extension;
  for (const auto& [root, groups] : by_root_) {
    for (const auto& [extension, group] : groups) {
      std::vector<const Edit*>& edits = by_extension[extension];
      for (const std::size_t index : group.untested) edits.push_back(edits_[index].edit);
      for (const Wildcard& wildcard : group.tested) edits.push_back(edits_[wildcard.edit].edit);
    }
  }
  const std::vector<const Edit*> for_any = std::exchange(by_extension[""], {});
  for (const auto& entry : by_extension) {
    const std::vector<const Edit*>& edits = entry.second;
    const auto kin = std::ranges::find_if(families_, [&](EditWords& family) {
      const auto shared = static_cast<std::size_t>(
          std::ranges::count_if(edits, [&](auto* edit) { return family.edits().contains(edit); }));
      return 2 * shared > std::min(edits.size(), family.edits().size());
    });
    EditWords& family = kin == families_.end() ? families_.emplace_back() : *kin;
    family.edits().insert(edits.begin(), edits.end());
    family_of_[entry.first] = &family;
  }
  for (EditWords& family : families_) family.edits().insert(for_any.begin(), for_any.end());
}

template <typename Visit>
void ScanRoutes::ForEachGroup(std::string_view path, const std::string& extension,
                              Visit visit) const {
  for (std::size_t end = 0; end != std::string_view::npos; end = path.find('/', end + 1)) {
    const auto at_root = by_root_.find(path.substr(0, end));
    if (at_root == by_root_.end()) continue;
    for (const std::string& key : {extension, std::string()}) {
      const auto group = at_root->second.find(key);
      if (group != at_root->second.end()) visit(group->second);
    }
  }
}

bool ScanRoutes::Takes(const Wildcard& wildcard, const TreePath& path) const {
  const ScannedEdit& scanned = edits_[wildcard.edit];
  const FileSet& files = scanned.edit->files();
  const std::string_view below = path.Below(scanned.job->root);
  return (wildcard.glob != nullptr ? wildcard.glob->Matches(below) : files.NeedsFirstLine(below)) &&
         !files.Excepts(below) && !scanned.job->LeavesAlone(path);
}

ScanRoutes::Route* ScanRoutes::RouteOf(const TreePath& path, const Tree& tree) {
  std::string extension = LowerAscii(ExtensionOf(path.str()));
  if (extension.empty()) extension = kNoExtension;
  std::optional<bool> is_script;
  const auto passes = [&](const Wildcard& wildcard) {
    const bool for_scripts = wildcard.glob == nullptr;
    if ((for_scripts && is_script == false) || !Takes(wildcard, path)) return false;
    if (for_scripts && !is_script) is_script = IsPythonScript(tree.ReadStart(path));
    return !for_scripts || *is_script;
  };
  std::vector<const Group*> met;
  std::vector<std::size_t> passed;
  ForEachGroup(path.str(), extension, [&](const Group& group) {
    if (!group.untested.empty()) met.push_back(&group);
    for (const Wildcard& wildcard : group.tested) {
      if (passes(wildcard)) passed.push_back(wildcard.edit);
    }
  });
  if (met.empty() && passed.empty()) return nullptr;
  const auto family = family_of_.find(extension);
  EditWords* const words = family == family_of_.end() ? family_of_.at("") : family->second;

  const std::lock_guard lock(mutex_);
  const auto [entry, fresh] = routes_.try_emplace({words, met, passed});
  Route& route = entry->second;
  if (!fresh) return &route;
  std::set<std::size_t> edits(passed.begin(), passed.end());
  for (const Group* group : met) edits.insert(group->untested.begin(), group->untested.end());
  route.edits.assign(edits.begin(), edits.end());
  route.words = words;
  return &route;
}

std::vector<ScanRoutes::Woken> ScanRoutes::WokenBy(const Route& route,
                                                   std::string_view text) const {
  const std::vector<const EditWords::Word*> found = route.words->In(text);
  std::vector<Woken> woken;
  for (const std::size_t index : route.edits) {
    Woken each{index};
    for (const EditWords::Word* word : found) {
      if (word->edit == edits_[index].edit) each.words.emplace_back(word->text);
    }
    if (!each.words.empty() || !edits_[index].has_words) woken.push_back(std::move(each));
  }
  return woken;
}

std::size_t ScanRoutes::CountFilesRead() {
  std::size_t sum = 0;
  for (const auto& [key, route] : routes_) {
    sum += route.files_read;
    for (const std::size_t index : route.edits) edits_[index].found->files_read += route.files_read;
  }
  return sum;
}

}  // namespace mlpatch
