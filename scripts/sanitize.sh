#!/usr/bin/env bash
# Runs the C++ tests, seeded property tests included, under ASan and UBSan. Run scripts/test.sh
# first: it installs the packages.
set -euo pipefail
cd "$(dirname "$0")/.."
source scripts/install.sh

cmake --preset sanitize >/dev/null
build --preset sanitize --target oprig-tests
ctest --preset sanitize --parallel "$(nproc)" --exclude-regex '\.py$' --no-tests=error
