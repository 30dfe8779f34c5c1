#include "repair/python_repair.h"

#include <algorithm>

#include "text/lines.h"

namespace mlpatch {
namespace {

using python::Index;
using python::Range;
using python::TokenKind;
using python::Tokens;

// From Python 3.11 on, marks under the line show the expression that raised, unless it is all of
// the line. Without them, the line must hold the operation only once.
bool IsWhatFailed(const RepairSite& site, const Tokens& tokens, Span line,
                  const ExpressionPattern& pattern, Range match, bool may_guess) {
  const Range statement = StatementOn(tokens, line);
  std::vector<Index> anchors;
  for (Index at = statement.begin; at < statement.end && tokens[at].begin < line.end; ++at) {
    if (tokens[at].begin >= line.begin && tokens.Is(at, pattern.anchor())) anchors.push_back(at);
  }
  const std::string_view text = line.In(tokens.text());
  const bool plain = std::ranges::all_of(text, [](char c) { return (c & 0x80) == 0; });
  if (!site.Word("marked_end").empty() && plain) {
    const std::size_t start = line.begin + text.find_first_not_of(" \t\f");
    const auto offset = [&](const char* name) {
      return start + static_cast<std::size_t>(LeadingNumber(site.Word(name)));
    };
    const Span marked{offset("marked_begin"), offset("marked_end")};
    const std::size_t end = std::min<std::size_t>(tokens[match.end - 1].end, line.end);
    // A missing attribute is marked without the call that follows it, and a target without the
    // value that is assigned to it.
    const auto ends_marks = [&](Index at) {
      if (pattern.is_assignment()) return match.Holds(at) && tokens[at - 1].end == marked.end;
      return match.Holds(at) && tokens[at].end == marked.end && tokens.Is(at + 1, "(") &&
             tokens.Next(at + 1) == match.end;
    };
    return std::max<std::size_t>(tokens[match.begin].begin, start) == marked.begin &&
           (end == marked.end || std::ranges::any_of(anchors, ends_marks));
  }
  const bool is_all = match.end == statement.end &&
                      (match.begin == statement.begin || tokens.Is(match.begin - 1, "return") ||
                       (match.begin == statement.begin + 2 && tokens.Is(match.begin - 1, "=")));
  if (is_all && (may_guess || (plain && site.values.contains("has_marks")))) return true;
  const bool bound_tighter = (tokens.Is(match.begin - 1, TokenKind::kOperator) &&
                              !tokens.IsAny(match.begin - 1, {"=", ",", ":"})) ||
                             tokens.IsAny(match.end, {"*", "/", "//", "%", "@", "**"});
  return anchors.size() == 1 && match.Holds(anchors.front()) &&
         !(pattern.has_operator() && bound_tighter);
}

}  // namespace

std::string AsLogged(std::string_view line) {
  return ReplaceAll(ReplaceAll(Trim(line), "\"", "'"), "`", "'");
}

Range StatementOn(const Tokens& tokens, Span line) {
  Index first = 0;
  while (first < tokens.size() && tokens[first].begin < line.begin) ++first;
  Index end = first;
  while (!tokens.Is(first - 1, TokenKind::kNewline)) --first;
  while (!tokens.Is(end, TokenKind::kNewline)) ++end;
  return {first, end};
}

bool PythonRepair::Reads(std::string_view name) const { return LowerAscii(name).ends_with(".py"); }

Remedies PythonRepair::Propose(const RepairSite& site) const {
  const SourcePtr source = site.tree.Open(site.file.value_or(TreePath()));
  const Span line = SpanOfLine(source->text(), site.line);
  if (AsLogged(line.In(source->text())) != ValueOrEmpty(site.values, "source"))
    return Remedies::None(AtSite(site, "this is not the line that the log quotes"));
  try {
    return RewriteLine(site, Tokens(source->text()), line);
  } catch (const python::Fault& fault) {
    return Remedies::None(AtSite(site, "the file cannot be read: " + fault.reason));
  }
}

std::optional<ExpressionPattern::Found> PythonRepair::FindFailed(const RepairSite& site,
                                                                 const Tokens& tokens, Span line,
                                                                 const ExpressionPattern& pattern,
                                                                 bool may_guess) {
  std::vector<ExpressionPattern::Found> found = pattern.FindAll(tokens, StatementOn(tokens, line));
  std::erase_if(found, [&](const ExpressionPattern::Found& each) {
    return !IsWhatFailed(site, tokens, line, pattern, each.whole, may_guess);
  });
  if (found.size() != 1) return std::nullopt;
  return std::move(found.front());
}

}  // namespace mlpatch
