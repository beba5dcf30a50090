#!/usr/bin/env bash
# Fuzzes the readers of files and messages with libFuzzer, under ASan and UBSan. Run scripts/test.sh
# first.
# Usage: scripts/fuzz.sh [--seconds N] [TARGET...]
#   By default each target gets a short run from a fixed seed.
#   --seconds  run each for this long instead, from a new seed and the inputs kept from earlier runs
# An input that breaks a reader is saved in build/fuzz/findings.
set -euo pipefail
cd "$(dirname "$0")/.."
source scripts/install.sh

# The inputs that each target tries in a short run, in a second or two.
declare -A runs=([cases]=1500 [devices]=1500 [known]=1500 [npy]=5000 [tensor]=5000 [model]=3000
  [frames]=3000 [messages]=3000 [report]=1500)

seconds=
if [[ ${1:-} == --seconds ]]; then
  seconds=${2:?--seconds needs a number}
  shift 2
fi
targets=("$@")
(($#)) || mapfile -t targets < <(printf '%s\n' "${!runs[@]}" | sort)
for target in "${targets[@]}"; do
  [[ -v runs[$target] ]] || { echo "There is no target '$target'. These are: ${!runs[*]}" >&2 && exit 2; }
done

apt_install clang-22 libclang-rt-22-dev
build build --target oprig oprig-fuzz | tail -n 30

work=$PWD/build/fuzz
rm -rf "$work/seeds" "$work/scratch" "$work/short"
mkdir -p "$work/findings"
PYTHONPATH=tests /usr/bin/python3 -B tests/fuzz/seeds.py "$work"
cd "$work/scratch"
for target in "${targets[@]}"; do
  if [[ $seconds ]]; then
    corpus=$work/corpus/$target
    options=(-max_total_time="$seconds")
  else
    corpus=$work/short/$target
    # Hints from comparisons have addresses in them, and so differ from run to run.
    options=(-seed=1 -runs="${runs[$target]}" -reload=0 -use_cmp=0 -use_memmem=0)
  fi
  mkdir -p "$corpus"
  if ! OPRIG_FUZZ_TARGET=$target ../../bin/oprig-fuzz "${options[@]}" -max_len=4096 -mutate_depth=2 \
    -timeout=60 -dict="$work/seeds/$target.dict" -artifact_prefix="$work/findings/$target-" -print_funcs=0 \
    "$corpus" "$work/seeds/$target" >"$work/$target.log" 2>&1; then
    tail -n 80 "$work/$target.log" >&2
    echo "To see it again: cd $PWD && OPRIG_FUZZ_TARGET=$target ../../bin/oprig-fuzz FINDING" >&2
    exit 1
  fi
  printf '%-9s %s\n' "$target" "$(grep -a DONE "$work/$target.log")"
done
