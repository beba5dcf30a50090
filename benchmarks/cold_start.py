"""One case on XNNPACK, from the start of `oprig run` to its end, beside an empty C++ program."""

from __future__ import annotations

import argparse
import itertools
import subprocess
import tempfile
from pathlib import Path

import timing


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--oprig", default="build/bin/oprig")
    parser.add_argument("--repeats", type=int, default=300)
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        empty, cases = folder / "empty", folder / "c.yaml"
        compiler = ["g++", "-O2", "-xc++", "-", "-Wl,--no-as-needed", "-o", str(empty)]
        subprocess.run(compiler, input=b"int main() {}", check=True)
        cases.write_text("- {name: c, op: Add, inputs: [{shape: [2, 3]}, {shape: [2, 3]}]}\n")
        outs = (folder / str(number) for number in itertools.count())
        run = [args.oprig, "run", cases, "--device=xnnpack", "--out"]
        sides = {
            "empty program": lambda: timing.run([empty]),
            "oprig --version": lambda: timing.run([args.oprig, "--version"]),
            "oprig run": lambda: timing.run([*run, next(outs)]),
        }
        costs = timing.medians(sides, args.repeats)
    for side, cost in costs.items():
        ratio = cost.wall / costs["empty program"].wall
        print(f"{side:16} {cost.wall * 1e3:6.2f} ms {cost.cpu * 1e3:6.2f} CPU ms {ratio:6.2f}")


if __name__ == "__main__":
    main()
