// `list` and `show`.

#include <fmt/format.h>

#include <algorithm>

#include "mlpatch/render.h"
#include "report/json.h"
#include "report/names.h"
#include "report/terminal.h"
#include "text/escape.h"

namespace mlpatch {
namespace {

Json InfoAsJson(const FixInfo& fix) {
  return {{"id", fix.id},
          {"summary", fix.summary},
          {"why", fix.why},
          {"links", fix.links},
          {"evidence", NameOf(fix.evidence)},
          {"versions", fix.versions},
          {"safety", NameOf(fix.safety)},
          {"when", fix.when},
          {"symptoms", fix.symptoms},
          {"files", fix.files},
          {"next_steps", fix.next_steps}};
}

std::string ExplainSafety(const FixInfo& fix) {
  if (fix.safety == Safety::kSafe) return "safe: made wherever it is needed";
  if (fix.safety == Safety::kOptIn) return "opt-in: made only with --fix " + fix.id;
  return "conditional: made " + (fix.when.empty() ? "" : "with " + fix.when + ", or ") +
         "when a build log shows its symptom";
}

std::string ExplainEvidence(Evidence evidence) {
  if (evidence == Evidence::kReproduced) {
    return "reproduced: the real tool or library gave the error before the edit, and not after it";
  }
  if (evidence == Evidence::kSeenUpstream) return "seen upstream: the fixing commit was read";
  return "reported: known from an issue or a distribution's patch";
}

}  // namespace

std::string Render(const std::vector<FixInfo>& fixes, const Style& style) {
  if (style.format == Format::kJson) {
    Json json = JsonDocument();
    json["fixes"] = Json::array();
    for (const FixInfo& fix : fixes) json["fixes"].push_back(InfoAsJson(fix));
    return DumpJson(json);
  }
  std::size_t width = 0;
  for (const FixInfo& fix : fixes) width = std::max(width, fix.id.size());
  std::string text;
  for (const FixInfo& fix : fixes) {
    text += Paint(fix.id, Color::kBold, style.color) + std::string(width - fix.id.size(), ' ');
    text += fmt::format("  {:11}  {}\n", NameOf(fix.safety), Printable(fix.summary));
  }
  return text;
}

std::string Render(const FixInfo& fix, const Style& style) {
  if (style.format == Format::kJson) {
    Json json = JsonDocument();
    json.update(InfoAsJson(fix));
    return DumpJson(json);
  }
  std::string text =
      Paint(fix.id, Color::kBold, style.color) + "\n" + Wrap(fix.summary, "  ") + "\n";
  if (!fix.why.empty()) text += Wrap(fix.why, "  ") + "\n";
  const auto add = [&](std::string_view heading, const std::vector<std::string>& values) {
    for (const std::string& value : values) {
      text += "  " + Paint(fmt::format("{:11}", heading), Color::kCyan, style.color) +
              Printable(value) + "\n";
      heading = "";
    }
  };
  add("Versions", {fix.versions.empty() ? "any" : fix.versions});
  add("Safety", {ExplainSafety(fix)});
  add("Evidence", {ExplainEvidence(fix.evidence)});
  add("Files", fix.files);
  add("Symptoms", fix.symptoms);
  if (!fix.behaviour.empty()) add("May differ", std::vector{fix.behaviour});
  add("Next steps", fix.next_steps);
  add("Links", fix.links);
  return text;
}

}  // namespace mlpatch
