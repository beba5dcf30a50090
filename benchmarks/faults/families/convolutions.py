"""Conv and ConvTranspose."""

from __future__ import annotations

from dataclasses import replace

import numpy as np

from faults import devices, unit
from faults.job import Call, Formula, Job, along
from faults.kernel import Family, Kernel, altered, fault, misread, on, put, scaled, tail
from faults.unit import Array, Tensor, Unit
from faults.windows import ends_first, in_pairs, windows


def _biased(c: Call, y: Array) -> Tensor:
    return y + along(c.optional(2, y.dtype.type(0)), 1, y.ndim)


def conv(c: Call) -> Tensor:
    x, w = c.x[:2]
    columns = windows(c, x, 0)
    rows = w.reshape(c["group"], -1, w[0].size)
    y = c.unit.dot(rows, columns.reshape(len(x), c["group"], w[0].size, -1))
    return _biased(c, y.reshape(len(x), len(w), *columns.shape[3:]))


def _flipped(w: Array) -> Tensor:
    return np.flip(w, tuple(range(2, w.ndim)))


def conv_transpose(c: Call) -> Tensor:
    """In one group: multiplies first, and then adds each tap's products into place."""
    x, w = c.x[:2]
    size, strides, rank = np.array(x.shape[2:]), np.array(c["strides"]), x.ndim - 2
    reach = (size - 1) * strides + 1
    whole = reach + (np.array(w.shape[2:]) - 1) * c["dilations"] + c["output_padding"]
    y: Tensor = np.zeros((len(x), w.shape[1], *whole), x.dtype)
    for tap in np.ndindex(w.shape[2:]):
        start = np.multiply(tap, c["dilations"])
        part = c.unit.dot(w[(..., *tap)].T, x.reshape(*x.shape[:2], -1))
        y[(..., *map(slice, start, start + reach, strides))] += part.reshape(len(x), -1, *size)
    return _biased(c, y[(..., *map(slice, c["pads"][:rank], whole - c["pads"][rank:]))])


def _transforms(tile: int) -> tuple[Array, Array, Array]:
    """Toom and Cook's matrices for F(tile, 3): of the output, the filter and the input."""
    points = np.array([0, 1, -1, 2, -2, 0.5, -0.5][: tile + 1])

    def evaluation(terms: int) -> Array:
        return np.vstack([np.vander(points, terms, increasing=True), np.eye(terms)[-1]])

    # Fractions move to the filter's side, which is transformed ahead of time.
    divisors = np.array([[np.prod([p - q for q in points if q != p])] for p in points] + [[1]])
    data = np.round(np.linalg.inv(evaluation(tile + 2)).T * divisors, 10)
    return evaluation(tile).T, evaluation(3) / divisors, data


def winograd(tile: int) -> Formula:
    def convolve(c: Call) -> Tensor:
        x, w = c.x[:2]
        out, filt, data = (m.astype(x.dtype) for m in _transforms(tile))
        pads = np.array(c["pads"])
        size = x.shape[2:] + pads[:2] + pads[2:] - 2
        tiling = {"kernel_shape": [tile + 2] * 2, "strides": [tile] * 2}
        tiling["pads"] = [*pads[:2], *(pads[2:] + -size % tile)]
        tiles = windows(replace(c, attrs={**c.attrs, **tiling}), x, 0)
        n, channels, _, high, wide = tiles.shape
        tiles = tiles.transpose(1, 0, 3, 4, 2).reshape(channels, -1, tile + 2, tile + 2)
        u, v = filt @ w @ filt.T, data @ tiles @ data.T
        m = c.unit.dot(u.transpose(2, 3, 0, 1), v.transpose(2, 3, 0, 1)).transpose(2, 3, 0, 1)
        y = (out @ m @ out.T).reshape(len(w), n, high, wide, tile, tile).transpose(1, 0, 2, 4, 3, 5)
        return _biased(c, y.reshape(n, len(w), high * tile, -1)[..., : size[0], : size[1]])

    return convolve


def _suits_winograd(job: Job) -> bool:
    keys = "kernel_shape", "strides", "dilations", "group"
    return [job.attrs[key] for key in keys] == [[3, 3], [1, 1], [1, 1], 1]


def _winograd_kernel(tile: int) -> Kernel:
    name, numerics = f"Winograd F({tile},3)", {"winograd": tile}
    return Kernel(name, "Conv", winograd(tile), when=_suits_winograd, numerics=numerics)


