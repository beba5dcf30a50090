"""The tests on all of an output's errors together."""

import pytest

from rounding import device, gemm, run_on

CORRECT = """
    - name: shapes
      op: Gemm
      sweep:
        type: [float32, float16]
        size: [{id: one, M: 1, K: 900, N: 1}, {id: few, M: 3, K: 64, N: 5},
               {id: outer, M: 700, K: 1, N: 700}, {id: short, M: 500, K: 3, N: 500},
               {id: row, M: 1, K: 2, N: 200000}, {id: deep, M: 100, K: 512, N: 100}]
      inputs: [{shape: [$M, $K], dtype: $type}, {shape: [$K, $N]}]
    # These crowd the values within a few ulps: around 0, and around the addend.
    - name: crowded
      op: Gemm
      sweep: {type: [float32, float16], alpha: [1e-8, 1e-7, 3e-4, 0.3], c: [0, 1]}
      inputs: [{shape: [500, 4], dtype: $type}, {shape: [4, 500]}, {values: [$c]}]
      attrs: {alpha: $alpha}
    - name: sums
      op: ReduceSum
      sweep: {type: [float32, float16]}
      inputs: {data: {shape: [20000, 64], dtype: $type}, axes: [1]}
"""
# With sums of 256 terms whose size is near 1, the radius is at least 4e-6.
UNIT_GEMM = """
    - name: c
      op: Gemm
      inputs:
        - {shape: [100, 256], data: {normal: {mean: 0, std: 1}}}
        - {shape: [256, 100], data: {normal: {mean: 0, std: 0.0625}}}
"""


@pytest.mark.parametrize("product", ["serial", "pairwise", "fma"])
def test_correct_kernels_pass(oprig, product):
    run = run_on(oprig, CORRECT, {"d": device(product=product)}, "--probes", "random")
    assert run.statuses == ["pass"] * 30, run.out


@pytest.mark.parametrize(
    ("numerics", "options"),
    [
        ({"operands": "tf32"}, {"product": "tf32"}),
        ({"accumulate": "float16"}, {"product": "half"}),
        ({"compute": "float16"}, {"product": "half", "habits": "fp16"}),
        ({"compute": "float16", "accumulate": "float32"}, {"habits": "fp16"}),
    ],
)
def test_narrow_kernels_pass_when_declared(oprig, numerics, options):
    devices = {"d": device(numerics, **options)}
    run = run_on(oprig, CORRECT, devices, "--probes", "random", "--filter", "*shapes*")
    # The longest sum in float16 may be too loose to judge.
    assert (run.code, run.statuses.count("pass") >= 11) == (0, True), run.out


def test_the_serial_sum_passes_with_as_much_noise_again(oprig):
    (plain,) = run_on(oprig, UNIT_GEMM, {"d": device(product="serial")}).results
    rms = 10 ** (-plain["figures"]["snr_db"] / 20)
    assert run_on(oprig, UNIT_GEMM, {"d": device(product="serial", noise=rms)}).code == 0


@pytest.mark.parametrize(
    ("fault", "cause", "words"),
    [
        ({"factor": 1 + 1.5e-6}, ["factor"], "the errors lean away from 0"),
        ({"factor": 1 - 1.5e-6}, ["factor"], "the errors lean toward 0"),
        ({"offset": 1e-6}, ["offset"], "the errors lean up"),
        ({"offset": -1e-6}, ["offset"], "the errors lean down"),
        ({"noise": 2.5e-6}, [], "the errors' RMS is"),
    ],
)
def test_a_fault_that_leaves_each_element_in_range_is_caught(oprig, fault, cause, words):
    (result,) = run_on(oprig, UNIT_GEMM, {"d": device(product="pairwise", **fault)}).results
    assert (result["status"], result["figures"]["wrong"]) == ("mismatch", 0)
    assert f"every element of Y is in range, but {words}" in result["diagnosis"][0]
    assert result["causes"][: len(cause)] == cause


def test_a_truncating_accumulator_is_caught_in_range(oprig):
    devices = {"d": device(product="truncating")}
    (result,) = run_on(oprig, gemm(64, 48, 64), devices, "--probes", "random").results
    assert (result["status"], result["figures"]["wrong"]) == ("mismatch", 0)
    assert "the errors lean toward 0" in result["diagnosis"][0]
