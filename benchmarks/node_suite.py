"""ONNX's node suite on ONNX Runtime: `oprig run` beside a lean Python loop, as whole processes."""

from __future__ import annotations

import argparse
import json
import sys
import tempfile
from pathlib import Path

import onnx

import timing


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--oprig", default="build/bin/oprig")
    parser.add_argument("--repeats", type=int, default=9)
    args = parser.parse_args()
    suite = Path(onnx.__file__).parent / "backend/test/data/node"
    with tempfile.TemporaryDirectory() as name:
        out, noted = Path(name, "out"), Path(name, "noted")
        script = Path(__file__).with_name("lean_loop.py")
        loop: list[str | Path] = [sys.executable, script, suite, noted]
        oprig = [args.oprig, "run", suite, "--device=onnxruntime", "--jobs=2", "--out", out]
        costs = timing.medians(
            {"loop": lambda: timing.run(loop), "oprig": lambda: timing.run(oprig, worst=1)},
            args.repeats,
        )
        summary = json.loads((out / "report.json").read_text())["summary"]
        count, seconds = noted.read_text().split()
    passed = {"loop": count, "oprig": summary["pass"]}
    for side, cost in costs.items():
        print(f"{side:6} {cost.wall:6.3f} s {cost.cpu:6.3f} CPU s, {passed[side]} pass")
    theirs, ours = costs.values()
    print(f"ratio  {theirs.wall / ours.wall:6.2f}   {theirs.cpu / ours.cpu:6.2f}")
    print(f"without its imports, the last loop took {seconds} s: {float(seconds) / ours.wall:.2f}")


if __name__ == "__main__":
    main()
