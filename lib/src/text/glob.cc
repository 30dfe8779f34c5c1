#include "text/glob.h"

#include <algorithm>

#include "mlpatch/error.h"
#include "text/limits.h"
#include "text/lines.h"

namespace mlpatch {
namespace {

// Matches a sequence against a pattern in which a star stands for any run of items. Only the last
// star is ever revisited, so the time is at worst the product of the two lengths.
template <typename Items, typename Steps, typename IsStar, typename Fits>
bool MatchWithStars(const Items& items, const Steps& steps, IsStar is_star, Fits fits) {
  constexpr std::size_t kNone = std::string_view::npos;
  std::size_t item = 0;
  std::size_t step = 0;
  std::size_t star = kNone;
  std::size_t resume = 0;
  while (item < items.size()) {
    if (step < steps.size() && is_star(steps[step])) {
      star = step++;
      resume = item;
    } else if (step < steps.size() && fits(items[item], steps[step])) {
      ++item;
      ++step;
    } else if (star != kNone) {
      step = star + 1;
      item = ++resume;
    } else {
      return false;
    }
  }
  while (step < steps.size() && is_star(steps[step])) ++step;
  return step == steps.size();
}

bool ComponentFits(std::string_view name, std::string_view pattern) {
  if (pattern == "**") return true;
  return MatchWithStars(
      name, pattern, [](char step) { return step == '*'; },
      [](char c, char step) { return step == '?' || step == LowerAscii(c); });
}

}  // namespace

std::vector<std::string> ExpandBraces(std::string_view pattern, const std::string& place) {
  const auto refuse_above = [&place](std::size_t count, std::size_t limit, const char* unit) {
    if (count <= limit) return;
    throw Error(ErrorCode::kLimit, place,
                "a file pattern is over the limit of " + std::to_string(limit) + " " + unit);
  };
  refuse_above(pattern.size(), kMaxPathBytes, "bytes");
  std::vector<std::string> heads(1);
  while (true) {
    const std::size_t open = pattern.find('{');
    const std::size_t close = pattern.find('}', open);
    if (close == std::string_view::npos) break;
    const std::vector<std::string_view> choices =
        Split(pattern.substr(open + 1, close - open - 1), ',');
    refuse_above(heads.size() * choices.size(), kMaxBraceChoices, "choices");
    std::vector<std::string> longer;
    for (const std::string& head : heads) {
      for (const std::string_view choice : choices) {
        longer.push_back(std::string(head).append(pattern.substr(0, open)).append(choice));
      }
    }
    heads = std::move(longer);
    pattern.remove_prefix(close + 1);
  }
  for (std::string& head : heads) head.append(pattern);
  return heads;
}

Glob::Glob(std::string_view pattern) {
  for (const std::string_view part : Split(pattern, '/')) components_.push_back(LowerAscii(part));
  const std::size_t slash = pattern.substr(0, pattern.find_first_of("*?")).rfind('/');
  if (slash != std::string_view::npos) folder_ = pattern.substr(0, slash);
  if (components_.size() == 2 && pattern.starts_with("**/*") && !HasWildcard(pattern.substr(4))) {
    suffix_ = pattern.substr(4);
  }
  if (components_.size() == 3 && components_[0] == "**" && components_[2] == "**" &&
      !HasWildcard(components_[1])) {
    anywhere_ = components_[1];
  }
}

bool Glob::HasWildcard(std::string_view pattern) {
  return pattern.find_first_of("*?") != std::string_view::npos;
}

bool Glob::Matches(std::string_view path) const {
  if (!suffix_.empty()) {
    return path.size() >= suffix_.size() &&
           EqualsIgnoringCase(path.substr(path.size() - suffix_.size()), suffix_);
  }
  if (!anywhere_.empty()) {
    const std::size_t size = anywhere_.size();
    for (std::size_t begin = 0; begin + size <= path.size();) {
      if ((begin + size == path.size() || path[begin + size] == '/') &&
          EqualsIgnoringCase(path.substr(begin, size), anywhere_)) {
        return true;
      }
      begin = std::min(path.find('/', begin), path.size()) + 1;
    }
    return false;
  }
  // Most paths fail on their last component, and most patterns ask nothing of the others.
  const std::string_view last = components_.back();
  if (!last.empty() && !path.empty() && last.back() != '*' && last.back() != '?' &&
      last.back() != LowerAscii(path.back())) {
    return false;
  }
  if (!ComponentFits(path.substr(path.rfind('/') + 1), components_.back())) return false;
  if (components_.size() == 2 && components_[0] == "**") return true;
  return MatchWithStars(
      Split(path, '/'), components_, [](const std::string& step) { return step == "**"; },
      ComponentFits);
}

std::string_view Glob::extension() const {
  const std::string_view extension = ExtensionOf(components_.back());
  return HasWildcard(extension) ? std::string_view() : extension;
}

std::string_view ExtensionOf(std::string_view path) {
  std::size_t end = path.size();
  while (end > 0 && path[end - 1] != '.' && path[end - 1] != '/') --end;
  return end == 0 || path[end - 1] == '/' ? "" : path.substr(end);
}

}  // namespace mlpatch
