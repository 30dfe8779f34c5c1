#include "edit/python/uses.h"

#include <fmt/format.h>

#include <algorithm>
#include <optional>
#include <utility>

namespace mlpatch::python {
namespace {

class UseFinder {
 public:
  UseFinder(Context& context, const WatchedNames& watched)
      : context_(context), tokens_(context.tokens), watched_(watched) {
    for (const Import& import : context.module.imports) {
      if (!import.is_star() && !watched.Covering(import.BoundPath()).empty()) {
        aliases_.emplace(tokens_.Text(import.bound_token()));
      }
    }
  }

  std::vector<Use> Run(bool c_types) {
    std::vector<Use> uses;
    for (Index at = 0; at < tokens_.size(); ++at) {
      if (!MayNameWatched(at)) continue;
      Index first = at;
      while (tokens_.Is(first - 1, ".") && tokens_.IsName(first - 2)) first -= 2;
      Range name = tokens_.DottedName(first);
      at = name.end - 1;
      const Role role = context_.module.usages[first].role;
      const bool starts_type = role == Role::kType && !tokens_.Is(first - 1, ".");
      if (role != Role::kLoad && !(c_types && starts_type)) continue;
      if (context_.module.usages[name.end - 1].role == Role::kChangedAttribute) name.end -= 2;
      if (std::optional<Use> use = UseAt(name)) uses.push_back(std::move(*use));
    }
    return uses;
  }

 private:
  // It is asked of every token.
  bool MayNameWatched(Index at) const {
    if (!tokens_.IsName(at)) return false;
    const std::string_view text = tokens_.Text(at);
    return watched_.HasLastPart(text) || (!aliases_.empty() && aliases_.contains(text));
  }

  // The use that `name` is if its root stands for `path`.
  std::optional<Use> Match(Range name, Index root_end, const std::string& path) const {
    const std::string_view watched = watched_.Covering(path + tokens_.Joined({root_end, name.end}));
    if (watched.empty()) return std::nullopt;
    const std::string_view attributes = watched.substr(std::min(path.size(), watched.size()));
    const auto count = static_cast<Index>(std::ranges::count(attributes, '.'));
    return Use{
        watched, {name.begin, root_end + 2 * count}, {name.begin, root_end}, path, count == 0};
  }

  std::optional<Use> UseAt(Range name) {
    auto [meaning, root_end] = context_.resolver.OfRoot(context_.file, name);
    if (meaning.paths.size() > 1) std::erase_if(meaning.paths, IsOfPython2);
    if (meaning.paths.empty()) {
      if (!meaning.maybe_unbound || root_end != name.begin + 1) return std::nullopt;
      std::optional<Use> use = FromStar(name, meaning);
      return use || meaning.own ? use : FromNowhere(name);
    }
    for (const std::string& path : meaning.paths) {
      std::optional<Use> use = Match(name, root_end, path);
      if (!use) continue;
      use->optional = meaning.optional;
      for (const std::string& other : meaning.paths) {
        if (other != path) use->rivals.insert(other + tokens_.Joined({root_end, use->tokens.end}));
      }
      if (!meaning.Is(path)) {
        use->doubt =
            fmt::format("{} may be {} or something else here", tokens_.Text(use->root), path);
      }
      return use;
    }
    return std::nullopt;
  }

  std::optional<Use> FromStar(Range name, const Meaning& meaning) const {
    const std::string_view root = tokens_.Text(name.begin);
    if (root.starts_with('_')) return std::nullopt;
    for (const std::string& star : meaning.stars) {
      // pylab hands on all of NumPy.
      const std::string module = LastPart(star) == "pylab" ? "numpy" : star;
      std::optional<Use> use = Match(name, name.begin + 1, Dotted(module, root));
      if (!use || use->name.size() < use->root_path.size()) continue;
      use->by_star = std::exchange(use->is_alias, false);
      const auto may_hide = [&](const std::string& other) {
        return other != star && other != module && other != "matplotlib.pyplot" &&
               (!IsCommonStandardModule(FirstPart(other)) || other == "itertools" ||
                other == "typing");
      };
      if (meaning.own || std::ranges::any_of(meaning.stars, may_hide)) {
        use->doubt = fmt::format("{} may come from {} or from elsewhere", root, star);
      }
      return use;
    }
    return std::nullopt;
  }

  // A name such as `np` that no import in sight binds.
  std::optional<Use> FromNowhere(Range name) const {
    const std::string_view root = tokens_.Text(name.begin);
    for (const std::string& watched : watched_.names()) {
      for (const std::string_view module : {ParentOf(watched), FirstPart(watched)}) {
        if (root != module && root != UsualAlias(module)) continue;
        std::optional<Use> use = Match(name, name.begin + 1, std::string(module));
        if (!use || use->is_alias) continue;
        use->doubt = fmt::format("no import shows that {} is {}", root, module);
        return use;
      }
    }
    return std::nullopt;
  }

  Context& context_;
  const Tokens& tokens_;
  const WatchedNames& watched_;
  // The names that imports give to watched things.
  NameSet aliases_;
};

// The `super().__init__` of each call in the class whose only base is `base`.
std::vector<Range> SuperCallsOf(const Module& module, Range base) {
  const Tokens& tokens = module.tokens;
  const Index keyword = base.begin - 3;
  if (!tokens.Is(keyword, "class") || !tokens.IsGroup({base.begin - 1, base.end + 1})) return {};
  std::vector<Range> calls;
  const Index head = module.StatementAt(keyword);
  const Range body = module.BodyOf(head);
  for (Index at = body.begin; at < body.end; ++at) {
    if (!tokens.Is(at, "super") || module.usages[at].role != Role::kLoad) continue;
    const Index dot = tokens.Next(at + 1);
    const bool is_of_class = tokens.Is(at + 2, ")") || tokens.Is(at + 2, tokens.Text(keyword + 1));
    Index owner = module.StatementAt(at);
    while (owner != head && module.KeywordOf(owner) != "class")
      owner = module.statements[owner].parent;
    if (is_of_class && owner == head && tokens.Joined({dot, dot + 3}) == ".__init__(") {
      calls.push_back({at, dot + 2});
    }
  }
  return calls;
}

}  // namespace

std::vector<Use> FindUses(Context& context, const WatchedNames& watched, bool c_types) {
  return UseFinder(context, watched).Run(c_types);
}

std::vector<Use> FindCalls(Context& context, const WatchedNames& watched, bool subclasses) {
  std::vector<Use> calls;
  for (const Use& use : FindUses(context, watched)) {
    if (use.root_path.size() > use.name.size()) continue;
    if (context.tokens.Is(use.tokens.end, "(")) calls.push_back(use);
    if (!subclasses) continue;
    for (const Range callee : SuperCallsOf(context.module, use.tokens)) {
      calls.push_back({.name = use.name, .tokens = callee, .root = callee, .doubt = use.doubt});
    }
  }
  std::ranges::sort(calls, {}, [](const Use& use) { return use.tokens.begin; });
  return calls;
}

}  // namespace mlpatch::python
