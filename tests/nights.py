"""A lab that the dashboard is tested on: oneDNN, XNNPACK and a stand-in, over a few nights."""

import json
import sys

from program import ROOT

CASES = """
    - name: unary
      op: $op
      sweep: {op: [Tanh, Sigmoid, Exp, Sqrt, Relu], type: [float32, float16], n: [7, 2000]}
      inputs: [{shape: [$n], dtype: $type}]
    - name: matmul
      op: MatMul
      sweep: {K: [4, 16, 64, 256, 1024], type: [float32, float16]}
      inputs: [{shape: [8, $K], dtype: $type}, {shape: [$K, 16], const: true}]
    - name: conv
      op: Conv
      sweep: {C: [3, 16], type: [float32, float16]}
      inputs: [{shape: [1, $C, 12, 20], dtype: $type}, {shape: [8, $C, 3, 3], const: true}]
      attrs: {pads: [1, 1, 1, 1]}
    - name: add
      op: Add
      sweep: {type: [float32, float16, int32]}
      inputs: [{shape: [3, 11], dtype: $type}, {shape: [11]}]
    - {name: log, op: Log, inputs: [{shape: [4], values: [1, 1.001, 2, 100]}]}
"""

KNOWN = """
    known_issues:
      npu:
        - {reason: Sigmoid is a coarse table, link: "https://bugs.example.com/17",
           status: mismatch, cases: "*/unary/*op=Sigmoid,*"}
      onednn:
        - {reason: The logarithm has an absolute error, status: [mismatch, pass], cases: "*/log"}
"""

# The stand-in's release, driver and faults.
NIGHTS = [
    ("2.2", "41.0", "table"),
    ("2.2", "41.0", "table"),
    ("2.3", "42.1", "table padding"),
    ("2.3", "42.1", "dead"),
    ("2.3", "42.2", "padding serial crash no_Sqrt"),
]


def stand_in(driver, faults, **keys):
    command = [sys.executable, "-B", str(ROOT / "tests/harness/driver_bridge.py")]
    return {"command": command, "options": {"driver": driver, "faults": faults}, **keys}


def backdate(report, day):
    """Makes it a report of that day in March 2026."""
    text = report.read_text()
    started = json.loads(text)["run"]["started"]
    report.write_text(text.replace(started, f"2026-03-{day:02}T02:00:00Z", 1))


def play(oprig, nights=NIGHTS, *more):
    """Runs each into nights/N, and returns the reports."""
    oprig.write("lab_cases.yaml", CASES)
    oprig.write("known.yaml", KNOWN)
    reports = []
    for day, (release, driver, faults) in enumerate(nights, 1):
        npu = stand_in(driver, faults, require=["*/conv/*", "*/matmul/*", "*/unary/*"])
        oprig.write("lab.yaml", json.dumps({"devices": {"npu": npu}}))
        lab = ["--devices", "lab.yaml", "--device", "npu,onednn,xnnpack", "--known", "known.yaml"]
        out = f"nights/{day}"
        labelled = ["--label", f"release={release}", "--out", out]
        reports.append(oprig("run", "lab_cases.yaml", *more, *lab, "--jobs", 1, *labelled).report)
        backdate(oprig.folder / out / "report.json", day)
    return reports
