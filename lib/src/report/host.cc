#include "mlpatch/host.h"

#include "report/formats.h"
#include "report/json.h"
#include "text/escape.h"

namespace mlpatch {

std::string Render(const Machine& machine, const Style& style) {
  if (style.format == Format::kJson) {
    Json json = JsonDocument();
    json["facts"] = machine.facts;
    json["distribution"] = TextOrNull(machine.distribution);
    json["conda"] = machine.conda;
    json["remarks"] = machine.remarks;
    return DumpJson(json);
  }
  std::string text = "probed:";
  for (const auto& [name, value] : machine.facts)
    text.append(" ").append(Printable(name)).append("=").append(Printable(value));
  for (const std::string& remark : machine.remarks)
    text.append("\nnot probed: ").append(Printable(remark));
  return text + "\n";
}

std::string Render(const BuildResult& result, const Style& style) {
  if (style.format == Format::kJson) {
    Json json = Json::parse(Render(result.diagnosis, result.report, style));
    json["build"] = {{"status", result.status},
                     {"builds", result.builds},
                     {"interrupted", result.interrupted},
                     {"start_failure", TextOrNull(result.start_failure)}};
    return DumpJson(json);
  }
  const bool failed = result.status != 0 && !result.interrupted && result.start_failure.empty();
  if (failed || style.format != Format::kText)
    return Render(result.diagnosis, result.report, style);
  return result.report.fixes.empty() && result.report.notices.empty()
             ? ""
             : ReportAsText(result.report, style, true);
}

}  // namespace mlpatch
