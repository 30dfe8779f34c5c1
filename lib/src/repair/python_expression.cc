// The repair "python-expression": rewrites the expression that raised an exception.

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "edit/python/helpers.h"
#include "repair/kinds.h"
#include "repair/python_repair.h"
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

// Python would refuse the whole file.
bool RepeatsKeyword(const std::string& expression) {
  const std::string line = expression + "\n";
  const Tokens tokens(line);
  for (Index at = 0; at < tokens.size(); ++at) {
    if (!tokens.Is(at, "(")) continue;
    std::set<std::string_view> keywords;
    for (const Range item : tokens.Split(tokens.Inside(at), ",")) {
      if (tokens.Is(item.begin + 1, "=") && !keywords.insert(tokens.Text(item.begin)).second)
        return true;
    }
  }
  return false;
}

// Puts `text` in place of `whole`. Where they start or end alike, the file keeps its own layout.
Splice ChangedPart(const Tokens& tokens, Range whole, const std::string& text) {
  const std::string line = text + "\n";
  const Tokens wanted(line);
  Range part{0, StatementOn(wanted, {0, line.size()}).end};
  // One token that both have stays on either side, to hold the blanks beside it.
  const auto agree = [&](Index old, Index now) { return tokens.Text(old) == wanted.Text(now); };
  while (whole.size() > 2 && part.size() > 2 && agree(whole.begin, part.begin) &&
         agree(whole.begin + 1, part.begin + 1)) {
    ++whole.begin;
    ++part.begin;
  }
  while (whole.size() > 2 && part.size() > 2 && agree(whole.end - 1, part.end - 1) &&
         agree(whole.end - 2, part.end - 2)) {
    --whole.end;
    --part.end;
  }
  return {tokens[whole.begin].begin, tokens[whole.end - 1].end, std::string(wanted.Text(part))};
}

class ExpressionRepair final : public PythonRepair {
 public:
  explicit ExpressionRepair(Fields& fields) {
    for (Fields& row : fields.Tables("rewrite")) {
      Rewrite& rewrite = rewrites_.emplace_back(Rewrite{row.String("from"), row.String("to")});
      for (const auto& [hole, source] : row.StringMap("where"))
        rewrite.where.emplace(hole, row.MakePattern("where", "\\A(?:" + source + ")\\z"));
      try {
        ExpressionPattern check(ReplaceAll(ReplaceAll(rewrite.from, "{", ""), "}", ""),
                                rewrite.where);
      } catch (const python::Fault& fault) {
        row.Fail("from", "this is no Python expression: " + fault.reason);
      }
      row.Finish();
    }
    if (const std::optional<std::string> text = fields.OptionalString("helper"))
      helper_ = python::Helper::Read(*text, fields, "helper");
    if (rewrites_.empty()) fields.Fail("rewrite", "the repair needs at least one rewrite");
  }

  bool IsHelper(const std::string& function, const std::string& source) const override {
    if (function.empty() || helper_.text.find("def " + function + "(") == std::string::npos)
      return false;
    // The project may have a method or an inner function of the same name.
    return function == helper_.name ||
           (!source.empty() && AsLogged(helper_.text).find(source) != std::string::npos);
  }
  std::vector<std::string> Needs() const override {
    std::string texts;
    for (const Rewrite& rewrite : rewrites_) texts += rewrite.from + rewrite.to;
    return PlaceholdersOf(texts);
  }

 private:
  struct Rewrite {
    std::string from;
    std::string to;
    ExpressionPattern::Conditions where{};
  };

  Remedies RewriteLine(const RepairSite& site, const Tokens& tokens, Span line) const override {
    for (const auto& [from, to, where] : rewrites_) {
      const std::optional<std::string> wanted = site.Filled(from);
      const std::optional<std::string> with = site.Filled(to);
      if (!wanted || !with) continue;
      const auto found =
          FindFailed(site, tokens, line, ExpressionPattern(*wanted, where), !helper_.name.empty());
      if (!found) continue;
      const std::optional<std::string> text = Expand(tokens, *with, *found);
      if (!text || RepeatsKeyword(*text)) continue;
      const Range whole = found->whole;
      const Splice splice = ChangedPart(tokens, whole, *text);
      const std::string_view old = Span{splice.begin, splice.end}.In(tokens.text());
      if (std::ranges::count(splice.text, '#') < std::ranges::count(old, '#'))
        return Remedies::None(AtSite(site, "a comment in the expression would be lost"));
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
        const bool item_follows = with.substr(done).starts_with(", ");
        if (item_follows && !range.empty() && tokens.Is(range.end - 1, ",")) --range.end;
        if (item_follows && range.empty() && text.ends_with("(")) done += 2;
        if (range.empty()) continue;
        const bool is_followed = with.substr(done).find_first_of(".[") == 0;
        const std::string_view taken_text = tokens.Text(range);
        const bool stands_alone = IsOperand(tokens, range) || tokens.Is(range.begin - 1, ".");
        text += is_followed && !stands_alone ? fmt::format("({})", taken_text)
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
