"""Layers of real networks, each with its formula in NumPy. Inputs arrive as float64."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial, reduce
from typing import Any

import numpy as np
import numpy.typing as npt
from numpy.lib.stride_tricks import sliding_window_view

Array = npt.NDArray[Any]


@dataclass
class Layer:
    name: str
    op: str
    shapes: list[list[int]]
    formula: Callable[..., Array]
    attrs: dict[str, Any] = field(default_factory=dict)
    # Further inputs, as a case writes them.
    parameters: list[Any] = field(default_factory=list)


def padded(x: Array, pad: int, fill: float = 0) -> Array:
    return np.pad(x, [(0, 0), (0, 0), (pad, pad), (pad, pad)], constant_values=fill) if pad else x


def windows(x: Array, k: int, stride: int, fill: float = 0) -> Array:
    """[channel, k, k, row, column] of one image."""
    view = sliding_window_view(padded(x, k // 2, fill)[0], (1, k, k))
    return np.transpose(view[:, ::stride, ::stride, 0], (0, 3, 4, 1, 2))


def convolve(x: Array, w: Array, b: Array, stride: int, groups: int) -> Array:
    patches = windows(x, w.shape[2], stride)
    y = w.reshape(groups, len(w) // groups, -1) @ patches.reshape(groups, w[0].size, -1)
    y += b.reshape(groups, -1, 1)
    return np.reshape(y, (1, len(w), *patches.shape[3:]))


def convolution(c: int, m: int, size: int, k: int, stride: int, groups: int = 1) -> Layer:
    return Layer(
        f"{c}to{m}_{size}_k{k}_s{stride}",
        "Conv",
        [[1, c, size, size], [m, c // groups, k, k], [m]],
        partial(convolve, stride=stride, groups=groups),
        {"pads": [k // 2] * 4, "strides": [stride] * 2, "group": groups},
    )


def resnet50() -> list[Layer]:
    """The 23 distinct convolutions of version 1.5."""
    forms = [(3, 64, 224, 7, 2), (64, 64, 56, 1, 1), (64, 64, 56, 3, 1)]
    forms += [(64, 256, 56, 1, 1), (256, 64, 56, 1, 1)]
    for c, size in [(128, 28), (256, 14), (512, 7)]:
        forms += [(2 * c, c, 2 * size, 1, 1), (c, c, 2 * size, 3, 2), (c, 4 * c, size, 1, 1)]
        forms += [(2 * c, 4 * c, 2 * size, 1, 2), (4 * c, c, size, 1, 1), (c, c, size, 3, 1)]
    return [convolution(*form) for form in forms]


def pool(x: Array, step: Any, fill: float) -> Array:
    taps = windows(x, 3, 2, fill)
    return np.expand_dims(reduce(step, [taps[:, i, j] for i in range(3) for j in range(3)]), 0)


def softmax(x: Array) -> Array:
    e = np.exp(x - x.max(-1, keepdims=True))
    return np.asarray(e / e.sum(-1, keepdims=True))


def standardised(x: Array, axes: tuple[int, ...]) -> Array:
    deviation = x - x.mean(axes, keepdims=True)
    return np.asarray(deviation / np.sqrt((deviation * deviation).mean(axes, keepdims=True) + 1e-5))


def batch_norm(x: Array, *vectors: Array) -> Array:
    scale, bias, mean, variance = (vector[:, None, None] for vector in vectors)
    return np.asarray((x - mean) / np.sqrt(np.abs(variance) + 1e-5) * scale + bias)


def gelu(x: Array) -> Array:
    return np.asarray(0.5 * x * (1 + np.tanh(np.sqrt(2 / np.pi) * (x + 0.044715 * x * x * x))))


def resized(x: Array, linear: bool = True) -> Array:
    """To twice the size, at half-pixel positions."""
    for axis in (2, 3):
        size = x.shape[axis]
        at = np.clip((np.arange(2 * size) + 0.5) / 2 - 0.5, 0, size - 1)
        if not linear:
            x = x.take(np.ceil(at - 0.5).astype(int), axis)
            continue
        low = at.astype(int)
        share = (at - low).reshape([-1] + [1] * (3 - axis))
        x = x.take(low, axis) * (1 - share) + x.take(np.minimum(low + 1, size - 1), axis) * share
    return x


def common_ops() -> list[Layer]:
    image, tokens, wide = [1, 64, 112, 112], [1, 128, 768], [1, 128, 3072]
    window = {"kernel_shape": [3, 3], "strides": [2, 2], "pads": [1] * 4}
    layers = [
        Layer("", "Relu", [image], lambda x: np.maximum(x, 0)),
        Layer("", "Add", [image, image], np.add),
        Layer("", "Mul", [image, [1, 64, 1, 1]], np.multiply),
        Layer("", "Sigmoid", [image], lambda x: 1 / (1 + np.exp(-x))),
        Layer("", "HardSwish", [image], lambda x: x * np.clip(x / 6 + 0.5, 0, 1)),
        Layer("", "Tanh", [wide], np.tanh),
        Layer("", "Gelu", [wide], gelu, {"approximate": "tanh"}),
        Layer("", "Softmax", [[12, 128, 128]], softmax),
        Layer(
            "",
            "LayerNormalization",
            [tokens, [768], [768]],
            lambda x, scale, bias: standardised(x, (-1,)) * scale + bias,
        ),
        Layer("", "BatchNormalization", [image, *[[64]] * 4], batch_norm),
        Layer("", "MatMul", [tokens, [768, 3072]], np.matmul),
        Layer(
            "",
            "Gemm",
            [[1, 2048], [1000, 2048], [1000]],
            lambda a, b, c: a @ b.T + c,
            {"transB": 1},
        ),
        convolution(144, 144, 56, 3, 1, groups=144),
        Layer("", "MaxPool", [image], partial(pool, step=np.maximum, fill=-np.inf), window),
        Layer(
            "",
            "AveragePool",
            [image],
            lambda x: pool(x, np.add, 0) / 9,
            {**window, "count_include_pad": 1},
        ),
        Layer("", "GlobalAveragePool", [[1, 2048, 7, 7]], lambda x: x.mean((2, 3), keepdims=True)),
        Layer("", "ReduceMean", [tokens], lambda x: x.mean(-1, keepdims=True), {}, [[-1]]),
        Layer("", "Resize", [[1, 64, 56, 56]], resized, {"mode": "linear"}, [None, [1, 1, 2, 2]]),
        Layer(
            "",
            "Transpose",
            [[1, 128, 12, 64]],
            lambda x: x.transpose(0, 2, 3, 1),
            {"perm": [0, 2, 3, 1]},
        ),
        Layer("", "Concat", [[1, 256, 28, 28]] * 2, lambda *xs: np.concatenate(xs, 1), {"axis": 1}),
    ]
    for layer in layers:
        layer.name = "DepthwiseConv" if layer.name else layer.op
    return layers
