"""MatMul and Gemm."""

from __future__ import annotations

import numpy as np

from faults import devices, unit
from faults.job import Call, Job
from faults.kernel import Family, altered, fault, misread, on, put, scaled, tail
from faults.unit import Array, Tensor, Unit


def gemm(c: Call) -> Tensor:
    a = c.x[0].T if c["transA"] else c.x[0]
    b = c.x[1].T if c["transB"] else c.x[1]
    return c["alpha"] * c.unit.dot(a, b) + c["beta"] * c.optional(2)


def _repeats_an_element(y: Array) -> Tensor:
    flat = y.ravel()
    return put(flat, y.size // 2, flat[y.size // 2 - 1]).reshape(y.shape)


def _adds_partials_in_half(terms: Array, add: unit.Add) -> Tensor:
    return sum(
        part.sum(0).astype(np.float16).astype(terms.dtype) for part in np.array_split(terms, 4)
    )


def _is_batched(job: Job) -> bool:
    return len(job.inputs[1].shape) > 2


LAST_TERM = fault(
    "last term dropped",
    "input:A input:B",
    "MatMul",
    altered(0, lambda a: put(a, np.s_[..., -1], 0)),
)
K_TAIL = fault(
    "terms after a multiple of 16 dropped",
    "input:A input:B",
    "MatMul",
    altered(0, lambda a: put(a, tail(a, 16), 0)),
    when=lambda job: job.inputs[0].shape[-1] % 16,
)
ONE_ELEMENT = fault("one element repeats its neighbour", "single", after=_repeats_an_element)

FAMILY = Family(
    "products",
    {"MatMul": lambda c: c.unit.dot(c.x[0], c.x[1]), "Gemm": gemm},
    [
        *devices.SUMS,
        devices.FMA,
        devices.TF32,
        devices.TENSOR_CORE,
        devices.TRUNCATING_SUM,
        devices.HALF_SUM,
        devices.HALF_LANES,
        LAST_TERM,
        K_TAIL,
        ONE_ELEMENT,
        on(devices.HALF_SUM, LAST_TERM),
        on(devices.HALF_SUM, K_TAIL),
        on(devices.HALF_SUM, ONE_ELEMENT),
        on(devices.HALF_SUM, fault("product 5% too large", "factor", "", scaled(1.05))),
        on(devices.TF32, fault("product 0.5% too large", "factor", "", scaled(1.005))),
        fault("product 0.002% too large", "factor", "", scaled(1.00002), types="float32"),
        fault("undeclared TF32", "precision", types="float32", unit=devices.TF32.unit),
        fault(
            "operands split into two bfloat16",
            "precision",
            types="float32",
            unit=Unit(operands=unit.fraction_bits(15)),
        ),
        fault(
            "bfloat16 operands where TF32 is declared",
            "precision",
            types="float32",
            unit=Unit(operands=unit.fraction_bits(7, truncate=True)),
            numerics=devices.TF32.numerics,
        ),
        fault(
            "undeclared float16 accumulator",
            "precision",
            types="float16",
            unit=devices.HALF_SUM.unit,
        ),
        fault(
            "undeclared truncating accumulator",
            "precision truncated",
            types="float32",
            unit=devices.TRUNCATING_SUM.unit,
        ),
        fault(
            "bfloat16 accumulator",
            "precision",
            types="bfloat16",
            unit=Unit(order=unit.serial, accumulate=unit.nearest(unit.BFLOAT16)),
        ),
        fault(
            "split-K partials in float16",
            "precision",
            types="float32",
            unit=Unit(order=_adds_partials_in_half),
        ),
        fault(
            "B read as column-major",
            "input:B attribute:transB",
            "",
            altered(1, lambda b: b.reshape(*b.shape[:-2], b.shape[-1], -1).swapaxes(-1, -2)),
        ),
        fault(
            "first B used for every batch",
            "input:B",
            "MatMul",
            altered(1, lambda b: np.broadcast_to(b[:1], b.shape)),
            when=_is_batched,
        ),
        fault(
            "columns after a multiple of 16 zero", "tail", after=lambda y: put(y, tail(y, 16), 0)
        ),
        misread("beta ignored", "beta", "Gemm", 1.0),
        fault(
            "alpha applied to C too",
            "attribute:beta input:C",
            "Gemm",
            lambda c: c.result(beta=c["alpha"] * c["beta"]),
        ),
        fault(
            "C added by both halves of a split",
            "input:C attribute:beta",
            "Gemm",
            altered(2, lambda bias: 2 * bias),
        ),
    ],
)
