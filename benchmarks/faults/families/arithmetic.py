"""Broadcasting arithmetic on floats."""

from __future__ import annotations

from dataclasses import replace

import numpy as np

from faults import devices, unit
from faults.job import Call, Job
from faults.kernel import Family, Kernel, altered, fault, put
from faults.unit import Tensor, Unit


def _broadcasts(job: Job) -> bool:
    return job.inputs[0].shape != job.inputs[1].shape


def _repeats_flat(c: Call) -> Tensor:
    return c.taking(1, np.resize(c.x[1], np.broadcast(*c.x).shape)).result()


def _skips_a_lane(c: Call) -> Tensor:
    y = c.result()
    first = np.broadcast_to(c.x[0], y.shape).ravel()
    return put(y.ravel(), np.s_[15::16], first[15::16]).reshape(y.shape)


FAMILY = Family(
    "arithmetic",
    {
        "Add": lambda c: c.x[0] + c.x[1],
        "Sub": lambda c: c.x[0] - c.x[1],
        "Mul": lambda c: c.x[0] * c.x[1],
        "Div": lambda c: c.x[0] / c.x[1],
    },
    [
        devices.PLAIN,
        devices.DOUBLE,
        devices.HALF,
        devices.FLUSHING,
        devices.TRUNCATING_STORE,
        Kernel("division by a reciprocal", "Div", lambda c: c.x[0] * (1 / c.x[1]), types="float16"),
        fault(
            "operands swapped",
            "input:A input:B",
            "Sub Div",
            lambda c: replace(c, x=c.x[::-1]).result(),
        ),
        fault("Add for Sub", "op:Add", "Sub", lambda c: replace(c, op="Add").result()),
        fault("B repeated without strides", "input:B", "", _repeats_flat, when=_broadcasts),
        fault(
            "B taken as a scalar",
            "input:B",
            "",
            altered(1, lambda b: np.full_like(b, b.flat[0])),
            when=_broadcasts,
        ),
        fault("one lane in 16 masked off", "periodic", "", _skips_a_lane),
        fault(
            "reciprocal of 14 bits",
            "precision",
            "Div",
            lambda c: c.x[0] * unit.fraction_bits(14)(1 / c.x[1]),
            types="float32",
        ),
        fault("divisor guarded by 1e-5", "", "Div", altered(1, lambda b: b + 1e-5)),
        fault(
            "float32 passed as bfloat16",
            "precision",
            types="float32",
            unit=Unit(port=unit.nearest(unit.BFLOAT16)),
        ),
        fault("undeclared flushing", "flush", unit=devices.FLUSHING.unit),
        fault(
            "undeclared truncating store",
            "truncated",
            types="float16 bfloat16",
            unit=devices.TRUNCATING_STORE.unit,
        ),
        fault(
            "overflow saturates",
            "saturated",
            types="float16",
            after=lambda y: np.clip(y, -65504, 65504),
        ),
        fault(
            "float32 returned for float16",
            "type",
            types="float16",
            after=lambda y: y.astype(np.float32),
        ),
        fault("last element unwritten", "single unwritten", skips=lambda y: (-1,) * y.ndim),
    ],
)
