#include <algorithm>

#include "edit/python/guards.h"
#include "edit/python/watched_names.h"
#include "text/literal_search.h"

namespace mlpatch::python {
namespace {

constexpr std::size_t kLongestTargets = 400;

// Spares the tokenizer the neighbours that cannot hold a shim.
bool MayRestore(std::string_view code, std::string_view name) {
  const std::string member(LastPart(name));
  const std::string_view library = FirstPart(name);
  const bool may_have_library = HoldsText(code, library) || HoldsText(code, "import *") ||
                                HoldsText(code, std::string(UsualAlias(library)) + ".");
  if (!may_have_library) return false;
  const bool may_compute = HoldsText(code, "setattr(") || HoldsText(code, "modules");
  for (std::size_t at = 0; (at = FindText(code, member, at + 1)) != std::string_view::npos;) {
    const std::string_view after = code.substr(at + member.size());
    if (may_compute && (after.starts_with('"') || after.starts_with('\''))) return true;
    if (code[at - 1] != '.' || after.empty() || IsNameByte(after.front())) continue;
    // Only other targets may stand between it and the sign.
    const auto is_in_targets = [](char c) {
      return IsNameByte(c) || std::string_view(" \t,.)").find(c) != std::string_view::npos;
    };
    const std::string_view::iterator last = after.begin() + std::min(after.size(), kLongestTargets);
    const std::string_view sign =
        after.substr(std::find_if_not(after.begin(), last, is_in_targets) - after.begin());
    if (sign.starts_with('=') && !sign.starts_with("==")) return true;
  }
  return false;
}

// Whether the string at `at` is a key that is put into sys.modules.
bool IsNewModuleKey(const Tokens& tokens, Index at) {
  const Index open = tokens[at].bracket;
  if (open == kNone) return false;
  if (tokens.Is(open - 1, "modules")) return tokens.Is(tokens.Next(open), "=");
  const Index call = tokens.Is(open, "{") ? open - 1 : open;
  return tokens.IsAny(call - 1, {"setdefault", "update"}) && tokens.Is(call - 3, "modules");
}

}  // namespace

bool Shims::Restore(std::string_view name, Index at) {
  auto entry = first_.find(name);
  if (entry == first_.end()) {
    entry = first_.emplace(name, InNeighbour(name) ? 0 : FirstIn(context_.file, name)).first;
  }
  return entry->second != kNone && (entry->second <= at || context_.module.usages[at].scope != 0);
}

Index Shims::FirstIn(const ModuleFile& file, std::string_view name) {
  const Module& module = file.module();
  const Tokens& tokens = module.tokens;
  const std::string_view member = LastPart(name);
  const auto is_owner = [&](Range owner) {
    return module.usages[owner.begin].role == Role::kLoad &&
           context_.resolver.OfDottedName(file, owner).paths.contains(ParentOf(name));
  };
  bool is_listed = false;
  for (Index at = 0; at < tokens.size(); ++at) {
    const bool is_string = tokens.Is(at, TokenKind::kString);
    if (!is_string && !tokens.Is(at, member) && !tokens.Is(at, "setattr")) continue;
    const std::string_view text = is_string ? *tokens.StringContent(at) : "";
    is_listed = is_listed || text == member;
    bool restores = !text.empty() && text == name && IsNewModuleKey(tokens, at);
    if (module.usages[at].role == Role::kChangedAttribute && tokens.Is(at, member)) {
      Index begin = at;
      while (tokens.Is(begin - 1, ".") && tokens.IsName(begin - 2)) begin -= 2;
      restores = begin < at && module.KeywordOf(module.StatementAt(at)) != "del" &&
                 is_owner({begin, at - 1});
    } else if (tokens.Is(at, "setattr") && tokens.Is(at + 1, "(")) {
      // A computed name counts after a list that holds this one.
      const Range owner = tokens.DottedName(at + 2);
      const std::optional<std::string_view> literal = tokens.StringContent(owner.end + 1);
      restores = (literal ? *literal == member : is_listed) && is_owner(owner);
    }
    if (restores) return at;
  }
  return kNone;
}

bool Shims::InNeighbour(std::string_view name) {
  std::vector<const ModuleFile*> neighbours = context_.modules.PackagesAround(context_.file);
  for (const Import& import : context_.module.imports) {
    if (context_.libraries.contains(FirstPart(import.Path()))) continue;
    const ModuleFile* file = context_.modules.Find(context_.file, import.Path());
    if (file == nullptr && !import.from.empty())
      file = context_.modules.Find(context_.file, import.from);
    if (file != nullptr && std::ranges::count(neighbours, file) == 0) neighbours.push_back(file);
  }
  return std::ranges::any_of(neighbours, [&](const ModuleFile* file) {
    return file->path() != context_.file.path() && MayRestore(file->code().text(), name) &&
           FirstIn(*file, name) != kNone;
  });
}

}  // namespace mlpatch::python
