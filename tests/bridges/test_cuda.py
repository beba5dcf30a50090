"""The cuda bridge without a GPU: cuDNN's own checks, a stand-in for the run path, and the pack."""

import json
import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest

from program import BIN, ROOT
from runtimes import built

ALL = bool(os.environ.get("OPRIG_ALL"))
STUB = BIN.parent / "cuda-stub"
VALIDATED = "validated, but not run: "
SOME = [
    "chains/conv_two_clips/form=dense*",
    "chains/conv_batch_norm/form=dense*",
    "chains/attention",
    "chains/add_layer_norm",
    "chains/quantised_conv_relu/form=dense,*scheme=s8_channel",
    "chains/quantised_gemm_relu/*",
    "gemm/layouts/a=transposed,*type=float16",
    "matmul/batches/*type=float32",
    "conv_transpose/channel_edges/C=8,M=17,*",
    "pool/average_geometry/ceil=1,*opset=22*strides=2x2",
    "norm/instance/C=17,H=7,*",
    "reduce/axes/axes=1,keepdims=0,op=ReduceMean,type=float32",
    "logic/bools/form=scalars,op=And",
]
CASES = """
    - name: conv
      op: Conv
      sweep: {type: [float32, float16]}
      inputs: {X: {shape: [2, 10, 7, 9], dtype: $type}, W: {shape: [17, 10, 3, 3], const: true}}
      attrs: {pads: [1, 1, 1, 1]}
    - name: product
      op: MatMul
      sweep: {type: [float32, float16]}
      inputs: [{shape: [4, 8], dtype: $type}, {shape: [8, 16]}]
"""


@pytest.fixture(autouse=True)
def _bridge():
    built("cuda")


def device(oprig, program="oprig-bridge-cuda", **options):
    env = {"LD_LIBRARY_PATH": f"{STUB}:{os.environ.get('LD_LIBRARY_PATH', STUB)}"}
    spec = {"command": [str(BIN / program)], "options": options, "env": env}
    oprig.write("lab.yaml", json.dumps({"devices": {"d": spec}}))
    # Each worker that starts cuDNN costs half a second.
    return ["--devices", "lab.yaml", "--device", "d", "--jobs", "1"]


def stand_in(oprig, **options):
    # Without a libcuda.so.1, cuDNN offers no engine for pointwise operations.
    if not (STUB / "libcuda.so.1").exists():
        pytest.skip("the toolkit has no stub of the driver")
    return device(oprig, "cuda-stand-in", **options)


def each(flag, globs):
    return [word for glob in globs for word in (flag, glob)]


def validated(run):
    assert set(run.statuses) == {"unsupported"}, run.out
    assert run.code == 3
    return [r for r in run.results if r["diagnosis"][0].startswith(VALIDATED)]


def test_without_a_driver_the_device_is_unavailable(oprig):
    if Path("/dev/nvidiactl").exists():
        pytest.skip("this machine has a driver")
    run = oprig("run", oprig.write("c.yaml", CASES), "--device", "cuda")
    assert (run.code, set(run.statuses)) == (3, {"unavailable"})
    assert "NVIDIA driver" in run.out


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"fault": "no_gpu"}, "there is an NVIDIA driver, but no GPU"),
        ({"fault": "old_driver"}, "the NVIDIA driver is for CUDA 12.4"),
        ({"gpu": 1}, "the last GPU is 0"),
        ({"layout": "chw"}, "option 'layout' is nchw or nhwc"),
        ({"validate": "all"}, "option 'validate' is none, descriptors or engines"),
        ({"tf23": True}, "no option 'tf23'"),
    ],
)
def test_a_device_that_cannot_start_says_why(oprig, options, message):
    run = oprig("run", oprig.write("c.yaml", CASES), *device(oprig, "cuda-stand-in", **options))
    assert run.code == 3
    assert message in run.out


def test_the_libraries_accept_the_descriptors_of_all_of_nightly(oprig):
    run = oprig("run", "nightly", *device(oprig, validate="descriptors"))
    assert len(validated(run)) >= 3300
    assert run.report["devices"][0]["evidence"] == "stand-in"


def test_cudnn_finds_engines_for_an_h100(oprig):
    stand_in(oprig)
    cases = ["nightly"] if ALL else ["nightly", "--filter", "conv/resnet50/*"]
    found = validated(oprig("run", *cases, *device(oprig, validate="engines")))
    assert len([r for r in found if "cuDNN engine" in r["diagnosis"][0]]) >= (2600 if ALL else 5)


def test_a_wrong_descriptor_is_an_error(oprig):
    wrong = device(oprig, "cuda-stand-in", validate="descriptors", fault="wrong_descriptor")
    run = oprig("run", oprig.write("c.yaml", CASES), "--filter", "*float32", *wrong)
    assert run.statuses == ["error"] * 2
    reasons = {r["op"]: r["diagnosis"][0] for r in run.results}
    assert "CUDNN_STATUS_BAD_PARAM" in reasons["Conv"]
    assert "CUBLAS_STATUS_INVALID_VALUE" in reasons["MatMul"]


def test_what_the_descriptors_say_is_what_the_ops_mean(oprig):
    # The stand-in's loops are too plain for the layers of real networks.
    models = re.findall(r"^(\w+/\w+)", oprig("list", "nightly", "--tag", "model").out, re.M)
    small = each("--exclude", {f"{group}*" for group in models})
    run = oprig("run", "nightly", *(small if ALL else each("--filter", SOME)), *stand_in(oprig))
    assert set(run.statuses) <= {"pass", "unsupported"}, run.out
    assert run.statuses.count("pass") >= (3000 if ALL else 35)
    assert run.report["devices"][0]["evidence"] == "stand-in"


