"""The accuracy that TOSA, WebNN and OpenCL ask of each op."""

from __future__ import annotations

import math

import numpy as np

from faults.sample import PRODUCTS, Sample, Verdict
from faults.unit import Array, Tensor

MOVES = (
    *("Pad", "Slice", "Transpose", "Concat", "DepthToSpace", "Gather", "GatherElements"),
    *("Relu", "Max", "MaxPool", "ReduceMax", "ArgMax"),
)


def _tosa_dot_product(s: Sample) -> Verdict:
    accumulator_bits = 10 if s.numerics.get("accumulate") == "float16" else 23
    ksb = math.ceil(s.terms / 2 ** ((accumulator_bits + math.log2(s.eps)) / 2))
    ksb += s.op in PRODUCTS and len(s.job.inputs) > 2
    bound = s.answer.of_magnitudes
    # An element whose bound can overflow is exempt.
    judged = np.isfinite((bound * (1 + ksb * s.eps)).astype(s.output.dtype).astype(np.float64))
    e = ((s.y - s.exact) / np.maximum(bound * s.eps / 2, s.tiny))[judged]
    if not np.all(np.abs(e) <= 2 * ksb) or not np.isnan(s.y[np.isnan(s.r)]).all():
        return False
    # The sums are for 1,000 outputs or more, and the bias for signed data.
    unbiased = s.answer.probe != "random" or abs(e.sum()) <= math.sqrt(16 * ksb * e.size)
    return e.size < 1000 or (np.sum(e**2) <= 1.6 * ksb * e.size and unbiased)


def _tosa_limit(s: Sample) -> Tensor:
    def absolute(factor: Tensor, least: float = 0) -> Tensor:
        return s.eps * np.maximum(factor * np.maximum(np.abs(s.exact), s.tiny), least)

    if s.op in ("Exp", "Tanh"):
        growth = (3 if s.dtype == "float32" else 1) + 2 * np.abs(s.x)
        return absolute(growth) if s.op == "Exp" else absolute(4 * growth, 0.5)
    if s.op == "Sigmoid":
        return absolute(2 * (1 + np.abs(s.x)))
    if s.op == "Log":
        return absolute(5, 0.5)
    if s.op == "Resize" and s.job.attrs["mode"] != "cubic":
        return max(20 * s.eps, 0.006) * np.nanmax(np.abs(s.x))
    # A cast may round to nearest or towards zero.
    ulps = {"Add": 0.5, "Sub": 0.5, "Mul": 0.5, "Erf": 5, "Cast": 1, **dict.fromkeys(MOVES, 0)}
    return ulps[s.op] * s.ulp if s.op in ulps else None


def tosa(s: Sample) -> Verdict:
    if not s.is_float:
        # Its rescale and its cast of floats to integers round otherwise than ONNX's.
        return s.within(0) if s.op and not s.job.dtype.startswith(("float", "bfloat")) else None
    if s.op in (*PRODUCTS, "AveragePool", "GlobalAveragePool", "ReduceSum"):
        return _tosa_dot_product(s)
    limit = _tosa_limit(s)
    return None if limit is None else s.near(limit, flushes=True)


def _webnn_budget(s: Sample) -> int | None:
    half, n = s.dtype == "float16", s.terms
    if s.op == "Resize":
        return {"nearest": 0, "linear": 10 if half else 84}.get(s.job.attrs["mode"])
    return {
        **dict.fromkeys(MOVES, 0),
        **dict.fromkeys(("Add", "Sub", "Mul", "Cast"), 1),
        **dict.fromkeys(("Elu", "Softplus", "Gelu"), 18),
        **dict.fromkeys(("Conv", "ConvTranspose", "MatMul"), 2 * n),
        **dict.fromkeys(("AveragePool", "GlobalAveragePool", "ReduceMean"), n + 2),
        "LeakyRelu": 2 if half else 1,
        "Div": 2,
        "HardSigmoid": 2,
        "HardSwish": 4,
        "BatchNormalization": 6,
        "Tanh": 16,
        "Exp": 1 if half else 32,
        "Sigmoid": 10 if half else 34,
        "InstanceNormalization": 8400 if half else 840,
        "Gemm": 2 * n + 3,
        "Softmax": 3 * n + 3,
        "ReduceSum": n,
        "ReduceL2": 2 * n + 1,
    }.get(s.op)


def _ordinal(x: Array) -> Tensor:
    """Counts representable values from zero."""
    magnitude = np.abs(x).view(f"u{x.itemsize}").astype(np.int64)
    return np.where(x < 0, -magnitude, magnitude)


def webnn(s: Sample) -> Verdict:
    if not s.is_float:
        return s.within(0) if s.op in (*MOVES, "Add", "Sub", "Mul", "Cast") else None
    if s.dtype not in ("float32", "float16"):
        return None
    if s.op in ("Erf", "LayerNormalization", "Log"):
        return s.within(2**-9 if s.dtype == "float16" and s.op != "Log" else 2**-10)
    budget = _webnn_budget(s)
    if budget is None:
        return None
    steps = np.abs(_ordinal(s.output) - _ordinal(s.stored))
    return np.all(s.same | (steps <= budget) & ~np.isnan(s.y + s.r))


def opencl(s: Sample) -> Verdict:
    """The full profile. A device that declares flushing is excused subnormal inputs and results."""
    if s.dtype not in ("float32", "float16"):
        return None
    data = [np.abs(x.astype(np.float64)) for x in s.job.data.values()]
    flushes = bool(s.numerics.get("flush_subnormals"))
    if flushes and any(np.any((x > 0) & (x < s.tiny)) for x in data):
        return None
    if s.op == "MatMul":
        return s.near(max(np.nanmax(x) for x in data) ** 2 * (2 * s.terms - 1) * s.eps)
    ulps = {"Div": (2.5, 1.0), "Exp": (3, 2), "Log": (3, 2), "Tanh": (5, 2), "Erf": (16, 4)}
    ulps |= dict.fromkeys(("Add", "Sub", "Mul"), (0.5, 0.5))
    return s.near(ulps[s.op][s.dtype == "float16"] * s.ulp, flushes) if s.op in ulps else None
