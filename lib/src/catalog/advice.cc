#include "catalog/advice.h"

#include <algorithm>

#include "catalog/providers.h"
#include "text/escape.h"
#include "text/lines.h"

namespace mlpatch {
namespace {

constexpr std::size_t kMaxLogValueBytes = 240;

// Fills in the cases of one advice for one message.
class CaseFiller {
 public:
  CaseFiller(const Advice& advice, const LogValues& values)
      : advice_(advice), plain_(values), quoted_(values) {
    for (auto& [name, value] : quoted_) {
      if (!FromLookup(name, value)) value = ShellQuote(value);
    }
  }

  void ConsultTables(const AdviceSources& sources) {
    AddProvider(sources.installed);
    AddApiChange(*sources.history);
    for (const std::string& text : advice_.modules) {
      const std::optional<std::string> module = FillIn(text, plain_);
      if (!module) continue;
      const std::string* row = RowFor(PythonPackages(), *module);
      if (row != nullptr) AddFromTable("pip_package", *row);
      if (sources.installed.contains(ComparableName(row != nullptr ? *row : *module))) {
        AddFromTable("pip_installed", "yes");
      }
    }
  }

  std::optional<Explanation> Fill(const Advice::Case& candidate) const {
    if (!Holds(candidate)) return std::nullopt;
    const Explanation& wording = candidate.wording;
    std::optional<std::string> cause = FillIn(wording.cause, plain_);
    std::optional<std::string> cure = FillIn(wording.cure, quoted_);
    if (!cause || !cure) return std::nullopt;
    for (const std::string& step : candidate.also) {
      if (const auto filled = FillIn(step, quoted_)) cure->append("\n").append(*filled);
    }
    return Explanation{std::move(*cause),      std::move(*cure),  FillMap(wording.facts),
                       FillMap(wording.needs), wording.rules_out, wording.weight};
  }

 private:
  bool FromLookup(const std::string& name, const std::string& value) const {
    return std::ranges::any_of(advice_.lookups, [&](const Advice::Lookup& lookup) {
      return lookup.name == name &&
             std::ranges::any_of(lookup.rows, [&](const auto& row) { return row.first == value; });
    });
  }

  std::string_view ValueOf(const std::string& name) const {
    const auto value = plain_.find(name);
    return value == plain_.end() ? std::string_view() : value->second;
  }

  void AddFromTable(const std::string& name, const std::string& value) {
    if (value.empty()) return;
    plain_.emplace(name, value);
    quoted_.emplace(name, value);
  }

  void AddProvider(const std::set<std::string>& installed) {
    for (const auto& [kind, text] : advice_.providers) {
      const std::optional<std::string> name = FillIn(text, plain_);
      const Provider* provider = name ? FindProvider(kind, ReplaceAll(*name, "\\", "/")) : nullptr;
      if (provider == nullptr) continue;
      AddFromTable("provider", provider->name);
      AddFromTable("provider_link", provider->link);
      AddFromTable("provider_remark", provider->RemarkOn(*name));
      const std::string_view named_as = kind == "programs" ? "programs" : "packages";
      const auto is_it = [&](const std::string& package) {
        return provider->Provides(named_as, package);
      };
      if (std::ranges::any_of(installed, is_it)) {
        AddFromTable("provider_installed", "yes");
      } else {
        AddFromTable("provider_install",
                     provider->InstallCommands(ValueOf("system"), !ValueOf("in_conda").empty()));
      }
      return;
    }
  }

  void AddApiChange(const ApiHistory& history) {
    for (const std::string& text : advice_.api) {
      const std::optional<std::string> name = FillIn(text, plain_);
      const std::optional<ApiChange> change = name ? history.Find(*name) : std::nullopt;
      if (!change) continue;
      plain_.emplace("api_name", *name);
      quoted_.emplace("api_name", ShellQuote(*name));
      AddFromTable("api_package", change->package);
      AddFromTable("api_added", change->added);
      AddFromTable("api_removed", change->removed);
      AddFromTable("api_range", change->Range());
      AddFromTable("api_instead", change->instead);
      return;
    }
  }

  bool Holds(const Advice::Case& candidate) const {
    const auto fits = [&](const auto& condition) {
      const auto value = plain_.find(condition.first);
      return value != plain_.end() && condition.second.FoundIn(value->second);
    };
    const auto agrees = [&](const std::string& name) {
      return !ValueOf(name).empty() && ValueOf(name) == ValueOf(candidate.same.front());
    };
    return std::ranges::all_of(candidate.when, fits) && std::ranges::all_of(candidate.same, agrees);
  }

  // Without the entries that cannot be filled in.
  LogValues FillMap(const LogValues& texts) const {
    LogValues filled;
    for (const auto& [key, text] : texts) {
      const std::optional<std::string> name = FillIn(key, plain_);
      const std::optional<std::string> value = FillIn(text, plain_);
      if (name && value) filled.emplace(*name, *value);
    }
    return filled;
  }

  const Advice& advice_;
  LogValues plain_;
  // A cure holds commands to paste, in which the log's words must stay mere arguments.
  LogValues quoted_;
};

}  // namespace

std::vector<std::string> GroupNamesOf(const Pattern& pattern) {
  // Quoted text, an escape, a class, or an opening bracket.
  static const Pattern token(
      R"(\\Q.*?(?:\\E|$)|\\.|\[\^?\]?(?:\\.|\[:\w+:\]|[^\]])*\]|\(\?P<(\w+)>|\(\??)");
  std::vector<std::string> names;
  for (const Match& match : token.FindAll(pattern.source())) {
    if (match.groups[0] == "(" || !match.groups[1].empty()) names.emplace_back(match.groups[1]);
  }
  return names;
}

void AddGroups(const Pattern& pattern, const Match& match, LogValues& values) {
  if (match.groups.size() <= 1) return;
  std::size_t index = 0;
  for (std::string& name : GroupNamesOf(pattern)) {
    if (++index == match.groups.size()) break;
    const std::string_view value = match.groups[index];
    if (name.empty() || value.empty()) continue;
    // A path is mapped into the tree by its end, so it stays whole.
    const bool cut = value.size() > kMaxLogValueBytes && name != "file";
    values.emplace(std::move(name), cut ? std::string(value.substr(0, kMaxLogValueBytes)) + "..."
                                        : std::string(value));
  }
}

LogValues Advice::WithLookups(LogValues values) const {
  for (const Lookup& lookup : lookups) {
    const auto key = values.find(lookup.of);
    if (key == values.end()) continue;
    if (const std::string* row = RowFor(lookup.rows, key->second))
      values.emplace(lookup.name, *row);
  }
  return values;
}

bool Advice::Explains(const LogValues& values, const AdviceSources& sources) const {
  return CaseFiller(*this, values).Fill(cases.back()) || Explain(values, sources);
}

std::optional<Explanation> Advice::Explain(const LogValues& values,
                                           const AdviceSources& sources) const {
  CaseFiller filler(*this, values);
  filler.ConsultTables(sources);
  for (const Case& candidate : cases) {
    if (std::optional<Explanation> explanation = filler.Fill(candidate)) return explanation;
  }
  return std::nullopt;
}

}  // namespace mlpatch
