#include "edit/python/guards.h"

#include <algorithm>

namespace mlpatch::python {
namespace {

// How many operands and operators on either side of a name can take part in its guard.
constexpr int kMaxExpressionReach = 200;

// For a place that runs only if `test` holds.
Guard Needing(Truth test) {
  return test == Truth::kFalse     ? Guard::kCopes
         : test == Truth::kUnclear ? Guard::kMaybeSkipped
                                   : Guard::kAbsent;
}

// The expression around `at`, up to the nearest comma, bracket or the like.
Range ExpressionAround(const Tokens& tokens, Range statement, Index at) {
  const Range all = tokens[at].bracket == kNone ? statement : tokens.Inside(tokens[at].bracket);
  const auto is_border = [&](Index each) {
    return tokens.IsAny(each, {",", "=", ":", ":=", "for", "return", "assert", "yield"});
  };
  Range range{at, at};
  for (int step = 0; step < kMaxExpressionReach; ++step) {
    if (range.begin > all.begin && !is_border(range.begin - 1)) {
      range.begin = tokens.Previous(range.begin);
    }
    if (range.end < all.end && !is_border(range.end)) range.end = tokens.Next(range.end);
  }
  return range;
}

// Whether the file fails at an import before any handler round the breakage is reached.
bool ImportFailsFirst(const Context& context, const Breakage& breakage) {
  const std::string& gone = context.release.removed_module;
  return !gone.empty() && breakage.kind != Breakage::kImport &&
         std::ranges::any_of(context.module.imports, [&](const Import& import) {
           return IsWithin(import.Path(), gone) &&
                  context.module.statements[import.statement].parent == kNone;
         });
}

}  // namespace

Guard Guards::Around(const Breakage& breakage) {
  const Module& module = context_.module;
  Index statement = module.StatementAt(breakage.tokens.begin);
  Guard guard = OfOperators(breakage);
  if (module.KeywordOf(statement) == "elif") {
    guard = std::max(guard, OfBranches(statement, breakage));
  }
  // A function that is defined inside a `try` is not run there.
  bool runs_here = true;
  for (Index scope = module.usages[breakage.tokens.begin].scope; scope != 0;
       scope = module.scopes[scope].parent) {
    runs_here = runs_here && !context_.tokens.Is(module.scopes[scope].token, "lambda");
  }
  while (true) {
    guard = std::max(guard, OfEarlyExits(statement, breakage));
    const Index head = module.statements[statement].parent;
    if (head == kNone || guard == Guard::kCopes) return guard;
    const std::string_view keyword = module.KeywordOf(head);
    runs_here = runs_here && keyword != "def";
    if (keyword == "if" || keyword == "elif") {
      guard = std::max(guard, Needing(TruthOfTest(head, breakage)));
    }
    guard = std::max(guard, OfBranches(head, breakage));
    if ((runs_here || keyword == "except") && !ImportFailsFirst(context_, breakage)) {
      guard = std::max(guard, GuardOfHandlers(context_, head, breakage));
    }
    statement = head;
  }
}

Truth Guards::TruthOfTest(Index head, const Breakage& breakage) {
  const auto [entry, fresh] = tests_.try_emplace({head, breakage.old_name});
  const Range tokens = context_.module.statements[head].tokens;
  if (fresh) entry->second = Evaluate(context_, {tokens.begin + 1, tokens.end}, breakage);
  return entry->second;
}

// By the tests before a clause, which must all fail.
Guard Guards::OfBranches(Index statement, const Breakage& breakage) {
  const Module& module = context_.module;
  Guard guard = Guard::kAbsent;
  Index clause = module.statements[statement].previous_clause;
  for (int step = 0; step < kMaxExpressionReach; ++step) {
    if (module.KeywordOf(clause) != "if" && module.KeywordOf(clause) != "elif") break;
    guard = std::max(guard, Needing(Not(TruthOfTest(clause, breakage))));
    clause = module.statements[clause].previous_clause;
  }
  return guard;
}

// By an earlier `if new: return` in the same block.
Guard Guards::OfEarlyExits(Index statement, const Breakage& breakage) {
  const Module& module = context_.module;
  const Index head = module.statements[statement].parent;
  const auto [entry, fresh] = exits_.try_emplace({head, breakage.old_name}, kNone);
  const auto end = head == kNone ? module.statements.size() : module.statements[head].after;
  for (Index each = head + 1; fresh && each < end; each = module.statements[each].after) {
    const Index last = module.statements[each].after - 1;
    if (module.KeywordOf(each) == "if" && module.statements[last].parent == each &&
        (module.KeywordOf(last) == "return" || module.KeywordOf(last) == "continue") &&
        TruthOfTest(each, breakage) == Truth::kTrue) {
      entry->second = each;
      break;
    }
  }
  return entry->second < statement ? Guard::kCopes : Guard::kAbsent;
}

// By `a if test else b`, `and` and `or`.
Guard Guards::OfOperators(const Breakage& breakage) {
  const Tokens& tokens = context_.tokens;
  const Statement& statement =
      context_.module.statements[context_.module.StatementAt(breakage.tokens.begin)];
  const Range whole{statement.tokens.begin + (statement.is_head ? 1 : 0), statement.tokens.end};
  Guard guard = Guard::kAbsent;
  const auto need = [&](Range test, bool outcome) {
    const Truth truth = Evaluate(context_, test, breakage);
    guard = std::max(guard, Needing(outcome ? truth : Not(truth)));
  };
  for (Index at = breakage.tokens.begin; at != kNone; at = tokens[at].bracket) {
    Range part = ExpressionAround(tokens, whole, at);
    for (Index test = 0; (test = tokens.Find(part, "if")) != part.end;) {
      const Index otherwise = tokens.Find({test, part.end}, "else");
      if (test < at && at < otherwise) {
        part = {test + 1, otherwise};
        continue;
      }
      if (otherwise != part.end) need({test + 1, otherwise}, at < test);
      part =
          at < test ? Range{part.begin, test} : Range{std::min(otherwise + 1, part.end), part.end};
    }
    for (const std::string_view word : {"or", "and"}) {
      for (const Range operand : tokens.Split(part, word)) {
        if (operand.end <= at) need(operand, word == "and");
        if (operand.Holds(at)) part = operand;
      }
    }
  }
  return guard;
}

}  // namespace mlpatch::python
