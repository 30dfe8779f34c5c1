"""The rules for C, C++, CUDA and CMake: a build fails with the real library, its log calls for the
rule, and after one round of edits it passes and prints what the old library printed."""

import json
import shutil
import tomllib

from support import CHECKOUT, CONDA, ShellTest

CUDA = CONDA / "targets/x86_64-linux"
SITE = CONDA / "lib/python3.13/site-packages"
CMAKE = f"cmake -B build -DCMAKE_PREFIX_PATH={CONDA} && cmake --build build"
CXX = f"c++ -std=c++17 -w -I{CONDA}/include -L{CONDA}/lib -Wl,-rpath,{CONDA}/lib"
CHECK_TORCH = f"{CXX} -fsyntax-only -I{SITE}/torch/include op.cpp"
PYTHON_C = (
    f"cc -I{CONDA}/include/python3.13 -I{SITE}/numpy/_core/include"
    " -Werror=implicit-function-declaration -Werror=incompatible-pointer-types"
)
RUN_PYTHON_C = f"{PYTHON_C} op.c -L{CONDA}/lib -Wl,-rpath,{CONDA}/lib -lpython3.13 && ./a.out"
RUN_MAIN = f"{CXX} main.cpp && ./a.out"


def first_edit_of(rule):
    return tomllib.loads((CHECKOUT / f"patches/any/{rule}.toml").read_text())["edit"][0]


def expanded(names):
    """Each name of a row such as A_{B,C}."""
    head, brace, rest = names.partition("{")
    if not brace:
        return [names]
    choices, _, tail = rest.partition("}")
    return [name for choice in choices.split(",") for name in expanded(head + choice + tail)]


class NativeRule(ShellTest):
    def check(self, rule, case, build, prints=None):
        shutil.copytree(
            CHECKOUT / "fixtures/any" / rule / case / "before", self.tree, dirs_exist_ok=True
        )
        log = self.fails(build)
        diagnosis = json.loads(self.passes("mlpatch diagnose - --format json", log))
        self.assertIn(f"any/{rule}", [finding["fix"] for finding in diagnosis["findings"]], log)
        self.passes(f"mlpatch apply --probe --fix any/{rule}")
        output = self.passes(build)
        if prints is not None:
            self.assertIn(prints, output)


class CMakeRules(NativeRule):
    def test_old_policies(self):
        self.check("cmake4-old-policies", "spellings", CMAKE, "the loop's variable lives on")

    def test_empty_library(self):
        self.check("cmake-empty-library", "shared", f"{CMAKE} && nm -D build/*.so", "T area")

    def test_location(self):
        self.check("cmake4-location", "generator", CMAKE, "\ngenerated\n")

    def test_self_link(self):
        self.check("cmake4-self-link", "library", f"{CMAKE} && ls build", "libdemo.so")

    def test_test_target(self):
        build = f"{CMAKE} && ctest --test-dir build && build/test"
        self.check("cmake4-test-target", "program", build, "tested")

    def test_link_blanks(self):
        self.check("cmake4-link-blanks", "flags", f"{CMAKE} && build/demo")


class BoostRules(NativeRule):
    def test_system(self):
        self.check("boost-system", "builds", f"{CMAKE} && build/demo", "category generic")

    def test_system_in_a_makefile(self):
        self.environment["CPATH"] = f"{CONDA}/include"
        self.check("boost-system", "builds", "make && ./demo", "category generic")

    def test_includes(self):
        self.check("boost-includes", "tools", RUN_MAIN, "size 7")
        table = first_edit_of("boost-includes")["table"]
        for names, header in table.items():
            uses = "".join(f"using {name};\n" for name in expanded(names))
            self.passes(f"{CXX} -fsyntax-only -x c++ -", f"#include <{header}>\n{uses}")

    def test_signals(self):
        self.check("boost-signals", "slots", f"{CMAKE} && build/demo", "slot 7")

    def test_filesystem(self):
        build = f"{CXX} main.cpp -lboost_filesystem -Wl,--allow-shlib-undefined && ./a.out"
        prints = '.png cat.tar "/data/cat.tar.xz" "/a/b" "cat.tar.gz" "/data" 1110 "/data/dog"'
        self.check("boost-filesystem", "names", build, prints)

    def test_asio(self):
        self.check("boost-asio", "service", RUN_MAIN, "0 10.0.0.1 10.0.0.2 ::3")

    def test_timer(self):
        self.check("boost-timer", "headers", RUN_MAIN, "runs 1")

    def test_placeholders(self):
        self.check("boost-placeholders", "bind", RUN_MAIN, "987654321")

    def test_endian(self):
        self.check("boost-endian", "macros", RUN_MAIN, "little 1234")


