#ifndef MLPATCH_EDIT_PYTHON_WATCHED_NAMES_H_
#define MLPATCH_EDIT_PYTHON_WATCHED_NAMES_H_

#include <bitset>
#include <cstddef>
#include <map>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "edit/python/resolver.h"

namespace mlpatch::python {

// The name under which nearly everybody imports a module, such as "np". Else its last part.
std::string_view UsualAlias(std::string_view module);

// The full names that an edit looks for, and the quick tests that spare most files the tokenizer.
class WatchedNames {
 public:
  void Add(const std::string& name);

  // The longest of the names that is `path` or lies above it, or nothing.
  std::string_view Covering(std::string_view path) const;
  // The shortest of them that is `name` or lies above it. `name` must be one.
  std::string_view OwnerOf(std::string_view name) const;
  // It is asked of every name in a file, and nearly always says no.
  bool HasLastPart(std::string_view part) const {
    return last_part_sketches_[SketchOf(part)] && last_parts_.contains(part);
  }
  const NameSet& names() const { return names_; }
  // Their top-level packages.
  const NameSet& libraries() const { return libraries_; }

  // A file that uses one of the names holds one of these: see FileEdit::Words.
  std::vector<std::string> Words() const;

  // Whether `code` may use one of the names, judged by text alone. It allows for a star import from
  // any module to bring them or their module. `words`, if any, are all of Words() that it holds.
  bool MayBeUsedIn(std::string_view code, std::span<const std::string_view> words = {}) const;
  // The offsets at which it seems to, without that allowance, in order.
  std::vector<std::size_t> MentionsIn(std::string_view code) const;

 private:
  static constexpr std::size_t kSketches = 4096;
  static std::size_t SketchOf(std::string_view word) {
    return word.empty() ? 0 : (word.size() * 256 + static_cast<unsigned char>(word[0])) % kSketches;
  }

  std::vector<std::size_t> Search(std::string_view code, bool has_star, bool one_is_enough) const;

  NameSet names_;
  NameSet last_parts_;
  std::bitset<kSketches> last_part_sketches_;
  NameSet libraries_;
  // The last parts of the names in each module. The top level is "".
  std::map<std::string, NameSet, std::less<>> members_;
};

}  // namespace mlpatch::python

#endif  // MLPATCH_EDIT_PYTHON_WATCHED_NAMES_H_
