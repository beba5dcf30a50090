"""The shipped suites on OpenCV's dnn, whose version 4.6 has known faults for them to find."""

import os
import struct

import pytest

from runtimes import SHIPPED, built, unexplained

# CumSum writes far out of bounds, so it must not share a worker with other cases.
DAMAGING = "cumulative/*"
FAMILIES = ["activations", "arithmetic", "exported", "pool", "resize", "shape", "slice", "unary"]
# Other types are only declined, and layers of real models take most of the time.
SLOW = ["*float16*", "*/model*", "*/resnet50*"]

SHAPE = "has the wrong shape"
DILATIONS = "matches if dilations is ignored"
VALUES = "elements of"
# Each kind of wrong answer that 4.6 gives on ONNX's node suite: a case, and how it shows.
KNOWN = {
    "pool/max_geometry/ceil=0,dilations=2x1,kernel=3x3,pads=0x0x0x0,strides=1x1": DILATIONS,
    "pool/average_dilated/ceil=0,include_pad=0,pad=0": DILATIONS,
    "pool/max_dropped_window/form=unpadded": SHAPE,
    "pool/average_dropped_window/form=padded,include_pad=1": VALUES,
    "pool/auto_pad/d=1,k=2,mode=SAME_LOWER,op=MaxPool,s=1": "belongs 1 later",
    "pool/auto_pad/d=1,k=2,mode=SAME_LOWER,op=AveragePool,s=1": "belongs 1 later",
    "pool/average_geometry/ceil=0,include_pad=1,opset=22,pads=1x1x1x1,strides=1x1": "the border",
    "softmax/axes/axis=none,op=Softmax,opset=13": VALUES,
    "softmax/axes/axis=none,op=LogSoftmax,opset=13": VALUES,
    "slice/concat_vectors/N=5,axis=-1": "float32[5, 2], expected float32[10]",
}
# The same cases without the attribute's value that is at fault.
CONTROLS = [
    "pool/max_geometry/ceil=0,dilations=1x1,kernel=3x3,pads=0x0x0x0,strides=1x1",
    "pool/max_dropped_window/form=padded",
    "pool/average_dropped_window/form=padded,include_pad=0",
    "pool/auto_pad/d=1,k=2,mode=SAME_UPPER,op=MaxPool,s=1",
    "pool/auto_pad/d=1,k=2,mode=SAME_UPPER,op=AveragePool,s=1",
    "pool/average_geometry/ceil=0,include_pad=0,opset=22,pads=1x1x1x1,strides=1x1",
    "softmax/axes/axis=-1,op=Softmax,opset=13",
    "softmax/axes/axis=-1,op=LogSoftmax,opset=13",
    "slice/concat_vectors/N=5,axis=0",
]


def each(flag, values):
    return [word for value in values for word in (flag, value)]


def run_on(oprig, *args, options="{}"):
    oprig.write("lab.yaml", f"devices: {{d: {{bridge: {built('opencv')}, options: {options}}}}}")
    return oprig("run", *args, "--devices", "lab.yaml", "--device", "d", "--jobs", 1)


def by_name(run):
    return {result["case"].split("/")[1]: result for result in run.results}


def test_nightly_finds_each_known_kind_of_fault(oprig):
    run = run_on(oprig, "nightly", *each("--filter", [*KNOWN, *CONTROLS]), "--probes", "random")
    version = run.report["devices"][0]["version"]
    if not version.startswith("4.6."):
        pytest.skip(f"the faults are those of 4.6, not {version}")
    results = {result["case"]: result for result in run.results}
    for case, sign in KNOWN.items():
        assert results[case]["status"] == "mismatch", case
        assert sign in " ".join(results[case]["diagnosis"]), case
    assert [case for case in CONTROLS if results[case]["status"] != "pass"] == []


