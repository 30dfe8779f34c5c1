#ifndef MLPATCH_EDIT_PYTHON_HELPERS_H_
#define MLPATCH_EDIT_PYTHON_HELPERS_H_

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "edit/python/context.h"

namespace mlpatch::python {

// A function that an edit puts into a file, in place of one that a library has removed.
struct Helper {
  std::string name{};
  // Without blank lines around it.
  std::string text{};
  // The builtins that it reads.
  NameSet builtins{};
  // The other helpers that it reads.
  std::vector<const Helper*> needs{};

  // Whether `other` is reached from it in at most so many steps.
  bool Needs(const Helper& other, std::size_t steps) const;

  // Fails at `key` unless `text` is one `def` or `class`.
  static Helper Read(std::string_view text, const Fields& fields, std::string_view key);
};

// Collects the helpers that one file needs.
class HelperWriter {
 public:
  explicit HelperWriter(Context& context) : context_(context) {}

  // Why `helper` cannot be called at the token `at`. Empty if it can.
  std::string Obstacle(const Helper& helper, Index at) const;
  // `helper` must outlive this.
  void Add(const Helper& helper, Index at);

  // They go below the imports that open the file, and above their first use.
  std::optional<Splice> Definitions() const;

 private:
  bool IsDefined(const Helper& helper) const;

  Context& context_;
  std::map<std::string_view, const Helper*> needed_;
  Index first_use_ = kNone;
};

}  // namespace mlpatch::python

#endif  // MLPATCH_EDIT_PYTHON_HELPERS_H_
