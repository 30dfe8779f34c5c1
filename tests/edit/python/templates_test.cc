#include <gtest/gtest.h>

#include <string>

#include "edit/python/edits.h"

namespace mlpatch::python {
namespace {

Trial Calls() {
  return {R"toml(kind = 'python-calls'
since = 'lib 2'
[[calls]]
function = 'lib.among'
parameters = 'a, b, unique=False, invert=False'
with = '{lib.isin}({a}, {b}, {...}).ravel()'
[[calls]]
function = 'lib.array'
parameters = 'x, copy=True, order=None'
values = { copy = 'True' }
keep = true
[[calls]]
function = 'lib.array'
parameters = 'x, copy=True, order=None'
values = { copy = 'False|0' }
with = '{lib.asarray}({x}, {...})'
drop = 'copy'
[[calls]]
function = 'lib.array'
decline = 'copy is not a constant'
[[calls]]
function = 'lib.parse'
parameters = 'text, count=-1, sep=""'
absent = 'sep'
with = '{lib.raw.read}({n=count}, data={text})'
[[calls]]
function = 'lib.span'
parameters = 'low, high=1'
with = '{high} - {low}.real'
[[calls]]
function = 'lib.square'
parameters = 'x'
with = 'pow({x}, 1) * {x}'
[[calls]]
function = 'lib.twice'
parameters = 'x'
with = '{helper}({x})'
helper = """
def _twice(x):
    return 2 * x
"""
)toml"};
}

// The line that `line` becomes below `import lib`.
std::string After(const std::string& line) {
  const std::string result = Calls().On("import lib\n" + line + "\n");
  return result.starts_with("import lib\n") ? result.substr(11, result.size() - 12) : result;
}

Trial Helpers() {
  return {R"toml(kind = 'python-rename'
since = 'python 3.12'
drop_unused = true
removed = { imp = 'use importlib', 'lib.old' = 'gone', 'lib.gone' = 'gone' }
[helpers]
'imp.load' = """
def _load(path):
    return open(path)
"""
)toml"};
}

const char* const kLoad = "def _load(path):\n    return open(path)\n";

TEST(PythonCalls, BindsArgumentsByPositionAndByKeyword) {
  EXPECT_EQ(After("lib.among(x, y)"), "lib.isin(x, y).ravel()");
  EXPECT_EQ(After("lib.among(b=y, a=x + 1)"), "lib.isin(x + 1, y).ravel()");
  EXPECT_EQ(After("lib.among(x, y, True, invert = z, **k)"),
            "lib.isin(x, y, True, invert = z, **k).ravel()");
  EXPECT_EQ(After("lib.among(x)"), "same declined 2");
  EXPECT_EQ(After("lib.among(*pair)"), "same declined 2");
  EXPECT_EQ(After("f(lib.among), other.among(x, y)"), "same");
}

TEST(PythonCalls, TakesTheFirstRowThatFits) {
  EXPECT_EQ(After("lib.array(x), lib.array(x, True), lib.array(*x)"), "same");
  EXPECT_EQ(After("lib.array(x, copy=False)"), "lib.asarray(x)");
  EXPECT_EQ(After("lib.array(x, 0, 'C')"), "lib.asarray(x, order='C')");
  EXPECT_EQ(After("lib.array(x, 0, *more)"), "same declined 2");
  EXPECT_EQ(After("lib.array(x, copy=flag)"), "same declined 2");
  EXPECT_EQ(After("lib.parse(t, sep=' ')"), "same");
  EXPECT_EQ(After("lib.parse(t, **options)"), "same declined 2");
}

TEST(PythonCalls, LeavesOutAKeywordThatIsNotPassed) {
  EXPECT_EQ(After("lib.parse(t)"), "import lib.raw\nlib.raw.read(data=t)");
  EXPECT_EQ(After("lib.parse(t, 3)"), "import lib.raw\nlib.raw.read(n=3, data=t)");
  EXPECT_EQ(After("lib.parse(t, other=3)"), "same declined 2");
}

TEST(PythonCalls, BracketsWhatWouldBindDifferently) {
  EXPECT_EQ(After("y = lib.span(a + b, c[0].d)"), "y = c[0].d - (a + b).real");
  EXPECT_EQ(After("y = 2 * lib.span(1)"), "y = 2 * ((1) - (1).real)");
  EXPECT_EQ(After("lib.span(a\n  .b)"), "(1) - (a\n  .b).real");
  EXPECT_EQ(After("lib.parse(a for a, b in c)"),
            "import lib.raw\nlib.raw.read(data=(a for a, b in c))");
}

TEST(PythonCalls, ComputesEachEffectOnceAndInOrder) {
  EXPECT_EQ(After("lib.square(x.y)"), "pow(x.y, 1) * x.y");
  EXPECT_EQ(After("lib.square(next(x))"), "same declined 2");
  EXPECT_EQ(After("lib.span(f(), g())"), "same declined 2");
  EXPECT_EQ(After("pow = 3; lib.square(x)"), "same declined 2");
}

TEST(PythonCalls, RewritesACallInsideAnother) {
  EXPECT_EQ(After("lib.among(lib.among(a, b), [lib.array(c, 0)]), lib.array(d, 0)"),
            "lib.isin(lib.isin(a, b).ravel(), [lib.asarray(c)]).ravel(), lib.asarray(d)");
  EXPECT_EQ(Calls().On("import lib\nlib.array(lib.array(c, 0), flag)\n"),
            "import lib\nlib.array(lib.asarray(c), flag)\n declined 2");
}

TEST(PythonCalls, LosesNoComment) {
  EXPECT_EQ(After("lib.among(x,  # why\n          y)"), "lib.isin(x,  # why\n          y).ravel()");
  EXPECT_EQ(After("lib.array(x,  # why\n  copy=False)"), "same declined 2");
}

TEST(PythonCalls, LeavesAFallbackAlone) {
  EXPECT_EQ(After("if hasattr(lib, 'among'):\n  lib.among(x, y)"), "same");
  EXPECT_EQ(After("try:\n  lib.isin(x, y)\nexcept AttributeError:\n  lib.among(x, y)"), "same");
}

TEST(PythonCalls, CallsAHelper) {
  EXPECT_EQ(After("lib.twice(x=1)"), "\n\ndef _twice(x):\n    return 2 * x\n\n\n_twice(1)");
}

TEST(PythonCalls, RejectsABadRow) {
  for (const char* row :
       {"with = '{y}'", "with = 'f({x}'", "with = '1 + {x=}'", "with = '{helper}()'",
        "keep = true, given = 'y'", "with = '1', drop = 'y'"}) {
    const Trial trial{
        std::string("kind = 'python-calls'\ncalls = [{ function = 'a.b', parameters = 'x', ") +
        row + " }]"};
    EXPECT_THROW(trial.Read(), Error) << row;
  }
}

TEST(PythonHelpers, DefinesAHelperOnceBelowTheImports) {
  EXPECT_EQ(
      Helpers().On("import os\nimport imp\n\n# why\n@d\ndef f():\n  imp.load(a), imp.load\n"),
      std::string("import os\n\n\n") + kLoad + "\n\n# why\n@d\ndef f():\n  _load(a), _load\n");
  EXPECT_EQ(Helpers().On(std::string(kLoad) + "import imp\nimp.load(a)\n"),
            std::string(kLoad) + "_load(a)\n");
}

TEST(PythonHelpers, BindsAnImportedNameToTheHelper) {
  EXPECT_EQ(Helpers().On("#!/bin/python\nfrom imp import load as read\nread(a)\n"),
            std::string("#!/bin/python\n") + kLoad + "\n\nread = _load\nread(a)\n");
}

TEST(PythonHelpers, DeclinesWhereANameMeansSomethingElse) {
  EXPECT_EQ(Helpers().On("import imp\n_load = imp.load\n"), "same declined 1 declined 2");
  EXPECT_EQ(Helpers().On("import imp\nfrom gzip import open\nimp.load(a)\n"),
            "same declined 1 declined 3");
}

TEST(PythonHelpers, BringsTheHelpersThatAHelperCalls) {
  const std::string keys = "kind = 'python-rename'\n[helpers]\n'lib.one' = 'def _a(): _b()'\n";
  EXPECT_EQ(Trial{keys + "'lib.two' = 'def _b(): pass'"}.On("import lib\nlib.one()\n"),
            "import lib\n\n\ndef _a(): _b()\n\n\ndef _b(): pass\n\n\n_a()\n");
  EXPECT_THROW(Trial{keys + "'lib.two' = 'def _b(): _a()'"}.Read(), Error);
}

TEST(PythonUnusedImports, DropsOnlyWhatNothingReads) {
  EXPECT_EQ(Helpers().On("import os, imp\nfrom lib import old, new\nx.old\n"),
            "import os\nfrom lib import new\nx.old\n");
  EXPECT_EQ(Helpers().On("from lib.gone import a as b\nimport lib.gone.c\nlib.new\n"),
            "import lib\nlib.new\n");
  EXPECT_EQ(Helpers().On("from lib import old\nold()\n"), "same declined 1");
  EXPECT_EQ(Helpers().On("import lib.gone\nlib.gone.f()\n"), "same declined 1 declined 2");
  EXPECT_EQ(Helpers().On("from lib import old\n__all__ = ['old']\n"), "same declined 1");
  EXPECT_EQ(Helpers().On("from lib.gone import *\n"), "same declined 1");
  EXPECT_EQ(Helpers().At("p/__init__.py").On("from lib import old\n"), "same declined 1");
}

TEST(PythonKeywords, NamesPositionalArguments) {
  const Trial trial{
      "kind = 'python-keywords'\ncalls = [{ function = 'lib.fit', by_keyword = ['a', 'b'], "
      "position = 2 }]"};
  EXPECT_EQ(trial.On("import lib\nlib.fit(x, 1, g(2), c=3)\n"),
            "import lib\nlib.fit(x, a=1, b=g(2), c=3)\n");
  EXPECT_EQ(trial.On("import lib\nlib.fit(x, a=1)\n"), "same");
  EXPECT_EQ(trial.On("import lib\nlib.fit(x, 1, 2, 3)\nlib.fit(x, 1, *y)\n"),
            "same declined 2 declined 3");
}

TEST(PythonCalls, ReachesTheBaseOfAClass) {
  const Trial trial{R"toml(kind = 'python-calls'
subclasses = true
calls = [{ function = 'lib.Base', parameters = 'a, loud', given = 'loud', with = '{function}({...})', drop = 'loud' }]
)toml"};
  EXPECT_EQ(trial.On("from lib import Base\nclass A(Base):\n  def f(s): super(A, s).__init__(1, "
                     "v)\nBase(1, loud=v)\n"),
            "from lib import Base\nclass A(Base):\n  def f(s): super(A, s).__init__(1)\nBase(1)\n");
  EXPECT_EQ(trial.On("import lib\nclass A(B, lib.Base):\n  def f(s): super().__init__(1, v)\n"),
            "same");
  EXPECT_EQ(
      trial.On(
          "import lib\nclass A(lib.Base):\n  class B(C):\n    def f(s): super().__init__(1, v)\n"),
      "same");
}

TEST(PythonRename, RenamesCTypesOnlyIfAsked) {
  const std::string keys = "kind = 'python-rename'\ntable = { 'numpy.int_t' = 'numpy.intp_t' }\n";
  const std::string code = "cimport numpy as np\ncdef np.int_t n = <np.int_t>m\n";
  EXPECT_EQ((Trial{keys, "a.pyx"}.On(code)), "same");
  EXPECT_EQ((Trial{keys + "c_types = true", "a.pyx"}.On(code)),
            "cimport numpy as np\ncdef np.intp_t n = <np.intp_t>m\n");
}

}  // namespace
}  // namespace mlpatch::python
