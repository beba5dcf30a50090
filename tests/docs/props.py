"""The files that the manual takes its reader to have, and a shell that has oprig on its PATH."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np

from harness.test_onnx_folders import field, value
from program import BIN

FLOAT = 1
FC = """
- {name: tail, op: MatMul, inputs: {A: {shape: [3, 50]}, B: {shape: [50, 9]}}}
- {name: long, op: MatMul, inputs: {A: {shape: [16, 256]}, B: {shape: [256, 16]}}}
"""


def steps(*shape):
    """Values of both signs that owe nothing to a version of numpy."""
    return np.float32(np.arange(np.prod(shape)) * 37 % 101 / 101 - 0.5).reshape(shape)


def small_model(dims):
    def weight(name, *shape):
        sizes = b"".join(field(1, size) for size in shape)
        data = field(9, steps(*shape).tobytes())
        return field(5, sizes + field(2, FLOAT) + field(8, name) + data)

    def node(name, op, *inputs):
        ports = b"".join(field(1, port) for port in inputs) + field(2, name)
        return field(1, ports + field(3, name) + field(4, op))

    graph = node("fc1", "MatMul", "x", "w1") + node("relu", "Relu", "fc1")
    graph += node("fc2", "MatMul", "relu", "w2") + node("scores", "Softmax", "fc2")
    graph += weight("w1", 50, 32) + weight("w2", 32, 9)
    graph += field(11, value("x", dims=dims)) + field(12, value("scores"))
    return field(1, 8) + field(7, graph) + field(8, field(2, 14))


def write_lab(folder, driver):
    command = [sys.executable, "-B", str(Path(__file__).with_name("npu_bridge.py"))]
    npu = {"command": command, "env": {"NPU_DRIVER": driver}, "jobs": 1}
    devices = {"npu": npu, "model": {"bridge": "xnnpack"}, "silicon": {"bridge": "xnnpack"}}
    (folder / "lab.yaml").write_text(json.dumps({"devices": devices}))


def write_inputs(folder):
    """What a user brings: devices, cases, models, tensors and blobs."""
    write_lab(folder, 8)
    (folder / "fc.yaml").write_text(FC)
    (folder / "model.onnx").write_bytes(small_model([4, 50]))
    (folder / "bert.onnx").write_bytes(small_model(["batch", "sequence", 50]))
    tensors = {"sample": steps(4, 50), "b": np.float32([2, 5]), "weights": steps(64, 8)}
    tensors |= {"image": steps(1, 3, 4, 4), "scores": np.float16(steps(1, 1000))}
    for name, tensor in tensors.items():
        np.save(folder / f"{name}.npy", tensor)
    for blob in ("dense.plan", "net.cambricon", "relu.cambricon", "stem.dump"):
        (folder / blob).write_text("`oprig validate` does not look inside a blob.")


def write_nights(shell):
    """fc.yaml on `npu`: `yesterday` with driver 7, `tonight` with 8, and both in nights/."""
    write_inputs(shell.folder)
    for driver, night, code in ((7, "yesterday", 0), (8, "tonight", 1)):
        write_lab(shell.folder, driver)
        run = shell(f"oprig run fc.yaml --devices lab.yaml --device npu --out {night}")
        assert run.returncode == code, run.stdout
        shutil.copytree(shell.folder / night, shell.folder / "nights" / night)


class Shell:
    def __init__(self, home, env):
        self.folder = self.cwd = home / "work"
        self.folder.mkdir()
        programs = home / "bin"
        programs.mkdir()
        scripts = {"python3": f'exec "{sys.executable}" "$@"'}
        # The manual's device files name boards, which no test may try to reach.
        scripts |= dict.fromkeys(("ssh", "adb", "pdu", "sbatch"), "exit 1")
        for name, script in scripts.items():
            (programs / name).write_text(f"#!/bin/sh\n{script}\n")
            (programs / name).chmod(0o755)
        path = os.pathsep.join([str(programs), str(BIN), env["PATH"]])
        self.env = env | {"PATH": path, "XDG_CACHE_HOME": str(home / "cache")}

    def __call__(self, text):
        streams = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
        return subprocess.run(
            ["bash", "-c", text], cwd=self.cwd, env=self.env, timeout=1800, **streams
        )
