// The repairs "python-keyword" and "python-keyword-only". The exception names the function, so they
// reach methods and base classes, which a rule cannot resolve.

#include <algorithm>

#include "edit/python/arguments.h"
#include "edit/python/lists.h"
#include "repair/kinds.h"
#include "repair/python_repair.h"
#include "text/lines.h"
#include "text/pattern.h"

namespace mlpatch {
namespace {

using python::Argument;
using python::Tokens;

// The exception does not say whose function it means.
bool TreeDefines(const RepairSite& site, std::string_view function) {
  const std::size_t dot = function.find('.');
  if (function.empty()) return false;
  const Pattern definition((dot == std::string_view::npos ? R"(^def )" : R"(^\s*class )") +
                           Pattern::Quote(function.substr(0, dot)) + R"(\b)");
  return std::ranges::any_of(site.files, [&](const TreePath& path) {
    const SourcePtr source = path.name().ends_with(".py") ? site.tree.Open(path) : nullptr;
    return source && definition.FoundIn(source->text());
  });
}

class ArgumentsRepair : public PythonRepair {
 private:
  Remedies RewriteLine(const RepairSite& site, const Tokens& tokens, Span line) const final {
    const auto call =
        FindFailed(site, tokens, line, ExpressionPattern("$function($*arguments)"), true);
    if (!call) return {};
    const python::Range function = call->holes.at("function");
    std::vector<Splice> splices =
        Edit(site, tokens, function, BindArguments(tokens, function.end, no_parameters_));
    if (splices.empty() || TreeDefines(site, ValueOrEmpty(site.values, "function"))) return {};
    return Remedies::One(site.file.value_or(TreePath()), std::move(splices));
  }

  virtual std::vector<Splice> Edit(const RepairSite& site, const Tokens& tokens,
                                   python::Range function,
                                   const std::vector<Argument>& arguments) const = 0;

  python::Signature no_parameters_;
};

// What stands between the brackets of `name = {...}` or `name = dict(...)`, if no other statement
// of the file starts by assigning that name.
std::optional<python::Range> OnlyDictionaryNamed(const Tokens& tokens, std::string_view name) {
  std::optional<python::Range> inside;
  for (python::Index at = 0; at < tokens.size(); ++at) {
    if (!tokens.Is(at, name) || !tokens.Is(at + 1, "=") ||
        !tokens.Is(at - 1, python::TokenKind::kNewline)) {
      continue;
    }
    const bool is_call = tokens.Is(at + 2, "dict");
    const python::Index bracket = is_call ? at + 3 : at + 2;
    if (inside || !tokens.Is(bracket, is_call ? "(" : "{")) return std::nullopt;
    inside = tokens.Inside(bracket);
  }
  return inside;
}

// The items of a dictionary, or of a call that makes or updates one, as if they were arguments.
std::vector<Argument> ItemsIn(const Tokens& tokens, python::Range inside) {
  std::vector<Argument> items;
  for (const python::Range item : tokens.Split(inside, ",")) {
    Argument& argument = items.emplace_back(Argument{item, {item.begin + 2, item.end}});
    if (tokens.Is(item.begin + 1, "=")) argument.parameter = tokens.Text(item.begin);
    if (tokens.Is(item.begin + 1, ":"))
      argument.parameter = tokens.StringContent(item.begin).value_or("");
    argument.has_keyword = !argument.parameter.empty();
  }
  return items;
}

// The items among which the file puts `keyword` into the dictionary that the call unpacks, if it
// does so at one place, and names that key nowhere else.
std::vector<Argument> ItemsUnpacked(const Tokens& tokens, const std::vector<Argument>& arguments,
                                    const std::string& keyword) {
  const auto unpacked = std::ranges::find_if(arguments, [&](const Argument& each) {
    return each.tokens.size() == 2 && tokens.Is(each.tokens.begin, "**");
  });
  if (unpacked == arguments.end()) return {};
  const std::string_view name = tokens.Text(unpacked->tokens.begin + 1);
  std::vector<std::vector<Argument>> places;
  if (const std::optional<python::Range> dictionary = OnlyDictionaryNamed(tokens, name))
    places.push_back(ItemsIn(tokens, *dictionary));
  for (python::Index at = 0; at < tokens.size(); ++at) {
    if (tokens.Is(at, name) && tokens.Is(at - 1, python::TokenKind::kNewline) &&
        tokens.Is(at + 1, ".") && tokens.Is(at + 2, "update") && tokens.Is(at + 3, "(")) {
      places.push_back(ItemsIn(tokens, tokens.Inside(tokens.Is(at + 4, "{") ? at + 4 : at + 3)));
    }
  }
  std::erase_if(places, [&](const std::vector<Argument>& items) {
    return std::ranges::count(items, keyword, &Argument::parameter) == 0;
  });
  if (places.size() != 1) return {};
  const python::Index key =
      std::ranges::find(places.front(), keyword, &Argument::parameter)->tokens.begin;
  for (python::Index at = 0; at < tokens.size(); ++at) {
    if (at == key || tokens.StringContent(at) != keyword) continue;
    const python::Range statement = StatementOn(tokens, {tokens[at].begin});
    for (python::Index other = statement.begin; other < statement.end; ++other)
      if (tokens.Is(other, name)) return {};
  }
  return places.front();
}

class KeywordRepair final : public ArgumentsRepair {
 public:
  explicit KeywordRepair(Fields& fields)
      : to_(fields.OptionalString("to").value_or("")),
        unless_(fields.OptionalString("unless").value_or("")) {}

