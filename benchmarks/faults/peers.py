"""The pass rules of other test tools, written from descriptions of them: docs/faults.md."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import Any

import numpy as np

from faults import standards
from faults.answer import Answer
from faults.sample import PRODUCTS, Sample, Verdict
from faults.unit import Array

UNARY = "Relu LeakyRelu Elu HardSigmoid HardSwish Softplus Sigmoid Tanh Erf Exp Log Round Gelu"


def onnx(s: Sample) -> Verdict:
    return s.within(1e-7 + 1e-3 * np.abs(s.r))


def onnx_test_runner(s: Sample) -> Verdict:
    return s.within((1e-3 + 1e-3 * np.abs(s.r)) * s.is_float)


def pytorch(s: Sample) -> Verdict:
    """With equal_nan, as its op tests ask for."""
    rtol = {"float16": 1e-3, "bfloat16": 1.6e-2, "float32": 1.3e-6}.get(s.dtype)
    return s.within(1e-5 + rtol * np.abs(s.r) if rtol else 0)


def polygraphy(s: Sample) -> Verdict:
    return np.all((s.d <= 1e-5) | (s.d <= 1e-5 * np.abs(s.r)))


def openvino(s: Sample) -> Verdict:
    return s.within(0.05 * np.median(np.abs(s.r[s.finite])) if s.finite.any() else 0)


def msopst(s: Sample) -> Verdict:
    size = np.maximum(np.maximum(np.abs(s.y), np.abs(s.r)), 2**-14 / 0.01)
    q = np.where(s.d < 0.01, s.d, s.d / size)
    return np.mean(q > 0.01) <= 0.05 and not np.any(q >= 0.1)


def ggml(s: Sample) -> Verdict:
    limit = {"Softmax": 1e-6, "ArgMax": 0}.get(s.op, 1e-7)
    if any(node.op in (*PRODUCTS, "Attention") for node in s.job.nodes):
        limit = 5e-4
    if np.isnan(s.r).any() or not s.specials_agree or np.isinf(s.y[s.finite]).any():
        return False
    return bool(np.sum(s.d[s.finite] ** 2) <= limit * np.sum(s.y[s.finite] ** 2))


def _benchdnn_threshold(s: Sample) -> float | None:
    if s.op in UNARY.split():
        loose = (
            s.op in ("Tanh", "Elu", "Log", "Softplus") or s.job.attrs.get("approximate") == "tanh"
        )
        return s.eps if s.dtype != "float32" else 4e-5 if loose else 4e-6
    if s.op in ("Add", "Sub", "Mul", "Div"):
        return s.eps
    # The other limits assume data whose sums are exact.
    if s.answer.probe != "exact":
        return None
    if s.op == "LayerNormalization":
        return 5e-7 * s.eps * 2**23
    epsilons = {"AveragePool": 10, "GlobalAveragePool": 10, "Softmax": 10, "LogSoftmax": 50}
    epsilons |= {"ReduceSum": 1, "ReduceMean": 1, "ReduceMax": 1, "ReduceL2": 5}
    epsilons |= dict.fromkeys((*PRODUCTS, "MaxPool"), 0)
    return epsilons[s.op] * s.eps if s.op in epsilons else None


def benchdnn(s: Sample) -> Verdict:
    if s.job.quantised and s.job.op in PRODUCTS:
        return s.within(0) if s.answer.probe == "exact" else None
    threshold = _benchdnn_threshold(s) if s.is_float else None
    if threshold is None:
        return None
    if "winograd" in s.numerics:
        return np.linalg.norm(s.d) <= (2e-5 if s.dtype == "float32" else 7e-3) * np.linalg.norm(s.r)
    limit = threshold * np.where(np.abs(s.r) <= 1e-5, 1, np.abs(s.r))
    return s.within(np.maximum(limit, 2**-23 * ("Softmax" in s.op)))


def mlu_ops(s: Sample) -> Verdict:
    if s.op in ("Add", "Sub", "Mul", *standards.MOVES) or not s.is_float:
        return s.within(0)
    limit = 1e-5 if s.op in PRODUCTS and s.dtype == "float32" else 3e-3
    d, r = s.d[s.finite], s.r[s.finite]
    diff1 = d.sum() / (np.abs(r).sum() + 1e-9)
    diff2 = np.sqrt(np.sum(d**2) / (np.sum(r**2) + 1e-9))
    return s.specials_agree and diff1 <= limit and diff2 <= limit


RULES: dict[str, Callable[[Sample], Verdict]] = {
    "ONNX": onnx,
    "onnx_test_runner": onnx_test_runner,
    "PyTorch": pytorch,
    "Polygraphy": polygraphy,
    "OpenVINO": openvino,
    "msOpST": msopst,
    "ggml": ggml,
    "benchdnn": benchdnn,
    "mlu-ops": mlu_ops,
    "TOSA": standards.tosa,
    "WebNN": standards.webnn,
    "OpenCL": standards.opencl,
}


def verdicts(answer: Answer, outputs: list[Array], numerics: Mapping[str, Any]) -> dict[str, bool]:
    """Whether the outputs pass, for each rule that is defined. All refuse a wrong shape or type."""
    fits = answer.fits(outputs)
    samples = [
        Sample(answer, port, y, numerics)
        for port, y in enumerate(outputs if fits else answer.stored)
    ]
    passes = {}
    for name, rule in RULES.items():
        each = [rule(sample) for sample in samples]
        if all(verdict is not None for verdict in each):
            passes[name] = fits and all(each)
    return passes
