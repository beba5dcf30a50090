"""`nightly` on two cores, beside the same run pinned to one."""

from __future__ import annotations

import argparse
import os
import tempfile
from functools import partial

import timing


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--oprig", default="build/bin/oprig")
    parser.add_argument("--device", default="onednn,xnnpack,onnxruntime")
    parser.add_argument("--repeats", type=int, default=1)
    args = parser.parse_args()
    first, second, *_ = sorted(os.sched_getaffinity(0))
    with tempfile.TemporaryDirectory() as out:
        run = [args.oprig, "run", "nightly", "--device", args.device, "--known=shipped"]
        sides = {
            name: partial(timing.run, ["taskset", "-c", cores, *run, "--out", out])
            for name, cores in {"one core": f"{first}", "two cores": f"{first},{second}"}.items()
        }
        costs = timing.medians(sides, args.repeats)
    for side, cost in costs.items():
        print(f"{side:10} {cost.wall:6.2f} s {cost.cpu:6.2f} CPU s")
    print(f"ratio      {costs['one core'].wall / costs['two cores'].wall:6.2f}")


if __name__ == "__main__":
    main()
