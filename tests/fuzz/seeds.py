"""Writes the fuzzer's first inputs and its dictionaries, from the project's own files.

Usage: seeds.py FOLDER, which gets seeds/ and scratch/, where the files that seeds name lie.
"""

import io
import json
import re
import struct
import subprocess
import sys
from pathlib import Path

import numpy as np

import onnx_bytes as pb

ROOT = Path(__file__).resolve().parents[2]
LONGEST = 2000


def yaml_seeds():
    """The examples in the manual, and one in eight of the cases that the reference is tested by."""
    seeds = {"cases": [], "devices": [], "known": []}
    for page in sorted((ROOT / "docs").glob("*.md")):
        for block in re.findall(r"```yaml\n(.*?)```", page.read_text(), re.DOTALL):
            starts = {"- name:": "cases", "devices:": "devices", "known_issues:": "known"}
            for start, target in starts.items():
                if re.search(f"^{start}", block, re.MULTILINE):
                    seeds[target].append(block)
    for file in sorted((ROOT / "tests/reference/values").glob("*.yaml")):
        seeds["cases"] += re.split(r"\n(?=- )", file.read_text())[1::8]
    for texts in seeds.values():
        texts.append("x-a: &a {b: 1}\n---\n" + texts[0].replace("\n", "\r\n"))
    return {
        target: [text.encode() for text in texts] + [texts[0].encode("utf-16")]
        for target, texts in seeds.items()
    }


def npy(array, version=None):
    file = io.BytesIO()
    np.lib.format.write_array(file, array, version)
    return file.getvalue()


def npy_seeds():
    block = np.arange(12).reshape(2, 3, 2)
    arrays = [block.astype(t, order=o) for t in ("<f4", ">f2", "?", ">i8", "u1") for o in "CF"]
    return [npy(a) for a in [*arrays, np.array(1.5), np.zeros((0, 2))]] + [npy(block, (2, 0))]


def model_seeds():
    weights = [pb.field(5, tensor) for _, tensor, _ in pb.ENCODINGS.values()]
    weights.append(pb.field(15, pb.sparse(pb.TWO, pb.FLAT, [3])))
    declared = [pb.value("x", dims=["N", 2])]
    body = pb.attribute("body", 5, pb.field(6, pb.field(1, pb.field(4, "Relu"))))
    function = pb.field(25, pb.field(1, "F") + pb.field(4, "a") + pb.field(7, pb.field(4, "Abs")))
    return (
        [pb.model("Add", ["x", "w"], weight, declared) for weight in weights]
        + [pb.constant_model(attribute) for attribute, _ in pb.CONSTANTS.values()]
        + [pb.model("F", ["x"], attributes=body) + function]
    )


def messages():
    """Each is a direction as targets.cc has them, a header and a payload."""
    form = {"dtype": "float32", "shape": [3]}
    quant = {"scale": [0.5, "inf"], "zero_point": [0, 1], "axis": 0, "block_size": 0}
    attrs = {"a": 1, "b": [1], "c": "x", "d": {"float": "nan"}, "e": {"floats": [1.5]}, "f": form}
    node = {"op": "Add", "version": 14, "inputs": ["x"], "outputs": ["y"], "attrs": attrs}
    graph = {
        "opset": 22,
        "inputs": [{"name": "x", **form, "const": True, "layout": "NHWC", "dims": ["N"]}],
        "nodes": [{**node, "resolved": {"g": {"strings": ["x"]}}}],
        "intermediates": [],
        "outputs": [{"name": "y", **form, "quant": quant}],
        "dynamic": {"N": [3, 1]},
        "timeout": 1.0,
    }
    run = {"poison": 255, "release": True, "inputs": [form], "output_shapes": [[3]], "timeout": 1}
    facts = {"runtime": "r", "version": "1", "evidence": "host", "details": {"a": "b"}}
    options = {"a": 1, "b": 0.5, "c": True, "d": "x"}
    usage = {"memory": 1, "files": 2, "threads": 3}
    return [
        (b"h", {"protocol": 1, "env": {"A": "b"}, "timeout": 1, "options": options}, b""),
        (b"q", {"type": "build", **graph}, pb.FLOATS * 3),
        (b"q", {"type": "load", **graph, "blob": {"a": 1}}, pb.FLOATS * 3),
        (b"q", {"type": "run", **run}, pb.FLOATS),
        (b"r", {"type": "ready", "protocol": 1, **facts, "wants_onnx": False}, b""),
        (b"r", {"type": "built", "numerics": {"compute": "float16", "store_ulps": 0.5}}, b""),
        (b"r", {"type": "compiled", "blob": attrs}, pb.FLOATS * 2),
        (b"r", {"type": "outputs", "outputs": [form], "seconds": 0.1, "usage": usage}, pb.FLOATS),
        (b"r", {"type": "failed", "reason": "why", "invalid": True}, b""),
    ]


def frame(header, payload):
    sizes = struct.pack("<QQ", len(header), len(payload))
    return b"\xffOPRIG\r\n" + sizes + header + payload + b"\xfeEND"


def report_seeds(scratch):
    (scratch / "c.yaml").write_text("- {name: c, op: Relu, inputs: [{shape: [2]}]}")
    program = scratch.parents[1] / "bin/oprig"
    command = [program, "validate", "c.yaml", "--out", "out", "--jobs", "1"]
    subprocess.run(command, cwd=scratch, check=True, stdout=subprocess.DEVNULL)
    # Times and ids would make each run's seed another.
    text = re.sub(r"\d+\.\d+(e-?\d+)?", "0.5", (scratch / "out/report.json").read_text())
    report = json.loads(text)
    for key in report["run"].keys() & {"id", "started", "finished", "ended", "host"}:
        report["run"][key] = "2000-01-01T00:00:00Z"
    return [json.dumps(report, sort_keys=ordered).encode() for ordered in (False, True)]


def main():
    folder = Path(sys.argv[1])
    scratch = folder / "scratch"
    scratch.mkdir(parents=True)
    (scratch / "b.npy").write_bytes(npy(np.float32([2, 5])))
    (scratch / "data.bin").write_bytes(pb.FLOATS)
    sent = [(way, json.dumps(header).encode(), payload) for way, header, payload in messages()]
    seeds = yaml_seeds() | {
        "npy": npy_seeds(),
        "tensor": [tensor for _, tensor, _ in pb.ENCODINGS.values()],
        "model": model_seeds(),
        "frames": [way + b"banner\n" + frame(header, payload) for way, header, payload in sent],
        "messages": [way + header + b"\0" + payload for way, header, payload in sent],
        "report": report_seeds(scratch),
    }
    for target, inputs in seeds.items():
        (folder / "seeds" / target).mkdir(parents=True)
        # The fuzzer takes seeds by size, and those of one size in the order that the disk has them.
        by_size = {len(seed): seed for seed in inputs if len(seed) <= LONGEST or target == "report"}
        for size, seed in by_size.items():
            (folder / "seeds" / target / str(size)).write_bytes(seed)
        words = sorted({b"-1", *re.findall(rb"[A-Za-z_]\w{2,20}", b" ".join(inputs))})
        (folder / f"seeds/{target}.dict").write_bytes(b"".join(b'"%s"\n' % word for word in words))


if __name__ == "__main__":
    main()
