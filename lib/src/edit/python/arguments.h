#ifndef MLPATCH_EDIT_PYTHON_ARGUMENTS_H_
#define MLPATCH_EDIT_PYTHON_ARGUMENTS_H_

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "syntax/python/tokens.h"

namespace mlpatch::python {

// The parameters of a function, written as in its `def`: "a, axis=None, *, out=None".
struct Signature {
  struct Parameter {
    std::string name{};
    // The default, as written. Empty if there is none.
    std::string fallback{};
  };

  std::vector<Parameter> parameters{};
  // How many of them can be passed by position.
  std::size_t positional = 0;

  // Nothing if `text` is no such list.
  static std::optional<Signature> Parse(std::string_view text);
  const Parameter* Find(std::string_view name) const;
};

// One argument of a call.
struct Argument {
  // With its keyword or star.
  Range tokens{};
  Range value{};
  // The parameter that takes it. Empty if that is not known.
  std::string_view parameter{};
  bool has_keyword = false;
  bool has_star = false;
};

// The arguments in the brackets that open at `open`. They point into `tokens` and `signature`.
std::vector<Argument> BindArguments(const Tokens& tokens, Index open, const Signature& signature);

// Whether computing `value` may do more than give a result.
bool MayHaveEffect(const Tokens& tokens, Range value);
// Whether `value` needs no brackets beside any operator, as `a.b[0](c)` does not.
bool IsPrimary(const Tokens& tokens, Range value);

}  // namespace mlpatch::python

#endif  // MLPATCH_EDIT_PYTHON_ARGUMENTS_H_
