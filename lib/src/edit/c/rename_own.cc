#include <algorithm>
#include <map>
#include <memory>

#include "edit/c/kinds.h"
#include "edit/c/uses.h"
#include "edit/findings.h"
#include "edit/include_layout.h"
#include "text/glob.h"
#include "text/lines.h"
#include "text/literal_search.h"

namespace mlpatch {
namespace {

// Renames one function of a file, with all its uses or not at all.
class OwnFunctionRenamer {
 public:
  OwnFunctionRenamer(const EditInput& input, const Library& library, std::string_view name)
      : name_(name),
        // A test such as HAVE_GETTID is the project's own way round the clash.
        unit_(input, library,
              [lower = LowerAscii(name)](std::string_view macro) {
                return HoldsText(LowerAscii(macro), lower) && !macro.starts_with("SYS_") &&
                               !macro.starts_with("__NR_")
                           ? Truth::kChosen
                           : Truth::kPossible;
              }),
        file_(unit_.file()),
        tokens_(file_.Occurrences(name)) {}

  void Run(const std::string& new_name, const std::optional<std::string>& feature,
           FileFindings& findings) {
    std::ranges::copy_if(tokens_, std::back_inserter(definitions_),
                         [this](CIndex token) { return IsClashingDefinition(token); });
    if (definitions_.empty()) return;
    if (file_.fault()) return findings.DeclineUnreadable(*file_.fault());
    const std::vector<CUnit::Declaration>& all = unit_.DeclarationsOf(name_);
    if (std::ranges::any_of(all, &CUnit::Declaration::is_macro)) return;

    std::string obstacle = FileObstacle(new_name, feature);
    std::vector<CIndex> renamed;
    CUseJudge judge(unit_);
    for (const CIndex token : tokens_) {
      const CNameRole role = RoleOfCName(file_, token);
      if (role != CNameRole::kUse && role != CNameRole::kDeclared) continue;
      const CUseAnswer answer = judge.AsMacroArgument(token);
      if (answer.kind == CUseAnswer::Kind::kLeave) continue;
      if (obstacle.empty()) obstacle = answer.edits() ? UseObstacle(token, role) : answer.reason;
      renamed.push_back(token);
    }
    if (!obstacle.empty()) return findings.Decline(file_[definitions_.front()].begin, obstacle);
    for (const CIndex token : renamed)
      findings.Replace({file_[token].begin, file_[token].end}, new_name);
  }

 private:
  bool IsStatic(CIndex name) const {
    return HoldsAnyOf(file_, DeclaredCType(file_, name).value_or(CRange{}), {"static"});
  }

  bool IsClashingDefinition(CIndex token) const {
    const CIndex open = file_.Next(token);
    const std::optional<CRange> type = DeclaredCType(file_, token);
    // With the library's own signature, it only takes the place of the library's function.
    return type && file_[token].directive == 0 && file_.Text(open) == "(" &&
           file_.Text(file_.Next(file_[open].partner)) == "{" &&
           CScopeOf(file_, file_[token].enclosing) == CScope::kFile &&
           !IsPassedOver(unit_.main().ReachOf(token)) &&
           (IsStatic(token) || !IsAnyOf(file_.Text(type->last), {"pid_t", "int"}));
  }

  // Whether a build file in a folder above the file holds `word`.
  bool BuildMentions(std::string_view word) const {
    const SourceTree& tree = unit_.input().tree;
    for (const char* name : {"CMakeLists.txt", "Makefile", "Makefile.am", "GNUmakefile",
                             "configure.ac", "meson.build", "BUILD", "BUILD.bazel", "setup.py"}) {
      for (const TreePath& path : tree.Named(name)) {
        const SourcePtr source =
            path.parent().Contains(unit_.main().path) ? tree.Open(path) : nullptr;
        if (source && HoldsText(source->text(), word)) return true;
      }
    }
    return false;
  }

  std::string FileObstacle(const std::string& new_name, const std::optional<std::string>& feature) {
    const std::string_view path = unit_.input().path;
    const std::string extension = LowerAscii(ExtensionOf(path));
    if (!extension.starts_with('c') || extension == "cuh" || !IsStatic(definitions_.front())) {
      return "other files may call this " + name_ + "; rename it in all of them";
    }
    if (!IsReached(unit_.main().ReachOf(definitions_.front()))) {
      return UnclearVersionReason(unit_.library());
    }
    if (!unit_.DeclarationsOf(new_name).empty()) return "the name " + new_name + " is taken";
    if (const CUnit::Part* header = unit_.HeaderUsing(name_)) {
      return header->path.str() + " uses " + name_ + " too";
    }
    if (feature && DialectOf(path, "") == Dialect::kC && unit_.DeclarationsOf(*feature).empty() &&
        !BuildMentions(*feature)) {
      return "it clashes only if the build defines " + *feature + ", which the tree does not show";
    }
    return {};
  }

  std::string UseObstacle(CIndex token, CNameRole role) const {
    if (role == CNameRole::kDeclared && CScopeOf(file_, file_[token].enclosing) != CScope::kFile) {
      return "the file has another " + name_ + " too";
    }
    // Unless each branch has a definition of its own.
    const bool is_defined = definitions_.size() > 1 ||
                            file_.IsWithin(file_[token].branch, file_[definitions_.front()].branch);
    return is_defined ? "" : "some builds use " + name_ + " without this definition";
  }

  std::string name_;
  CUnit unit_;
  const CFile& file_;
  std::vector<CIndex> tokens_;
  std::vector<CIndex> definitions_;
};

class CRenameOwn final : public FileEdit {
 public:
  explicit CRenameOwn(Fields& fields)
      : library_(ReadLibrary(fields)),
        table_(fields.StringMap("table")),
        feature_(fields.OptionalString("in_c_only_with")) {
    if (table_.empty()) fields.Fail("table", "'table' is missing or empty");
  }

  Verdict Judge(const EditInput& input) const override {
    FileFindings findings;
    for (const auto& [from, to] : table_) {
      if (HoldsText(input.source.text(), to)) findings.NoteFixed();
      if (HoldsText(input.source.text(), from)) {
        OwnFunctionRenamer(input, library_, from).Run(to, feature_, findings);
      }
    }
    return findings.Finish(input.source);
  }

  std::vector<std::string> DefaultFiles() const override { return {"@c"}; }

  std::vector<std::string> Words() const override {
    std::vector<std::string> words;
    for (const auto& row : table_) words.push_back(row.first + "\\b");
    return words;
  }

  std::vector<Rename> Renames() const override {
    std::vector<Rename> rows;
    for (const auto& [from, to] : table_) rows.push_back({from, to});
    return rows;
  }

 private:
  Library library_;
  std::map<std::string, std::string> table_;
  std::optional<std::string> feature_;
};

}  // namespace

FileEditPtr ReadCRenameOwn(Fields& fields) { return std::make_shared<CRenameOwn>(fields); }

}  // namespace mlpatch
