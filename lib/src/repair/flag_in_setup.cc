// PlacesInSetup: the extra_compile_args of an extension, or else the environment of setup.py.

#include <fmt/format.h>

#include "repair/flag_places.h"
#include "syntax/python/tokens.h"
#include "text/lines.h"

namespace mlpatch {
namespace {

using python::Index;
using python::Range;
using python::Tokens;

// After the last item inside the bracket at `open`.
Splice ItemAdded(const Tokens& tokens, Index open, const std::string& item) {
  const Index last = tokens[open].partner - 1;
  const std::size_t end = tokens[last].end;
  if (last == open) return {end, end, item};
  return {end, end, tokens.Is(last, ",") ? " " + item + "," : ", " + item};
}

// False if the call's arguments cannot be told.
bool AddToExtension(const Tokens& tokens, Index open, const std::string& flag,
                    std::vector<Splice>& splices) {
  constexpr std::size_t kMostPositional = 8;
  const std::string item = "\"" + flag + "\"";
  const std::vector<Range> arguments = tokens.Split(tokens.Inside(open), ",");
  for (const Range argument : arguments) {
    if (!tokens.Is(argument.begin, "extra_compile_args") || !tokens.Is(argument.begin + 1, "="))
      continue;
    const Range value{argument.begin + 2, argument.end};
    if (tokens.Text(value).find(item) != std::string_view::npos) return true;
    if (tokens.Is(value.begin, "[") && tokens.IsGroup(value) &&
        tokens.Find(tokens.Inside(value.begin), "for") == value.end - 1) {
      splices.push_back(ItemAdded(tokens, value.begin, item));
      return true;
    }
    // PyTorch's extensions may have a dictionary here.
    if (!tokens.Is(open - 1, "Extension") || tokens.Is(value.begin, "{")) return false;
    const std::string_view old = tokens.Text(value);
    splices.push_back(
        {tokens[value.begin].begin, tokens[value.end - 1].end,
         fmt::format(fmt::runtime(tokens.IsDottedName(value) ? "list({} or []) + [{}]"
                                                             : "list(({}) or []) + [{}]"),
                     old, item)});
    return true;
  }
  const auto unpacks = [&](Range argument) { return tokens.IsAny(argument.begin, {"*", "**"}); };
  const auto positional = [&](Range argument) { return !tokens.Is(argument.begin + 1, "="); };
  if (std::ranges::any_of(arguments, unpacks) ||
      static_cast<std::size_t>(std::ranges::count_if(arguments, positional)) > kMostPositional) {
    return false;
  }
  splices.push_back(ItemAdded(tokens, open, "extra_compile_args=[" + item + "]"));
  return true;
}

// In the extensions that name the site's file or, if none does, in all.
std::optional<Remedy> InExtensions(const RepairSite& site, const TreePath& path,
                                   const Tokens& tokens, const FlagToAdd& flag) {
  std::vector<Index> calls;
  std::vector<Index> naming;
  for (Index at = 0; at < tokens.size(); ++at) {
    if (!tokens.IsAny(at, {"Extension", "CppExtension"}) || !tokens.Is(at + 1, "(") ||
        tokens.IsAny(at - 1, {"class", "def"})) {
      continue;
    }
    calls.push_back(at + 1);
    const std::string_view arguments = tokens.Text(tokens.Inside(at + 1));
    if (site.file && arguments.find(site.file->name()) != std::string_view::npos)
      naming.push_back(at + 1);
  }
  if (calls.empty()) return std::nullopt;
  std::vector<Splice> splices;
  for (const Index open : naming.empty() ? calls : naming) {
    if (!AddToExtension(tokens, open, flag.flag, splices)) return std::nullopt;
  }
  Remedy remedy{path.str()};
  if (!splices.empty()) remedy.splices[path] = std::move(splices);
  return remedy;
}

}  // namespace

bool IsSetupScript(std::string_view name) { return name == "setup.py"; }

std::size_t StartOfPythonCode(std::string_view text) {
  const Tokens tokens(text);
  Index first = 0;
  while (tokens.Is(first, python::TokenKind::kString) || tokens.Is(first + 1, "__future__")) {
    while (!tokens.Is(first, python::TokenKind::kNewline)) ++first;
    ++first;
  }
  return first < tokens.size() ? LineStart(tokens.text(), tokens[first].begin)
                               : tokens.text().size();
}

std::vector<Remedy> PlacesInSetup(const RepairSite& site, const FlagToAdd& flag) {
  std::vector<Remedy> places;
  for (const TreePath& path : BuildFilesNear(site, IsSetupScript)) {
    const bool above = site.file && path.parent().Contains(*site.file);
    if ((!places.empty() && !above) || ScriptAt(site, path) == nullptr) continue;
    const Tokens tokens(site.tree.Open(path)->text());
    if (std::optional<Remedy> remedy = InExtensions(site, path, tokens, flag))
      places.push_back(std::move(*remedy));
    // CFLAGS would take the place of Python's own flags, where CPPFLAGS adds to them.
    AddLines(site, path, StartOfPythonCode(tokens.text()),
             fmt::format("import os\nos.environ[\"CPPFLAGS\"] = os.environ.get(\"CPPFLAGS\", \"\") "
                         "+ \" {}\"\n",
                         flag.flag),
             places.emplace_back(Remedy{path.str() + " environment"}));
  }
  return places;
}

}  // namespace mlpatch
