"""The float64 answer to a job, and an output's error against it."""

from __future__ import annotations

import math
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from faults.devices import DOUBLE
from faults.families import family_of
from faults.job import Job
from faults.unit import Array, is_float


def _evaluate(job: Job) -> list[Array]:
    results = DOUBLE.evaluate(job, family_of(job).formulas)
    return [
        results[v.name].astype(np.float64 if is_float(v.dtype) else v.dtype) for v in job.outputs
    ]


@dataclass(frozen=True)
class Answer:
    job: Job
    probe: str

    @cached_property
    def exact(self) -> list[Array]:
        """Floats are not rounded to their type. Integers and quantised steps are whole."""
        return _evaluate(self.job)

    @cached_property
    def stored(self) -> list[Array]:
        return [r.astype(v.dtype) for r, v in zip(self.exact, self.job.outputs, strict=True)]

    @cached_property
    def of_magnitudes(self) -> Array:
        """The first output if all inputs were positive, and the first were at its largest."""
        data = {name: np.abs(x) if is_float(x.dtype) else x for name, x in self.job.data.items()}
        first = self.job.inputs[0].name
        if self.job.op.startswith("Conv"):
            data[first] = np.full_like(data[first], data[first].max())
        return _evaluate(replace(self.job, data=data))[0]

    def fits(self, outputs: list[Array]) -> bool:
        return [(y.dtype, y.shape) for y in outputs] == [(r.dtype, r.shape) for r in self.stored]

    def error(self, outputs: list[Array]) -> float:
        """RMS error over RMS value, of the worst output. A wrong shape, NaN or Inf is infinite."""
        return (
            max(map(_error, outputs, self.exact, self.stored)) if self.fits(outputs) else math.inf
        )


def distance(y: Array, r: Array) -> Array:
    """|y - r| in float64, without losing the low bits of an int64."""
    if is_float(y.dtype):
        return np.asarray(np.abs(y.astype(np.float64) - r.astype(np.float64)))
    gap = np.maximum(y, r).astype(np.uint64) - np.minimum(y, r).astype(np.uint64)
    return np.asarray(gap, np.float64)


def _error(y: Array, exact: Array, stored: Array) -> float:
    got, wanted = y.astype(np.float64), stored.astype(np.float64)
    finite = np.isfinite(wanted)
    if not np.isfinite(got[finite]).all() or not np.array_equal(
        got[~finite], wanted[~finite], True
    ):
        return math.inf
    error = np.linalg.norm(distance(y, exact)[finite])
    return float(error / np.linalg.norm(exact[finite].astype(np.float64))) if error else 0.0
