"""The reference's rate, ranges included, as a share of that of Eigen's own GEMM on doubles.

Only the FLOPs of the values count. The two take turns on one thread, and the least CPU time of the
repeats counts. The reference starts from float32 inputs, with the random probe's data.
"""

from __future__ import annotations

import argparse
import math

import numpy as np

from layer_timer import EVALUATE, PROGRAM, timer_of
from numpy_layers import Layer, resnet50

SIDE = 1024


def flops(convolution: Layer) -> int:
    image, weights = convolution.shapes[:2]
    side: int = math.ceil(image[2] / convolution.attrs["strides"][0])
    return 2 * math.prod(weights) * side**2


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--timer", default=PROGRAM)
    parser.add_argument("--repeats", type=int, default=15)
    args = parser.parse_args()

    matmul = Layer("", "MatMul", [[SIDE, SIDE]] * 2, np.matmul)
    with timer_of(args.timer, matmul) as seconds:
        rounds = [(seconds(f"gemm {SIDE}"), seconds(EVALUATE)) for _ in range(args.repeats)]
    eigen, ours = (min(times) for times in zip(*rounds, strict=True))
    convolutions = 0.0
    for layer in resnet50():
        with timer_of(args.timer, layer) as seconds:
            convolutions += min(seconds(EVALUATE) for _ in range(args.repeats))
            eigen = min(eigen, seconds(f"gemm {SIDE}"))

    peak = 2 * SIDE**3 / eigen
    print(f"{'':28} {'ms':>7} {'GFLOP/s':>8} {'share':>6}")
    for name, work, time in [
        (f"Eigen's GEMM, {SIDE}^3", 2 * SIDE**3, eigen),
        (f"MatMul, {SIDE}^3", 2 * SIDE**3, ours),
        ("ResNet-50's convolutions", sum(map(flops, resnet50())), convolutions),
    ]:
        print(f"{name:28} {1000 * time:7.1f} {work / time / 1e9:8.1f} {work / time / peak:6.0%}")


if __name__ == "__main__":
    main()
