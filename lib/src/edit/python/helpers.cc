#include "edit/python/helpers.h"

#include <fmt/format.h>

#include <algorithm>

#include "text/lines.h"

namespace mlpatch::python {

Helper Helper::Read(std::string_view text, const Fields& fields, std::string_view key) {
  Helper helper{.text = std::string(text.substr(0, text.find_last_not_of(" \n") + 1))};
  helper.text.erase(0, helper.text.find_first_not_of('\n'));
  try {
    const Module module(helper.text, Dialect::kPython);
    if (module.statements.empty() || !module.tokens.IsAny(0, {"def", "class"}) ||
        module.statements.front().after != module.statements.size()) {
      fields.Fail(key, "a helper must be one def or class");
    }
    helper.name = module.tokens.Text(1);
    for (Index at = 0; at < module.tokens.size(); ++at) {
      const std::string_view name = module.tokens.Text(at);
      if (module.usages[at].role == Role::kLoad && name != helper.name &&
          module.OwnerOf(name, module.usages[at].scope) == 0) {
        helper.builtins.emplace(name);
      }
    }
  } catch (const Fault& fault) {
    fields.Fail(key, "a helper is not Python: " + fault.reason);
  }
  return helper;
}

bool Helper::Needs(const Helper& other, std::size_t steps) const {
  return steps > 0 && std::ranges::any_of(needs, [&](const Helper* each) {
           return each == &other || each->Needs(other, steps - 1);
         });
}

bool HelperWriter::IsDefined(const Helper& helper) const {
  return context_.module.Find(helper.name, 0, 0) != nullptr &&
         context_.tokens.text().find(helper.text) != std::string_view::npos;
}

std::string HelperWriter::Obstacle(const Helper& helper, Index at) const {
  const Module& module = context_.module;
  if (module.usages[at].in_pattern) return helper.name + " cannot be written in a pattern";
  bool is_taken = module.OwnerOf(helper.name, module.usages[at].scope) != 0;
  if (IsDefined(helper)) {
    is_taken = is_taken || (module.usages[at].scope == 0 &&
                            module.Find(helper.name, 0, 0)->bindings.front().token > at);
  } else {
    for (Index each = 0; each < module.tokens.size() && !is_taken; ++each) {
      is_taken = module.tokens.Is(each, helper.name) && !module.tokens.Is(each - 1, ".");
    }
  }
  if (is_taken) return fmt::format("the helper {} cannot be added: the name is taken", helper.name);
  for (const std::string& name : helper.builtins) {
    const Meaning meaning = context_.resolver.OfName(context_.file, name, kNone);
    // The builtins that stars are known to hide.
    const bool is_often_hidden = name == "all" || name == "any" || name == "sum" || name == "min" ||
                                 name == "max" || name == "round" || name == "abs" ||
                                 name == "bool" || name == "pow";
    if (!context_.resolver.IsBuiltin(context_.file, name, kNone) &&
        (!meaning.IsBoundNowhere() || is_often_hidden)) {
      return fmt::format("the helper {} cannot be added, as {} may mean something else",
                         helper.name, name);
    }
  }
  for (const Helper* other : helper.needs) {
    if (std::string obstacle = Obstacle(*other, at); !obstacle.empty()) return obstacle;
  }
  return {};
}

void HelperWriter::Add(const Helper& helper, Index at) {
  for (const Helper* other : helper.needs) Add(*other, at);
  if (IsDefined(helper)) return;
  needed_.emplace(helper.name, &helper);
  first_use_ = std::min(first_use_, at);
}

std::optional<Splice> HelperWriter::Definitions() const {
  if (needed_.empty()) return std::nullopt;
  const Tokens& tokens = context_.tokens;
  const std::string_view text = tokens.text();
  std::optional<std::size_t> below_imports;
  for (const Statement& statement : context_.module.statements) {
    const Index first = statement.tokens.begin;
    const bool is_opening = tokens.IsAny(first, {"import", "from", "cimport"}) ||
                            tokens.Is(first, TokenKind::kMagic) ||
                            (statement.tokens.size() == 1 && tokens.Is(first, TokenKind::kString));
    if (!is_opening || statement.tokens.end > first_use_) break;
    if (!tokens.Is(statement.tokens.end, TokenKind::kNewline)) continue;
    below_imports = text.find('\n', tokens[statement.tokens.end].begin) + 1;
  }
  const std::size_t at = below_imports.value_or(LineStart(text, tokens[0].begin));
  Splice splice{at, at, below_imports ? "\n\n" : ""};
  for (const auto& [name, helper] : needed_) splice.text.append(helper->text).append("\n\n\n");
  // Blank lines that are there already count towards the two that follow.
  const std::size_t blank = std::min(text.find_first_not_of('\n', at), text.size()) - at;
  splice.text.resize(splice.text.size() - std::min<std::size_t>(blank, 2));
  return splice;
}

}  // namespace mlpatch::python
