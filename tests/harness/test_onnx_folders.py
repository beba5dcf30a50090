"""The files are encoded here by hand, so that they owe nothing to oprig's own writer."""

import numpy as np
import pytest

FLOAT, INT64, STRING, FLOAT16 = 1, 7, 8, 10


def varint(n):
    n &= (1 << 64) - 1
    return bytes([n]) if n < 128 else bytes([n & 127 | 128]) + varint(n >> 7)


def field(number, value):
    if isinstance(value, int):
        return varint(number << 3) + varint(value)
    data = value.encode() if isinstance(value, str) else value
    return varint(number << 3 | 2) + varint(len(data)) + data


def tensor(values, name=""):
    return (
        field(1, len(values))
        + field(2, FLOAT)
        + field(8, name)
        + field(9, np.float32(values).tobytes())
    )


def model(op, inputs, initialiser=b""):
    def value(name):
        return field(1, name) + field(2, field(1, field(1, FLOAT)))

    node = b"".join(field(1, name) for name in inputs) + field(2, "y") + field(4, op)
    graph = field(1, node) + field(11, value("x")) + field(12, value("y")) + initialiser
    return field(1, 8) + field(7, graph) + field(8, field(2, 14))


def write_folder(oprig, name, model_bytes, *data_sets):
    folder = oprig.folder / name
    folder.mkdir(parents=True)
    (folder / "model.onnx").write_bytes(model_bytes)
    for i, (x, y) in enumerate(data_sets):
        (folder / f"test_data_set_{i}").mkdir()
        (folder / f"test_data_set_{i}/input_0.pb").write_bytes(x)
        (folder / f"test_data_set_{i}/output_0.pb").write_bytes(y)


def test_a_folder_of_folders(oprig):
    scale = model("Mul", ["x", "w"], field(5, tensor([2], "w")))
    right, wrong = (tensor([1, 2]), tensor([2, 4])), (tensor([3]), tensor([7]))
    write_folder(oprig, "suite/a_right", scale, right)
    write_folder(oprig, "suite/b_second_set_wrong", scale, right, wrong)
    write_folder(oprig, "suite/c_damaged", b"\xff" * 20, right)
    write_folder(oprig, "suite/d_unknown_op", model("Frobnicate", ["x"]), right)
    write_folder(oprig, "suite/e_strings", scale, (field(2, STRING), b""))
    write_folder(oprig, "suite/f_no_data", scale)
    run = oprig("validate", "suite")
    assert run.results[0]["case"] == "a_right"
    assert run.statuses == ["pass", "invalid", "invalid", "unsupported", "unsupported", "invalid"]
    assert run.results[1]["probe"] == "test_data_set_1"
    assert "model.onnx: this is not an ONNX model" in run.results[2]["diagnosis"][0]
    assert oprig("list", "suite/a_right/").out == "a_right\n"


def test_a_run_is_judged_by_the_reference_and_not_by_stored_outputs(oprig):
    write_folder(oprig, "copy", model("Identity", ["x"]), (tensor([1, 2]), tensor([9, 9])))
    assert oprig("run", "copy", *oprig.device()).statuses == ["pass"]


@pytest.mark.parametrize(
    ("encoded", "values"),
    [
        (tensor([1.5, -2]), "[1.5, -2]"),
        (field(1, 2) + field(2, FLOAT) + field(4, np.float32([1.5, -2]).tobytes()), "[1.5, -2]"),
        (field(1, 2) + field(2, FLOAT16) + field(5, 0x3E00) + field(5, 0xC000), "[1.5, -2]"),
        (field(1, 2) + field(2, INT64) + field(7, -5) + field(7, 2**53 + 1), f"[-5, {2**53 + 1}]"),
    ],
)
def test_pb_files_in_a_case(oprig, encoded, values):
    (oprig.folder / "x.pb").write_bytes(encoded)
    text = f"""
        - {{name: c, op: Identity, inputs: [{{file: x.pb}}],
           outputs: [{{expected: {{values: {values}}}}}]}}
    """
    assert oprig("validate", oprig.write("c.yaml", text)).statuses == ["pass"]
