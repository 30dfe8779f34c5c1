#ifndef MLPATCH_REPAIR_KINDS_H_
#define MLPATCH_REPAIR_KINDS_H_

#include <string_view>

#include "repair/repair_edit.h"

namespace mlpatch {

// Reads the edit whose kind is the value of `key`, and that kind's other keys. Null for "none".
RepairEditPtr ReadRepairEdit(Fields& fields, std::string_view key);

RepairEditPtr ReadIncludeRepair(Fields& fields);
RepairEditPtr ReadTemplateKeywordRepair(Fields& fields);
RepairEditPtr ReadLineRepair(Fields& fields);
RepairEditPtr ReadComparatorRepair(Fields& fields);
RepairEditPtr ReadOpenMpRepair(Fields& fields);
RepairEditPtr ReadDeclarationRepair(Fields& fields);
RepairEditPtr ReadExpressionRepair(Fields& fields);
RepairEditPtr ReadKeywordRepair(Fields& fields);
RepairEditPtr ReadKeywordOnlyRepair(Fields& fields);
RepairEditPtr ReadStringRepair(Fields& fields);
RepairEditPtr ReadDecoratorRepair(Fields& fields);
RepairEditPtr ReadRegenerationRepair(Fields& fields);
RepairEditPtr ReadFlagRepair(Fields& fields);

}  // namespace mlpatch

#endif  // MLPATCH_REPAIR_KINDS_H_
