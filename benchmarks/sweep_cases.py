"""500 drawn cases of eight ops, from tiny to model size, each with its formula in NumPy.

Half are float32 and half float16. 321 are small, 123 medium, and 56 are layers of real networks.
Resize stays within 4 x 20 x 20, and AveragePool within 2048 x 7 x 7 or 64 x 28 x 28, since ONNX's
evaluator takes minutes on more.
"""

from __future__ import annotations

import random
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial, reduce

import numpy as np

from numpy_layers import (
    Array,
    Layer,
    convolution,
    resized,
    resnet50,
    softmax,
    standardised,
    windows,
)

SMALL, MEDIUM, LARGE = range(3)
COUNTS = {SMALL: 321, MEDIUM: 123, LARGE: 56}
RESIZES = 62


@dataclass
class SweepCase:
    layer: Layer
    dtype: str


def image(rng: random.Random, size: int, large: list[list[int]]) -> list[int]:
    if size == LARGE:
        return [1, *rng.choice(large)]
    channels, sides = [((1, 8), (4, 16)), ((16, 48), (14, 28))][size]
    return [1, rng.randint(*channels), rng.randint(*sides), rng.randint(*sides)]


def rows(rng: random.Random, size: int, large: list[list[int]]) -> list[int]:
    if size == LARGE:
        return rng.choice(large)
    count, length = [((1, 16), (2, 64)), ((16, 64), (128, 1024))][size]
    return [rng.randint(*count), rng.randint(*length)]


def draw_conv(rng: random.Random, size: int) -> Layer:
    if size == LARGE:
        return rng.choice(resnet50())
    _, channels, side, _ = image(rng, size, [])
    filters = image(rng, size, [])[1]
    return convolution(channels, filters, side, rng.choice([1, 3, 3, 5]), rng.choice([1, 1, 2]))


def draw_matmul(rng: random.Random, size: int) -> Layer:
    if size == LARGE:
        # BERT-base on 128 tokens, and ResNet-50's classifier.
        shapes = rng.choice(
            [
                [[128, 768], [768, 768]],
                [[128, 768], [768, 3072]],
                [[128, 3072], [3072, 768]],
                [[12, 128, 64], [12, 64, 128]],
                [[1, 2048], [2048, 1000]],
            ]
        )
    else:
        m, k, n = (rng.randint(*[(1, 32), (32, 256)][size]) for _ in range(3))
        shapes = [[m, k], [k, n]]
    return Layer("", "MatMul", shapes, np.matmul)


def draw_softmax(rng: random.Random, size: int) -> Layer:
    return Layer(
        "", "Softmax", [rows(rng, size, [[12, 128, 128], [8, 30522], [64, 1000]])], softmax
    )


def draw_layer_norm(rng: random.Random, size: int) -> Layer:
    shape = rows(rng, size, [[128, 768], [512, 1024], [32, 4096]])
    return Layer(
        "",
        "LayerNormalization",
        [shape, shape[-1:], shape[-1:]],
        lambda x, scale, bias: standardised(x, (-1,)) * scale + bias,
    )


def draw_reduce_mean(rng: random.Random, size: int) -> Layer:
    shape = rows(rng, size, [[128, 768], [2048, 49], [128, 3072]])
    axis = rng.choice([0, 1, 1])
    return Layer("", "ReduceMean", [shape], lambda x: x.mean(axis, keepdims=True), {}, [[axis]])


def draw_add(rng: random.Random, size: int) -> Layer:
    shape = image(rng, size, [[256, 56, 56], [512, 28, 28], [1024, 14, 14], [2048, 7, 7]])
    return Layer("", "Add", [shape, rng.choice([shape, [shape[1], 1, 1]])], np.add)


def average(x: Array, k: int, stride: int) -> Array:
    taps = windows(x, k, stride)
    return np.expand_dims(reduce(np.add, [taps[:, i, j] for i, j in np.ndindex(k, k)]) / k**2, 0)


def draw_average_pool(rng: random.Random, size: int) -> Layer:
    shape = image(rng, size, [[2048, 7, 7], [64, 28, 28]])
    if shape[1] == 2048:
        whole = {"kernel_shape": [7, 7]}
        return Layer("", "AveragePool", [shape], lambda x: x.mean((2, 3), keepdims=True), whole)
    k, stride = rng.choice([2, 3]), rng.choice([1, 2])
    attrs = {
        "kernel_shape": [k, k],
        "strides": [stride] * 2,
        "pads": [k // 2] * 4,
        "count_include_pad": 1,
    }
    return Layer("", "AveragePool", [shape], partial(average, k=k, stride=stride), attrs)


def draw_resize(rng: random.Random) -> Layer:
    shape = [1, rng.randint(1, 4), rng.randint(4, 20), rng.randint(4, 20)]
    mode = rng.choice(["nearest", "linear"])
    formula = partial(resized, linear=mode == "linear")
    return Layer("", "Resize", [shape], formula, {"mode": mode}, [None, [1, 1, 2, 2]])


DRAWS: list[Callable[[random.Random, int], Layer]] = [
    draw_conv,
    draw_matmul,
    draw_softmax,
    draw_layer_norm,
    draw_reduce_mean,
    draw_add,
    draw_average_pool,
]


def draw_cases(seed: int) -> list[SweepCase]:
    """The ops take turns, and so do the types within each op and size."""
    rng = random.Random(seed)
    sizes = [size for size in (LARGE, MEDIUM, SMALL) for _ in range(COUNTS[size])][:-RESIZES]
    layers = [DRAWS[i % len(DRAWS)](rng, size) for i, size in enumerate(sizes)]
    layers += [draw_resize(rng) for _ in range(RESIZES)]
    cases = [SweepCase(layer, ["float32", "float16"][i % 2]) for i, layer in enumerate(layers)]
    rng.shuffle(cases)
    return cases
