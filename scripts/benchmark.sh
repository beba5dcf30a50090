#!/usr/bin/env bash
# Measures oprig beside its peers; docs/performance.md and docs/faults.md have the methods.
# Run scripts/test.sh first.
# Usage: scripts/benchmark.sh NAME [ARGUMENT...], where NAME is faults or a script in benchmarks/
set -euo pipefail
cd "$(dirname "$0")/.."
source scripts/install.sh

name=${1:?say which benchmark, such as small_cases or faults}
# It drives Chromium through Debian's Selenium.
[[ $name != dashboard ]] || exec /usr/bin/python3 -B benchmarks/dashboard.py "${@:2}"
[[ $name != files ]] || apt_install time
[[ $name != cold_start ]] || apt_install hyperfine
python_tools onnx "${ONNX_PACKAGES[@]}"
if [[ $name == faults ]]; then
  export PYTHONPATH="$PWD/benchmarks:$PWD/bridges/python" OPENBLAS_NUM_THREADS=1
  exec .deps/onnx/bin/python -m faults "${@:2}"
fi
[[ " $* " != *" --polygraphy "* ]] || python_tools onnx polygraphy==0.53.6
if [[ $name == @(reference_speed|gemm_rate|judge_speed) ]]; then
  # OpenBLAS picks its own kernels, on one thread. Both sides keep freed memory, as oprig does.
  unset OPENBLAS_CORETYPE OPENBLAS_L2_SIZE
  export OPENBLAS_NUM_THREADS=1 MALLOC_MMAP_THRESHOLD_=$((32 << 20))
  export MALLOC_TRIM_THRESHOLD_=$((256 << 20)) MALLOC_TOP_PAD_=$((64 << 20))
fi
.deps/onnx/bin/python -B "benchmarks/$name.py" "${@:2}"
