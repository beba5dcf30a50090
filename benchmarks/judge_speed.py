"""CPU time to judge 2^22 float32 elements, beside `numpy.testing.assert_allclose`.

oprig gives the verdict, every figure of a report and the dashboard's sketch. NumPy only says that
the elements are close: to float64 values, as oprig has them, and to float32 ones. Every element is
right, but for its rounding. They take turns, and the least of the repeats counts.
"""

from __future__ import annotations

import argparse
import time

import numpy as np

from layer_timer import JUDGE, PROGRAM, timer_of
from numpy_layers import Array, Layer

SIDE = 2048
SQUARE = [SIDE, SIDE]
# The judge has more to do for each: radii, then the tests of scatter or the curve of errors.
LAYERS = [
    Layer("", "Add", [SQUARE, SQUARE], np.add),
    Layer("", "LayerNormalization", [SQUARE, [SIDE]], np.multiply),
    Layer("", "MatMul", [[SIDE, 64], [64, SIDE]], np.matmul),
    Layer("", "Tanh", [SQUARE], np.tanh),
]


def time_numpy(actual: Array, desired: Array) -> float:
    start = time.process_time()
    np.testing.assert_allclose(actual, desired, rtol=1e-5, atol=1e-6)
    return time.process_time() - start


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--timer", default=PROGRAM)
    parser.add_argument("--repeats", type=int, default=15)
    args = parser.parse_args()

    wide = np.random.default_rng(0).standard_normal(SQUARE)
    actual, narrow = wide.astype(np.float32), wide.astype(np.float32)
    print(
        f"{'':20} {'oprig ms':>9} {'float64 ms':>11} {'ratio':>6} {'float32 ms':>11} {'ratio':>6}"
    )
    for layer in LAYERS:
        with timer_of(args.timer, layer) as seconds:
            rounds = [
                (seconds(JUDGE), time_numpy(actual, wide), time_numpy(actual, narrow))
                for _ in range(args.repeats)
            ]
        ours, *theirs = (1000 * min(times) for times in zip(*rounds, strict=True))
        print(f"{layer.op:20} {ours:9.2f}", *(f"{ms:11.2f} {ms / ours:6.2f}" for ms in theirs))


if __name__ == "__main__":
    main()
