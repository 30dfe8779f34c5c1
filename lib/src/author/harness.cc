#include "author/harness.h"

#include <fmt/format.h>

#include <algorithm>

#include "plan/fix_planner.h"
#include "report/names.h"
#include "text/lines.h"
#include "undo/unwind.h"

namespace mlpatch {
namespace {

struct Problem : std::runtime_error {
  using std::runtime_error::runtime_error;
};

FileMap WithChanges(FileMap files, const FileMap& changes) {
  for (const auto& [path, file] : changes) files[path] = file;
  std::erase_if(files, [](const auto& file) { return !file.second.exists(); });
  return files;
}

FileMap WithChanges(const FileMap& files, const Overlay& work) {
  FileMap changed;
  for (const Change& change : work.Changes()) changed[change.path] = change.after;
  return WithChanges(files, changed);
}

// Modes are left out: a fixture may have come through an archive or a Windows checkout.
void ExpectFiles(const FileMap& found, const FileMap& expected, std::string_view when) {
  for (const auto& file : found) {
    if (!expected.contains(file.first)) {
      throw Problem(fmt::format("{}, {} should not be there", when, file.first.str()));
    }
  }
  for (const auto& [path, file] : expected) {
    if (!found.contains(path)) throw Problem(fmt::format("{}, {} is missing", when, path.str()));
    const std::vector<std::string_view> got = SplitLines(found.at(path).bytes());
    const std::vector<std::string_view> wanted = SplitLines(file.bytes());
    const auto [one, other] = std::mismatch(got.begin(), got.end(), wanted.begin(), wanted.end());
    if (one == got.end() && other == wanted.end()) continue;
    throw Problem(fmt::format("{}, {}:{} is '{}' and should be '{}'", when, path.str(),
                              one - got.begin() + 1, one == got.end() ? "" : *one,
                              other == wanted.end() ? "" : *other));
  }
}

class FixtureRun {
 public:
  FixtureRun(const Catalog& catalog, const RequestFor& request, const Fixture& fixture)
      : catalog_(catalog),
        request_(request),
        fixture_(fixture),
        after_(WithChanges(fixture.before, fixture.after)) {}

  void CheckAll() const {
    if (fixture_.before.empty()) throw Problem("the case has no files in before/");
    const Applied first = Expect(fixture_.before, after_, "after apply");
    if (!fixture_.after.empty()) {
      Expect(after_, after_, "on a second run");
      CheckRevert(first.steps);
      CheckSubsets();
    }
    CheckSavedAs("with CRLF line ends", [](std::string_view bytes) {
      return ReplaceAll(ReplaceAll(bytes, "\r\n", "\n"), "\n", "\r\n");
    });
    CheckSavedAs("with a byte-order mark", [](std::string_view bytes) {
      return std::string(kUtf8Bom).append(WithoutBom(bytes));
    });
  }

 private:
  struct Applied {
    std::vector<Step> steps;
  };

  static void Fill(Overlay& tree, const FileMap& files) {
    for (const auto& [path, file] : files) tree.Put(path, file);
  }

  Applied Expect(const FileMap& from, const FileMap& to, std::string_view when) const {
    Overlay tree;
    Fill(tree, from);
    Overlay work(&tree);
    Plan plan = PlanFixes(catalog_, request_(tree), tree, work);
    const FixResult result = plan.results.empty() ? FixResult() : plan.results.front().finished;
    if (!fixture_.after.empty() && result.failed) {
      throw Problem(
          fmt::format("{}, the fix is {}: {}", when, NameOf(result.state), result.reason));
    }
    ExpectFiles(WithChanges(from, work), to, when);
    return {std::move(plan.steps)};
  }

  void CheckRevert(const std::vector<Step>& steps) const {
    UndoRecords records;
    Overlay tree;
    Fill(tree, fixture_.before);
    for (const Step& step : steps) {
      records.push_back({step.id});
      for (const Change& change : step.changes) {
        records.back().entries.push_back({change});
        tree.Put(change.path, change.after);
      }
    }
    Overlay work(&tree);
    Unwind(
        ParseUndoRecords(SerializeUndoRecords(records), "undo"),
        [](const UndoRecord& /*record*/) { return true; }, false, work);
    ExpectFiles(WithChanges(after_, work), fixture_.before, "after revert");
  }

  // Every subset of a few files; of many, each one alone and all but each one.
  void CheckSubsets() const {
    constexpr std::size_t kFew = 5;
    const std::size_t count = fixture_.after.size();
    const std::size_t subsets = count <= kFew ? (std::size_t{1} << count) - 2 : 2 * count;
    for (std::size_t subset = 0; subset < subsets; ++subset) {
      FileMap written;
      std::vector<std::string> names;
      std::size_t index = 0;
      for (const auto& [path, file] : fixture_.after) {
        const bool chosen = count <= kFew ? ((subset + 1) >> index & 1) != 0
                                          : (index == subset % count) == (subset < count);
        ++index;
        if (!chosen) continue;
        written[path] = file;
        names.push_back(path.str());
      }
      // The writer deletes last.
      const auto is_deletion = [](const auto& file) { return !file.second.exists(); };
      if (std::any_of(written.begin(), written.end(), is_deletion)) continue;
      Expect(WithChanges(fixture_.before, written), after_,
             "with " + Join(names, " and ") + " already written");
    }
  }

  // A file that the fix creates is written as its catalog has it.
  void CheckSavedAs(std::string_view when, std::string (*save)(std::string_view)) const {
    const auto saved = [&](FileMap files) {
      for (auto& [path, file] : files) {
        const auto old = fixture_.before.find(path);
        if (old == fixture_.before.end() || !file.is_regular() || file.bytes().empty() ||
            LooksBinary(file.bytes())) {
          continue;
        }
        file = file.WithBytes(save(file.bytes()));
      }
      return files;
    };
    Expect(saved(fixture_.before), saved(after_), when);
  }

  const Catalog& catalog_;
  const RequestFor& request_;
  const Fixture& fixture_;
  FileMap after_;
};

}  // namespace

std::string RunFixture(const Catalog& catalog, const std::string& id, const Fixture& fixture) {
  const auto by_name = [&](const Tree& /*tree*/) {
    return Request{.named = {{id}}, .facts = fixture.facts};
  };
  return RunFixture(catalog, by_name, fixture);
}

std::string RunFixture(const Catalog& catalog, const RequestFor& request, const Fixture& fixture) {
  try {
    FixtureRun(catalog, request, fixture).CheckAll();
    return {};
  } catch (const Problem& problem) {
    return problem.what();
  }
}

}  // namespace mlpatch
