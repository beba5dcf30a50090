"""The OpenVINO bridge on the CPU plugin."""

import json
import os

import pytest

from runtimes import SHIPPED, built, unexplained


def device(oprig, **options):
    """Held to AVX2, so that the kernels are the same on any CPU."""
    # Looking for a GPU starts every OpenCL driver, and some make a cache.
    env = {"ONEDNN_MAX_CPU_ISA": "AVX2", "XDG_CACHE_HOME": str(oprig.folder)}
    spec = {"bridge": built("openvino"), "env": env, "options": options}
    oprig.write("lab.yaml", json.dumps({"devices": {"d": spec}}))
    return ["--devices", "lab.yaml", "--device", "d"]


def run_cases(oprig, text, **options):
    return oprig("run", oprig.write("cases.yaml", text), *device(oprig, **options))


def test_smoke_passes(oprig):
    run = oprig("run", "smoke", *device(oprig))
    assert set(run.statuses) == {"pass"}, run.out
    assert run.report["devices"][0]["evidence"] == "host"


def test_two_threads_pass_too(oprig):
    run = oprig("run", "smoke", *device(oprig, threads=2), "--filter", "smoke/conv/*=float32")
    assert run.statuses == ["pass"] * 4, run.out
    assert run.report["devices"][0]["details"]["threads"] == "2"


def test_the_default_keeps_float32_on_any_cpu(oprig):
    run = oprig("run", "smoke", "--device", built("openvino"), "--filter", "smoke/dense/*float32")
    assert run.statuses == ["pass"], run.out
    assert run.results[0]["figures"]["bits"] > 20


def test_bfloat16_sums_are_as_declared_on_any_cpu(oprig):
    groups = ["gemm/layouts/a=plain,b=plain,*", "cumulative/types/op=CumSum,*", "scatter/tuples_t*"]
    filters = [word for group in groups for word in ("--filter", f"{group}type=bfloat16*")]
    run = oprig("run", "nightly", "--device", built("openvino"), *filters, "--probes=random")
    assert len(run.statuses) > 8
    assert set(run.statuses) <= {"pass", "inconclusive"}, run.out


def test_a_chain_is_fused_and_its_kernel_named(oprig):
    run = oprig("run", "smoke", *device(oprig), "--filter", "smoke/conv_add_relu")
    steps = [step.split(":")[0] for step in run.results[0]["kernel"].split(" + ")]
    assert [step for step in steps if step not in ("Reorder", "Reshape")] == ["Convolution"]


def test_a_graph_that_runs_no_kernel_says_so(oprig):
    cases = """
        - {name: constant, op: Neg, inputs: [{shape: [5], const: true}]}
        - {name: dropped, op: Dropout, inputs: [{shape: [5]}]}
        - {name: single, op: Sum, inputs: [{shape: [5]}]}
    """
    run = run_cases(oprig, cases)
    assert [(r["status"], r["kernel"]) for r in run.results] == [("pass", "folded")] * 3, run.out


def test_dynamic_shapes_and_layouts(oprig):
    cases = """
        - name: sequence
          op: MatMul
          dynamic: {S: [128, 1, 17]}
          inputs: {A: {shape: [2, $S, 64]}, B: {shape: [64, 32], const: true}}
        - name: image
          op: Conv
          sweep: {from: [NCHW, NHWC], to: [NCHW, NHWC]}
          dynamic: {H: [5, 11, 3]}
          inputs: {X: {shape: [2, 3, $H, 7], layout: $from}, W: {shape: [4, 3, 3, 3], const: true}}
          outputs: {Y: {layout: $to}}
        - name: second_input
          op: Sub
          sweep: {shape: [[2, 3, 5], [2, 3, 4, 5, 6]]}
          inputs: {A: {shape: $shape, const: true}, B: {shape: $shape, layout: NHWC}}
        - name: dropped
          op: Dropout
          sweep: {from: [NCHW, NHWC], to: [NCHW, NHWC]}
          inputs: [{shape: [2, 3, 4, 5], layout: $from}]
          outputs: [{layout: $to}]
        - name: size_from_data
          op: NonZero
          inputs: [{shape: [3, 17], dtype: bool}]
    """
    run = run_cases(oprig, cases)
    assert run.statuses == ["pass"] * 12, run.out


