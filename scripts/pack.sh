#!/usr/bin/env bash
# Packs oprig, some bridges, the suites and their shared libraries into a folder that runs from any
# path on another machine. That machine brings its own glibc, CUDA, cuDNN and driver.
# Usage: scripts/pack.sh [--build DIR] [--out DIR] [BRIDGE...]
#   --build  an existing build to pack; by default a portable one is made in build-portable
#   --out    by default build-pack/oprig
set -euo pipefail
root=$(realpath "$(dirname "$0")/..")
build=
out=$root/build-pack/oprig
bridges=()
fail() {
  echo "$*" >&2
  exit 2
}
while (($#)); do
  case $1 in
    --build) build=$(realpath -m "${2:?--build needs a folder}") && shift ;;
    --out) out=$(realpath -m "${2:?--out needs a folder}") && shift ;;
    -*) fail "Usage: scripts/pack.sh [--build DIR] [--out DIR] [BRIDGE...]" ;;
    *) bridges+=("$1") ;;
  esac
  shift
done
((${#bridges[@]})) || bridges=(cuda)
programs=(oprig "${bridges[@]/#/oprig-bridge-}")
cd "$root"
source scripts/install.sh

LIMIT_MB=60
# glibc's libraries work only with the loader that they came with, and NVIDIA's go with the driver.
GLIBC='^(ld-linux.*|lib(c|m|mvec|dl|rt|pthread|resolv|util))\.so'
NVIDIA='^lib(cuda|cudnn|cublas|nvrtc|nvJitLink|nvidia)'
MARK=share/oprig/packed.txt

[[ ! -e $out || -e $out/$MARK || -z $(ls -A "$out") ]] ||
  fail "$out holds something other than a pack, and is left alone."
command -v patchelf >/dev/null || apt_install patchelf
if [[ -z $build ]]; then
  build=$root/build-portable
  apt_install "${BUILD_PACKAGES[@]}"
  install_runtimes "${bridges[@]}"
  cmake --preset portable -DOPRIG_REQUIRED_BRIDGES="$(IFS=';' && echo "${bridges[*]}")" >/dev/null
  build "$build" --target "${programs[@]}"
fi
for program in "${programs[@]}"; do
  patchelf --print-rpath "$build/bin/$program" &>/dev/null ||
    fail "There is no compiled program $build/bin/$program."
done

# An earlier pack may have been run in place, and its reports stay.
rm -rf "${out:?}"/{bin,lib,share}
mkdir -p "$out"/{bin,lib,share/oprig}
touch "$out/$MARK"
# The build's suites are links into the source.
tar -C "$build/share/oprig" --dereference --exclude=__pycache__ -cf - cases python bridges |
  tar -C "$out/share/oprig" -xf -

# All of oprig's own libraries, since ldd shows neither the other levels nor what is loaded late.
mapfile -t own < <(cd "$build" && find lib -name 'liboprig_*.so' ! -name liboprig_testing.so)
for program in "${programs[@]/#/bin/}" "${own[@]}"; do
  needs=$(ldd "$build/$program")
  [[ $needs != *"not found"* ]] || fail "$program lacks libraries here too:"$'\n'"$needs"
  mkdir -p "$out/${program%/*}"
  strip -o "$out/$program" "$build/$program"
  # cuDNN loads its parts later, and they would not look for zlib in the pack.
  if [[ $needs == *libcudnn* ]]; then
    patchelf --add-needed libz.so.1 "$out/$program"
    needs+=$'\n'$(ldd "$out/$program")
  fi
  while read -r name arrow path _; do
    [[ $arrow == '=>' && ! $name =~ $GLIBC && ! $name =~ $NVIDIA && $name != liboprig_* ]] ||
      continue
    [[ ! -e $out/lib/$name ]] || cmp -s "$path" "$out/lib/$name" ||
      fail "The programs need two versions of $name; pack these bridges apart."
    install -m 644 "$path" "$out/lib/$name"
  done <<<"$needs"
done
# shellcheck disable=SC2016
{
  find "$out/bin" -type f -exec patchelf --set-rpath '$ORIGIN/../lib:/usr/local/cuda/lib64' {} \;
  find "$out/lib" -maxdepth 1 -type f -exec patchelf --set-rpath '$ORIGIN' {} \;
  find "$out/lib" -mindepth 3 -type f -exec patchelf --set-rpath '$ORIGIN/../..' {} \;
}

newest() { objdump -p "${@:2}" | grep -oP " $1_\K[0-9.]+" | sort -V | tail -n 1; }
mapfile -t others < <(find "$out"/{bin,lib} -type f ! -name libstdc++.so.6)
glibc=$(newest GLIBC "${others[@]}" "$out/lib/libstdc++.so.6")
older=$(newest GLIBC "${others[@]}")
cpu="any $(uname -m) CPU"
grep -qix 'OPRIG_NATIVE:BOOL=\(OFF\|FALSE\|NO\|0\)' "$build/CMakeCache.txt" ||
  cpu="a CPU with all the instructions of the one that built it (OPRIG_NATIVE was on)"
echo "oprig with ${bridges[*]}. It needs glibc $glibc or later, and $cpu." | tee "$out/$MARK"
[[ $older == "$glibc" ]] ||
  echo "With glibc $older, delete lib/libstdc++.so.6 and use the machine's own, if that has" \
    "GLIBCXX_$(newest GLIBCXX "${others[@]}")." | tee -a "$out/$MARK"
size=$(du -s --apparent-size --block-size=1MB "$out" | cut -f 1)
((size < LIMIT_MB)) || fail "$out has $size MB, and should have under $LIMIT_MB."
echo "$out has $size MB. Copy it over, and there: bin/oprig run nightly --device ${bridges[0]}"
