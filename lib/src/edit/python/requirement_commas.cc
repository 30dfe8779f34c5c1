// Puts a comma between two requirements of a list that Python would join into one string.

#include <memory>

#include "edit/findings.h"
#include "edit/python/python_edit.h"
#include "text/pattern.h"

namespace mlpatch::python {
namespace {

// Anywhere else a comma would change what the brackets hold, or be a syntax error.
bool IsInListOrTuple(const Tokens& tokens, Index at) {
  const Index bracket = tokens[at].bracket;
  if (bracket == kNone || tokens.EndsOperand(bracket - 1)) return false;
  const Range inside = tokens.Inside(bracket);
  return tokens.Find(inside, "for") == inside.end &&
         (tokens.Is(bracket, "[") ||
          (tokens.Is(bracket, "(") && tokens.Find(inside, ",") < inside.end));
}

class RequirementCommas final : public FileEdit {
 public:
  Verdict Judge(const EditInput& input) const override {
    static const Pattern kEndsInVersion(
        R"(\A[A-Za-z][\w.-]*(?:\[[\w, -]+\])?(?:,? ?[<>=!~]=? ?\d[\w.*]*)+\z)");
    static const Pattern kRequirement(R"(\A[A-Za-z][\w.-]*(?:\z| ?[<>=!~;\[@]))");
    FileFindings findings;
    try {
      const Tokens tokens(input.source.text());
      for (Index at = 0; at + 1 < tokens.size(); ++at) {
        const auto first = tokens.StringContent(at);
        const auto second = tokens.StringContent(at + 1);
        if (first && second && kEndsInVersion.FoundIn(*first) && kRequirement.FoundIn(*second) &&
            IsInListOrTuple(tokens, at)) {
          findings.Replace({tokens[at].end, tokens[at].end}, ",");
        }
      }
    } catch (const Fault&) {
      // A setup.py that Python cannot read never gets as far as its requirements.
      return FileFindings().Finish(input.source);
    }
    return findings.Finish(input.source);
  }

  std::vector<std::string> DefaultFiles() const override { return {"**/setup.py"}; }
};

}  // namespace

FileEditPtr ReadRequirementCommas(Fields& /*fields*/) {
  return std::make_shared<RequirementCommas>();
}

}  // namespace mlpatch::python
