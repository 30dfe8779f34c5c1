#include "log/message.h"

#include <array>
#include <optional>

#include "text/lines.h"
#include "text/pattern.h"

namespace mlpatch {
namespace {

// A longer statement is a command line or the like, and only its start can hold a message's head.
constexpr std::size_t kMaxMessageBytes = 2048;

struct MessageForm {
  Message::Tool tool;
  // With any of the groups file, line, column, severity and code. The text is what follows.
  Pattern head;
};

const std::vector<MessageForm>& MessageForms() {
  using Tool = Message::Tool;
  const auto at = [](std::string_view rest) {
    // What stands before a last ": " is a wrapper's, such as "RuntimeError: ".
    return Pattern(std::string(R"(^(?:[^/\\]*: )?(?P<file>\S.*?))").append(rest));
  };
  static const std::vector<MessageForm> forms = {
      {Tool::kCMake, Pattern(R"(^CMake (?:Deprecation )?(?P<severity>Error|Warning)(?: \(dev\))?)"
                             R"((?: (?:at|in) (?P<file>.+?)(?::(?P<line>\d+))?)"
                             R"((?: \((?P<code>\w+)\))?)?:(?: |$))")},
      {Tool::kLinker, Pattern(R"(\b(?P<severity>error|warning) (?P<code>LNK\d+) ?: ?)")},
      {Tool::kMsvc, at(R"((?:\((?P<line>\d+)(?:,(?P<column>\d+))?\))? ?: (?:fatal |Command line )?)"
                       R"((?P<severity>error|warning) (?P<code>(?:C|D|MSB)\d{4}) ?: ?)")},
      {Tool::kMsvc,
       at(R"(\((?P<line>\d+)(?:,(?P<column>\d+))?\) ?: (?P<severity>note|message) ?: )")},
      {Tool::kCython, Pattern(R"(^(?:(?P<severity>warning): )?(?P<file>\S+\.(?:pyx|pxd|pxi)))"
                              R"(:(?P<line>\d+):(?P<column>\d+): )")},
      {Tool::kGcc, at(R"(:(?P<line>\d+):(?:(?P<column>\d+):)? +(?:fatal )?)"
                      R"((?P<severity>[Ee]rror:|[Ww]arning:|note:|required from) ?)")},
      {Tool::kNvcc, at(R"(\((?P<line>\d+)(?:,(?P<column>\d+))?\) ?: (?:catastrophic )?)"
                       R"((?P<severity>error|warning)(?: #(?P<code>\d+)(?:-D)?)? ?: )")},
      {Tool::kNvcc, Pattern(R"(^(?:nvcc|ptxas|nvlink) (?P<severity>fatal|error|warning) *: )")},
      {Tool::kLinker, Pattern(R"((?:^|[/\\-])(?:ld(?:\.\w+)*|collect2|lld-link): )"
                              R"((?:(?P<severity>error|warning): )?|:\(\.[^ ]*\): )")},
      {Tool::kRust, Pattern(R"(^(?P<severity>error)\[(?P<code>E\d+)\]: )")},
      {Tool::kPython,
       Pattern(R"(^(?P<code>[\w.]+(?:Error|Exception|NotFound)|Exception)(?:: |:?$))")},
  };
  return forms;
}

Message::Severity SeverityNamed(std::string_view word) {
  if (word.starts_with("warn") || word.starts_with("Warn")) return Message::Severity::kWarning;
  const bool note = word.starts_with("note") || word == "message" || word == "required from";
  return note ? Message::Severity::kNote : Message::Severity::kError;
}

}  // namespace

Message ParseMessage(std::string_view text) {
  static const Pattern flag(R"( \[(?:-Werror[=,])?(?:-W)?([\w+=-]+)\]$)");
  text = text.substr(0, kMaxMessageBytes);
  for (const MessageForm& form : MessageForms()) {
    // Finding groups is far slower than finding a match.
    const std::optional<Match> head = form.head.FoundIn(text) ? form.head.Find(text) : std::nullopt;
    if (!head) continue;
    const auto group = [&](std::string_view name) {
      const std::optional<std::size_t> index = form.head.GroupIndex(name);
      return index ? head->groups[*index] : std::string_view();
    };
    Message message{.tool = form.tool,
                    .severity = SeverityNamed(group("severity")),
                    .file = std::string(group("file")),
                    .line = LeadingNumber(group("line")),
                    .column = LeadingNumber(group("column")),
                    .code = std::string(group("code")),
                    .text = std::string(text.substr(head->end))};
    if (group("severity") == "required from") message.text.insert(0, "required from ");
    if (form.tool == Message::Tool::kGcc && message.text.find(" [-W") != std::string::npos) {
      if (const auto named = flag.Find(message.text)) {
        message.code.assign("-W").append(named->groups[1]);
      }
    }
    return message;
  }
  return {.text = std::string(text)};
}

std::string_view ToolName(Message::Tool tool) {
  static constexpr auto kNames = std::to_array<std::string_view>(
      {"", "gcc", "msvc", "nvcc", "linker", "cmake", "cython", "python", "rust"});
  return kNames.at(static_cast<std::size_t>(tool));
}

}  // namespace mlpatch
