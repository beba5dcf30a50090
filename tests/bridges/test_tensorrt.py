"""The tensorrt bridge before a stand-in for TensorRT 8.6, 10.0 and 11.1, and for the GPU."""

import json
import os

import pytest

from program import BIN

ALL = bool(os.environ.get("OPRIG_ALL"))
LIBRARIES = BIN.parent / "tensorrt-stand-in"
PLUGIN = str(LIBRARIES / "libtensorrt-plugin.so")
# A report gives the name of a device's variable in place of its value, here the failing call.
TOLD = "told to fail in $STAND_IN_FAULT"
CASES = """
    - {name: relu, op: Relu, inputs: [{shape: [2, 3]}]}
    - name: product
      op: MatMul
      sweep: {type: [float32, float16]}
      inputs: [{shape: [8, 16], dtype: $type}, {shape: [16, 8], const: true}]
    - name: sizes
      op: Sub
      dynamic: {S: [4, 9, 0, 1]}
      inputs: [{shape: [2, $S]}, {shape: [$S]}]
    - {name: empty, op: Concat, inputs: [{shape: [0, 3]}, {shape: [0, 2]}], attrs: {axis: 1}}
    - {name: found, op: NonZero, inputs: [{values: [[0, 2, 3], [4, 0, 0]]}]}
    - {name: none_found, op: NonZero, inputs: [{values: [0, 0]}]}
    - {name: found_sizes, op: NonZero, dynamic: {S: [3, 40, 1]}, inputs: [{shape: [$S]}]}
    - {name: shape, op: Shape, inputs: [{shape: [2, 3, 4]}]}
    - {name: reshape, op: Reshape, inputs: [{shape: [2, 6]}, {values: [3, -1], const: false}]}
    - {name: top, op: TopK, inputs: [{values: [[1, 5, 3], [9, 2, 4]]}, [2]]}
    - {name: gather, op: Gather, inputs: [{shape: [5, 2]}, {values: [4, -1, 0], dtype: int64}]}
    - {name: slice, op: Slice, inputs: [{shape: [5]}, [1], [9223372036854775807]]}
    - {name: cast, op: Cast, inputs: [{shape: [9], dtype: float16}], attrs: {to: float32}}
    - name: nhwc
      op: Conv
      inputs: {X: {shape: [2, 3, 5, 6], layout: NHWC}, W: {shape: [4, 3, 2, 3], const: true}}
      outputs: {Y: {layout: NHWC}}
    - name: quantised
      op: Relu
      inputs: [{shape: [9], dtype: int8, quant: {scale: 0.5, zero_point: 0}}]
      outputs: [{dtype: int8, quant: {scale: 0.25, zero_point: 0}}]
"""


@pytest.fixture(autouse=True)
def _stand_in():
    if not (BIN / "tensorrt-stand-in-11").exists():
        pytest.skip("the CUDA runtime's headers were not found")


def device(major=11, fault="", **options):
    return {
        "command": [str(BIN / f"tensorrt-stand-in-{major}")],
        "options": {"libraries": str(LIBRARIES), **options},
        "env": {"STAND_IN_FAULT": fault, "STAND_IN_JOURNAL": "journal"},
    }


def call(oprig, *args, **devices):
    oprig.write("lab.yaml", json.dumps({"devices": devices}))
    names = [word for name in devices for word in ("--device", name)]
    return oprig(*args, "--devices", "lab.yaml", *names, "--jobs", "1")


def run(oprig, only="*", spec=None, cases=CASES, command=("run",)):
    cases = oprig.write("c.yaml", cases)
    return call(oprig, *command, cases, "--filter", f"c/{only}", d=spec or device())


def by_name(outcome):
    return {result["case"].removeprefix("c/"): result for result in outcome.results}


def told(result):
    return result["status"], " ".join(result.get("diagnosis", []))


def assert_told(result, status, words):
    assert told(result)[0] == status, told(result)
    assert words in told(result)[1]


def journal(oprig):
    lines = (oprig.folder / "journal").read_text().splitlines()
    assert {line for line in lines if line.startswith("exit")} == {"exit with 0 objects"}
    return [line for line in lines if line.startswith("built")]


