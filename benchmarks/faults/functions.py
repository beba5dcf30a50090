"""Elementary functions as devices approximate them: by polynomials and by tables."""

from __future__ import annotations

import math

import numpy as np

from faults.unit import Array, Function, Tensor, Unit

# ln 2 in two parts. The first has 9 bits, so that its product with an exponent is exact.
LN2_HIGH = 355 / 512
LN2_LOW = math.log(2) - LN2_HIGH


def _series(r: Array, degree: int) -> Tensor:
    """Taylor's polynomial for exp(r) - 1."""
    tail = np.zeros_like(r)
    for power in range(degree, 1, -1):
        tail = (tail + 1 / math.factorial(power)) * r
    return r + tail * r


def polynomial_exp(degree: int) -> Function:
    def exp(x: Array) -> Tensor:
        # Beyond these, float32 results are 0 and infinite.
        x = np.clip(x, -110, 90)
        n = np.rint(np.nan_to_num(x) * math.log2(math.e))
        return np.ldexp(1 + _series(x - n * LN2_HIGH - n * LN2_LOW, degree), n.astype(np.int32))

    return exp


def _expm1(x: Array) -> Tensor:
    return np.where(np.abs(x) < 0.7, _series(x, 10), polynomial_exp(7)(x) - 1)


def _tanh(x: Array) -> Tensor:
    t = _expm1(-2 * np.abs(x))
    return np.copysign(t / (t + 2), x)


def short_erf(x: Array) -> Tensor:
    """Abramowitz and Stegun's 7.1.25, which is good to 2.5e-5."""
    t = 1 / (1 + 0.47047 * np.abs(x))
    return np.copysign(1 - t * (0.3480242 + t * (t * 0.7478556 - 0.0958798)) * np.exp(-x * x), x)


def table(function: Function, intervals: int, reach: float = 16) -> Function:
    """Linear interpolation over [-reach, reach], and constant outside."""
    knots = np.linspace(-reach, reach, intervals + 1)
    values = function(knots)
    return lambda x: np.interp(x, knots, values).astype(x.dtype)


# Each of the three is within 4 ulps.
POLYNOMIALS = Unit(exp=polynomial_exp(7), expm1=_expm1, tanh=_tanh)
