#include "repair/kinds.h"

#include <array>

namespace mlpatch {

RepairEditPtr ReadRepairEdit(Fields& fields, std::string_view key) {
  struct Kind {
    std::string_view name;
    RepairEditPtr (*read)(Fields&);
  };
  static constexpr auto kKinds = std::to_array<Kind>({
      {"none", [](Fields& /*fields*/) { return RepairEditPtr(); }},
      {"include", ReadIncludeRepair},
      {"template-keyword", ReadTemplateKeywordRepair},
      {"replace-on-line", ReadLineRepair},
      {"const-comparator", ReadComparatorRepair},
      {"openmp-share", ReadOpenMpRepair},
      {"declare-function", ReadDeclarationRepair},
      {"python-expression", ReadExpressionRepair},
      {"python-keyword", ReadKeywordRepair},
      {"python-keyword-only", ReadKeywordOnlyRepair},
      {"python-string", ReadStringRepair},
      {"python-decorator", ReadDecoratorRepair},
      {"regenerate-cython", ReadRegenerationRepair},
      {"flag", ReadFlagRepair},
  });
  std::vector<std::string> names;
  names.reserve(kKinds.size());
  for (const Kind& kind : kKinds) names.emplace_back(kind.name);
  return kKinds.at(fields.Choice(key, names, 0)).read(fields);
}

}  // namespace mlpatch
