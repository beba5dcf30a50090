"""Each declaration admits the arithmetic that it names, from a bridge or from a device file."""

import pytest

from rounding import device, gemm, run_on

TANH = "- {name: c, op: Tanh, inputs: [{shape: [2000]}]}"
ADD = "- {name: c, op: Add, inputs: [{shape: [2000]}, {shape: [2000]}]}"
HALF_ADD = ADD.replace("[2000]", "[2000], dtype: float16")
QUANTISED = """
    - {name: c, op: Tanh, inputs: [{dtype: int8, quant: auto, data: every}],
       outputs: [{dtype: int8, quant: auto}]}
"""
CONV = """
    - name: c
      op: Conv
      sweep: {C: [1, 3, 64, 512], H: [3, 14]}
      inputs: {X: {shape: [3, $C, $H, 20]}, W: {shape: [8, $C, 3, 3], const: true}}
"""


@pytest.mark.parametrize(
    ("numerics", "options", "case"),
    [
        ({"operands": "tf32"}, {"product": "tf32"}, gemm(32, 64, 32)),
        ({"compute": "float16"}, {"habits": "fp16"}, ADD),
        ({"accumulate": "float16"}, {"product": "half"}, gemm(32, 64, 32)),
        ({"rounding": "truncate"}, {"product": "truncating"}, gemm(32, 2048, 32)),
        ({"store": "truncate"}, {"habits": "chop"}, HALF_ADD),
        ({"flush_subnormals": True}, {"habits": "flush"}, ADD),
        ({"nan": False}, {"habits": "no_nan"}, ADD),
        ({"inf": False}, {"habits": "no_inf"}, ADD),
        ({"function_ulps": 4000}, {"habits": "table"}, TANH),
        ({"function_error": 1e-4}, {"habits": "table"}, TANH),
        ({"requantise": "twice"}, {"requantise": "twice"}, QUANTISED),
        ({"requantise": "truncate"}, {"requantise": "truncate"}, QUANTISED),
        ({"requantise_error": 0.25}, {"requantise": "coarse"}, QUANTISED),
    ],
    ids=lambda value: "" if isinstance(value, str) else "-".join(map(str, *value.items())),
)
def test_a_declaration_admits_its_arithmetic_and_not_a_fault(oprig, numerics, options, case):
    devices = {
        "undeclared": device(**options),
        "bridge": device(numerics, **options),
        "file": device(keys={"numerics": numerics}, **options),
        "faulty": device(numerics, factor=1.03, **options),
    }
    run = run_on(oprig, case, devices)
    assert run.statuses == ["mismatch", "pass", "pass", "mismatch"], run.out
    assert [result["numerics"] for result in run.results[1:3]] == [numerics] * 2


@pytest.mark.parametrize("tile", [2, 4, 6])
def test_winograd_passes_when_declared_and_a_scale_error_still_fails(oprig, tile):
    devices = {
        "bridge": device({"winograd": tile}, tile=tile),
        "file": device(keys={"numerics": {"Conv": {"winograd": tile}}}, tile=tile),
        "scaled": device({"winograd": tile}, tile=tile, factor=1.001),
    }
    run = run_on(oprig, CONV, devices)
    assert run.statuses == ["pass", "pass", "mismatch"] * 8, run.out
    assert max(result["figures"]["bound_used"] for result in run.results[::3]) < 0.5
    assert {result["probe"] for result in run.results[2::3]} == {"random"}


@pytest.mark.parametrize("tile", [2, 4, 6])
def test_winograd_fails_when_not_declared(oprig, tile):
    run = run_on(oprig, CONV, {"d": device(tile=tile)}, "--filter", "*C=3,H=14")
    assert run.statuses == ["mismatch"]


def test_a_device_file_overrides_its_bridge_by_op_and_by_type(oprig):
    rules = {"nan": True, "Tanh": {"function_ulps": 9}, "float16": {"Neg": {"inf": False}}}
    case = """
        - {name: c, op: $op, sweep: {op: [Neg, Tanh], type: [float16, float32]},
           inputs: [{shape: [9], dtype: $type}]}
    """
    run = run_on(oprig, case, {"d": device({"nan": False}, {"numerics": rules})})
    assert {result["case"]: result["numerics"] for result in run.results} == {
        "c/c/op=Neg,type=float16": {"inf": False},
        "c/c/op=Neg,type=float32": {},
        "c/c/op=Tanh,type=float16": {"function_ulps": 9},
        "c/c/op=Tanh,type=float32": {"function_ulps": 9},
    }


@pytest.mark.parametrize(
    ("numerics", "message"),
    [
        ({"winograd": 3}, "expected a tile of 2, 4 or 6, not '3'"),
        ({"acumulate": "float16"}, "no key 'acumulate' (did you mean 'accumulate'?)"),
        ({"operands": "int8"}, "'int8' is no float format"),
        ({"function_error": -1}, "expected a number of 0 or more"),
    ],
)
def test_a_bad_declaration_is_named(oprig, numerics, message):
    in_file = run_on(oprig, TANH, {"d": device(keys={"numerics": numerics})})
    assert in_file.code == 2
    assert message in in_file.err
    in_bridge = run_on(oprig, TANH, {"d": device(numerics)})
    assert in_bridge.statuses == ["error"]
    assert message in in_bridge.out


def test_a_declaration_that_is_no_plain_value_is_named(oprig):
    run = run_on(oprig, TANH, {"d": device({"compute": ["float16"]})})
    assert run.statuses == ["error"]
    assert "numerics 'compute' is a word, a finite number or a bool" in run.out