class EigenAndOpenCvRules(NativeRule):
    def test_eigen_version(self):
        self.check("eigen5-find-version", "required", CMAKE)

    def test_eigen_variables(self):
        self.check("eigen5-variables", "include", f"{CMAKE} && build/src/demo", "found 5")

    def test_eigen_find_module(self):
        self.check("eigen5-find-module", "module", CMAKE, "Eigen 3.5.0")

    def test_eigen_names(self):
        build = f"{CXX} -I{CONDA}/include/eigen3 main.cpp && ./a.out"
        self.check("eigen5-names", "slices", build, "6 3 2 5 9")

    def test_eigen_transpositions(self):
        # Before GCC 15 only a use of the template shows the error.
        self.write(
            {
                "main.cpp": '#include "Eigen/src/Core/Transpositions.h"\n'
                "struct Matrix { Matrix derived() const { return {}; } };\n"
                "template <typename T> int Product(Matrix, T) { return 0; }\n"
                "using Order = Eigen::Transpose<Eigen::TranspositionsBase<int>>;\n"
                "int main() { return Order::Times(Matrix(), Order()); }\n"
            }
        )
        self.check("eigen-transpositions", "copy", RUN_MAIN)

    def test_opencv_version(self):
        self.check("opencv4-find-version", "fallback", CMAKE, "OpenCV 4")

    def test_opencv_c_helpers(self):
        build = f"{CXX} -fsyntax-only -I{CONDA}/include/opencv4 view.cpp"
        self.check("opencv4-c-helpers", "drawing", build)


class CudaRules(NativeRule):
    def test_warp_sync(self):
        build = "nvcc -arch=sm_75 -cubin --keep sum.cu && grep -cE '(shfl|vote).sync' sum.ptx"
        self.check("cuda-warp-sync", "calls", build, "8\n")

    def test_nvtx(self):
        self.environment["CPATH"] = f"{CUDA}/include"
        self.check("cuda-nvtx3", "ranges", "make && ./main")

    def test_nvtx_in_cmake(self):
        self.check("cuda-nvtx3", "ranges", f"{CMAKE} && build/main")

    def test_device_fields(self):
        # In place of a GPU, each answer shows the device and the number of the attribute.
        self.write(
            {
                "gpu.c": "#include <cuda_runtime_api.h>\n"
                "cudaError_t cudaGetDeviceProperties(struct cudaDeviceProp* p, int d) {return 0;}\n"
                "cudaError_t cudaDeviceGetAttribute(int* v, enum cudaDeviceAttr a, int d) {\n"
                "  *v = 100 * d + a;\n  return 0;\n}\n"
            }
        )
        build = f"cc -I{CUDA}/include main.c gpu.c && ./a.out"
        prints = "113 136 120 115 117 169 187\n213 236 220 215 217 269 287\n"
        self.check("cuda-device-fields", "report", build, prints)

    def test_inner_headers(self):
        self.check("cuda-inner-headers", "headers", f"cc -fsyntax-only -I{CUDA}/include main.c")

    def test_functors(self):
        self.check("cuda13-functors", "operators", "nvcc -cuda main.cu")

    def test_thrust_includes(self):
        on_cpu = f"-DTHRUST_DEVICE_SYSTEM=THRUST_DEVICE_SYSTEM_CPP -I{CUDA}/include/cccl"
        build = f"{CXX} {on_cpu} -I{CUDA}/include main.cpp && ./a.out"
        self.check("thrust-includes", "algorithms", build, "30 2 4 1 3")


class PythonRules(NativeRule):
    def test_numpy_names(self):
        table = first_edit_of("numpy-c-names")["table"]
        names = [name for row in table for name in expanded(row)]
        uses = f"long values[] = {{{', '.join(names)}}};\n"
        self.write({"all.c": f"#include <numpy/arrayobject.h>\n{uses}"})
        self.check("numpy-c-names", "flags", f"{PYTHON_C} -fsyntax-only op.c all.c")

    def test_numpy_casts(self):
        more = {"DIM": "0", "STRIDE": "0", "CHKFLAGS": "0", "FILLWBYTE": "0", "GETITEM": "0"}
        more |= {"SETITEM": "0, 0"} | {f"GETPTR{n}": ", ".join("0" * n) for n in range(1, 5)}
        calls = ""
        for row in first_edit_of("numpy-c-casts")["functions"]:
            for name in expanded(row):
                arguments = filter(None, ["a", more.get(name.removeprefix("PyArray_"))])
                calls += f"  (void){name}({', '.join(arguments)});\n"
        self.write(
            {"all.c": f"#include <numpy/arrayobject.h>\nvoid f(PyObject* a) {{\n{calls}}}\n"}
        )
        self.check("numpy-c-casts", "objects", f"{PYTHON_C} -fsyntax-only op.c all.c")

    def test_numpy_descriptor(self):
        self.check("numpy-descriptor", "sizes", RUN_PYTHON_C, "16 2 2 plain 1")

    def test_frames(self):
        self.check("python-frames", "stack", RUN_PYTHON_C, "inner:2:2 <module>:3:3 1 1 leaked 0")

    def test_set_type(self):
        self.check("python-set-type", "assignments", RUN_PYTHON_C, "3 4")

    def test_calls(self):
        self.check("python313-calls", "calls", RUN_PYTHON_C, "1\n2 3\nfour\n5\n")

    def test_torch_check_macros(self):
        self.check("torch-check-macros", "checks", CHECK_TORCH)

    def test_th(self):
        self.check("th-renames", "checks", CHECK_TORCH)


class SystemRules(NativeRule):
    def test_sysctl(self):
        self.check("glibc-sysctl", "unused", "cc main.c && ./a.out")

    def test_xlocale(self):
        self.check("glibc-xlocale", "locale", "cc main.c && ./a.out")

    def test_signal_stack(self):
        main = '#include "catch.hpp"\nint main() { return !FatalConditionHandler::Install(); }\n'
        self.write({"main.cpp": main})
        self.check("test-signal-stack", "handler", RUN_MAIN)

    def test_googletest(self):
        self.check("googletest-dummy", "death-test", "c++ -Wall -Werror -c src/gtest-death-test.cc")
