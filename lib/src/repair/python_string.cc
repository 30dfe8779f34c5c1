// The repair "python-string": respells a string that an exception quotes.

#include "repair/kinds.h"
#include "repair/python_repair.h"

namespace mlpatch {
namespace {

// Whether the string at `at` is the argument, or a value in its lists and dictionaries. Anywhere
// else it is a key, or is compared or looked up, and the value at fault comes from a variable.
bool IsPassedOn(const python::Tokens& tokens, python::Range argument, python::Index at) {
  const auto is_item = [&](python::Index first) {
    return tokens.IsAny(first - 1, {"(", "[", ",", "=", ":"}) &&
           tokens.IsAny(tokens.Next(first), {")", "]", "}", ","});
  };
  for (; at >= argument.begin; at = tokens[at].bracket) {
    if (!is_item(at)) return false;
  }
  return true;
}

class StringRepair final : public PythonRepair {
 public:
  explicit StringRepair(Fields& fields)
      : from_(fields.String("from")),
        to_(fields.String("to")),
        keywords_(fields.RequiredPattern("keywords")) {}

  std::vector<std::string> Needs() const override {
    return PlaceholdersOf("{string}" + from_ + to_);
  }

 private:
  Remedies RewriteLine(const RepairSite& site, const python::Tokens& tokens,
                       Span line) const override {
    const std::string string = site.Word("string");
    const std::optional<std::string> from = site.Filled(from_);
    const std::optional<std::string> to = site.Filled(to_);
    if (string.empty() || !from || !to) return {};
    const std::size_t part = string.rfind(*from);
    if (part == std::string::npos) return {};

    const auto call =
        FindFailed(site, tokens, line, ExpressionPattern("$function($*arguments)"), true);
    if (!call) return {};
    std::vector<Splice> splices;
    for (const python::Range argument : tokens.Split(call->holes.at("arguments"), ",")) {
      if (tokens.Is(argument.begin + 1, "=") && !keywords_.FoundIn(tokens.Text(argument.begin)))
        continue;
      for (python::Index at = argument.begin; at < argument.end; ++at) {
        if (tokens.StringContent(at) != string || !IsPassedOn(tokens, argument, at)) continue;
        const std::size_t begin = tokens[at].begin + tokens.Text(at).rfind(string) + part;
        splices.push_back({begin, begin + from->size(), *to});
      }
    }
    if (splices.size() > 1)
      return Remedies::None(AtSite(site, "the error could mean several strings here"));
    if (splices.empty()) return {};
    return Remedies::One(site.file.value_or(TreePath()), std::move(splices));
  }

  std::string from_;
  std::string to_;
  Pattern keywords_;
};

}  // namespace

RepairEditPtr ReadStringRepair(Fields& fields) { return std::make_shared<StringRepair>(fields); }

}  // namespace mlpatch
