// The repair "python-expression": rewrites the expression that raised an exception. The exception
// tells the type of an operand there, which no reading of the file could.

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "edit/python/helpers.h"
#include "repair/expression_pattern.h"
#include "repair/kinds.h"
#include "text/lines.h"
#include "text/pattern.h"

namespace mlpatch {
namespace {

using python::Index;
using python::Range;
using python::TokenKind;
using python::Tokens;

const Pattern& HolePattern() {
  static const Pattern kPattern(R"(\$\*?(\w+))");
  return kPattern;
}

// As a log's plain wording has it.
std::string AsLogged(std::string_view line) {
  return ReplaceAll(ReplaceAll(Trim(line), "\"", "'"), "`", "'");
}

// The statement with a token on `line`, without its end.
Range StatementOn(const Tokens& tokens, Span line) {
  Index first = 0;
  while (first < tokens.size() && tokens[first].begin < line.begin) ++first;
  Index end = first;
  while (!tokens.Is(first - 1, TokenKind::kNewline)) --first;
  while (!tokens.Is(end, TokenKind::kNewline)) ++end;
  return {first, end};
}

// The name under which the file imports `module` at its top level, or empty.
std::string NameOfModule(const Tokens& tokens, const std::string& module) {
  for (Index at = 0; at < tokens.size(); ++at) {
    if (!tokens.Is(at, "import") || LineStart(tokens.text(), tokens[at].begin) != tokens[at].begin)
      continue;
    for (const Range item :
         tokens.Split({at + 1, StatementOn(tokens, {tokens[at].begin}).end}, ",")) {
      if (!tokens.Is(item.begin, module)) continue;
      if (tokens.Is(item.begin + 1, "as")) return std::string(tokens.Text(item.begin + 2));
      if (tokens.IsDottedName(item)) return module;
    }
  }
  return {};
}

class ExpressionRepair final : public RepairEdit {
 public:
  explicit ExpressionRepair(Fields& fields) {
    for (Fields& row : fields.Tables("rewrite")) {
      Rewrite& rewrite = rewrites_.emplace_back(row.String("from"), row.String("to"));
      try {
        ExpressionPattern check(ReplaceAll(ReplaceAll(rewrite.first, "{", ""), "}", ""));
      } catch (const python::Fault& fault) {
        row.Fail("from", "this is no Python expression: " + fault.reason);
      }
      row.Finish();
    }
    if (const std::optional<std::string> text = fields.OptionalString("helper"))
      helper_ = python::Helper::Read(*text, fields, "helper");
    if (rewrites_.empty()) fields.Fail("rewrite", "the repair needs at least one rewrite");
  }

  Reach reach() const override { return Reach::kLine; }
  bool Reads(std::string_view name) const override { return LowerAscii(name).ends_with(".py"); }
  std::string_view helper_name() const override { return helper_.name; }
  std::vector<std::string> Needs() const override {
    std::string texts;
    for (const auto& [from, to] : rewrites_) texts += from + to;
    return PlaceholdersOf(texts);
  }

