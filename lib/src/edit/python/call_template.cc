#include "edit/python/call_template.h"

#include <algorithm>

#include "edit/python/python_edit.h"
#include "text/lines.h"
#include "text/pattern.h"

namespace mlpatch::python {
namespace {

using Piece = CallTemplate::Piece;

Piece ReadHole(const std::string& text) {
  if (text == "...") return {Piece::kRest};
  if (text == "function") return {Piece::kFunction};
  if (text == "helper") return {Piece::kHelper};
  if (const std::optional<Target> target = Target::Parse(text)) return {Piece::kName, text};
  const std::size_t sign = text.find('=');
  if (sign == std::string::npos) return {Piece::kValue, text};
  const std::string keyword = text.substr(0, sign);
  return {Piece::kKeyword, sign + 1 == text.size() ? keyword : text.substr(sign + 1), keyword};
}

// The pieces alternate, and the first and the last are text.
std::vector<Piece> ReadPieces(std::string_view text) {
  static const Pattern kHole(R"(\{([\w.:=]+)\})");
  std::vector<Piece> pieces;
  while (const std::optional<Match> hole = kHole.Find(text)) {
    pieces.push_back({Piece::kText, std::string(text.substr(0, hole->begin))});
    pieces.push_back(ReadHole(std::string(hole->groups[1])));
    text.remove_prefix(hole->end);
  }
  pieces.push_back({Piece::kText, std::string(text)});
  return pieces;
}

}  // namespace

CallTemplate CallTemplate::Read(Fields& row, const Signature& signature) {
  static const Pattern kOpensItem(R"((?:[(\[,]|\w=) ?\z)");
  static const Pattern kClosesItem(R"(\A[)\],])");
  const auto require_parameter = [&](const std::string& name, std::string_view key) {
    if (signature.Find(name) == nullptr) row.Fail(key, "'" + name + "' is not in 'parameters'");
  };
  CallTemplate form{ReadPieces(row.String("with"))};
  for (std::size_t index = 0; index < form.pieces.size(); ++index) {
    Piece& piece = form.pieces[index];
    form.skeleton += piece.kind == Piece::kText ? piece.text : "None";
    if (piece.kind == Piece::kText || piece.kind == Piece::kName || piece.kind == Piece::kFunction)
      continue;
    if (piece.kind == Piece::kHelper) {
      form.helper = Helper::Read(row.String("helper"), row, "helper");
      continue;
    }
    if (piece.kind != Piece::kRest) require_parameter(piece.text, "with");
    const std::string& before = form.pieces[index - 1].text;
    piece.is_item = kOpensItem.FoundIn(before) && kClosesItem.FoundIn(form.pieces[index + 1].text);
    if (piece.kind != Piece::kValue &&
        !(piece.is_item && (before.ends_with('(') || before.ends_with(", ")))) {
      row.Fail("with", "{name=} and {...} must be whole arguments of a call");
    }
  }
  RequireExpression(form.skeleton, row, "with");
  const Module module(form.skeleton, Dialect::kPython);
  form.is_primary = IsPrimary(module.tokens, module.statements.front().tokens);
  for (const std::string& name : row.Strings("drop")) {
    require_parameter(name, "drop");
    form.dropped.insert(name);
  }
  return form;
}

std::string CallTemplate::NewName() const {
  const auto name = std::ranges::find(pieces, Piece::kName, &Piece::kind);
  return name == pieces.end() ? "" : Target::Parse(name->text).value_or(Target{}).path;
}

bool CallTemplate::Takes(std::string_view parameter) const {
  return std::ranges::any_of(pieces, [&](const Piece& piece) {
    return (piece.kind == Piece::kValue || piece.kind == Piece::kKeyword) &&
           piece.text == parameter;
  });
}

}  // namespace mlpatch::python
