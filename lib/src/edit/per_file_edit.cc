#include "edit/per_file_edit.h"

#include <algorithm>
#include <utility>

#include "syntax/hide.h"
#include "text/lines.h"
#include "text/literal_search.h"

namespace mlpatch {
namespace {

// An edit behind the keys that rule a file in or out.
class FilteredEdit final : public FileEdit {
 public:
  FilteredEdit(Fields& fields, FileEditPtr edit)
      : edit_(std::move(edit)),
        has_own_words_(fields.Has("contains")),
        words_(has_own_words_ ? fields.Strings("contains") : edit_->Words()),
        if_file_has_(fields.OptionalPattern("if_file_has")),
        unless_file_has_(fields.OptionalPattern("unless_file_has")),
        unless_tree_has_(fields.OptionalPattern("unless_tree_has")),
        accept_(fields.OptionalPattern("accept")) {
    for (const std::string& word : words_) {
      // A kind that gives words with line ends gives them in every style.
      const bool spans_lines = has_own_words_ && word.find('\n') != std::string::npos;
      if (WordSet::TextOf(word).size() >= WordSet::kShortestWord && !spans_lines) continue;
      if (has_own_words_) {
        fields.Fail("contains", "'" + word + "' must be three or more bytes on one line");
      }
      // A table's name that is too short to search for may be in any file.
      words_.clear();
      break;
    }
  }

  Verdict Judge(const EditInput& input) const override {
    return Filtered(edit_->Judge(input), input);
  }
  Verdict FindDefect(const EditInput& input) const override {
    Verdict verdict = edit_->FindDefect(input);
    return verdict.ShowsDefect() ? Filtered(std::move(verdict), input) : verdict;
  }
  Verdict JudgeAbsent() const override { return edit_->JudgeAbsent(); }
  bool SkipsComments() const override { return edit_->SkipsComments(); }
  std::vector<std::string> Words() const override { return words_; }
  bool MayConcern(const EditInput& input, std::span<const std::string_view> words) const override {
    return accept_ || unless_tree_has_ || if_file_has_ || unless_file_has_ ||
           edit_->MayConcern(input, words.first(has_own_words_ ? 0 : words.size()));
  }
  std::vector<Rename> Renames() const override { return edit_->Renames(); }
  bool CanBeVetoed() const override { return unless_tree_has_.has_value(); }
  bool Vetoes(const EditInput& input) const override {
    return unless_tree_has_ && unless_tree_has_->FoundIn(input.source.text()) &&
           HoldsInCode(input, *unless_tree_has_);
  }

 private:
  static bool HoldsInCode(const EditInput& input, const Pattern& pattern) {
    return pattern.MayMatch(input.source.text()) &&
           pattern.FoundIn(input.source.Visible(LanguageOf(input.path), {.comments = true}));
  }

  Verdict Filtered(Verdict verdict, const EditInput& input) const {
    if (accept_ && HoldsInCode(input, *accept_)) return Verdict::Applied();
    if ((if_file_has_ && !HoldsInCode(input, *if_file_has_)) ||
        (unless_file_has_ && HoldsInCode(input, *unless_file_has_))) {
      return {State::kNotApplicable, "this revision of the file is not affected"};
    }
    return verdict;
  }

  FileEditPtr edit_;
  bool has_own_words_;
  std::vector<std::string> words_;
  std::optional<Pattern> if_file_has_;
  std::optional<Pattern> unless_file_has_;
  std::optional<Pattern> unless_tree_has_;
  std::optional<Pattern> accept_;
};

Outcome OutcomeAt(const TreePath& path, const Verdict& verdict) {
  Outcome outcome{verdict.state, {}, {{path.str(), verdict.lines}}};
  for (const Declined& place : verdict.declined) {
    outcome.declined.push_back({path.str(), place.line, place.reason});
  }
  if (verdict.reason.empty()) return outcome;
  const std::string line = verdict.lines.empty() ? "" : ":" + std::to_string(verdict.lines.front());
  outcome.reason = path.str() + line + ": " + verdict.reason;
  return outcome;
}

// Why no edit can be made in `file`, or null.
const char* WhyNotText(const File& file) {
  if (file.is_link()) return "it is a symbolic link; run mlpatch on the tree that holds its target";
  if (HasUtf16Bom(file.bytes())) return "the file is UTF-16; save it as UTF-8";
  return LooksBinary(file.bytes()) ? "the file is binary" : nullptr;
}

// One call of PerFileEdit::Make.
class FileByFile {
 public:
  FileByFile(const FileEdit& edit, const FileSet& files, const EditContext& context, Overlay& tree)
      : edit_(edit),
        files_(files),
        context_(context),
        tree_(tree),
        sources_(tree, context.sources) {}

