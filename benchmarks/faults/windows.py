"""The sliding windows of convolutions and pools."""

from __future__ import annotations

import itertools

import numpy as np

from faults.job import Call
from faults.unit import Array, Tensor


def windows(c: Call, x: Array, fill: float, beyond: float | None = None) -> Tensor:
    """[N, C, taps, *output]. Padding holds `fill`, and what ceil_mode adds to it `beyond`."""
    rank = x.ndim - 2
    before, after = c["pads"][:rank], c["pads"][rank:]
    padded = np.pad(x, [(0, 0), (0, 0), *zip(before, after, strict=True)], constant_values=fill)
    spare = [(0, 0), (0, 0), *((0, stride) for stride in c["strides"])]
    extended: Tensor = np.pad(padded, spare, constant_values=fill if beyond is None else beyond)
    taps = []
    for axis in range(rank):
        size, step, gap = c["kernel_shape"][axis], c["strides"][axis], c["dilations"][axis]
        room = padded.shape[axis + 2] - (size - 1) * gap - 1
        last = room // step * step
        if (
            c.attrs.get("ceil_mode")
            and last < room
            and last + step < before[axis] + x.shape[axis + 2]
        ):
            last += step
        taps.append([slice(k * gap, k * gap + last + 1, step) for k in range(size)])
    return np.stack([extended[(..., *tap)] for tap in itertools.product(*taps)], 2)


def in_pairs(pads: list[int]) -> list[int]:
    """Reads ONNX's begins and then ends as a begin and an end for each axis in turn."""
    return pads[0::2] + pads[1::2]


def ends_first(pads: list[int]) -> list[int]:
    return pads[len(pads) // 2 :] + pads[: len(pads) // 2]
