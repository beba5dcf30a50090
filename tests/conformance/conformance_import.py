"""`oprig import` and `oprig layers`, on models that the onnx package writes."""

import os
import re
from collections import defaultdict
from pathlib import Path

import numpy as np
import onnx
import onnxruntime
import pytest
from models import Imported, parse, refusal
from onnx import helper, numpy_helper
from scope import is_in_scope

from runtimes import built

DATA = Path(onnx.__file__).parent / "backend/test/data"
RNG = np.random.default_rng(0)


def drawn(*shape):
    return RNG.standard_normal(shape).astype(np.float32)


def mlp():
    text = """g (float[N, 4, 5] x) => (float[N, ?] y) {
        s = Shape <end = 1> (x)
        rest = Constant <value = int64[1] {-1}> ()
        flat = Concat <axis = 0> (s, rest)
        r = Reshape (x, flat)
        [first] a = MatMul (r, W1)
        b = Tanh (a)
        [second] c = MatMul (b, W2)
        d = Tanh (c)
        y = MatMul (d, W3)
    }"""
    return parse(text, W1=drawn(20, 20), W2=drawn(20, 20), W3=drawn(20, 2))


def passes(oprig, folder):
    run = oprig("run", folder, "--device", built("onnxruntime"), "--out", "o", "--jobs", 1)
    assert set(run.statuses) == {"pass"}, run.out
    return run


def test_each_configuration_is_one_case_with_its_count_and_work(oprig):
    made = Imported(oprig, mlp(), "--dim", "N=3")
    assert made.counts == [("Reshape", 1), ("MatMul", 2), ("Tanh", 2), ("MatMul", 1)]
    assert [case["operations"] for case in made.cases] == [0, 4800, 120, 240]
    assert made.cases[1]["layers"] == ["first", "second"]
    assert "shape: [3, -1]" in made.entries[0]
    assert made.entries[1].startswith("# 2 layers, 93.0% of the work")
    assert [r["case"] for r in passes(oprig, "cases").results] == [c["case"] for c in made.cases]


def test_real_weights_tell_layers_apart(oprig):
    model = mlp()
    made = Imported(oprig, model, "--shape", "3x4x5", "--weights")
    assert [count for _, count in made.counts] == [1, 1, 2, 1, 1]
    second = numpy_helper.to_array(model.graph.initializer[1])
    assert np.array_equal(np.load(made.folder / "data/4-B.npy"), second)


def test_real_activations_are_the_models(oprig):
    model, x = mlp(), drawn(3, 4, 5)
    np.save(oprig.folder / "x.npy", x)
    made = Imported(oprig, model, "--input", "x.npy")
    assert [count for _, count in made.counts] == [1] * 6
    model.graph.output.append(helper.make_empty_tensor_value_info("d"))
    (d,) = onnxruntime.InferenceSession(model.SerializeToString()).run(["d"], {"x": x})
    assert np.allclose(np.load(made.folder / "data/6-A.npy"), d, atol=1e-5)
    assert {r["probe"] for r in passes(oprig, "cases").results} == {"given"}


def test_layers_weighs_a_run_and_ranks_by_accuracy(oprig):
    text = """g (float[64] x) => (float16[64] y) {
        [wide] a = Exp (x)
        h = Cast <to = 10> (x)
        [narrow] y = Exp (h)
        z = lab.Secret (y)
    }"""
    np.save(oprig.folder / "x.npy", np.float16(drawn(64)).astype(np.float32))
    Imported(oprig, parse(text, domains=', "lab" : 1'), "--input", "x=x.npy")
    passes(oprig, "cases")
    shown = oprig("layers", "o").out
    assert "m.onnx on onnxruntime: 3 of 3 layers pass; the import skipped 1 node" in shown
    assert re.findall(r"(\S+) +[\d.]+ dB", shown) == ["m/3-narrow.Exp", "m/1-wide.Exp"]
    oprig("run", "cases/m.yaml", *oprig.device(), "--exclude", "*Cast", "--out", "o")
    shown = oprig("layers", "o").out
    assert re.search(r"not run +1 +1 +33.3%\nunsupported +2 +2 +66.7%", shown)
    assert re.search(r"m/1-wide.Exp +unsupported +1 +33.3% +only Identity", shown)
    oprig("run", oprig.copies(), *oprig.device(), "--out", "o")
    assert "no layers.json" in oprig("layers", "o").err


