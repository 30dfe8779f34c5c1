// The repair "openmp-share": names a constant in the pragma whose default(none) once shared it.

#include "repair/kinds.h"
#include "syntax/c/grammar.h"
#include "text/pattern.h"

namespace mlpatch {
namespace {

// Whether the name itself is constant, and not only what it points at. Nothing if it is not
// declared there.
std::optional<bool> DeclaresConstant(const CFile& file, CIndex name) {
  const std::optional<CRange> type = DeclaredCType(file, name);
  if (!type) return std::nullopt;
  if (file.Text(file.Previous(name)) == "*") return HoldsAnyOf(file, *type, {"constexpr"});
  for (CIndex at = type->last; at >= type->first && at != 0; at = file.Previous(at)) {
    if (file.Text(at) == ">") at = OpeningAngleOf(file, at);
    if (IsAnyOf(file.Text(at), {"const", "constexpr"})) return true;
    if (file.Text(at) == "*") break;
  }
  return false;
}

// By the last declaration before `offset` whose block is still open there or, if the file has
// none, by those of the tree.
bool IsConstant(const RepairSite& site, const CFile& file, const std::string& name,
                std::size_t offset) {
  if (IsAnyOf(name, {"__func__", "__FUNCTION__", "__PRETTY_FUNCTION__"})) return true;
  std::optional<bool> constant;
  for (const CIndex use : file.Occurrences(name)) {
    CIndex scope = file[use].enclosing;
    if (file[use].begin > offset || file[use].directive != 0) continue;
    // Parameters last as long as the body that follows them.
    if (file.Text(scope) == "(") {
      while (scope != 0 && !IsAnyOf(file.Text(scope), {"{", ";"}))
        scope = file.Next(std::max(scope, file[scope].partner));
    }
    if (scope != 0 && file[file[scope].partner].begin < offset) continue;
    if (const std::optional<bool> declared = DeclaresConstant(file, use)) constant = declared;
  }
  if (constant) return *constant;
  ForEachCFileWith(site, name, [&](const TreePath& /*path*/, const Source& source) {
    const auto& other = source.Parsed<CFile>();
    for (const CIndex use : other.Occurrences(name)) {
      if (CScopeOf(other, other[use].enclosing) == CScope::kBlock) continue;
      if (const auto declared = DeclaresConstant(other, use))
        constant = constant.value_or(true) && *declared;
    }
  });
  return constant.value_or(false);
}

class OpenMpRepair final : public RepairEdit {
 public:
  Reach reach() const override { return Reach::kLine; }
  std::vector<std::string> Needs() const override { return {"file", "line", "symbol"}; }

  Remedies Propose(const RepairSite& site) const override {
    static const Pattern kDefaultNone(R"(\bdefault\s*\(\s*none\s*\))");
    const std::string name = site.Word("symbol");
    const TreePath path = site.file.value_or(TreePath());
    const SourcePtr source = site.tree.Open(path);
    const auto& file = source->Parsed<CFile>();
    const std::size_t offset = SpanOfLine(file.text(), site.line).begin;
    const auto pragma = std::ranges::find_if(file.directives(), [&](const CDirective& each) {
      return each.name == "pragma" && each.span.end > offset &&
             source->LineOf(each.span.begin) <= site.line;
    });
    if (name.empty() || file.fault() || pragma == file.directives().end()) return {};
    if (HoldsAnyOf(file, {pragma->first, pragma->end - 1}, {name}) &&
        IsListed(pragma->span.In(file.text()), name)) {
      return Remedies::Made();
    }
    const std::string_view code = source->Visible(Language::kC, {.comments = true});
    const std::optional<Match> clause = kDefaultNone.Find(pragma->span.In(code));
    if (!clause) return {};
    if (!IsConstant(site, file, name, offset)) {
      return Remedies::None(AtSite(
          site, name + " is not a constant, so only you can say whether threads may share it"));
    }
    const std::size_t end = pragma->span.begin + clause->end;
    return Remedies::One(path, {{end, end, " shared(" + name + ")"}});
  }

 private:
  static bool IsListed(std::string_view pragma, const std::string& name) {
    return Pattern(R"((?:shared|private)\s*\([^)]*\b)" + Pattern::Quote(name) + R"(\b)")
        .FoundIn(pragma);
  }
};

}  // namespace

RepairEditPtr ReadOpenMpRepair(Fields& /*fields*/) { return std::make_shared<OpenMpRepair>(); }

}  // namespace mlpatch
