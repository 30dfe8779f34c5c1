// `diagnose` and `run`.

#include "mlpatch/diagnosis.h"

#include <fmt/format.h>

#include "report/annotations.h"
#include "report/formats.h"
#include "report/json.h"
#include "report/terminal.h"
#include "text/escape.h"
#include "text/lines.h"

namespace mlpatch {
namespace {

std::string DiagnosisAsJson(const Diagnosis& diagnosis, Json json) {
  json["findings"] = Json::array();
  for (const Finding& finding : diagnosis.findings) {
    json["findings"].push_back({{"id", finding.id},
                                {"line", finding.line},
                                {"excerpt", finding.excerpt},
                                {"cause", finding.cause},
                                {"cure", finding.cure},
                                {"fix", TextOrNull(finding.fix)},
                                {"links", finding.links}});
  }
  json["first_error"] = nullptr;
  if (const std::optional<LogLine>& error = diagnosis.first_error) {
    json["first_error"] = {{"line", error->line}, {"excerpt", error->excerpt}};
    Json& context = json["first_error"]["context"] = Json::array();
    for (const LogLine& line : diagnosis.first_error_context) {
      context.push_back({{"line", line.line}, {"excerpt", line.excerpt}});
    }
  }
  return DumpJson(json);
}

std::vector<Annotation> FindingAnnotations(const Diagnosis& diagnosis) {
  std::vector<Annotation> annotations;
  annotations.reserve(diagnosis.findings.size() + 1);
  for (const Finding& finding : diagnosis.findings) {
    annotations.push_back({Annotation::Level::kError, finding.id, finding.cause,
                           fmt::format("{}\nlog line {}: {}\n{}", finding.cause, finding.line,
                                       finding.excerpt, finding.cure)});
  }
  if (const std::optional<LogLine>& error = diagnosis.first_error) {
    annotations.push_back(
        {Annotation::Level::kError, "mlpatch", "",
         fmt::format("no known cause for log line {}: {}", error->line, error->excerpt)});
  }
  return annotations;
}

// What came of a finding's fix, to stand in place of the command that would make it.
std::string OutcomeOf(const Finding& finding, const Report& repair) {
  std::string outcome;
  for (const FixResult& result : repair.fixes) {
    if (repair.dry_run || result.id != finding.fix || !result.selected) continue;
    if (result.changed) {
      outcome = "The fix was made.";
    } else if (result.state == State::kApplied || result.state == State::kClean) {
      outcome = "The fix finds nothing left to change in this tree.";
    } else {
      outcome = "The fix was not made" + (result.reason.empty() ? "." : ": " + result.reason);
    }
  }
  return outcome;
}

// A command in a cure is never broken across lines, so that it can be copied.
std::string FindingAsText(const Finding& finding, const Report& repair, bool color) {
  std::string text = Paint(finding.id, Color::kBold, color) + "\n";
  const auto add = [&](std::string_view heading, std::string_view value) {
    text +=
        "  " + Paint(fmt::format("{:7}", heading), Color::kCyan, color) + Printable(value) + "\n";
  };
  add("log", fmt::format("{}: {}", finding.line, finding.excerpt));
  add("cause", finding.cause);
  const std::vector<std::string_view> steps = Split(finding.cure, '\n');
  const std::string outcome = OutcomeOf(finding, repair);
  add("cure", outcome.empty() ? steps.front() : outcome);
  for (std::size_t index = 1; index < steps.size(); ++index) add("", steps[index]);
  return text;
}

// Marked as grep marks them: a colon after the number of the line itself, a hyphen after the
// others.
std::string ErrorInContext(const LogLine& error, const std::vector<LogLine>& context, bool color) {
  std::string before;
  std::string after;
  for (const LogLine& line : context) {
    (line.line < error.line ? before : after) +=
        fmt::format("  {}- {}\n", line.line, Printable(line.excerpt));
  }
  const std::string own = fmt::format("{}: {}", error.line, Printable(error.excerpt));
  return fmt::format("{}  {}\n{}", before, Paint(own, Color::kBold, color), after);
}

std::string DiagnosisAsText(const Diagnosis& diagnosis, const Report& repair, bool color) {
  std::vector<std::string> parts;
  for (const Finding& finding : diagnosis.findings) {
    parts.push_back(FindingAsText(finding, repair, color));
  }
  if (const std::optional<LogLine>& error = diagnosis.first_error) {
    parts.push_back((parts.empty() ? "No known cause. The first error in the log is:\n"
                                   : "An earlier error has no known cause:\n") +
                    ErrorInContext(*error, diagnosis.first_error_context, color));
  }
  return parts.empty() ? "No known cause, and no line of the log reads as an error.\n"
                       : Join(parts, "\n");
}

}  // namespace

std::string Render(const Diagnosis& diagnosis, const Style& style) {
  if (style.format != Format::kJson) return Render(diagnosis, Report{.ok = true}, style);
  Json json = JsonDocument();
  json["ok"] = !diagnosis.findings.empty();
  return DiagnosisAsJson(diagnosis, std::move(json));
}

std::string Render(const Diagnosis& diagnosis, const Report& repair, const Style& style) {
  switch (style.format) {
    case Format::kJson:
      return DiagnosisAsJson(diagnosis, Json::parse(ReportAsJson(repair)));
    case Format::kGithub:
      return ReportAsGithub(repair, FindingAnnotations(diagnosis));
    case Format::kSarif:
      return ReportAsSarif(repair, FindingAnnotations(diagnosis));
    case Format::kText:
      break;
  }
  std::string text = DiagnosisAsText(diagnosis, repair, style.color);
  if (repair.fixes.empty() && repair.notices.empty()) return text;
  return text + "\n" + ReportAsText(repair, style, true);
}

}  // namespace mlpatch
