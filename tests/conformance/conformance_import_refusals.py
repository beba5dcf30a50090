"""What `oprig import` refuses: damaged models, external data out of place, and wrong options."""

import os
import random

import numpy as np
import onnx
import pytest
from models import Imported, parse, refusal

WEIGHTS = np.arange(30, dtype=np.float32).reshape(5, 6)


def product(rows="2"):
    return parse(f"g (float[{rows}, 5] x) => (float[?, 6] y) {{ y = MatMul (x, W) }}", W=WEIGHTS)


def external(**place):
    model = product()
    (tensor,) = model.graph.initializer
    tensor.ClearField("raw_data")
    tensor.data_location = onnx.TensorProto.EXTERNAL
    for key, value in place.items():
        tensor.external_data.add(key=key, value=value)
    return model


def test_external_data_is_read_at_its_offset(oprig):
    (oprig.folder / "parts").mkdir()
    (oprig.folder / "parts/w.bin").write_bytes(b"abc" + WEIGHTS.tobytes() + b"more")
    (oprig.folder / "link").symlink_to("parts/w.bin")
    made = Imported(oprig, external(location="link", offset="3", length="120"), "--weights")
    assert np.array_equal(np.load(made.folder / "data/1-B.npy"), WEIGHTS)


@pytest.mark.parametrize(
    ("place", "cause"),
    [
        ({"location": "../outside.bin"}, "lies outside the model's folder"),
        ({"location": "a/../../outside.bin"}, "lies outside the model's folder"),
        ({"location": "ABSOLUTE"}, "lies outside the model's folder"),
        ({"location": "link"}, "is a link to a file outside"),
        ({"location": "up/outside.bin"}, "is a link to a file outside"),
        ({"location": "gone.bin"}, "No such file"),
        ({"location": "pipe"}, "is not a file"),
        ({}, "names no file"),
        ({"location": "w.bin", "offset": "4"}, "pass the end of 'w.bin', which has 120"),
        ({"location": "w.bin", "offset": str(2**64 - 8)}, "pass the end"),
        ({"location": "w.bin", "offset": "-4"}, "no count of bytes"),
        ({"location": "w.bin", "length": "116"}, "116 bytes, but float32[5, 6] takes 120"),
    ],
)
def test_external_data_out_of_place(oprig, place, cause):
    outside = oprig.folder / "outside.bin"
    oprig.folder /= "model"
    oprig.folder.mkdir()
    for file in (outside, oprig.folder / "w.bin"):
        file.write_bytes(WEIGHTS.tobytes())
    (oprig.folder / "link").symlink_to(outside)
    (oprig.folder / "up").symlink_to("..")
    os.mkfifo(oprig.folder / "pipe")
    place = {key: value.replace("ABSOLUTE", str(outside)) for key, value in place.items()}
    message = refusal(oprig, external(**place))
    assert message.startswith("m.onnx: the tensor 'W': ") and cause in message


def test_damaged_models(oprig):
    whole = product().SerializeToString()
    assert "cannot read m.onnx" in refusal(oprig, None)
    assert "not an ONNX model" in refusal(oprig, b"")
    assert "not an ONNX model" in refusal(oprig, b"<html>Not found</html>")
    assert "Git LFS" in refusal(oprig, b"version https://git-lfs.github.com/spec/v1\n")
    assert "cut short" in refusal(oprig, whole[: len(whole) // 2])
    assert "names no opset" in refusal(oprig, whole[:-6])
    model = product()
    model.graph.initializer[0].raw_data = b"1234"
    assert "'W': it has 4 bytes" in refusal(oprig, model)
    model.graph.initializer[0].ClearField("raw_data")
    assert "'W': it has 0 bytes" in refusal(oprig, model)
    model.graph.initializer[0].dims[:] = [2**62, 8]
    assert "cannot have the shape" in refusal(oprig, model)
    cycle = "g (float[2] x) => (float[2] y) { a = Add (x, y)  y = Relu (a) }"
    assert "reads 'y', which is no input" in refusal(oprig, parse(cycle))
    twice = "g (float[2] x) => (float[2] y) { y = Abs (x)  y = Relu (x) }"
    assert "two tensors 'y'" in refusal(oprig, parse(twice))


def test_changed_bytes_never_end_in_a_crash(oprig):
    text = """g (float[1, 2, 4, 4] x) => (float[?, ?] y) {
        c = Conv <pads = [1, 1, 1, 1]> (x, W)
        s = Constant <value = int64[2] {8, -1}> ()
        r = Reshape (c, s)
        t = Transpose <perm = [1, 0]> (r)
        y = Concat <axis = 1> (t, t)
    }"""
    whole = parse(text, W=np.ones((2, 2, 1, 1), np.float32)).SerializeToString()
    rng, codes = random.Random(0), set()
    for n in range(3000 if os.environ.get("OPRIG_ALL") else 100):
        changed = bytearray(whole)
        changed[rng.randrange(len(whole))] = rng.choice([0, 1, 2, 7, 127, rng.randrange(256)])
        (oprig.folder / "m.onnx").write_bytes(changed)
        process = oprig.start("import", "m.onnx", "--weights", "--out", f"o{n}", errors="replace")
        codes.add(oprig.finish(process).code)
    assert codes == {0, 2}


def test_a_node_that_breaks_a_rule(oprig):
    text = "g (float[2, K] x) => (float[2, 6] y) { [fc] y = MatMul (x, W)  z = Relu (x) }"
    model = parse(text, W=WEIGHTS)
    assert "'fc' (MatMul): A has 4 columns, but B has 5" in refusal(oprig, model, "--dim", "K=4")
    made = Imported(oprig, model, "--dim", "K=4", "--skip-invalid")
    assert (made.counts, list(made.skipped)) == ([("Relu", 1)], ["MatMul"])


def test_sizes_and_inputs_must_fit(oprig):
    named = product("batch")
    assert "add --dim 'batch=N'" in refusal(oprig, named)
    assert "did you mean 'batch'" in refusal(oprig, named, "--dim", "bach=1")
    assert "whole numbers" in refusal(oprig, named, "--dim", "batch=-1")
    assert "twice" in refusal(oprig, named, "--dim", "batch=1", "--dim", "batch=2")
    assert "add --shape 'x=Nx5'" in refusal(oprig, product("?"))
    assert "declares 'x' as [?, 5]" in refusal(oprig, named, "--shape", "x=2x4")
    np.save(oprig.folder / "x.npy", np.zeros((3, 5)))
    assert "as float32, but it is float64" in refusal(oprig, named, "--input", "x.npy")
    np.save(oprig.folder / "x.npy", np.zeros((3, 5), np.float32))
    assert "'batch' is 2, but 3" in refusal(oprig, named, "--input", "x.npy", "--dim", "batch=2")


def test_a_failure_midway_leaves_nothing_and_a_folder_in_use_is_left_alone(oprig):
    text = """g (int64[20] i) => (float[20, 6] y) { j = Abs (i)  r = Gather (W, j)  y = Neg (r) }"""
    np.save(oprig.folder / "i.npy", np.arange(20))
    assert "'r' (Gather) cannot be computed" in refusal(
        oprig, parse(text, W=WEIGHTS), "--input=i.npy"
    )
    oprig.write("mine/m.yaml", "mine")
    run = oprig("import", "m.onnx", "--out", "mine")
    assert (run.code, (oprig.folder / "mine/m.yaml").read_text()) == (2, "mine")
