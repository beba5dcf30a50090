#!/usr/bin/env bash
# Checks the reference against the onnx package's schemas and node suite. Build oprig first.
set -euo pipefail
cd "$(dirname "$0")/.."
source scripts/install.sh

python_tools onnx "${ONNX_PACKAGES[@]}"
.deps/onnx/bin/python -B -m pytest -q -p no:cacheprovider tests/conformance/conformance_*.py "$@"
