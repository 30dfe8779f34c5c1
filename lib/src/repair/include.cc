// The repair "include": adds the standard header that declares a name.

#include "edit/ensure_include.h"
#include "repair/kinds.h"
#include "text/pattern.h"

namespace mlpatch {
namespace {

class IncludeRepair final : public RepairEdit {
 public:
  Reach reach() const override { return Reach::kFile; }
  std::vector<std::string> Needs() const override { return {"file", "line", "symbol", "header"}; }

  Remedies Propose(const RepairSite& site) const override {
    const TreePath path = site.file.value_or(TreePath());
    const SourcePtr source = site.tree.Open(path);
    const std::string symbol = ValueOrEmpty(site.values, "symbol");
    const std::string header = ValueOrEmpty(site.values, "header");
    const std::string& code = source->Visible(Language::kC, {.comments = true, .strings = true});
    if (!Pattern(R"(\b)" + Pattern::Quote(symbol) + R"(\b)").FoundIn(code)) {
      return Remedies::None(path.str() + " does not use " + symbol + ", as the log says it does");
    }
    const Verdict verdict =
        MakeEnsureInclude(header)->Judge({path.str(), *source, {}, site.tree, {}});
    if (verdict.state == State::kApplied) return Remedies::Made();
    if (verdict.state != State::kNeeded) return Remedies::None(AtSite(site, verdict.reason));
    return {{{.includes = {{path, header}}}}};
  }
};

}  // namespace

RepairEditPtr ReadIncludeRepair(Fields& /*fields*/) { return std::make_shared<IncludeRepair>(); }

}  // namespace mlpatch
