// Tells a `try` that is a fallback for the old name from one that happens to stand around it.

#include <algorithm>

#include "edit/python/guards.h"

namespace mlpatch::python {
namespace {

// No fallback is longer. It keeps the work for each use small.
constexpr Index kMaxFallbackTokens = 2000;

enum class Catch : std::uint8_t { kNothing, kEverything, kThisError };

class Handlers {
 public:
  Handlers(Context& context, const Breakage& breakage)
      : context_(context),
        module_(context.module),
        tokens_(context.tokens),
        breakage_(breakage),
        statement_(module_.StatementAt(breakage.tokens.begin)) {}

  Guard InTry(Index head) const {
    for (Index handler = module_.statements[head].next_clause;
         module_.KeywordOf(handler) == "except";
         handler = module_.statements[handler].next_clause) {
      const Catch caught = CatchOf(module_.statements[handler].tokens);
      if (caught == Catch::kNothing) continue;
      if (NeedsPython2(handler)) return Guard::kAbsent;
      if (GivesUp(handler)) return IsBare() ? Guard::kMaybeCaught : Guard::kAbsent;
      if (breakage_.kind == Breakage::kImport) return ImportInTry(head, handler);
      if (IsWholeValue() || ReadsNewName(Body(handler), caught == Catch::kThisError)) {
        return Guard::kCopes;
      }
      if (caught == Catch::kThisError) return Guard::kMaybeCaught;
      // A handler of everything is there for bad data, unless there is none or it tries the
      // library again.
      return !ReadsVariables() || (HaveSameOutcome(head, handler) && SpellsRoot(Body(handler)))
                 ? Guard::kMaybeCaught
                 : Guard::kAbsent;
    }
    return Guard::kAbsent;
  }

  // The old name may be the fallback for the new one.
  Guard InExcept(Index handler) const {
    const Catch caught = CatchOf(module_.statements[handler].tokens, true);
    const Index head = TryOf(handler);
    if (caught == Catch::kNothing || head == kNone || NeedsPython2(head)) return Guard::kAbsent;
    const bool is_twin = (breakage_.kind == Breakage::kImport || IsWholeValue()) &&
                         ShareName(NamesBoundIn(module_.statements[statement_].tokens), Body(head));
    return is_twin || ReadsNewName(Body(head), false) ? Guard::kCopes : Guard::kAbsent;
  }

  // It runs only after a probe for the old name has passed.
  Guard InElse(Index clause) const {
    const Index head = TryOf(clause);
    if (head == kNone) return Guard::kAbsent;
    const Index handler = module_.statements[head].next_clause;
    const bool is_probed = CatchOf(module_.statements[handler].tokens, true) != Catch::kNothing &&
                           Reads(Body(head), breakage_.old_name);
    return is_probed ? Guard::kCopes : Guard::kAbsent;
  }

  Guard InWith(Index head) const {
    const Range items = module_.statements[head].tokens;
    for (Index at = items.begin; at < items.end; ++at) {
      if (!tokens_.Is(at + 1, "(")) continue;
      const std::string_view name = tokens_.Text(at);
      const bool expects = name.find("aises") != std::string_view::npos;
      if (!expects && name != "suppress") continue;
      const Catch caught = CatchOf({at + 1, tokens_.Next(at + 1)});
      if (caught == Catch::kNothing) continue;
      if (IsWholeValue() || breakage_.kind == Breakage::kImport) return Guard::kCopes;
      if (caught == Catch::kThisError || !ReadsVariables()) return Guard::kMaybeCaught;
    }
    return Guard::kAbsent;
  }

 private:
  Range Body(Index head) const {
    const Range body = module_.BodyOf(head);
    return {body.begin, std::min(body.end, body.begin + kMaxFallbackTokens)};
  }

  // Whether a block starts with an import that fails on Python 3.
  bool NeedsPython2(Index head) const {
    if (module_.statements[head].after == head + 1) return false;
    const Index first = module_.statements[head + 1].tokens.begin;
    return tokens_.IsAny(first, {"import", "from"}) && IsOfPython2(tokens_.Text(first + 1));
  }

  Index TryOf(Index clause) const {
    do {
      clause = module_.statements[clause].previous_clause;
    } while (module_.KeywordOf(clause) == "except");
    return module_.KeywordOf(clause) == "try" ? clause : kNone;
  }

  // `types` is the head of a handler. With `either`, a missing module counts as a missing name.
  Catch CatchOf(Range types, bool either = false) const {
    Catch caught = types.size() == 1 ? Catch::kEverything : Catch::kNothing;
    for (Index at = types.begin; at < types.end; ++at) {
      const auto is_for = [&](Breakage::Kind kind) {
        return breakage_.kind == kind || (either && breakage_.kind != Breakage::kCall);
      };
      if ((is_for(Breakage::kImport) &&
           tokens_.IsAny(at, {"ImportError", "ModuleNotFoundError"})) ||
          (is_for(Breakage::kAttribute) && tokens_.IsAny(at, {"AttributeError", "NameError"})) ||
          (breakage_.kind == Breakage::kCall && tokens_.Is(at, "TypeError"))) {
        return Catch::kThisError;
      }
      if (tokens_.IsAny(at, {"Exception", "BaseException"})) caught = Catch::kEverything;
    }
    return caught;
  }

