#include "edit/c/receiver.h"

#include <algorithm>

namespace mlpatch {
namespace {

// No chain of calls and `auto` that people write is longer, and no name is shadowed more often.
constexpr int kLongestChain = 32;
constexpr int kMostDeclarations = 256;

class TypeFinder {
 public:
  TypeFinder(CUnit& unit, const std::vector<std::string>& types)
      : unit_(unit), file_(unit.file()), types_(types) {}

  ShownType OfExpression(CIndex last) {
    if (++steps_ > kLongestChain) return ShownType::kUnknown;
    const std::string_view text = file_.Text(last);
    const CIndex open = file_[last].partner;
    if (text == "]" && open != 0) return OfExpression(file_.Previous(open));
    if (text == ")" && open != 0) return OfCall(open);
    return file_.IsName(last) ? OfName(last) : ShownType::kUnknown;
  }

 private:
  bool NamesType(const CFile& file, CRange range) const {
    return std::ranges::any_of(
        types_, [&](const std::string& type) { return HoldsAnyOf(file, range, {type}); });
  }

  bool IsMember(CIndex name) const {
    return IsAnyOf(file_.Text(file_.Previous(name)), {".", "->"});
  }

  ShownType OfCall(CIndex open) {
    CIndex callee = file_.Previous(open);
    const CIndex last = callee;
    if (file_.Text(callee) == ">") callee = file_.Previous(OpeningAngleOf(file_, callee));
    if (!file_.IsName(callee) || file_.Text(callee) == "return") {
      return OfExpression(file_.Previous(file_[open].partner));
    }
    if (NamesType(file_, {callee, last})) return ShownType::kWanted;
    const CIndex owner = file_.Previous(file_.Previous(callee));
    if (IsMember(callee) && OfExpression(owner) == ShownType::kWanted) return ShownType::kWanted;
    // A function of the library, such as at::zeros.
    const char initial = file_.Text(callee).front();
    if (file_.Text(file_.Previous(callee)) == "::" && initial >= 'a' && initial <= 'z' &&
        std::ranges::count(unit_.library().signs, std::string(file_.Text(owner)) + "::") > 0) {
      return ShownType::kWanted;
    }
    return OfName(callee);
  }

  ShownType OfName(CIndex name) {
    if (RoleOfCName(file_, name) == CNameRole::kMacroParameter) return ShownType::kUnknown;
    if (!IsMember(name)) {
      const std::vector<CUnit::Declaration>& own = unit_.OwnDeclarationsOf(file_.Text(name));
      auto nearest = std::ranges::lower_bound(own, name, {}, &CUnit::Declaration::token);
      for (int tries = 0; nearest != own.begin() && tries < kMostDeclarations; ++tries) {
        --nearest;
        if (ScopeOfCDeclaration(file_, nearest->token).last >= name) return OfDeclared(*nearest);
      }
    }
    // Which class it belongs to is not known, so all that have such a member must agree.
    const std::vector<CUnit::Declaration>& all = unit_.DeclarationsOf(file_.Text(name));
    std::optional<ShownType> agreed;
    if (all.size() > kMostDeclarations) return ShownType::kUnknown;
    for (const CUnit::Declaration& each : all) {
      if (each.scope == CScope::kBlock || (IsMember(name) && each.scope != CScope::kClass))
        continue;
      const ShownType shown = OfDeclared(each);
      agreed = agreed.value_or(shown) == shown ? shown : ShownType::kUnknown;
    }
    return agreed.value_or(ShownType::kUnknown);
  }

  ShownType OfDeclared(const CUnit::Declaration& declaration) {
    const CFile& file = *declaration.part->file;
    const std::optional<CRange> type = DeclaredCType(file, declaration.token);
    if (!type) return ShownType::kUnknown;
    if (NamesType(file, *type)) return ShownType::kWanted;
    if (!HoldsAnyOf(file, *type, {"auto"})) return ShownType::kOther;
    const CIndex sign = file.Next(declaration.token);
    if (&file != &file_ || !IsAnyOf(file.Text(sign), {"=", ":"})) return ShownType::kUnknown;
    return OfInitializer(file.Next(sign));
  }

  // Arithmetic with one operand of the type has that type too.
  ShownType OfInitializer(CIndex first) {
    CIndex at = first;
    for (int steps = 0; steps < kMostDeclarations && at != 0; ++steps) {
      if (file_.Text(at) == "new" && file_.Next(at) != 0) at = file_.Next(at);
      at = std::max(at, file_[at].partner);
      const std::string_view next = file_.Text(file_.Next(at));
      const bool ends = IsAnyOf(next, {";", ",", ")", ""});
      if (ends || IsAnyOf(next, {"*", "/", "+", "-", ":"})) {
        const ShownType shown = OfExpression(at);
        if (ends || shown == ShownType::kWanted) return shown;
      }
      at = file_.Next(at);
    }
    return ShownType::kUnknown;
  }

  CUnit& unit_;
  const CFile& file_;
  const std::vector<std::string>& types_;
  int steps_ = 0;
};

}  // namespace

ShownType TypeOfCExpression(CUnit& unit, CIndex last, const std::vector<std::string>& types) {
  return TypeFinder(unit, types).OfExpression(last);
}

CRange ScopeOfCDeclaration(const CFile& file, CIndex name) {
  const auto end = static_cast<CIndex>(file.tokens().size() - 1);
  CIndex open = file[name].enclosing;
  if (CScopeOf(file, open) == CScope::kEnumeration) open = file[open].enclosing;
  if (open == 0) return {name, file[name].directive == 0 ? end : file.DirectiveOf(name).end - 1};
  CIndex close = file[open].partner;
  if (close == 0 || file.Text(open) == "{") return {name, close == 0 ? end : close};
  // Parameters, and the variables of a loop, last through the body that follows.
  for (int steps = 0; steps < kMostDeclarations && file.Next(close) != 0; ++steps) {
    const CIndex next = file.Next(close);
    close = std::max(next, file[next].partner);
    if (IsAnyOf(file.Text(next), {"{", ";"})) break;
  }
  return {name, close};
}

}  // namespace mlpatch
