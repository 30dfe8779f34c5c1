#include <fmt/format.h>

#include "support/command.h"
#include "support/workshop.h"

namespace mlpatch {
namespace {

// One of GNU's tools for AArch64, under Debian's name or conda's.
std::string CrossTool(const std::string& name) {
  const std::string debian = "aarch64-linux-gnu-" + name;
  return RunCommand({debian, "--version"}).status == 0 ? debian : "aarch64-conda-linux-gnu-" + name;
}

// The machine code of kernel.S, or the assembler's complaint.
std::string MachineCode(const Scratch& tree, std::vector<std::string> assembler) {
  assembler.insert(assembler.end(), {"kernel.S", "-o", "kernel.o"});
  const Finished assembled = RunCommand(assembler, tree.path());
  if (assembled.status != 0) return assembled.err;
  RunCommand({CrossTool("objcopy"), "-O", "binary", "-j", ".text", "kernel.o", "kernel.bin"},
             tree.path());
  return tree.Read("kernel.bin");
}

void ExpectGnuToMatchLlvmOnceFixed(const std::string& kernel, std::size_t instructions) {
  const Scratch tree(Files{{"kernel.S", kernel}});
  const std::string llvm = MachineCode(tree, {"llvm-mc", "-triple=aarch64", "-filetype=obj"});
  ASSERT_EQ(llvm.size(), 4 * instructions) << llvm;
  EXPECT_THAT(MachineCode(tree, {CrossTool("as")}), testing::HasSubstr("operand mismatch"));
  Apply(tree.path(), {.sync = false});
  EXPECT_EQ(MachineCode(tree, {CrossTool("as")}), llvm);
}

TEST(NeonMov, MakesTheFixtureAssembleToWhatLlvmMadeOfIt) {
  ExpectGnuToMatchLlvmOnceFixed(
      ReadFolder(SourcePath("fixtures/any/aarch64-neon-mov/arrangements/before")).at("kernel.S"),
      12);
}

TEST(NeonMov, KeepsTheEncodingOfEveryArrangementAndRegisterPair) {
  std::string kernel;
  for (const char* arrangement : {"8h", "4s", "2d", "4h", "2s", "1d"}) {
    for (int pair = 0; pair < 1024; ++pair) {
      kernel += fmt::format("mov v{0}.{2}, v{1}.{2}\n", pair / 32, pair % 32, arrangement);
    }
  }
  ExpectGnuToMatchLlvmOnceFixed(kernel, std::size_t{6} * 1024);
}

}  // namespace
}  // namespace mlpatch
