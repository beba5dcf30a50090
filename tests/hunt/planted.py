"""The device of planted_bridge.py, and the cases that hunt and reduce write."""

import json
import sys
from pathlib import Path

import yaml


def planted(oprig, faults, **keys):
    command = [sys.executable, "-B", str(Path(__file__).with_name("planted_bridge.py"))]
    device = {"command": command, "options": {"faults": faults}, **keys}
    oprig.write("lab.yaml", json.dumps({"devices": {"dut": device}}))
    return ["--devices", "lab.yaml", "--device", "dut"]


def written(oprig, run):
    [path] = run.report["run"]["paths"]
    return {case["name"]: case for case in yaml.safe_load((oprig.folder / path).read_text())}
