#!/usr/bin/env bash
# One night: runs the cases here or as a Slurm job array, compares them with the night before, and
# leaves the report, junit.xml, results.csv and summary.md in ROOT/NAME. ROOT/latest then leads there,
# and ROOT/dashboard/index.html shows all the nights.
# Usage: oprig-nightly [OPTION]... -- ARGUMENT...     (those of `oprig run`, without --out)
#   --root DIR       where the nights go (default: reports/nights)
#   --name NAME      this night's (default: the date and time); give it again to resume that night
#   --baseline DIR   the report to compare with, and to balance shards by (default: ROOT/latest)
#   --slurm N        run N shards as a job array; all nodes must see ROOT, the cases and oprig
#   --gres GRES      what each shard needs, as in npu:1
#   --sbatch OPTION  any other option of sbatch, as in --sbatch --partition=lab
# $OPRIG names the program. The exit code is the first that applies, of the run and the comparison.
# Examples:
#   oprig-nightly --root nights -- smoke --device xnnpack --known shipped
#   oprig-nightly --root nights --name trial --baseline nights/latest -- smoke --device xnnpack
set -euo pipefail

fail() {
  echo "$1" >&2
  exit 2
}

usage() { sed -n '2,/^set /s/^# \?//p' "$0"; }
[[ ${1:-} != --help && ${1:-} != -h ]] || { usage && exit; }

# Beside this script once it is installed, or in the build folder, or on PATH.
oprig=${OPRIG:-$(dirname "$0")/oprig}
[[ -n ${OPRIG:-} || -x $oprig ]] || oprig=$(dirname "$(realpath "$0")")/oprig
[[ -n ${OPRIG:-} || -x $oprig ]] || oprig=$(dirname "$0")/../build/bin/oprig
[[ -x $oprig ]] || oprig=$(command -v "${OPRIG:-oprig}") || fail "There is no oprig; set OPRIG."
root=reports/nights
name=$(date +%Y%m%d-%H%M%S)
baseline=
shards=
sbatch_options=()
while [[ ${1:-} != -- ]]; do
  (($# >= 2)) || fail "$(usage)"
  case $1 in
    --root) root=$2 ;;
    --name) name=$2 ;;
    --baseline) baseline=$2 ;;
    --slurm) shards=$2 ;;
    --gres) sbatch_options+=("--gres=$2") ;;
    --sbatch) sbatch_options+=("$2") ;;
    *) fail "There is no option '$1'. The arguments of \`oprig run\` come after --." ;;
  esac
  shift 2
done
shift
[[ $shards =~ ^([1-9][0-9]*)?$ ]] || fail "--slurm is a number of shards, not '$shards'."
[[ -n $shards || ${#sbatch_options[@]} == 0 ]] || fail "--gres and --sbatch go with --slurm."
[[ $name != latest && $name != dashboard && $name != */* ]] ||
  fail "--name cannot be 'latest' or 'dashboard', or have a slash."
[[ -z $baseline || -e $baseline ]] || fail "There is no report '$baseline'."

night=$root/$name
mkdir -p -- "$night"
# A night keeps the baseline that it began with, since its shards are split by that.
if [[ ! -e $night/.begun ]]; then
  [[ -n $baseline || ! -e $root/latest/report.json ]] || baseline=$root/latest
  [[ -z $baseline ]] || ln -sfnr -- "$(realpath -- "$baseline")" "$night/baseline"
  touch -- "$night/.begun"
fi
baseline=$night/baseline

run_shards() {
  local command=("$oprig" run "$@" --resume) reports
  [[ ! -e $baseline ]] || command+=(--balance "$baseline")
  mkdir -p -- "$night/shards"
  # It fails if any shard does, and the merge tells more.
  sbatch --wait --requeue --job-name=oprig --array="1-$shards" --open-mode=append \
    --output="${night//%/%%}/shards/%a.log" "${sbatch_options[@]}" <<EOS || true
#!/usr/bin/env bash
exec ${command[@]@Q} --shard "\$SLURM_ARRAY_TASK_ID/$shards" --out ${night@Q}/shards/"\$SLURM_ARRAY_TASK_ID"
EOS
  shopt -s nullglob
  reports=("$night"/shards/*/report.json)
  if ((${#reports[@]} == 0)); then
    echo "No shard left a report; see $night/shards/*.log." >&2
    return 3
  fi
  "$oprig" merge "${reports[@]}" --out "$night"
}

ran=0
if [[ -n $shards ]]; then
  run_shards "$@" || ran=$?
else
  "$oprig" run "$@" --resume --out "$night" || ran=$?
fi
[[ -e $night/report.json ]] || exit $((ran == 0 ? 3 : ran))

compared=0
against=()
if [[ -e $baseline ]]; then
  "$oprig" diff "$baseline" "$night" >"$night/changes.txt" || compared=$?
  cat -- "$night/changes.txt"
  ((compared == 2)) || against=(--baseline "$baseline")
fi
"$oprig" convert "$night" --format junit "${against[@]}" >"$night/junit.xml"
"$oprig" convert "$night" --format markdown "${against[@]}" >"$night/summary.md"
"$oprig" convert "$night" --format csv >"$night/results.csv"

# A night with gaps would hide what changed across it, and so would a step back.
if ((ran < 2)) && ! grep -q '<error' -- "$night/junit.xml" &&
  ! grep -qs '^Not run' -- "$night/changes.txt" &&
  [[ ! $root/latest/.begun -nt $night/.begun ]]; then
  ln -sfn -- "$name" "$root/latest"
fi
# All the nights, so that it catches up; of those that it has, it reads only the heads.
"$oprig" dashboard "$root"/*/report.json --out "$root/dashboard" ||
  echo "The dashboard is not up to date, which is no fault of this night." >&2
for code in 2 1 3; do
  ((ran != code && compared != code)) || exit "$code"
done
exit "$ran"