def test_images_pass_in_the_other_layout(oprig):
    images = [] if ALL else each("--filter", ["smoke/conv*", "smoke/*pool*"])
    run = oprig("run", "smoke", *images, *stand_in(oprig, layout="nchw"))
    assert run.code == 0, run.out
    assert run.statuses.count("pass") >= (25 if ALL else 5)


def test_the_gpus_clock_counts_each_kernel_and_no_copy(oprig):
    """By the stand-in's clock a kernel takes 2 ms, and a copy, as of the constant, a second."""
    cases = """
        - name: two_steps
          inputs: {A: {shape: [4, 8]}, B: {shape: [8, 8], const: true}}
          nodes:
            - {op: MatMul, inputs: [A, B], outputs: [T]}
            - {op: MatMul, inputs: [T, B], outputs: [Y]}
    """
    run = oprig("run", oprig.write("c.yaml", cases), *stand_in(oprig), "--time")
    assert run.statuses == ["pass"], run.out
    assert run.results[0]["timing"]["device"]["median"] == pytest.approx(0.004)


def test_a_case_chooses_its_layout(oprig):
    cases = """
        - name: conv
          op: Conv
          sweep: {layout: [NCHW, NHWC]}
          inputs: {X: {shape: [2, 3, 5, 6], layout: $layout}, W: {shape: [4, 3, 2, 3]}, B: {shape: [4]}}
          outputs: {Y: {layout: $layout}}
    """  # noqa: E501
    assert oprig("run", oprig.write("c.yaml", cases), *stand_in(oprig)).statuses == ["pass"] * 2


@pytest.mark.parametrize(
    ("fault", "status", "message"),
    [
        ("overruns", "error", "wrote 1 bytes past the end of"),
        ("underruns", "error", "wrote 1 bytes before the start of"),
        ("changes_input", "error", "changed "),
        ("illegal_address", "error", "cudaErrorIllegalAddress"),
        ("skips_last", "mismatch", "written"),
    ],
)
def test_misbehaviour_on_the_gpu_fails_the_case(oprig, fault, status, message):
    cases = [oprig.write("c.yaml", CASES), "--filter", "c/product/type=float32"]
    run = oprig("run", *cases, *device(oprig, "cuda-stand-in", fault=fault))
    assert run.statuses == [status]
    assert message in " ".join(run.results[0]["diagnosis"])


def declared(oprig, **options):
    run = oprig("run", oprig.write("c.yaml", CASES), *stand_in(oprig, **options))
    return {(r["op"], r["dtype"]): r.get("numerics", {}) for r in run.results if "kernel" in r}


@pytest.mark.parametrize("tf32", [False, True])
def test_float32_reaches_the_tensor_cores_only_by_option(oprig, tf32):
    numerics = declared(oprig, tf32=tf32)
    for op in ("Conv", "MatMul"):
        assert numerics[op, "float32"].get("operands") == ("tf32" if tf32 else None)
        assert numerics[op, "float32"].get("rounding") == ("truncate" if tf32 else None)
    assert numerics["MatMul", "float16"] == {"rounding": "truncate"}


def test_numerics_follow_the_notes_and_flags(oprig):
    assert int(declared(oprig, fault="winograd")["Conv", "float32"]["winograd"]) == 4
    numerics = declared(oprig, fault="short_sums")
    for op in ("Conv", "MatMul"):
        assert numerics[op, "float16"]["accumulate"] == "float16"
        assert "accumulate" not in numerics[op, "float32"]
    assert list(declared(oprig, fault="undeclarable")) == [("MatMul", "float16")]


def pack(*args):
    command = [ROOT / "scripts/pack.sh", "--build", BIN.parent, *args]
    return subprocess.run(command, capture_output=True, text=True)


def test_a_moved_pack_runs_on_its_own_libraries(oprig, tmp_path):
    if not shutil.which("patchelf"):
        pytest.skip("there is no patchelf")
    assert pack("--out", tmp_path / "made").returncode == 0
    moved = (tmp_path / "made").rename(tmp_path / "moved here")
    assert not any(path.is_symlink() for path in moved.rglob("*"))
    # The pack leaves these to the other machine, and they may be NVIDIA's wheels here.
    linked = subprocess.check_output(["ldd", BIN / "oprig-bridge-cuda"], text=True)
    nvidia = {str(Path(path).parent) for path in re.findall(r"libcu\S+ => (\S+)", linked)}
    env = {"LD_DEBUG": "libs", "LD_DEBUG_OUTPUT": "ld", "LD_LIBRARY_PATH": ":".join(nvidia)}
    oprig.write("lab.yaml", "devices: {d: {bridge: cuda, options: {validate: engines}}}")
    command = [moved / "bin/oprig", "run", "smoke", "--filter", "smoke/conv*", "--verbose"]
    command += ["--devices", "lab.yaml", "--device", "d"]
    run = subprocess.run(command, cwd=tmp_path, env=env, capture_output=True, text=True)
    assert VALIDATED + "cuDNN engine" in run.stdout
    logs = "".join(log.read_text() for log in tmp_path.glob("ld.*"))
    loaded = {Path(path) for path in re.findall(r"calling init: (.+)", logs)}
    assert {"libstdc++.so.6", "libz.so.1", "libcudnn_graph.so.9"} <= {p.name for p in loaded}
    theirs = r"ld-linux|lib(c|m|mvec|dl|rt|pthread)\.so|libcu|libnv"
    assert [p for p in loaded if moved not in p.parents and not re.match(theirs, p.name)] == []


def test_a_pack_does_not_replace_another_folder(tmp_path):
    (tmp_path / "precious").touch()
    run = pack("--out", tmp_path)
    assert (run.returncode, (tmp_path / "precious").exists()) == (2, True)
    assert "left alone" in run.stderr
