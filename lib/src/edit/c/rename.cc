#include <algorithm>
#include <memory>

#include "edit/c/kinds.h"
#include "edit/c/renamer.h"
#include "syntax/c/file.h"
#include "text/lines.h"
#include "text/literal_search.h"

namespace mlpatch {
namespace {

// Whether one of `names` stands between a `macro` and the first statement after it.
bool MayBeArgument(std::string_view text, std::string_view macro,
                   const std::vector<std::string>& names) {
  for (std::size_t at = FindText(text, macro); at != std::string_view::npos;) {
    const std::size_t end = std::min(text.find_first_of(";{", at), text.size());
    const std::string_view head = Span{at, end}.In(text);
    for (const std::string& name : names) {
      for (std::size_t hit = 0; (hit = head.find(name, hit + 1)) != std::string_view::npos;) {
        if (!IsWordByte(head[hit - 1])) return true;
      }
    }
    at = FindText(text, macro, end);
  }
  return false;
}

class CRename final : public FileEdit {
 public:
  explicit CRename(Fields& fields)
      : keys_{ReadLibrary(fields),
              CRenameTable(fields),
              fields.Strings("needs"),
              fields.Strings("kept_by"),
              fields.Strings("blocked_by"),
              fields.Strings("argument_of"),
              fields.OptionalString("obsolete_type"),
              fields.Strings("unless_using"),
              fields.Bool("common_names")},
        words_(keys_.argument_of.empty() ? keys_.table.starts() : keys_.argument_of) {
    for (const auto& row : keys_.table.headers()) words_.push_back(row.first);
    if (keys_.obsolete_type) words_.push_back(*keys_.obsolete_type);
  }

  Verdict FindDefect(const EditInput& input) const override {
    FileFindings findings;
    if (MayHaveOldName(input.source.text()) && !keys_.library.Owns(input)) {
      RenameCNames(keys_, input, findings);
    }
    return findings.Finish(input.source);
  }

  Verdict Judge(const EditInput& input) const override {
    Verdict verdict = FindDefect(input);
    return verdict.ShowsDefect() || !HasNewName(input.source) ? verdict : Verdict::Applied();
  }

  std::vector<std::string> DefaultFiles() const override { return {"@c++"}; }
  std::vector<std::string> Words() const override { return words_; }
  std::vector<Rename> Renames() const override { return keys_.table.renames(); }

 private:
  // Most files that a scan finds are not worth their tokens.
  bool MayHaveOldName(std::string_view text) const {
    return std::ranges::any_of(words_, [&](const std::string& word) {
      return keys_.argument_of.empty() ? HoldsText(text, word)
                                       : MayBeArgument(text, word, keys_.table.starts());
    });
  }

  bool HasNewName(const Source& source) const {
    return std::ranges::any_of(keys_.table.renames(), [&](const Rename& row) {
      const std::string_view name = LastPartOfCName(row.to);
      return HoldsText(source.text(), name) && !source.Parsed<CFile>().Occurrences(name).empty();
    });
  }

  CRenameKeys keys_;
  std::vector<std::string> words_;
};

}  // namespace

FileEditPtr ReadCRename(Fields& fields) { return std::make_shared<CRename>(fields); }

}  // namespace mlpatch
