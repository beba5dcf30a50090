"""Activations and other functions of one element."""

from __future__ import annotations

import math
from dataclasses import replace

import numpy as np

from faults import devices
from faults.functions import polynomial_exp, short_erf, table
from faults.job import Call, Formula
from faults.kernel import Family, Kernel, altered, fault, misread, on, put, scaled, tail
from faults.unit import Tensor, Unit

SATURATING = "Sigmoid Tanh Erf"


def gelu(c: Call) -> Tensor:
    x = c.x[0]
    if c["approximate"] == "tanh":
        return 0.5 * x * (1 + c.unit.tanh(math.sqrt(2 / math.pi) * (x + 0.044715 * x * x * x)))
    return 0.5 * x * (1 + c.unit.erf(x * math.sqrt(0.5)))


def _by_table(intervals: int) -> Formula:
    return lambda c: table(lambda knots: c.taking(0, knots).result(), intervals)(c.x[0])


def _copies_the_tail(c: Call) -> Tensor:
    return put(c.result(), tail(c.x[0], 8), c.x[0][tail(c.x[0], 8)])


FAMILY = Family(
    "activations",
    {
        "Relu": lambda c: np.maximum(c.x[0], 0),
        "LeakyRelu": lambda c: np.where(c.x[0] < 0, c["alpha"] * c.x[0], c.x[0]),
        "Elu": lambda c: np.where(c.x[0] < 0, c["alpha"] * c.unit.expm1(c.x[0]), c.x[0]),
        "HardSigmoid": lambda c: np.clip(c["alpha"] * c.x[0] + c["beta"], 0, 1),
        "HardSwish": lambda c: c.x[0] * np.clip(c.x[0] / 6 + 0.5, 0, 1),
        "Softplus": lambda c: np.maximum(c.x[0], 0) + c.unit.log1p(c.unit.exp(-np.abs(c.x[0]))),
        "Sigmoid": lambda c: c.unit.sigmoid(c.x[0]),
        "Tanh": lambda c: c.unit.tanh(c.x[0]),
        "Erf": lambda c: c.unit.erf(c.x[0]),
        "Exp": lambda c: c.unit.exp(c.x[0]),
        "Log": lambda c: c.unit.log(c.x[0]),
        "Round": lambda c: np.rint(c.x[0]),
        "Gelu": gelu,
    },
    [
        devices.PLAIN,
        devices.DOUBLE,
        devices.POLYNOMIAL,
        devices.HALF,
        devices.FLUSHING,
        # A step of h = 1/64 errs by h^2/8 times the second derivative, which is under 1.
        Kernel("declared table", SATURATING, _by_table(2048), numerics={"function_error": 2**-15}),
        fault("undeclared table of 256 steps", "precision", SATURATING, _by_table(256)),
        fault(
            "table coarser than declared",
            "precision",
            SATURATING,
            _by_table(256),
            numerics={"function_error": 2**-15},
        ),
        fault(
            "exp of degree 4",
            "precision",
            "Exp Sigmoid Softplus",
            types="float32",
            unit=Unit(exp=polynomial_exp(4)),
        ),
        fault(
            "erf of three terms", "precision", "Erf Gelu", types="float32", unit=Unit(erf=short_erf)
        ),
        fault("activation in float16", "precision", types="float32", unit=Unit(real=np.float16)),
        fault(
            "argument clamped at 4",
            "saturated",
            "Tanh Sigmoid",
            altered(0, lambda x: np.clip(x, -4, 4)),
        ),
        fault(
            "tanh overflows to NaN",
            "nan",
            "Tanh",
            lambda c: c.unit.expm1(2 * c.x[0]) / (c.unit.expm1(2 * c.x[0]) + 2),
        ),
        fault("NaN clamped to a number", "nan", SATURATING, altered(0, lambda x: np.fmin(x, 100))),
        misread(
            "other form of Gelu",
            "approximate",
            "Gelu",
            lambda form: "none" if form == "tanh" else "tanh",
        ),
        fault("Gelu by a sigmoid", "", "Gelu", lambda c: c.x[0] * c.unit.sigmoid(1.702 * c.x[0])),
        misread("alpha left at its default", "alpha", "LeakyRelu", 0.01),
        misread("HardSigmoid with a slope of 1/6", "alpha", "HardSigmoid", 1 / 6),
        fault("Relu6 for Relu", "saturated", "Relu", lambda c: np.minimum(c.result(), 6)),
        fault(
            "Relu for LeakyRelu",
            "op:Relu attribute:alpha",
            "LeakyRelu",
            lambda c: replace(c, op="Relu").result(),
        ),
        fault(
            "ties round away from zero",
            "",
            "Round",
            lambda c: np.trunc(c.x[0].astype(np.float64) + np.copysign(0.5, c.x[0])),
        ),
        fault("ln 2 to four digits", "factor", "Log", scaled(0.6931 / math.log(2))),
        fault("tail copied through", "tail", "", _copies_the_tail),
        on(devices.HALF, fault("activation 1% too large", "factor", "", scaled(1.01))),
    ],
)
