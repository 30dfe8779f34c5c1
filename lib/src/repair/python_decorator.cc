// The repair "python-decorator": gives an argument to a decorator of the function round a line.

#include <algorithm>

#include "repair/kinds.h"
#include "syntax/python/module.h"
#include "text/lines.h"

namespace mlpatch {
namespace {

using python::Index;
using python::kNone;
using python::Range;

class DecoratorRepair final : public RepairEdit {
 public:
  explicit DecoratorRepair(Fields& fields)
      : decorator_(fields.RequiredPattern("decorator")),
        argument_(fields.String("argument")),
        unless_(fields.RequiredPattern("unless")) {}

  Reach reach() const override { return Reach::kLine; }
  bool Reads(std::string_view name) const override { return LowerAscii(name).ends_with(".py"); }
  std::vector<std::string> Needs() const override { return {"file", "line"}; }

  Remedies Propose(const RepairSite& site) const override {
    const SourcePtr source = site.tree.Open(site.file.value_or(TreePath()));
    try {
      const python::Module module(source->text(), python::Dialect::kPython);
      const std::optional<Range> decorator = Find(module, SpanOfLine(source->text(), site.line));
      if (!decorator || unless_.FoundIn(module.tokens.Text(*decorator))) return {};
      return Remedies::One(site.file.value_or(TreePath()), {Add(module.tokens, *decorator)});
    } catch (const python::Fault& fault) {
      return Remedies::None(AtSite(site, "the file cannot be read: " + fault.reason));
    }
  }

 private:
  // What follows the @, on the innermost function round `line` that has such a decorator.
  std::optional<Range> Find(const python::Module& module, Span line) const {
    const python::Tokens& tokens = module.tokens;
    const auto& statements = module.statements;
    const auto is_decorator = [&](Index at) {
      return at != kNone && tokens.Is(statements[at].tokens.begin, "@");
    };
    const auto on_line = std::ranges::find_if(statements, [&](const python::Statement& each) {
      return tokens[each.tokens.end - 1].end > line.begin;
    });
    if (on_line == statements.end()) return std::nullopt;
    auto head = static_cast<Index>(on_line - statements.begin());
    while (is_decorator(head) && head + 1 < std::ssize(statements)) ++head;
    for (; head != kNone; head = statements[head].parent) {
      for (Index at = statements[head].previous; is_decorator(at); at = statements[at].previous) {
        const Range decorator{statements[at].tokens.begin + 1, statements[at].tokens.end};
        if (decorator_.FoundIn(tokens.Joined(tokens.DottedName(decorator.begin)))) return decorator;
      }
    }
    return std::nullopt;
  }

  Splice Add(const python::Tokens& tokens, Range decorator) const {
    const bool is_called = tokens.Is(decorator.end - 1, ")");
    const Index last = decorator.end - (is_called ? 2 : 1);
    const std::size_t at = tokens[last].end;
    if (!is_called) return {at, at, "(" + argument_ + ")"};
    return {at, at, (tokens.Is(last, "(") ? "" : tokens.Is(last, ",") ? " " : ", ") + argument_};
  }

  Pattern decorator_;
  std::string argument_;
  Pattern unless_;
};

}  // namespace

RepairEditPtr ReadDecoratorRepair(Fields& fields) {
  return std::make_shared<DecoratorRepair>(fields);
}

}  // namespace mlpatch
