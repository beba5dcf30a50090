"""Reductions, ArgMax, CumSum and TopK."""

from __future__ import annotations

from collections.abc import Callable

import numpy as np

from faults import devices
from faults.job import Call, Formula
from faults.kernel import Family, fault, misread, on, put, tail
from faults.unit import Array, Tensor, Unit

SUMMING = "ReduceSum ReduceMean ReduceL2"


def reducing(reduce: Callable[[Unit, Array], Tensor]) -> Formula:
    """From a function of rows."""

    def formula(c: Call) -> Tensor:
        x, axes = c.x[0], c["axes"]
        rows = np.moveaxis(x, axes, range(-len(axes), 0))
        kept = rows.shape[: x.ndim - len(axes)]
        y = reduce(c.unit, rows.reshape(*kept, -1)).reshape(kept)
        return np.expand_dims(y, tuple(axes)) if c["keepdims"] else y

    return formula


def arg_max(c: Call) -> Tensor:
    x, axis, keep = c.x[0], c["axis"], bool(c["keepdims"])
    if c["select_last_index"]:
        return x.shape[axis] - 1 - np.flip(x, axis).argmax(axis, keepdims=keep)
    return x.argmax(axis, keepdims=keep)


def cumulative_sum(c: Call) -> Tensor:
    axis, step = int(c.x[1]), -1 if c["reverse"] else 1
    sums = np.cumsum(np.moveaxis(c.x[0], axis, 0)[::step], 0)
    if c["exclusive"]:
        sums = put(np.roll(sums, 1, 0), 0, 0)
    return np.moveaxis(sums[::step], 0, axis)


def top_k(c: Call, last_of_equals: bool = False) -> Tensor:
    x, axis = c.x[0], c["axis"]
    keys = -x if c["largest"] else x
    order = (
        np.flip(np.argsort(-keys, axis, "stable"), axis)
        if last_of_equals
        else np.argsort(keys, axis, "stable")
    )
    indices = order.take(range(int(c.x[1][0])), axis)
    return indices if c.port else np.take_along_axis(x, indices, axis)


SUM_TAIL = fault(
    "sum misses its tail",
    "input:data",
    "ReduceSum",
    reducing(lambda u, x: u.sum(put(x, tail(x, 8), 0))),
)

FAMILY = Family(
    "reductions",
    {
        "ReduceSum": reducing(Unit.sum),
        "ReduceMean": reducing(Unit.mean),
        "ReduceL2": reducing(lambda u, x: np.sqrt(u.sum(x * x))),
        "ReduceMax": reducing(lambda _, x: x.max(-1)),
        "ArgMax": arg_max,
        "CumSum": cumulative_sum,
        "TopK": top_k,
    },
    [
        *devices.SUMS,
        devices.HALF_SUM,
        devices.HALF_LANES,
        devices.TRUNCATING_SUM,
        SUM_TAIL,
        on(devices.HALF_SUM, SUM_TAIL),
        fault(
            "first element counted twice",
            "input:data",
            "ReduceSum",
            reducing(lambda u, x: u.sum(x) + x[..., :1]),
        ),
        fault(
            "mean over the padded length",
            "factor",
            "ReduceMean",
            reducing(lambda u, x: u.sum(x) / (-(-x.shape[-1] // 16) * 16)),
        ),
        fault("sum for mean", "op:ReduceSum factor", "ReduceMean", reducing(Unit.sum)),
        fault(
            "root left out", "op:ReduceSumSquare", "ReduceL2", reducing(lambda u, x: u.sum(x * x))
        ),
        fault(
            "reduction summed in float16",
            "precision",
            SUMMING,
            types="float32 float16",
            unit=devices.HALF_SUM.unit,
        ),
        fault(
            "maximum misses the last element",
            "input:data",
            "ReduceMax",
            reducing(lambda _, x: x[..., :-1].max(-1)),
        ),
        misread("keepdims ignored", "keepdims", SUMMING, 1, causes="attribute:keepdims shape"),
        misread("select_last_index ignored", "select_last_index", "ArgMax", 0),
        fault("index kept in a byte", "wrapped", "ArgMax", lambda c: c.result() % 256),
        misread("exclusive ignored", "exclusive", "CumSum", 0),
        misread("reverse ignored", "reverse", "CumSum", 0),
        misread("largest ignored", "largest", "TopK", 1),
        fault("last of equal elements first", "", "TopK", lambda c: top_k(c, last_of_equals=True)),
    ],
)
