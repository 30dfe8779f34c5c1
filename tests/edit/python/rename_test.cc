#include <gtest/gtest.h>

#include <string>

#include "edit/python/edits.h"

namespace mlpatch::python {
namespace {

TEST(PythonRename, FollowsEveryKindOfAlias) {
  EXPECT_EQ(Renames().On("import os, numpy as N\nx = N.float\n"),
            "import os, numpy as N\nx = float\n");
  EXPECT_EQ(Renames().On("import numpy.linalg\nx = numpy . float\n"),
            "import numpy.linalg\nx = float\n");
  EXPECT_EQ(Renames().On("import numpy\nxp = numpy\nx = xp.float\n"),
            "import numpy\nxp = numpy\nx = float\n");
  EXPECT_EQ(Renames().On("np = __import__(\"numpy\")\nx = np.float\n"),
            "np = __import__(\"numpy\")\nx = float\n");
  EXPECT_EQ(
      Renames().On("try:\n  import numpy as np\nexcept ImportError:\n  np = None\ndef f(): return "
                   "np.float\n"),
      "try:\n  import numpy as np\nexcept ImportError:\n  np = None\ndef f(): return float\n");
  EXPECT_EQ(Renames().On("def f(): return np.float\nimport numpy as np\n"),
            "def f(): return float\nimport numpy as np\n");
  EXPECT_EQ(Renames().On("import numpy as np\nprint f\"{np.float(1):>{np.float(2)}}\"\n"),
            "import numpy as np\nprint f\"{float(1):>{float(2)}}\"\n");
}

TEST(PythonRename, FindsANameThatIsSplitAfterItsDot) {
  EXPECT_EQ(Renames().On("import numpy as np\nx = (np.\n  float)\n"),
            "import numpy as np\nx = (float)\n");
  EXPECT_EQ(Renames().On("import numpy\r\nx = (numpy.\r\n  float)\r\n"),
            "import numpy\r\nx = (float)\r\n");
  EXPECT_EQ(Renames().On("import numpy as N\nx = N.\\\n  float\n"),
            "import numpy as N\nx = float\n");
  EXPECT_EQ(Renames().On("import numpy as N\nx = N. \\\n  float\n"),
            "import numpy as N\nx = float\n");
}

TEST(PythonRename, ReachesAPackageThroughItsAliasWhereALocalNameHidesIt) {
  EXPECT_EQ(Renames().On("import collections as c\ndef f(collections): return c.Mapping\n"),
            "import collections as c\nimport collections.abc\n"
            "def f(collections): return c.abc.Mapping\n");
}

TEST(PythonRename, LeavesOtherThingsOfTheSameName) {
  EXPECT_EQ(Renames().On("import numpy as np\ndef f(np): return np.float\n"), "same");
  EXPECT_EQ(Renames().On("import numpy as np\nx = [np.float for np in y]\n"), "same");
  EXPECT_EQ(Renames().On("import numpy as np\nimport torch as np\nx = np.float\n"), "same");
  EXPECT_EQ(Renames().On("import numpy as np\nx = mx.np.float, \"np.float\"  # np.float\n"),
            "same");
  EXPECT_EQ(Renames().On("from jax import numpy as np\nx = np.float\n"), "same");
  EXPECT_EQ(Renames().On("from . import numpy\nx = numpy.float\n"), "same");
  EXPECT_EQ(Renames().On("import numpy as np\ndel np.float\n"), "same");
  EXPECT_EQ(Renames().On("import numpy as np\nfor np.Inf in x: pass\n"), "same");
}

TEST(PythonRename, DeclinesANameThatMayBeSomethingElse) {
  EXPECT_EQ(Renames().On("import numpy as np\nif gpu:\n  import cupy as np\nx = np.float\n"),
            "same declined 4");
  EXPECT_EQ(Renames().On("x = np.float\n"), "same declined 1");
  EXPECT_EQ(Renames().On("from unknown import *\nx = np.float\n"), "same declined 2");
  EXPECT_EQ(Renames().On("from numpy import *\nfrom unknown import *\nx = mat(y)\n"),
            "same declined 3");
}

TEST(PythonRename, WritesBuiltinsWhereTheNameIsTaken) {
  EXPECT_EQ(
      Renames().On("import numpy as np\ndef f(*float): return np.float\nx = np.float\n"),
      "import numpy as np\nimport builtins\ndef f(*float): return builtins.float\nx = float\n");
  EXPECT_EQ(Renames().On("import numpy as np\nfrom torch import *\nx = np.float\n"),
            "import numpy as np\nimport builtins\nfrom torch import *\nx = builtins.float\n");
  EXPECT_EQ(Renames().On("import numpy as np\nmatch x:\n  case np.float: pass\n"),
            "import numpy as np\nimport builtins\nmatch x:\n  case builtins.float: pass\n");
  EXPECT_EQ(
      Renames().On("import numpy as np\nclass A:\n  float = 1\n  def f(self): return np.float\n"),
      "import numpy as np\nclass A:\n  float = 1\n  def f(self): return float\n");
  EXPECT_EQ(Renames().On("import numpy as np\nfrom math import *\nx = np.float\n"),
            "import numpy as np\nfrom math import *\nx = float\n");
  EXPECT_EQ(Renames().On("import numpy as np\nfloat = np.float\n"),
            "import numpy as np\nfloat = float\n");
  EXPECT_EQ(Renames().On("import numpy as np\nfloat = builtins = 1\nx = np.float\n"),
            "same declined 3");
}

TEST(PythonRename, RenamesWhatAStarOfTheLibraryBrought) {
  EXPECT_EQ(Renames().On("from numpy import *\nx = mat(Inf), float\n"),
            "from numpy import *\nx = asmatrix(inf), float\n");
  EXPECT_EQ(Renames().On("from numpy import *\ninf = 1\nx = Inf, round_(1)\n"),
            "from numpy import *\nimport numpy\ninf = 1\nx = numpy.inf, numpy.round(1)\n");
  EXPECT_EQ(Renames().On("from numpy import *\ndef f(mat): return mat\n"), "same");
}

TEST(PythonRename, ImportsTheNewModuleBesideTheOldOne) {
  EXPECT_EQ(Renames().On("def f():\n\timport scipy.misc  # late\n\treturn scipy.misc.comb\n"),
            "def f():\n\timport scipy.misc  # late\n\timport scipy.special\n\treturn "
            "scipy.special.comb\n");
  EXPECT_EQ(Renames().On("import torch; x = torch._six.inf\n"),
            "import torch; import math; x = math.inf\n");
  EXPECT_EQ(Renames().On("import torch, math as m\nx = torch._six.inf\n"),
            "import torch, math as m\nx = m.inf\n");
  EXPECT_EQ(Renames().On("from PIL import Image\nx = Image.ANTIALIAS\n"),
            "from PIL import Image\nx = Image.Resampling.LANCZOS\n");
  EXPECT_EQ(Renames().On("\"\"\"Doc.\"\"\"\nfrom __future__ import division\nif a: import "
                         "torch\nelse: import torch\nx = torch._six.inf\n"),
            "\"\"\"Doc.\"\"\"\nfrom __future__ import division\nimport math\nif a: import "
            "torch\nelse: import torch\nx = math.inf\n");
  EXPECT_EQ(Renames().On("import math\ndef f():\n  math.sin(1)\n  import torch\n  math = 2\n  "
                         "return torch._six.inf\n"),
            "same declined 6");
  EXPECT_EQ(Renames().On("import torch\ndef f(str): return torch._six.strings\n"),
            "same declined 2");
}

TEST(PythonRename, KeepsALibraryOptionalThatAnotherModuleHandsOn) {
  const std::string guarded = "try: import scipy.special\nexcept ImportError: pass\n";
  for (const std::string compat :
       {"try:\n  import scipy.misc\nexcept ImportError:\n  scipy = None\n",
        "scipy = None\nif found:\n  import scipy.misc\n"}) {
    const Trial trial = Renames().Beside({{"compat.py", compat}});
    EXPECT_EQ(trial.On("from compat import scipy\ndef f(): return scipy.misc.comb\n"),
              "from compat import scipy\n" + guarded + "def f(): return scipy.special.comb\n");
    EXPECT_EQ(trial.On("from compat import *\ndef f(): return scipy.misc.comb\n"),
              "from compat import *\n" + guarded + "def f(): return scipy.special.comb\n");
    EXPECT_EQ(trial.On("import compat\ndef f(): return compat.scipy.misc.comb\n"),
              "import compat\n" + guarded + "def f(): return scipy.special.comb\n");
    EXPECT_EQ(trial.On("def f():\n\tfrom compat import scipy\n\treturn scipy.misc.comb\n"),
              "def f():\n\tfrom compat import scipy\n\ttry: import scipy.special\n"
              "\texcept ImportError: pass\n\treturn scipy.special.comb\n");
    EXPECT_EQ(trial.On("from compat import scipy\n" + guarded + "def f(): scipy.misc.comb\n"),
              "from compat import scipy\n" + guarded + "def f(): scipy.special.comb\n");
    EXPECT_EQ(trial.On("from compat import scipy; f = lambda: scipy.misc.comb\n"),
              "same declined 1");
  }
  EXPECT_EQ(Renames()
                .Beside({{"compat.py", "import scipy.misc\n"}})
                .On("from compat import scipy\nx = scipy.misc.comb\n"),
            "from compat import scipy\nimport scipy.special\nx = scipy.special.comb\n");
  EXPECT_EQ(Renames().On("import scipy.misc\ndef f():\n  s = scipy\n  return s.misc.comb\n"),
            "import scipy.special\nimport scipy.misc\ndef f():\n  s = scipy\n  return "
            "scipy.special.comb\n");
}

TEST(PythonRename, KeepsTheNamesThatImportsBind) {
  EXPECT_EQ(Renames().On("from numpy import Inf, mat as m, zeros\n"),
            "from numpy import inf as Inf, asmatrix as m, zeros\n");
  EXPECT_EQ(Renames().On("from collections import Mapping, Sized\n"),
            "from collections.abc import Mapping, Sized\n");
  EXPECT_EQ(Renames().On("from collections import Mapping, deque, Sized  # noqa\n"),
            "from collections import deque  # noqa\nfrom collections.abc import Mapping, Sized\n");
  EXPECT_EQ(
      Renames().On("from collections import (\n  deque,\n  Mapping,\n  Counter,\n)\n"),
      "from collections import (\n  deque,\n  Counter,\n)\nfrom collections.abc import Mapping\n");
  EXPECT_EQ(Renames().On("from collections import (Mapping,  # why\n  deque)\n"),
            "from collections import (# why\n  deque)\nfrom collections.abc import Mapping\n");
  EXPECT_EQ(Renames().On("if x: from torch._six import inf, strings\n"),
            "if x: from math import inf; strings = (str, bytes)\n");
  EXPECT_EQ(Renames().On("from torch._six import (strings,  # why\n)\n"),
            "# why\nstrings = (str, bytes)\n");
  EXPECT_EQ(Renames().On("from PIL.Image import ANTIALIAS\n"), "same declined 1");
}

TEST(PythonRename, MovesModules) {
  EXPECT_EQ(Renames().On("import vision.tensor\nx = vision.tensor.f\n"),
            "import vision._tensor\nx = vision._tensor.f\n");
  EXPECT_EQ(Renames().On("from vision import tensor\n"), "from vision import _tensor as tensor\n");
  EXPECT_EQ(Renames().On("from vision.tensor import *\nx = f()\n"),
            "from vision._tensor import *\nx = f()\n");
  EXPECT_EQ(Renames().On("from vision.tensor.sub import a, b\n"),
            "from vision._tensor.sub import a, b\n");
  EXPECT_EQ(Renames().On("import cPickle\ncPickle.load(f)\n"),
            "import pickle as cPickle\ncPickle.load(f)\n");
  EXPECT_EQ(Renames().On("from sklearn.externals import joblib\n"), "import joblib\n");
  EXPECT_EQ(Renames().On("import sklearn.externals.joblib\nsklearn.externals.joblib.load(f)\n"),
            "import sklearn.externals\nimport joblib\njoblib.load(f)\n");
}

TEST(PythonRename, DropsTheImportOfARemovedModuleOnceNothingNeedsIt) {
  EXPECT_EQ(Renames().On("import torch._six\nx = torch._six.strings, torch.ones\n"),
            "import torch\nx = (str, bytes), torch.ones\n");
  EXPECT_EQ(Renames().On("from torch import _six\nx = _six.inf\n"), "import math\nx = math.inf\n");
  EXPECT_EQ(Renames().On("if x:\n  import torch._six as six\n"), "if x:\n  pass\n");
  EXPECT_EQ(Renames().On("import torch._six as six\nx = six.other\n"), "same declined 1");
  EXPECT_EQ(Renames().On("from torch._six import other\n"), "same declined 1");
  EXPECT_EQ(Renames().On("import torch\nx = torch._six.other\n"), "same declined 2");
}

TEST(PythonRename, RejectsRowsThatCannotWork) {
  for (const std::string keys :
       {"", "table = { 'a.b' = 'c' }", "table = { 'a b' = 'c.d' }", "table = { 'a.b' = '= (' }",
        "table = { 'a.b' = '= x = 1' }", "table = { 'a.b' = 'a.c', 'a.c' = 'a.d' }",
        "modules = { 'a.b' = 'a.b.c' }", "since = 'numpy'\nmodules = { a = 'b' }",
        "modules = { a = 'b' }\nonly_as = 'x'\notherwise = 'y'"}) {
    EXPECT_THROW(Trial{"kind = 'python-rename'\n" + keys}.Read(), Error) << keys;
  }
}

TEST(PythonRename, ListsItsRows) {
  const auto renames =
      Trial{"kind = 'python-rename'\ntable = { 'a.b' = 'a:C.d' }\nremoved = { 'a.c' = 'x' }"}
          .Read()
          ->Renames();
  ASSERT_EQ(renames.size(), 1U);
  EXPECT_EQ(renames[0].from + " " + renames[0].to, "a.b a.C.d");
}

TEST(PythonRename, EditsOnlyTheListedForms) {
  const Trial trial{
      "kind = 'python-rename'\ntable = { 'm.old' = 'm.new' }\notherwise = 'no'\nresult_length = "
      "2\nonly_as = ['dtype=_', 'astype(_)', 'dtype == _', '_().args', '_()[0]']"};
  EXPECT_EQ(trial.On("import m\nf(dtype=m.old), x.astype(m.old), x.dtype != m.old, m.old(f)[0]\n"),
            "import m\nf(dtype=m.new), x.astype(m.new), x.dtype != m.new, m.new(f)[0]\n");
  EXPECT_EQ(trial.On("import m\ndef f():\n  s = m.old(f)\n  return s.args\ns.other\n"),
            "import m\ndef f():\n  s = m.new(f)\n  return s.args\ns.other\n");
  EXPECT_EQ(trial.On("from m import old\na, b = old(f)\n"),
            "from m import new as old\na, b = old(f)[:2]\n");
  EXPECT_EQ(trial.On("import m\nisinstance(x, m.old)\n"), "same declined 2");
  EXPECT_EQ(trial.On("import m\ns = m.old(f)\ng(s)\n"), "same declined 2");
  EXPECT_EQ(trial.On("from m import old\nold(f).args\nold(f).other\n"), "same declined 3");
}

}  // namespace
}  // namespace mlpatch::python
