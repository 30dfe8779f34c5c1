#ifndef MLPATCH_EDIT_PYTHON_CALL_TEMPLATE_H_
#define MLPATCH_EDIT_PYTHON_CALL_TEMPLATE_H_

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "edit/python/arguments.h"
#include "edit/python/editor.h"

namespace mlpatch::python {

// An expression with holes, which takes the place of a call: "{numpy.isin}({a}, {...}).ravel()".
struct CallTemplate {
  struct Piece {
    enum Kind : std::uint8_t {
      kText,
      // {a}: the value of a parameter.
      kValue,
      // {a=} or {new=a}: a keyword argument, if the call gives the parameter.
      kKeyword,
      // {...}: the arguments that nothing else takes.
      kRest,
      // {numpy.isin}
      kName,
      // {helper}
      kHelper,
      // {function}: the old function, as the call spells it.
      kFunction,
    };

    Kind kind = kText;
    // The text, the parameter or the full name.
    std::string text{};
    std::string keyword{};
    // For kValue: it is a whole item in brackets, where any expression can stand.
    bool is_item = false;
  };

  std::vector<Piece> pieces{};
  std::optional<Helper> helper{};
  // The parameters whose arguments are left out.
  NameSet dropped{};
  // The expression with None in each hole.
  std::string skeleton{};
  bool is_primary = false;

  // Reads the keys `with`, `drop` and `helper`.
  static CallTemplate Read(Fields& row, const Signature& signature);

  // The first full name in it, or nothing.
  std::string NewName() const;
  bool Takes(std::string_view parameter) const;
};

// Replaces the call at `use`, or declines it. `made` holds the splices of the calls that start
// later, last first. Those inside this call become a part of its own.
void RewriteCall(const CallTemplate& form, const Signature& signature, const Use& use,
                 Context& context, Editor& editor, std::vector<Splice>& made);

}  // namespace mlpatch::python

#endif  // MLPATCH_EDIT_PYTHON_CALL_TEMPLATE_H_
