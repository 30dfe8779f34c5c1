#include "edit/python/forms.h"

#include <string>

#include "text/pattern.h"

namespace mlpatch::python {
namespace {

// For a result that ends before the token `next`.
bool ResultHasForm(const Tokens& tokens, Index next, const NameSet& forms) {
  if (tokens.Is(next, ".")) return forms.contains("_()" + tokens.Joined({next, next + 2}));
  return tokens.Is(next, "[") && forms.contains("_()" + tokens.Joined({next, tokens.Next(next)}));
}

// The targets of the assignment whose whole value is the call of `name`, or nothing.
Range TargetsOfCall(const Module& module, Range name) {
  const Tokens& tokens = module.tokens;
  const Range statement = module.statements[module.StatementAt(name.begin)].tokens;
  if (!tokens.Is(name.end, "(") || tokens.Next(name.end) != statement.end ||
      tokens.Find(statement, "=") + 1 != name.begin) {
    return {};
  }
  return {statement.begin, name.begin - 1};
}

bool VariableHasForm(const Module& module, Index target, const NameSet& forms) {
  const std::string_view name = module.tokens.Text(target);
  const Index owner = module.OwnerOf(name, module.usages[target].scope);
  // A variable of a class is read as an attribute, which cannot be followed.
  if (module.scopes[owner].kind == Scope::kClass) return false;
  const Range range = owner == 0 ? Range{0, module.tokens.size()}
                                 : module.BodyOf(module.StatementAt(module.scopes[owner].token));
  for (Index at = range.begin; at < range.end; ++at) {
    if (module.usages[at].role == Role::kLoad && module.tokens.Is(at, name) &&
        module.OwnerOf(name, module.usages[at].scope) == owner &&
        !ResultHasForm(module.tokens, at + 1, forms)) {
      return false;
    }
  }
  return true;
}

}  // namespace

NameSet ReadForms(Fields& fields) {
  static const Pattern kForm(R"(\A(?:\w+(?:=_|\(_\)| == _)|_\(\)(?:\.\w+|\[\S+\]))\z)");
  NameSet forms;
  for (const std::string& form : fields.Strings("only_as")) {
    if (!kForm.FoundIn(form)) {
      fields.Fail("only_as", "'" + form + "' is not a known form",
                  "write one like dtype=_, astype(_), dtype == _, _().args or _()[0]");
    }
    forms.insert(form);
  }
  return forms;
}

bool HasForm(const Module& module, Range name, const NameSet& forms) {
  const Tokens& tokens = module.tokens;
  const auto has = [&](Index word, const char* rest) {
    return tokens.IsName(word) && forms.contains(std::string(tokens.Text(word)) + rest);
  };
  const Index before = name.begin - 1;
  if (tokens.Is(name.end, "(")) {
    const Range targets = TargetsOfCall(module, name);
    return targets.size() == 1 ? VariableHasForm(module, targets.begin, forms)
                               : ResultHasForm(tokens, tokens.Next(name.end), forms);
  }
  if (tokens.IsAny(name.end, {".", "["})) return false;
  if (tokens.IsAny(before, {"==", "!="})) return has(before - 1, " == _");
  if (tokens.IsAny(name.end, {"==", "!="})) {
    return has(tokens.DottedName(name.end + 1).end - 1, " == _");
  }
  if (!tokens.IsAny(name.end, {",", ")", ""})) return false;
  if (tokens.Is(before, "=")) return has(before - 1, "=_");
  const Index open = tokens[name.begin].bracket;
  return tokens.IsAny(before, {"(", ","}) && tokens.Is(open, "(") && has(open - 1, "(_)");
}

std::size_t UnpackedCount(const Module& module, Range name) {
  const Tokens& tokens = module.tokens;
  Range targets = TargetsOfCall(module, name);
  if (!targets.empty() && tokens.IsGroup(targets)) targets = tokens.Inside(targets.begin);
  if (targets.empty() || tokens.Find(targets, "*") != targets.end) return 0;
  return tokens.Find(targets, ",") == targets.end ? 0 : tokens.Split(targets, ",").size();
}

}  // namespace mlpatch::python
