// ReadAdvice: from an advice's file to an Advice.

#include <set>

#include "catalog/advice.h"
#include "catalog/phrasings.h"
#include "catalog/providers.h"
#include "repair/kinds.h"
#include "text/lines.h"
#include "text/suggest.h"

namespace mlpatch {
namespace {

// Reads one file, and keeps track of the names that its patterns, lookups and tables define.
class AdviceReader {
 public:
  Advice Read(std::string id, Fields& fields) {
    fields.CheckSchema();
    Advice advice;
    advice.in_warnings = fields.Bool("in_warnings");
    advice.follows_errors = fields.Bool("follows_errors");
    advice.info = {std::move(id), fields.String("summary"), fields.Strings("links")};
    advice.info.evidence =
        static_cast<Evidence>(fields.Choice("evidence", {"reproduced", "seen-upstream", "reported"},
                                            static_cast<std::size_t>(Evidence::kReported)));
    ReadPatterns(fields, advice);
    for (Fields& lookup : fields.Tables("lookup")) advice.lookups.push_back(ReadLookup(lookup));
    ReadQueries(fields, advice);
    ReadEdit(fields, advice);

    Advice::Case usual = ReadWording(fields, nullptr);
    usual.wording.weight = static_cast<AdviceWeight>(
        fields.Choice("weight", {"harmless", "specific", "general", "weak"}, 1));
    advice.harmless = usual.wording.weight == AdviceWeight::kHarmless;
    advice.info.cases.push_back(PageOf(usual));
    for (Fields& table : fields.Tables("case")) {
      advice.info.cases.push_back(PageOf(advice.cases.emplace_back(ReadCase(table, usual))));
    }
    advice.cases.push_back(usual);
    fields.Finish();
    return advice;
  }

 private:
  static AdviceInfo::Case PageOf(const Advice::Case& read) {
    std::vector<std::string> steps = read.also;
    steps.insert(steps.begin(), read.wording.cure);
    return {read.wording.cause, Join(steps, "\n")};
  }

  void ReadPatterns(Fields& fields, Advice& advice) {
    advice.symptoms = Patterns(fields, "symptoms");
    for (const Phrasing& phrasing : kPhrasings) {
      for (const std::string& subject : fields.Strings(phrasing.key)) {
        advice.symptoms.push_back(Defining(fields, phrasing.key, phrasing.About(subject)));
      }
    }
    for (const Pattern& symptom : advice.symptoms) advice.info.symptoms.push_back(symptom.source());
    if (advice.symptoms.empty()) fields.Fail("symptoms", "an advice needs at least one symptom");
    advice.except = Patterns(fields, "except");
    advice.after = Patterns(fields, "after");
    advice.clues = Patterns(fields, "clues");
  }

  void ReadEdit(Fields& fields, Advice& advice) {
    if (!advice.is_repair()) {
      advice.edit = ReadRepairEdit(fields, "repair");
      if (advice.edit) RequireDefined(fields, "repair", advice.edit->Needs());
      return;
    }
    std::vector<Fields> edits = fields.Tables("edit");
    if (edits.size() == 1) advice.edit = ReadRepairEdit(edits.front(), "kind");
    if (!advice.edit) fields.Fail("edit", "a repair needs one [edit] with a kind");
    edits.front().Finish();
    // The message's own place stands in for groups of these names.
    std::vector<std::string> needs = advice.edit->Needs();
    std::erase_if(needs, [](const std::string& name) { return name == "file" || name == "line"; });
    RequireDefined(fields, "edit", needs);
    advice.order = fields.Integer("order", 0);
    advice.undone_by = fields.Strings("undone_by");
    advice.last_resort = fields.Bool("last_resort");
    advice.through = fields.Strings("through");
    advice.info.behaviour = fields.OptionalString("behaviour").value_or("");
  }

  void ReadQueries(Fields& fields, Advice& advice) {
    for (Fields& table : fields.Tables("provider_of")) {
      for (const std::string_view kind : kProvidedKinds) {
        for (std::string& text : Texts(table, kind)) {
          advice.providers.emplace_back(kind, std::move(text));
        }
      }
      table.Finish();
      defined_.insert({"provider", "provider_install", "provider_installed", "provider_link",
                       "provider_remark"});
    }
    advice.api = Texts(fields, "history_of");
    if (!advice.api.empty()) {
      defined_.insert(
          {"api_name", "api_package", "api_added", "api_removed", "api_range", "api_instead"});
    }
    advice.modules = Texts(fields, "package_of");
    if (!advice.modules.empty()) defined_.insert({"pip_package", "pip_installed"});
  }

