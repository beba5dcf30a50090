"""CPU time of the reference, which gives values and ranges, beside NumPy float64's values alone.

Each side starts from float32 inputs in memory and ends with a contiguous result, on one thread.
They take turns, and the least of the repeats counts.
"""

from __future__ import annotations

import argparse
import fnmatch
import statistics
import time

import numpy as np

from layer_timer import EVALUATE, PROGRAM, timer_of
from numpy_layers import Array, Layer, common_ops, resnet50


def time_numpy(layer: Layer, inputs: list[Array]) -> float:
    start = time.process_time()
    np.ascontiguousarray(layer.formula(*(x.astype(np.float64) for x in inputs)))
    return time.process_time() - start


def compare(layer: Layer, given: bool, args: argparse.Namespace) -> tuple[float, float]:
    """Milliseconds of the reference and of NumPy."""
    rng = np.random.default_rng(0)
    inputs = [rng.uniform(-2, 2, shape).astype(np.float32) for shape in layer.shapes]
    with timer_of(args.timer, layer, inputs if given else None) as seconds:
        rounds = [(seconds(EVALUATE), time_numpy(layer, inputs)) for _ in range(args.repeats)]
    ours, theirs = zip(*rounds, strict=True)
    return 1000 * min(ours), 1000 * min(theirs)


def show(name: str, ours: float, theirs: float) -> float:
    print(f"{name:28} {ours:9.3f} {theirs:9.3f} {ours / theirs:6.2f}", flush=True)
    return ours / theirs


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--timer", default=PROGRAM)
    parser.add_argument("--repeats", type=int, default=15)
    parser.add_argument("--only", default="*", help="a glob for the rows to time")
    args = parser.parse_args()

    print(f"{'':28} {'oprig ms':>9} {'NumPy ms':>9} {'ratio':>6}")
    for name, given in [("ResNet-50, random probe", False), ("ResNet-50, given data", True)]:
        if fnmatch.fnmatch(name, args.only):
            ours, theirs = zip(*(compare(layer, given, args) for layer in resnet50()), strict=True)
            show(name, sum(ours), sum(theirs))
    layers = [layer for layer in common_ops() if fnmatch.fnmatch(layer.name, args.only)]
    ratios = [show(layer.name, *compare(layer, False, args)) for layer in layers]
    if ratios:
        mean = statistics.geometric_mean(ratios)
        print(f"{len(ratios)} ops: geometric mean {mean:.2f}, worst {max(ratios):.2f}")


if __name__ == "__main__":
    main()
