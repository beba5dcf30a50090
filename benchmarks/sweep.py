"""A sweep of 500 cases on ONNX Runtime: `oprig run` beside a NumPy script, and Polygraphy.

Each is timed as a whole process: it draws the data, runs the op, works out the answer and compares.
The script's answers are NumPy's in float64, and it runs with BLAS on one thread and on two.
Polygraphy's are those of ONNX's evaluator. sweep_cases.py has the cases.
"""

from __future__ import annotations

import argparse
import json
import sys
import tempfile
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

from sweep_cases import SweepCase, draw_cases
from timing import Cost, medians, run


def time_peer(peer: str, seed: int, threads: int, notes: Path) -> Cost:
    script = Path(__file__).with_name("sweep_peers.py")
    setting = f"OPENBLAS_NUM_THREADS={threads}"
    return run(["env", setting, sys.executable, "-B", script, peer, str(seed), notes])


def time_oprig(program: str, suite: Path, count: int) -> Cost:
    out = suite.parent / "report"
    options = ["--device", "onnxruntime", "--probes", "random", "--jobs", "2", "--out", str(out)]
    cost = run([program, "run", suite, *options])
    if json.loads((out / "report.json").read_text())["summary"]["pass"] != count:
        raise RuntimeError("oprig did not pass every case")
    return cost


def write_suite(cases: list[SweepCase], normal: bool, path: Path) -> None:
    data = {"data": {"normal": {"mean": 0, "std": 1}}} if normal else {}
    lines = []
    for i, case in enumerate(cases):
        layer = case.layer
        inputs: list[Any] = [{"shape": s, "dtype": case.dtype, **data} for s in layer.shapes]
        entry = {"name": f"{layer.op}_{i}", "op": layer.op, "inputs": inputs + layer.parameters}
        lines.append(f"- {json.dumps(entry | {'attrs': layer.attrs})}\n")
    path.write_text("".join(lines))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--oprig", default="build/bin/oprig")
    parser.add_argument("--repeats", type=int, default=5)
    parser.add_argument("--seed", type=int, default=0, help="varies the shapes")
    parser.add_argument("--normal", action="store_true", help="N(0, 1) in place of the probe")
    parser.add_argument("--polygraphy", action="store_true", help="once; it takes minutes")
    parser.add_argument("--write", type=Path, help="only write the cases to this file")
    args = parser.parse_args()

    cases = draw_cases(args.seed)
    if args.write:
        return write_suite(cases, args.normal, args.write)
    with tempfile.TemporaryDirectory() as folder:
        suite = Path(folder, "sweep.yaml")
        write_suite(cases, args.normal, suite)
        sides = {"oprig": partial(time_oprig, args.oprig, suite, len(cases))}
        for threads, name in enumerate(["NumPy, one thread", "NumPy, two threads"], 1):
            sides[name] = partial(time_peer, "numpy", args.seed, threads, Path(folder, name))
        costs = medians(sides, args.repeats)
        if args.polygraphy:
            costs["Polygraphy"] = time_peer("polygraphy", args.seed, 1, Path(folder, "Polygraphy"))

        ours = costs["oprig"].wall
        print(f"{'':20} {'CPU s':>7} {'wall s':>7} {'ratio':>7} {'less imports':>13} {'failed':>7}")
        for name, cost in costs.items():
            loop, failed = ours, 0.0
            if name != "oprig":
                loop, failed = np.median(np.loadtxt(Path(folder, name), ndmin=2), axis=0)
            ratios = f"{cost.wall / ours:7.2f} {loop / ours:13.2f}"
            print(f"{name:20} {cost.cpu:7.2f} {cost.wall:7.2f} {ratios} {failed:7.0f}")


if __name__ == "__main__":
    main()
