#ifndef MLPATCH_TEXT_PLACEHOLDERS_H_
#define MLPATCH_TEXT_PLACEHOLDERS_H_

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace mlpatch {

// What a log says, by the names of the groups that matched it.
using LogValues = std::map<std::string, std::string>;

// The value of `name`, or empty.
std::string ValueOrEmpty(const LogValues& values, const std::string& name);

// The names in a text's {name}s.
std::vector<std::string> PlaceholdersOf(std::string_view text);

// `text` with each {name} replaced, or nothing if one has no value.
std::optional<std::string> FillIn(std::string_view text, const LogValues& values);

}  // namespace mlpatch

#endif  // MLPATCH_TEXT_PLACEHOLDERS_H_
