"""Cases per second on 3,000 small cases: `oprig run` beside a plain Python loop.

Both sides run the same ops and shapes on ONNX Runtime. oprig is timed as a whole process, from
reading YAML to the written report. The loop is timed only while it makes a session with default
options, runs it and compares: its imports, models, data and right answers are ready beforehand.
"""

from __future__ import annotations

import argparse
import json
import random
import statistics
import subprocess
import tempfile
import time
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np
import numpy.typing as npt
import onnxruntime
from onnx import TensorProto, helper
from onnx.reference import ReferenceEvaluator

OPSET = 22
Feed = dict[str, npt.NDArray[np.float32]]


@dataclass
class Case:
    op: str
    shapes: list[list[int]]
    attrs: dict[str, Any] = field(default_factory=dict)


def draw_case(rng: random.Random) -> Case:
    c, h, w = rng.randint(1, 8), rng.randint(4, 12), rng.randint(4, 12)
    image = [1, c, h, w]
    return rng.choice(
        [
            Case("Relu", [image]),
            Case("Sigmoid", [image]),
            Case("Add", [image, [c, 1, 1]]),
            Case("Softmax", [[h, c * w]]),
            Case("MatMul", [[h, c * 4], [c * 4, w]]),
            Case("Conv", [image, [w, c, 3, 3]], {"pads": [1, 1, 1, 1]}),
            Case("MaxPool", [image], {"kernel_shape": [2, 2], "strides": [2, 2]}),
            Case("LayerNormalization", [[h, c * w], [c * w]]),
        ]
    )


def prepare(case: Case, rng: np.random.Generator) -> tuple[bytes, Feed, Any]:
    feed = {f"x{i}": rng.uniform(-1, 1, s).astype(np.float32) for i, s in enumerate(case.shapes)}
    graph = helper.make_graph(
        [helper.make_node(case.op, list(feed), ["y"], **case.attrs)],
        "case",
        [
            helper.make_tensor_value_info(name, TensorProto.FLOAT, x.shape)
            for name, x in feed.items()
        ],
        [helper.make_tensor_value_info("y", TensorProto.FLOAT, None)],
    )
    model = helper.make_model(graph, opset_imports=[helper.make_opsetid("", OPSET)], ir_version=10)
    answers: Any = ReferenceEvaluator(model).run(None, feed)
    return model.SerializeToString(), feed, answers[0]


def time_loop(prepared: list[tuple[bytes, Feed, Any]]) -> float:
    start = time.perf_counter()
    for model, feed, expected in prepared:
        (actual,) = onnxruntime.InferenceSession(model).run(None, feed)
        if not np.allclose(actual, expected, rtol=1e-3, atol=1e-4):
            raise RuntimeError("the loop found a wrong result")
    return time.perf_counter() - start


def time_oprig(program: str, cases: Path, count: int) -> float:
    out = cases.parent / "report"
    command = [program, "run", str(cases), "--device", "onnxruntime", "--out", str(out)]
    start = time.perf_counter()
    subprocess.run(
        [*command, "--probes", "random", "--jobs", "2"], check=True, stdout=subprocess.DEVNULL
    )
    seconds = time.perf_counter() - start
    if json.loads((out / "report.json").read_text())["summary"]["pass"] != count:
        raise RuntimeError("oprig did not pass every case")
    return seconds


def write_suite(cases: list[Case], path: Path) -> None:
    """One entry for each op, with a row of its sweep for each case."""
    lines = []
    for op in sorted({case.op for case in cases}):
        own = [(i, case) for i, case in enumerate(cases) if case.op == op]
        first = own[0][1]
        inputs = ", ".join(f"{{shape: $x{k}}}" for k in range(len(first.shapes)))
        lines += [f"- name: {op}", f"  op: {op}", f"  inputs: [{inputs}]"]
        lines += [f"  attrs: {json.dumps(first.attrs)}", "  sweep:", "    row:"]
        for i, case in own:
            shapes = ", ".join(f"x{k}: {shape}" for k, shape in enumerate(case.shapes))
            lines.append(f"      - {{id: {i}, {shapes}}}")
    path.write_text("\n".join(lines) + "\n")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--oprig", default="build/bin/oprig")
    parser.add_argument("--cases", type=int, default=3000)
    parser.add_argument("--repeats", type=int, default=7)
    parser.add_argument("--seed", type=int, default=0, help="varies the shapes")
    args = parser.parse_args()

    shapes, data = random.Random(args.seed), np.random.default_rng(args.seed)
    cases = [draw_case(shapes) for _ in range(args.cases)]
    prepared = [prepare(case, data) for case in cases]
    with tempfile.TemporaryDirectory() as folder:
        suite = Path(folder, "small.yaml")
        write_suite(cases, suite)
        # In turns, so that both sides meet the same noise.
        rounds = [
            (time_loop(prepared), time_oprig(args.oprig, suite, len(cases)))
            for _ in range(args.repeats)
        ]

    rates = []
    for name, times in zip(["Python loop", "oprig"], zip(*rounds, strict=True), strict=True):
        rates.append(len(cases) / statistics.median(times))
        spread = f"{len(cases) / max(times):.0f} to {len(cases) / min(times):.0f}"
        print(f"{name:12} {rates[-1]:6.0f} cases/s (median of {len(times)}; {spread})")
    print(f"ratio        {rates[1] / rates[0]:6.2f} with ONNX Runtime {onnxruntime.__version__}")


if __name__ == "__main__":
    main()
