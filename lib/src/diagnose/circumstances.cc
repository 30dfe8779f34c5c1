#include "diagnose/circumstances.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "catalog/providers.h"
#include "text/lines.h"
#include "text/version.h"

namespace mlpatch {
namespace {

void SetUnlessEmpty(LogValues& values, const std::string& name, std::string_view value) {
  if (!value.empty()) values.emplace(name, value);
}

std::string SystemOf(const LogValues& clues, const Facts& machine) {
  // A log from WSL may hold Windows' paths, and one from a container its host's.
  for (const char* system : {"debian", "fedora"}) {
    if (clues.contains(system)) return system;
  }
  const bool on_linux = clues.contains("linux") || clues.contains("wsl");
  if (!on_linux && clues.contains("windows")) return "windows";
  if (!on_linux && clues.contains("macos")) return "macos";

  const std::string distributions = ValueOrEmpty(machine, "distro");
  for (const std::string_view id : Split(distributions, ' ')) {
    if (id == "debian" || id == "ubuntu") return "debian";
    if (id == "fedora" || id == "rhel" || id == "centos") return "fedora";
  }
  return on_linux ? "linux" : ValueOrEmpty(machine, "os");
}

// How to get the package that pip fails to compile without compiling it, or empty.
std::string PrebuiltStep(const LogValues& values) {
  std::string package = ValueOrEmpty(values, "pip_building");
  if (package.empty() && ValueOrEmpty(values, "error_owner") == "download") {
    package = ValueOrEmpty(values, "error_package");
  }
  const Provider* provider = package.empty() ? nullptr : FindProvider("builds", package);
  return provider == nullptr ? "" : provider->RemarkOn(package);
}

// Advice writes its commands for a Unix shell, and for the Python on PATH.
std::string ForWindows(const std::string& written, bool embedded_python) {
  static const Pattern variable(R"re((?m)(?:^|: )(export (\w+)="?([^\s"'$/]+)"?)$)re");
  std::string cure = written;
  for (const Match& match : variable.FindAll(written)) {
    const std::string command = fmt::format(R"(set "{}={}")", match.groups[2], match.groups[3]);
    cure = ReplaceAll(cure, match.groups[1], command);
  }
  if (embedded_python && cure.find("python -m ") != std::string::npos) {
    cure += "\nThis program has its own Python: write the path of that python.exe for python.";
  }
  return cure;
}

// The first package that a traceback enters outside the installed ones, or empty.
std::string_view PackageFromCheckout(const std::vector<Frame>& frames) {
  static const Pattern package(R"((\w+)[/\\]__init__\.py$)");
  for (const Frame& frame : frames) {
    const std::optional<Match> match = package.Find(frame.file);
    if (match && OriginOf(frame.file).owner == Origin::Owner::kProject) return match->groups[1];
  }
  return {};
}

// The installed package whose import a traceback never leaves, or empty.
std::string PackageBeingImported(const std::vector<Frame>& frames) {
  std::string package;
  for (const Frame& frame : frames) {
    const Origin origin = OriginOf(frame.file);
    if (origin.owner == Origin::Owner::kProject && !frame.file.starts_with('<') &&
        !frame.file.ends_with(".pyx")) {
      package.clear();
    }
    const bool is_import = frame.function.starts_with("<module>") && &frame != &frames.front() &&
                           !frame.file.ends_with("__main__.py");
    if (origin.owner == Origin::Owner::kPackage && is_import) package = origin.name;
  }
  return package;
}

// Nothing if either is no version.
std::optional<bool> IsWithin(const std::string& version, const std::string& range) {
  const std::optional<Release> release = Release::Parse(version);
  const std::optional<VersionRange> wanted = VersionRange::Parse(range);
  if (!release || !wanted) return std::nullopt;
  return wanted->Contains(*release);
}

}  // namespace

LogValues ValuesOfError(const LogError& error, std::string_view real_root) {
  LogValues values;
  const Message& message = error.message;
  const Origin origin = error.Whose(real_root);
  SetUnlessEmpty(values, "error_tool", ToolName(message.tool));
  SetUnlessEmpty(values, "error_code", message.code);
  SetUnlessEmpty(values, "error_file", FileAtFault(message));
  SetUnlessEmpty(values, "error_owner", OwnerName(origin.owner));
  SetUnlessEmpty(values, "error_package", origin.name);
  SetUnlessEmpty(values, "pip_building", error.pip.package);
  std::string_view inner = message.file;
  const auto frame = std::find_if(message.frames.rbegin(), message.frames.rend(), [](auto& each) {
    return !each.file.starts_with("<frozen") && each.function != "import_module";
  });
  if (frame != message.frames.rend()) {
    inner = frame->file;
    SetUnlessEmpty(values, "error_source", frame->source);
  }
  SetUnlessEmpty(values, "checkout_package", PackageFromCheckout(message.frames));
  SetUnlessEmpty(values, "imported_package", PackageBeingImported(message.frames));
  SetUnlessEmpty(values, "inner_file", inner);
  SetUnlessEmpty(values, "inner_package", OriginOf(inner).name);
  return values;
}

Circumstances::Circumstances(const SymptomMatches& symptoms, const Facts& machine)
    : machine_(machine), sources_{symptoms.history, symptoms.installed} {
  const LogValues& clues = symptoms.system_clues;
  SetUnlessEmpty(values_, "system", SystemOf(clues, machine));
  if (clues.contains("conda") || machine.contains("conda")) values_["in_conda"] = "yes";
  SetUnlessEmpty(values_, "pip_building", ValueOrEmpty(clues, "pip_failed"));
  if (clues.contains("wsl")) values_["in_wsl"] = "yes";
  if (clues.contains("embedded")) values_["in_embedded_python"] = "yes";
  // Windows' paths and wheels' tags write 3.12 as 312.
  if (clues.contains("python_minor")) values_["have_python"] = "3." + clues.at("python_minor");
  for (const std::string fact : {"arch", "cmake", "cuda", "gcc", "python", "torch"}) {
    SetUnlessEmpty(values_, "have_" + fact, ValueOrEmpty(clues, fact));
    SetUnlessEmpty(values_, "have_" + fact, ValueOrEmpty(machine, fact));
  }
  for (const char* package : {"cmake", "numpy", "opencv", "torch", "torchvision"}) {
    if (machine.contains(package)) sources_.installed.insert(package);
  }
}

std::optional<Explanation> Circumstances::Explain(const SymptomMatch& symptom,
                                                  const LogError& error,
                                                  std::string_view real_root) const {
  LogValues values = symptom.values;
  values.merge(ValuesOfError(error, real_root));
  values.insert(values_.begin(), values_.end());
  const std::string prebuilt = PrebuiltStep(values);
  SetUnlessEmpty(values, "pip_prebuilt", prebuilt);
  const Advice& advice = *symptom.advice;
  std::optional<Explanation> words =
      advice.Explain(advice.WithLookups(std::move(values)), sources_);
  if (!words) return words;
  CompareVersions(*words);
  if (words->cure.find(prebuilt) == std::string::npos) words->cure.append("\n").append(prebuilt);
  if (ValueOrEmpty(values_, "system") == "windows") {
    words->cure = ForWindows(words->cure, values_.contains("in_embedded_python"));
  }
  return words;
}

void Circumstances::CompareVersions(Explanation& words) const {
  for (const auto& [fact, range] : words.needs) {
    const std::string here = ValueOrEmpty(machine_, fact);
    const std::string used = values_.contains("have_" + fact) ? values_.at("have_" + fact) : here;
    if (!IsWithin(used, range).value_or(true)) {
      words.cause += fmt::format(". You have {} {}, and this needs {}", fact, used, range);
    }
    if (IsWithin(here, range).value_or(false)) {
      words.cure = fmt::format(
          "This machine has {} {}, which would do. Make the build use that one: check PATH and the "
          "active environment, and build in an empty folder.\nOtherwise: {}",
          fact, here, words.cure);
    }
  }
}

}  // namespace mlpatch
