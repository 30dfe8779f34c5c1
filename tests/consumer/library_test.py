"""The installed library, from C++ and C."""

import json
import re
import shutil
from pathlib import Path

from support import FIX, LIBDIR, PREFIX, ConsumerTest, broken_pytorch, example, examples, write


class Library(ConsumerTest):
    def test_cpp_finds_a_moved_prefix_and_fixes_a_tree(self) -> None:
        self.env["CMAKE_PREFIX_PATH"] = str(shutil.copytree(PREFIX, self.folder / "moved", True))
        write(self.folder / "fix_tree.cc", example("fix_tree.cc"))
        write(self.folder / "CMakeLists.txt", example("CMakeLists.txt"))
        self.call("cmake", "-B", "build")
        self.call("cmake", "--build", "build")
        self.assertIn("/moved/", self.call("ldd", "build/fix_tree"))

        tree = broken_pytorch(self.folder / "tree")
        self.assertEqual(self.call("build/fix_tree", tree), f"fixed {FIX}\n")
        self.assert_fixed(tree)
        self.assertIn("absent", self.call("build/fix_tree", "absent", status=2))

    def test_cpp_probes_and_repairs_a_build(self) -> None:
        write(self.folder / "build_tree.cc", example("build_tree.cc"))
        self.shell("c++ -std=c++20 build_tree.cc $LDFLAGS $(pkg-config --cflags --libs mlpatch)")
        write(self.folder / "count.cc", "uint8_t count;\n")
        write(self.folder / "Makefile", "count.o: count.cc\n")
        self.env["LD_LIBRARY_PATH"] = str(LIBDIR)
        self.call("./a.out")
        self.assertIn("#include <cstdint>", (self.folder / "count.cc").read_text())
        self.assertTrue((self.folder / "count.o").exists())

    def test_c_fixes_a_tree_through_pkg_config(self) -> None:
        write(self.folder / "fix_tree.c", example("fix_tree.c"))
        tree = broken_pytorch(self.folder / "pytorch")
        self.env["LD_LIBRARY_PATH"] = str(LIBDIR)
        self.assertTrue(json.loads(self.shell(example("build and run fix_tree.c")))["ok"])
        self.assert_fixed(tree)

    def test_a_cmake_project_in_c_alone_links_it(self) -> None:
        write(self.folder / "fix_tree.c", example("fix_tree.c"))
        project = example("CMakeLists.txt").replace("CXX", "C").replace(".cc", ".c")
        write(self.folder / "CMakeLists.txt", project)
        self.call("cmake", "-B", "build", "-DCMAKE_C_FLAGS=-std=c89 -pedantic -Wall -Werror")
        self.call("cmake", "--build", "build")
        tree = broken_pytorch(self.folder / "pytorch")
        self.call("build/fix_tree")
        self.assert_fixed(tree)

    def test_exports_just_what_the_headers_declare(self) -> None:
        headers = "".join(path.read_text() for path in (PREFIX / "include/mlpatch").iterdir())
        declared = re.findall(r"^MLPATCH_API [^(]*?(\w+)\(", headers, re.MULTILINE)
        symbols = self.call("nm", "-DCj", "--defined-only", LIBDIR / "libmlpatch.so").splitlines()
        self.assertIn("typeinfo for mlpatch::Error", symbols)
        functions = [name for name in symbols if not re.search(r"(^|for )mlpatch::Error\b", name)]
        exported = [re.sub(r"^mlpatch::|[\[(].*", "", name) for name in functions]
        self.assertEqual(sorted(exported), sorted(declared))

    def test_has_a_soname_with_the_major_version(self) -> None:
        major = self.call("pkg-config", "--modversion", "mlpatch").split(".")[0]
        self.assertIn(
            f"[libmlpatch.so.{major}]", self.call("readelf", "-d", LIBDIR / "libmlpatch.so")
        )

    def test_every_example_in_the_docs_is_used_by_a_test(self) -> None:
        tests = "".join(path.read_text() for path in Path(__file__).parent.glob("*_test.py"))
        for title, text in examples():
            self.assertTrue(f'example("{title}")' in tests, text)
