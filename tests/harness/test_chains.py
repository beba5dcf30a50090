"""Cases of several nodes, and quantised tensors."""

import json
import sys

import pytest

from program import ROOT

FUSED = """
- name: c
  inputs:
    X: {shape: [1, 8, 9, 9], dtype: uint8, quant: auto}
    W: {shape: [4, 8, 3, 3], dtype: int8, const: true, quant: {scale: auto, axis: 0}}
    B: {shape: [4], const: true, quant: bias}
  nodes:
    - {op: Conv, inputs: [X, W, B], outputs: [T]}
    - {op: Neg, inputs: [T], outputs: [Y]}
  outputs: {Y: {dtype: uint8, quant: auto}}
"""

# An int8 convolution as an integer kernel does it. ROUND turns `t`, in steps, into whole steps.
INTEGER_KERNEL = """
import json
import numpy as np
from oprig_bridge import Bridge, serve

class Npu(Bridge):
    def build(self, graph):
        (x, w, b), (y,) = graph.inputs, graph.outputs

        def run(inputs):
            centred = inputs[0][0].astype(np.int64) - x.quant.zero_point[0]
            patches = np.lib.stride_tricks.sliding_window_view(centred, (3, 3), axis=(1, 2))
            sums = np.einsum("chwij,mcij->hwm", patches, w.constant.astype(np.int64)) + b.constant
            ratio = np.float32(b.quant.scale) / np.float32(y.quant.scale[0])
            t = -sums.astype(np.float32) * ratio
            steps = np.clip(ROUND + y.quant.zero_point[0], 0, 255).transpose(2, 0, 1)[None]
            print(json.dumps({
                "weights": [int(w.constant.min()), int(w.constant.max())],
                "outputs": np.bincount(np.uint8(steps).ravel(), minlength=256).tolist(),
                "scales": [v.quant.scale for v in (x, w, b)],
            }), file=open("seen.jsonl", "a"))
            return [steps.astype(np.uint8)]

        return run

serve(Npu())
"""


def on_integer_kernel(oprig, rounding, numerics):
    oprig.write("npu.py", INTEGER_KERNEL.replace("ROUND", rounding))
    device = {"command": [sys.executable, "-B", "npu.py"], "numerics": numerics}
    oprig.write("lab.yaml", json.dumps({"devices": {"npu": device}}))
    return oprig("run", oprig.write("q.yaml", FUSED), "--devices", "lab.yaml", "--device", "npu")


TWICE = "np.floor(np.floor(2 * t + 0.5) / 2 + 0.5)"


@pytest.mark.parametrize(
    ("rounding", "numerics", "status"),
    [
        ("np.rint(t)", {}, "pass"),
        ("np.floor(t + 0.5)", {}, "pass"),
        ("np.rint(t * 1.001)", {}, "mismatch"),
        ("np.rint(t + 0.05)", {}, "mismatch"),
        ("np.rint(t + 0.05)", {"requantise_error": 0.05}, "pass"),
        (TWICE, {}, "mismatch"),
        (TWICE, {"requantise": "twice"}, "pass"),
        ("np.floor(t)", {"requantise": "twice"}, "mismatch"),
        ("np.floor(t)", {"requantise": "truncate"}, "pass"),
        ("np.trunc(t)", {"requantise": "truncate"}, "pass"),
        ("np.ceil(t)", {"requantise": "truncate"}, "mismatch"),
    ],
)
def test_one_step_off_is_right_only_where_the_declared_rounding_allows(
    oprig, rounding, numerics, status
):
    assert on_integer_kernel(oprig, rounding, numerics).statuses == [status]


def test_chosen_scales_neither_saturate_nor_collapse(oprig):
    on_integer_kernel(oprig, "np.rint(t)", {})
    probes = [json.loads(line) for line in (oprig.folder / "seen.jsonl").read_text().splitlines()]
    assert len(probes) == 3
    for seen, special in zip(probes, [False, False, True], strict=True):
        counts = seen["outputs"]
        assert sum(count > 0 for count in counts) > 60
        # The special probe saturates its farthest few on purpose.
        assert counts[0] + counts[255] <= (sum(counts) / 20 if special else 4)
        (data,), weights, bias = seen["scales"]
        assert len(set(weights)) == 4
        assert bias == pytest.approx([data * scale for scale in weights], rel=1e-6)
    assert probes[2]["weights"] == [-127, 127]


def test_the_cases_in_the_manual_are_valid(oprig):
    blocks = (ROOT / "docs/cases.md").read_text().split("```yaml\n")[1:]
    chains = [block.split("```")[0] for block in blocks if "nodes:" in block.split("```")[0]]
    run = oprig("validate", oprig.write("manual.yaml", "".join(chains)))
    assert run.statuses == ["pass", "pass"]
    assert [r["op"] for r in run.results] == ["Conv+Add+LeakyRelu", "Conv+Relu+MaxPool"]


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("inputs: [T]", "inputs: [t]", "8:26: 't' is neither under 'inputs' nor an output of"),
        ("outputs: [T]", "outputs: [X]", "7:47: there is a tensor 'X' already"),
        ("[X, W, B]", "[X, W]", "5:5: no node reads 'B'"),
        ("[X, W, B]", "[X]", "7:7: Conv needs the input 'W'"),
        ("{Y: {dtype", "{Z: {dtype", "9:13: no node gives 'Z'"),
        ("  nodes:", "  op: Conv\n  nodes:", "6:7: with 'nodes', each node has its own 'op'"),
        ("9], dtype: uint8,", "9],", "3:37: 'quant' needs a 'dtype'"),
        ("scale: auto", "scale: 0", "4:71: a scale must be above 0"),
        ("scale: auto", "scael: 1", "4:64: 'quant' has no key 'scael' (did you mean 'scale'?)"),
        ("scale: auto", "zero_point: 128", "4:76: '128' is not a value of int8"),
        ("scale: auto, axis: 0", "scale: [1, 2]", "4:63: more than one scale or zero point needs"),
        ("scale: auto", "scale: [1, 2]", "1:3: 'W' of [4, 8, 3, 3] needs 4 scales, but has 2"),
        ("axis: 0", "axis: 4", "1:3: 'W.quant.axis' has 4, which is no axis of rank 4"),
        ("axis: 0", "axis: 1", "1:3: 'B' of [4] needs 4 scales, but has 8"),
        ("quant: auto}}", "quant: {same_as: Q}}}", "9:48: the graph has no value 'Q'"),
        ("[1, 8, 9, 9]", "[1, 7, 9, 9]", "1:3: node 1 (Conv): X has 7 channels"),
    ],
)
def test_a_wrong_chain_gets_its_place_and_the_cause(oprig, old, new, message):
    run = oprig("validate", oprig.write("bad.yaml", FUSED.replace(old, new, 1)))
    assert run.code == 2
    assert "bad.yaml:" + message in run.out + run.err
