"""The opencl bridge on PoCL and under Oclgrind."""

import json
import os
from pathlib import Path

import pytest

from program import BIN
from runtimes import REQUIRED, SHIPPED, built, unexplained

KERNELS = Path(__file__).with_name("opencl_kernels.cl")
POCL = {"bridge": "opencl", "options": {"platform": "pocl"}}
OCLGRIND = {"bridge": "oclgrind"}
long = pytest.mark.skipif(not os.environ.get("OPRIG_ALL"), reason="OPRIG_ALL is not set")

# Each routine of CLBlast and each kernel, on tensors that the simulator is quick with.
TINY = """
    - {name: gemm, op: Gemm, attrs: {transB: 1, alpha: 0.5},
       inputs: [{shape: [2, 3], dtype: TYPE}, {shape: [4, 3]}, {shape: [4]}]}
    - {name: batched, op: MatMul, inputs: [{shape: [2, 2, 3], dtype: TYPE}, {shape: [3, 2]}]}
    - {name: dot, op: MatMul, inputs: [{shape: [5], dtype: TYPE}, {shape: [5]}]}
    - {name: conv, op: Conv, attrs: {pads: [0, 1]},
       inputs: [{shape: [1, 1, 5], dtype: TYPE}, {shape: [2, 1, 2]}, {shape: [2]}]}
    - {name: grouped, op: Conv, attrs: {group: 2},
       inputs: [{shape: [1, 2, 5], dtype: TYPE}, {shape: [2, 1, 2]}]}
    - {name: transposed, op: ConvTranspose, attrs: {strides: [2]},
       inputs: [{shape: [1, 2, 3], dtype: TYPE}, {shape: [2, 2, 2]}]}
    - {name: turn, op: Transpose, inputs: [{shape: [3, 5], dtype: TYPE}]}
    - {name: gather, op: Gather, inputs: [{shape: [3, 5], dtype: TYPE}, {shape: [2]}]}
    - {name: where, op: Where, inputs: [{shape: [5]}, {shape: [3, 5], dtype: TYPE}, {shape: []}]}
    - {name: pool, op: MaxPool, attrs: {kernel_shape: [2]},
       inputs: [{shape: [1, 2, 5], dtype: TYPE}]}
    - {name: one, op: $op, inputs: [{shape: [2, 19], dtype: TYPE}],
       sweep: {op: [ReduceSum, ReduceL1, ReduceL2, ReduceMean, ReduceLogSumExp, Softmax, IsNaN]}}
    - {name: find, op: ArgMax, attrs: {axis: 1}, inputs: [{shape: [2, 37], dtype: TYPE}]}
    - {name: narrow, op: Tanh, inputs: [{shape: [37], dtype: float16}]}
"""


@pytest.fixture(autouse=True)
def bridge():
    built("opencl")


def run_on(oprig, spec, *args, options=None, **keys):
    if "oclgrind" in (spec.get("bridge"), *spec.get("command", [])) and "opencl" not in REQUIRED:
        built("oclgrind")
    # With a cold cache, PoCL compiles a routine of CLBlast in its first run.
    spec = {**spec, "timeout": 300, "options": spec.get("options", {}) | (options or {}), **keys}
    oprig.write("lab.yaml", json.dumps({"devices": {"d": spec}}))
    return oprig("run", *args, "--devices", "lab.yaml", "--device", "d", "--jobs", 1)


def copy_with(oprig, spec, *kernels, **keys):
    """Runs kernels of the file as custom ops that should copy 13 integers."""
    cases = f"""
        - {{name: c, op: $op, domain: opencl, sweep: {{op: [{", ".join(kernels)}]}},
           inputs: {{X: {{shape: [13], dtype: int32}}}},
           equals: [{{op: Identity, inputs: [X], outputs: [Y]}}]}}
    """
    file = oprig.write("cases.yaml", cases)
    return run_on(oprig, spec, file, "--probes", "exact", options={"kernels": str(KERNELS)}, **keys)


def diagnoses(run):
    return {r["op"].removeprefix("opencl."): "\n".join(r["diagnosis"]) for r in run.results}


def test_the_kernels_pass_on_pocl(oprig):
    files = ["activations", "trigonometry", "unary", "softmax", "pool", "norm", "reduce_composite"]
    filters = [word for name in files for word in ("--filter", f"{name}/*type=float32*")]
    run = run_on(oprig, POCL, "nightly", *filters)
    assert run.code == 0, run.out
    assert run.statuses.count("pass") >= 150
    assert run.report["devices"][0]["evidence"] == "host"


