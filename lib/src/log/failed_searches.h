#ifndef MLPATCH_LOG_FAILED_SEARCHES_H_
#define MLPATCH_LOG_FAILED_SEARCHES_H_

#include <map>
#include <string>
#include <string_view>

namespace mlpatch {

// A CMake project may search for a package without REQUIRED, and then stop in its own words, or
// a find module may refuse a version. The reason is then only in a line of progress, which counts
// for nothing by itself.
class FailedSearches {
 public:
  // Takes each line, in plain wording.
  void Take(std::string_view text);

  // What CMake said of the package that a project's own error names, or empty.
  std::string_view Behind(std::string_view error) const;

 private:
  std::map<std::string, std::string> by_package_;
};

}  // namespace mlpatch

#endif  // MLPATCH_LOG_FAILED_SEARCHES_H_
