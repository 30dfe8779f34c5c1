#include "log/failed_searches.h"

#include "text/lines.h"
#include "text/pattern.h"

namespace mlpatch {

void FailedSearches::Take(std::string_view text) {
  constexpr std::size_t kMaxSearches = 64;
  constexpr std::size_t kMaxSearchBytes = 512;
  static const Pattern kSearch(
      R"(^-- (Could NOT find (\w+).*|(\w+) version \S+ +found in .* is required))");
  const bool may_tell = text.starts_with("-- Could NOT find ") ||
                        (text.starts_with("-- ") && text.ends_with(" is required"));
  if (!may_tell || by_package_.size() == kMaxSearches) return;
  if (const std::optional<Match> search = kSearch.Find(text.substr(0, kMaxSearchBytes))) {
    by_package_[LowerAscii(search->groups[search->groups[2].empty() ? 3 : 2])] = search->groups[1];
  }
}

std::string_view FailedSearches::Behind(std::string_view error) const {
  static const Pattern kOwnWords(R"(^CMake Error .*\((?i:message)\):(.*))");
  static const Pattern kWord(R"(\w+)");
  const std::optional<Match> own = by_package_.empty() ? std::nullopt : kOwnWords.Find(error);
  if (!own) return {};
  for (const Match& word : kWord.FindAll(own->groups[1])) {
    const auto search = by_package_.find(LowerAscii(word.groups[0]));
    if (search != by_package_.end()) return search->second;
  }
  return {};
}

}  // namespace mlpatch
