"""The arithmetic of a simulated device: its formats, its order of summation and its functions."""

from __future__ import annotations

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import ml_dtypes
import numpy as np
import numpy.typing as npt

Array = npt.NDArray[Any]
# The result of numpy's arithmetic, which its stubs mostly leave untyped.
Tensor = Any
Function = Callable[[Array], Tensor]
Add = Callable[[Array, Array], Tensor]
# Sums terms along their first axis with the given addition.
Order = Callable[[Array, Add], Tensor]

BFLOAT16 = ml_dtypes.bfloat16


def is_float(dtype: np.dtype[Any]) -> bool:
    return "float" in dtype.name


def unchanged(x: Any) -> Any:
    return x


def nearest(dtype: Any) -> Function:
    return lambda x: x.astype(dtype).astype(x.dtype)


def towards_zero(dtype: Any) -> Function:
    def rounded(x: Array) -> Tensor:
        y = np.asarray(x).astype(dtype)
        bits = y.view(f"u{y.itemsize}")
        too_far = np.abs(y.astype(x.dtype)) > np.abs(x)
        return (bits - too_far.astype(bits.dtype)).view(dtype).astype(x.dtype)

    return rounded


def fraction_bits(kept: int, truncate: bool = False) -> Function:
    """Float32's range with a shorter fraction. A tie goes away from zero."""
    dropped = 23 - kept

    def rounded(x: Array) -> Tensor:
        bits = x.astype(np.float32).view(np.uint32) + (0 if truncate else 1 << (dropped - 1))
        y = (bits >> dropped << dropped).view(np.float32)
        return np.where(np.isfinite(x), y, x)

    return rounded


def flushed(x: Array) -> Tensor:
    """Keeps the sign, as hardware does."""
    zero = np.copysign(np.zeros_like(x), x)
    return np.where(np.abs(x) < ml_dtypes.finfo(x.dtype).smallest_normal, zero, x)


def serial(terms: Array, add: Add) -> Tensor:
    total = np.zeros_like(terms[0])
    for term in terms:
        total = add(total, term)
    return total


def backwards(terms: Array, add: Add) -> Tensor:
    return serial(terms[::-1], add)


def _in_rows(terms: Array, width: int) -> Tensor:
    zeros = np.zeros((-len(terms) % width, *terms.shape[1:]), terms.dtype)
    return np.concatenate([terms, zeros]).reshape(-1, width, *terms.shape[1:])


def pairwise(terms: Array, add: Add) -> Tensor:
    while len(terms) > 1:
        pairs = _in_rows(terms, 2)
        terms = add(pairs[:, 0], pairs[:, 1])
    return serial(terms, add)


def lanes(terms: Array, add: Add) -> Tensor:
    """Sixteen running sums, as in a vector register, and then a tree."""
    return pairwise(serial(_in_rows(terms, 16), add), add)


def blocked(terms: Array, add: Add, block: int = 32) -> Tensor:
    return serial(serial(_in_rows(terms, block).swapaxes(0, 1), add), add)


def split_k(terms: Array, add: Add) -> Tensor:
    return blocked(terms, add, -(-len(terms) // 4))


def rounded_once(function: Function) -> Function:
    return lambda x: np.asarray(function(x.astype(np.float64)), np.float64).astype(x.dtype)


EXP, EXPM1, LOG, LOG1P, TANH, ERF = map(
    rounded_once, (np.exp, np.expm1, np.log, np.log1p, np.tanh, np.frompyfunc(math.erf, 1, 1))
)


@dataclass(frozen=True)
class Unit:
    """By default: IEEE float32, numpy's own sums, and correctly rounded functions."""

    real: Any = np.float32
    # Applied to float inputs and outputs, in their own type.
    port: Function = unchanged
    # Applied to the factors of convolutions and matrix products.
    operands: Function = unchanged
    order: Order | None = None
    # With an order: applied after each addition, in place of rounding to `real`.
    accumulate: Function | None = None
    # With an order: products are not rounded before they are added.
    fused: bool = False
    truncates_on_store: bool = False
    exp: Function = EXP
    expm1: Function = EXPM1
    log: Function = LOG
    log1p: Function = LOG1P
    tanh: Function = TANH
    erf: Function = ERF

    def load(self, x: Array) -> Tensor:
        return self.port(x).astype(self.real) if is_float(x.dtype) else x

    def store(self, y: Array, dtype: np.dtype[Any]) -> Tensor:
        if not is_float(dtype):
            return y.astype(dtype)
        return self.port((towards_zero(dtype)(y) if self.truncates_on_store else y).astype(dtype))

    def sum(self, x: Array) -> Tensor:
        """Along the last axis, which stays with length 1."""
        if self.order is None:
            return x.sum(-1, keepdims=True)
        return self._total(self.order, np.moveaxis(x[..., None], -2, 0))

    def mean(self, x: Array) -> Tensor:
        return self.sum(x) / x.shape[-1]

    def dot(self, a: Array, b: Array) -> Tensor:
        a, b = self.operands(a), self.operands(b)
        if self.order is None:
            return a @ b
        rank = max(a.ndim, b.ndim)
        wide = np.float64 if self.fused else self.real
        a, b = (np.array(v, wide, ndmin=rank) for v in (a, b))
        columns, rows = np.moveaxis(a, -1, 0)[..., None], np.moveaxis(b, -2, 0)[..., None, :]
        return self._total(self.order, np.multiply(columns, rows, order="C"))

    def sigmoid(self, x: Array) -> Tensor:
        return 1 / (1 + self.exp(-x))

    def _total(self, order: Order, terms: Array) -> Tensor:
        if self.accumulate is None and not self.fused:
            return order(terms, np.add)
        rounded = self.accumulate or nearest(self.real)
        return order(terms.astype(np.float64), lambda a, b: rounded(a + b)).astype(self.real)
