"""Arithmetic on integer tensors."""

from __future__ import annotations

from dataclasses import replace
from typing import Any

import numpy as np

from faults import devices
from faults.families import arithmetic, reductions
from faults.job import Call, Formula, saturated
from faults.kernel import Family, Kernel, altered, fault, misread
from faults.unit import Tensor, is_float


def matmul_integer(c: Call) -> Tensor:
    a, b = (c.x[i].astype(np.int32) - c.optional(i + 2) for i in (0, 1))
    return a @ b


def _through(dtype: Any) -> Formula:
    return lambda c: replace(c, x=[x.astype(dtype) for x in c.x]).result()


def _compares_low_halves(c: Call) -> Tensor:
    a, b = c.x
    same_high = a >> 32 == b >> 32
    return np.where(np.where(same_high, a.astype(np.int32) > b.astype(np.int32), a > b), a, b)


FORMULAS: dict[str, Formula] = {
    **arithmetic.FAMILY.formulas,
    "Div": lambda c: (c.x[0] - np.fmod(*c.x)) // c.x[1],
    "Mod": lambda c: np.fmod(*c.x) if c["fmod"] else np.mod(*c.x),
    "Max": lambda c: np.maximum(*c.x),
    "ReduceSum": reductions.FAMILY.formulas["ReduceSum"],
    "MatMul": lambda c: c.x[0] @ c.x[1],
    "MatMulInteger": matmul_integer,
}

FAMILY = Family(
    "integers",
    FORMULAS,
    [
        devices.PLAIN,
        Kernel("int64 inside", "", _through(np.int64)),
        fault("division rounds down", "", "Div", lambda c: c.x[0] // c.x[1]),
        misread("other sign of remainder", "fmod", "Mod", lambda v: 1 - v),
        fault(
            "integers pass through float32",
            "precision",
            "Add Mul Div Max ReduceSum MatMul",
            _through(np.float32),
            types="int32 int64",
        ),
        fault("int64 cut to int32", "wrapped", "Add Mul Max", _through(np.int32), types="int64"),
        fault("low halves compared as signed", "", "Max", _compares_low_halves, types="int64"),
        fault(
            "unsigned compared as signed", "input:data_0", "Max", _through(np.int8), types="uint8"
        ),
        fault(
            "sum saturates at 16 bits",
            "saturated",
            "MatMulInteger",
            lambda c: saturated(c.result(), np.int16),
        ),
        fault(
            "A's zero point ignored",
            "zero_point input:a_zero_point",
            "MatMulInteger",
            altered(2, np.zeros_like),
        ),
    ],
    claims=lambda job: job.op in FORMULAS and not is_float(job.inputs[0].dtype),
)