@pytest.mark.parametrize("major", [8, 10, 11])
def test_each_version_runs_each_kind_of_tensor(oprig, major):
    outcome = run(oprig, spec=device(major))
    assert outcome.statuses == ["pass"] * 16, outcome.out
    assert outcome.report["devices"][0]["evidence"] == "stand-in"
    numerics = {name: r["numerics"] for name, r in by_name(outcome).items() if r.get("numerics")}
    assert numerics == {"product/type=float16": {"compute": "float16", "rounding": "truncate"}}
    plain = f"built level=3 tf32=0 fp16=0 strict_nans={int(major == 11)} precision=-1"
    # The product is held to float16, and the cast has two types.
    halves = {f"built level=3 tf32=0 fp16=1 strict_nans=0 precision={p}" for p in (1, -1)}
    assert set(journal(oprig)) == {plain} | (halves if major == 8 else set())


def test_tf32_is_declared_where_it_is_kept(oprig):
    kept = device(tf32=True, optimization=0)
    results = by_name(run(oprig, spec=kept))
    assert {result["status"] for result in results.values()} == {"pass"}
    assert results["product/type=float32"]["numerics"] == {
        "operands": "tf32",
        "rounding": "truncate",
    }
    assert not results["relu"].get("numerics")
    assert journal(oprig)[0].startswith("built level=0 tf32=1")
    denied = kept | {"numerics": {"operands": "float32"}}
    assert run(oprig, "product/*32", denied).statuses == ["mismatch"]


def test_a_weakly_typed_graph_declares_all_the_float16_that_it_allows(oprig):
    case = """
        - name: mixed
          inputs: {X: {shape: [9], dtype: float16}}
          nodes:
            - {op: Cast, inputs: [X], outputs: [T], attrs: {to: float32}}
            - {op: Abs, inputs: [T], outputs: [Y]}
          outputs: {Y: {}}
    """
    for major, declared in ((8, {"compute": "float16"}), (11, {})):
        (result,) = run(oprig, spec=device(major), cases=case).results
        assert (result["status"], result.get("numerics", {})) == ("pass", declared)


@pytest.mark.parametrize("major", [8, 11])
def test_a_constant_int32_bias_is_given_as_float32(oprig, major):
    cases = """
        - name: conv
          op: Conv
          sweep: {const: [true, false]}
          inputs:
            X: {shape: [1, 2, 3, 3], dtype: int8, quant: {scale: 0.02, zero_point: 0}}
            W: {shape: [40, 2, 1, 1], dtype: int8, const: true, quant: {axis: 0}}
            B: {shape: [40], const: $const, quant: bias}
          outputs: {Y: {dtype: float32}}
        - name: gemm
          op: Gemm
          inputs:
            A: {shape: [2, 4], dtype: int8, quant: {scale: 0.02, zero_point: 0}}
            B: {shape: [4, 3], dtype: int8, const: true, quant: {scale: 0.01, zero_point: 0}}
            C: {shape: [1, 3], const: true, quant: bias}
          outputs: {Y: {dtype: int8, quant: {scale: 0.05, zero_point: 0}}}
    """
    outcome = run(oprig, spec=device(major), cases=cases)
    results = by_name(outcome)
    assert_told(results.pop("conv/const=false"), "unsupported", "only activation types")
    assert [result["status"] for result in results.values()] == ["pass"] * 2, outcome.out


REFUSALS = """
    - {name: det, op: Det, inputs: [{shape: [2, 2]}]}
    - {name: int16, op: Abs, inputs: [{shape: [2], dtype: int16}]}
    - {name: float64, op: Relu, inputs: [{shape: [2], dtype: float64}]}
    - {name: rank, op: Relu, inputs: [{shape: [1, 1, 1, 1, 1, 1, 1, 1, 2]}]}
    - {name: nhwc, op: Relu, inputs: [{shape: [1, 2, 3, 4], dtype: float16, layout: NHWC}]}
    - name: weights
      op: Conv
      inputs: [{shape: [1, 2, 3, 3]}, {shape: [2, 2, 1, 1], const: true, layout: NHWC}]
    - {name: range, op: Range, inputs: [{values: 0}, {values: 3, const: false}, {values: 1}]}
    - {name: int64, op: Neg, inputs: [{values: [1], dtype: int64}]}
    - {name: int8, op: Neg, inputs: [{values: [1], dtype: int8}]}
    - name: wide
      op: Less
      sweep: {const: [true, false]}
      inputs: [{values: [1], dtype: int64}, {values: [4294967296], const: $const}]
    - name: int4
      op: DequantizeLinear
      inputs: [{values: [-8, 7, 3], dtype: int4}, {values: 2, const: true}]
"""