def qdq():
    text = """g (float[1, 4, 8, 8] x) => (float[1, 6, 3, 3] y) {
        xq = QuantizeLinear (x, sx, zx)
        xr = DequantizeLinear (xq, sx, zx)
        wq = QuantizeLinear <axis = 0> (W, sw, zw)
        wr = DequantizeLinear <axis = 0> (wq, sw, zw)
        br = DequantizeLinear <axis = 0> (B, sb)
        c = Conv (xr, wr, br)
        r = Relu (c)
        rq = QuantizeLinear (r, sy, zy)
        rr = DequantizeLinear (rq, sy, zy)
        p = MaxPool <kernel_shape = [2, 2], strides = [2, 2]> (rr)
        pq = QuantizeLinear (p, sy, zy)
        y = DequantizeLinear (pq, sy, zy)
    }"""
    sw = np.linspace(0.02, 0.03, 6, dtype=np.float32)
    scales = {"sx": np.float32(0.03125), "sy": np.float32(0.125), "sw": sw, "sb": sw / 32}
    zeros = {"zx": np.int8(-3), "zy": np.int8(-128), "zw": np.zeros(6, np.int8)}
    return parse(text, W=drawn(6, 4, 3, 3), B=np.arange(6, dtype=np.int32), **scales, **zeros)


@pytest.mark.parametrize("args", [[], ["--weights"], ["--input", "x.npy"]], ids=" ".join)
def test_qdq_groups_are_quantised_cases(oprig, args):
    np.save(oprig.folder / "x.npy", drawn(1, 4, 8, 8))
    made = Imported(oprig, qdq(), *args)
    ops = ["QuantizeLinear", "Conv+Relu", "MaxPool", "DequantizeLinear"]
    assert [op for op, _ in made.counts] == ops
    conv = made.entries[1]
    assert "quant: {scale: 0.03125, zero_point: -3}" in conv
    assert ("quant: bias" in conv, "scale: [0.02, " in conv) == (not args, bool(args))
    assert f"{{scale: {0.125 if '--input' in args else 'auto'}, zero_point: -128}}" in conv
    assert made.entries[2].count("{scale: 0.125, zero_point: -128}") == 2
    assert all(r["figures"]["float_snr_db"] > 20 for r in passes(oprig, "cases").results[1:2])


def test_scalars_that_say_what_a_layer_does_are_kept(oprig):
    text = "g (float[9] x) => (float[9] y) { a = Pow (x, two)  b = Pow (a, two)  y = Pow (b, p) }"
    made = Imported(oprig, parse(text, two=np.float32(2), p=np.float32(3)))
    assert made.counts == [("Pow", 2), ("Pow", 1)]
    assert ["values: 2.0" in made.entries[0], "values: 3.0" in made.entries[1]] == [True, True]


def test_old_opsets_keep_their_meaning(oprig):
    text = """g (float[1, 2, 4, 6] x) => (float[?, ?, ?, ?] y) {
        a = Clip <min = -0.5, max = 0.75> (x)
        b = Pad <pads = [0, 0, 1, 0, 0, 0, 0, 2], value = 0.25> (a)
        c = Slice <starts = [1], ends = [7], axes = [3]> (b)
        d = Upsample <scales = [1.0, 1.0, 2.0, 1.0]> (c)
        e, i = TopK <k = 3> (d)
        f, mask = Dropout (e)
        y = Neg (f)
    }"""
    resize = "g (float[1, 2, 4, 6] x) => (float[?, ?, ?, ?] y) { f = Resize (x, s)  y = Neg (f) }"
    x = drawn(1, 2, 4, 6)
    np.save(oprig.folder / "x.npy", x)
    for n, model in enumerate([parse(text, 8), parse(resize, 10, s=np.float32([1, 1, 2.5, 3]))]):
        made = Imported(oprig, model, "--input", "x.npy", out=f"cases{n}")
        (y,) = onnxruntime.InferenceSession(model.SerializeToString()).run(None, {"x": x})
        assert np.array_equal(
            np.load(made.folder / re.search(r"data/\S+npy", made.entries[-1])[0]), -y
        )
        passes(oprig, f"cases{n}")


def test_functions_and_known_branches_are_entered(oprig):
    text = """g (float[N, 3] x) => (float[N, 3] y) {
        [one] a = lab.Block <slope = 0.5> (x)
        [two] b = lab.Block (a)
        size = Size (x)
        large = Greater (size, limit)
        y = If (large) <then_branch = t () => (float[N, 3] u) { u = Sin (b) },
                        else_branch = e () => (float[N, 3] v) { v = Cos (b) }>
    }
    <domain: "lab", opset_import: ["" : 17]>
    Block <slope: float = 0.25> (p) => (q) { q = LeakyRelu <alpha: float = @slope> (p) }"""
    model = parse(text, domains=', "lab" : 1', limit=np.int64(10))
    made = Imported(oprig, model, "--dim", "N=2")
    assert [case["layers"] for case in made.cases] == [["one/q"], ["two/q"], ["v"]]
    assert ["alpha: 0.5" in made.entries[0], "alpha: 0.25" in made.entries[1]] == [True, True]
    assert Imported(oprig, model, "--dim", "N=4", out="large").counts[-1] == ("Sin", 1)
    model.functions[0].node[0].op_type, model.functions[0].node[0].domain = "Block", "lab"
    assert "call themselves" in refusal(oprig, model, "--dim", "N=2")


