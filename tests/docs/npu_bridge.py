"""The stand-in that the manual calls `npu`. Its driver 8 has two faults that 7 has not."""

import os

import numpy as np

from oprig_bridge import Bridge, Program, Unsupported, serve

DRIVER = os.environ.get("NPU_DRIVER", "")


def product(a, b):
    # No BLAS, so that the digits in the manual hold on every CPU.
    terms = a[..., None].astype(np.float64) * b
    if DRIVER == "7":
        return np.cumsum(terms, axis=-2)[..., -1, :]
    y = np.cumsum(terms.astype(np.float32), axis=-2)[..., -1, :]
    if y.shape[-1] == 9:
        y[..., -1] += 0.25
    return y


KERNELS = {"MatMul": product, "Relu": lambda x: np.maximum(x, 0)}


class Npu(Bridge):
    runtime = "numpy stand-in"
    version = "1.0"

    def open(self, options):
        super().open(options)
        self.details = {"driver": DRIVER}

    def build(self, graph):
        op = graph.plain_node().op
        if op not in KERNELS:
            raise Unsupported(f"there is no kernel for {op}")
        if any(value.dtype != np.float32 for value in graph.inputs):
            raise Unsupported("only float32")
        if op == "MatMul" and len(graph.inputs[1].shape) != 2:
            raise Unsupported("B is no matrix")

        def run(inputs):
            given = iter(inputs)
            operands = [next(given) if v.constant is None else v.constant for v in graph.inputs]
            return [np.array(KERNELS[op](*operands), np.float32)]

        return Program(run)


np.seterr(all="ignore")
serve(Npu())
