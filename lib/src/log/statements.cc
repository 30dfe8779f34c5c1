#include "log/statements.h"

#include <algorithm>
#include <array>
#include <string>

#include "log/plain_wording.h"
#include "log/reader.h"
#include "log/strip_prefixes.h"
#include "text/lines.h"
#include "text/pattern.h"

namespace mlpatch {
namespace {

constexpr std::size_t kMaxJoinedBytes = 4096;

// A Windows console breaks a line inside a word at its width, or one column short of it.
bool FillsAConsole(std::string_view line) {
  const std::size_t width = line.size();
  return width == 79 || width == 80 || width == 119 || width == 120;
}

// A terminal, an editor or a mail program has broken the line at a blank, where no message ends.
bool EndsInMidMessage(std::string_view text) {
  static constexpr auto kEnds = std::to_array<std::string_view>({"undefined reference to",
                                                                 "undefined symbol:",
                                                                 "fatal error:",
                                                                 "' file not",
                                                                 "' file",
                                                                 "No such file or",
                                                                 ": No such file",
                                                                 ": No such",
                                                                 ".h:",
                                                                 ".hpp:",
                                                                 "No module named",
                                                                 "cannot import name",
                                                                 "cannot open shared object",
                                                                 "cannot open shared",
                                                                 "Cannot open include file:",
                                                                 "unresolved external symbol",
                                                                 "cannot open input file",
                                                                 "Symbol not found:",
                                                                 "Library not loaded:",
                                                                 "was not declared in",
                                                                 "is not a member of",
                                                                 "has no attribute"});
  return std::ranges::any_of(kEnds, [&](std::string_view end) {
    return end.back() == text.back() && text.ends_with(end);
  });
}

class StatementMaker {
 public:
  explicit StatementMaker(const std::function<void(const Statement&)>& sink) : sink_(sink) {}

  void Add(std::int64_t number, std::string_view raw) {
    const std::string_view line = WithoutEscapes(raw, unescaped_);
    const StrippedLine undressed = WithoutPrefixes(line);
    const bool continues_cmake = undressed.text.empty() || undressed.indent > cmake_indent_;
    if (open_ == Open::kWrapped ? undressed.text.empty() : !continues_cmake) Finish();
    if (undressed.text.empty()) return;
    const bool broken_at_blank = EndsInMidMessage(undressed.text);
    const bool broken = broken_at_blank || FillsAConsole(line);

    if (const Open cmake = CMakeHead(undressed.text); cmake != Open::kNothing) {
      Finish();
      Begin(cmake, number);
      cmake_indent_ = undressed.indent;
    } else if (open_ == Open::kNothing && broken) {
      Begin(Open::kWrapped, number);
    }

    const Statement statement{.line = number,
                              .message = open_ == Open::kNothing ? ++messages_ : messages_,
                              .shown = undressed.text,
                              .text = wording_.Of(undressed.text),
                              .in_warning = open_ == Open::kCMakeWarning,
                              .indent = undressed.indent};
    sink_(statement);

    if (open_ == Open::kCMakeError) {
      Join(" ", undressed.text);
    } else if (open_ == Open::kWrapped) {
      // MSBuild indents what it wraps; a single blank is the text's own.
      Join(blank_at_break_ || undressed.indent == 1 ? " " : "", undressed.text);
      blank_at_break_ = broken_at_blank || line.ends_with(' ');
      // Were two whole lines joined, the second would lose the start that marks it as harmless.
      if (pieces_ > 1 && statement.text.starts_with("-- ")) pieces_ = 0;
      if (!broken || pieces_ == 0 || joined_.size() > kMaxJoinedBytes) Finish();
    }
  }

  void Finish() {
    if (pieces_ > 1) {
      sink_({.line = first_line_,
             .message = messages_,
             .shown = joined_,
             .text = wording_.Of(joined_),
             .joined = true});
    }
    open_ = Open::kNothing;
    pieces_ = 0;
  }

 private:
  enum class Open { kNothing, kWrapped, kCMakeError, kCMakeWarning };

  static Open CMakeHead(std::string_view text) {
    if (!text.starts_with("CMake ")) return Open::kNothing;
    if (text.starts_with("CMake Error")) return Open::kCMakeError;
    const bool warns = text.starts_with("CMake Warning") || text.starts_with("CMake Deprecation W");
    return warns ? Open::kCMakeWarning : Open::kNothing;
  }

  void Begin(Open kind, std::int64_t number) {
    open_ = kind;
    first_line_ = number;
    ++messages_;
    joined_.clear();
  }

  void Join(std::string_view glue, std::string_view text) {
    if (joined_.size() > kMaxJoinedBytes) return;
    if (pieces_++ > 0) joined_.append(glue);
    joined_.append(text);
  }

  const std::function<void(const Statement&)>& sink_;
  PlainWording wording_;
  std::string unescaped_;
  std::int64_t messages_ = 0;

  Open open_ = Open::kNothing;
  std::int64_t first_line_ = 0;
  std::size_t cmake_indent_ = 0;
  bool blank_at_break_ = false;
  int pieces_ = 0;
  std::string joined_;
};

}  // namespace

bool Statement::Quiet() const {
  static const Pattern aside(
      R"(^(?:-- |checking (?:for|whether|if) |\d+ \+*\||raise \w|INFO\b|DEBUG\b|W\d{4} |W )"
      R"(|\[(?:WARN|INFO)))");
  static const Pattern mild(
      R"(\b(?:(?i:warning)(?: #?[A-Z]*\d+(?:-D)?)? *:|\w+Warning:|WARNING\b|note:|remark:))");
  static const Pattern grave(R"((?i:error|fatal)(?: #?[A-Z]*\d+(?:-D)?)? *:|^CMake Error)");
  if (in_warning) return true;
  // Standard error may break into a line of progress that standard output has not finished.
  if (aside.FoundIn(text)) return text.find("CMake Error") == std::string_view::npos;
  const std::optional<Match> warning = mild.Find(text);
  return warning && !grave.FoundIn(text.substr(0, warning->begin));
}

void ReadStatements(std::istream& log, const std::function<void(const Statement&)>& sink) {
  StatementMaker maker(sink);
  ReadLogLines(log, [&](std::int64_t number, std::string_view line) { maker.Add(number, line); });
  maker.Finish();
}

}  // namespace mlpatch
