"""CPU time of each command but `run` and `hunt`, on a small and on a large input.

The small reports are of `smoke` on XNNPACK, and the large ones of `nightly`. A `failing` report is
of a run with --tolerance 0,0, where about half of what XNNPACK supports is a mismatch. The time is
that of the whole process and its bridges: the least of five runs, or of as many as fit in 2 s.
"""

from __future__ import annotations

import argparse
import json
import shlex
import shutil
import tempfile
from pathlib import Path
from typing import Any

import numpy as np
from onnx import TensorProto, helper, numpy_helper, save

from timing import run

SIZES: dict[str, dict[str, Any]] = {
    "small": {"suite": "smoke", "layers": 10, "image": [1, 2, 9, 9], "devices": 1, "blobs": 4},
    "large": {
        "suite": "nightly",
        "layers": 5000,
        "image": [1, 64, 112, 112],
        "devices": 100,
        "blobs": 100,
    },
}
SUITE = "{cases:,} cases"
REPORT = "{cases:,} results"
FAILURES = "{failures:,} failures"
MODEL = "{layers:,} layers"
IMAGE = "{elements:,} elements"
# Each with a description of its input. They write to `out`.
COMMANDS = [
    ("list {suite}", SUITE),
    ("validate {suite} --jobs 1 --out out", SUITE),
    ("explain report {case}", REPORT),
    ("explain pool-report pool/dilated", IMAGE),
    ("diff report failing", REPORT),
    ("merge 1 2 --out out", REPORT),
    ("convert failing --format junit", REPORT),
    ("convert failing --format csv", REPORT),
    ("convert failing --format markdown", REPORT),
    ("draft failing", FAILURES),
    ("dashboard report failing --out out", "2 x " + REPORT),
    ("export failing {case} --out out", "1 of " + FAILURES),
    ("export pool-report --out out", IMAGE),
    ("import model.onnx --out out", MODEL),
    ("import model.onnx --input x.npy --out out", MODEL),
    ("layers model-report", MODEL),
    ("reduce pool.yaml --device xnnpack --out out", IMAGE),
    ("devices --devices lab.yaml", "all bridges, and {devices} more"),
    ("certify {suite} --device xnnpack", SUITE),
    ("new-bridge npu --out out", "C++"),
    ("compile relu.yaml --device openvino --jobs 1 --out out", "{blobs} cases"),
]


def cpu_seconds(oprig: Path, folder: Path, command: str) -> float:
    # Exit code 1 is a device's fault, of which XNNPACK has some.
    return run([oprig, *shlex.split(command)], cwd=folder, worst=1).cpu


def write_model(folder: Path, layers: int) -> None:
    """Products whose widths go round, so that few layers are alike."""
    rng = np.random.default_rng(0)
    widths = [8 + i * i // 7 % 61 for i in range(layers + 1)]
    nodes, weights = [], []
    for i in range(layers):
        weight = rng.standard_normal(widths[i : i + 2]) / np.sqrt(widths[i])
        weights.append(numpy_helper.from_array(weight.astype(np.float32), f"w{i}"))
        nodes.append(helper.make_node("MatMul", [f"t{i}", f"w{i}"], [f"t{i + 1}"]))
    x, y = (
        helper.make_tensor_value_info(f"t{i}", TensorProto.FLOAT, [4, widths[i]])
        for i in (0, layers)
    )
    graph = helper.make_graph(nodes, "chain", [x], [y], weights)
    save(
        helper.make_model(graph, opset_imports=[helper.make_opsetid("", 20)]), folder / "model.onnx"
    )
    np.save(folder / "x.npy", rng.standard_normal((4, widths[0])).astype(np.float32))


def prepare(oprig: Path, folder: Path, size: dict[str, Any]) -> dict[str, Any]:
    """Makes the inputs, unless they are there, and returns the words for the commands."""
    if not (folder / "model-report").exists():
        folder.mkdir(parents=True, exist_ok=True)
        write_model(folder, size["layers"])
        # XNNPACK reads past the end of a row there.
        attrs = {"kernel_shape": [3, 2], "dilations": [2, 1], "pads": [1, 1, 1, 1]}
        pool = {"name": "dilated", "op": "MaxPool", "inputs": [{"shape": size["image"]}]}
        relu = {"name": "relu", "op": "Relu", "inputs": [{"shape": ["$n"]}]}
        files = {
            "pool": [pool | {"attrs": attrs}],
            "relu": [relu | {"sweep": {"n": list(range(1, size["blobs"] + 1))}}],
            "lab": {"devices": {f"d{i}": {"bridge": "xnnpack"} for i in range(size["devices"])}},
        }
        for name, content in files.items():
            (folder / f"{name}.yaml").write_text(json.dumps(content))
        suite = f"run {size['suite']} --device xnnpack --probes random --no-retry"
        for command in (
            f"{suite} --shard 1/2 --out 1",
            f"{suite} --shard 2/2 --out 2",
            "merge 1 2 --out report",
            f"{suite} --tolerance 0,0 --out failing",
            "run pool.yaml --device xnnpack --out pool-report",
            "import model.onnx --input x.npy --out layers",
            "run layers --device xnnpack --out model-report",
        ):
            cpu_seconds(oprig, folder, command)
    results = json.loads((folder / "failing/report.json").read_text())["results"]
    failures = [result["case"] for result in results if result["status"] == "mismatch"]
    counts = {"cases": len(results), "failures": len(failures), "elements": np.prod(size["image"])}
    return size | counts | {"case": shlex.quote(failures[-1])}


def least_seconds(oprig: Path, folder: Path, command: str) -> float:
    times: list[float] = []
    while len(times) < 5 and sum(times) < 2:
        shutil.rmtree(folder / "out", ignore_errors=True)
        times.append(cpu_seconds(oprig, folder, command))
    return min(times)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--oprig", type=Path, default=Path("build/bin/oprig"))
    parser.add_argument("--only", nargs="+", metavar="COMMAND", help="time only these")
    parser.add_argument("--keep", type=Path, metavar="DIR", help="keep the inputs for a later run")
    args = parser.parse_args()
    oprig = args.oprig.resolve()

    with tempfile.TemporaryDirectory() as temporary:
        root = args.keep or Path(temporary)
        words = {name: prepare(oprig, root / name, size) for name, size in SIZES.items()}
        print("| Command | Small input | CPU ms | Large input | CPU ms |\n|---|---|--:|---|--:|")
        for command, described in COMMANDS:
            name = command.split()[0]
            if args.only and name not in args.only:
                continue
            if name == "compile" and not oprig.with_name("oprig-bridge-openvino").exists():
                continue
            shown = [
                word for word in command.split() if word in ("--input", "junit", "csv", "markdown")
            ]
            cells = [f"`{' '.join([name, *shown])}`"]
            for size, known in words.items():
                seconds = least_seconds(oprig, root / size, command.format(**known))
                cells += [described.format(**known), f"{seconds * 1000:,.0f}"]
            print("|", " | ".join(cells), "|", flush=True)


if __name__ == "__main__":
    main()
