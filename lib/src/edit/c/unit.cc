#include "edit/c/unit.h"

#include <algorithm>
#include <numeric>
#include <utility>

#include "text/lines.h"
#include "text/literal_search.h"

namespace mlpatch {
namespace {

// `header` below `folder`, with every ".." worked out. What leaves the tree loses those steps.
std::string JoinedPath(std::string_view folder, std::string_view header) {
  std::string joined(folder);
  for (std::size_t begin = 0, end = 0; begin <= header.size(); begin = end + 1) {
    for (end = begin; end < header.size() && header[end] != '/' && header[end] != '\\';) ++end;
    const std::string_view component = header.substr(begin, end - begin);
    if (component == "..") {
      const std::size_t slash = joined.rfind('/');
      joined.resize(slash == std::string::npos ? 0 : slash);
    } else if (!component.empty() && component != ".") {
      joined.append(joined.empty() ? "" : "/").append(component);
    }
  }
  return joined;
}

std::size_t SharedFolders(std::string_view a, std::string_view b) {
  const auto end = std::mismatch(a.begin(), a.end(), b.begin(), b.end()).first;
  return static_cast<std::size_t>(std::count(a.begin(), end, '/'));
}

}  // namespace

CUnit::CUnit(const EditInput& input, const Library& library, CNamePresence presence)
    : input_(input),
      library_(library),
      presence_(std::move(presence)),
      version_(library.VersionIn(input.facts)),
      main_(MakePart(input.root / TreePath(input.path), input.source)) {
  FollowOwnSwitches();
}

CValue CUnit::ValueOf(std::string_view name, std::string_view arguments) const {
  for (const Library::VersionMacro& macro : library_.macros) {
    if (macro.name != name) continue;
    if (macro.weights == VersionNumbers{}) return {std::nullopt, Truth::kFalse};
    return {std::inner_product(version_.begin(), version_.end(), macro.weights.begin(),
                               std::int64_t{0})};
  }
  if (library_.other_platforms && library_.other_platforms->FoundIn(name)) {
    return {std::nullopt, Truth::kFalse};
  }
  if (name == "__GLIBC_PREREQ" && library_.name == "glibc") {
    return {version_ >= FirstVersionIn(arguments).value_or(VersionNumbers{})};
  }
  if (name == "__has_include") {
    const std::string_view header = Trim(arguments);
    if (header.size() < 2 || !presence_) return {};
    const Truth present = presence_("<" + std::string(header.substr(1, header.size() - 2)) + ">");
    return present == Truth::kPossible ? CValue{} : CValue{present == Truth::kTrue};
  }
  const Truth present = presence_ ? presence_(name) : Truth::kPossible;
  if (present != Truth::kPossible) return {std::nullopt, present};
  return {std::nullopt, library_.NamesVersion(name) ? Truth::kUnclear : Truth::kPossible};
}

CUnit::Part CUnit::MakePart(TreePath path, const Source& source) const {
  const CFile& file = source.Parsed<CDirectivesOnly>();
  return {std::move(path), &source, &file,
          ReachOfCBranches(file, [this](std::string_view name, std::string_view arguments) {
            return ValueOf(name, arguments);
          })};
}

const CUnit::Part& CUnit::WithCode(const Part& part) {
  if (!std::exchange(part.has_code, true)) part.file = &part.source->Parsed<CFile>();
  return part;
}

// A macro that the file defines for other versions only is a test of the version in disguise.
void CUnit::FollowOwnSwitches() {
  const CFile& file = *main_.file;
  std::set<std::string_view> switches;
  for (const CDirective& directive : file.directives()) {
    if (directive.name == "define" && directive.first < directive.end &&
        !IsReached(main_.reach[directive.branch])) {
      switches.insert(file.Text(directive.first));
    }
  }
  if (switches.empty()) return;
  main_.reach = ReachOfCBranches(file, [&](std::string_view name, std::string_view arguments) {
    CValue value = ValueOf(name, arguments);
    if (value.doubt == Truth::kPossible && switches.contains(name)) value.doubt = Truth::kUnclear;
    return value;
  });
}

// The include path is not known, so the nearest files whose paths end in the name stand for it.
std::vector<TreePath> CUnit::Resolve(const TreePath& from, std::string_view header) const {
  const std::string bare = JoinedPath("", header);
  const std::span<const TreePath> named = input_.tree.Named(bare.substr(bare.rfind('/') + 1));
  if (named.empty()) return {};
  const std::string beside = JoinedPath(from.parent().str(), header);
  const std::string ending = "/" + bare;
  std::vector<TreePath> nearest;
  std::size_t most = 0;
  for (const TreePath& path : named) {
    if (path == from) continue;
    if (path.str() == beside) return {path};
    if (path.str() != bare && !path.str().ends_with(ending)) continue;
    const std::size_t shared = SharedFolders(path.str(), from.str());
    if (shared > most) nearest.clear();
    most = std::max(most, shared);
    if (shared == most) nearest.push_back(path);
  }
  return nearest;
}

bool CUnit::ReadNextPart() {
  if (parts_read_ > 0 && !OpenNextHeader()) return false;
  const Part& part = parts_read_++ == 0 ? main_ : headers_.back();
  for (const CDirective& directive : part.file->directives()) {
    if (directive.header.empty() || part.reach[directive.branch] == Truth::kFalse) continue;
    included_.push_back({&part, directive.header.In(part.file->text())});
  }
  return true;
}

bool CUnit::OpenNextHeader() {
  while (!unopened_.empty() || includes_resolved_ < included_.size()) {
    if (unopened_.empty()) {
      const auto [part, header] = included_[includes_resolved_++];
      for (TreePath& path : Resolve(part->path, header)) {
        if (path != main_.path && seen_.insert(path).second) unopened_.push_back(std::move(path));
      }
      continue;
    }
    TreePath path = std::move(unopened_.front());
    unopened_.pop_front();
    if (const SourcePtr source = input_.tree.Open(path)) {
      headers_.push_back(MakePart(std::move(path), *source));
      return true;
    }
  }
  return false;
}

std::vector<const CUnit::Part*> CUnit::HeadersWhere(
    const std::function<bool(std::string_view)>& test) {
  while (ReadNextPart()) continue;
  std::vector<const Part*> passed;
  for (const Part& part : headers_) {
    if (test(part.source->text())) passed.push_back(&WithCode(part));
  }
  return passed;
}

const CUnit::Part* CUnit::HeaderUsing(std::string_view name) {
  for (const Part* part : HeadersWhere([name](auto text) { return HoldsWord(text, name); })) {
    if (!part->file->Occurrences(name).empty()) return part;
  }
  return nullptr;
}

bool CUnit::Includes(const std::function<bool(std::string_view)>& wanted) {
  for (std::size_t next = 0; next < included_.size() || ReadNextPart();) {
    if (next < included_.size() && wanted(included_[next++].header)) return true;
  }
  return false;
}

bool CUnit::ShowsSign(std::string_view sign) const {
  const bool is_namespace = sign.ends_with("::");
  if (is_namespace) sign.remove_suffix(2);
  return std::ranges::any_of(file().Occurrences(sign), [&](CIndex token) {
    const CIndex before = file().Previous(token);
    return !is_namespace || file().Text(file().Next(token)) == "::" ||
           (file().Text(before) == "namespace" && file().Text(file().Previous(before)) == "using");
  });
}

bool CUnit::HasLibrary() {
  if (has_library_) return *has_library_;
  const auto is_header = [this](std::string_view name) {
    return library_.headers && library_.headers->FoundIn(name);
  };
  // nvcc includes the runtime's header by itself.
  const std::string path = LowerAscii(input_.path);
  const bool is_cuda = path.ends_with(".cu") || path.ends_with(".cuh");
  has_library_ = (is_cuda && is_header("cuda_runtime.h")) || Includes(is_header) ||
                 std::ranges::any_of(library_.signs, [this](auto sign) { return ShowsSign(sign); });
  return *has_library_;
}

void CUnit::AddDeclarations(const Part& part, std::string_view name,
                            std::vector<Declaration>& found) {
  const CFile& file = *part.file;
  for (const CIndex token : file.Occurrences(name)) {
    if (part.ReachOf(token) == Truth::kFalse) continue;
    const CNameRole role = RoleOfCName(file, token);
    if (role == CNameRole::kMacroDefined) found.push_back({&part, token, true});
    if (role != CNameRole::kDeclared) continue;
    CIndex open = file[token].enclosing;
    // An enumerator belongs to the scope around its list.
    if (CScopeOf(file, open) == CScope::kEnumeration) open = file[open].enclosing;
    found.push_back({&part, token, false, CScopeOf(file, open)});
  }
}

const std::vector<CUnit::Declaration>& CUnit::OwnDeclarationsOf(std::string_view name) {
  const auto [entry, fresh] = own_declarations_.try_emplace(std::string(name));
  if (fresh) AddDeclarations(main(), name, entry->second);
  return entry->second;
}

const std::vector<CUnit::Declaration>& CUnit::DeclarationsOf(std::string_view name) {
  const auto [entry, fresh] = declarations_.try_emplace(std::string(name));
  if (!fresh) return entry->second;
  entry->second = OwnDeclarationsOf(name);
  for (const Part* part : HeadersWhere([name](auto text) { return HoldsWord(text, name); })) {
    AddDeclarations(*part, name, entry->second);
  }
  return entry->second;
}

std::string UnclearVersionReason(const Library& library) {
  return "it stands under a test of the version of " + std::string(library.title) +
         " that cannot be worked out";
}

}  // namespace mlpatch
