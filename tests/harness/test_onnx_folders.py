"""Folders in the ONNX test layout."""

import pytest

from onnx_bytes import INT64, STRING, field, model, tensor, value


def write_folder(oprig, name, model_bytes, *data_sets):
    folder = oprig.folder / name
    folder.mkdir(parents=True)
    (folder / "model.onnx").write_bytes(model_bytes)
    for i, (x, y) in enumerate(data_sets):
        (folder / f"test_data_set_{i}").mkdir()
        (folder / f"test_data_set_{i}/input_0.pb").write_bytes(x)
        (folder / f"test_data_set_{i}/output_0.pb").write_bytes(y)


def write_case(oprig, model_bytes, **files):
    write_folder(oprig, "case", model_bytes)
    (oprig.folder / "case/test_data_set_0").mkdir()
    for name, data in files.items():
        (oprig.folder / f"case/test_data_set_0/{name}.pb").write_bytes(data)
    return "case"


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


def test_a_sparse_initialiser(oprig):
    indices = field(1, 1) + field(2, INT64) + field(7, 1)
    sparse = field(15, field(1, tensor([5], "w")) + field(2, indices) + field(3, 2))
    add = model("Add", ["x", "w"], sparse)
    case = write_case(oprig, add, input_0=tensor([1, 2]), output_0=tensor([1, 7]))
    assert oprig("validate", case).statuses == ["pass"]


@pytest.mark.parametrize(
    ("inputs", "difference"),
    [
        ([tensor([2])], 8),
        ([tensor([1]), tensor([2])], -1),
        ([tensor([1], "x"), tensor([2], "w")], 1),
        ([tensor([1], "first"), tensor([2], "w")], -1),
    ],
)
def test_a_file_overrides_an_initialiser(oprig, inputs, difference):
    sub = model("Sub", ["w", "x"], field(5, tensor([10], "w")), [value("w"), value("x")])
    files = {f"input_{i}": data for i, data in enumerate(inputs)}
    case = write_case(oprig, sub, **files, output_0=tensor([difference]))
    assert oprig("validate", case).statuses == ["pass"]


def test_a_device_is_fed_what_overrides_an_initialiser(oprig):
    copy = model("Identity", ["x"], field(5, tensor([10], "x")))
    run = oprig("run", write_case(oprig, copy, input_0=tensor([1])), *oprig.device())
    assert run.statuses == ["pass"]


ALPHA = field(5, field(1, "alpha") + field(20, 1))


@pytest.mark.parametrize(
    ("changes", "extra", "words"),
    [
        ({}, "input_1", "input_1.pb is left over"),
        ({}, "input_7", "input_7.pb is left over"),
        ({}, "output_1", "output_1.pb is left over"),
        ({"declared": [value("x"), value("z")]}, "output_0", "has no file for 'z'"),
        ({"declared": [value("x", INT64)]}, "output_0", "'x' as int64, but it is float32"),
        ({"declared": [value("x", dims=[3])]}, "output_0", "'x' as [3], but it is [2]"),
        ({"declared": [value("x", dims=["N", 2])]}, "output_0", "'x' as [?, 2], but it is [2]"),
        ({"output": value("y", INT64)}, "output_0", "'y' as int64, but it is float32"),
        ({"output": value("y", dims=[])}, "output_0", "'y' as [], but it is [2]"),
        ({"attributes": ALPHA * 2}, "output_0", "the attribute 'alpha' twice"),
    ],
)
def test_a_folder_that_contradicts_itself_is_not_the_devices_fault(oprig, changes, extra, words):
    files = {"input_0": tensor([1, 2]), extra: tensor([1, 2])}
    case = write_case(oprig, model("Identity", ["x"], **changes), **files)
    run = oprig("run", case, *oprig.device())
    assert run.statuses == ["invalid"]
    assert words in run.results[0]["diagnosis"][0]


def test_a_symbolic_dimension_takes_any_length(oprig):
    copy = model("Identity", ["x"], declared=[value("x", dims=["N"])], output=value("y", 0, [-1]))
    write_folder(oprig, "copy", copy, (tensor([1]),) * 2, (tensor([1, 2]),) * 2)
    assert oprig("validate", "copy").statuses == ["pass"]


def test_a_declared_shape_may_be_the_other_reading_of_an_open_case(oprig):
    lists = (
        field(5, field(1, name) + field(8, 3) + field(20, 7))
        for name in ("kernel_shape", "strides")
    )
    pool = model("MaxPool", ["x"], output=value("y", dims=[1, 1, 1]), attributes=b"".join(lists))
    leading = field(1, 1) * 2
    write_folder(oprig, "pool", pool, (leading + tensor([1, 2]), leading + tensor([2])))
    assert oprig("validate", "pool").statuses == ["inconclusive"]
