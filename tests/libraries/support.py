"""Runs commands in a scratch folder, with the tools that `scripts/test libraries` installs."""

import os
import subprocess
import tempfile
import unittest
from pathlib import Path

CHECKOUT = Path(__file__).resolve().parents[2]
PROGRAM = Path(os.environ["MLPATCH_TEST_PROGRAM"])
CONDA = Path(os.environ["MLPATCH_TEST_CONDA"])
GCC = Path(os.environ["MLPATCH_TEST_GCC"])
# How the names of the fixes start that ml_libraries_test.py tries.
ML_LIBRARIES = (
    "librosa",
    "matplotlib",
    "networkx",
    "pandas",
    "scipy",
    "skimage",
    "sklearn",
    "torch",
    "transformers",
)


def as_list(value):
    return value if isinstance(value, list) else [value]


class ShellTest(unittest.TestCase):
    def setUp(self):
        self.tree = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.environment = {
            "PATH": f"{PROGRAM.parent}:{CONDA}/bin:/usr/bin:/bin",
            "HOME": str(self.tree),
            "LC_ALL": "C.UTF-8",
            "PYTHONDONTWRITEBYTECODE": "1",
        }

    def shell(self, command, feed=""):
        """The exit code, and both streams as one text."""
        done = subprocess.run(
            ["bash", "-c", command],
            cwd=self.tree,
            env=self.environment,
            input=feed,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            check=False,
        )
        return done.returncode, done.stdout

    def passes(self, command, feed=""):
        status, output = self.shell(command, feed)
        self.assertEqual(status, 0, f"{command}\n{output}")
        return output

    def fails(self, command):
        status, output = self.shell(command)
        self.assertNotEqual(status, 0, f"{command}\n{output}")
        return output

    def write(self, files):
        for name, text in files.items():
            (self.tree / name).parent.mkdir(parents=True, exist_ok=True)
            (self.tree / name).write_text(text)