@pytest.mark.parametrize("major", [8, 11])
def test_what_tensorrt_refuses_or_would_narrow_is_unsupported(oprig, major):
    always = {
        "det": "the parser: No importer registered for op: Det",
        "int16": "the parser: Failed to convert the type int16",
        "float64": "would narrow the float64 'X' to float32",
        "rank": "TensorRT has no rank 9",
        "nhwc": "NHWC without padding only for float32",
        "weights": "chooses the layout of constants",
        "range": "must be a constant or hold integers",
    }
    in_8 = {
        "int64": "would compute the int64 'Y' in int32",
        "int8": "takes int8 only with a scale",
        "wide/const=true": "narrow 'B' to int32, which does not hold 4294967296",
        "wide/const=false": "narrow 'B' to int32, which does not hold 4294967296",
        "int4": "the parser: Failed to convert the type int4",
    }
    results = by_name(run(oprig, spec=device(major), cases=REFUSALS))
    for name, words in (always | in_8).items():
        refused = name in always or major == 8
        assert_told(results[name], *(("unsupported", words) if refused else ("pass", "")))
    assert journal(oprig)


# By the case that reaches them. A status alone comes with the words TOLD.
FAULTS = {
    "sizes": {
        "createInferBuilder": "error",
        "createNetworkV2": "error",
        "createParser": "error",
        "createBuilderConfig": "error",
        "createOptimizationProfile": "error",
        "setDimensions": "error",
        "addOptimizationProfile": "error",
        "getIOTensorName": "error",
        "createExecutionContext": "error",
        "setInputShape": "error",
        "setTensorAddress": "error",
        "inferShapes": "error",
        "enqueueV3": "error",
        "parser_memory": ("error", "the parser ran out of memory"),
        "no_kernel": ("unsupported", "Could not find any implementation"),
        "skips_then_refuses": ("unsupported", "Could not find any implementation"),
        "skips_then_breaks": ("error", "out of memory"),
        "tactics_break": ("error", "Execute Failure"),
        "myelin_breaks": ("error", "Error Code 1: Myelin"),
        "no_resource": ("error", "Unable to load library"),
        "builder_breaks": ("error", "Assertion x failed"),
        "silent": ("error", "no plan and no reason"),
        "retypes_input": ("unsupported", "the parser takes the float32 'A' as float16"),
        "drops_output": ("unsupported", "a network of 2 inputs and 0 outputs"),
        "kernel_faults": ("error", "cudaErrorIllegalAddress"),
        "overruns": ("error", "wrote 1 bytes past the end of output C"),
        "changes_input": ("error", "changed input A"),
        "renames": ("pass", ""),
        "reorders": ("pass", ""),
    },
    "relu": {"writes_nothing": ("mismatch", "written")},
    "found": {
        "setOutputAllocator": "error",
        "wants_alignment": ("error", "wants Y aligned to"),
        "tells_no_shape": ("error", "gave no shape for Y"),
        "overstates": ("error", "output Y is said to be int64[2, 103]"),
        "retypes_output": ("mismatch", "float16"),
    },
    "shape": {"overruns": ("error", "wrote outside of output shape")},
    "reshape": {
        "setShapeValues": "unsupported",
        "changes_host_input": ("error", "changed input shape"),
    },
}


@pytest.mark.parametrize("case", FAULTS)
def test_each_failure_costs_one_case_and_leaves_nothing_behind(oprig, case):
    devices = {fault: device(fault=fault) for fault in FAULTS[case]}
    cases = [oprig.write("c.yaml", CASES), "--filter", f"c/{case}", "--probes", "random"]
    results = {r["device"]: r for r in call(oprig, "run", *cases, **devices).results}
    for fault, due in FAULTS[case].items():
        due = (due, TOLD) if isinstance(due, str) else due
        assert_told(results[fault], *due)
    journal(oprig)


