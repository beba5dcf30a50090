#!/usr/bin/env bash
# Builds oprig for any x86-64 in build-portable, and makes a .deb of it there.
# Usage: scripts/package.sh [--with BRIDGE]... [CMAKE ARGUMENT...]
#   The package has the bridges of the quick start, and every other whose runtime is found.
#   --with  install this bridge's runtime first
set -euo pipefail
cd "$(dirname "$0")/.."
source scripts/install.sh

bridges=("${QUICK_BRIDGES[@]}")
arguments=()
while (($#)); do
  case $1 in
    -h | --help) sed -n '2,5s/^# //p' scripts/package.sh && exit ;;
    --with) bridges+=("${2:?--with needs the name of a bridge}") && shift ;;
    *) arguments+=("$1") ;;
  esac
  shift
done

apt_install "${BUILD_PACKAGES[@]}" dpkg-dev
install_runtimes "${bridges[@]}"
cmake --preset portable "${arguments[@]}" | grep -E '^-- Bridge'
build --preset portable
cpack --config build-portable/CPackConfig.cmake -B build-portable
