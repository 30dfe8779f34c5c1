#ifndef MLPATCH_EDIT_C_USES_H_
#define MLPATCH_EDIT_C_USES_H_

#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "edit/c/rows.h"
#include "edit/c/unit.h"

namespace mlpatch {

// One of the three answers for a place that spells an old name.
struct CUseAnswer {
  enum class Kind { kEdit, kLeave, kDecline };

  Kind kind = Kind::kEdit;
  std::string reason{};

  static CUseAnswer Leave() { return {Kind::kLeave}; }
  static CUseAnswer Decline(std::string reason) { return {Kind::kDecline, std::move(reason)}; }
  bool edits() const { return kind == Kind::kEdit; }
};

// Tells whether a name in the unit's file is the library's. Every guard of the C rules is here.
class CUseJudge {
 public:
  explicit CUseJudge(CUnit& unit) : unit_(unit), file_(unit.file()) {}

  // Where the name at `token` starts, with its namespaces, if it is spelt as `row` wants.
  std::optional<CIndex> StartOfSpelling(CIndex token, const CRenameRow& row);
  // For a token that is so spelt.
  CUseAnswer Judge(CIndex token, const CRenameRow& row);
  // Whether a macro that gets the name as an argument still does the same after a change of name.
  CUseAnswer AsMacroArgument(CIndex token);
  // Whether `name` is brought in from the namespace `space`, alone or with all the others.
  bool Uses(const std::string& space, std::string_view name);

 private:
  CUseAnswer AsFreeName(CIndex token, const CRenameRow& row);
  CUseAnswer AsMember(CIndex token, const CRenameRow& row);
  CUseAnswer AsNewName(const CRenameRow& row);
  void ReadNamespaces();

  CUnit& unit_;
  const CFile& file_;
  // What `using namespace` opens, and what `namespace a = b` names.
  bool has_read_namespaces_ = false;
  std::set<std::string> open_namespaces_;
  std::map<std::string, std::string, std::less<>> aliases_;
};

}  // namespace mlpatch

#endif  // MLPATCH_EDIT_C_USES_H_