def test_a_device_that_cannot_start_says_why(oprig):
    reasons = {
        "libnvinfer.so.11: cannot open": device(libraries=str(oprig.folder)),
        "the library is TensorRT 11.0.0, and the bridge": device(fault="older"),
        "the library is TensorRT 8.5.0, and the bridge": device(8, "older"),
        "there is an NVIDIA driver, but no GPU": device(fault="no_gpu"),
        f"creating a runtime failed: {TOLD}": device(fault="createInferRuntime"),
        f"own plugins failed: {TOLD}": device(fault="initLibNvInferPlugins"),
        "named by the option 'plugins'": device(plugins=f"{PLUGIN}:./absent.so"),
        "loading the plugins in absent.so failed": device(dynamic_plugins="absent.so"),
        "'optimization' is from 0 to 5": device(optimization=6),
        "'gpu' is 0 or more": device(gpu=-1),
        "no option 'tf23'": device(tf23=True),
    }
    devices = {f"d{i}": spec for i, spec in enumerate(reasons.values())}
    devices["newer"] = device(fault="newer")
    devices["bare"] = device(fault="initLibNvInferPlugins", standard_plugins=False)
    outcome = call(oprig, "run", oprig.write("c.yaml", CASES), "--filter", "c/relu", **devices)
    results = {result["device"]: result for result in outcome.results}
    for i, words in enumerate(reasons):
        assert_told(results[f"d{i}"], "unavailable", words)
    assert results["newer"]["status"] == results["bare"]["status"] == "pass"


def test_plugins_come_from_the_options(oprig):
    case = """
        - name: custom
          op: Negate
          domain: example
          inputs: {X: {shape: [5]}}
          outputs: {Y: {}}
          equals: [{op: Neg, inputs: [X], outputs: [Y]}]
    """
    devices = {"a": device(plugins=PLUGIN), "b": device(dynamic_plugins=PLUGIN), "c": device()}
    outcome = call(oprig, "run", oprig.write("c.yaml", case), **devices)
    results = {result["device"]: result for result in outcome.results}
    assert results["a"]["status"] == results["b"]["status"] == "pass"
    assert_told(results["c"], "unsupported", "Plugin not found")


def test_the_log_is_kept_with_the_case(oprig):
    for verbose in (False, True):
        result = run(oprig, "relu", device(fault="enqueueV3", verbose=verbose)).results[0]
        assert "TensorRT: told to fail" in result["log"]
        assert ("chose a tactic" in result["log"]) == verbose


def test_plans_are_compiled_and_run_apart(oprig):
    run(oprig, spec=device(8, "createInferRuntime"), command=("compile", "--out", "plans"))
    outcome = run(oprig, spec=device(8, "createInferBuilder"), command=("run", "--blobs", "plans"))
    results = by_name(outcome)
    assert_told(results.pop("reshape"), "unsupported", "'shape' decides a shape")
    assert [result["status"] for result in results.values()] == ["pass"] * 15
    assert results["product/type=float16"]["numerics"]["compute"] == "float16"


def plan_of(oprig, only, cases=CASES, major=11):
    folder = oprig.folder / f"{only}-{major}"
    run(oprig, only, device(major), cases, ("compile", "--probes", "random", "--out", folder))
    (plan,) = {path.resolve() for path in folder.glob("*/*.blob")}
    return plan.read_bytes()


