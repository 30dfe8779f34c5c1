// Fills a CallTemplate with the arguments of one call.

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "edit/python/call_template.h"
#include "edit/python/lists.h"

namespace mlpatch::python {
namespace {

class CallRewriter {
 public:
  CallRewriter(const CallTemplate& form, const Signature& signature, const Use& use,
               Context& context, Editor& editor, std::vector<Splice>& made)
      : form_(form),
        signature_(signature),
        use_(use),
        tokens_(context.tokens),
        editor_(editor),
        made_(made),
        call_{use.tokens.begin, tokens_.Next(use.tokens.end)},
        arguments_(BindArguments(tokens_, use.tokens.end, signature)) {}

  void Run() {
    for (const Piece& piece : form_.pieces) Plan(piece);
    CheckArguments();
    CheckComments();
    if (!obstacle_.empty()) {
      return editor_.Decline(
          call_.begin, fmt::format("the call of {} cannot be rewritten: {}", use_.name, obstacle_));
    }
    if (!editor_.CanWrite(form_.skeleton, call_.begin)) return;
    std::string text;
    for (const Part& part : parts_) {
      std::optional<std::string> name = "";
      if (part.piece->kind == Piece::kHelper && form_.helper) {
        name = editor_.Define(*form_.helper, call_.begin);
      } else if (part.piece->kind == Piece::kName) {
        name = editor_.Spell(Target::Parse(part.piece->text).value_or(Target{}), use_);
      }
      if (!name) return;
      text += *name + part.text;
    }
    Splice splice =
        Over(tokens_, call_, form_.is_primary || StandsAlone() ? text : "(" + text + ")");
    while (!made_.empty() && made_.back().begin < splice.end) made_.pop_back();
    made_.push_back(std::move(splice));
  }

 private:
  using Piece = CallTemplate::Piece;

  // The text of a piece. That of a name is still to come, since spelling it may add an import.
  struct Part {
    const Piece* piece = nullptr;
    std::string text{};
  };

  void Plan(const Piece& piece) {
    if (piece.kind == Piece::kText) {
      // The comma of an argument that was left out goes too.
      const bool skips = std::exchange(skips_comma_, false) && piece.text.starts_with(", ");
      return parts_.push_back({&piece, piece.text.substr(skips ? 2 : 0)});
    }
    if (piece.kind == Piece::kName || piece.kind == Piece::kHelper) {
      return parts_.push_back({&piece});
    }
    if (piece.kind == Piece::kFunction) return parts_.push_back({&piece, TextOf(use_.tokens)});
    const std::size_t count = order_.size();
    for (std::size_t index = 0; index < arguments_.size(); ++index) {
      const std::string_view parameter = arguments_[index].parameter;
      if (piece.kind != Piece::kRest
              ? parameter != piece.text
              : form_.Takes(parameter) || form_.dropped.contains(parameter)) {
        continue;
      }
      if (order_.size() > count) parts_.push_back({&piece, ", "});
      PlanArgument(piece, index);
    }
    if (order_.size() == count) PlanAbsent(piece);
  }

  void PlanArgument(const Piece& piece, std::size_t index) {
    const Argument& argument = arguments_[index];
    // Neighbours keep the line break and the comment between them.
    std::string& before = parts_.back().text;
    if (before == ", " && !order_.empty() && order_.back() + 1 == index &&
        follows_argument_ + 1 == parts_.size()) {
      before = GapBefore(index);
      kept_gaps_.push_back(index);
    }
    std::string text = TextOf(argument.value);
    const bool is_bare = tokens_.Find(argument.value, "for") < argument.value.end ||
                         tokens_.Find(argument.value, ":=") < argument.value.end;
    const bool is_operand = piece.kind == Piece::kValue && !piece.is_item;
    if (is_bare || (is_operand && (!IsPrimary(tokens_, argument.value) ||
                                   text.find('\n') != std::string::npos))) {
      text = "(" + text + ")";
    }
    if (piece.kind == Piece::kKeyword) {
      text = piece.keyword + "=" + text;
    } else if (piece.kind == Piece::kRest && argument.has_keyword) {
      text = TextOf(argument.tokens);
    } else if (piece.kind == Piece::kRest && !tokens_.Is(argument.tokens.begin, "**") &&
               !KeepsPosition(index)) {
      if (argument.parameter.empty())
        obstacle_ = "it is not known which parameter takes each argument";
      text = fmt::format("{}={}", argument.parameter, text);
    }
    parts_.push_back({&piece, std::move(text)});
    order_.push_back(index);
    follows_argument_ = parts_.size();
  }

