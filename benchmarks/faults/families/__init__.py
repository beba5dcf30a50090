"""The op families: each has the formulas of its ops, correct kernels and planted faults."""

from __future__ import annotations

from faults.families import (
    activations,
    arithmetic,
    casts,
    chains,
    convolutions,
    indexing,
    integers,
    movement,
    norms,
    pools,
    products,
    quantised,
    recurrent,
    reductions,
    resampling,
    softmax,
)
from faults.job import Job
from faults.kernel import Family

# A graph belongs to the first that claims it.
FAMILIES = [
    quantised.FAMILY,
    chains.FAMILY,
    integers.FAMILY,
    convolutions.FAMILY,
    products.FAMILY,
    pools.FAMILY,
    norms.FAMILY,
    softmax.FAMILY,
    activations.FAMILY,
    arithmetic.FAMILY,
    reductions.FAMILY,
    resampling.FAMILY,
    movement.FAMILY,
    indexing.FAMILY,
    casts.FAMILY,
    recurrent.FAMILY,
]


def family_of(job: Job) -> Family:
    return next(f for f in FAMILIES if (f.claims(job) if f.claims else job.op in f.formulas))
