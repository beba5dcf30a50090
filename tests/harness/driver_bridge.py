"""A stand-in for an accelerator whose driver changes from night to night."""

import os
import time

import numpy as np

from oprig_bridge import Bridge, Program, Unsupported, serve

F32, F64 = np.float32, np.float64


def conv(x, w, faults):
    """3 x 3, with a border of one."""
    mode = "edge" if "padding" in faults else "constant"
    padded = np.pad(x, [(0, 0), (0, 0), (1, 1), (1, 1)], mode)
    windows = np.lib.stride_tricks.sliding_window_view(padded, (3, 3), (2, 3))
    return np.einsum("nchwij,mcij->nmhw", windows, w)


def matmul(a, b, faults):
    if "serial" not in faults:
        return a @ b
    return np.cumsum((a[:, :, None] * b).astype(F32), axis=1)[:, -1]


def sigmoid(x, faults):
    if "table" not in faults:
        return 1 / (1 + np.exp(-x))
    knots = np.linspace(-8, 8, 257)
    return np.interp(x, knots, 1 / (1 + np.exp(-knots)))


def exp(x, faults):
    if "crash" in faults and x.size == 7:
        print("dma: descriptor 3 is not aligned", flush=True)
        os.abort()
    return np.exp(x)


OPS = {
    "Add": lambda a, b, _: a + b,
    "Conv": conv,
    "Exp": exp,
    "MatMul": matmul,
    "Relu": lambda x, _: np.maximum(x, 0),
    "Sigmoid": sigmoid,
    "Sqrt": lambda x, _: np.sqrt(x),
    "Tanh": lambda x, _: np.tanh(x),
}


class Accelerator(Bridge):
    runtime = "numpy stand-in"
    version = "1.0"

    def open(self, options):
        self.faults = options["faults"].split()
        self.details = {"driver": options["driver"]}
        if "dead" in self.faults:
            raise RuntimeError("no board answers")

    def build(self, graph):
        op, output = graph.nodes[0].op, graph.outputs[0]
        if op not in OPS or f"no_{op}" in self.faults:
            raise Unsupported(f"the driver has no {op}")
        if output.dtype not in (np.float32, np.float16):
            raise Unsupported("only float32 and float16")

        def run(inputs):
            if f"slow_{op}" in self.faults:
                time.sleep(0.005)
            given = iter(inputs)
            values = [next(given) if v.constant is None else v.constant for v in graph.inputs]
            return [OPS[op](*(x.astype(F64) for x in values), self.faults).astype(output.dtype)]

        return Program(run, {"flush_subnormals": True}, f"{op.lower()}_v{self.details['driver']}")


np.seterr(all="ignore")
serve(Accelerator())
