#ifndef MLPATCH_CATALOG_ADVICE_H_
#define MLPATCH_CATALOG_ADVICE_H_

#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "catalog/advice_tables.h"
#include "catalog/api_history.h"
#include "edit/file_edit.h"
#include "mlpatch/diagnosis.h"
#include "repair/repair_edit.h"
#include "text/pattern.h"
#include "text/placeholders.h"
#include "toml/fields.h"

namespace mlpatch {

// In order, with an empty one for a group that has none. Alternatives may repeat a name.
std::vector<std::string> GroupNamesOf(const Pattern& pattern);

// Adds the named groups of `match` that are not empty. A value that is there already stays.
void AddGroups(const Pattern& pattern, const Match& match, LogValues& values);

// Of several advice that match one message, only the first in this order is given.
enum class AdviceWeight { kHarmless, kSpecific, kGeneral, kWeak };

struct Explanation {
  std::string cause{};
  std::string cure{};
  // What the log implies of the toolchain.
  Facts facts{};
  // The range of versions that would do, by fact.
  std::map<std::string, std::string> needs{};
  // Fixes and advice that share the symptom, and would be wrong in this case.
  std::vector<std::string> rules_out{};
  AdviceWeight weight = AdviceWeight::kSpecific;
};

// What an advice consults beside the values of a message and the built-in tables.
struct AdviceSources {
  std::shared_ptr<const ApiHistory> history;
  // The packages that are known to be there, in lower case and with hyphens.
  std::set<std::string> installed{};
};

// A cause of failed builds whose cure is not one of the catalog's fixes. A repair is an advice with
// an edit, from the folder repair/. It speaks only where no other advice does.
struct Advice {
  // Derives the value `name` from the value `of`.
  struct Lookup {
    std::string name;
    std::string of;
    LookupRows rows;
  };

  // A wording, which holds if its conditions do and every {name} in it has a value.
  struct Case {
    LookupRows when{};
    // Names whose values must be equal.
    std::vector<std::string> same{};
    Explanation wording{};
    // Further steps, each given if it can be filled in.
    std::vector<std::string> also{};
  };

  AdviceInfo info;
  bool harmless = false;
  // Null, or what cures it.
  RepairEditPtr edit;
  // Of the edits for one error, that with the lowest number is tried first.
  std::int64_t order = 0;
  // The repairs whose symptoms show that this edit was wrong.
  std::vector<std::string> undone_by;
  // See Defect::last_resort. It is never a finding.
  bool last_resort = false;
  // The packages whose frames may follow the line to repair in a traceback.
  std::vector<std::string> through;
  bool in_warnings = false;
  // It is what comes of an earlier error, if there is one.
  bool follows_errors = false;
  std::vector<Pattern> symptoms;
  std::vector<Pattern> except;
  std::vector<Pattern> after;
  std::vector<Pattern> clues;
  std::vector<Lookup> lookups;
  // What to seek in the shared tables, as texts with {name}s: providers by kind, the history of
  // names, and the package of a module.
  std::vector<std::pair<std::string, std::string>> providers;
  std::vector<std::string> api;
  std::vector<std::string> modules;
  // The usual case last.
  std::vector<Case> cases;

  bool is_repair() const { return info.id.starts_with("repair/"); }

  // `values` and what the lookups derive from them.
  LogValues WithLookups(LogValues values) const;
  // Whether Explain would give a case. It is much quicker.
  bool Explains(const LogValues& values, const AdviceSources& sources) const;
  // The first case that holds for `values`, which include the lookups', filled in.
  std::optional<Explanation> Explain(const LogValues& values, const AdviceSources& sources) const;
};

Advice ReadAdvice(std::string id, Fields& fields);

}  // namespace mlpatch

#endif  // MLPATCH_CATALOG_ADVICE_H_
