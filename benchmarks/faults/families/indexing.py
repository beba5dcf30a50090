"""Gather, GatherElements, ScatterElements and ScatterND."""

from __future__ import annotations

import numpy as np

from faults import devices
from faults.families.movement import by_offsets
from faults.job import Call
from faults.kernel import Family, Kernel, altered, fault, misread, put
from faults.unit import Tensor

GATHERS = "Gather GatherElements"
SCATTERS = "ScatterElements ScatterND"


def _places(c: Call) -> tuple[Tensor, ...]:
    """The elements of the data that the indices point at."""
    if c.op == "ScatterND":
        return tuple(np.moveaxis(c.x[1], -1, 0))
    return tuple(put(np.indices(c.x[1].shape), c["axis"], c.x[1]))


def scatter(c: Call) -> Tensor:
    if c["reduction"] == "none":
        return put(c.x[0], _places(c), c.x[2])
    y = c.x[0].copy()
    np.add.at(y, _places(c), c.x[2])
    return y


def _updates_first(c: Call) -> Tensor:
    return c.x[0] + c.taking(0, np.zeros_like(c.x[0])).result()


def _races(c: Call) -> Tensor:
    return put(c.x[0], _places(c), c.x[0][_places(c)] + c.x[2])


FAMILY = Family(
    "indexing",
    {
        "Gather": lambda c: c.x[0].take(c.x[1], c["axis"]),
        "GatherElements": lambda c: c.x[0][_places(c)],
        "ScatterElements": scatter,
        "ScatterND": scatter,
    },
    [
        devices.PLAIN,
        devices.DOUBLE,
        Kernel("copy by offsets", GATHERS, by_offsets),
        Kernel(
            "updates summed first",
            SCATTERS,
            _updates_first,
            when=lambda job: job.attrs["reduction"] == "add",
        ),
        fault(
            "negative indices clamped to 0",
            "input:indices",
            "",
            altered(1, lambda i: np.maximum(i, 0)),
        ),
        fault(
            "negative indices one short",
            "input:indices",
            GATHERS,
            altered(1, lambda i: np.where(i < -1, i + 1, i)),
        ),
        fault(
            "indices pass through float16",
            "input:indices",
            "Gather",
            lambda c: c.x[0].take(c.x[1].astype(np.float16).astype(int), c["axis"], mode="wrap"),
        ),
        fault(
            "int64 indices read as int32",
            "input:indices",
            GATHERS,
            altered(1, lambda i: i.ravel().view(np.int32)[: i.size].reshape(i.shape)),
        ),
        misread("reduction ignored", "reduction", SCATTERS, "none"),
        fault(
            "updates of one element race",
            "",
            SCATTERS,
            _races,
            when=lambda job: job.attrs["reduction"] == "add",
        ),
        fault(
            "data not copied before scattering", "input:data", SCATTERS, altered(0, np.zeros_like)
        ),
    ],
)
