"""Runs correct and faulty kernels under oprig, and scores it beside other tools' pass rules."""

from __future__ import annotations

import argparse
import json
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np

from faults.records import SLOTS, read_runs
from faults.scoring import Result, score
from faults.summary import summarise

HERE = Path(__file__).resolve().parent


def run_oprig(oprig: str, selection: list[str], out: Path, records: Path) -> list[Result]:
    devices = {
        f"slot{slot}": {
            "command": [sys.executable, "-m", "faults.bridge"],
            "options": {"slot": slot, "records": str(records)},
            "jobs": 1,
        }
        for slot in range(SLOTS)
    }
    device_file = records / "devices.yaml"
    device_file.write_text(json.dumps({"devices": devices}))
    command = [oprig, "run", str(HERE / "cases"), "--devices", str(device_file), "--out", str(out)]
    command.append("--no-retry")
    command += [f"--device={name}" for name in devices] + selection
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    # 1 is a device's fault, as is meant.
    if done.returncode not in (0, 1):
        raise ValueError(
            f"oprig exited with {done.returncode}:\n{done.stdout[-2000:]}{done.stderr[-2000:]}"
        )
    results: list[Result] = json.loads((out / "report.json").read_text())["results"]
    return results


def main() -> int:
    parser = argparse.ArgumentParser(prog="scripts/benchmark.sh faults", description=__doc__)
    parser.add_argument("--oprig", default="build/bin/oprig")
    parser.add_argument("--quick", action="store_true", help="only the cases tagged quick")
    parser.add_argument("--filter", default="*", help="only cases whose id matches")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--out", type=Path, help="keeps oprig's report in this folder")
    args = parser.parse_args()
    selection = [f"--filter={args.filter}", f"--seed={args.seed}"] + ["--tag=quick"] * args.quick
    with tempfile.TemporaryDirectory() as scratch, np.errstate(all="ignore"):
        records = Path(scratch)
        try:
            results = run_oprig(args.oprig, selection, args.out or records / "report", records)
            pairs = list(score(results, read_runs(records)))
        except (OSError, ValueError) as error:
            print(f"The benchmark could not run: {error}", file=sys.stderr)
            return 2
    return 0 if summarise(pairs) else 1


if __name__ == "__main__":
    sys.exit(main())
