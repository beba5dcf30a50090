"""`oprig certify` on sound bridges, and on one flaw at a time."""

import re

import pytest

from flawed import flawed
from runtimes import built

CASES = """
    - {name: neg, op: Neg, sweep: {n: [31, 32, 33, 34, 35, 36, 37, 38, 39, 40, 41, 42]},
       inputs: [{shape: [$n]}]}
    - {name: tanh, op: Tanh, sweep: {n: [64, 65, 66, 67, 68, 69, 70, 71]},
       inputs: [{shape: [$n], data: {uniform: [1, 2]}}]}
    - {name: half, op: Tanh, inputs: [{shape: [9], dtype: float64, data: {uniform: [1, 2]}}]}
    - {name: abs, op: Abs, sweep: {n: [1, 2, 3, 4, 5, 6, 7, 8]}, inputs: [{shape: [$n]}]}
"""


def certify(oprig, flaw, cases=CASES):
    return oprig("certify", oprig.write("c.yaml", cases), *flawed(oprig, flaw))


def failed(run):
    return re.findall(r"^FAIL +(\w+)", run.out, re.MULTILINE)


def test_a_sound_bridge_passes(oprig):
    run = certify(oprig, "none")
    assert (run.code, failed(run)) == (0, []), run.out
    assert "Tanh\n  types        float32, float64\n" in run.out
    assert "Refused, or never judged: Abs\n" in run.out
    assert "2 of 3 ops work" in run.out


@pytest.mark.parametrize(
    ("flaw", "check", "words"),
    [
        ("any_option", "protocol", "an option that it does not know"),
        ("any_domain", "refusals", "is not refused: it runs"),
        ("no_reason", "refusals", "refused with no reason"),
        ("fails_for_refusal", "refusals", "Abs fails whenever it is not refused"),
        ("random", "repeatability", "a second run of one build gives other bits"),
        ("state", "state", "other bits after other cases"),
        ("wrong_later", "state", "right in a fresh worker"),
        ("noise", "repeatability", "in other bits each time"),
        ("files_on_refusal", "leaks", "open files for each build"),
        ("memory", "leaks", "bytes for each build"),
        ("files", "leaks", "open files for each build"),
        ("threads", "leaks", "threads for each build"),
        ("overdeclared", "numerics", "'compute' is declared, but none of 21 cases"),
    ],
)
def test_each_flaw_fails_its_check(oprig, flaw, check, words):
    run = certify(oprig, flaw)
    assert run.code == 1
    assert check in failed(run), run.out
    assert words in run.out
    # Results that vary fail all that compares them.
    assert set(failed(run)) <= {check, "state", "repeatability"}


def test_arithmetic_that_is_not_declared_fails(oprig):
    exact = "    - {name: one, op: MatMul, inputs: [{values: [[1, 2]]}, {values: [[3], [4]]}]}\n"
    run = certify(oprig, "undeclared", CASES + exact)
    assert (run.code, failed(run)) == (1, ["numerics"]), run.out
    assert "12 of 12 cases of Neg in float32 are coarser than is declared" in run.out
    assert "Neg\n  never right  float32\n" in run.out


def test_a_device_that_cannot_start_is_the_labs_fault(oprig):
    run = oprig("certify", "smoke", *oprig.device(fault="no_board"))
    assert run.code == 3
    assert "no board answers" in run.out


@pytest.mark.parametrize("bridge", ["onednn", "xnnpack", "onnxruntime"])
def test_the_shipped_bridges_pass(oprig, bridge):
    run = oprig("certify", "smoke", "--device", built(bridge))
    assert run.code == 0, run.out
