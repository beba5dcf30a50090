#!/usr/bin/env bash
# Builds the xnnpack and armnn bridges for aarch64 in build-aarch64/bin, against Debian's arm64
# packages, which it unpacks in .deps/aarch64. Arguments go to CMake.
set -euo pipefail
cd "$(dirname "$0")/.."
source scripts/install.sh

BOARD_PACKAGES=(
  libstdc++6 libeigen3-dev nlohmann-json3-dev libxnnpack-dev libpthreadpool-dev
  libarmnn-dev libarmnn-cpuacc-backend22 libarmnn-cpuref-backend22
)
root=$PWD/.deps/aarch64

# apt works on lists and a cache of its own, so the system gets no second architecture.
unpack_board_packages() {
  local state=$root.apt package
  rm -rf "$root" "$state"
  mkdir -p "$root" "$state"/{lists,archives}/partial
  touch "$state/status"
  local apt=(apt-get -qq -o APT::Architecture=arm64 -o APT::Architectures=arm64
    -o "APT::Sandbox::User=$(id -un)" -o "Dir::State=$state" -o "Dir::State::status=$state/status"
    -o "Dir::Cache=$state")
  "${apt[@]}" update
  "${apt[@]}" install -y --download-only --no-install-recommends "${BOARD_PACKAGES[@]}"
  for package in "$state"/archives/*.deb; do dpkg-deb -x "$package" "$root"; done
  rm -rf "$state"
  echo "${BOARD_PACKAGES[*]}" >"$root/packages"
}

apt_install cmake ninja-build ccache g++-aarch64-linux-gnu qemu-user
[[ -e $root/packages && $(<"$root/packages") == "${BOARD_PACKAGES[*]}" ]] || unpack_board_packages
cmake --preset aarch64 --no-warn-unused-cli "$@" >/dev/null
build --preset aarch64 --target oprig-bridge-xnnpack oprig-bridge-armnn
