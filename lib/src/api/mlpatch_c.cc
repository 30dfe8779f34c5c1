#include "mlpatch/mlpatch_c.h"

#include <cerrno>
#include <cstdlib>
#include <cstring>
#include <fstream>
#include <new>
#include <sstream>
#include <system_error>

#include "api/json_request.h"
#include "mlpatch/host.h"
#include "mlpatch/mlpatch.h"
#include "report/json.h"
#include "tree/path.h"

namespace mlpatch {
namespace {

constexpr Style kAsJson{.format = Format::kJson};

std::string AnswerOnLog(std::istream& log, JsonRequest& request) {
  if (request.root.empty()) return Render(Diagnose(log, request.options), kAsJson);
  const Diagnosis diagnosis = Diagnose(log, request.root, request.options);
  if (!request.apply) request.options.dry_run = true;
  Report report = Repair(request.root, diagnosis, request.options);
  if (diagnosis.findings.empty()) report.ok = false;
  return Render(diagnosis, report, kAsJson);
}

std::string AnswerDiagnose(JsonRequest& request) {
  if (request.log_text) {
    std::istringstream log(*request.log_text);
    return AnswerOnLog(log, request);
  }
  std::ifstream log(request.log, std::ios::binary);
  if (!log) {
    throw Error(ErrorCode::kRead, PathBytes(request.log), std::generic_category().message(errno));
  }
  return AnswerOnLog(log, request);
}

std::string AnswerRun(const JsonRequest& request) {
  BuildSettings settings{.folder = request.folder, .max_rounds = request.max_rounds};
  for (const JsonRequest::Argument& argument : request.build)
    settings.command.push_back(argument.text);
  if (request.quiet) settings.output = BuildOutput::kHidden;
  return Render(RunBuild(request.root, settings, request.options), kAsJson);
}

std::string Answer(JsonRequest request) {
  const std::string& command = request.command;
  Options& options = request.options;
  if (command == "probe") return Render(Probe(request.root), kAsJson);
  if (request.probe) options = WithMachine(std::move(options), Probe(request.root));
  if (command == "run") return AnswerRun(request);
  if (command == "diagnose") return AnswerDiagnose(request);
  if (command == "list") {
    return request.advice ? Render(ListAdvice(options), kAsJson)
                          : Render(ListFixes(options), kAsJson);
  }
  if (command == "show") {
    options.fixes = {request.id};
    return request.id.starts_with("advice/") || request.id.starts_with("repair/")
               ? Render(ListAdvice(options).front(), kAsJson)
               : Render(ListFixes(options).front(), kAsJson);
  }
  if (command == "new")
    return Render(CreateFix(request.id, request.root, request.catalog, options), kAsJson);
  if (command == "test") return Render(TestCatalog(request.catalog, options), kAsJson);
  if (command == "revert") return Render(Revert(request.root, options), kAsJson);
  if (command == "rebase") return Render(Rebase(request.root, options), kAsJson);
  if (command == "refresh") return Render(Refresh(request.name, request.root, options), kAsJson);
  if (command == "lock") return Render(Lock(request.root, options), kAsJson);

  options.survey = command == "status";
  if (command == "diff") options.dry_run = options.diff = true;
  const bool reads = options.survey || command == "verify" || request.check;
  return Render(reads ? Check(request.root, options) : Apply(request.root, options), kAsJson);
}

std::string AnswerOrFault(const char* text) {
  bool changed_files = false;
  Json json = JsonDocument();
  try {
    JsonRequest request = JsonRequest::Parse(text == nullptr ? "null" : text);
    request.options.changed = [&changed_files] { changed_files = true; };
    return Answer(std::move(request));
  } catch (const Error& error) {
    json = Json::parse(Render(error, kAsJson));
  } catch (const std::bad_alloc&) {
    json = Json::parse(Render(Error(ErrorCode::kLimit, "", "out of memory"), kAsJson));
  } catch (const std::exception& fault) {
    json["ok"] = false;
    json["error"] = {{"code", "internal"},
                     {"place", ""},
                     {"message", fault.what()},
                     {"hint", "this is a bug in mlpatch; please report it"}};
  }
  if (changed_files) json["error"]["changed_files"] = true;
  return DumpJson(json);
}

}  // namespace
}  // namespace mlpatch

char* mlpatch_call(const char* request_json) {
  try {
    const std::string answer = mlpatch::AnswerOrFault(request_json);
    void* copy = std::malloc(answer.size() + 1);
    if (copy != nullptr) std::memcpy(copy, answer.c_str(), answer.size() + 1);
    return static_cast<char*>(copy);
  } catch (const std::exception&) {
    return nullptr;
  }
}

void mlpatch_free(char* answer) { std::free(answer); }

const char* mlpatch_version() { return MLPATCH_VERSION; }
