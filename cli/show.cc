#include "command.h"

namespace mlpatch::cli {

void AddShow(CLI::App& app, Invocation& invocation) {
  CLI::App& command = AddCommand(
      app, invocation, "show", "Explain one fix or advice", {"mlpatch show tensorflow/eigen-half"},
      [&invocation] {
        const Options& options = invocation.options;
        const std::string& id = options.fixes.front();
        Print(id.starts_with("advice/") || id.starts_with("repair/")
                  ? Render(ListAdvice(options).front(), invocation.style)
                  : Render(ListFixes(options).front(), invocation.style));
        return kExitFine;
      },
      false);
  command.add_option("ID", invocation.options.fixes, "The id of the fix or advice")
      ->required()
      ->expected(1)
      ->type_name("");
  AddCatalogFlag(command, invocation);
}

}  // namespace mlpatch::cli
