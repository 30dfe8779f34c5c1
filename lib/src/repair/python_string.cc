// The repair "python-string": respells a string that an exception quotes.

#include "repair/kinds.h"
#include "repair/python_repair.h"

namespace mlpatch {
namespace {

class StringRepair final : public PythonRepair {
 public:
  explicit StringRepair(Fields& fields) : from_(fields.String("from")), to_(fields.String("to")) {}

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

    std::vector<Splice> splices;
    const python::Range statement = StatementOn(tokens, line);
    for (python::Index at = statement.begin; at < statement.end; ++at) {
      if (tokens.StringContent(at) != string) continue;
      const std::size_t begin = tokens[at].begin + tokens.Text(at).rfind(string) + part;
      // Before a colon or alone in a subscript, it is the name of something else.
      const bool is_key =
          tokens.Is(at + 1, ":") || (tokens.Is(at - 1, "[") && tokens.EndsOperand(at - 2));
      if (!is_key) splices.push_back({begin, begin + from->size(), *to});
    }
    if (splices.size() > 1)
      return Remedies::None(AtSite(site, "the error could mean several strings here"));
    if (splices.empty()) return {};
    return Remedies::One(site.file.value_or(TreePath()), std::move(splices));
  }

  std::string from_;
  std::string to_;
};

}  // namespace

RepairEditPtr ReadStringRepair(Fields& fields) { return std::make_shared<StringRepair>(fields); }

}  // namespace mlpatch