  bool GivesUp(Index handler) const {
    const Statement& last = module_.statements[module_.statements[handler].after - 1];
    const Index first = last.tokens.begin;
    return last.parent == handler &&
           (tokens_.Is(first, "raise") || tokens_.Is(tokens_.DottedName(first).end - 1, "exit"));
  }

  Guard ImportInTry(Index head, Index handler) const {
    const Range item = breakage_.tokens;
    const bool has_alias = tokens_.Is(item.end - 2, "as");
    const std::string_view name = tokens_.Text(has_alias ? item.end - 1 : item.begin);
    const NameSet fallbacks = NamesBoundIn(Body(handler));
    if (fallbacks.contains(name) || ReadsNewName(Body(handler), false)) return Guard::kCopes;
    const Meaning earlier =
        context_.resolver.OfName(context_.file, name, module_.statements[head].tokens.begin);
    if (earlier.own || !earlier.paths.empty()) return Guard::kCopes;
    // A flag or a return tells the rest of the program whether the import worked.
    Index imports = 0;
    const Range body = Body(head);
    for (Index at = body.begin; at < body.end; ++at) imports += tokens_.Is(at, "import") ? 1 : 0;
    return imports == 1 && HaveSameOutcome(head, handler) ? Guard::kCopes : Guard::kMaybeCaught;
  }

  bool IsBare() const { return module_.statements[statement_].tokens == breakage_.tokens; }

  // As in `np.float` or `kind = np.float`: the statement can fail for no other reason.
  bool IsWholeValue() const {
    const Statement& statement = module_.statements[statement_];
    if (statement.is_head || statement.tokens.size() > kMaxFallbackTokens) return false;
    for (Index at = statement.tokens.begin; at < statement.tokens.end; ++at) {
      const bool calls = tokens_.Is(at, TokenKind::kOpen) && tokens_.EndsOperand(at - 1);
      const bool computes =
          tokens_.Is(at, TokenKind::kOperator) && !tokens_.IsAny(at, {".", ",", "="});
      if (calls || computes) return false;
    }
    return true;
  }

  // Whether the statement reads anything of the program's own.
  bool ReadsVariables() const {
    const Range range = module_.statements[statement_].tokens;
    for (Index at = range.begin; at < std::min(range.end, range.begin + kMaxFallbackTokens); ++at) {
      if (module_.usages[at].role == Role::kLoad &&
          context_.resolver.OfName(context_.file, tokens_.Text(at), at).own) {
        return true;
      }
    }
    return false;
  }

  bool SpellsRoot(Range range) const { return Spells(range, tokens_.Text(breakage_.tokens.begin)); }

  bool Spells(Range range, std::string_view word) const {
    for (Index at = range.begin; at < range.end; ++at) {
      if (tokens_.Is(at, word)) return true;
    }
    return false;
  }

  // A builtin is too common to show a fallback, unless `builtins_count`.
  bool ReadsNewName(Range range, bool builtins_count) const {
    const std::string_view name = breakage_.new_name;
    if (ParentOf(name) == "builtins") return builtins_count && Spells(range, LastPart(name));
    return !name.empty() && Reads(range, name);
  }

  // Whether `range` reads or imports `name`, or a module above it other than the library itself.
  bool Reads(Range range, std::string_view name) const {
    const auto leads_there = [&](const std::string& path) {
      return IsWithin(path, name) ||
             (IsWithin(name, path) && !ParentOf(path).empty() &&
              IsWithin(breakage_.old_name, path) != IsWithin(breakage_.new_name, path));
    };
    for (Index at = range.begin; at < range.end; ++at) {
      if (module_.usages[at].role == Role::kLoad &&
          std::ranges::any_of(
              context_.resolver.OfDottedName(context_.file, tokens_.DottedName(at)).paths,
              leads_there)) {
        return true;
      }
    }
    auto import = std::ranges::lower_bound(module_.imports, range.begin, {},
                                           [](const Import& each) { return each.tokens.begin; });
    for (; import != module_.imports.end() && import->tokens.begin < range.end; ++import) {
      if (leads_there(import->Path())) return true;
    }
    return false;
  }

  NameSet NamesBoundIn(Range range) const {
    NameSet names;
    for (Index at = range.begin; at < range.end; ++at) {
      const Role role = module_.usages[at].role;
      if (role == Role::kStore || role == Role::kChangedAttribute || tokens_.Is(at, "return")) {
        names.emplace(tokens_.Text(at));
      }
    }
    return names;
  }

  bool ShareName(const NameSet& names, Range range) const {
    return std::ranges::any_of(NamesBoundIn(range),
                               [&](const std::string& name) { return names.contains(name); });
  }

  // Whether both blocks set one name, or both return.
  bool HaveSameOutcome(Index head, Index handler) const {
    return ShareName(NamesBoundIn(Body(handler)), Body(head));
  }

  Context& context_;
  const Module& module_;
  const Tokens& tokens_;
  const Breakage& breakage_;
  Index statement_;
};

}  // namespace

Guard GuardOfHandlers(Context& context, Index head, const Breakage& breakage) {
  const std::string_view keyword = context.module.KeywordOf(head);
  const Handlers handlers(context, breakage);
  if (keyword == "try") return handlers.InTry(head);
  if (keyword == "except") return handlers.InExcept(head);
  if (keyword == "else") return handlers.InElse(head);
  return keyword == "with" ? handlers.InWith(head) : Guard::kAbsent;
}

}  // namespace mlpatch::python
