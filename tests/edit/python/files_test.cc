#include <gtest/gtest.h>

#include <string>

#include "edit/python/edits.h"
#include "support/command.h"

namespace mlpatch::python {
namespace {

TEST(PythonModules, FollowsNamesThroughTheModulesOfTheTree) {
  EXPECT_EQ(Renames()
                .Beside({{"util.py", "from base import *\n"},
                         {"base.py", "import numpy as N\nfrom util import *\n"}})
                .On("from util import *\nx = N.float\n"),
            "from util import *\nx = float\n");
  EXPECT_EQ(Renames()
                .Beside({{"p/util.py", "import numpy as np\n"}})
                .At("p/q/a.py")
                .On("from ..util import np\nx = np.float\n"),
            "from ..util import np\nx = float\n");
  EXPECT_EQ(Renames()
                .Beside({{"src/util.py", "import numpy as np\n"}})
                .On("import util\nx = util.np.float\n"),
            "import util\nx = float\n");
  EXPECT_EQ(
      Renames().Beside({{"util.py", "from numpy import *\n"}}).On("from util import *\nx = Inf\n"),
      "from util import *\nx = inf\n");
  EXPECT_EQ(Renames()
                .Beside({{"util.py", "import torch as np\n"}})
                .On("from util import *\nx = np.float\n"),
            "same");
  EXPECT_EQ(Renames()
                .Beside({{"util.py", "__all__ = [\"f\"]\nfloat = f = 1\n"}})
                .On("import numpy as np\nfrom util import *\nx = np.float\n"),
            "import numpy as np\nfrom util import *\nx = float\n");
}

TEST(PythonModules, LeavesALibraryThatIsInTheTree) {
  EXPECT_EQ(Renames()
                .Beside({{"numpy/__init__.py", ""}})
                .At("numpy/a.py")
                .On("import numpy as np\nx = np.float\n"),
            "same");
  EXPECT_EQ(Renames()
                .Beside({{"vendor/torch/__init__.py", ""}, {"vendor/torch/_six.py", ""}})
                .On("from torch._six import inf\n"),
            "same");
  EXPECT_EQ(Renames()
                .Beside({{"numpy/__init__.py", "inf = 1\n"}})
                .On("import numpy as np\nx = np.float\n"),
            "import numpy as np\nx = float\n");
  EXPECT_EQ(Renames()
                .Beside({{"p/__init__.py", ""}, {"p/collections.py", "Mapping = 1\n"}})
                .At("p/a.py")
                .On("from collections import Mapping\n"),
            "from collections.abc import Mapping\n");
}

TEST(PythonModules, LeavesTheTestsOfTheProjectThatBuildsTheLibrary) {
  const std::string text = "import numpy as np\nx = np.float\n";
  const std::string edited = "import numpy as np\nx = float\n";
  for (const std::string script : {"lib/setup.py", "lib/pyproject.toml"}) {
    for (const std::string package : {"lib/numpy/__init__.py", "lib/src/numpy/__init__.py"}) {
      const Trial trial = Renames().Beside({{script, ""}, {package, ""}});
      EXPECT_EQ(trial.At("lib/test/unit/a.py").On(text), "same");
      EXPECT_EQ(trial.At("app/a.py").On(text), edited);
    }
  }
  EXPECT_EQ(Renames()
                .Beside({{"setup.py", ""}, {"p/__init__.py", ""}, {"p/numpy/__init__.py", ""}})
                .At("p/a.py")
                .On(text),
            edited);
}

TEST(PythonModules, TakesAnInstalledPackageForATree) {
  const Scratch site({{"site-packages/toy/__init__.py", ""},
                      {"site-packages/toy/util.py", "import numpy as np\n"},
                      {"site-packages/toy/a.py", "from toy.util import *\nx = np.float\n"},
                      {"site-packages/numpy/__init__.py", ""},
                      {"site-packages/numpy/a.py", "import numpy as np\nx = np.float\n"}});
  for (const std::string package : {"toy", "numpy"}) {
    EXPECT_EQ(
        RunMlpatch({"apply", site.Name("site-packages/" + package), "--with", "numpy=2.3"}).status,
        0);
  }
  EXPECT_EQ(site.Read("site-packages/toy/a.py"), "from toy.util import *\nx = float\n");
  EXPECT_EQ(site.Read("site-packages/numpy/a.py"), "import numpy as np\nx = np.float\n");
}

TEST(PythonFiles, ReadsPython2) {
  EXPECT_EQ(Renames().On("import numpy as np\ntry:\n\tprint >>f, `np.float`, 1L, ur\"x\"\nexcept "
                         "IOError, error:\n        exec \"x\" in y\n"),
            "import numpy as np\ntry:\n\tprint >>f, `float`, 1L, ur\"x\"\nexcept IOError, error:\n "
            "       exec \"x\" in y\n");
}

TEST(PythonFiles, EditsCythonValuesAndNotTypes) {
  EXPECT_EQ(
      Renames().At("a.pyx").On(
          "cimport numpy as np\ncdef inline np.float f(np.ndarray[np.float, ndim=1] a, int n=1) "
          "nogil:\n  cdef double x = np.float(1), y\n  return <np.float>x + sizeof(np.float)\n"),
      "cimport numpy as np\ncdef inline np.float f(np.ndarray[np.float, ndim=1] a, int n=1) "
      "nogil:\n  cdef double x = float(1), y\n  return <np.float>x + sizeof(np.float)\n");
  EXPECT_EQ(Renames().At("a.pyx").On("from numpy cimport Inf\n"),
            "from numpy cimport inf as Inf\n");
  EXPECT_EQ(Renames().At("a.pyx").Beside({{"a.pxd", "cimport numpy as np\n"}}).On("x = np.Inf\n"),
            "x = np.inf\n");
}

TEST(PythonFiles, DeclinesAFileThatItCannotRead) {
  EXPECT_EQ(Renames().On("import numpy as np\nx = np.float\n<<<<<<< HEAD\n"), "same declined 2");
  EXPECT_EQ(Renames().On("import numpy as np\nx = np.float(\n"), "same declined 2");
  EXPECT_EQ(Renames().On("import numpy as np\nx = (\n"), "same");
}

TEST(PythonFiles, KeepsLineEndsAndOtherBytes) {
  EXPECT_EQ(Renames().On("\xEF\xBB\xBFimport torch\r\nx = torch._six.inf  # \xE9"),
            "\xEF\xBB\xBFimport torch\r\nimport math\r\nx = math.inf  # \xE9");
}

TEST(PythonNotebooks, TakesTheCodeCellsForOneModule) {
  EXPECT_EQ(Renames().At("a.ipynb").On(
                "{\"cells\": [{\"cell_type\": \"code\", \"source\": [\"!pip install x\\n\", "
                "\"import numpy as np\\n\"]}, {\"cell_type\": \"code\", \"source\": \"%%time\\nx = "
                "\\\"\\u00e9\\\", np.float\"}, {\"cell_type\": \"code\", \"source\": [\"%timeit -n "
                "1 np.float(1)\"]}], \"metadata\": {\"language_info\": {\"name\": \"python\"}}}"),
            "{\"cells\": [{\"cell_type\": \"code\", \"source\": [\"!pip install x\\n\", \"import "
            "numpy as np\\n\"]}, {\"cell_type\": \"code\", \"source\": \"%%time\\nx = "
            "\\\"\\u00e9\\\", float\"}, {\"cell_type\": \"code\", \"source\": [\"%timeit -n 1 "
            "float(1)\"]}], \"metadata\": {\"language_info\": {\"name\": \"python\"}}}");
  EXPECT_EQ(Renames().At("a.ipynb").On(
                "{\"cells\": [{\"cell_type\": \"code\", \"source\": [\"import torch\"]}, "
                "{\"cell_type\": \"code\", \"source\": [\"torch._six.inf\"]}], \"metadata\": "
                "{\"language_info\": {\"name\": \"python\"}}}"),
            "{\"cells\": [{\"cell_type\": \"code\", \"source\": [\"import torch\\n\",\"import "
            "math\"]}, {\"cell_type\": \"code\", \"source\": [\"math.inf\"]}], \"metadata\": "
            "{\"language_info\": {\"name\": \"python\"}}}");
  EXPECT_EQ(
      Renames().At("a.ipynb").On(
          "{\"cells\": [{\"cell_type\": \"code\", \"source\": \"import torch\\ntorch._six.inf\"}], "
          "\"metadata\": {\"language_info\": {\"name\": \"python\"}}}"),
      "{\"cells\": [{\"cell_type\": \"code\", \"source\": \"import torch\\nimport "
      "math\\nmath.inf\"}], \"metadata\": {\"language_info\": {\"name\": \"python\"}}}");
}

TEST(PythonNotebooks, LeavesOtherLanguages) {
  EXPECT_EQ(Renames().At("a.ipynb").On(
                "{\"cells\": [{\"cell_type\": \"code\", \"source\": \"import numpy as "
                "np\\nnp.float\"}], \"metadata\": {\"language_info\": {\"name\": \"julia\"}}}"),
            "same");
  EXPECT_EQ(Renames().At("a.ipynb").On(
                "{\"cells\": [{\"cell_type\": \"code\", \"source\": \"import numpy as np\\n\"}, "
                "{\"cell_type\": \"code\", \"source\": \"%%bash\\necho np.float\"}], \"metadata\": "
                "{\"language_info\": {\"name\": \"python\"}}}"),
            "same");
}

TEST(PythonNotebooks, DeclinesOnlyTheCellsThatItCannotRead) {
  EXPECT_EQ(
      Renames().At("a.ipynb").On(
          "{\"cells\": [{\"cell_type\": \"code\", \"source\": \"import numpy as np\\n\"}, "
          "{\"cell_type\": \"code\", \"source\": \"f(np.Inf\"}, {\"cell_type\": \"code\", "
          "\"source\": \"np.float\"}], \"metadata\": {\"language_info\": {\"name\": \"python\"}}}"),
      "{\"cells\": [{\"cell_type\": \"code\", \"source\": \"import numpy as np\\n\"}, "
      "{\"cell_type\": \"code\", \"source\": \"f(np.Inf\"}, {\"cell_type\": \"code\", \"source\": "
      "\"float\"}], \"metadata\": {\"language_info\": {\"name\": \"python\"}}} declined 1");
  EXPECT_EQ(Renames().At("a.ipynb").On(
                "{\"cells\": [{\"cell_type\": \"code\", \"source\": \"import numpy as "
                "np\\nnp.float\"}], \"metadata\": {\"language_info\": {\"name\": \"python\"}}"),
            "same declined 1");
}

}  // namespace
}  // namespace mlpatch::python