  // Whether all the arguments before this one have been written, in their order, by position.
  bool KeepsPosition(std::size_t index) const {
    return order_.size() == index && std::ranges::is_sorted(order_) &&
           std::ranges::none_of(parts_, [](const Part& part) {
             return part.piece->kind == Piece::kKeyword ||
                    (part.piece->kind == Piece::kText && part.text.find('=') != std::string::npos);
           });
  }

  void PlanAbsent(const Piece& piece) {
    const bool has_star = std::ranges::any_of(arguments_, &Argument::has_star);
    if (piece.kind != Piece::kRest && has_star) {
      obstacle_ = piece.text + " may be among the arguments after a star";
    } else if (piece.kind == Piece::kValue) {
      const std::string& fallback = signature_.Find(piece.text)->fallback;
      if (fallback.empty()) obstacle_ = "it lacks the argument " + piece.text;
      if (tokens_.InFormattedString(call_.begin) &&
          fallback.find_first_of("'\"") != std::string::npos) {
        obstacle_ = "it stands in an f-string";
      }
      parts_.push_back({&piece, piece.is_item ? fallback : "(" + fallback + ")"});
    } else if (std::string& before = parts_.back().text; before.ends_with(", ")) {
      before.resize(before.size() - 2);
      if (before.empty()) parts_.pop_back();
    } else {
      skips_comma_ = true;
    }
  }

  // Whatever has an effect must be computed once, and in its old order.
  void CheckArguments() {
    std::vector<std::size_t> effects;
    for (const std::size_t index : order_) {
      if (MayHaveEffect(tokens_, arguments_[index].value)) effects.push_back(index);
    }
    if (!std::ranges::is_sorted(effects))
      obstacle_ = "its arguments would be computed in another order";
    for (std::size_t index = 0; index < arguments_.size(); ++index) {
      const Argument& argument = arguments_[index];
      const auto count = std::ranges::count(order_, index);
      if (count == 0 && !form_.dropped.contains(argument.parameter)) {
        obstacle_ = fmt::format(
            "the argument {} has no place in the new form",
            argument.parameter.empty() ? tokens_.Text(argument.tokens.begin) : argument.parameter);
      } else if (count != 1 && MayHaveEffect(tokens_, argument.value)) {
        obstacle_ =
            fmt::format("the value of {} may do something when it is computed", argument.parameter);
      }
    }
  }

  void CheckComments() {
    for (std::size_t index = 0; index <= arguments_.size(); ++index) {
      if (GapBefore(index).find('#') != std::string_view::npos &&
          std::ranges::count(kept_gaps_, index) == 0) {
        obstacle_ = "a comment in it would be lost";
      }
    }
  }

  // What stands before an argument, or after the last.
  std::string_view GapBefore(std::size_t index) const {
    const std::size_t begin =
        index == 0 ? tokens_[call_.begin].begin : tokens_[arguments_[index - 1].tokens.end - 1].end;
    const Index next = index < arguments_.size() ? arguments_[index].tokens.begin : call_.end - 1;
    return tokens_.text().substr(begin, tokens_[next].begin - begin);
  }

  // With the calls inside it rewritten.
  std::string TextOf(Range range) const {
    std::string text;
    std::size_t from = tokens_[range.begin].begin;
    const std::size_t end = tokens_[range.end - 1].end;
    for (auto inner = made_.rbegin(); inner != made_.rend() && inner->begin < end; ++inner) {
      if (inner->begin < from) continue;
      text.append(tokens_.text().substr(from, inner->begin - from)).append(inner->text);
      from = inner->end;
    }
    return text.append(tokens_.text().substr(from, end - from));
  }

  bool StandsAlone() const {
    const Index before = call_.begin - 1;
    return (tokens_.Is(before, TokenKind::kNewline) ||
            tokens_.IsAny(before, {"=", "(", "[", ",", "return"})) &&
           (tokens_.Is(call_.end, TokenKind::kNewline) ||
            tokens_.IsAny(call_.end, {")", "]", ","}));
  }

  const CallTemplate& form_;
  const Signature& signature_;
  const Use& use_;
  const Tokens& tokens_;
  Editor& editor_;
  std::vector<Splice>& made_;
  const Range call_;
  const std::vector<Argument> arguments_;
  std::vector<Part> parts_;
  // The arguments as they are written, by their old places.
  std::vector<std::size_t> order_;
  std::vector<std::size_t> kept_gaps_;
  // The number of parts up to the last argument.
  std::size_t follows_argument_ = 0;
  bool skips_comma_ = false;
  std::string obstacle_;
};

}  // namespace

void RewriteCall(const CallTemplate& form, const Signature& signature, const Use& use,
                 Context& context, Editor& editor, std::vector<Splice>& made) {
  CallRewriter(form, signature, use, context, editor, made).Run();
}

}  // namespace mlpatch::python
