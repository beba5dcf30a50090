"""Time and peak memory of `oprig import` on a model of 400 MB, beside `onnx.load`.

The model is a stack of transformer-like blocks with its weights in the file itself, which is in
the page cache. oprig is timed as a whole process, up to the written cases. `onnx.load` is timed
alone, without Python's start and imports, and the memory that those take is subtracted.
"""

from __future__ import annotations

import argparse
import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

# A child's peak memory starts from its parent's, so the model is made in a process of its own, and
# this one imports nothing large.
MAKE = """
import sys
import numpy as np
from onnx import TensorProto, helper, numpy_helper, save

rng, nodes, weights = np.random.default_rng(0), [], []

def node(op, *inputs, **attrs):
    nodes.append(helper.make_node(op, inputs, [f"t{len(nodes)}"], **attrs))
    return nodes[-1].output[0]

def weight(array):
    weights.append(numpy_helper.from_array(array, f"w{len(weights)}"))
    return weights[-1].name

def drawn(*shape):
    return weight(rng.random(shape, np.float32))

def linear(x, k, n):
    return node("Add", node("MatMul", x, drawn(k, n)), drawn(n))

def heads(x, perm):
    leading = node("Shape", x, end=2)
    shape = node("Concat", leading, weight(np.int64([12, 64])), axis=0)
    return node("Transpose", node("Reshape", linear(x, 768, 768), shape), perm=perm)

x = "x"
for _ in range(15):
    scores = node("Softmax", node("MatMul", heads(x, [0, 2, 1, 3]), heads(x, [0, 2, 3, 1])))
    context = node("Transpose", node("MatMul", scores, heads(x, [0, 2, 1, 3])), perm=[0, 2, 1, 3])
    attended = linear(node("Reshape", context, node("Shape", x)), 768, 768)
    x = node("LayerNormalization", node("Add", x, attended), drawn(768), drawn(768))
    fed = linear(node("Gelu", linear(x, 768, 3072)), 3072, 768)
    x = node("LayerNormalization", node("Add", x, fed), drawn(768), drawn(768))
ports = [[helper.make_tensor_value_info(n, TensorProto.FLOAT, ["B", "S", 768])] for n in ("x", x)]
graph = helper.make_graph(nodes, "blocks", *ports, weights)
save(helper.make_model(graph, opset_imports=[helper.make_opsetid("", 20)]), sys.argv[1])
"""

LOAD = """
import resource, sys, time
import onnx

def peak():
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss

before, wall, cpu = peak(), time.perf_counter(), time.process_time()
model = onnx.load(sys.argv[1])
print(time.perf_counter() - wall, time.process_time() - cpu, peak() - before)
"""

# Seconds on the clock, seconds of CPU, and KiB.
Cost = tuple[float, float, float]


def cost_of_load(model: Path) -> Cost:
    wall, cpu, memory = subprocess.check_output([sys.executable, "-c", LOAD, model]).split()
    return float(wall), float(cpu), float(memory)


def cost_of_import(oprig: Path, model: Path, out: Path) -> Cost:
    start = time.perf_counter()
    command = [str(oprig), "import", str(model), "--dim=B=1", "--dim=S=128", f"--out={out}"]
    quiet = [(os.POSIX_SPAWN_OPEN, 1, os.devnull, os.O_WRONLY, 0)]
    _, status, used = os.wait4(os.posix_spawn(oprig, command, os.environ, file_actions=quiet), 0)
    if status != 0:
        sys.exit("the import failed")
    return time.perf_counter() - start, used.ru_utime + used.ru_stime, used.ru_maxrss


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--oprig", type=Path, default=Path("build/bin/oprig"))
    parser.add_argument("--repeats", type=int, default=5)
    args = parser.parse_args()
    costs: dict[str, list[Cost]] = {"oprig import": [], "onnx.load": []}
    with tempfile.TemporaryDirectory() as folder:
        model = Path(folder, "blocks.onnx")
        subprocess.check_call([sys.executable, "-c", MAKE, model])
        print(f"{model.stat().st_size / 1e6:.0f} MB, the median of {args.repeats} runs in turns")
        for i in range(args.repeats):
            costs["oprig import"].append(cost_of_import(args.oprig, model, Path(folder, str(i))))
            costs["onnx.load"].append(cost_of_load(model))
    for name, runs in costs.items():
        wall, cpu, memory = (statistics.median(column) for column in zip(*runs, strict=True))
        print(f"{name:14}{wall:7.3f} s{cpu:7.3f} s of CPU{memory / 1024:6.0f} MiB")


if __name__ == "__main__":
    main()
