#include "repair/expression_pattern.h"

#include <algorithm>
#include <utility>

#include "text/lines.h"

namespace mlpatch {
namespace {

using python::Index;
using python::TokenKind;
using python::Tokens;

constexpr std::string_view kHole = "_hole_";
constexpr std::string_view kRestHole = "_rest_";

bool StartsOperand(const Tokens& tokens, Index at) {
  if (tokens.Is(at, TokenKind::kOpen)) return !tokens.EndsOperand(at - 1);
  return !tokens.Is(at - 1, ".") && (tokens.IsName(at) || tokens.Is(at, TokenKind::kNumber) ||
                                     tokens.Is(at, TokenKind::kString));
}

// Where an operand that starts at `at` may end: after its atom, and after each part that follows.
std::vector<Index> EndsOfOperand(const Tokens& tokens, Index at) {
  std::vector<Index> ends;
  if (!StartsOperand(tokens, at)) return ends;
  for (at = tokens.Next(at);; at = tokens.Is(at, ".") ? at + 2 : tokens.Next(at)) {
    ends.push_back(at);
    if (!tokens.IsAny(at, {".", "(", "["})) return ends;
  }
}

// Each comma between items from `at` on, and the bracket that closes them.
std::vector<Index> EndsOfItems(const Tokens& tokens, Index at) {
  Index close = at;
  while (close < tokens.size() && !tokens.Is(close, TokenKind::kClose)) close = tokens.Next(close);
  std::vector<Index> ends{tokens.Find({at, close}, ",")};
  while (ends.back() < close) ends.push_back(tokens.Find({ends.back() + 1, close}, ","));
  return ends;
}

// Nothing for a tuple without brackets, or a second assignment.
std::vector<Index> EndOfValue(const Tokens& tokens, Index at) {
  for (; !tokens.Is(at, TokenKind::kNewline) && !tokens.Is(at, ";"); at = tokens.Next(at)) {
    if (tokens.IsAny(at, {",", "=", "yield"}) || tokens.Is(at, TokenKind::kClose)) return {};
  }
  return {at};
}

}  // namespace

bool IsOperand(const Tokens& tokens, python::Range range) {
  const std::vector<Index> ends = EndsOfOperand(tokens, range.begin);
  return std::ranges::count(ends, range.end) > 0 && !tokens.Is(range.begin, TokenKind::kNumber);
}

ExpressionPattern::ExpressionPattern(std::string_view text, Conditions conditions)
    : conditions_(std::move(conditions)) {
  const std::string plain = ReplaceAll(ReplaceAll(text, "$*", kRestHole), "$", kHole) + "\n";
  const Tokens tokens(plain);
  for (Index at = 0; !tokens.Is(at, TokenKind::kNewline); ++at) {
    const std::string_view word = tokens.Text(at);
    const bool inside = tokens[at].bracket != python::kNone;
    if (word.starts_with(kRestHole)) {
      if (tokens.Is(at - 1, ",")) parts_.pop_back();
      parts_.push_back({Part::Kind::kRest, std::string(word.substr(kRestHole.size()))});
    } else if (word.starts_with(kHole)) {
      const bool is_item =
          inside && (tokens.Is(at + 1, ",") || tokens.Is(at + 1, TokenKind::kClose));
      const bool is_value = !inside && tokens.IsAny(at - 1, {"=", "+=", "-=", "*=", "/="});
      parts_.push_back({is_value  ? Part::Kind::kValue
                        : is_item ? Part::Kind::kItem
                                  : Part::Kind::kOperand,
                        std::string(word.substr(kHole.size()))});
    } else {
      parts_.push_back({Part::Kind::kToken, std::string(word)});
      const bool joins = !inside && word != "." && tokens.Is(at, TokenKind::kOperator);
      if (joins || (!has_operator_ && word.size() > anchor_.size())) anchor_ = word;
      has_operator_ = has_operator_ || joins;
    }
  }
  if (anchor_.empty() && (parts_.size() != 1 || parts_.front().kind != Part::Kind::kOperand))
    throw python::Fault{0, "the pattern has nothing but holes"};
  for (const auto& condition : conditions_) {
    if (std::ranges::count(parts_, condition.first, &Part::text) == 0)
      throw python::Fault{0, "it has no hole $" + condition.first};
  }
}

std::vector<ExpressionPattern::Found> ExpressionPattern::FindAll(const Tokens& tokens,
                                                                 python::Range range) const {
  std::vector<Found> all;
  for (Index at = range.begin; at < range.end; ++at) {
    if (StartsOperand(tokens, at)) Continue(tokens, 0, at, {{at, at}, {}}, all);
  }
  return all;
}

// It goes no deeper than the pattern has parts.
// NOLINTNEXTLINE(misc-no-recursion)
void ExpressionPattern::Continue(const Tokens& tokens, std::size_t part, Index at, Found found,
                                 std::vector<Found>& all) const {
  if (part == parts_.size()) {
    found.whole.end = at;
    return all.push_back(std::move(found));
  }
  const Part& next = parts_[part];
  std::vector<Index> ends;
  if (next.kind == Part::Kind::kToken) {
    if (tokens.Is(at, ",") && tokens.Is(at + 1, next.text) && tokens.Is(at + 1, TokenKind::kClose))
      ++at;
    if (tokens.Is(at, next.text)) ends = {at + 1};
  } else if (next.kind == Part::Kind::kOperand && tokens.Is(at - 1, ".")) {
    ends = {at + 1};
  } else if (next.kind == Part::Kind::kOperand) {
    ends = EndsOfOperand(tokens, at);
    // At the end of the pattern, all that follows the operand belongs to it.
    if (part + 1 == parts_.size() && !ends.empty()) ends = {ends.back()};
  } else if (next.kind == Part::Kind::kValue) {
    ends = EndOfValue(tokens, at);
  } else if (next.kind == Part::Kind::kRest) {
    ends = EndsOfItems(tokens, at);
    if (part + 1 == parts_.size() || parts_[part + 1].text != ",") ends = {ends.back()};
  } else if (!tokens.IsAny(at, {"*", "**"}) && !tokens.Is(at + 1, "=")) {
    const Index end = EndsOfItems(tokens, at).front();
    // A slice or a generator cannot stand everywhere that an expression can.
    if (end > at && tokens.Find({at, end}, ":") == end && tokens.Find({at, end}, "for") == end)
      ends = {end};
  }
  for (const Index end : ends) {
    if (next.kind != Part::Kind::kToken) {
      const auto condition = conditions_.find(next.text);
      if (condition != conditions_.end() &&
          !condition->second.FoundIn(at == end ? "" : tokens.Text({at, end}))) {
        continue;
      }
      found.holes[next.text] = {at, end};
    }
    Continue(tokens, part + 1, end, found, all);
  }
}

}  // namespace mlpatch
