"""A kernel: an arithmetic, what it declares, and what it does differently from the formula."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from faults.job import Call, Formula, Job, grid, saturated
from faults.unit import Array, Function, Tensor, Unit, unchanged
from oprig_bridge import Value

Formulas = Mapping[str, Formula]


@dataclass(frozen=True)
class Kernel:
    name: str
    # It serves graphs that have one of these ops, one of these types first, and meet `when`.
    # Both are lists of words, and empty means any.
    ops: str = ""
    # Stands in for the formula of those ops.
    body: Formula | None = None
    types: str = ""
    when: Callable[[Job], object] = lambda job: True
    unit: Unit = field(default_factory=Unit)
    numerics: Mapping[str, Any] = field(default_factory=dict)
    # Changes the graph first, as a bridge or a compiler might.
    rewrite: Callable[[Job], Job] = unchanged
    # Stands in for the evaluation of the whole graph.
    program: Callable[[Job, Formulas], Tensor] | None = None
    # Changes the first output once it is stored.
    after: Function = unchanged
    # Indexes the part of the first output that is never written.
    skips: Callable[[Array], Any] | None = None
    # The tags of a diagnosis that would name the fault; None for a correct kernel.
    causes: tuple[str, ...] | None = None
    # For a correct kernel: the cases whose data defeats its method, and the fault that it is there.
    fails_on: Mapping[str, Kernel] = field(default_factory=dict)

    def serves(self, job: Job) -> bool:
        has_op = not self.ops or any(node.op in self.ops.split() for node in job.nodes)
        has_type = not self.types or job.dtype in self.types.split()
        return has_op and has_type and bool(self.when(job))

    def run(self, job: Job, formulas: Formulas) -> list[Array]:
        with np.errstate(all="ignore"):
            job = self.rewrite(job)
            if self.program:
                first, rest = self.program(job, formulas), []
            else:
                results = self.evaluate(job, formulas)
                first, *rest = (self.unit.store(results[v.name], v.dtype) for v in job.outputs)
            return [self.after(first), *rest]

    def evaluate(self, job: Job, formulas: Formulas) -> dict[str, Array]:
        """The graph's outputs before they are stored; quantised ones as their steps."""
        values = job.values
        known = {v.name: self._load(job.data[v.name], v) for v in job.inputs}
        results = {}
        for node in job.nodes:
            changed = not self.ops or node.op in self.ops.split()
            formula = self.body if self.body and changed else formulas[node.op]
            x = [known.get(name) for name in node.inputs]
            for port, name in enumerate(node.outputs):
                value = values.get(name)
                dtype = value.dtype if value else None
                call = Call(
                    node.op, node.version, x, node.resolved, port, dtype, self.unit, formulas
                )
                results[name] = known[name] = np.asarray(formula(call))
                if value and value.quant:
                    scale, zero = grid(value)
                    steps = np.rint(known[name] / scale.astype(self.unit.real)) + zero
                    results[name] = saturated(steps, value.dtype)
                    known[name] = self._load(results[name], value)
        return results

    def _load(self, stored: Array, value: Value) -> Tensor:
        if not value.quant:
            return self.unit.load(stored)
        scale, zero = grid(value)
        return (stored - zero).astype(self.unit.real) * scale.astype(self.unit.real)


def fault(name: str, causes: str, ops: str = "", body: Formula | None = None, **how: Any) -> Kernel:
    return Kernel(name, ops, body, causes=tuple(causes.split()), **how)


def on(device: Kernel, planted: Kernel) -> Kernel:
    """A fault on top of a correct kernel's arithmetic and honest declaration."""
    name = f"{planted.name}, on {device.name}"
    return replace(
        planted, name=name, types=device.types, unit=device.unit, numerics=device.numerics
    )


def misread(name: str, attribute: str, ops: str, value: Any, **how: Any) -> Kernel:
    """Uses `value` for an attribute, or what that function makes of the right one."""
    wrong = value if callable(value) else lambda _: value
    how.setdefault(
        "when",
        lambda job: attribute in job.attrs and wrong(job.attrs[attribute]) != job.attrs[attribute],
    )
    return fault(
        name,
        how.pop("causes", f"attribute:{attribute}"),
        ops,
        lambda c: c.result(**{attribute: wrong(c[attribute])}),
        **how,
    )


def altered(position: int, change: Function) -> Formula:
    """The right formula on a changed input."""
    return lambda c: c.taking(position, change(c.x[position])).result()


def scaled(factor: float) -> Formula:
    return lambda c: c.result() * factor


def put(x: Array, index: Any, value: Any) -> Array:
    x = x.copy()
    x[index] = value
    return x


def tail(x: Array, width: int) -> Any:
    """Indexes what is left of the last axis after whole vectors."""
    return np.s_[..., x.shape[-1] // width * width :]


@dataclass(frozen=True)
class Family:
    name: str
    formulas: Formulas
    kernels: Sequence[Kernel]
    # Which graphs are its own, if not those whose op is in `formulas`.
    claims: Callable[[Job], bool] | None = None
