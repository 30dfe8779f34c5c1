#include "diagnose/symptom_matches.h"

#include <algorithm>
#include <map>
#include <optional>

#include "diagnose/circumstances.h"
#include "diagnose/defects.h"
#include "diagnose/error_list.h"
#include "diagnose/prefilter.h"
#include "diagnose/recent_lines.h"
#include "log/build_steps.h"
#include "log/excerpt.h"
#include "log/failed_searches.h"
#include "log/statements.h"
#include "log/traceback.h"
#include "text/lines.h"

namespace mlpatch {
namespace {

constexpr std::size_t kMaxInstalled = 2048;
constexpr std::size_t kMaxInstalledNameBytes = 100;
constexpr std::size_t kContextBefore = 2;
constexpr std::size_t kContextAfter = 3;
// A macro's user is named in the last of many notes, each with its quoted source.
constexpr std::size_t kNoteLines = 60;
constexpr std::size_t kMaxNotes = 16;

class LogScanner {
 public:
  explicit LogScanner(const LogPatterns& list) : list_(list), prefilter_(list.prefilter()) {
    seen_.history = list.history();
  }

  void Take(const Statement& statement) {
    if (statement.message != message_number_) EndMessage();
    message_number_ = statement.message;
    if (!statement.joined) {
      recent_.Add(statement);
      traceback_.Take(statement.text, statement.indent);
      if (const auto step = steps_.Take(statement.text)) errors_.NameStep(*step);
      pip_.Take(statement.text);
      searches_.Take(statement.text);
      if (!statement.text.starts_with('[')) errors_.CountLine();
      if (last_ != nullptr) Follow(statement);
    }
    Search(statement);
    if (const std::string_view search = statement.joined ? searches_.Behind(statement.text) : "";
        !search.empty()) {
      const std::string both = std::string(statement.text).append(" ").append(search);
      Statement explained = statement;
      explained.shown = explained.text = both;
      Search(explained);
    }
  }

  SymptomMatches Finish() {
    EndMessage();
    ErrorList::Remaining remaining = errors_.Finish();
    seen_.errors = std::move(remaining.errors);
    seen_.defects = std::move(remaining.defects);
    seen_.system_clues = clues_[nullptr];
    for (Defect& defect : seen_.defects) {
      for (const auto& [advice, clues] : clues_) {
        if (advice != nullptr && advice->info.id == defect.id)
          defect.values.insert(clues.begin(), clues.end());
      }
    }
    for (LogError& error : seen_.errors) {
      for (SymptomMatch& symptom : error.symptoms) {
        const LogValues& clues = clues_[symptom.advice];
        symptom.values.insert(clues.begin(), clues.end());
      }
    }
    return std::move(seen_);
  }

 private:
  void Search(const Statement& statement) {
    hits_.clear();
    for (const std::size_t index : prefilter_.Candidates(statement.text)) {
      if (list_[index].pattern.FoundIn(statement.text)) hits_.push_back(index);
    }
    if (!hits_.empty()) TakeHits(statement);
  }

  void TakeHits(const Statement& statement) {
    Sign sign = Sign::kNone;
    for (const std::size_t index : hits_) {
      const LogPattern& sought = list_[index];
      sign = std::max(sign, sought.sign);
      if (sought.role == LogPattern::Role::kClue) {
        if (const auto match = sought.pattern.Find(statement.text)) {
          AddGroups(sought.pattern, *match, clues_[sought.advice]);
        }
        prefilter_.Retire(index);
      } else if (sought.role == LogPattern::Role::kInstalled) {
        AddInstalled(sought.pattern.Find(statement.text).value_or(Match{}));
      } else if (sought.role == LogPattern::Role::kProjectName) {
        seen_.projects_named.insert(sought.fix->project->name);
        prefilter_.Retire(index);
      }
    }
    if (sign >= Sign::kTargetBuilt) {
      open_.reset();
      last_ = nullptr;
      errors_.Pass(sign, statement.text);
      return;
    }

    const bool quiet = statement.Quiet();
    std::erase_if(hits_, [&](std::size_t index) {
      const LogPattern& sought = list_[index];
      return sought.role != LogPattern::Role::kSymptom ||
             (quiet && (sought.advice == nullptr || !sought.advice->in_warnings));
    });
    if (quiet) sign = Sign::kNone;
    if (sign != Sign::kNone || !hits_.empty()) TakeError(statement, sign);
  }

  void AddInstalled(const Match& match) {
    static const Pattern version(R"(-\d.*)");
    if (match.groups.size() < 2) return;
    for (std::string_view name : Split(match.groups[1], ' ')) {
      if (const std::optional<Match> rest = version.Find(name)) name = name.substr(0, rest->begin);
      if (seen_.installed.size() < kMaxInstalled && name.size() < kMaxInstalledNameBytes) {
        seen_.installed.insert(ComparableName(name));
      }
    }
  }

  void TakeError(const Statement& statement, Sign sign) {
    LogError error{.where = {statement.line, Excerpt(statement.shown)},
                   .sign = sign,
                   .message = ParseMessage(statement.text),
                   .cause = traceback_.cause(),
                   .pip = pip_.build()};
    if (error.message.file.empty()) error.message.frames = traceback_.frames();
    std::vector<SymptomMatch> symptoms;
    for (const std::size_t index : hits_) {
      std::optional<SymptomMatch> symptom = Sight(list_[index], statement, open_ ? *open_ : error);
      if (!symptom) continue;
      if (symptom->advice != nullptr && symptom->advice->harmless) return;
      symptoms.push_back(std::move(*symptom));
    }
    if (sign == Sign::kNone && symptoms.empty()) return;

    if (!open_) {
      open_ = std::move(error);
      if (!statement.joined) AddWhatPrecedes(*open_);
    } else if (statement.joined && open_->where.line == statement.line) {
      // Only when CMake's lines are joined does the first say what is wrong.
      open_->where = std::move(error.where);
      open_->message = std::move(error.message);
    }
    for (SymptomMatch& symptom : symptoms) Keep(std::move(symptom), statement);
  }

