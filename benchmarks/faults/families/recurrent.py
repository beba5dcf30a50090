"""LSTM and GRU, with their default activations and layout."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from faults import devices
from faults.functions import table
from faults.job import Call, Formula
from faults.kernel import Family, altered, fault, misread, put
from faults.unit import Array, Tensor, Unit

# From the input's part of the gates, R, R's bias, and the hidden and cell states, to new states.
Cell = Callable[[Call, Array, Array, Array, Array, Array], tuple[Tensor, Tensor]]


def _lstm(
    c: Call, gates: Array, r: Array, bias: Array, h: Array, cell: Array
) -> tuple[Tensor, Tensor]:
    u = c.unit
    i, o, f, g = np.split(gates + u.dot(h, r.T) + bias, 4, -1)
    cell = u.sigmoid(f) * cell + u.sigmoid(i) * u.tanh(g)
    return u.sigmoid(o) * u.tanh(cell), cell


def _gru(
    c: Call, gates: Array, r: Array, bias: Array, h: Array, cell: Array
) -> tuple[Tensor, Tensor]:
    u, n = c.unit, h.shape[-1]
    hidden = u.dot(h, r.T) + bias
    update, reset = np.split(u.sigmoid((gates + hidden)[:, : 2 * n]), 2, -1)
    if c["linear_before_reset"]:
        recalled = reset * hidden[:, 2 * n :]
    else:
        recalled = u.dot(reset * h, r[2 * n :].T) + bias[2 * n :]
    return (1 - update) * u.tanh(gates[:, 2 * n :] + recalled) + update * h, cell


def _unrolled(step: Cell) -> Formula:
    def formula(c: Call) -> Tensor:
        x, w, r, b = c.x[:4]
        zeros = np.zeros((len(w), x.shape[1], r.shape[-1]), x.dtype)
        h, cell = c.optional(5, zeros).copy(), c.optional(6, zeros).copy()
        y = np.zeros((len(x), *zeros.shape), x.dtype)
        for d in range(len(w)):
            input_bias, bias = np.split(b[d], 2)
            gates = c.unit.dot(x, w[d].T) + input_bias
            for t in range(len(x))[:: -1 if d or c["direction"] == "reverse" else 1]:
                h[d], cell[d] = step(c, gates[t], r[d], bias, h[d], cell[d])
                y[t, d] = h[d]
        return (y, h, cell)[c.port]

    return formula


def _in_gate_order(order: list[int]) -> Formula:
    def reordered(x: Array) -> Tensor:
        return x.reshape(len(x), len(order), -1)[:, order].reshape(x.shape)

    def formula(c: Call) -> Tensor:
        x, w, r, b, *rest = c.x
        b = np.concatenate([reordered(half) for half in np.split(b, 2, 1)], 1)
        return replace(c, x=[x, reordered(w), reordered(r), b, *rest]).result()

    return formula


def _without_second_half(b: Array) -> Tensor:
    return put(b, np.s_[:, b.shape[1] // 2 :], 0)


FAMILY = Family(
    "recurrent",
    {"LSTM": _unrolled(_lstm), "GRU": _unrolled(_gru)},
    [
        devices.PLAIN,
        devices.FMA,
        devices.POLYNOMIAL,
        devices.TF32,
        fault("gates read as i, f, c, o", "input:W input:R", "LSTM", _in_gate_order([0, 3, 1, 2])),
        fault(
            "update and reset gates swapped", "input:W input:R", "GRU", _in_gate_order([1, 0, 2])
        ),
        fault("recurrent bias dropped", "input:B", "", altered(3, _without_second_half)),
        fault(
            "initial state ignored",
            "input:initial_h",
            "",
            altered(5, np.zeros_like),
            when=lambda job: len(job.inputs) > 4,
        ),
        misread("linear_before_reset inverted", "linear_before_reset", "GRU", lambda v: 1 - v),
        misread(
            "direction ignored",
            "direction",
            "",
            "forward",
            when=lambda job: job.attrs["direction"] == "reverse",
        ),
        fault("tanh of a cell by a table", "precision", unit=Unit(tanh=table(np.tanh, 512))),
        fault("undeclared TF32 in a cell", "precision", types="float32", unit=devices.TF32.unit),
    ],
)
