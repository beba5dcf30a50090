"""All that a bridge implements. It never computes the op itself."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from types import MappingProxyType
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from oprig_bridge.graph import Array, Graph

    Run = Callable[[list[Array]], Sequence[Array]]


class Unsupported(Exception):
    """The device does not offer this graph. Any other exception is the device's failure."""


@dataclass
class Program:
    """A built graph, for when a plain function does not say enough.

    `run` takes the inputs that are not constants, in order, and returns the outputs.
    """

    run: Run
    # How what was built computes, on top of the bridge's own numerics.
    numerics: Mapping[str, Any] = field(default_factory=dict)
    # The runtime's name for the implementation that it chose.
    kernel: str = ""
    release: Callable[[], None] | None = None
    # `run` may set these, in seconds: the run by the device's own clock, and the part of `run` that
    # went on copies to and from the device.
    device_seconds: float = 0
    copy_seconds: float = 0


class InvalidBlob(Exception):
    """A blob that a case names is damaged, or does not take the case's tensors."""


@dataclass
class Blob:
    """A model as the vendor's compiler left it."""

    data: bytes
    # What else it takes to load it: words and whole numbers, from the case or from `compile`.
    attrs: Mapping[str, Any] = field(default_factory=dict)
    # From `compile`, as a Program's. They go with the blob to the machine that loads it.
    numerics: Mapping[str, Any] = field(default_factory=dict)
    kernel: str = ""


class Bridge:
    """Implement `build`, or `compile` and `load`, or all three."""

    # What reports say of the device. `open` may set these.
    runtime: str = ""
    version: str = "unknown"
    # "hardware", "simulator", "host" (a real runtime on this CPU) or "stand-in" (a test double).
    evidence: str = "stand-in"
    details: Mapping[str, str] = MappingProxyType({})
    # How the device computes, where that is not IEEE float32: {"accumulate": "float16"}.
    numerics: Mapping[str, Any] = MappingProxyType({})
    # Whether the bridge heeds `Value.dims` and `Value.layout`. If not, it gets no such graph.
    dynamic_shapes: bool = False
    layouts: bool = False
    # The kind of blob that `load` takes, such as "om".
    blob_format: str = ""
    # Set before `open` if this worker is only asked to compile, and must start without a device.
    compile_only: bool = False

    def open(self, options: dict[str, Any]) -> None:
        """Starts the runtime. Do it here, since the supervisor runs the constructor too."""
        if options:
            raise ValueError(f"the bridge has no option '{next(iter(options))}'")

    def build(self, graph: Graph) -> Run | Program:
        """Returns what runs the graph, or raises Unsupported with the reason."""
        blob = self.compile(graph)
        loaded = self.load(graph, blob)
        program = loaded if isinstance(loaded, Program) else Program(loaded)
        return replace(program, numerics=blob.numerics, kernel=blob.kernel)

    def compile(self, graph: Graph) -> Blob:
        raise Unsupported("the bridge compiles no graphs")

    def load(self, graph: Graph, blob: Blob) -> Run | Program:
        """`graph` is the one that was compiled, or has no nodes if a case names the blob."""
        raise Unsupported("the bridge loads no blobs")
