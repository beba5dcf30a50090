"""MaxPool, AveragePool and GlobalAveragePool."""

from __future__ import annotations

import numpy as np

from faults import devices
from faults.job import Call
from faults.kernel import Family, Kernel, altered, fault, misread, on, put, tail
from faults.unit import Tensor
from faults.windows import ends_first, windows


def _sums(c: Call) -> Tensor:
    return c.unit.sum(np.moveaxis(windows(c, c.x[0], 0), 2, -1))[..., 0]


def _counts(c: Call, beyond: int = 0) -> Tensor:
    return windows(c, np.ones_like(c.x[0]), c["count_include_pad"], beyond).sum(2)


def global_average(c: Call) -> Tensor:
    x = c.x[0]
    return c.unit.mean(x.reshape(*x.shape[:2], *[1] * (x.ndim - 3), -1))


def _short_reciprocal(c: Call) -> Tensor:
    return _sums(c) * (1 / _counts(c)).astype(np.float16)


def _without_the_last_pixels(c: Call) -> Tensor:
    flat = c.x[0].reshape(*c.x[0].shape[:2], -1)
    return c.taking(0, put(flat, tail(flat, 8), 0).reshape(c.x[0].shape)).result()


COUNTS_PADDING = misread(
    "count_include_pad inverted", "count_include_pad", "AveragePool", lambda v: 1 - v
)

FAMILY = Family(
    "pools",
    {
        "MaxPool": lambda c: windows(c, c.x[0], -np.inf).max(2),
        "AveragePool": lambda c: _sums(c) / _counts(c),
        "GlobalAveragePool": global_average,
    },
    [
        devices.PLAIN,
        devices.SERIAL,
        devices.HALF_SUM,
        Kernel("mean by a reciprocal", "AveragePool", lambda c: _sums(c) * (1 / _counts(c))),
        COUNTS_PADDING,
        on(devices.HALF_SUM, COUNTS_PADDING),
        misread(
            "ceil_mode ignored",
            "ceil_mode",
            "MaxPool AveragePool",
            0,
            causes="attribute:ceil_mode shape",
        ),
        misread(
            "pool's pads swapped",
            "pads",
            "MaxPool AveragePool",
            ends_first,
            causes="attribute:pads shifted",
        ),
        fault(
            "divisor counts cells beyond the padding",
            "border",
            "AveragePool",
            lambda c: _sums(c) / _counts(c, 1),
            when=lambda job: job.attrs["ceil_mode"],
        ),
        fault(
            "maximum padded with zeros", "border", "MaxPool", lambda c: windows(c, c.x[0], 0).max(2)
        ),
        fault(
            "maximum starts at zero", "saturated", "MaxPool", lambda c: np.maximum(c.result(), 0)
        ),
        fault(
            "last tap of the window skipped",
            "",
            "MaxPool",
            lambda c: windows(c, c.x[0], -np.inf)[:, :, :-1].max(2),
        ),
        fault(
            "divisor's reciprocal in float16",
            "factor precision",
            "AveragePool",
            _short_reciprocal,
            types="float32",
        ),
        fault(
            "pixels after a multiple of 8 dropped",
            "input:X",
            "GlobalAveragePool",
            _without_the_last_pixels,
        ),
        fault(
            "first image used for the whole batch",
            "slice input:X",
            "",
            altered(0, lambda x: np.broadcast_to(x[:1], x.shape)),
            when=lambda job: job.inputs[0].shape[0] > 1,
        ),
    ],
)
