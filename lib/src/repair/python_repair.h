#ifndef MLPATCH_REPAIR_PYTHON_REPAIR_H_
#define MLPATCH_REPAIR_PYTHON_REPAIR_H_

#include <optional>

#include "repair/expression_pattern.h"
#include "repair/repair_edit.h"

namespace mlpatch {

// A repair of the line of Python that raised an exception. The exception tells a type or a function
// there, which no reading of the file could.
class PythonRepair : public RepairEdit {
 public:
  Reach reach() const final { return Reach::kLine; }
  bool Reads(std::string_view name) const final;
  Remedies Propose(const RepairSite& site) const final;

 protected:
  // The one match of `pattern` that raised, if that can be told. An edit that leaves alone what it
  // is not meant for `may_guess` that it is the whole statement or value.
  static std::optional<ExpressionPattern::Found> FindFailed(const RepairSite& site,
                                                            const python::Tokens& tokens, Span line,
                                                            const ExpressionPattern& pattern,
                                                            bool may_guess);

 private:
  // `line` is the one that the log quotes.
  virtual Remedies RewriteLine(const RepairSite& site, const python::Tokens& tokens,
                               Span line) const = 0;
};

// Source as a log's plain wording has it.
std::string AsLogged(std::string_view line);

// The statement with a token on `line`, without its end.
python::Range StatementOn(const python::Tokens& tokens, Span line);

}  // namespace mlpatch

#endif  // MLPATCH_REPAIR_PYTHON_REPAIR_H_