  Remedies Propose(const RepairSite& site) const override {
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

 private:
  using Rewrite = std::pair<std::string, std::string>;

  Remedies RewriteLine(const RepairSite& site, const Tokens& tokens, Span line) const {
    const Range statement = StatementOn(tokens, line);
    for (const auto& [from, to] : rewrites_) {
      const std::optional<std::string> wanted = site.Filled(from);
      const std::optional<std::string> with = site.Filled(to);
      if (!wanted || !with) continue;
      const ExpressionPattern pattern(*wanted);
      std::vector<ExpressionPattern::Found> found = pattern.FindAll(tokens, statement);
      std::erase_if(found, [&](const ExpressionPattern::Found& each) {
        return !IsWhatFailed(site, tokens, line, pattern, each.whole);
      });
      if (found.size() != 1) continue;
      const std::optional<std::string> text = Expand(tokens, *with, found.front());
      if (!text) continue;
      const Range whole = found.front().whole;
      const Splice splice{tokens[whole.begin].begin, tokens[whole.end - 1].end, *text};
      if (with->find("$helper") != std::string::npos) return WithHelper(site, splice, whole.begin);
      return Remedies::One(site.file.value_or(TreePath()), {splice});
    }
    return {};
  }

  Remedies WithHelper(const RepairSite& site, const Splice& call, Index at) const {
    const TreePath path = site.file.value_or(TreePath());
    const SourcePtr source = site.tree.Open(path);
    const Facts no_facts;
    const python::NameSet no_libraries;
    const python::Release no_release;
    python::Context context({path.str(), *source, no_facts, site.tree, TreePath()}, no_libraries,
                            no_release);
    if (context.tokens.size() <= at) return Remedies::None(AtSite(site, "the file cannot be read"));
    python::HelperWriter writer(context);
    if (const std::string obstacle = writer.Obstacle(helper_, at); !obstacle.empty())
      return Remedies::None(AtSite(site, obstacle));
    writer.Add(helper_, at);
    const std::optional<Splice> definition = writer.Definitions();
    if (!definition) return Remedies::One(path, {call});
    Remedies remedies = Remedies::One(path, {*definition, call});
    remedies.ways.front().lines_added_above =
        static_cast<int>(std::ranges::count(definition->text, '\n'));
    return remedies;
  }

  // From Python 3.11 on, marks under the line show the expression that raised, unless it is all of
  // the line. Without them, the line must hold the operation only once.
  bool IsWhatFailed(const RepairSite& site, const Tokens& tokens, Span line,
                    const ExpressionPattern& pattern, Range match) const {
    const Range statement = StatementOn(tokens, line);
    std::vector<Index> anchors;
    for (Index at = statement.begin; at < statement.end && tokens[at].begin < line.end; ++at) {
      if (tokens[at].begin >= line.begin && tokens.Is(at, pattern.anchor())) anchors.push_back(at);
    }
    const std::string_view text = line.In(tokens.text());
    const bool plain = std::ranges::all_of(text, [](char c) { return (c & 0x80) == 0; });
    if (!site.Word("marked_end").empty() && plain) {
      const std::size_t start = line.begin + text.find_first_not_of(" \t\f");
      const auto offset = [&](const char* name) { return start + std::stoul(site.Word(name)); };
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
    // A helper leaves alone what it is not meant for, so it can be tried on the likeliest place.
    const bool is_all = match.end == statement.end &&
                        (match.begin == statement.begin || tokens.Is(match.begin - 1, "return") ||
                         (match.begin == statement.begin + 2 && tokens.Is(match.begin - 1, "=")));
    if (is_all && !helper_.name.empty()) return true;
    const bool bound_tighter = (tokens.Is(match.begin - 1, TokenKind::kOperator) &&
                                !tokens.IsAny(match.begin - 1, {"=", ",", ":"})) ||
                               tokens.IsAny(match.end, {"*", "/", "//", "%", "@", "**"});
    return anchors.size() == 1 && match.Holds(anchors.front()) &&
           !(pattern.has_operator() && bound_tighter);
  }

  // A hole that the pattern lacks is the helper, or a module that the file must import. Only a name
  // may be evaluated twice.
  std::optional<std::string> Expand(const Tokens& tokens, std::string_view with,
                                    const ExpressionPattern::Found& found) const {
    std::string text;
    std::set<std::string> used;
    std::size_t done = 0;
    for (const Match& hole : HolePattern().FindAll(with)) {
      const std::string name(hole.groups[1]);
      text += with.substr(done, hole.begin - done);
      done = hole.end;
      if (const auto taken = found.holes.find(name); taken != found.holes.end()) {
        Range range = taken->second;
        if (!used.insert(name).second && tokens.DottedName(range.begin).end < range.end)
          return std::nullopt;
        const bool no_item = range.empty() || tokens.Is(range.begin, ",");
        if (no_item && text.ends_with(", ")) text.resize(text.size() - 2);
        if (no_item && text.ends_with("(") && !range.empty()) ++range.begin;
        if (range.empty()) continue;
        const bool is_followed = with.substr(done).find_first_of(".[") == 0;
        const std::string_view taken_text = tokens.Text(range);
        text += is_followed && !IsOperand(tokens, range) ? fmt::format("({})", taken_text)
                                                         : std::string(taken_text);
      } else if (name == "helper") {
        text += helper_.name;
      } else if (const std::string module = NameOfModule(tokens, name); !module.empty()) {
        text += module;
      } else {
        return std::nullopt;
      }
    }
    return text.append(with.substr(done));
  }

  std::vector<Rewrite> rewrites_;
  // Without a name if there is none.
  python::Helper helper_;
};

}  // namespace

RepairEditPtr ReadExpressionRepair(Fields& fields) {
  return std::make_shared<ExpressionRepair>(fields);
}

}  // namespace mlpatch
