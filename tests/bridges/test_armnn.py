"""The bridge to Arm NN, on its reference back end."""

import os

import pytest

from runtimes import SHIPPED, built, unexplained

# CpuRef takes minutes over each of these groups.
SLOW = [
    "conv/resnet50/*",
    "conv_transpose/decoder/*",
    "matmul/transformer/*",
    "norm_axes/embeddings/layer=patches",
    "quantised_conv/models/*",
    "quantised_matmul/transformers/*",
    "quantised_matmul/decoder/*",
    "quantised_product/*_layers*",
]


@pytest.fixture(autouse=True)
def _built():
    built("armnn")


def nightly(oprig, left_out):
    excludes = [word for glob in left_out for word in ("--exclude", glob)]
    return oprig("run", "nightly", "--device", "armnn", *excludes, *SHIPPED)


def run_cases(oprig, cases):
    return oprig("run", oprig.write("cases.yaml", cases), "--device", "armnn")


def test_nightly_without_models_fails_only_as_is_known(oprig):
    run = nightly(oprig, oprig("list", "nightly", "--tag", "model").out.split())
    assert run.statuses.count("pass") >= 2900
    assert len({r["op"] for r in run.results if r["status"] == "pass"}) >= 68
    assert unexplained(run) == []


@pytest.mark.skipif("OPRIG_ALL" not in os.environ, reason="takes minutes")
def test_nightly_with_the_smaller_models(oprig):
    assert unexplained(nightly(oprig, SLOW)) == []


def test_both_layouts_pass(oprig):
    cases = """
        - name: conv
          op: $op
          sweep:
            layout: [NCHW, NHWC]
            form:
              - {id: dense, op: Conv, W: [6, 4, 3, 2], group: 1}
              - {id: depthwise, op: Conv, W: [8, 1, 3, 2], group: 4}
              - {id: transposed, op: ConvTranspose, W: [4, 6, 3, 2], group: 1}
          inputs: [&x {shape: [1, 4, 6, 8], layout: $layout}, {shape: $W}]
          attrs: {group: $group, pads: [0, 1, 2, 0], strides: [1, 2]}
          outputs: &y [{layout: $layout}]
        - name: plain
          op: $op
          sweep:
            layout: [NCHW, NHWC]
            form:
              - {id: pool, op: AveragePool, attrs: {kernel_shape: [2, 3]}}
              - {id: lrn, op: LRN, attrs: {size: 3, alpha: 0.5}}
              - {id: softmax, op: Softmax, attrs: {axis: 1}}
              - {id: l2, op: LpNormalization, attrs: {axis: 1}}
              - {id: up, op: DepthToSpace, attrs: {blocksize: 2}}
              - {id: down, op: SpaceToDepth, attrs: {blocksize: 2}}
          inputs: [*x]
          attrs: $attrs
          outputs: *y
        - name: two
          op: $op
          sweep:
            layout: [NCHW, NHWC]
            form:
              - {id: div, op: Div, B: {shape: [4, 1, 8]}, attrs: {}}
              - {id: concat, op: Concat, B: {shape: [1, 3, 6, 8]}, attrs: {axis: 1}}
              - {id: pad, op: Pad, B: [0, 1, 2, 0, 0, 0, 1, 3], attrs: {}}
              - {id: mean, op: ReduceMean, B: [1, 2], attrs: {}}
          inputs: [*x, $B]
          attrs: $attrs
          outputs: *y
        - name: chain
          sweep: {layout: [NCHW, NHWC]}
          inputs: {X: *x, W: {shape: [5, 4, 3, 3]}}
          nodes:
            - {op: Conv, inputs: [X, W], outputs: [T]}
            - {op: Flatten, inputs: [T], outputs: [Y]}
    """
    run = run_cases(oprig, cases)
    assert run.statuses == ["pass"] * 28, run.out
    assert run.results[-1]["kernel"] == "Convolution2d + Transpose + Reshape"


def test_a_refusal_has_the_back_ends_reason(oprig):
    cases = """
        - {name: g, op: Gather, inputs: [{shape: [3, 4]}, {values: [1, 2]}], attrs: {axis: 1}}
    """
    (result,) = run_cases(oprig, cases).results
    assert result["status"] == "unsupported"
    assert "Reference Gather: axis not supported" in result["diagnosis"][0]


@pytest.mark.parametrize(
    ("backend", "advice"),
    [
        ("GpuAcc", "apt-get install libarmnn-gpuacc-backend22"),
        ("Neon", "option 'backend' is CpuRef, CpuAcc or GpuAcc"),
    ],
)
def test_a_missing_back_end_is_unavailable(oprig, backend, advice):
    oprig.write("lab.yaml", f"devices: {{d: {{bridge: armnn, options: {{backend: {backend}}}}}}}")
    run = oprig("run", "smoke", "--devices", "lab.yaml", "--device", "d")
    assert run.code == 3
    assert advice in run.out