def test_a_case_runs_its_own_plan_or_is_told_why_not(oprig):
    sub, top = plan_of(oprig, "sizes"), plan_of(oprig, "top")
    images = "- {name: i, op: Relu, inputs: [{shape: [1, 3, 4, 2]}]}"
    relu = plan_of(oprig, "i", images)
    head, first, second, rest = sub.split(b"\n", 3)
    plans = {
        "sub": sub,
        "top": top,
        "relu": relu,
        "swapped": b"\n".join([head, second, first, rest]),
        "two_profiles": sub.replace(b"plan 11 1", b"plan 11 2"),
        "hwc": relu.replace(b"X 1 0 0 0", b"X 1 0 0 8"),
        "vectorised": relu.replace(b"X 1 0 0 0", b"X 1 0 0 3"),
        "new_type": relu.replace(b"X 1 0 0 0", b"X 1 0 99 0"),
        "truncated": sub[:-5],
        "foreign": b"\x7fELF and so on",
        "old": sub.replace(b"plan 11", b"plan 10"),
    }
    for name, plan in plans.items():
        (oprig.folder / name).write_bytes(plan)

    def subtraction(a=(2, 5), b=(5,), dtype="float32"):
        return {"op": "Sub", "inputs": [{"shape": a, "dtype": dtype}, {"shape": b}]}

    def image(shape=(1, 3, 4, 2), x=(), y=(), op="Relu"):
        return {"op": op, "inputs": [{"shape": shape, **dict(x)}], "outputs": [dict(y)]}

    nhwc = {"layout": "NHWC"}
    passes = ("pass", "")
    rows = [
        ({"file": "sub", "format": "tensorrt"}, subtraction(), passes),
        ({"file": "swapped", "inputs": ["A", "B"]}, subtraction(), passes),
        ({"file": "two_profiles", "profile": 1}, subtraction((2, 18), (18,)), passes),
        ("top", {"op": "TopK", "inputs": [{"shape": [2, 3]}, [2]]}, passes),
        ("hwc", image(x=nhwc), passes),
        ("relu", image((1, 2, 3, 4), nhwc, nhwc), passes),
        ("vectorised", image(), ("unsupported", "in its format: a vectorised format")),
        ("new_type", image(), ("unsupported", "does not know TensorRT's type 99")),
    ]
    invalid = [
        ("truncated", subtraction(), "does not load this plan: Size specified"),
        ("foreign", subtraction(), "Magic tag does not match"),
        ("old", subtraction(), "Version tag does not match"),
        ("swapped", subtraction(), "the plan's 'B' is [-1], not [2, 5]"),
        ("sub", subtraction((2, 10), (10,)), "takes 'A' from [2, 0] to [2, 9], not [2, 10]"),
        ("sub", subtraction(dtype="int32"), "the plan's 'A' is float32, and 'A' is int32"),
        ("sub", image(), "the plan's inputs are [A, B], and the case has 1"),
        ("relu", image(op="IsNaN"), "the plan's 'Y' is float32, and 'Y' is bool"),
        ("relu", image(op="GlobalMaxPool"), "the plan's 'Y' is [1, 3, 4, 2], not [1, 3, 1, 1]"),
        ("hwc", image(), "needs `layout: NHWC`"),
        ({"file": "sub", "profile": 1}, subtraction(), "'profile' is 1, and the plan has 1"),
        ({"file": "sub", "inputs": ["A", "b"]}, subtraction(), "inputs have no 'b'"),
        ({"file": "sub", "inputs": ["A", "A"]}, subtraction(), "has 'A' twice"),
        ({"file": "sub", "inputs": ["A"]}, subtraction(), "must name all of [A, B]"),
        ({"file": "sub", "plugins": PLUGIN}, subtraction(), "no key 'plugins'"),
    ]
    rows += [(blob, case, ("invalid", words)) for blob, case, words in invalid]
    cases = [{"name": f"n{i}", "blob": blob, **case} for i, (blob, case, _) in enumerate(rows)]
    results = by_name(run(oprig, cases=json.dumps(cases)))
    for i, (_, _, due) in enumerate(rows):
        assert_told(results[f"n{i}"], *due)

    code = "has_host_code"
    devices = {"a": device(fault=code), "b": device(fault=code, host_code=True)}
    devices["c"] = device(fault="setOptimizationProfileAsync")
    results = call(oprig, "run", "c.yaml", "--filter", "c/n2", **devices).results
    assert {r["device"]: r["status"] for r in results} == {
        "a": "invalid",
        "b": "pass",
        "c": "error",
    }
    journal(oprig)


def test_an_implicit_batch_is_unsupported(oprig):
    result = run(oprig, "relu", device(8, "implicit_batch")).results[0]
    assert_told(result, "unsupported", "the plan has an implicit batch")


@pytest.mark.skipif(not ALL, reason="OPRIG_ALL is not set")
@pytest.mark.parametrize("major", [8, 11])
def test_smoke_and_the_dynamic_cases_arrive_whole(oprig, major):
    for cases in (["smoke"], ["nightly", "--filter", "dynamic/*"]):
        outcome = call(oprig, "run", *cases, d=device(major))
        assert set(outcome.statuses) <= {"pass", "unsupported"}, outcome.out
        assert outcome.statuses.count("pass") > len(outcome.statuses) / 2


def test_the_gpus_clock_counts_the_plan_and_no_copy(oprig):
    """By the stand-in's clock a plan takes 2 ms, and a copy a second."""
    (result,) = run(oprig, "relu", command=("run", "--time")).results
    assert result["timing"]["device"]["median"] == pytest.approx(0.002)
