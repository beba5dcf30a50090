"""Faults that ordinary random data hides, and that some probe must show on every seed."""

import sys

import pytest

from program import ROOT

BRIDGE = """
import sys
sys.path.insert(0, {sdk!r})
import numpy as np
from oprig_bridge import Bridge, serve

np.seterr(all="ignore")
FAULTY = sys.argv[1] == "faulty"


def softmax(graph, x):
    e = np.exp(x if FAULTY else x - x.max(-1, keepdims=True))
    return e / e.sum(-1, keepdims=True)


def add(graph, a, b):
    def real(stored, value):
        return (stored - float(value.quant.zero_point[0])) * float(value.quant.scale[0])

    y = graph.outputs[0].quant
    steps = np.rint((real(a, graph.inputs[0]) + real(b, graph.inputs[1])) / y.scale[0])
    steps = steps.astype(int) + y.zero_point[0]
    return (steps if FAULTY else steps.clip(0, 255)).astype(np.uint8)


KERNELS = dict(
    ReduceMax=lambda g, x: np.maximum(x.max(), 0) if FAULTY else x.max(),
    ReduceMin=lambda g, x: np.minimum(x.min(), 0) if FAULTY else x.min(),
    GlobalMaxPool=lambda g, x: x.max((2, 3), keepdims=True, initial=0 if FAULTY else -np.inf),
    ReduceSum=lambda g, x: x[: -1 if FAULTY else None].sum(dtype=np.float32).astype(x.dtype),
    Softplus=lambda g, x: np.where(x > (10 if FAULTY else 20), x, np.logaddexp(x, 0)),
    ArgMax=lambda g, x: x[: -1 if FAULTY else None].argmax(),
    Softmax=softmax,
    Add=add,
)


class Device(Bridge):
    def build(self, graph):
        return lambda inputs: [np.asarray(KERNELS[graph.nodes[0].op](graph, *inputs))]


serve(Device())
"""

CASES = """
- name: starts_from_zero
  op: $op
  sweep: {op: [ReduceMax, ReduceMin], type: [float32, int8]}
  inputs: [{shape: [128], dtype: $type}]
  attrs: {keepdims: 0}
- {name: pool_starts_from_zero, op: GlobalMaxPool, inputs: [{shape: [1, 3, 14, 14]}]}
- name: drops_the_last_term
  op: ReduceSum
  inputs: [{shape: [12545], dtype: float16}]
  attrs: {keepdims: 0}
- {name: misses_the_last, op: ArgMax, inputs: [{shape: [5000]}], attrs: {keepdims: 0}}
- {name: early_threshold, op: Softplus, inputs: [{shape: [2000]}]}
- {name: keeps_the_maximum, op: Softmax, inputs: [{shape: [40, 10]}]}
- name: wraps
  op: Add
  inputs: [&bytes {shape: [64], dtype: uint8, quant: auto}, *bytes]
  outputs: [{dtype: uint8, quant: auto}]
"""


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize(("kind", "status"), [("right", "pass"), ("faulty", "mismatch")])
def test_hidden_faults_show(oprig, kind, status, seed):
    oprig.write("bridge.py", BRIDGE.format(sdk=str(ROOT / "bridges/python")))
    oprig.write("cases.yaml", CASES)
    oprig.write(
        "lab.yaml", f"devices: {{d: {{command: [{sys.executable}, -B, bridge.py, {kind}]}}}}"
    )
    run = oprig("run", "cases.yaml", "--devices", "lab.yaml", "--device", "d", "--seed", seed)
    assert run.statuses == [status] * 10, run.out
