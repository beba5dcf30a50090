"""Small ONNX models from their text, and what `oprig import` makes of them."""

import json

import onnx
import onnx.parser
from onnx import numpy_helper


def parse(text, opset=17, domains="", **weights):
    header = f'<ir_version: 8, opset_import: ["" : {opset}{domains}]>\n'
    model = onnx.parser.parse_model(header + text)
    model.graph.initializer.extend(numpy_helper.from_array(w, name) for name, w in weights.items())
    return model


class Imported:
    def __init__(self, oprig, model, *args, out="cases"):
        onnx.save(model, oprig.folder / "m.onnx")
        self.run = oprig("import", "m.onnx", "--out", out, *args)
        assert self.run.code == 0, self.run.err
        self.folder = oprig.folder / out
        self.inventory = json.loads((self.folder / "layers.json").read_text())
        self.cases = self.inventory["cases"]
        self.entries = (self.folder / "m.yaml").read_text().split("\n\n")

    @property
    def counts(self):
        return [(case["op"], case["count"]) for case in self.cases]

    @property
    def skipped(self):
        return {nodes["op"]: nodes["reason"] for nodes in self.inventory["skipped"]}


def refusal(oprig, model, *args):
    """The message, once it is clear that nothing was left behind."""
    if model is not None:
        data = model if isinstance(model, bytes) else model.SerializeToString()
        (oprig.folder / "m.onnx").write_bytes(data)
    run = oprig("import", "m.onnx", "--out", "refused/cases", *args)
    assert (run.code, (oprig.folder / "refused").exists()) == (2, False), run
    return run.err
