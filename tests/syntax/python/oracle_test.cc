#include <gtest/gtest.h>

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <fstream>
#include <iostream>
#include <iterator>
#include <map>
#include <string>
#include <vector>

#include "support/command.h"
#include "support/scratch.h"
#include "syntax/python/module.h"
#include "syntax/python/random_program.h"
#include "syntax/source.h"
#include "text/lines.h"

namespace mlpatch::python {
namespace {

std::string RoleOf(const Module& module, Index at) {
  const Usage& usage = module.usages[at];
  switch (usage.role) {
    case Role::kLoad: {
      if (usage.in_pattern || module.tokens.Is(at, "__class__")) return "load";
      int depth = 0;
      for (Index scope = module.OwnerOf(module.tokens.Text(at), usage.scope); scope != 0;
           scope = module.scopes[scope].parent) {
        ++depth;
      }
      return "load " + std::to_string(depth);
    }
    case Role::kStore:
      return "store";
    case Role::kDelete:
      return "delete";
    case Role::kAttribute:
      return "attribute";
    case Role::kChangedAttribute:
      return "changed";
    case Role::kKeywordArgument:
      return "keyword";
    default:
      return {};
  }
}

// In the form that cpython_oracle.py prints.
std::vector<std::string> Describe(const Module& module) {
  const Tokens& tokens = module.tokens;
  std::map<Index, std::string> imports;
  for (const Import& import : module.imports) {
    if (!import.is_star()) imports[import.bound_token()] = "import " + import.BoundPath();
  }
  std::vector<std::string> lines = {"tokens"};
  for (Index at = 0; at < tokens.size(); ++at) {
    if (tokens.Is(at, TokenKind::kNewline)) continue;
    const std::string begin = std::to_string(tokens[at].begin);
    if (!tokens.InFormattedString(at)) {
      const bool is_string = tokens.Is(at, TokenKind::kOpen) && tokens.Text(at).size() > 1;
      const bool ends_string =
          tokens.Is(at, TokenKind::kClose) && tokens.Text(tokens[at].partner).size() > 1;
      if (!ends_string) lines.front().append(" ").append(begin);
      if (!is_string) lines.front().append(" ").append(std::to_string(tokens[at].end));
    }
    const std::string role = imports.contains(at) ? imports[at] : RoleOf(module, at);
    if (!role.empty()) lines.emplace_back(begin).append(" ").append(role);
  }
  return lines;
}

struct Tally {
  std::size_t files = 0;
  std::size_t declined = 0;
  std::size_t names = 0;
};

void CompareFile(const std::string& path, const std::vector<std::string>& expected, Tally& tally) {
  std::ifstream stream(path, std::ios::binary);
  const std::string bytes(std::istreambuf_iterator<char>(stream), {});
  const Source source(bytes);
  ++tally.files;
  try {
    const std::vector<std::string> found = Describe(Module(source.text(), Dialect::kPython));
    tally.names += found.size() - 1;
    const auto [ours, theirs] =
        std::mismatch(found.begin(), found.end(), expected.begin(), expected.end());
    if (ours == found.end() && theirs == expected.end()) return;
    const std::string line = ours == found.end() ? "0" : ours->substr(0, 60);
    ADD_FAILURE() << path << ": '" << line << "' where CPython has '"
                  << (theirs == expected.end() ? "" : theirs->substr(0, 60))
                  << "', at: " << source.text().substr(std::strtoul(line.c_str(), nullptr, 10), 60);
  } catch (const Fault& fault) {
    ++tally.declined;
    std::cout << path << ":" << source.LineOf(fault.offset) << ": " << fault.reason << "\n";
  }
}

void CompareWithCPython(const std::vector<std::string>& paths, Tally& tally) {
  const Finished oracle =
      RunCommand({"python3", SourcePath("tests/syntax/python/cpython_oracle.py").string()}, {},
                 Join(paths, "\n"));
  ASSERT_EQ(oracle.status, 0) << oracle.err;
  std::map<std::string, std::vector<std::string>> expected;
  std::string path;
  for (const std::string_view line : Split(oracle.out, '\n')) {
    if (line.starts_with("file ")) {
      path = line.substr(5);
    } else if (!line.empty()) {
      expected[path].emplace_back(line);
    }
  }
  for (const auto& [each, lines] : expected) CompareFile(each, lines, tally);
}

TEST(PythonOracle, AgreesWithCPythonOnRandomPrograms) {
#ifdef _WIN32
  GTEST_SKIP() << "the oracle needs python3";
#endif
  // From 3.14 on, symtable puts annotations into scopes of their own.
  const char* const is_unfit = "import sys; sys.exit(not (3, 11) <= sys.version_info < (3, 14))";
  if (RunCommand({"python3", "-c", is_unfit}).status != 0) {
    GTEST_SKIP() << "the oracle needs Python 3.11 to 3.13";
  }
  const Scratch folder;
  std::vector<std::string> paths;
  for (std::uint32_t seed = 0; seed < 600; ++seed) {
    const std::string name = std::to_string(seed) + ".py";
    folder.Write(name, RandomProgram(seed));
    paths.push_back(folder.Name(name));
  }
  Tally tally;
  CompareWithCPython(paths, tally);
  EXPECT_GT(tally.files, 200U);
  EXPECT_EQ(tally.declined, 0U);
}

// MLPATCH_PYTHON_FILES names a file that lists real files, one a line.
TEST(PythonOracle, DISABLED_AgreesWithCPythonOnListedFiles) {
  const char* list = std::getenv("MLPATCH_PYTHON_FILES");
  ASSERT_NE(list, nullptr);
  std::ifstream stream(list);
  Tally tally;
  while (stream) {
    std::vector<std::string> paths;
    for (std::string path; paths.size() < 100 && std::getline(stream, path);) paths.push_back(path);
    CompareWithCPython(paths, tally);
  }
  std::cout << tally.files << " files, " << tally.declined << " declined, " << tally.names
            << " names\n";
  EXPECT_LT(tally.declined * 100, tally.files);
}

}  // namespace
}  // namespace mlpatch::python
