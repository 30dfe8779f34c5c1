#include "diagnose/ranking.h"

#include <algorithm>
#include <cstdint>
#include <utility>
#include <vector>

#include "diagnose/circumstances.h"
#include "diagnose/defects.h"
#include "diagnose/fix_commands.h"
#include "text/literal_search.h"

namespace mlpatch {
namespace {

// How well a symptom explains its error, best first.
enum class Standing {
  kFixOfThisProject,
  kRepair,
  kTreeWideRule,
  kFixOfNamedProject,
  kSpecificAdvice,
  kGeneralAdvice,
  kFixOfSomeProject,
  kRepairAlone,
  kWeakAdvice,
  kFixOfAnotherProject,
};

struct Candidate {
  Standing standing;
  const SymptomMatch* symptom;
  // For an advice.
  Explanation words{};
  // Among those of one standing, the lowest goes first.
  std::int64_t order = 0;
};

// Whether the line that raised an exception holds a word that the fix looks for. This tells apart
// the fixes that share a symptom.
bool FitsQuotedCode(const Fix& fix, const Message& message) {
  if (message.frames.empty()) return false;
  const auto is_quoted = [&](const std::string& word) {
    return message.frames.back().source.find(WordSet::TextOf(word)) != std::string::npos;
  };
  return std::ranges::any_of(fix.edits, [&](const EditPtr& edit) {
    return edit->file_edit() != nullptr &&
           std::ranges::any_of(edit->file_edit()->Words(), is_quoted);
  });
}

// Whether the compiler quotes a line of source that cannot have the fix's defect.
bool QuotesOtherCode(const Fix& fix, const LogError& error) {
  static const Pattern kMarks(R"(\A[ |~]*\^[ ~]*\z)");
  const auto quoted = std::ranges::find_if(
      error.context, [&](const LogLine& each) { return each.line > error.where.line; });
  return fix.quoted_line && std::distance(quoted, error.context.end()) >= 2 &&
         kMarks.FoundIn(std::next(quoted)->excerpt) && !fix.quoted_line->FoundIn(quoted->excerpt);
}

class Ranker {
 public:
  Ranker(const SymptomMatches& symptoms, const std::optional<BuiltTree>& tree,
         const Options& options)
      : symptoms_(symptoms),
        tree_(tree),
        real_root_(tree ? tree->real_root : ""),
        circumstances_(symptoms, options.machine),
        commands_(tree ? std::optional(tree->root) : std::nullopt, options) {}

  Diagnosis Rank() {
    for (const LogError& error : symptoms_.errors) {
      const std::vector<Candidate> candidates = CandidatesFor(error);
      if (NoteSaysMore(error, candidates)) continue;
      if (!candidates.empty()) Explain(error, candidates);
      if (result_.findings.empty() && first_ == nullptr && error.Telling()) first_ = &error;
    }
    // The earliest failure is the likeliest root of the others, so the log's order stands. A weak
    // advice is a guess, which is worth giving only when nothing else is known.
    if (result_.findings.empty()) result_.findings = std::move(guesses_);
    if (result_.findings.empty() && first_ == nullptr && !symptoms_.errors.empty()) {
      first_ = &symptoms_.errors.front();
    }
    if (first_ != nullptr && !Explained(*first_)) {
      result_.first_error = first_->where;
      result_.first_error_context = first_->context;
    }
    result_.defects = symptoms_.defects;
    for (Defect& defect : result_.defects) {
      const std::string folder = ValueOrEmpty(defect.values, "step_folder");
      const bool relative = !folder.empty() && !defect.path.starts_with('/');
      defect.outside = LiesOutside(relative ? folder + "/" + defect.path : defect.path);
    }
    return std::move(result_);
  }

 private:
  bool LiesOutside(std::string_view path) const {
    return tree_ && tree_->lies_outside && !path.empty() && tree_->lies_outside(path);
  }

  // A compiled module names its source as it lay when it was built, so only the tree can tell.
  bool IsRaisedByOwnCython(const std::vector<Frame>& frames, std::string_view caller) const {
    for (auto frame = frames.rbegin(); frame != frames.rend() && frame->file != caller; ++frame) {
      if (frame->file.ends_with(".pyx") && tree_ && tree_->holds && tree_->holds(frame->file))
        return true;
    }
    return false;
  }

  Origin Whose(const LogError& error) const {
    Origin origin = error.Whose(real_root_);
    const std::string_view file =
        FileAtFault(error.message, [this](std::string_view path) { return LiesOutside(path); });
    if (IsRaisedByOwnCython(error.message.frames, file)) return {};
    if (origin.owner != Origin::Owner::kProject || !LiesOutside(file)) return origin;
    return {Origin::Owner::kLibrary, "", std::string(file.substr(0, file.find_last_of("/\\")))};
  }

