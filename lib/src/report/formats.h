#ifndef MLPATCH_REPORT_FORMATS_H_
#define MLPATCH_REPORT_FORMATS_H_

// One function for each format of a Report, behind Render.

#include <string>
#include <vector>

#include "mlpatch/render.h"
#include "report/annotations.h"

namespace mlpatch {

// With `explained`, it says why each change was made, and whether behaviour may differ.
std::string ReportAsText(const Report& report, const Style& style, bool explained = false);
std::string ReportAsJson(const Report& report);
std::string ReportAsGithub(const Report& report, const std::vector<Annotation>& first = {});
std::string ReportAsSarif(const Report& report, const std::vector<Annotation>& first = {});

std::string ErrorAsJson(const Error& error);
std::string ErrorAsGithub(const Error& error);
std::string ErrorAsSarif(const Error& error);

}  // namespace mlpatch

#endif  // MLPATCH_REPORT_FORMATS_H_
