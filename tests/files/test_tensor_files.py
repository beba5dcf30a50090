""".npy files, and ONNX's tensors in each of their encodings."""

import io
import json

import numpy as np
import pytest

import onnx_bytes as pb
from runtimes import built


def npy(array, version=None):
    file = io.BytesIO()
    np.lib.format.write_array(file, array, version)
    return file.getvalue()


def copy_case(name, file, expected):
    return {
        "name": name,
        "op": "Identity",
        "opset": 25,
        "inputs": [{"file": file}],
        "outputs": [{"expected": expected}],
    }


def assert_all_pass(oprig, path, count):
    run = oprig("validate", path, "--jobs", "1")
    assert [r["case"] for r in run.results if r["status"] != "pass"] == [], run.out
    assert len(run.results) == count


def test_npy_files_of_each_type_order_version_and_shape(oprig):
    types = ["?", "i1", "u1"] + [
        o + t for o in "<>" for t in ["f2", "f4", "f8", "i2", "i4", "i8", "u2", "u4", "u8"]
    ]
    block = np.arange(24).reshape(2, 3, 4) * 5 % 7
    arrays = [(block.astype(t, order=o), None) for t in types for o in "CF"]
    arrays += [(block.astype(">f4", order="F"), (major, 0)) for major in (1, 2, 3)]
    for t in ("<f4", ">i8", "?"):
        arrays += [(np.ones(shape, t), None) for shape in [(), (0,), (2, 0, 3), (1, 1)]]
    files = [(npy(array, version), array) for array, version in arrays]
    plain = npy(np.float32([1, 2]))
    files += [
        (npy(np.zeros((2, 0), "f4")).replace(b"False", b"True "), np.zeros((2, 0), "f4")),
        (npy(np.uint8([0, 2, 255]).view("?")), np.array([False, True, True])),
        # As Python 2 and programs other than NumPy write them.
        (plain.replace(b"(2,), ", b"(2L,),"), np.float32([1, 2])),
        (plain.replace(b"'<f4'", b'"f4" '), np.float32([1, 2])),
    ]
    cases = []
    for i, (data, array) in enumerate(files):
        (oprig.folder / f"é {i}.NPY").write_bytes(data)
        values = {"dtype": array.dtype.name, "shape": array.shape, "values": array.ravel().tolist()}
        cases.append(copy_case(i, f"é {i}.NPY", values))
    assert_all_pass(oprig, oprig.write("c.yaml", json.dumps(cases)), len(files))


def test_a_tensor_too_large_to_be_copied(oprig):
    large = np.arange(5 << 20, dtype=np.int32)
    np.save(oprig.folder / "x.npy", large)
    # Seven bytes come before the elements, so that those are not aligned.
    (oprig.folder / "x.pb").write_bytes(
        pb.field(2, 6) + pb.field(9, large.tobytes()) + pb.field(1, large.size)
    )
    text = f"""
        - name: last
          op: Gather
          sweep: {{file: [x.npy, x.pb]}}
          inputs: [{{file: $file}}, {{values: [1, -1]}}]
          outputs: [{{expected: {{values: [1, {large[-1]}]}}}}]
    """
    assert_all_pass(oprig, oprig.write("c.yaml", text), 2)


PLAIN = npy(np.zeros(8, np.float32))
THREE = pb.head(pb.FLOAT, [3])

WRONG = [
    ("x.npy", npy(np.array([{}, None])), "holds Python objects"),
    ("x.npy", npy(np.zeros(2, "c8")), "type 'c8' is no float"),
    ("x.npy", npy(np.array(["a"])), "type 'U1' is no float"),
    ("x.npy", npy(np.zeros(2, [("shape", "f4")])), "no plain element type"),
    ("x.npy", b"PK\3\4" + PLAIN, "an .npz archive"),
    ("x.npz", b"PK\3\4", "save each array with numpy.save"),
    ("x.npy", b"version https://git-lfs.github.com/spec/v1\n", "git lfs pull"),
    ("x.npy", b"", "not a .npy file"),
    ("x.npy", PLAIN[:40], "header is damaged"),
    ("x.npy", PLAIN[:-1], "has 31 bytes of data, but float32[8] takes 32"),
    ("x.npy", PLAIN * 2, "bytes of data, but float32[8] takes 32"),
    ("x.npy", PLAIN.replace(b"Y\1", b"Y\4"), "version is 4"),
    ("x.npy", PLAIN.replace(b"False", b"true "), "header is damaged"),
    ("x.npy", PLAIN.replace(b"(8,), }" + b" " * 9, b"(9999999999,), }"), "above the limit"),
    ("x.pb", b"", "no element type"),
    ("x.pb", PLAIN, "not an ONNX tensor"),
    ("x.pb", THREE + pb.field(9, pb.FLOATS[:8]), "has 8 bytes, but float32[3] takes 12"),
    ("x.pb", THREE + pb.packed(7, [1, 2, 3]), "float32[3]"),
    ("x.pb", pb.head(2, [1]) + pb.field(5, 300), "uint8 has the value 300"),
    ("x.pb", pb.head(9, [2]) + pb.field(9, b"\1\xff"), "neither 0 nor 1"),
    ("x.pb", pb.head(pb.STRING, [1]), "strings are out of scope"),
    ("x.pb", THREE + pb.external(location="lost.bin"), "external data 'lost.bin'"),
    ("x.pb", THREE + pb.external(location="../data.bin"), "outside the model's folder"),
    ("x.pb", THREE + pb.external(location="data.bin", offset=4), "pass the end of 'data.bin'"),
    ("x.pb", THREE + pb.external(location="data.bin", length=8), "has 8 bytes"),
]