def test_clblast_fails_on_pocl_only_as_is_known(oprig):
    filters = ["--filter", "folding/col2im/*", "--filter", "conv/geometry/*"]
    run = run_on(oprig, POCL, "nightly", *filters, *SHIPPED)
    assert unexplained(run) == []
    assert run.statuses.count("pass") >= 75


@pytest.mark.parametrize("dtype", ["float32", pytest.param("float64", marks=long)])
def test_every_routine_and_kernel_is_clean_under_oclgrind(oprig, dtype):
    cases = oprig.write("cases.yaml", TINY.replace("TYPE", dtype))
    run = run_on(oprig, OCLGRIND, cases, "--probes", "exact")
    assert set(run.statuses) == {"pass"}, run.out
    assert run.report["devices"][0]["evidence"] == "simulator"
    routines = "Gemm GemmStridedBatched Dot Convgemm Im2col Col2im Omatcopy Sum Asum Nrm2"
    kernels = "unary binary compare cast from_half reduce find log_sum_exp softmax pool copy"
    assert {name for result in run.results for name in result["kernel"].split(" + ")} == {
        *(f"clblast::{name}" for name in routines.split()),
        *f"{kernels} choose gather pad".split(),
    }


def test_oclgrinds_findings_fail_the_case_with_their_line(oprig):
    findings = {
        "ReadsPast": "Invalid read of size 4",
        "WritesPast": "Invalid write of size 4",
        "WritesInput": "Invalid write to read-only buffer",
        "Races": "Write-write data race at local memory",
        "ReadsUnsetLocal": "Uninitialized value written to global memory",
        "ReadsOutput": "Uninitialized value written to global memory",
    }
    run = copy_with(oprig, OCLGRIND, *findings)
    assert run.code == 1
    assert run.statuses == ["error"] * len(findings), run.out
    lines = KERNELS.read_text().splitlines()
    for kernel, text in diagnoses(run).items():
        number = next(i for i, line in enumerate(lines) if line.endswith(f"// {kernel}"))
        assert f"Oclgrind: {findings[kernel]}" in text
        assert f"At line {number + 1} " in text
        assert lines[number].strip() in text


def test_a_finding_is_not_lost_to_oclgrinds_own_options(oprig):
    command = ["oclgrind", "--max-errors", "0", "--log", "log", str(BIN / "oprig-bridge-opencl")]
    run = copy_with(oprig, {"command": command}, "ReadsPast")
    assert "Invalid read of size 4" in diagnoses(run)["ReadsPast"]


def test_a_check_can_be_turned_off(oprig):
    run = copy_with(oprig, OCLGRIND, "Races", env={"OCLGRIND_DATA_RACES": "0"})
    assert run.statuses == ["pass"], run.out


def test_guards_and_poison_find_faults_on_pocl(oprig):
    run = copy_with(oprig, POCL, "WritesPast", "WritesBefore", "WritesInput", "SkipsLast")
    found = diagnoses(run)
    assert "bytes past the end of output Y" in found["WritesPast"]
    assert "bytes before the start of output Y" in found["WritesBefore"]
    assert "changed input X" in found["WritesInput"]
    assert "unwritten" in found["SkipsLast"]


@pytest.mark.parametrize("spec", [POCL, OCLGRIND], ids=["pocl", "oclgrind"])
def test_a_users_kernel_gets_attributes_and_sizes_by_name(oprig, spec):
    cases = """
        - name: leak
          op: Leak
          domain: mine
          attrs: {slope: 0.25}
          inputs: {X: {shape: [3, 17]}}
          equals: [{op: LeakyRelu, attrs: {alpha: 0.25}, inputs: [X], outputs: [Y]}]
        - name: turn
          op: Turn
          domain: mine
          inputs: {X: {shape: [3, 7]}}
          equals: [{op: Transpose, inputs: [X], outputs: [Y]}]
        - name: misfit
          op: $op
          domain: mine
          sweep:
            call:
              - {id: kernel, op: Lake, attrs: {}, type: float32}
              - {id: missing, op: Leak, attrs: {}, type: float32}
              - {id: extra, op: Leak, attrs: {slope: 1.0, slant: 2}, type: float32}
              - {id: word, op: Leak, attrs: {slope: steep}, type: float32}
              - {id: type, op: Turn, attrs: {}, type: int32}
          attrs: $attrs
          inputs: {X: {shape: [1, 1], dtype: $type}}
          equals: [{op: Identity, inputs: [X], outputs: [Y]}]
    """
    options = {"kernels": str(KERNELS), "domain": "mine"}
    run = run_on(oprig, spec, oprig.write("cases.yaml", cases), options=options)
    assert run.statuses == ["pass"] * 2 + ["unsupported"] * 5, run.out
    assert [result["diagnosis"][0].split(";")[0] for result in run.results[2:]] == [
        "the file has no kernel 'Lake'",
        "the case has no value for the kernel's 'slope'",
        "the kernel has no parameter 'slant'",
        "the kernel's 'float slope' cannot take its value",
        "the kernel's 'x' is float*, but its tensor is int32",
    ]


