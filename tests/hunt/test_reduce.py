import math

import pytest
from planted import planted, written

from runtimes import built


def reduce(oprig, faults, case, *more, **keys):
    path = oprig.write("c.yaml", "- {name: c, " + case + "}")
    device = planted(oprig, faults, **keys)
    run = oprig("reduce", path, *device, "--out", "out", *more)
    assert run.code == 1, run.out + run.err
    [result] = run.results
    return written(oprig, run)["c/c"], result


def test_it_says_which_attributes_a_fault_needs(oprig):
    case, result = reduce(
        oprig,
        "pads",
        """op: MaxPool, inputs: {X: {shape: [2, 5, 17, 12]}}, attrs: {kernel_shape: [3, 4],
           strides: [2, 1], dilations: [1, 2], pads: [1, 2, 1, 0], ceil_mode: 1,
           storage_order: 0}""",
    )
    assert result["diagnosis"][-1].startswith("needs ceil_mode = 1, uneven pads")
    assert sorted(case["attrs"]) == ["ceil_mode", "kernel_shape", "pads"]
    assert case["inputs"]["X"]["shape"] == [1, 1, 2]
    again = oprig("run", "out/reduced.yaml", *planted(oprig, "pads"))
    assert again.statuses == ["mismatch"]
    assert oprig("run", "out/reduced.yaml", *planted(oprig, "")).statuses == ["pass"]


def test_it_keeps_the_one_value_that_matters(oprig):
    values = [5] * 700 + [3_000_000_123] + [-7] * 299
    inputs = f"[{{shape: [10, 4, 25], dtype: int64, values: {values}}}]"
    case, result = reduce(oprig, "bit31", f"op: Abs, inputs: {inputs}")
    assert case["inputs"]["X"] == {"shape": [], "dtype": "int64", "values": 3_000_000_000}
    assert result["diagnosis"][-1] == "needs int64 and 3000000000 in X"


def test_it_does_not_slip_to_another_kind_of_failure(oprig):
    inputs = f"[{{values: [.nan{', -1' * 20}]}}]"
    case, _ = reduce(oprig, "nan tail", f"op: Abs, inputs: {inputs}")
    assert str(case["inputs"]["X"]["values"]) == "nan"
    case, _ = reduce(oprig, "nan tail", "op: Abs, inputs: [{shape: [40], data: {constant: -2}}]")
    assert case["inputs"]["X"]["values"] == [0] * 8 + [-1]
    assert "nan" in (oprig.folder / "out/earlier/1/reduced.yaml").read_text()


@pytest.mark.parametrize(
    ("fault", "status", "given", "shape"),
    [
        ("crash", "crash", "shape: [3, 0, 4]", [0]),
        ("error", "error", "shape: [2, 3, 4, 5], dtype: int64", [1, 1, 1, 1]),
        ("hang", "timeout", "shape: [1, 6]", [1, 5]),
        ("flaky", "flaky", "shape: [50]", [3]),
    ],
)
def test_it_reduces_any_failure(oprig, fault, status, given, shape):
    case, result = reduce(oprig, fault, f"op: Neg, inputs: [{{{given}}}]", timeout={"run": 2})
    assert result["status"] == status
    assert case["inputs"]["X"]["shape"] == shape or (fault == "flaky" and "77" in str(result))


def test_a_chain_loses_the_nodes_that_are_right(oprig):
    case, _ = reduce(
        oprig,
        "tail",
        """inputs: {A: {shape: [4, 6]}, B: {shape: [6], const: true}}, nodes: [
           {op: Add, inputs: [A, B], outputs: [T]}, {op: Neg, inputs: [T], outputs: [U]},
           {op: Abs, inputs: [U], outputs: [V]}, {op: Neg, inputs: [V], outputs: [Y]}]""",
    )
    assert case["op"] == "Abs"
    assert len(case["inputs"]["X"]["values"]) <= 12


def test_a_quantised_fault_keeps_only_the_quantisation_that_it_needs(oprig):
    case, result = reduce(
        oprig,
        "wraps",
        """op: Add, outputs: {C: {dtype: int8, quant: {scale: 0.01}}}, inputs: {
           A: {shape: [3, 9], dtype: int8, quant: auto},
           B: {shape: [9], dtype: int8, quant: auto}}""",
    )
    assert "quantised" in result["diagnosis"][-1]
    assert "quant" in case["outputs"]["C"]
    assert [(sorted(x), x["shape"]) for x in case["inputs"].values()] == [
        (["shape", "values"], [])
    ] * 2


def test_a_fault_of_dynamic_shapes_keeps_two_sizes(oprig):
    text = "op: Neg, dynamic: {S: [4, 30, 9, 17]}, inputs: [{shape: [3, $S]}]"
    case, _ = reduce(oprig, "stale", text)
    assert case["dynamic"] == {"S": [2, 1]}


def test_a_slow_device_gets_as_far_as_the_budget_goes(oprig):
    text = "op: Neg, inputs: [{shape: [300, 50, 7]}]"
    case, result = reduce(oprig, "slow long", text, "--budget", "12s")
    assert result["diagnosis"][-1].startswith("the time ran out")
    assert math.prod(case["inputs"]["X"]["shape"]) <= 300 * 50 * 7


def test_a_report_gives_the_device_and_the_data(oprig):
    path = oprig.write("c.yaml", "- {name: c, op: Abs, inputs: [{shape: [64]}]}")
    oprig("run", path, *planted(oprig, "nan"), "--seed", 5, "--out", "night")
    run = oprig("reduce", "night", "c/c")
    assert run.statuses == ["mismatch"]
    assert run.results[0]["diagnosis"][-1] == "needs nan in X"


def test_a_case_that_passes_is_left_alone(oprig):
    path = oprig.write("c.yaml", "- {name: c, op: Abs, inputs: [{shape: [4]}]}")
    run = oprig("reduce", path, *planted(oprig, ""))
    assert (run.code, run.results) == (0, [])
    assert "c/c: pass, so there is nothing to reduce" in run.out
    lacking = oprig("reduce", path)
    assert lacking.code == 2
    assert "needs a --device" in lacking.err


def test_it_follows_the_sizes_that_an_op_ties_together(oprig):
    """ONNX Runtime's GRU turns a NaN into a number where it has a bias."""
    case = """
        - name: c
          op: GRU
          attrs: {hidden_size: 5, direction: bidirectional}
          inputs:
            X: {shape: [4, 3, 7], data: {constant: .nan}}
            W: {shape: [2, 15, 7]}
            R: {shape: [2, 15, 5]}
            B: {shape: [2, 30]}
    """
    run = oprig("reduce", oprig.write("c.yaml", case), "--device", built("onnxruntime"))
    inputs = written(oprig, run)["c/c"]["inputs"]
    assert [inputs[name]["shape"][1:] for name in "XWRB"] == [[1, 1], [3, 1], [3, 1], [6]]