@pytest.mark.parametrize(("name", "data", "message"), WRONG, ids=[w[2] for w in WRONG])
def test_a_wrong_tensor_file_is_named_with_the_cause(oprig, name, data, message):
    (oprig.folder / name).write_bytes(data)
    (oprig.folder / "data.bin").write_bytes(pb.FLOATS)
    case = oprig.write("c.yaml", f"- {{name: c, op: Identity, inputs: [{{file: {name}}}]}}")
    listing = oprig("list", case)
    assert listing.code == 2
    assert listing.err.startswith("c.yaml:1:43: ")
    assert name in listing.err
    assert message in listing.err


def test_each_encoding_in_a_pb_file(oprig):
    (oprig.folder / "data.bin").write_bytes(pb.FLOATS)
    cases = []
    for name, (dtype, tensor, values) in pb.ENCODINGS.items():
        (oprig.folder / f"{name}.pb").write_bytes(tensor)
        expected = {"dtype": dtype, "shape": np.shape(values), "values": values}
        cases.append(copy_case(name, f"{name}.pb", expected))
    assert_all_pass(oprig, oprig.write("c.yaml", json.dumps(cases)), len(cases))


def raw(array):
    dtype = {"float32": pb.FLOAT, "int64": pb.INT64}[array.dtype.name]
    return pb.head(dtype, array.shape) + pb.field(9, array.tobytes())


def write_folder(oprig, name, model, **tensors):
    data_set = oprig.folder / "suite" / name / "test_data_set_0"
    data_set.mkdir(parents=True)
    (data_set.parent / "model.onnx").write_bytes(model)
    for folder in (data_set, data_set.parent):
        (folder / "data.bin").write_bytes(pb.FLOATS)
    for file, tensor in tensors.items():
        (data_set / f"{file}.pb").write_bytes(tensor)


def test_each_encoding_in_a_test_folder(oprig):
    for name, (attribute, array) in pb.CONSTANTS.items():
        write_folder(oprig, name, pb.constant_model(attribute), output_0=raw(array))
    for name in ("external", "external_part", "external_rest", "float_data_unpacked", "scalar"):
        _, tensor, values = pb.ENCODINGS[name]
        negated = raw(-np.float32(values))
        write_folder(oprig, f"in_{name}", pb.model("Neg", ["x"]), input_0=tensor, output_0=negated)
        model = pb.model("Neg", ["x"], pb.field(5, tensor + pb.field(8, "x")))
        write_folder(oprig, f"initialiser_{name}", model, output_0=negated)
    assert_all_pass(oprig, "suite", len(pb.CONSTANTS) + 10)


def test_a_test_folder_that_git_lfs_has_not_filled(oprig):
    write_folder(oprig, "zoo", b"version https://git-lfs.github.com/spec/v1\n")
    run = oprig("validate", "suite")
    assert run.statuses == ["invalid"]
    assert "model.onnx: this is a Git LFS pointer" in run.results[0]["diagnosis"][0]


def test_a_device_gets_a_models_external_data(oprig):
    weight = pb.field(5, pb.ENCODINGS["external_rest"][1] + pb.field(8, "w"))
    model = pb.model("Mul", ["x", "w"], weight)
    write_folder(oprig, "scale", model, input_0=pb.tensor([4, 5]))
    assert oprig("run", "suite", "--device", built("onnxruntime")).statuses == ["pass"]


def test_import_reads_each_form_of_a_constant(oprig):
    (oprig.folder / "data.bin").write_bytes(pb.FLOATS)
    for name, (attribute, array) in pb.CONSTANTS.items():
        if array.dtype != np.float32:
            continue
        constant = pb.field(2, "w") + pb.field(4, "Constant") + attribute
        mul = pb.field(1, "x") + pb.field(1, "w") + pb.field(2, "y") + pb.field(4, "Mul")
        graph = pb.field(1, constant) + pb.field(1, mul)
        graph += pb.field(11, pb.value("x", dims=[1])) + pb.field(12, pb.value("y"))
        (oprig.folder / "m.onnx").write_bytes(pb.field(7, graph) + pb.field(8, pb.field(2, 14)))
        np.save(oprig.folder / "x.npy", np.float32([2]))
        made = oprig("import", "m.onnx", "--input", "x.npy", "--out", name)
        assert made.code == 0, made.err
        assert oprig("export", name, "--out", f"{name}-out").code == 0
        product = np.load(oprig.folder / f"{name}-out/test_data_set_0/output_0.npy")
        assert np.array_equal(product, np.float32([2]) * array), name
