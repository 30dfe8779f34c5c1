#ifndef MLPATCH_EDIT_PYTHON_EDITOR_H_
#define MLPATCH_EDIT_PYTHON_EDITOR_H_

#include <cstddef>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "edit/python/guards.h"
#include "edit/python/helpers.h"
#include "edit/python/import_editor.h"
#include "edit/python/uses.h"

namespace mlpatch::python {

// Something that an edit writes, by its full name.
struct Target {
  std::string path{};
  // The start of `path` that must be imported.
  std::string module{};

  // "a.b.c" is c of the module a.b, and "a:b.c" is b.c of the module a. Nothing for other text.
  static std::optional<Target> Parse(std::string_view text);
};

bool IsDottedName(std::string_view text);

// Collects what an edit does to one file, and the places that it declines.
class Editor {
 public:
  explicit Editor(Context& context)
      : context_(context),
        guards_(context),
        shims_(context),
        imports_(context.module),
        helpers_(context) {}

  // Whether a breakage is to be mended. If not, the code copes or the place has been declined.
  // `owner` is the watched name whose return would cure it, and `doubt` is Use::doubt.
  bool IsUnguarded(const Breakage& breakage, std::string_view owner, const std::string& doubt = {});

  // An expression for `target` in the place of `use`, with an import added if it needs one. If
  // there is none, it declines the place.
  std::optional<std::string> Spell(const Target& target, const Use& use);
  // Whether the expression `value` means at the token `at` what it means by itself. If not, it
  // declines the place.
  bool CanWrite(std::string_view value, Index at);
  // Puts `helper` into the file for the sake of the token `at`, and gives its name. If it cannot,
  // it declines the place.
  std::optional<std::string> Define(const Helper& helper, Index at);

  void Add(Splice splice) { splices_.push_back(std::move(splice)); }
  ImportEditor& imports() { return imports_; }
  void Decline(Index token, std::string reason);

  // In order, as offsets in the file's Code.
  std::vector<Splice> Splices() const;
  const std::vector<std::pair<std::size_t, std::string>>& declined() const { return declined_; }

 private:
  bool TreeHasItsOwn(std::string_view name);
  // The import after which another can stand for the sake of `use`, or kNone for the file's top.
  Index AnchorFor(const Use& use) const;
  // If it cannot, it declines the place.
  bool AddImport(const Target& target, const Use& use, Index anchor);
  const std::vector<const Import*>& ImportsNear(const Target& target);
  bool MeansPackageOrNothing(std::string_view package, Index place);
  Index ScopeOf(Index anchor) const;
  bool MayImport(std::string_view package, Index anchor);
  bool ImportReaches(std::string_view package, Index anchor, Index at);

  Context& context_;
  Guards guards_;
  Shims shims_;
  ImportEditor imports_;
  HelperWriter helpers_;
  std::map<std::string, bool, std::less<>> own_;
  std::map<std::string, std::vector<const Import*>, std::less<>> by_package_;
  std::map<std::pair<std::string, Index>, bool> free_;
  std::vector<Splice> splices_;
  std::vector<std::pair<std::size_t, std::string>> declined_;
};

}  // namespace mlpatch::python

#endif  // MLPATCH_EDIT_PYTHON_EDITOR_H_
