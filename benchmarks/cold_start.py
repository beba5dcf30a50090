"""One case on XNNPACK, from the start of `oprig run` to its end, beside an empty C++ program.

hyperfine times them. Python's own cost of starting a program would flatter the ratio.
"""

from __future__ import annotations

import argparse
import json
import shlex
import subprocess
import tempfile
from functools import partial
from pathlib import Path

import timing


def cost_of(command: str, folder: Path) -> timing.Cost:
    options = ["-N", "--warmup=3", "--runs=20", "--prepare=rm -rf out", "--export-json=t.json"]
    subprocess.run(["hyperfine", *options, command], cwd=folder, capture_output=True, check=True)
    (result,) = json.loads((folder / "t.json").read_text())["results"]
    return timing.Cost(result["median"], result["user"] + result["system"])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--oprig", default="build/bin/oprig")
    parser.add_argument("--repeats", type=int, default=15)
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        empty, cases = folder / "empty", folder / "c.yaml"
        compiler = ["g++", "-O2", "-xc++", "-", "-Wl,--no-as-needed", "-o", str(empty)]
        subprocess.run(compiler, input=b"int main() {}", check=True)
        cases.write_text("- {name: c, op: Add, inputs: [{shape: [2, 3]}, {shape: [2, 3]}]}\n")
        oprig = shlex.quote(str(Path(args.oprig).resolve()))
        sides = {
            "empty program": "./empty",
            "oprig --version": f"{oprig} --version",
            "oprig run": f"{oprig} run c.yaml --device=xnnpack --out=out",
        }
        timed = {name: partial(cost_of, command, folder) for name, command in sides.items()}
        costs = timing.medians(timed, args.repeats)
    for side, cost in costs.items():
        ratio = cost.wall / costs["empty program"].wall
        print(f"{side:16} {cost.wall * 1e3:6.2f} ms {cost.cpu * 1e3:6.2f} CPU ms {ratio:6.2f}")


if __name__ == "__main__":
    main()
