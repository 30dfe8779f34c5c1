# shellcheck shell=bash disable=SC2154
# Tries rules, repairs and advice against current compilers and libraries from conda-forge.

need_packages "${build_packages[@]}" "${test_packages[@]}" python3-numpy python3-venv \
  autoconf automake
prefix=$folder/conda
compilers=$folder/gcc
lists=("${BASH_SOURCE[0]}" "$checkout/tests/libraries/requirements.txt")
if ! cat "${lists[@]}" | cmp -s - "$folder/installed"; then
  rm -rf "$prefix" "$compilers"
  conda_install create "$prefix" python=3.13 'pytorch=2.10.0=cpu_generic*' 'torchvision=0.25.0=cpu*' \
    numpy=2.5 cython setuptools=84 pip 'cmake>=4' cuda-version=13.0 cuda-nvcc-impl cuda-nvtx-dev \
    libboost-devel=1.91 eigen=5
  # Only their headers are needed, and their dependencies are a gigabyte.
  conda_install install "$prefix" --no-deps cuda-version=13.0 \
    libcublas-dev libcusparse-dev libcusolver-dev 'libopencv=4.*=headless*'
  "$prefix/bin/python" -m pip install --quiet --no-compile --root-user-action ignore \
    --requirement "$checkout/tests/libraries/requirements.txt" >&2
  conda_install create "$compilers" gcc=15 gxx=15
  cat "${lists[@]}" >"$folder/installed"
fi

configure "$checkout/build/native" --preset native
build "$checkout/build/native" mlpatch_cli
cd "$checkout/tests/libraries" || exit 2
export MLPATCH_TEST_PROGRAM=$checkout/build/native/bin/mlpatch
export MLPATCH_TEST_CONDA=$prefix MLPATCH_TEST_GCC=$compilers
printf '%s\n' *_test.py | xargs -P "$(job_count)" -n 1 python3 -B -m unittest