  // What a symptom makes of a statement that it matches, if its advice agrees.
  std::optional<SymptomMatch> Sight(const LogPattern& sought, const Statement& statement,
                                    const LogError& error) const {
    static const Pattern source_file(R"(\w\.(?:c|cc|cpp|cu|cuh|h|hpp|py|S|zip|bzl)\b)");
    const std::optional<Match> match = sought.pattern.Find(statement.text);
    if (!match) return std::nullopt;
    SymptomMatch symptom{
        sought.fix, sought.advice, {statement.line, Excerpt(statement.shown, match->begin)}};
    if (sought.fix != nullptr) {
      symptom.names_file = source_file.FoundIn(match->groups[0]);
      return symptom;
    }

    const Advice& advice = *sought.advice;
    const auto here = [&](const Pattern& pattern) { return pattern.FoundIn(statement.text); };
    const auto lately = [&](const Pattern& pattern) {
      return recent_.AddLatest(pattern, symptom.values);
    };
    AddGroups(sought.pattern, *match, symptom.values);
    if (std::ranges::any_of(advice.except, here)) return std::nullopt;
    if (!advice.after.empty() && std::ranges::none_of(advice.after, lately)) return std::nullopt;
    std::ranges::for_each(advice.clues, lately);
    LogValues all = symptom.values;
    all.merge(ValuesOfError(error));
    if (!advice.Explains(advice.WithLookups(std::move(all)), {list_.history()}))
      return std::nullopt;
    return symptom;
  }

  void Keep(SymptomMatch symptom, const Statement& statement) {
    const auto earlier = std::ranges::find_if(open_->symptoms, [&](const SymptomMatch& other) {
      return other.fix == symptom.fix && other.advice == symptom.advice;
    });
    const bool repeated = earlier != open_->symptoms.end();
    if (symptom.advice != nullptr && symptom.advice->edit && !(repeated && statement.joined))
      KeepDefect(symptom, statement);
    if (symptom.advice != nullptr && symptom.advice->last_resort) return;
    if (repeated) {
      earlier->values.merge(symptom.values);
    } else {
      open_->symptoms.push_back(std::move(symptom));
    }
  }

  void KeepDefect(const SymptomMatch& symptom, const Statement& statement) {
    const Advice& advice = *symptom.advice;
    // A line as wide as a console may be taken for the start of the message after it.
    LogError own{
        .where = {statement.line}, .message = ParseMessage(statement.text), .pip = open_->pip};
    if (own.message.file.empty()) own.message.frames = traceback_.frames();
    std::optional<Defect> defect = DefectOf(advice, advice.WithLookups(symptom.values), own);
    if (!defect) return;
    for (const std::size_t index : hits_) {
      if (advice.is_repair() && list_[index].fix != nullptr)
        defect->after_fixes.push_back(list_[index].fix->info.id);
    }
    defect->by_flag = advice.edit->reach() == RepairEdit::Reach::kFlag;
    errors_.AddDefect(std::move(*defect));
    if (!steps_.announced().empty()) errors_.NameStep(steps_.announced());
  }

  void AddWhatPrecedes(LogError& error) const {
    for (std::size_t age = kContextBefore; age > 0; --age) {
      const LogLine& before = recent_[age];
      if (before.line == 0) continue;
      error.context.push_back({before.line, Excerpt(before.excerpt)});
      // GCC names the user of a template before the error.
      if (before.excerpt.ends_with("required from here")) {
        error.message.notes.push_back(ParseMessage(before.excerpt));
      }
    }
  }

  // Gives the last error the lines and notes that come after it.
  void Follow(const Statement& statement) {
    if (followed_ < kContextAfter)
      last_->context.push_back({statement.line, Excerpt(statement.shown)});
    Message message = ParseMessage(statement.text);
    const bool note = message.severity == Message::Severity::kNote;
    taking_notes_ = taking_notes_ && (note || message.tool == Message::Tool::kUnknown);
    std::vector<Message>& notes = last_->message.notes;
    if (note && taking_notes_) {
      if (notes.size() == kMaxNotes) notes.pop_back();
      notes.push_back(std::move(message));
    }
    if (++followed_ >= (taking_notes_ ? kNoteLines : kContextAfter)) last_ = nullptr;
  }

  void EndMessage() {
    if (!open_) return;
    if (LogError* added = errors_.Add(std::move(*open_))) {
      last_ = added;
      followed_ = 0;
      taking_notes_ = true;
    }
    open_.reset();
  }

  const LogPatterns& list_;
  // A copy, from which the patterns that have told all they can are retired.
  Prefilter prefilter_;
  std::vector<std::size_t> hits_;
  RecentLines recent_;
  TracebackReader traceback_;
  PipProgress pip_;
  BuildSteps steps_;
  FailedSearches searches_;

  std::int64_t message_number_ = 0;
  // What the statements of the current message have shown.
  std::optional<LogError> open_;
  ErrorList errors_;
  // The newest in errors_, while lines that belong to it may follow.
  LogError* last_ = nullptr;
  std::size_t followed_ = 0;
  bool taking_notes_ = false;

  SymptomMatches seen_;
  std::map<const Advice*, LogValues> clues_;
};

}  // namespace

SymptomMatches ScanLog(std::istream& log, const LogPatterns& patterns) {
  LogScanner scanner(patterns);
  ReadStatements(log, [&](const Statement& statement) { scanner.Take(statement); });
  return scanner.Finish();
}

}  // namespace mlpatch
