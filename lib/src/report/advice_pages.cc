// `list --advice`, and `show` for an advice.

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "mlpatch/diagnosis.h"
#include "report/json.h"
#include "report/names.h"
#include "report/terminal.h"
#include "text/escape.h"
#include "text/lines.h"

namespace mlpatch {
namespace {

Json AdviceAsJson(const AdviceInfo& advice) {
  Json cases = Json::array();
  for (const AdviceInfo::Case& each : advice.cases) {
    cases.push_back({{"cause", each.cause}, {"cure", each.cure}});
  }
  return {{"id", advice.id},           {"summary", advice.summary},
          {"cases", std::move(cases)}, {"symptoms", advice.symptoms},
          {"links", advice.links},     {"evidence", NameOf(advice.evidence)}};
}

std::string_view EvidenceOfAdvice(Evidence evidence) {
  if (evidence == Evidence::kReproduced) {
    return "reproduced: the real tool printed one of these messages, and its cure ended it";
  }
  if (evidence == Evidence::kSeenUpstream) return "seen upstream: read in the releases themselves";
  return "reported: known from issues or documentation, and not tried";
}

}  // namespace

std::string Render(const std::vector<AdviceInfo>& advice, const Style& style) {
  if (style.format == Format::kJson) {
    Json json = JsonDocument();
    json["advice"] = Json::array();
    for (const AdviceInfo& each : advice) json["advice"].push_back(AdviceAsJson(each));
    return DumpJson(json);
  }
  std::size_t width = 0;
  for (const AdviceInfo& each : advice) width = std::max(width, each.id.size());
  std::string text;
  for (const AdviceInfo& each : advice) {
    text += Paint(each.id, Color::kBold, style.color) + std::string(width - each.id.size(), ' ');
    text += "  " + Printable(each.summary) + "\n";
  }
  return text;
}

std::string Render(const AdviceInfo& advice, const Style& style) {
  if (style.format == Format::kJson) {
    Json json = JsonDocument();
    json.update(AdviceAsJson(advice));
    return DumpJson(json);
  }
  std::string text =
      Paint(advice.id, Color::kBold, style.color) + "\n" + Wrap(advice.summary, "  ") + "\n";
  const auto add = [&](std::string_view heading, const auto& values) {
    for (const std::string_view value : values) {
      text += "  " + Paint(fmt::format("{:10}", heading), Color::kCyan, style.color) +
              Printable(value) + "\n";
      heading = "";
    }
  };
  for (const AdviceInfo::Case& each : advice.cases) {
    add("Cause", Split(each.cause, '\n'));
    add("Cure", Split(each.cure, '\n'));
    text += '\n';
  }
  if (!advice.behaviour.empty()) add("Differs", std::array{advice.behaviour});
  add("Evidence", std::array{EvidenceOfAdvice(advice.evidence)});
  add("Symptoms", advice.symptoms);
  add("Links", advice.links);
  return text;
}

}  // namespace mlpatch