  std::vector<Pattern> Patterns(Fields& fields, std::string_view key) {
    std::vector<Pattern> patterns;
    for (std::string& source : fields.Strings(key)) {
      patterns.push_back(Defining(fields, key, std::move(source)));
    }
    return patterns;
  }

  Pattern Defining(const Fields& fields, std::string_view key, std::string source) {
    Pattern pattern = fields.MakePattern(key, std::move(source));
    for (std::string& name : GroupNamesOf(pattern)) defined_.insert(std::move(name));
    return pattern;
  }

  Advice::Lookup ReadLookup(Fields& fields) {
    Advice::Lookup lookup{fields.String("name"), fields.String("of"),
                          ReadLookupRows(fields, "table")};
    RequireDefined(fields, "of", {lookup.of});
    defined_.insert(lookup.name);
    fields.Finish();
    return lookup;
  }

  Advice::Case ReadCase(Fields& fields, const Advice::Case& usual) const {
    Advice::Case read = ReadWording(fields, &usual);
    read.wording.weight = fields.Has("weight")
                              ? static_cast<AdviceWeight>(
                                    1 + fields.Choice("weight", {"specific", "general", "weak"}))
                              : usual.wording.weight;
    read.when = ReadLookupRows(fields, "when");
    for (const auto& [name, pattern] : read.when) RequireDefined(fields, "when", {name});
    read.same = fields.Strings("same");
    RequireDefined(fields, "same", read.same);
    fields.Finish();
    return read;
  }

  // A case that has no cure of its own takes the usual one with its further steps.
  Advice::Case ReadWording(Fields& fields, const Advice::Case* usual) const {
    const auto text = [&](std::string_view key, std::string Explanation::*part) {
      std::string read = Join(Texts(fields, key), "\n");
      if (!read.empty()) return read;
      return usual != nullptr ? usual->wording.*part : fields.String(key);
    };
    const bool inherits = usual != nullptr && !fields.Has("cure") && !fields.Has("also");
    return {.wording = {text("cause", &Explanation::cause), text("cure", &Explanation::cure),
                        TextMap(fields, "facts"), TextMap(fields, "needs"),
                        fields.Strings("rules_out")},
            .also = inherits ? usual->also : Texts(fields, "also")};
  }

  std::vector<std::string> Texts(Fields& fields, std::string_view key) const {
    std::vector<std::string> texts = fields.Strings(key);
    for (const std::string& text : texts) RequireDefined(fields, key, PlaceholdersOf(text));
    return texts;
  }

  LogValues TextMap(Fields& fields, std::string_view key) const {
    LogValues texts = fields.StringMap(key);
    for (const auto& [name, text] : texts) RequireDefined(fields, key, PlaceholdersOf(name + text));
    return texts;
  }

  void RequireDefined(const Fields& fields, std::string_view key,
                      const std::vector<std::string>& names) const {
    for (const std::string& name : names) {
      if (defined_.contains(name)) continue;
      fields.Fail(key, "no group or lookup is named '" + name + "'",
                  DidYouMean(name, {defined_.begin(), defined_.end()},
                             "capture it in a pattern with (?P<" + name + ">...)"));
    }
  }

  // At first, those that diagnose/circumstances.h gives to every advice.
  std::set<std::string> defined_ = {
      "error_tool",    "error_file",   "error_code",    "error_source",     "error_owner",
      "error_package", "inner_file",   "inner_package", "checkout_package", "imported_package",
      "pip_building",  "pip_prebuilt", "system",        "in_conda",         "in_wsl",
      "have_arch",     "have_cmake",   "have_cuda",     "have_gcc",         "have_python",
      "have_torch"};
};

}  // namespace

Advice ReadAdvice(std::string id, Fields& fields) {
  return AdviceReader().Read(std::move(id), fields);
}

}  // namespace mlpatch
