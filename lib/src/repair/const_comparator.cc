// The repair "const-comparator": makes the operator() of the class that an error names const.

#include "repair/kinds.h"
#include "syntax/c/grammar.h"
#include "text/pattern.h"

namespace mlpatch {
namespace {

// The brace that opens the body of the class whose name is at `name`, or 0.
CIndex BodyOfClass(const CFile& file, CIndex name) {
  if (!IsAnyOf(file.Text(file.Previous(name)), {"struct", "class"})) return 0;
  CIndex at = file.Next(name);
  while (at != 0 && !IsAnyOf(file.Text(at), {"{", ";", "(", ")", "="})) at = file.Next(at);
  return file.Text(at) == "{" && CScopeOf(file, at) == CScope::kClass ? at : 0;
}

// The bracket of the parameters of the call operator whose keyword is at `word`, or 0.
CIndex ParametersOfCallOperator(const CFile& file, CIndex word) {
  const CIndex name = file.Next(word);
  const CIndex open = file.Next(file.Next(name));
  return file.Text(name) == "(" && file.Text(open) == "(" ? open : 0;
}

class ComparatorRepair final : public RepairEdit {
 public:
  Reach reach() const override { return Reach::kTree; }
  std::vector<std::string> Needs() const override { return {"symbol"}; }

  Remedies Propose(const RepairSite& site) const override {
    const std::string name = site.Word("symbol");
    if (name.empty()) return {};
    Found found;
    ForEachCFileWith(site, name, [&](const TreePath& path, const Source& source) {
      Search(path, source.Parsed<CFile>(), name, found);
    });
    if (found.classes.empty()) return found.is_const ? Remedies::Made() : Remedies();
    // Of several classes of this name, each is tried in turn.
    if (found.classes.size() == 1) {
      for (auto& [path, splice] : found.definitions) {
        found.classes.front().splices[path].push_back(std::move(splice));
      }
    }
    return {std::move(found.classes)};
  }

 private:
  struct Found {
    std::vector<Remedy> classes;
    // Of operators that are defined outside their class.
    std::vector<std::pair<TreePath, Splice>> definitions;
    bool is_const = false;
  };

  static void Search(const TreePath& path, const CFile& file, const std::string& name,
                     Found& found) {
    if (file.fault()) return;
    std::vector<CIndex> bodies;
    for (const CIndex use : file.Occurrences(name)) {
      if (const CIndex body = BodyOfClass(file, use)) bodies.push_back(body);
    }
    std::map<CIndex, std::vector<Splice>> by_class;
    for (const CIndex word : file.Occurrences("operator")) {
      const CIndex open = ParametersOfCallOperator(file, word);
      const auto parameters = open == 0 ? std::nullopt : ItemsInCBracket(file, open);
      if (!parameters || parameters->size() != 2) continue;
      const bool inside = std::ranges::count(bodies, file[word].enclosing) > 0;
      if (!inside && OwnerOf(file, word) != name) continue;
      const CIndex close = file[open].partner;
      if (file.Text(file.Next(close)) == "const") {
        found.is_const = true;
      } else if (Splice splice{file[close].end, file[close].end, " const"}; inside) {
        by_class[file[word].enclosing].push_back(std::move(splice));
      } else {
        found.definitions.emplace_back(path, std::move(splice));
      }
    }
    for (auto& [body, splices] : by_class) {
      const auto number = std::ranges::find(bodies, body) - bodies.begin();
      found.classes.push_back(
          {path.str() + ":" + std::to_string(number), {{path, std::move(splices)}}});
    }
  }

  // The class in `Class<T>::operator`.
  static std::string_view OwnerOf(const CFile& file, CIndex word) {
    if (file.Text(file.Previous(word)) != "::") return {};
    const CIndex last = file.Previous(file.Previous(word));
    return file.Text(file.Text(last) == ">" ? file.Previous(OpeningAngleOf(file, last)) : last);
  }
};

}  // namespace

RepairEditPtr ReadComparatorRepair(Fields& /*fields*/) {
  return std::make_shared<ComparatorRepair>();
}

}  // namespace mlpatch
