"""The bridge. Device number n runs the n-th kernel that serves each graph, and records the run.

So a few processes serve all kernels, and all see a case under one id, and hence on the same data.
"""

from __future__ import annotations

from dataclasses import replace
from pathlib import Path
from typing import Any

from faults.families import family_of
from faults.job import Job
from faults.kernel import put
from faults.records import SLOTS, Recorder, graph_key
from faults.unit import Array
from oprig_bridge import Bridge, Graph, Program, Unsupported, serve


class Kernels(Bridge):
    runtime = "fault benchmark"
    evidence = "stand-in"

    def open(self, options: dict[str, Any]) -> None:
        self._slot: int = options["slot"]
        self._recorder = Recorder(Path(options["records"]), self._slot)

    def build(self, graph: Graph) -> Program:
        # Constants are views of guarded memory, and are recorded with the data.
        inputs = [replace(value, constant=None) for value in graph.inputs]
        job = Job(graph.nodes, inputs, graph.intermediates, graph.outputs, {})
        family = family_of(job)
        kernels = [kernel for kernel in family.kernels if kernel.serves(job)]
        if len(kernels) > SLOTS:
            raise ValueError(f"{len(kernels)} kernels serve this graph: raise SLOTS")
        if self._slot >= len(kernels):
            raise Unsupported("no more kernels")
        kernel = kernels[self._slot]
        label = f"{kernel.name}@{graph_key(job)}"

        def run(arrays: list[Array]) -> list[Array]:
            given = iter(arrays)
            data = {v.name: next(given) if v.constant is None else v.constant for v in graph.inputs}
            loaded = replace(job, data=data)
            outputs = kernel.run(loaded, family.formulas)
            if kernel.skips:
                part = kernel.skips(outputs[0])
                outputs[0] = put(outputs[0], part, graph.new_outputs()[0][part])
            self._recorder.add(label, loaded, outputs)
            return outputs

        return Program(run, kernel.numerics, label)


if __name__ == "__main__":
    serve(Kernels())
