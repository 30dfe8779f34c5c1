#ifndef MLPATCH_LOG_STATEMENTS_H_
#define MLPATCH_LOG_STATEMENTS_H_

#include <cstdint>
#include <functional>
#include <iosfwd>
#include <string_view>

namespace mlpatch {

// What symptoms are matched against: a line of the log, or several that were one before CMake or a
// console wrapped them. Joined lines come after the same lines have come one by one.
struct Statement {
  std::int64_t line = 0;
  // The same for all statements of one wrapped message, which come together.
  std::int64_t message = 0;
  // Without colour and prefixes.
  std::string_view shown;
  // As `shown`, in plain wording.
  std::string_view text;
  bool joined = false;
  // Part of a message that reports no failure.
  bool in_warning = false;
  // The blanks before `shown`, counted from the last prefix.
  std::size_t indent = 0;

  // Whether it is a warning, a note, a report of progress or a quoted line of source.
  bool Quiet() const;
};

void ReadStatements(std::istream& log, const std::function<void(const Statement&)>& sink);

}  // namespace mlpatch

#endif  // MLPATCH_LOG_STATEMENTS_H_
