"""`oprig export`, on stand-ins. The exported script runs with NumPy alone."""

import json
import re
import subprocess
import sys

import numpy as np
import pytest

from flawed import flawed
from rounding import device, gemm, run_on


def reproduce(folder, *outputs):
    command = [sys.executable, "-I", folder / "reproduce.py", *outputs]
    return subprocess.run(command, capture_output=True, text=True, cwd=folder, check=False)


def codes(folder, number=0):
    """Of the script on the expected outputs, and on the observed ones."""
    files = (f"test_data_set_{number}/{kind}_0.npy" for kind in ("output", "observed"))
    return [reproduce(folder, file).returncode for file in files]


def exported(oprig, *args):
    run = oprig("export", *args, "--out", "x")
    assert run.code == 0, run.err
    return oprig.folder / "x"


@pytest.mark.parametrize("dtype", ["float32", "bfloat16", "int64"])
def test_one_wrong_bit_fails_the_script(oprig, dtype):
    values = [2**62 + 2 * i if dtype == "int64" else i + 1 for i in range(13)]
    case = {"name": "c", "op": "Identity", "inputs": [{"values": values, "dtype": dtype}]}
    cases = oprig.write("c.yaml", json.dumps([case]))
    oprig("run", cases, *oprig.device(fault="one_bit"), "--out", "o")
    folder = exported(oprig, "o", "c/c")
    assert codes(folder) == [0, 1]
    assert (
        "1 of 13 elements wrong\n  [5] = "
        in reproduce(folder, "test_data_set_0/observed_0.npy").stdout
    )
    for again in ("x", "x/case.yaml"):
        assert oprig("run", again, *oprig.device(fault="one_bit")).statuses == ["mismatch"]


def test_a_vendor_fills_in_one_function_or_gives_raw_outputs(oprig):
    folder = exported(oprig, oprig.copies(), *oprig.device(fault="wrong_shape"))
    assert "`copy/c/n=13`" in (folder / "README.md").read_text()
    unfilled = reproduce(folder)
    assert (unfilled.returncode, "fill in load()" in unfilled.stdout) == (2, True)
    np.load(folder / "test_data_set_0/input_0.npy").tofile(folder / "y.raw")
    assert reproduce(folder, "y.raw").returncode == 0
    script = (folder / "reproduce.py").read_text()
    for outputs, code in [("[x['input']]", 0), ("[x['input'][None]]", 1), ("[]", 1)]:
        filled = re.sub("raise ImportError.*", f"return lambda x: {outputs}", script)
        (folder / "reproduce.py").write_text(filled)
        assert reproduce(folder).returncode == code


def test_open_elements_are_left_out(oprig):
    case = "- {name: c, op: Div, inputs: [{values: [6, 1], dtype: int32}, {values: [3, 0]}]}"
    folder = exported(oprig, oprig.write("c.yaml", case))
    for values, code in [([2, 12345], 0), ([3, 0], 1)]:
        np.save(folder / "y.npy", np.int32(values))
        assert reproduce(folder, "y.npy").returncode == code


def test_the_ranges_are_those_that_the_device_was_held_to(oprig):
    half = {"d": device({"accumulate": "float16"}, product="half")}
    assert run_on(oprig, gemm(4, 16, 4), half, "--probes", "random").statuses == ["pass"]
    data = exported(oprig, "out", "c/g") / "test_data_set_0"
    assert np.median(np.load(data / "high_0.npy") - np.load(data / "low_0.npy")) > 1e-4
    run_on(oprig, gemm(4, 16, 4), half, "--probes", "random", "--tolerance", "0,1e-6")
    assert oprig("export", "out", "c/g", "--out", "fixed").code == 0
    data = oprig.folder / "fixed/test_data_set_0"
    assert np.allclose(np.load(data / "high_0.npy") - np.load(data / "output_0.npy"), 1e-6)
    assert codes(data.parent) == [0, 1]


def test_errors_that_are_wrong_only_together_still_fail_the_script(oprig):
    case = """
        - name: c
          op: Gemm
          inputs:
            - {shape: [100, 256], data: {normal: {mean: 0, std: 1}}}
            - {shape: [256, 100], data: {normal: {mean: 0, std: 0.0625}}}
    """
    (result,) = run_on(oprig, case, {"d": device(offset=1e-6)}).results
    assert (result["status"], result["figures"]["wrong"]) == ("mismatch", 0)
    assert codes(exported(oprig, "out", "c/c")) == [0, 1]


def test_a_dynamic_case_brings_the_sizes_before_the_one_that_failed(oprig):
    case = """
        - name: c
          op: MatMul
          dynamic: {S: [3, 1, 7, 2]}
          inputs: [{shape: [$S, 8]}, {shape: [8, 4], const: true}]
    """
    folder = exported(oprig, oprig.write("c.yaml", case), *flawed(oprig, "stale"))
    inputs = sorted(folder.glob("test_data_set_*/input_0.npy"))
    assert [np.load(file).shape[0] for file in inputs] == [3, 1, 7]
    assert codes(folder, 2) == [0, 1]


def test_a_custom_op_with_stored_outputs(oprig):
    case = """
        - name: c
          op: Twice
          domain: lab
          inputs: {X: {values: [1, 2]}}
          outputs: {Y: {expected: {values: [2, 4]}}}
          compare: {atol: 0.5}
    """
    folder = exported(oprig, oprig.write("c.yaml", case))
    assert np.load(folder / "test_data_set_0/high_0.npy").tolist() == [2.5, 4.5]
    assert b"Twice" in (folder / "model.onnx").read_bytes()
    assert oprig("list", "x/case.yaml").out.split()[0] == "case/c.c"


def test_ids_and_logs_stay_text_and_variables_stay_secret(oprig):
    name = "``` <b>$(touch it) ../.."
    case = {"name": name, "op": "Identity", "inputs": [{"shape": [13]}]}
    lab = oprig.device("python", "crash", env={"TOKEN": "last words"})
    oprig("run", oprig.write("c.yaml", json.dumps([case])), *lab, "--out", "o")
    (folder,) = exported(oprig, "o").iterdir()
    assert re.fullmatch(r"[\w.-]+", folder.name)
    report = (folder / "README.md").read_text()
    assert report.startswith("# `Identity` crashes on ")
    assert f"```` c/{name} ````" in report
    assert re.search(r"## Log\n\n```text\n[^`]*\$TOKEN", report)
    everything = b"".join(file.read_bytes() for file in folder.rglob("*") if file.is_file())
    assert b"last words" not in everything and bytes(oprig.folder) not in everything
    assert "touch" not in (folder / "reproduce.py").read_text()


def test_refusals(oprig):
    oprig("run", oprig.copies(), *oprig.device(fault="one_bit"), "--out", "o")
    oprig.write("mine/README.md", "mine")

    def refusal(*args):
        run = oprig("export", *args)
        assert run.code == 2
        return run.err

    assert "is there already" in refusal("o", "copy/c/n=13", "--out", "mine")
    assert (oprig.folder / "mine/README.md").read_text() == "mine"
    assert "has no case 'copy/c/n=1'" in refusal("o", "copy/c/n=1")
    assert "no device 'npu'" in refusal("o", "--device", "npu")
    assert "leave out --seed" in refusal("o", "--seed", 1)
    assert "is selected" in refusal("o", "--filter", "nothing")
    assert "nothing is exported" in oprig("export", "o", "--filter", "*=12").out
    oprig.copies(dtype="int32")
    assert "has changed" in refusal("o")
    assert not (oprig.folder / "exported").exists()