  std::optional<TreePath> FindVeto() const {
    if (!edit_.CanBeVetoed()) return {};
    std::vector<TreePath> examined = context_.vetoing;
    for (const FileSet::Named& named : files_.named) examined.push_back(context_.root / named.path);
    for (const TreePath& path : examined) {
      if (edit_.Vetoes(InputOf(path, *context_.sources.Of(path, tree_.Read(path))))) return path;
    }
    return {};
  }

  Outcome MakeInCandidates() {
    std::vector<Outcome> parts;
    for (const TreePath& path : context_.candidates) {
      const auto is_path = [&](const FileSet::Named& named) {
        return context_.root / named.path == path;
      };
      if (std::ranges::any_of(files_.named, is_path)) continue;
      const File file = tree_.Read(path);
      if (!file.exists() || WhyNotText(file) != nullptr) continue;
      if (files_.NeedsFirstLine(path.Below(context_.root)) && !IsPythonScript(file.bytes()))
        continue;
      Outcome part = MakeIn(path);
      if (part.state != State::kUnmatched || !part.declined.empty())
        parts.push_back(std::move(part));
    }
    Outcome outcome = Combine(parts);
    if (outcome.state != State::kNotApplicable) return outcome;
    return {State::kUnmatched, "neither the defect nor its fix is in " + files_.description};
  }

  Outcome MakeIn(const TreePath& path) {
    const File file = tree_.Read(path);
    if (const char* why = WhyNotText(file)) return OutcomeAt(path, Verdict::Conflict(why));
    Verdict verdict = file.exists() ? VerdictOn(path, file) : edit_.JudgeAbsent();
    if (verdict.state != State::kNeeded) return OutcomeAt(path, verdict);
    if (!file.exists() && !HasRoomFor(tree_, path)) {
      return OutcomeAt(path, Verdict::Conflict("a file or folder is in the way; move it"));
    }
    edited_.emplace_back(path, file.WithBytes(std::move(verdict.bytes)));
    if (!file.exists()) PutEdited();
    return OutcomeAt(path, verdict);
  }

  // Edited files wait, so that every file is judged beside the same headers and modules.
  void PutEdited() {
    for (auto& [path, file] : std::exchange(edited_, {})) tree_.Put(path, std::move(file));
  }

 private:
  Verdict VerdictOn(const TreePath& path, const File& file) const {
    if (context_.judged != nullptr) {
      const auto known = context_.judged->find(path);
      // The file may have been saved since the scan.
      if (known != context_.judged->end() && known->second.file == file)
        return known->second.verdict;
    }
    return edit_.Judge(InputOf(path, *context_.sources.Of(path, file)));
  }

  EditInput InputOf(const TreePath& path, const Source& source) const {
    return {path.Below(context_.root), source, context_.facts, sources_, context_.root};
  }

  const FileEdit& edit_;
  const FileSet& files_;
  const EditContext& context_;
  Overlay& tree_;
  SourceTree sources_;
  std::vector<std::pair<TreePath, File>> edited_;
};

}  // namespace

PerFileEdit::PerFileEdit(Fields& fields, FileEditPtr edit)
    : Edit(FileSet::Read(fields, edit->DefaultFiles())),
      edit_(std::make_shared<FilteredEdit>(fields, std::move(edit))),
      optional_(fields.Bool("optional")) {}

PerFileEdit::PerFileEdit(const TreePath& file, FileEditPtr edit)
    : Edit(FileSet::Of({file})), edit_(std::move(edit)) {}

Outcome PerFileEdit::Make(const EditContext& context, Overlay& tree) const {
  FileByFile run(*edit_, files(), context, tree);
  if (const std::optional<TreePath> path = run.FindVeto()) {
    return OutcomeAt(*path, {State::kNotApplicable, "the tree defines the name itself"});
  }

  std::vector<Outcome> parts;
  for (const FileSet::Named& named : files().named) {
    const TreePath path = context.root / named.path;
    if (named.required || tree.Read(path).exists()) parts.push_back(run.MakeIn(path));
  }
  if (files().needs_scan() && (context.scanned > 0 || !context.candidates.empty())) {
    Outcome found = run.MakeInCandidates();
    // Like one file among many, a wildcard that finds nothing counts only if nothing else does.
    if (found.state != State::kUnmatched || !found.declined.empty() || parts.empty()) {
      parts.push_back(std::move(found));
    }
  }
  run.PutEdited();
  if (parts.empty()) return {State::kNotApplicable, "the tree has no " + files().description};

  for (Outcome& part : parts) {
    if (!part.declined.empty()) continue;
    if (part.state != State::kUnmatched && part.state != State::kApplied) continue;
    if (context.tree_wide) {
      part = {State::kClean};
    } else if (optional_ && part.state == State::kUnmatched) {
      part.state = State::kNotApplicable;
    }
  }
  return Combine(parts);
}

}  // namespace mlpatch
