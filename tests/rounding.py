"""Runs cases on bridges/rounding_bridge.py."""

import json
import sys

from program import ROOT

COMMAND = [sys.executable, "-B", str(ROOT / "tests/bridges/rounding_bridge.py")]


def device(declare=None, keys=None, **options):
    options["declare"] = json.dumps(declare or {})
    return {"command": COMMAND, "options": options, **(keys or {})}


def run_on(oprig, cases, devices, *args):
    """`cases` is YAML, or the path of what is already written. The report goes to `out`."""
    path = oprig.write("c.yaml", cases) if ":" in cases else cases
    oprig.write("lab.yaml", json.dumps({"devices": devices}))
    chosen = ["--devices", "lab.yaml", "--device", ",".join(devices)]
    return oprig("run", path, *chosen, "--out", "out", "--jobs", 1, *args)


def gemm(m, k, n, dtype="float32"):
    inputs = [{"shape": shape, "dtype": dtype} for shape in ([m, k], [k, n])]
    return json.dumps([{"name": "g", "op": "Gemm", "inputs": inputs}])