def test_what_is_skipped_is_listed_and_declared_shapes_lead_past_it(oprig):
    text = """g (float[N, 3] x) => (float[N, 7] y) <float[N, 7] a> {
        a = lab.Secret (x)
        y = Relu (a)
        [noise] b = RandomUniformLike (x)
        c = Abs (b)
        places = NonZero (x)
        d = Neg (places)
    }"""
    made = Imported(oprig, parse(text, domains=', "lab" : 1'), "--dim", "N=2")
    assert made.counts == [("Relu", 1), ("NonZero", 1)]
    assert "shape: [2, 7]" in made.entries[0]
    assert list(made.skipped) == ["lab.Secret", "RandomUniformLike", "Abs", "Neg"]
    assert "domain 'lab'" in made.skipped["lab.Secret"]
    assert "'noise' (RandomUniformLike) is not known" in made.skipped["Abs"]
    assert all(reason in made.run.out for reason in made.skipped.values())


def test_names_stay_text(oprig):
    model = parse("g (float[20] x) => (float[20] y) { y = Add (x, w) }", w=drawn(20))
    model.graph.node[0].name = "../$a\n- name: *\x1b[31m"
    made = Imported(oprig, model, "--weights")
    assert oprig("list", "cases").out.split()[0] == "m/1-a_-_name_____31m.Add"
    assert made.cases[0]["layers"] == [model.graph.node[0].name]


def test_resnet50(oprig):
    made = Imported(oprig, onnx.load(DATA / "light/light_resnet50.onnx"))
    convolutions = [case for case in made.cases if case["op"] == "Conv"]
    assert (sum(case["count"] for case in convolutions), made.skipped) == (53, {})
    # The usual figure is 4.1 billion multiply-adds.
    assert sum(case["operations"] for case in convolutions) == pytest.approx(8.2e9, rel=0.01)
    assert oprig("list", "cases").code == 0


def add_to(graphs, folder, shapes):
    """Adds a node test with its integers as constants, and an Identity on each of its outputs."""
    model = onnx.load(folder / "model.onnx")
    if not is_in_scope(model) or re.search("NonZero|Unique|Compress|NonMax", str(model.graph.node)):
        return
    graph = graphs[model.opset_import[0].version]
    own = onnx.compose.add_prefix_graph(model.graph, folder.name + "/")
    for i, port in enumerate(own.input):
        tensor = onnx.load_tensor(folder / f"test_data_set_0/input_{i}.pb")
        tensor.name = port.name
        is_data = i == 0 and not re.search("range|window|melweight|constantofshape", folder.name)
        graph.input.append(port) if is_data else graph.initializer.append(tensor)
    graph.initializer.extend(own.initializer)
    graph.node.extend(own.node)
    graph.output.extend(own.output)
    for i, port in enumerate(own.output):
        stored = onnx.load_tensor(folder / f"test_data_set_0/output_{i}.pb")
        graph.node.append(helper.make_node("Identity", [port.name], [port.name + "'"]))
        dtype = helper.tensor_dtype_to_np_dtype(stored.data_type).name
        shapes[port.name + "'"] = (list(stored.dims), dtype)


def test_inferred_shapes_and_types_are_those_of_the_node_suite(oprig):
    graphs, stored, inferred = defaultdict(onnx.GraphProto), {}, {}
    for folder in sorted((DATA / "node").iterdir()):
        if os.environ.get("OPRIG_ALL") or "expanded" not in folder.name:
            add_to(graphs, folder, stored)
    for opset, graph in graphs.items():
        model = helper.make_model(graph, opset_imports=[helper.make_opsetid("", opset)])
        made = Imported(oprig, model, out=f"cases{opset}")
        for case, entry in zip(made.cases, made.entries, strict=True):
            form = re.search(r"shape: \[(.*?)\](?:, dtype: (\w+))?", entry)
            # After a DequantizeLinear, the Identity is given the stored integers.
            for name in set(case["layers"]) & set(stored) if "quant:" not in entry else ():
                inferred[name] = (
                    [int(d) for d in re.findall(r"\d+", form[1])],
                    form[2] or "float32",
                )
    assert len(inferred) > 1100
    assert {name: form for name, form in inferred.items() if form != stored[name]} == {}
