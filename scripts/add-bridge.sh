#!/usr/bin/env bash
# Installs the runtimes of more bridges, and builds those. Run scripts/quickstart.sh first.
# Usage: scripts/add-bridge.sh NAME...
set -euo pipefail
cd "$(dirname "$0")/.."
source scripts/install.sh

install_runtimes "${@:?say which bridges; build/bin/oprig devices lists them}"
cmake --preset default | grep -E '^-- Bridge'
build --preset default --target "${@/#/oprig-bridge-}"
