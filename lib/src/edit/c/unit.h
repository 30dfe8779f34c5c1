#ifndef MLPATCH_EDIT_C_UNIT_H_
#define MLPATCH_EDIT_C_UNIT_H_

#include <deque>
#include <functional>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "edit/file_edit.h"
#include "edit/library.h"
#include "syntax/c/conditions.h"
#include "syntax/c/grammar.h"

namespace mlpatch {

// Whether a name, or a header as "<name>", is known to exist. kPossible if nothing is known.
using CNamePresence = std::function<Truth(std::string_view name)>;

// A file with the headers of the tree that it includes, as a compiler would meet them with the
// version of the library that the facts give. Headers are read only once somebody asks for them.
class CUnit {
 public:
  struct Part {
    TreePath path;
    const Source* source = nullptr;
    // Within CUnit it may have the directives alone. All that it hands out have the code too.
    mutable const CFile* file = nullptr;
    // For each of its branches.
    std::vector<Truth> reach{};
    mutable bool has_code = false;

    Truth ReachOf(CIndex token) const { return reach[(*file)[token].branch]; }
  };

  // A place that declares a name, or defines it as a macro.
  struct Declaration {
    const Part* part = nullptr;
    CIndex token = 0;
    bool is_macro = false;
    CScope scope = CScope::kFile;
  };

  // `input` and `library` must outlive it.
  CUnit(const EditInput& input, const Library& library, CNamePresence presence = {});
  CUnit(const CUnit&) = delete;
  CUnit& operator=(const CUnit&) = delete;

  const EditInput& input() const { return input_; }
  const Library& library() const { return library_; }
  const CFile& file() const { return *main().file; }
  const Part& main() const { return WithCode(main_); }
  // The headers whose text passes `test`. No other is tokenized.
  std::vector<const Part*> HeadersWhere(const std::function<bool(std::string_view)>& test);
  // The first header with `name` as a token, or null.
  const Part* HeaderUsing(std::string_view name);

  // Whether any part includes a header with such a name, be it the tree's or not. It reads the
  // nearest headers first, and no more than it must.
  bool Includes(const std::function<bool(std::string_view)>& wanted);
  // Whether the library's declarations are there, by an include or by the signs of it.
  bool HasLibrary();
  // The files of the tree that `header` may stand for in the file at `from`.
  std::vector<TreePath> Resolve(const TreePath& from, std::string_view header) const;

  // In all parts, the file's own first. Those in branches that no build takes are left out.
  const std::vector<Declaration>& DeclarationsOf(std::string_view name);
  // The file's own.
  const std::vector<Declaration>& OwnDeclarationsOf(std::string_view name);

 private:
  struct Include {
    const Part* part = nullptr;
    std::string_view header{};
  };

  static const Part& WithCode(const Part& part);
  static void AddDeclarations(const Part& part, std::string_view name,
                              std::vector<Declaration>& found);

  // Each is false once there is none left.
  bool ReadNextPart();
  bool OpenNextHeader();
  CValue ValueOf(std::string_view name, std::string_view arguments) const;
  Part MakePart(TreePath path, const Source& source) const;
  void FollowOwnSwitches();
  bool ShowsSign(std::string_view sign) const;

  const EditInput& input_;
  const Library& library_;
  CNamePresence presence_;
  VersionNumbers version_;
  Part main_;
  // The walk through the includes, breadth first, as far as it has come.
  std::deque<Part> headers_;
  std::size_t parts_read_ = 0;
  std::vector<Include> included_;
  std::size_t includes_resolved_ = 0;
  std::deque<TreePath> unopened_;
  std::set<TreePath> seen_;
  std::optional<bool> has_library_;
  std::map<std::string, std::vector<Declaration>, std::less<>> declarations_;
  std::map<std::string, std::vector<Declaration>, std::less<>> own_declarations_;
};

// Why a place is declined whose branch is Truth::kUnclear.
std::string UnclearVersionReason(const Library& library);

}  // namespace mlpatch

#endif  // MLPATCH_EDIT_C_UNIT_H_
