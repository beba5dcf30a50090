"""One output of one run, with the quantities that pass rules are written in."""

from __future__ import annotations

import math
from collections.abc import Mapping
from typing import Any

import ml_dtypes
import numpy as np

from faults.answer import Answer, distance
from faults.unit import Array, Tensor, is_float

# Whether it passes, or None where the rule is not defined.
Verdict = bool | np.bool_ | None
PRODUCTS = "Conv", "ConvTranspose", "MatMul", "Gemm"


class Sample:
    """y is the device's output, r the answer in the output's type, and d their distance."""

    def __init__(
        self, answer: Answer, port: int, output: Array, numerics: Mapping[str, Any]
    ) -> None:
        self.answer, self.job, self.output, self.numerics = answer, answer.job, output, numerics
        self.exact, self.stored = answer.exact[port], answer.stored[port]
        self.y, self.r = output.astype(np.float64), self.stored.astype(np.float64)
        self.d = distance(output, self.stored)
        self.finite = np.isfinite(self.r)
        self.same = (output == self.stored) | (np.isnan(self.y) & np.isnan(self.r))
        self.specials_agree = bool(self.same[~self.finite].all())
        self.dtype, self.is_float = output.dtype.name, is_float(output.dtype)
        # Rules that go by op are not defined on chains and quantised graphs.
        self.op = "" if len(self.job.nodes) > 1 or self.job.quantised else self.job.op
        self.eps = float(ml_dtypes.finfo(output.dtype).eps) if self.is_float else 0.0
        self.tiny = float(ml_dtypes.finfo(output.dtype).smallest_normal) if self.is_float else 0.0

    @property
    def x(self) -> Tensor:
        return self.job.data[self.job.inputs[0].name].astype(np.float64)

    @property
    def terms(self) -> int:
        """How many elements or products make one element of the output."""
        first, attrs = self.job.inputs[0].shape, self.job.attrs
        if self.op in ("Conv", "ConvTranspose"):
            return first[1] // int(attrs["group"]) * int(math.prod(attrs["kernel_shape"]))
        if self.op in ("MatMul", "Gemm"):
            return first[0 if attrs.get("transA") else -1]
        if self.op == "AveragePool":
            return int(math.prod(attrs["kernel_shape"]))
        if self.op == "Softmax":
            return math.prod(first[axis] for axis in attrs["axes"])
        return math.prod(first) // self.y.size

    @property
    def ulp(self) -> Tensor:
        return self.eps * np.maximum(2 ** np.floor(np.log2(np.abs(self.exact))), self.tiny)

    def within(self, limit: Any) -> bool:
        """Of the stored answer. NaN and Inf must match."""
        return bool(np.all(self.same | (self.finite & (self.d <= limit))))

    def near(self, limit: Any, flushes: bool = False) -> bool:
        """To the unrounded answer. With `flushes`, zero does for anything subnormal."""
        close = np.abs(self.y - self.exact) <= limit
        flushed = flushes & (self.y == 0) & (np.abs(self.exact) - limit < self.tiny)
        return bool(np.all(self.same | (self.finite & (close | flushed))))
