#include "edit/python/arguments.h"

#include <algorithm>

namespace mlpatch::python {

std::optional<Signature> Signature::Parse(std::string_view text) {
  Tokens tokens;
  try {
    tokens = Tokens(text);
  } catch (const Fault&) {
    return std::nullopt;
  }
  Index end = tokens.size();
  while (end > 0 && tokens.Is(end - 1, TokenKind::kNewline)) --end;
  Signature signature;
  bool after_star = false;
  for (const Range item : tokens.Split({0, end}, ",")) {
    if (tokens.Text(item) == "*") {
      after_star = true;
      continue;
    }
    const bool has_default = item.size() > 2 && tokens.Is(item.begin + 1, "=");
    if (!tokens.IsName(item.begin) || (item.size() != 1 && !has_default) ||
        signature.Find(tokens.Text(item.begin)) != nullptr) {
      return std::nullopt;
    }
    signature.parameters.push_back({std::string(tokens.Text(item.begin)),
                                    std::string(tokens.Text(Range{item.begin + 2, item.end}))});
    if (!after_star) ++signature.positional;
  }
  return signature;
}

const Signature::Parameter* Signature::Find(std::string_view name) const {
  const auto found = std::ranges::find(parameters, name, &Parameter::name);
  return found == parameters.end() ? nullptr : &*found;
}

std::vector<Argument> BindArguments(const Tokens& tokens, Index open, const Signature& signature) {
  const Range inside = tokens.Inside(open);
  // The commas of a bare generator part no arguments.
  const std::vector<Range> items = tokens.Find(inside, "for") < inside.end
                                       ? std::vector<Range>{inside}
                                       : tokens.Split(inside, ",");
  std::vector<Argument> arguments;
  std::size_t position = 0;
  for (const Range item : items) {
    Argument argument{item, item};
    if (tokens.IsAny(item.begin, {"*", "**"})) {
      argument.has_star = true;
      position = signature.positional;
    } else if (item.size() > 2 && tokens.Is(item.begin + 1, "=")) {
      argument.has_keyword = true;
      argument.parameter = tokens.Text(item.begin);
      argument.value.begin += 2;
    } else if (position < signature.positional) {
      argument.parameter = signature.parameters[position++].name;
    }
    arguments.push_back(argument);
  }
  return arguments;
}

bool MayHaveEffect(const Tokens& tokens, Range value) {
  for (Index at = value.begin; at < value.end; ++at) {
    const bool calls = at > value.begin && tokens.Is(at, "(") && tokens.EndsOperand(at - 1);
    if (calls || tokens.IsAny(at, {"await", "yield", ":="})) return true;
  }
  return false;
}

bool IsPrimary(const Tokens& tokens, Range value) {
  // A dot after a number would be a part of it.
  if (tokens.Is(value.begin, TokenKind::kNumber) || tokens.Is(value.begin, "await") ||
      !(tokens.EndsOperand(value.begin) || tokens.Is(value.begin, TokenKind::kOpen))) {
    return false;
  }
  for (Index at = tokens.Next(value.begin); at < value.end; at = tokens.Next(at)) {
    if (!tokens.IsAny(at, {".", "(", "["}) && !tokens.Is(at - 1, ".")) return false;
  }
  return true;
}

}  // namespace mlpatch::python
