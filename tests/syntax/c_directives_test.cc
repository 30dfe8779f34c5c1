#include <gtest/gtest.h>

#include <random>
#include <string>
#include <vector>

#include "syntax/c/file.h"

namespace mlpatch {
namespace {

// All that does not depend on the tokens of the code.
std::string DescribeDirectives(const CFile& file) {
  std::string text = file.fault() ? file.fault()->reason : "";
  for (const CDirective& directive : file.directives()) {
    text += "\n" + std::to_string(directive.span.begin) + "-" + std::to_string(directive.span.end) +
            " in " + std::to_string(directive.branch) + " ";
    text += directive.header.In(file.text());
    for (CIndex token = directive.first; token < directive.end; ++token) text += file.Text(token);
  }
  return text;
}

TEST(CDirectivesOnly, OverlooksWhatCommentsStringsAndContinuedLinesHide) {
  const Source source(
      "x = 1; /*\n#include <a.h>\n*/ y = R\"(\n#include <b.h>\n)\";\n"
      "// note \\\n#include <c.h>\nz = \"/*\";\n  #include <d.h>\n");
  const CDirectivesOnly file(source);
  ASSERT_EQ(file.directives().size(), 2U);
  EXPECT_EQ(file.directives()[1].header.In(file.text()), "d.h");
}

TEST(CDirectivesOnly, AgreesWithTheWholeFile) {
  const std::vector<std::string> parts = {"\n",         "\n",
                                          "\n",         "\\\n",
                                          "\\ \n",      "\\",
                                          " ",          "a",
                                          "1",          "(",
                                          "#",          "\"",
                                          "'",          "/*",
                                          "*/",         "//",
                                          "R\"(",       ")\"",
                                          "#if A",      "#else",
                                          "#endif",     "#include <a.h>",
                                          "#define B 1"};
  std::mt19937 random(3);
  for (int round = 0; round < 5000; ++round) {
    std::string text;
    for (unsigned count = random() % 24; count > 0; --count) text += parts[random() % parts.size()];
    const Source source(text);
    ASSERT_EQ(DescribeDirectives(CDirectivesOnly(source)), DescribeDirectives(CFile(source)))
        << text;
  }
}

}  // namespace
}  // namespace mlpatch
