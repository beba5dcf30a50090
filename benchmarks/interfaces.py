"""The same Relus on ONNX Runtime through each of oprig's interfaces, beside a pytest that does it.

Each side is a whole process with one job, and one set of data a case.
"""

from __future__ import annotations

import argparse
import json
import sys
import tempfile
from functools import partial
from pathlib import Path

import timing

# Cases, and the elements of each.
SIZES = [(1, 64), (3000, 64), (100, 1 << 20), (4, 50 << 20)]

PYTHON_BRIDGE = """
from oprig_bridge import Bridge, serve

class Ort(Bridge):
    def build(self, graph):
        import onnxruntime
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        session = onnxruntime.InferenceSession(graph.onnx, options)
        return lambda inputs: session.run(None, {graph.inputs[0].name: inputs[0]})

serve(Ort())
"""

PEER = """
import numpy as np, onnxruntime, pytest

@pytest.mark.parametrize("seed", range({count}))
def test_relu(seed):
    x = np.random.default_rng(seed).random({elements}, np.float32) - 0.5
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    (y,) = onnxruntime.InferenceSession("relu.onnx", options).run(None, {{"x": x}})
    np.testing.assert_allclose(y, np.maximum(x, 0))
"""


def write_files(folder: Path, count: int, elements: int) -> None:
    import onnx

    model = '<ir_version: 10, opset_import: ["": 22]> g (float[N] x) => (float[N] y) {y = Relu(x)}'
    onnx.save(onnx.parser.parse_model(model), folder / "relu.onnx")
    (folder / "test_peer.py").write_text(PEER.format(count=count, elements=elements))
    (folder / "bridge.py").write_text(PYTHON_BRIDGE)
    devices = {"python": {"command": [sys.executable, str(folder / "bridge.py")]}}
    (folder / "lab.yaml").write_text(json.dumps({"devices": devices}))
    inputs = [{"shape": [elements], "data": {"uniform": [-1, 1]}}]
    case = {"name": "c", "op": "Relu", "sweep": {"i": list(range(count))}, "inputs": inputs}
    (folder / "c.yaml").write_text(json.dumps([case]))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--bin", default="build/bin", type=lambda text: Path(text).resolve())
    parser.add_argument("--repeats", type=int, default=3)
    args = parser.parse_args()
    run = [args.bin / "oprig", "run", "c.yaml", "--devices=lab.yaml", "--jobs=1", "--device"]
    helper = [args.bin / "helper-timer", "onnxruntime"]
    for count, elements in SIZES:
        commands = {
            "pytest": [sys.executable, "-m", "pytest", "-q", "test_peer.py"],
            "C++ SDK": [*run, "onnxruntime"],
            "Python SDK": [*run, "python"],
            "AddTests": [*helper, "c.yaml"],
            "LaunchOp": [*helper, str(count), str(elements)],
        }
        with tempfile.TemporaryDirectory() as name:
            write_files(Path(name), count, elements)
            sides = {key: partial(timing.run, c, cwd=Path(name)) for key, c in commands.items()}
            costs = timing.medians(sides, args.repeats)
        times = ", ".join(f"{side} {cost.wall:.3f} s" for side, cost in costs.items())
        print(f"{count} x {elements}: {times}", flush=True)


if __name__ == "__main__":
    main()
