"""Correct kernels that differ only in their arithmetic, and so serve several families."""

from __future__ import annotations

import numpy as np

from faults import unit
from faults.functions import POLYNOMIALS
from faults.kernel import Kernel
from faults.unit import Unit

PLAIN = Kernel("plain")
SERIAL = Kernel("serial sum", unit=Unit(order=unit.serial))
LANES = Kernel("sum in 16 lanes", unit=Unit(order=unit.lanes))
FMA = Kernel("serial FMA", unit=Unit(order=unit.serial, fused=True))
SUMS = [
    PLAIN,
    SERIAL,
    LANES,
    Kernel("reversed sum", unit=Unit(order=unit.backwards)),
    Kernel("pairwise sum", unit=Unit(order=unit.pairwise)),
    Kernel("blocked sum", unit=Unit(order=unit.blocked)),
    Kernel("split-K", unit=Unit(order=unit.split_k)),
]
DOUBLE = Kernel("float64 inside", unit=Unit(real=np.float64))
POLYNOMIAL = Kernel("polynomial functions", unit=POLYNOMIALS, numerics={"function_ulps": 4})

TF32 = Kernel(
    "declared TF32",
    types="float32",
    unit=Unit(operands=unit.fraction_bits(10)),
    numerics={"operands": "tf32"},
)
TENSOR_CORE = Kernel(
    "declared truncating TF32",
    types="float32",
    unit=Unit(
        operands=unit.fraction_bits(10, truncate=True),
        order=unit.serial,
        fused=True,
        accumulate=unit.towards_zero(np.float32),
    ),
    numerics={"operands": "tf32", "rounding": "truncate"},
)
HALF_SUM = Kernel(
    "declared float16 accumulator",
    types="float16",
    unit=Unit(order=unit.serial, accumulate=unit.nearest(np.float16)),
    numerics={"accumulate": "float16"},
)
HALF_LANES = Kernel(
    "declared float16 lanes",
    types="float16",
    unit=Unit(order=unit.lanes, accumulate=unit.nearest(np.float16)),
    numerics={"accumulate": "float16"},
)
TRUNCATING_SUM = Kernel(
    "declared truncating accumulator",
    types="float32",
    unit=Unit(order=unit.serial, accumulate=unit.towards_zero(np.float32)),
    numerics={"rounding": "truncate"},
)
HALF = Kernel(
    "declared float16 arithmetic",
    types="float16",
    unit=Unit(real=np.float16, order=unit.lanes),
    numerics={"compute": "float16"},
)
TRUNCATING_STORE = Kernel(
    "declared truncating store",
    types="float16 bfloat16",
    unit=Unit(truncates_on_store=True),
    numerics={"store": "truncate"},
)
FLUSHING = Kernel(
    "declared flushing", unit=Unit(port=unit.flushed), numerics={"flush_subnormals": True}
)
