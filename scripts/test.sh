#!/usr/bin/env bash
# Installs what is missing, builds oprig with its tests, and runs them.
# Usage: scripts/test.sh [--with BRIDGE]... [--all] [CMAKE ARGUMENT...]
#   The bridges from Debian and conda-forge are always tested, under qemu and through ssh too.
#   --with  also this bridge, which comes from PyPI
#   --all   every bridge, the long runs on simulators, and the sanitizers
set -euo pipefail
cd "$(dirname "$0")/.."
source scripts/install.sh

bridges=("${QUICK_BRIDGES[@]}" armnn opencv opencl)
arguments=()
while (($#)); do
  case $1 in
    --with) bridges+=("${2:?--with needs the name of a bridge}") && shift ;;
    --all) mapfile -t bridges < <(bridge_names) && export OPRIG_ALL=1 ;;
    *) arguments+=("$1") ;;
  esac
  shift
done

apt_install "${BUILD_PACKAGES[@]}" "${TEST_PACKAGES[@]}"
install_runtimes "${bridges[@]}"
cmake --preset dev "${arguments[@]}" | grep -E '^-- Bridge'
build --preset dev
scripts/cross.sh -DOPRIG_WERROR=ON '-DOPRIG_REQUIRED_BRIDGES=xnnpack;armnn'
# Several tests spend their time waiting for time-outs.
ctest --preset dev --parallel "$(($(nproc) + 1))" --no-tests=error
[[ -z ${OPRIG_ALL:-} ]] || scripts/sanitize.sh
