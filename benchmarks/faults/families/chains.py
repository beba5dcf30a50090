"""Several nodes, which a device may fuse."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from faults import devices, unit
from faults.families import activations, arithmetic, convolutions, norms, pools, products, softmax
from faults.job import Call, Job, along
from faults.kernel import Family, Kernel, altered, fault, on, scaled
from faults.unit import Tensor

PARTS = activations, arithmetic, convolutions, norms, pools, products, softmax
FORMULAS = {op: formula for part in PARTS for op, formula in part.FAMILY.formulas.items()}


def _folding(with_epsilon: bool) -> Callable[[Job], Job]:
    """Folds the BatchNormalization that is second into the Conv that is first."""

    def fold(job: Job) -> Job:
        conv, norm, *rest = job.nodes
        w, b, scale, bias, mean, variance = (
            job.data[name] for name in conv.inputs[1:] + norm.inputs[1:]
        )
        factor = scale / np.sqrt(variance + norm.resolved["epsilon"] * with_epsilon)
        folded = {
            conv.inputs[1]: w * along(factor, 0, w.ndim),
            conv.inputs[2]: (b - mean) * factor + bias,
        }
        return replace(
            job, nodes=[replace(conv, outputs=norm.outputs), *rest], data={**job.data, **folded}
        )

    return fold


def _activates_early(job: Job) -> Job:
    """Swaps the last node, an activation, with the Add before it."""
    *start, add, activation = job.nodes
    early = replace(activation, inputs=add.inputs[:1], outputs=add.outputs)
    late = replace(add, inputs=add.outputs + add.inputs[1:], outputs=activation.outputs)
    return replace(job, nodes=[*start, early, late])


def _stored(c: Call) -> Tensor:
    return unit.nearest(c.dtype or c.unit.real)(c.result())


def left_out(c: Call) -> Tensor:
    return c.x[0]


NO_RELU = fault("fused Relu lost", "node:Relu", "Relu", left_out)

FAMILY = Family(
    "chains",
    FORMULAS,
    [
        devices.PLAIN,
        devices.FMA,
        devices.TF32,
        devices.HALF_SUM,
        Kernel("each node stored", "", _stored),
        Kernel(
            "batch norm folded into weights",
            "BatchNormalization",
            types="float32",
            rewrite=_folding(True),
        ),
        NO_RELU,
        on(devices.HALF_SUM, NO_RELU),
        fault("fused Add lost", "node:Add input:R", "Add", left_out),
        fault("fused Mul lost", "node:Mul input:S", "Mul", left_out),
        fault("residual added twice", "input:R", "Add", altered(1, lambda r: 2 * r)),
        fault(
            "activation before the residual",
            "node:Relu node:Gelu",
            rewrite=_activates_early,
            when=lambda job: job.nodes[-2].op == "Add",
        ),
        fault(
            "folding forgets epsilon",
            "attribute:epsilon",
            "BatchNormalization",
            types="float32",
            rewrite=_folding(False),
        ),
        fault(
            "fused Gelu in its tanh form",
            "attribute:approximate",
            "Gelu",
            lambda c: c.result(approximate="tanh"),
        ),
        fault(
            "intermediates kept in float16",
            "precision",
            "MatMul Conv",
            lambda c: unit.nearest(np.float16)(c.result()),
            types="float32",
        ),
        fault("softmax in a chain 0.1% too large", "factor", "Softmax", scaled(1.001)),
    ],
    claims=lambda job: len(job.nodes) > 1,
)