  std::vector<std::string> Needs() const override { return PlaceholdersOf("{keyword}" + to_); }

 private:
  std::vector<Splice> Edit(const RepairSite& site, const Tokens& tokens, python::Range function,
                           const std::vector<Argument>& written) const override {
    const std::optional<std::string> to = site.Filled(to_);
    const std::string keyword = site.Word("keyword");
    const std::vector<Argument> arguments =
        std::ranges::count(written, keyword, &Argument::parameter) > 0
            ? written
            : ItemsUnpacked(tokens, written, keyword);
    const auto old = std::ranges::find(arguments, keyword, &Argument::parameter);
    if (!to || old == arguments.end() || !old->has_keyword ||
        (!unless_.empty() && tokens.Text(function).find(unless_) != std::string_view::npos)) {
      return {};
    }
    if (!to->empty()) {
      if (std::ranges::count(arguments, *to, &Argument::parameter) > 0) return {};
      return {Over(tokens, {old->tokens.begin, old->tokens.begin + 1},
                   ReplaceAll(tokens.Text(old->tokens.begin), keyword, *to))};
    }
    if (MayHaveEffect(tokens, old->value)) return {};
    std::vector<python::Range> items;
    std::vector<bool> stays;
    for (const Argument& argument : arguments) {
      items.push_back(argument.tokens);
      stays.push_back(&argument != &*old);
    }
    return RemoveItems(tokens, items, stays);
  }

  std::string to_;
  std::string unless_;
};

class KeywordOnlyRepair final : public ArgumentsRepair {
 public:
  std::vector<std::string> Needs() const override {
    return {"function", "most", "given", "parameters"};
  }

 private:
  // The counts may include `self`, so the arguments are found from the last one.
  std::vector<Splice> Edit(const RepairSite& site, const Tokens& tokens, python::Range /*function*/,
                           const std::vector<Argument>& arguments) const override {
    static const Pattern kNames(R"(\A\w+(?: \w+)*\z)");
    const std::string list = ValueOrEmpty(site.values, "parameters");
    const std::vector<std::string_view> names = Split(list, ' ');
    const int most = LeadingNumber(site.Word("most"));
    const int given = LeadingNumber(site.Word("given"));
    const auto end = std::ranges::find_if(
        arguments, [](const Argument& each) { return each.has_keyword || each.has_star; });
    const auto unpacks_list = [&](const Argument& each) {
      return tokens.Is(each.tokens.begin, "*");
    };
    const auto positional = end - arguments.begin();
    if (!kNames.FoundIn(list) || given > std::ssize(names) || given - most > positional ||
        given - positional > 1 || given < positional ||
        std::ranges::any_of(arguments, unpacks_list)) {
      return {};
    }
    std::vector<Splice> splices;
    for (int place = most; place < given; ++place) {
      const std::string_view name = names[static_cast<std::size_t>(place)];
      const python::Range value = (end - (given - place))->value;
      if (std::ranges::count(arguments, name, &Argument::parameter) > 0 ||
          tokens.Find(value, "for") < value.end || tokens.Find(value, ":=") < value.end) {
        return {};
      }
      const std::size_t at = tokens[value.begin].begin;
      splices.push_back({at, at, std::string(name) + "="});
    }
    return splices;
  }
};

}  // namespace

RepairEditPtr ReadKeywordRepair(Fields& fields) { return std::make_shared<KeywordRepair>(fields); }

RepairEditPtr ReadKeywordOnlyRepair(Fields& /*fields*/) {
  return std::make_shared<KeywordOnlyRepair>();
}

}  // namespace mlpatch
