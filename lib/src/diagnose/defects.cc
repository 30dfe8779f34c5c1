#include "diagnose/defects.h"

#include <fmt/format.h>

#include <algorithm>

#include "text/lines.h"

namespace mlpatch {
namespace {

constexpr std::size_t kMaxDefectPathBytes = 4096;
constexpr std::size_t kMaxErrorBytes = 240;

// The innermost frame outside the standard library and the packages that `advice` looks through.
const Frame* FrameToRepair(const Advice& advice, const std::vector<Frame>& frames) {
  const auto frame = std::find_if(frames.rbegin(), frames.rend(), [&](const Frame& each) {
    const Origin origin = OriginOf(each.file);
    return origin.owner != Origin::Owner::kToolchain &&
           std::ranges::count(advice.through, origin.name) == 0 && !each.file.ends_with(".pyx") &&
           !advice.edit->IsHelper(each.function, each.source);
  });
  return frame == frames.rend() ? nullptr : &*frame;
}

}  // namespace

std::optional<Defect> DefectOf(const Advice& advice, LogValues values, const LogError& error) {
  using Reach = RepairEdit::Reach;
  const Message& message = error.message;
  if (const Frame* frame = FrameToRepair(advice, message.frames)) {
    values.insert(
        {{"file", frame->file}, {"line", std::to_string(frame->line)}, {"source", frame->source}});
    // A Python that marks one frame leaves only a whole statement or value unmarked.
    if (std::ranges::any_of(message.frames, [](const Frame& each) { return each.marked_end > 0; }))
      values["has_marks"] = "yes";
    if (frame->marked_end > 0) {
      values["marked_begin"] = std::to_string(frame->marked_begin);
      values["marked_end"] = std::to_string(frame->marked_end);
    }
  } else if (!message.file.empty()) {
    values.insert({{"file", message.file}, {"line", std::to_string(message.line)}});
  }
  Defect defect{advice.info.id,   values["file"],   LeadingNumber(values["line"]),
                values["symbol"], values["header"], error.where.line};
  defect.last_resort = advice.last_resort;
  const Reach reach = advice.edit->reach();
  if (error.pip.downloaded || defect.path.size() > kMaxDefectPathBytes ||
      (reach <= Reach::kFile && defect.path.empty()) ||
      (reach > Reach::kFile && OriginOf(defect.path).owner == Origin::Owner::kDownload)) {
    return std::nullopt;
  }
  // Only an edit of one line leaves the errors of other lines standing.
  const std::string place =
      reach == Reach::kLine ? fmt::format("{}:{}", defect.line, values["marked_begin"]) : "";
  const std::string what = defect.symbol.empty() ? message.text : defect.symbol;
  defect.error = fmt::format("{}:{}:{}", defect.path, place, what.substr(0, kMaxErrorBytes));
  std::erase_if(values, [](const auto& value) { return value.second.empty(); });
  defect.values = std::move(values);
  return defect;
}

std::string ErrorMovedDown(const Defect& defect, int lines) {
  const std::string place = fmt::format("{}:{}:", defect.path, defect.line);
  if (!defect.error.starts_with(place)) return defect.error;
  return fmt::format("{}:{}:{}", defect.path, defect.line + lines,
                     defect.error.substr(place.size()));
}

std::string IdentityOf(const LogError& error) {
  const Message& message = error.message;
  std::string identity = fmt::format("{}:{}:{}", message.file, message.line, message.text);
  for (const Frame& frame : message.frames)
    identity += fmt::format(":{}:{}", frame.file, frame.line);
  return identity;
}

}  // namespace mlpatch
