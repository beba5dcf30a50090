#!/usr/bin/env bash
# Times build/bin/oprig beside a Python loop; docs/performance.md has the method. Arguments go to
# the benchmark.
set -euo pipefail
cd "$(dirname "$0")/.."
source scripts/install.sh

python_tools benchmark onnxruntime==1.24.2 onnx==1.21.0
.deps/benchmark/bin/python benchmarks/small_cases.py "$@"
