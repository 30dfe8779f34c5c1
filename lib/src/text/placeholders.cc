#include "text/placeholders.h"

#include "text/pattern.h"

namespace mlpatch {
namespace {

const Pattern& Placeholder() {
  static const Pattern pattern(R"(\{([a-z_]+)\})");
  return pattern;
}

}  // namespace

std::string ValueOrEmpty(const LogValues& values, const std::string& name) {
  const auto value = values.find(name);
  return value == values.end() ? "" : value->second;
}

std::vector<std::string> PlaceholdersOf(std::string_view text) {
  std::vector<std::string> names;
  for (const Match& match : Placeholder().FindAll(text)) names.emplace_back(match.groups[1]);
  return names;
}

std::optional<std::string> FillIn(std::string_view text, const LogValues& values) {
  std::string filled;
  std::size_t done = 0;
  for (const Match& match : Placeholder().FindAll(text)) {
    const auto value = values.find(std::string(match.groups[1]));
    if (value == values.end()) return std::nullopt;
    filled.append(text.substr(done, match.begin - done)).append(value->second);
    done = match.end;
  }
  return filled.append(text.substr(done));
}

}  // namespace mlpatch
