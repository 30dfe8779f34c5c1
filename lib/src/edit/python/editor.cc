#include "edit/python/editor.h"

#include <fmt/format.h>

#include <algorithm>
#include <tuple>

#include "syntax/python/reaching.h"
#include "text/lines.h"

namespace mlpatch::python {
namespace {

// Where an optional library is there, so is its successor, and a `try` that begins by importing
// that succeeds.
bool HasRunBefore(const Module& module, const Import& import, const Use& use) {
  const Index head = module.statements[import.statement].parent;
  const bool is_tried = use.optional && module.KeywordOf(head) == "try" &&
                        import.tokens.begin == module.statements[head + 1].tokens.begin + 1;
  return Dominates(module, is_tried ? head : import.statement, use.tokens.begin);
}

}  // namespace

bool IsDottedName(std::string_view text) {
  const std::vector<std::string_view> parts = Split(text, '.');
  return !text.empty() && !text.ends_with('.') &&
         std::ranges::all_of(parts, [](std::string_view part) {
           return !part.empty() && !IsDigit(part.front()) && std::ranges::all_of(part, IsWordByte);
         });
}

std::optional<Target> Target::Parse(std::string_view text) {
  const std::size_t colon = text.find(':');
  Target target{std::string(text), std::string(ParentOf(text))};
  if (colon != std::string_view::npos) {
    target.path[colon] = '.';
    target.module = text.substr(0, colon);
  }
  if (!IsDottedName(target.path) || target.module.empty()) return std::nullopt;
  return target;
}

bool Editor::IsUnguarded(const Breakage& breakage, std::string_view owner,
                         const std::string& doubt) {
  const Index at = breakage.tokens.begin;
  const Guard guard = guards_.Around(breakage);
  if (guard == Guard::kCopes || TreeHasItsOwn(owner) || shims_.Restore(owner, at)) return false;
  if (!doubt.empty()) {
    Decline(at, doubt);
  } else if (guard == Guard::kMaybeCaught) {
    Decline(at, fmt::format("the error from {} is caught, perhaps on purpose", breakage.old_name));
  } else if (guard == Guard::kMaybeSkipped) {
    Decline(at, fmt::format("{} stands under a test of the library whose result is not known",
                            breakage.old_name));
  }
  return doubt.empty() && guard == Guard::kAbsent;
}

// The file is a part of the library, or the tree holds a copy that still has the name.
bool Editor::TreeHasItsOwn(std::string_view name) {
  const auto [entry, fresh] = own_.try_emplace(std::string(name), true);
  if (!fresh || context_.modules.HasOwnCopy(context_.file, name)) return entry->second;
  const auto find = [&](bool cimport) {
    return context_.modules.FindImported(context_.file, ParentOf(name), cimport);
  };
  const auto defines = [&](const ModuleFile* file) {
    return file != nullptr && file->module().Find(LastPart(name), 0, 0) != nullptr;
  };
  return entry->second = defines(find(false)) ||
                         (context_.module.dialect == Dialect::kCython && defines(find(true)));
}

std::optional<std::string> Editor::Spell(const Target& target, const Use& use) {
  const Tokens& tokens = context_.tokens;
  const Index at = use.tokens.begin;
  const std::string_view last = LastPart(target.path);
  // In a pattern, a name without a dot would be a new variable.
  if (!context_.module.usages[at].in_pattern && ParentOf(target.path) == target.module) {
    if (target.module == "builtins" && context_.resolver.IsBuiltin(context_.file, last, at)) {
      return std::string(last);
    }
    // A star that brought the old name brings the new one too, unless that would hide a builtin.
    const bool may_be_builtin = last == "round" || last == "abs" || last == "min" || last == "max";
    if (use.by_star && target.module == ParentOf(use.root_path) && !may_be_builtin &&
        !last.starts_with('_')) {
      const Meaning meaning = context_.resolver.OfName(context_.file, last, at);
      const auto is_other = [&](const std::string& star) {
        return star != target.module && star != "pylab" && star != "matplotlib.pyplot";
      };
      if (meaning.IsBoundNowhere() && std::ranges::none_of(meaning.stars, is_other)) {
        return std::string(last);
      }
    }
  }

  const Index anchor = AnchorFor(use);
  const auto has_run = [&](const Import* import) {
    return import->statement == anchor || HasRunBefore(context_.module, *import, use);
  };
  const std::vector<const Import*>& imports = ImportsNear(target);
  const bool is_loaded = std::ranges::any_of(imports, [&](const Import* import) {
    return IsWithin(imports_.PathAfter(*import), target.module) && has_run(import);
  });
  // Best is the start of the old expression.
  const auto from_old_start = [&](bool has_module) -> std::optional<std::string> {
    for (Index end = use.tokens.end - 2; end >= use.root.end && end < use.tokens.end; end -= 2) {
      const std::string path = use.root_path + tokens.Joined({use.root.end, end});
      if (IsWithin(target.path, path) && (has_module || IsWithin(path, target.module))) {
        return std::string(tokens.Text(Range{at, end})) + target.path.substr(path.size());
      }
    }
    return std::nullopt;
  };
  if (std::optional<std::string> spelled = from_old_start(is_loaded)) return spelled;
  for (const Import* import : imports) {
    const std::string path = import->BoundPath();
    const std::string_view name = tokens.Text(import->bound_token());
    if (is_loaded && !import->is_star() && IsWithin(target.path, path) && has_run(import) &&
        !(path == target.path && context_.module.usages[at].in_pattern) &&
        context_.resolver.OfName(context_.file, name, at).Is(path)) {
      return std::string(name) + target.path.substr(path.size());
    }
  }
  const std::string_view package = FirstPart(target.path);
  std::optional<std::string> spelled;
  if (MayImport(package, anchor)) {
    // Where a local name hides the package, an alias of it still reaches the loaded module.
    spelled = ImportReaches(package, anchor, at) ? target.path : from_old_start(true);
  }
  if (!spelled) {
    Decline(at, fmt::format("{} cannot be written here, as {} means something else", target.path,
                            package));
    return std::nullopt;
  }
  return AddImport(target, use, anchor) ? spelled : std::nullopt;
}

// What ran without the library must still do so. An import right after the library's own shares
// its fate. Any other needs a guard.
bool Editor::AddImport(const Target& target, const Use& use, Index anchor) {
  const auto loads_library = [&](const Import& import) {
    return import.statement == anchor && FirstPart(import.Path()) == FirstPart(use.root_path);
  };
  const bool optional = use.optional && !IsCommonStandardModule(FirstPart(target.module)) &&
                        std::ranges::none_of(context_.module.imports, loads_library);
  if (optional && !imports_.HasRoomForBlock(anchor)) {
    Decline(use.tokens.begin, fmt::format("{} is optional, and a guarded import of {} has no line "
                                          "to stand on",
                                          use.root_path, target.module));
    return false;
  }
  imports_.Add(anchor, target.module, optional);
  return true;
}

bool Editor::CanWrite(std::string_view value, Index at) {
  const bool has_quotes = value.find_first_of("'\"") != std::string_view::npos;
  if (context_.module.usages[at].in_pattern ||
      (has_quotes && context_.tokens.InFormattedString(at))) {
    Decline(at, fmt::format("{} cannot be written in this place", value));
    return false;
  }
  const Module expression(value, Dialect::kPython);
  for (Index each = 0; each < expression.tokens.size(); ++each) {
    const std::string_view name = expression.tokens.Text(each);
    if (expression.usages[each].role != Role::kLoad ||
        context_.resolver.IsBuiltin(context_.file, name, at)) {
      continue;
    }
    Decline(at,
            fmt::format("{} cannot be written here, as {} may mean something else", value, name));
    return false;
  }
  return true;
}

std::optional<std::string> Editor::Define(const Helper& helper, Index at) {
  if (std::string obstacle = helpers_.Obstacle(helper, at); !obstacle.empty()) {
    Decline(at, std::move(obstacle));
    return std::nullopt;
  }
  helpers_.Add(helper, at);
  return helper.name;
}

void Editor::Decline(Index token, std::string reason) {
  declined_.emplace_back(context_.tokens[token].begin, std::move(reason));
}

std::vector<Splice> Editor::Splices() const {
  std::vector<Splice> splices = imports_.Splices();
  if (std::optional<Splice> helpers = helpers_.Definitions()) splices.push_back(*helpers);
  splices.insert(splices.end(), splices_.begin(), splices_.end());
  std::stable_sort(splices.begin(), splices.end(), [](const Splice& a, const Splice& b) {
    return std::tie(a.begin, a.end) < std::tie(b.begin, b.end);
  });
  return splices;
}

// A library that is imported late, or only if it is there, stays so.
Index Editor::AnchorFor(const Use& use) const {
  const Module& module = context_.module;
  const Index at = use.tokens.begin;
  const Reaching reaching = ReachingBindings(module, context_.tokens.Text(at), at);
  std::vector<const Binding*> bindings = reaching.bindings;
  std::erase_if(bindings,
                [&](const Binding* each) { return context_.tokens.Text(each->value) == "None"; });
  if (bindings.size() == 1 && bindings.front()->kind == Binding::kImport) {
    const Binding& import = *bindings.front();
    const Index scope = module.usages[import.token].scope;
    if (scope == module.OwnerOf(context_.tokens.Text(at), scope)) return import.statement;
  }
  Index anchor = kNone;
  for (const Index star : module.star_imports) {
    const Index statement = module.imports[star].statement;
    if (bindings.empty() && Dominates(module, statement, at)) anchor = statement;
  }
  return anchor;
}

// The imports of the target's top-level package.
const std::vector<const Import*>& Editor::ImportsNear(const Target& target) {
  const std::string_view package = FirstPart(target.path);
  const auto [entry, fresh] = by_package_.try_emplace(std::string(package));
  for (std::size_t index = 0; fresh && index < context_.module.imports.size(); ++index) {
    const Import& import = context_.module.imports[index];
    if (FirstPart(imports_.PathAfter(import)) == package) entry->second.push_back(&import);
  }
  return entry->second;
}

bool Editor::MeansPackageOrNothing(std::string_view package, Index place) {
  const Meaning meaning = context_.resolver.OfName(context_.file, package, place);
  return !meaning.own && (meaning.paths.empty() || meaning.Is(package));
}

Index Editor::ScopeOf(Index anchor) const {
  const Module& module = context_.module;
  return anchor == kNone ? 0 : module.usages[module.statements[anchor].tokens.begin].scope;
}

// Whether an import of `package` after `anchor` changes what no name means.
bool Editor::MayImport(std::string_view package, Index anchor) {
  const Module& module = context_.module;
  const auto [entry, fresh] = free_.try_emplace({std::string(package), anchor}, true);
  if (!fresh) return entry->second;
  const Index start = anchor == kNone ? 0 : module.statements[anchor].tokens.begin;
  const Index scope = ScopeOf(anchor);
  entry->second = MeansPackageOrNothing(package, kNone) && MeansPackageOrNothing(package, start);
  // In a function the import makes the name local, above it too.
  for (Index each = module.scopes[scope].token; each < module.tokens.size(); ++each) {
    if (module.usages[each].role != Role::kLoad || !module.tokens.Is(each, package)) continue;
    if (scope == 0 && module.OwnerOf(package, module.usages[each].scope) != 0) continue;
    if (module.usages[each].scope != scope) continue;
    const bool is_cut_off =
        scope != 0 && !Dominates(module, anchor, each) && module.OwnerOf(package, scope) != scope;
    if (is_cut_off || !MeansPackageOrNothing(package, each)) entry->second = false;
  }
  return entry->second;
}

bool Editor::ImportReaches(std::string_view package, Index anchor, Index at) {
  const Module& module = context_.module;
  // A nearer scope may import the package itself, but later.
  const bool is_hidden = module.OwnerOf(package, module.usages[at].scope) > ScopeOf(anchor) &&
                         ReachingBindings(module, package, at).certain == nullptr;
  return !is_hidden && MeansPackageOrNothing(package, at);
}

}  // namespace mlpatch::python