def test_nightly_fails_only_as_is_known(oprig):
    if os.environ.get("OPRIG_ALL"):
        selection, passes = ["--exclude", DAMAGING], 750
    else:
        families = [f"{family}/*" for family in FAMILIES]
        selection, passes = each("--filter", families) + each("--exclude", SLOW), 350
    run = run_on(oprig, "nightly", *selection, *SHIPPED)
    assert run.statuses.count("pass") >= passes
    assert unexplained(run) == []
    assert run.report["devices"][0]["evidence"] == "host"


def test_limits_refusals_and_failures_are_told_apart(oprig):
    cases = """
        - {name: scalar, op: Tanh, inputs: [{shape: []}]}
        - {name: vector, op: Tanh, inputs: [{shape: [7]}]}
        - {name: column, op: Tanh, inputs: [{shape: [7, 1]}]}
        - {name: indices, op: ArgMax, inputs: [{shape: [5, 7]}], attrs: {keepdims: 0}}
        - {name: truth, op: Less, inputs: [{shape: [5, 7]}, {shape: [5, 7]}]}
        - {name: half, op: Tanh, inputs: [{shape: [7], dtype: float16}]}
        - {name: empty, op: Tanh, inputs: [{shape: [0, 7]}]}
        - {name: no_layer, op: Det, inputs: [{shape: [3, 3]}]}
        - {name: folded, op: ConstantOfShape, inputs: [[2, 3]]}
        - {name: wrap, op: Pad, inputs: [{shape: [3, 3]}, [1, 1, 1, 1]], attrs: {mode: wrap}}
        - {name: broadcast, op: Add, inputs: [{shape: [7, 1]}, {shape: [1, 5]}]}
    """
    results = by_name(run_on(oprig, oprig.write("cases.yaml", cases)))
    for name in ["scalar", "vector", "column", "indices", "truth"]:
        assert results[name]["status"] == "pass", name
    for name, status, reason in [
        ("half", "unsupported", "blobs are float32"),
        ("empty", "unsupported", "blobs cannot be empty"),
        ("no_layer", "unsupported", "the importer refuses it: Can't create layer"),
        ("folded", "unsupported", "the importer makes no layer"),
        ("wrap", "unsupported", "Unknown padding type"),
        ("broadcast", "error", "forward() fails"),
    ]:
        assert results[name]["status"] == status, name
        assert reason in results[name]["diagnosis"][0], name


def test_blobs_lie_between_guard_bands(oprig):
    """CumSum reads a few elements past its input, and so adds the bytes of a band to zeros."""
    case = """
        - name: c
          op: CumSum
          inputs: [{values: [[0, 0, 0], [0, 0, 0]], dtype: float32}, {values: 0, const: true}]
    """
    result = run_on(oprig, oprig.write("cases.yaml", case)).results[0]
    assert result["status"] == "mismatch"
    (band,) = struct.unpack("f", b"\x1b" * 4)
    assert result["figures"]["max_abs"] == pytest.approx(band, rel=1e-6, abs=0)


def test_the_faults_that_hunts_found_are_as_their_entries_say(oprig):
    run = run_on(oprig, "found", "--filter", "opencv/*", "--known", "opencv")
    version = run.report["devices"][0]["version"]
    if not version.startswith("4.6."):
        pytest.skip(f"the faults are those of 4.6, not {version}")
    assert run.code == 0, run.out
    assert "FIXED" not in run.out
    assert run.statuses.count("mismatch") >= 100


def test_fusion_can_be_turned_off(oprig):
    """Fused, InstanceNormalization leaves the second image without its scale and bias."""
    case = ["nightly", "--filter", "exported/instance_norm/N=2", "--probes", "random"]
    fused, apart = (
        run_on(oprig, *case, options=f"{{fusion: {fusion}, threads: 2}}").results[0]["figures"]
        for fusion in ["true", "false"]
    )
    assert fused["max_abs"] > 0.1
    assert apart["max_abs"] < 1e-3


@pytest.mark.parametrize("options", ["{threads: 0}", "{fusion: 2}", "{thraeds: 2}"])
def test_options_are_checked(oprig, options):
    run = run_on(oprig, "smoke", "--filter", "*relu*", options=options)
    assert run.code == 3
    assert "option" in run.out
