"""A graph with its data, and one node of it as a formula sees it."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from faults.unit import Array, Tensor, Unit
from oprig_bridge import Node, Value


@dataclass(frozen=True)
class Job:
    nodes: list[Node]
    inputs: list[Value]
    intermediates: list[Value]
    outputs: list[Value]
    # By name; empty while the graph is being built.
    data: Mapping[str, Array]

    @property
    def op(self) -> str:
        return self.nodes[0].op

    @property
    def attrs(self) -> dict[str, Any]:
        return self.nodes[0].resolved

    @property
    def dtype(self) -> str:
        return self.inputs[0].dtype.name

    @property
    def values(self) -> dict[str, Value]:
        return {v.name: v for v in self.inputs + self.intermediates + self.outputs}

    @property
    def quantised(self) -> bool:
        return any(v.quant for v in self.values.values())


@dataclass(frozen=True)
class Call:
    """Asks for one output of one node."""

    op: str
    version: int
    # By position, with None for one that is left out.
    x: list[Tensor]
    attrs: Mapping[str, Any]
    # Which output, and its type if the graph gives one.
    port: int
    dtype: np.dtype[Any] | None
    unit: Unit
    formulas: Mapping[str, Formula]

    def __getitem__(self, attribute: str) -> Any:
        return self.attrs[attribute]

    def optional(self, position: int, absent: Any = 0) -> Tensor:
        given = self.x[position] if position < len(self.x) else None
        return absent if given is None else given

    def result(self, **attrs: Any) -> Tensor:
        """What the op gives, with these attributes in place of the node's."""
        return self.formulas[self.op](replace(self, attrs={**self.attrs, **attrs}))

    def taking(self, position: int, operand: Tensor) -> Call:
        return replace(self, x=[operand if i == position else x for i, x in enumerate(self.x)])


Formula = Callable[[Call], Tensor]


def along(values: Any, axis: int | None, rank: int) -> Tensor:
    """One value for each position on an axis, or one for all, shaped to broadcast."""
    return np.reshape(values, [-1 if i == (axis or 0) % rank else 1 for i in range(rank)])


def grid(value: Value) -> tuple[Tensor, Tensor]:
    """The scales and zero points of a quantised tensor, shaped to broadcast."""
    assert value.quant
    axis, rank = value.quant.axis, len(value.shape)
    return along(value.quant.scale, axis, rank), along(value.quant.zero_point, axis, rank)


def saturated(steps: Array, dtype: Any) -> Tensor:
    return np.clip(steps, np.iinfo(dtype).min, np.iinfo(dtype).max).astype(dtype)
