"""Softmax, LogSoftmax and Attention."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from functools import partial

import numpy as np

from faults import devices
from faults.functions import polynomial_exp
from faults.job import Call, Job
from faults.kernel import Family, Kernel, altered, fault, misread, put, scaled, tail
from faults.unit import Array, Tensor, Unit

# What is subtracted from each row, and the sum of the exponentials of what is left.
Normaliser = Callable[[Unit, Array], tuple[Tensor, Tensor]]
BOTH = "Softmax LogSoftmax"


def three_pass(u: Unit, x: Array) -> tuple[Tensor, Tensor]:
    top = x.max(-1, keepdims=True)
    return top, u.sum(u.exp(x - top))


def _online(u: Unit, x: Array, rescale: bool = True) -> tuple[Tensor, Tensor]:
    top, total = np.full_like(x[..., :1], np.finfo(x.dtype).min), np.zeros_like(x[..., :1])
    for start in range(0, x.shape[-1], 16):
        block = x[..., start : start + 16]
        old, top = top, np.maximum(top, block.max(-1, keepdims=True))
        total = total * (u.exp(old - top) if rescale else 1) + u.sum(u.exp(block - top))
    return top, total


def _unshifted(u: Unit, x: Array) -> tuple[Tensor, Tensor]:
    return 0, u.sum(u.exp(x))


def _without_tail(u: Unit, x: Array) -> tuple[Tensor, Tensor]:
    top = x.max(-1, keepdims=True)
    return top, u.sum(put(u.exp(x - top), tail(x, 8), 0))


def _with_padding(u: Unit, x: Array) -> tuple[Tensor, Tensor]:
    return three_pass(u, np.pad(x, [(0, 0)] * (x.ndim - 1) + [(0, -x.shape[-1] % 8)]))


def softmax(c: Call, normaliser: Normaliser = three_pass) -> Tensor:
    x, axis = c.x[0], c["axis"]
    # Before version 13, a row is everything from the axis on.
    flat = c.version < 13
    rows = x.reshape(*x.shape[:axis], -1) if flat else np.moveaxis(x, axis, -1)
    top, total = normaliser(c.unit, rows)
    y = c.unit.exp(rows - top) / total if c.op == "Softmax" else rows - top - c.unit.log(total)
    return y.reshape(x.shape) if flat else np.moveaxis(y, -1, axis)


def attention(c: Call, normaliser: Normaliser = three_pass, diagonal: int = 0) -> Tensor:
    """On inputs of rank 4, with no cache."""
    q = c.x[0]
    k, v = (np.repeat(x, q.shape[1] // x.shape[1], 1) for x in c.x[1:3])
    scores = c.unit.dot(q, k.swapaxes(-1, -2)) * (c.attrs.get("scale") or q.shape[-1] ** -0.5)
    scores = scores + c.optional(3)
    if c["is_causal"]:
        scores = np.where(np.tri(q.shape[-2], k.shape[-2], diagonal, bool), scores, -np.inf)
    top, total = normaliser(c.unit, scores)
    return c.unit.dot(c.unit.exp(scores - top), v) / total


def _using(normaliser: Normaliser) -> Callable[[Call], Tensor]:
    return lambda c: (attention if c.op == "Attention" else softmax)(c, normaliser)


def _tiles_heads(c: Call) -> Tensor:
    times = (1, c.x[0].shape[1] // c.x[1].shape[1], 1, 1)
    return c.taking(1, np.tile(c.x[1], times)).taking(2, np.tile(c.x[2], times)).result()


def _shares_heads(job: Job) -> bool:
    return job.inputs[0].shape[1] > job.inputs[1].shape[1]


FAMILY = Family(
    "softmax",
    {"Softmax": softmax, "LogSoftmax": softmax, "Attention": attention},
    [
        devices.PLAIN,
        devices.SERIAL,
        devices.POLYNOMIAL,
        devices.HALF,
        replace(devices.TF32, ops="Attention"),
        Kernel("online softmax", "", _using(_online)),
        fault("maximum not subtracted", "nan", BOTH, _using(_unshifted)),
        fault("online sum not rescaled", "", "", _using(partial(_online, rescale=False))),
        fault("sum misses the tail", "input:input", BOTH, _using(_without_tail)),
        fault("padding lanes join the sum", "", BOTH, _using(_with_padding)),
        fault(
            "cubic exp in softmax", "precision", types="float32", unit=Unit(exp=polynomial_exp(3))
        ),
        fault("softmax 0.5% too small", "factor", "Softmax", scaled(0.995)),
        fault(
            "log of a softmax that underflows",
            "nan",
            "LogSoftmax",
            lambda c: c.unit.log(replace(c, op="Softmax").result()),
        ),
        fault(
            "version 13's rule at opset 11",
            "version",
            BOTH,
            lambda c: replace(c, version=13).result(),
            when=lambda job: job.nodes[0].version < 13,
        ),
        misread(
            "softmax always on the last axis",
            "axis",
            BOTH,
            -1,
            when=lambda job: job.attrs["axis"] < len(job.inputs[0].shape) - 1,
        ),
        misread("is_causal ignored", "is_causal", "Attention", 0),
        fault(
            "causal mask one step late",
            "",
            "Attention",
            partial(attention, diagonal=1),
            when=lambda job: job.attrs["is_causal"],
        ),
        fault("scores not scaled", "attribute:scale", "Attention", lambda c: c.result(scale=1.0)),
        fault(
            "mask ignored",
            "input:attn_mask",
            "Attention",
            altered(3, np.zeros_like),
            when=lambda job: len(job.inputs) > 3,
        ),
        fault(
            "shared heads tiled", "input:K input:V", "Attention", _tiles_heads, when=_shares_heads
        ),
        fault(
            "undeclared TF32 in attention",
            "precision",
            "Attention",
            types="float32",
            unit=devices.TF32.unit,
        ),
    ],
)