def test_a_kernel_that_does_not_compile_is_an_error_with_the_log(oprig):
    oprig.write("broken.cl", "kernel void Copy(global int* x, global int* y) { y[0] = oops; }")
    cases = """
        - {name: c, op: Copy, domain: opencl, inputs: {X: {shape: [1], dtype: int32}},
           equals: [{op: Identity, inputs: [X], outputs: [Y]}]}
    """
    run = run_on(oprig, POCL, oprig.write("c.yaml", cases), options={"kernels": "broken.cl"})
    assert run.statuses == ["error"]
    assert "undeclared identifier 'oops'" in diagnoses(run)["Copy"]


def test_subnormals_are_declared_flushed_only_if_the_build_allows_it(oprig):
    cases = oprig.write("c.yaml", "- {name: c, op: Mul, inputs: [{shape: [67]}, {shape: [67]}]}")
    plain = run_on(oprig, POCL, cases)
    loose = run_on(oprig, POCL, cases, options={"build_options": "-cl-denorms-are-zero"})
    assert plain.statuses == loose.statuses == ["pass"]
    assert "flush_subnormals" not in plain.results[0].get("numerics", {})
    assert loose.results[0]["numerics"]["flush_subnormals"]


def test_a_timed_run_has_the_devices_clock(oprig):
    cases = """
        - {name: kernel, op: Tanh, inputs: [{shape: [4096]}]}
        - {name: routine, op: Conv, inputs: [{shape: [1, 2, 5, 5]}, {shape: [3, 2, 2, 2]}]}
        - {name: no_launch, op: Tanh, inputs: [{shape: [0]}]}
    """
    run = run_on(oprig, POCL, oprig.write("c.yaml", cases), "--time")
    assert run.statuses == ["pass"] * 3, run.out
    assert run.results[1]["kernel"] == "clblast::Convgemm"
    *launched, empty = (result["timing"] for result in run.results)
    for timing in launched:
        # In each run, the one span lies within the other.
        assert 0 < timing["device"]["median"] <= timing["run"]["median"]
    assert "device" not in empty


def test_the_simulator_declines_what_would_take_it_hours(oprig):
    run = run_on(oprig, OCLGRIND, "nightly", "--filter", "conv/resnet50/layer=stem,type=float32")
    assert run.statuses == ["unsupported"]
    assert "max_work" in run.results[0]["diagnosis"][0]


@pytest.mark.parametrize(
    ("options", "complaint"),
    [
        ({"device": "abacus"}, "no OpenCL device fits"),
        ({"index": 99}, "on 'Portable Computing Language'"),
        ({"kernels": "absent.cl"}, "absent.cl"),
        ({"threads": 0}, "option 'threads' is from 1"),
    ],
)
def test_a_wrong_option_makes_the_device_unavailable(oprig, options, complaint):
    run = run_on(oprig, POCL, oprig.copies(), options=options)
    assert run.code == 3
    assert complaint in run.out


@long
def test_nightly_fails_on_pocl_only_as_is_known(oprig):
    run = run_on(oprig, POCL, "smoke", "nightly", *SHIPPED)
    assert unexplained(run) == []
    assert run.statuses.count("pass") >= 3400


@long
def test_nightly_fails_under_oclgrind_only_as_is_known(oprig):
    run = run_on(oprig, OCLGRIND, "nightly", "--budget", "2m", *SHIPPED, options={"max_work": 1000})
    assert unexplained(run) == []
    assert "pass" in run.statuses
