// The repair "replace-on-line": replaces the one match of a pattern on a line of C or C++.

#include "edit/replacement.h"
#include "repair/kinds.h"
#include "text/lines.h"

namespace mlpatch {
namespace {

class LineRepair final : public RepairEdit {
 public:
  explicit LineRepair(Fields& fields)
      : pattern_(fields.String("pattern")),
        with_(fields.String("with")),
        unless_(fields.OptionalString("unless").value_or("")),
        every_(fields.Bool("every")),
        place_(fields.Place("pattern")) {
    // A {name} reads as plain text, so this finds a fault when the catalog is read.
    if (fields.validates_patterns())
      Replacement(with_, fields.MakePattern("pattern", pattern_), place_);
  }

  Reach reach() const override { return Reach::kLine; }
  std::vector<std::string> Needs() const override {
    return PlaceholdersOf("{file}{line}" + pattern_ + with_);
  }

  Remedies Propose(const RepairSite& site) const override {
    LogValues quoted;
    for (const std::string& name : PlaceholdersOf(pattern_)) {
      if (!site.Word(name).empty()) quoted[name] = Pattern::Quote(site.Word(name));
    }
    const std::optional<std::string> wanted = FillIn(pattern_, quoted);
    const std::optional<std::string> with = site.Filled(with_);
    if (!wanted || !with) return {};

    const TreePath path = site.file.value_or(TreePath());
    const SourcePtr source = site.tree.Open(path);
    const std::string_view code =
        source->Visible(Language::kC, {.comments = true, .strings = true});
    const Span line = SpanOfLine(code, site.line);
    const Pattern pattern(*wanted, place_);
    const Replacement replacement(*with, pattern, place_);
    std::vector<Splice> splices;
    // A match touches the line, and may reach a few lines beyond it.
    constexpr int kReach = 4;
    const Span around{SpanOfLine(code, std::max(1, site.line - kReach)).begin,
                      SpanOfLine(code, site.line + kReach).end};
    for (const Match& match : pattern.FindAll(around.In(code))) {
      const Span found{around.begin + match.begin, around.begin + match.end};
      if (found.end <= line.begin || found.begin >= line.end) continue;
      if (!unless_.empty() && found.In(code).find(unless_) != std::string_view::npos) continue;
      splices.push_back({found.begin, found.end,
                         replacement.Expand(match, around.In(code), around.In(source->text()))});
    }
    if (splices.empty()) return {};
    if (splices.size() > 1 && !every_)
      return Remedies::None(AtSite(site, "the error could mean several places on this line"));
    return Remedies::One(path, std::move(splices));
  }

 private:
  std::string pattern_;
  std::string with_;
  // A match that holds this text has been repaired.
  std::string unless_;
  bool every_;
  std::string place_;
};

}  // namespace

RepairEditPtr ReadLineRepair(Fields& fields) { return std::make_shared<LineRepair>(fields); }

}  // namespace mlpatch