  bool Explained(const LogError& error) const {
    return std::ranges::any_of(result_.findings, [&](const Finding& finding) {
      return finding.line <= error.where.line ||
             std::ranges::any_of(error.symptoms, [&](const SymptomMatch& symptom) {
               return symptom.where.line == finding.line;
             });
    });
  }

  // Whether the error has only a repair to its name, and the compiler's note on it has an advice.
  bool NoteSaysMore(const LogError& error, const std::vector<Candidate>& candidates) const {
    if (candidates.empty() || candidates.front().standing != Standing::kRepairAlone) return false;
    const auto next = std::ranges::find_if(symptoms_.errors, [&](const LogError& other) {
      return other.where.line > error.where.line;
    });
    if (next == symptoms_.errors.end() || next->message.severity != Message::Severity::kNote)
      return false;
    const std::vector<Candidate> of_note = CandidatesFor(*next);
    return !of_note.empty() && of_note.front().standing < Standing::kRepairAlone;
  }

  Standing StandingOfFix(const SymptomMatch& symptom, const Origin& origin) const {
    if (symptom.fix->tree_wide()) return Standing::kTreeWideRule;
    const std::string& project = symptom.fix->project->name;
    if (tree_ && !origin.foreign()) {
      return tree_->projects.contains(project) ? Standing::kFixOfThisProject
                                               : Standing::kFixOfAnotherProject;
    }
    if (symptom.names_file) return Standing::kFixOfThisProject;
    return symptoms_.projects_named.contains(project) ? Standing::kFixOfNamedProject
                                                      : Standing::kFixOfSomeProject;
  }

  static Standing StandingOfAdvice(const Advice& advice, AdviceWeight weight) {
    if (advice.edit) return advice.is_repair() ? Standing::kRepairAlone : Standing::kRepair;
    if (weight == AdviceWeight::kSpecific) return Standing::kSpecificAdvice;
    return weight == AdviceWeight::kGeneral ? Standing::kGeneralAdvice : Standing::kWeakAdvice;
  }

  // The best first.
  std::vector<Candidate> CandidatesFor(const LogError& error) const {
    const bool after_error = first_ != nullptr || !result_.findings.empty();
    std::vector<Candidate> candidates;
    std::set<std::string> ruled_out;
    for (const SymptomMatch& symptom : error.symptoms) {
      if (symptom.advice == nullptr || (after_error && symptom.advice->follows_errors)) continue;
      if (std::optional<Explanation> words = circumstances_.Explain(symptom, error, real_root_)) {
        ruled_out.insert(words->rules_out.begin(), words->rules_out.end());
        const Standing standing = StandingOfAdvice(*symptom.advice, words->weight);
        candidates.push_back({standing, &symptom, *words,
                              standing == Standing::kRepairAlone ? symptom.advice->order : 0});
      }
    }
    for (const SymptomMatch& symptom : error.symptoms) {
      if (symptom.fix == nullptr || QuotesOtherCode(*symptom.fix, error)) continue;
      candidates.push_back({.standing = StandingOfFix(symptom, PlaceToFix(error, *symptom.fix)),
                            .symptom = &symptom,
                            .order = FitsQuotedCode(*symptom.fix, error.message) ? 0 : 1});
    }
    std::erase_if(candidates, [&](const Candidate& candidate) {
      const SymptomMatch& symptom = *candidate.symptom;
      return candidate.standing == Standing::kFixOfAnotherProject ||
             ruled_out.contains(symptom.fix ? symptom.fix->info.id : symptom.advice->info.id);
    });
    std::ranges::stable_sort(
        candidates, {}, [](const Candidate& each) { return std::pair(each.standing, each.order); });
    return candidates;
  }

  // A library's header may reject the flags that the project passes. A fix that cannot edit that
  // kind of file is for the project's own build files.
  Origin PlaceToFix(const LogError& error, const Fix& fix) const {
    Origin origin = Whose(error);
    if (origin.owner == Origin::Owner::kPackage && std::ranges::count(fix.through, origin.name) > 0)
      return {};
    const bool in_header = origin.owner != Origin::Owner::kDownload && error.message.frames.empty();
    return in_header && !MayEdit(fix, FileAtFault(error.message)) ? Origin{} : origin;
  }

