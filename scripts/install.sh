# Sourced by the other scripts: installs what is missing, and nothing if all is there.
# shellcheck shell=bash

BUILD_PACKAGES=(
  g++ cmake ninja-build ccache pkg-config
  libeigen3-dev libyaml-cpp-dev libspdlog-dev libfmt-dev nlohmann-json3-dev libcli11-dev
  libmuparser-dev librandom123-dev libxxhash-dev libonnx-dev libprotobuf-dev libsimdjson-dev
  protobuf-compiler libpugixml-dev libsqlite3-dev libjs-chart.js
  make python3-numpy # For the commands that `oprig new-bridge` prints.
)
QUICK_BRIDGES=(onednn xnnpack onnxruntime)
TEST_PACKAGES=(
  libgtest-dev libgmock-dev libmpfr-dev python3-pytest python3-jsonschema python3-yaml
  openssh-client openssh-server patchelf slurmctld slurmd slurm-client munge cmark-gfm
  chromium chromium-driver python3-selenium fonts-inter locales
  git dpkg-dev python3-pip python3-setuptools python3-wheel python3-venv
)

# From PyPI, for the conformance tests and the benchmarks.
ONNX_PACKAGES=(
  onnx==1.21.0 onnxruntime==1.24.2 numpy==2.3.3 ml_dtypes==0.7.0 pytest==8.4.2 jsonschema==4.25.1
)

# So that clones in other folders share the compiler's cache.
export CCACHE_BASEDIR="$PWD"

apt_install() {
  local package missing=() as_root=()
  if ! command -v dpkg-query >/dev/null; then
    echo "This is not Debian. Going on as if these were installed: $*" >&2
    return
  fi
  for package in "$@"; do
    [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed ]] ||
      missing+=("$package")
  done
  ((${#missing[@]})) || return 0
  if ((EUID != 0)); then
    if ! command -v sudo >/dev/null; then
      echo "There is no sudo. As root, run: apt-get install ${missing[*]}" >&2
      return 1
    fi
    as_root=(sudo)
  fi
  echo "Installing ${missing[*]}"
  "${as_root[@]}" apt-get update -qq
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get -o DPkg::Lock::Timeout=300 install -y -qq --no-install-recommends "${missing[@]}" >/dev/null
}

# build ARGUMENT...: cmake --build, on all cores. The precompiled headers are too large to keep.
build() (
  OPRIG_PRECOMPILED=$(mktemp -d)
  trap 'rm -rf "$OPRIG_PRECOMPILED"' EXIT
  # ccache splits its prefix at spaces, which the project's path may have.
  ln -s "$PWD/scripts/precompiling.sh" "$OPRIG_PRECOMPILED"
  export OPRIG_PRECOMPILED CCACHE_PREFIX=${CCACHE_PREFIX:-$OPRIG_PRECOMPILED/precompiling.sh}
  cmake --build "$@" --parallel "$(nproc)"
)

bridge_names() { printf '%s\n' bridges/*/install.sh | cut -d/ -f2; }

# install_runtimes NAME...: what each of these bridges needs, by the install.sh in its folder.
install_runtimes() {
  local name
  for name in "$@"; do
    if [[ ! -e bridges/$name/install.sh ]]; then
      echo "There is no recipe for '$name'. These have one: $(bridge_names | paste -sd' ')" >&2
      return 2
    fi
    # shellcheck source=/dev/null
    source "bridges/$name/install.sh"
  done
}

# python_tools NAME PACKAGE...: PyPI packages in the virtual environment .deps/NAME.
python_tools() {
  local folder=.deps/$1
  shift
  apt_install python3-venv
  [[ -x $folder/bin/pip ]] || /usr/bin/python3 -m venv "$folder"
  "$folder/bin/python" -m pip install -q --disable-pip-version-check "$@"
}
