#!/usr/bin/env bash
# Installs what is missing, builds oprig, and runs the smoke suite on every usable device.
set -euo pipefail
cd "$(dirname "$0")/.."
source scripts/install.sh

apt_install "${BUILD_PACKAGES[@]}"
install_runtimes "${QUICK_BRIDGES[@]}"
cmake --preset default | grep -E '^-- Bridge'
build --preset default

echo
build/bin/oprig devices
echo
build/bin/oprig run smoke --device "$(build/bin/oprig devices --usable | paste -sd,)"
printf '\nTo call it as oprig: export PATH=%q:"$PATH"\n' "$PWD/build/bin"
