// The repair "template-keyword": removes the keyword from `object.template name(`.

#include "repair/kinds.h"
#include "text/pattern.h"

namespace mlpatch {
namespace {

class TemplateKeywordRepair final : public RepairEdit {
 public:
  Reach reach() const override { return Reach::kLine; }
  std::vector<std::string> Needs() const override { return {"file", "line"}; }

  Remedies Propose(const RepairSite& site) const override {
    static const Pattern kBare(R"((?:\.|->|::)\s*(template)\b\s*(\w+)\s*\()");
    const TreePath path = site.file.value_or(TreePath());
    const SourcePtr source = site.tree.Open(path);
    const std::string_view code =
        source->Visible(Language::kC, {.comments = true, .strings = true});
    const auto offset_of = [&](std::string_view part) {
      return static_cast<std::size_t>(part.data() - code.data());
    };
    std::vector<Splice> keywords;
    for (const Match& match : kBare.FindAll(code)) {
      // Clang points at the name, which may stand on the next line.
      if (source->LineOf(offset_of(match.groups[2])) != site.line) continue;
      const std::size_t begin = offset_of(match.groups[1]);
      // A comment reads as blanks in `code`, and is to stay.
      keywords.push_back(
          {begin, source->text().find_first_not_of(" \t", begin + match.groups[1].size()), {}});
    }
    if (keywords.empty()) return Remedies::None(AtSite(site, "no bare template keyword is here"));
    return Remedies::One(path, std::move(keywords));
  }
};

}  // namespace

RepairEditPtr ReadTemplateKeywordRepair(Fields& /*fields*/) {
  return std::make_shared<TemplateKeywordRepair>();
}

}  // namespace mlpatch