  void Explain(const LogError& error, const std::vector<Candidate>& candidates) {
    const Candidate& best = candidates.front();
    // A repair at the place that the error names does all that the log calls for.
    const bool repaired =
        std::ranges::count(candidates, Standing::kRepair, &Candidate::standing) > 0;
    const Candidate* advice = nullptr;
    for (const Candidate& candidate : candidates) {
      const Fix* fix = candidate.symptom->fix;
      if (fix == nullptr) {
        if (advice == nullptr && !candidate.symptom->advice->is_repair()) advice = &candidate;
      } else if (!(repaired && fix->tree_wide()) && !PlaceToFix(error, *fix).foreign()) {
        CallFor(*fix, error);
      }
    }
    if (best.symptom->fix != nullptr) {
      // The advice is the same cause in the log's own words, and is not named again.
      const bool alike = advice != nullptr && advice->words.weight == AdviceWeight::kSpecific;
      AddFix(error, best, alike ? advice : nullptr);
      return;
    }
    const auto is_repair = [](const Candidate& each) {
      return each.standing == Standing::kRepair || each.standing == Standing::kRepairAlone;
    };
    const auto repair = std::ranges::find_if(candidates, is_repair);
    for (const Candidate& candidate : candidates) {
      if (candidate.standing != best.standing) break;
      const bool repaired_by_it = repair != candidates.end() && &candidate == &best;
      AddAdvice(error, candidate,
                is_repair(candidate) ? &candidate
                : repaired_by_it     ? &*repair
                                     : nullptr);
      if (candidate.standing == Standing::kRepairAlone) break;
    }
  }

  void CallFor(const Fix& fix, const LogError& error) {
    if (fix.info.safety != Safety::kOptIn && std::ranges::count(result_.fixes, fix.info.id) == 0) {
      result_.fixes.push_back(fix.info.id);
      result_.errors_of_fixes.emplace(fix.info.id, IdentityOf(error));
    }
  }

  void AddAdvice(const LogError& error, const Candidate& candidate, const Candidate* repair) {
    const AdviceInfo& info = candidate.symptom->advice->info;
    Explanation words = candidate.words;
    std::string fix;
    if (repair != nullptr) {
      const Advice& advice = *repair->symptom->advice;
      Origin origin = Whose(error);
      // The project's own flags are what an installed header is compiled with.
      if (advice.edit->reach() > RepairEdit::Reach::kFile &&
          origin.owner != Origin::Owner::kDownload)
        origin = {};
      if (repair == &candidate || !origin.foreign()) commands_.AddForRepair(origin, words);
      if (!origin.foreign()) fix = advice.info.id;
    }
    Add({.id = info.id, .fix = fix, .links = info.links}, candidate, std::move(words));
  }

  void AddFix(const LogError& error, const Candidate& candidate, const Candidate* advice) {
    const Fix& fix = *candidate.symptom->fix;
    Explanation words = advice != nullptr ? advice->words : Explanation{fix.info.summary};
    if (candidate.standing == Standing::kFixOfSomeProject) {
      words.cause += " (if the project is " + fix.project->name + ")";
    }
    const Origin origin = PlaceToFix(error, fix);
    commands_.AddForFix(fix.info, origin, words);
    Add({.id = fix.info.id, .fix = origin.foreign() ? "" : fix.info.id, .links = fix.info.links},
        candidate, std::move(words));
    if (advice != nullptr) named_.insert(advice->symptom->advice->info.id);
    named_.insert(fix.rules_reused.begin(), fix.rules_reused.end());
  }

  void Add(Finding finding, const Candidate& candidate, Explanation words) {
    result_.facts.insert(words.facts.begin(), words.facts.end());
    const bool guess = candidate.standing == Standing::kWeakAdvice;
    if (!(guess ? guessed_ : named_).insert(finding.id).second) return;
    finding.line = candidate.symptom->where.line;
    finding.excerpt = candidate.symptom->where.excerpt;
    finding.cause = std::move(words.cause);
    finding.cure = std::move(words.cure);
    (guess ? guesses_ : result_.findings).push_back(std::move(finding));
  }

  const SymptomMatches& symptoms_;
  const std::optional<BuiltTree>& tree_;
  std::string real_root_;
  Circumstances circumstances_;
  FixCommands commands_;

  Diagnosis result_;
  std::vector<Finding> guesses_;
  std::set<std::string> named_;
  std::set<std::string> guessed_;
  // The first error that tells something, if it comes before every finding.
  const LogError* first_ = nullptr;
};

}  // namespace

Diagnosis RankSymptoms(const SymptomMatches& symptoms, const std::optional<BuiltTree>& tree,
                       const Options& options) {
  return Ranker(symptoms, tree, options).Rank();
}

}  // namespace mlpatch