def _repeats_the_edge(c: Call) -> Tensor:
    rank = len(c["strides"])
    pads = [(0, 0), (0, 0), *zip(c["pads"][:rank], c["pads"][rank:], strict=True)]
    return c.taking(0, np.pad(c.x[0], pads, "edge")).result(pads=[0] * 2 * rank)


def _without_dilation(c: Call) -> Tensor:
    rank = len(c["strides"])
    return c.result(dilations=[1] * rank)[tuple(map(slice, c.result().shape))]


def _interleaves_groups(c: Call) -> Tensor:
    x = c.x[0]
    shuffled = x.reshape(len(x), -1, c["group"], *x.shape[2:]).swapaxes(1, 2)
    return c.taking(0, shuffled.reshape(x.shape)).result()


def _has_bias(job: Job) -> bool:
    return len(job.inputs) == 3


def _is_padded(job: Job) -> bool:
    return any(job.attrs["pads"])


EDGE = fault("padding repeats the edge", "border", "Conv", _repeats_the_edge, when=_is_padded)
NO_BIAS = fault("bias dropped", "input:B", "", altered(2, np.zeros_like), when=_has_bias)
LAST_CHANNEL = fault(
    "last input channel dropped",
    "input:X input:W",
    "Conv",
    altered(0, lambda x: put(x, np.s_[:, -1], 0)),
    when=lambda job: job.attrs["group"] == 1,
)

FAMILY = Family(
    "convolutions",
    {"Conv": conv, "ConvTranspose": conv_transpose},
    [
        devices.PLAIN,
        devices.SERIAL,
        devices.LANES,
        devices.FMA,
        devices.TF32,
        devices.HALF_SUM,
        _winograd_kernel(2),
        _winograd_kernel(4),
        EDGE,
        NO_BIAS,
        LAST_CHANNEL,
        on(devices.HALF_SUM, EDGE),
        on(devices.HALF_SUM, NO_BIAS),
        on(devices.TF32, LAST_CHANNEL),
        fault("filter flipped", "input:W", "", altered(1, _flipped)),
        fault(
            "filter read as OHWI",
            "input:W",
            "Conv",
            altered(1, lambda w: np.moveaxis(w.reshape(len(w), *w.shape[2:], -1), -1, 1)),
        ),
        fault(
            "output left in NHWC",
            "permuted",
            after=lambda y: np.moveaxis(y, 1, -1).reshape(y.shape),
        ),
        misread("pads read in pairs", "pads", "Conv", in_pairs),
        misread(
            "SAME padding on the wrong side",
            "pads",
            "Conv",
            ends_first,
            causes="attribute:pads attribute:auto_pad shifted",
        ),
        fault(
            "dilation ignored",
            "attribute:dilations",
            "Conv",
            _without_dilation,
            when=lambda job: max(job.attrs["dilations"]) > 1,
        ),
        fault(
            "groups interleaved",
            "input:X",
            "Conv",
            _interleaves_groups,
            when=lambda job: 1 < job.attrs["group"] < job.inputs[0].shape[1],
        ),
        misread(
            "output_padding ignored",
            "output_padding",
            "ConvTranspose",
            lambda pads: [0] * len(pads),
            causes="attribute:output_padding shape",
        ),
        fault("last column zero", "slice", after=lambda y: put(y, np.s_[..., -1], 0)),
        fault(
            "channels after a multiple of 8 unwritten",
            "tail unwritten",
            skips=lambda y: np.s_[:, tail(y.swapaxes(1, -1), 8)[-1]],
        ),
        fault("convolution 0.5% too large", "factor", "", scaled(1.005)),
        fault(
            "undeclared bfloat16 operands",
            "precision",
            types="float32 float16",
            unit=Unit(operands=unit.nearest(unit.BFLOAT16)),
        ),
        fault("undeclared Winograd F(4,3)", "winograd", "Conv", winograd(4), when=_suits_winograd),
        fault("undeclared Winograd F(6,3)", "winograd", "Conv", winograd(6), when=_suits_winograd),
        fault(
            "undeclared Winograd in float16",
            "winograd precision",
            "Conv",
            winograd(4),
            types="float16",
            when=_suits_winograd,
            unit=Unit(real=np.float16),
        ),
    ],
)