def test_refusals_give_their_reason(oprig):
    cases = """
        - {name: op, op: Det, inputs: [{shape: [2, 2]}]}
        - {name: type, op: Identity, inputs: [{shape: [2], dtype: float8_e4m3fnuz}]}
        - {name: wide, op: Neg, inputs: [{values: [1, 4294967296], dtype: int64}]}
        - name: weights
          op: Conv
          inputs: {X: {shape: [1, 3, 5, 5]}, W: {shape: [4, 3, 3, 3], const: true, layout: NHWC}}
    """
    reasons = ["No conversion rule", "no float8_e4m3fnuz", "int64 as int32", "layout of a constant"]
    for result, reason in zip(run_cases(oprig, cases).results, reasons, strict=True):
        assert result["status"] == "unsupported"
        assert reason in result["diagnosis"][0]


def test_numerics_are_declared_only_where_they_hold(oprig):
    cases = """
        - {name: narrow, op: Neg, inputs: [{values: [1, -2147483647], dtype: int64}]}
        - {name: double, op: Neg, inputs: [{values: [0.1], dtype: float64}]}
        - {name: tiny_input, op: Mul, inputs: [{values: [1e-39]}, {values: [2], const: true}]}
        - {name: tiny_constant, op: Mul, inputs: [{values: [2]}, {values: [1e-39], const: true}]}
    """
    run = run_cases(oprig, cases)
    assert run.code == 0, run.out
    assert [result["numerics"] for result in run.results] == [
        {},
        {"compute": "float32", "inf": False},
        {},
        {"flush_subnormals": True},
    ]


def test_a_lower_precision_is_declared_or_refused(oprig):
    options = {"bridge": built("openvino"), "options": {"precision": "bfloat16"}}
    oprig.write("lab.yaml", json.dumps({"devices": {"d": options}}))
    selection = ["--filter", "smoke/dense/*float32"]
    run = oprig("run", "smoke", "--devices", "lab.yaml", "--device", "d", *selection)
    if run.statuses == ["unavailable"]:
        assert "CPU does not compute in bfloat16; it has FP32" in run.out
    else:
        assert run.results[0]["numerics"]["compute"] == "bfloat16"


@pytest.mark.parametrize(
    ("options", "complaint"),
    [
        ({"device": "AUTO"}, "must come from one known device"),
        ({"device": "HETERO:GPU,CPU"}, "must come from one known device"),
        ({"device": "GPU.99"}, "OpenVINO finds no GPU.99 here; it finds CPU"),
        ({"precision": "int8"}, "option 'precision' is"),
        ({"threads": 0}, "option 'threads' is"),
        ({"thraeds": 2}, "did you mean 'threads'?"),
    ],
)
def test_a_bad_option_makes_the_device_unavailable(oprig, options, complaint):
    run = oprig("run", "smoke", *device(oprig, **options), "--filter", "smoke/by_hand")
    assert run.code == 3
    assert complaint in run.out


def test_a_selection_of_nightly_fails_only_as_is_known(oprig):
    groups = ["dropout/*", "rank/top/*", "shape/expand/*", "gemm/classifier/*", "mean/*", "sum/*"]
    filters = [word for group in groups for word in ("--filter", group)]
    run = oprig("run", "nightly", *device(oprig), *filters, *SHIPPED)
    assert run.statuses.count("pass") >= 60
    assert unexplained(run) == []


@pytest.mark.skipif(not os.environ.get("OPRIG_ALL"), reason="takes minutes; set OPRIG_ALL")
def test_nightly_fails_only_as_is_known(oprig):
    run = oprig("run", "nightly", *device(oprig), *SHIPPED)
    assert run.statuses.count("pass") >= 1000
    assert unexplained(run) == []
