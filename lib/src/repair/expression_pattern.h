#ifndef MLPATCH_REPAIR_EXPRESSION_PATTERN_H_
#define MLPATCH_REPAIR_EXPRESSION_PATTERN_H_

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "syntax/python/tokens.h"
#include "text/pattern.h"

namespace mlpatch {

// A Python expression with holes, such as `$table.sort($*rest)`. Outside brackets, `$name` stands
// for one operand with its attributes, calls and subscripts; inside, for one item. `$*name` stands
// for all that is left in its bracket, or all up to the item that follows it, with the comma before
// it. After the sign of an assignment, `$name` stands for the whole value, and after a dot for one
// name.
class ExpressionPattern {
 public:
  struct Found {
    python::Range whole;
    std::map<std::string, python::Range> holes;
  };

  // For some holes, a pattern that their text must hold.
  using Conditions = std::map<std::string, Pattern>;

  // Throws python::Fault.
  explicit ExpressionPattern(std::string_view text, Conditions conditions = {});

  // Every match that starts in `range`, nested ones too.
  std::vector<Found> FindAll(const python::Tokens& tokens, python::Range range) const;

  // Whether a sign at its top level joins two operands, so that its neighbours may bind tighter.
  bool has_operator() const { return has_operator_; }
  bool is_assignment() const { return parts_.back().kind == Part::Kind::kValue; }
  // The token that marks the operation: that sign, or else the longest. A lone hole has none.
  const std::string& anchor() const { return anchor_; }

 private:
  struct Part {
    enum class Kind { kToken, kOperand, kItem, kRest, kValue };
    Kind kind = Kind::kToken;
    std::string text;
  };

  void Continue(const python::Tokens& tokens, std::size_t part, python::Index at, Found found,
                std::vector<Found>& all) const;

  std::vector<Part> parts_;
  Conditions conditions_;
  bool has_operator_ = false;
  std::string anchor_;
};

// Whether an attribute or a subscript can follow `range` without brackets around it.
bool IsOperand(const python::Tokens& tokens, python::Range range);

}  // namespace mlpatch

#endif  // MLPATCH_REPAIR_EXPRESSION_PATTERN_H_
