"""Each case of a repair that has a `build` fails with the real tools, and `mlpatch run` ends with
the case's files and output."""

import shlex
import shutil

import tomllib
from support import CHECKOUT, GCC, ShellTest


class Repairs(ShellTest):
    def test_run_finishes_each_build(self):
        self.environment |= {
            "PATH": f"{GCC}/bin:{self.environment['PATH']}",
            "MPLBACKEND": "Agg",
            "MPLCONFIGDIR": str(self.tree / "settings"),
        }
        for fixture in sorted(CHECKOUT.glob("fixtures/repair/*.toml")):
            cases = [each for each in tomllib.loads(fixture.read_text())["case"] if "build" in each]
            self.assertTrue(cases, fixture)
            for case in cases:
                with self.subTest(f"{fixture.stem}: {case['name']}"):
                    self.check(f"repair/{fixture.stem}", case)

    def check(self, repair, case):
        shutil.rmtree(self.tree / "project", ignore_errors=True)
        self.write({f"project/{name}": text for name, text in case["before"].items()})
        build = shlex.quote(case["build"])
        output = self.passes(f"cd project && mlpatch run --fix {repair} -- sh -c {build}")
        self.assertIn(case["prints"] + "\n", output)
        for name, text in (case["before"] | case["after"]).items():
            self.assertEqual((self.tree / "project" / name).read_text(), text, output)
