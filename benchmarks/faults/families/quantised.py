"""Graphs of quantised tensors."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from faults import devices
from faults.families import casts, chains
from faults.job import Call, Job, along, grid, saturated
from faults.kernel import Family, Formulas, Kernel, fault
from faults.unit import Array, Tensor, Unit
from oprig_bridge import Quantisation, Value

PRODUCTS = "Conv MatMul"


def _in_float(sums: Array, multiplier: Array) -> Tensor:
    return np.rint(sums.astype(np.float32) * multiplier.astype(np.float32))


def _fixed(multiplier: Array, bits: int) -> tuple[Tensor, Tensor]:
    """A whole number of `bits` bits, and the shift that goes with it."""
    fraction, exponent = np.frexp(multiplier)
    return np.rint(fraction * 2**bits).astype(np.int64), (bits - exponent).astype(np.int64)


def _rounding_shift(x: Array, shift: Any) -> Tensor:
    return (x + (1 << shift >> 1)) >> shift


def _in_fixed_point(bits: int) -> Callable[[Array, Array], Tensor]:
    def requantise(sums: Array, multiplier: Array) -> Tensor:
        whole, shift = _fixed(multiplier, bits)
        return _rounding_shift(sums * whole, shift)

    return requantise


def _twice(sums: Array, multiplier: Array) -> Tensor:
    """A rounding multiplication, and then a shift that rounds ties away from zero."""
    whole, shift = _fixed(multiplier, 31)
    high = _rounding_shift(sums * whole, np.minimum(shift, 31))
    return np.sign(high) * _rounding_shift(np.abs(high), np.maximum(shift - 31, 0))


def _truncating(sums: Array, multiplier: Array) -> Tensor:
    return np.trunc(sums * multiplier)


def _saturating_pairs(terms: Array, add: Any) -> Tensor:
    pairs = np.add.reduceat(terms, range(0, len(terms), 2))
    return np.clip(pairs, -(2**15), 2**15 - 1).sum(0)


@dataclass(frozen=True)
class IntegerProduct:
    """A convolution or a matrix product in int32, perhaps with a Relu, and then requantised."""

    requantise: Callable[[Array, Array], Tensor] = _in_float
    store: Callable[[Array, Any], Tensor] = saturated
    # Multiplies unsigned bytes, adds the products in pairs in int16, and corrects afterwards.
    pairs: bool = False
    pads_with_zero_bytes: bool = False

    def __call__(self, job: Job, formulas: Formulas) -> Tensor:
        (x, w, *bias), y = job.inputs, job.outputs[0]
        steps, weights = (job.data[v.name] - grid(v)[1] for v in (x, w))
        sums = self._sums(job, formulas, steps, weights)
        channel = 1 if job.op == "Conv" else -1
        for b in bias:
            sums = sums + along(job.data[b.name], channel, sums.ndim)
        if job.nodes[-1].op == "Relu":
            sums = np.maximum(sums, 0)
        scale, zero = grid(y)
        multiplier = along(grid(x)[0].item() * grid(w)[0] / scale.item(), channel, sums.ndim)
        return self.store(self.requantise(sums.astype(np.int64), multiplier) + zero, y.dtype)

    def _sums(self, job: Job, formulas: Formulas, steps: Array, weights: Array) -> Tensor:
        def product(a: Array, b: Array, unit: Unit, **attrs: Any) -> Tensor:
            operands = [a.astype(np.float64), b.astype(np.float64)]
            return Call(job.op, 0, operands, job.attrs, 0, None, unit, formulas).result(**attrs)

        exact, zero = Unit(np.float64), grid(job.inputs[0])[1].item()
        if not (self.pairs or self.pads_with_zero_bytes):
            return product(steps, weights, exact)
        attrs = {}
        if job.op == "Conv":
            top, left, bottom, right = job.attrs["pads"]
            widths = (0, 0), (0, 0), (top, bottom), (left, right)
            steps = np.pad(steps, widths, constant_values=-zero * self.pads_with_zero_bytes)
            attrs["pads"] = [0] * 4
        if not self.pairs:
            return product(steps, weights, exact, **attrs)
        offset = np.full_like(steps, zero - np.iinfo(job.inputs[0].dtype).min)
        correction = product(offset, weights, exact, **attrs)
        unsigned = steps + offset
        if job.op == "Conv":
            # Channels are innermost in memory, so a pair is two channels of one tap.
            taps = weights[0, 0].size
            unit = Unit(
                np.float64,
                order=lambda t, add: _saturating_pairs(t.reshape(-1, taps, *t.shape[1:]), add).sum(
                    0
                ),
            )
        else:
            unit = Unit(np.float64, order=_saturating_pairs)
        return product(unsigned, weights, unit, **attrs) - correction


def _misquantising(
    name: str, change: Callable[[Quantisation], Quantisation]
) -> Callable[[Job], Job]:
    def changed(values: list[Value]) -> list[Value]:
        return [
            replace(v, quant=change(v.quant)) if v.name == name and v.quant else v for v in values
        ]

    return lambda job: replace(job, inputs=changed(job.inputs), outputs=changed(job.outputs))


def _zero_point(name: str, change: Callable[[int], int]) -> Callable[[Job], Job]:
    return _misquantising(name, lambda q: replace(q, zero_point=[change(z) for z in q.zero_point]))


def _scale(name: str, change: Callable[[list[float]], list[float]]) -> Callable[[Job], Job]:
    return _misquantising(name, lambda q: replace(q, scale=change(q.scale)))


def _symmetric(steps: Array, dtype: Any) -> Tensor:
    return np.maximum(saturated(steps, dtype), np.iinfo(dtype).min + 1)


FAMILY = Family(
    "quantised",
    chains.FORMULAS,
    [
        devices.PLAIN,
        devices.SERIAL,
        Kernel("float requantisation", PRODUCTS, program=IntegerProduct()),
        Kernel("fixed-point requantisation", PRODUCTS, program=IntegerProduct(_in_fixed_point(31))),
        Kernel(
            "declared double rounding",
            PRODUCTS,
            program=IntegerProduct(_twice),
            numerics={"requantise": "twice"},
        ),
        Kernel(
            "declared truncating requantisation",
            PRODUCTS,
            program=IntegerProduct(_truncating),
            numerics={"requantise": "truncate"},
        ),
        fault(
            "requantisation truncates",
            "requantise truncated",
            PRODUCTS,
            program=IntegerProduct(_truncating),
        ),
        fault("undeclared double rounding", "requantise", PRODUCTS, program=IntegerProduct(_twice)),
        fault(
            "multiplier of 7 bits",
            "scale requantise",
            PRODUCTS,
            program=IntegerProduct(_in_fixed_point(7)),
        ),
        fault("result wraps", "wrapped", PRODUCTS, program=IntegerProduct(store=casts.wrapped)),
        fault(
            "lowest step never used",
            "saturated",
            PRODUCTS,
            program=IntegerProduct(store=_symmetric),
        ),
        fault(
            "pairs of products saturate",
            "pair_saturation",
            PRODUCTS,
            program=IntegerProduct(pairs=True),
        ),
        fault(
            "padding is the byte 0",
            "zero_point border",
            "Conv",
            program=IntegerProduct(pads_with_zero_bytes=True),
        ),
        fault("input's zero point ignored", "zero_point", rewrite=_zero_point("X", lambda _: 0)),
        fault(
            "output's zero point off by one",
            "zero_point offset",
            rewrite=_zero_point("Y", lambda z: z + 1),
        ),
        fault(
            "first channel's scale for all",
            "scale",
            PRODUCTS,
            rewrite=_scale("W", lambda s: s[:1] * len(s)),
        ),
        fault(
            "output's scale 2% off", "scale factor", rewrite=_scale("Y", lambda s: [s[0] * 1.02])
        ),
        fault("quantised Relu lost", "node:Relu", "Relu", chains.left_out),
        fault(
            "quantised bias dropped", "input:B", "Conv", lambda c: replace(c, x=c.x[:2]).result()
        ),
    ],
    claims=lambda job: job.quantised,
)
