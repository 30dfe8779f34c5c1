#include "author/test_advice.h"

#include <algorithm>

#include "author/advice_samples.h"
#include "author/repair_cases.h"
#include "catalog/advice_set.h"

namespace mlpatch {

std::vector<FixtureResult> TestAdvice(const Catalog& catalog, const std::vector<std::string>& ids,
                                      const Tree& fixtures) {
  std::vector<FixtureResult> results;
  if (ids.empty()) return results;
  const std::vector<Advice> all = LoadAdvice(catalog);
  const LogPatterns patterns({}, all);
  for (const Advice& advice : all) {
    const std::string& id = advice.info.id;
    if (std::ranges::count(ids, id) == 0) continue;
    const std::string name = "fixtures/" + id + ".toml";
    const File file = fixtures.ReadUpTo(TreePath(id + ".toml"), kMaxTomlBytes);
    if (!file.is_regular()) {
      results.push_back({id, "", "no log shows the advice at work; add " + name});
      continue;
    }
    Fields fixture = Fields::Parse(file.bytes(), name, ErrorCode::kCatalog);
    for (SampleResult& result : advice.is_repair()
                                    ? CheckRepairCases(catalog, advice, all, patterns, fixture)
                                    : CheckAdviceSamples(advice, patterns, fixture)) {
      results.push_back({id, std::move(result.name), std::move(result.problem)});
    }
  }
  return results;
}

}  // namespace mlpatch
