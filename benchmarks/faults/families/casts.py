"""Cast, QuantizeLinear and DequantizeLinear."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import Any

import ml_dtypes
import numpy as np

from faults import devices, unit
from faults.job import Call, Job, along, saturated
from faults.kernel import Family, Kernel, altered, fault, misread
from faults.unit import Array, Function, Tensor, Unit


def cast(c: Call) -> Tensor:
    x = c.x[0]
    if c.dtype == ml_dtypes.float8_e4m3fn and c["saturate"]:
        x = np.clip(x, -448, 448)
    return x.astype(c.dtype)


def _by_scaling(c: Call) -> Tensor:
    """Rounds to a whole number of the target's ulps, so that the conversion is exact."""
    x, target = c.x[0].astype(np.float64), ml_dtypes.finfo(c.dtype)
    ulp = np.ldexp(1.0, np.maximum(np.frexp(x)[1] - 1, target.minexp) - target.nmant)
    return c.taking(0, np.rint(x / ulp) * ulp).result()


def _parameters(c: Call) -> list[Tensor]:
    return [along(v, c["axis"], c.x[0].ndim) for v in c.x[1:]]


def quantise(
    c: Call, rounded: Function = np.rint, store: Callable[[Array, Any], Tensor] = saturated
) -> Tensor:
    scale, zero = _parameters(c)
    return store(rounded(c.x[0] / scale) + zero, c.dtype)


def dequantise(c: Call) -> Tensor:
    scale, zero = _parameters(c)
    return (c.x[0].astype(scale.dtype) - zero) * scale


def wrapped(steps: Array, dtype: Any) -> Tensor:
    return steps.astype(np.int64).astype(dtype)


def _to_float(job: Job) -> bool:
    return unit.is_float(job.outputs[0].dtype)


def _narrows_floats(job: Job) -> bool:
    return job.dtype == "float32" and _to_float(job)


FAMILY = Family(
    "casts",
    {"Cast": cast, "QuantizeLinear": quantise, "DequantizeLinear": dequantise},
    [
        devices.PLAIN,
        devices.DOUBLE,
        Kernel("cast by scaling", "Cast", _by_scaling, when=_narrows_floats),
        fault(
            "cast truncates",
            "truncated",
            "Cast",
            lambda c: unit.towards_zero(c.dtype)(c.x[0]),
            when=lambda job: _narrows_floats(job) and job.outputs[0].dtype.itemsize == 2,
        ),
        fault(
            "cast flushes subnormals", "flush", "Cast", when=_to_float, unit=Unit(port=unit.flushed)
        ),
        fault(
            "cast to an integer rounds",
            "op:Round",
            "Cast",
            altered(0, np.rint),
            types="float32 float16",
            when=lambda job: not _to_float(job),
        ),
        fault(
            "uint8 read as int8",
            "input:input input:x wrapped",
            "Cast DequantizeLinear",
            altered(0, lambda x: x.view(np.int8)),
            types="uint8",
        ),
        fault(
            "narrowing cast saturates",
            "saturated",
            "Cast",
            lambda c: saturated(c.x[0], c.dtype),
            types="int32",
            when=lambda job: not _to_float(job),
        ),
        misread(
            "saturate ignored",
            "saturate",
            "Cast",
            0,
            when=lambda job: job.outputs[0].dtype == ml_dtypes.float8_e4m3fn,
        ),
        fault(
            "quantiser truncates",
            "truncated requantise",
            "QuantizeLinear",
            partial(quantise, rounded=np.trunc),
        ),
        fault("quantiser wraps", "wrapped", "QuantizeLinear", partial(quantise, store=wrapped)),
        fault(
            "zero point ignored",
            "zero_point input:y_zero_point input:x_zero_point",
            "QuantizeLinear DequantizeLinear",
            altered(2, np.zeros_like),
        ),
    ],
)
