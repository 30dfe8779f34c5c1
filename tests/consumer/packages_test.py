"""The .deb and the .tar.gz, unpacked far from the checkout."""

import shutil
import sys
import unittest
from pathlib import Path

from support import BUILD, CHECKOUT, PREFIX, PYTHONDIR, ConsumerTest, broken_pytorch


class Packages(ConsumerTest):
    def package(self, generator: str, pattern: str) -> Path:
        self.call("cpack", "--config", BUILD / "CPackConfig.cmake", "-G", generator, "-B", "out")
        (package,) = (self.folder / "out").glob(pattern)
        return package

    def check_prefix(self, prefix: Path) -> None:
        tree = broken_pytorch(self.folder / "tree")
        self.call(prefix / "bin/mlpatch", "apply", tree)
        self.assert_fixed(tree)

        broken_pytorch(tree)
        self.env["PYTHONPATH"] = str(prefix / PYTHONDIR.relative_to(PREFIX))
        self.call(sys.executable, "-c", "import mlpatch; mlpatch.apply('tree')")
        self.assert_fixed(tree)

        for file in filter(Path.is_file, prefix.rglob("*")):
            self.assertFalse(bytes(CHECKOUT) + b"/lib/" in file.read_bytes(), file)

    def test_the_archive_works_wherever_it_is_unpacked(self) -> None:
        self.call("tar", "xf", self.package("TGZ", "*.tar.gz"))
        (prefix,) = self.folder.glob("mlpatch-*")
        self.check_prefix(prefix)

    @unittest.skipUnless(shutil.which("dpkg-shlibdeps"), "not a Debian system")
    def test_the_deb_depends_on_what_it_links(self) -> None:
        if not self.call("pkg-config", "--variable=libdir", "libgit2").startswith("/usr/lib"):
            self.skipTest("the libraries are not Debian's")
        deb = self.package("DEB", "mlpatch_*.deb")
        depends = self.call("dpkg-deb", "--field", deb, "Depends")
        for library in ("libc6", "libstdc++6", "libgit2", "libre2", "libfmt"):
            self.assertIn(library, depends)
        self.assertNotIn("-dev", depends)
        self.call("dpkg-deb", "--extract", deb, "root")
        self.check_prefix(self.folder / "root/usr")
        for path in ("man/man1/mlpatch.1.gz", "zsh/vendor-completions/_mlpatch"):
            self.assertTrue((self.folder / "root/usr/share" / path).is_file(), path)
