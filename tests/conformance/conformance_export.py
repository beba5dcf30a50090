"""Exported folders, with ONNX's checker and with ONNX Runtime's own Python package."""

import subprocess
import sys

import onnx

from runtimes import built

FAULTS = """
    - name: shape
      op: MaxPool
      inputs: [{shape: [1, 1, 8]}]
      attrs: {kernel_shape: [3], dilations: [2], auto_pad: SAME_UPPER}
    - {name: nan, op: Erf, inputs: [{shape: [64]}]}
    - {name: unwritten, op: MatMul, inputs: [{shape: [300, 0]}, {shape: [0]}]}
    - {name: times_zero, op: Conv, inputs: [{shape: [1, 0, 1]}, {shape: [1, 0, 1]}]}
    - name: int8
      op: Conv
      inputs:
        X: {shape: [1, 8, 5, 6], dtype: int8, quant: auto}
        W: {shape: [8, 8, 3, 3], dtype: int8, const: true, quant: {axis: 1}}
      outputs: {Y: {dtype: int8, quant: auto}}
    - {name: crash, op: LpNormalization, opset: 17, inputs: [{shape: [2, 0]}]}
"""
CORRECT = """
    - name: dynamic
      op: MatMul
      dynamic: {S: [5, 1]}
      inputs: [{shape: [$S, 8]}, {shape: [8, 3], const: true}]
    - name: quantised
      inputs: {X: {shape: [3, 8], dtype: int8, quant: auto}}
      nodes: [{op: Sigmoid, inputs: [X], outputs: [Y]}]
      outputs: {Y: {dtype: int8, quant: auto}}
    - name: patterns
      op: Cast
      sweep: {pair: [{id: a, from: int4, to: bfloat16}, {id: b, from: bfloat16, to: int4}]}
      inputs: [{values: [-8, -1, 0, 3, 7], dtype: $from}]
      attrs: {to: $to}
"""


def reproduce(folder):
    onnx.checker.check_model(folder / "model.onnx", full_check="shape" not in folder.name)
    command = [sys.executable, "-I", folder / "reproduce.py"]
    return subprocess.run(command, capture_output=True, text=True, check=False)


def test_the_script_shows_each_fault_of_the_runtime(oprig):
    cases = oprig.write("c.yaml", FAULTS)
    assert oprig("export", cases, "--device", built("onnxruntime"), "--out", "x").code == 0
    runs = {f.name[2:].split("-")[0]: reproduce(f) for f in (oprig.folder / "x").iterdir()}
    for name in ("shape", "nan", "unwritten", "times_zero", "int8"):
        assert runs[name].stdout.endswith("FAIL\n") and runs[name].returncode == 1, name
    assert "is float32(1, 1, 6), expected float32(1, 1, 8)" in runs["shape"].stdout
    assert "= 1.0, expected nan" in runs["nan"].stdout
    assert "expected 0.0 (from 0.0 to 0.0)" in runs["unwritten"].stdout
    assert runs["crash"].returncode < 0 and "Fatal Python error" in runs["crash"].stderr
    for again in (["x"], (oprig.folder / "x").glob("*/case.yaml")):
        run = oprig("run", *again, "--device", "onnxruntime", "--out", "again")
        assert sorted(run.statuses) == ["crash"] + ["mismatch"] * 5


def test_the_script_passes_where_the_runtime_is_right(oprig):
    assert oprig("export", oprig.write("c.yaml", CORRECT), "--out", "x").code == 0
    runs = [reproduce(folder) for folder in sorted((oprig.folder / "x").iterdir())]
    assert [run.stdout.split()[-1] for run in runs] == ["PASS"] * 4, runs
    assert "test_data_set_1: 'Y' has 0 of 3 elements wrong" in runs[0].stdout
    assert oprig("validate", "x").statuses == ["pass"] * 4
