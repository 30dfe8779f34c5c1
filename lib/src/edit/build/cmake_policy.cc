#include <algorithm>
#include <memory>

#include "edit/build/build_file.h"
#include "edit/build/cmake_tree.h"
#include "edit/build/kinds.h"
#include "text/literal_search.h"

namespace mlpatch {
namespace {

class CMakeOldPolicy final : public FileEdit {
 public:
  explicit CMakeOldPolicy(Fields& fields) : last_(fields.String("last")) {
    if (!IsPolicy(last_)) fields.Fail("last", "'" + last_ + "' is not a policy such as CMP0065");
  }

  Verdict Judge(const EditInput& input) const override {
    FileFindings findings;
    if (!HoldsText(input.source.text(), "OLD")) return findings.Finish(input.source);
    const BuildFile file(input, {&LibraryNamed("cmake")});
    for (const CMakeCall& call : CMakeCallsOf(file.script())) {
      if (!call.Is({"cmake_policy"}) || call[0] != "SET" || call[2] != "OLD") continue;
      const std::size_t place = call.command.span.begin;
      std::vector<std::string_view> policies;
      AddValues(file, call.command.arguments[1], place, 0, policies);
      const auto is_gone = [this](std::string_view name) {
        return IsPolicy(name) && name <= last_;
      };
      if (std::ranges::none_of(policies, is_gone) ||
          !file.Admits(place, file.BranchAt(place).reach, findings)) {
        continue;
      }
      if (std::ranges::all_of(policies, is_gone)) {
        findings.Replace(file.script().Unquoted(call.command.arguments[2]), "NEW");
      } else {
        findings.Decline(place, "it also sets policies after " + last_ + ", which may stay OLD");
      }
    }
    return FinishBuildEdits(findings, input);
  }

  std::vector<std::string> DefaultFiles() const override { return {"@cmake"}; }
  std::vector<std::string> Words() const override { return {"cmake_policy"}; }

 private:
  static bool IsPolicy(std::string_view name) {
    static const Pattern kPolicy(R"(\ACMP\d{4}\z)");
    return kPolicy.FoundIn(name);
  }

  // What `argument` may be at `place`, through loops and lists. What cannot be followed stays.
  static void AddValues(const BuildFile& file, Span argument, std::size_t place, int depth,
                        std::vector<std::string_view>& values) {
    constexpr int kLongestChain = 2;
    const std::string_view text = file.script().Text(argument);
    const std::string_view variable =
        text.starts_with("${") && text.ends_with('}') ? text.substr(2, text.size() - 3) : text;
    std::vector<const BuildCommand*> sources;
    for (const BuildCommand* each : file.AssignmentsTo(variable)) {
      if (each->span.begin >= place || depth == kLongestChain) break;
      if (each->assigns == BuildCommand::Assigns::kEachInTurn) sources.clear();
      sources.push_back(each);
    }
    if (sources.empty() && text != "IN" && text != "LISTS" && text != "ITEMS")
      values.push_back(text);
    for (const BuildCommand* source : sources) {
      for (const Span item : source->arguments) {
        if (!source->value.Holds(item.begin)) continue;
        AddValues(file, item, source->span.begin, depth + 1, values);
      }
    }
  }

  std::string last_;
};

}  // namespace

FileEditPtr ReadCMakeOldPolicy(Fields& fields) { return std::make_shared<CMakeOldPolicy>(fields); }

}  // namespace mlpatch
