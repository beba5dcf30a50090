"""An elementwise case that is large enough to be judged in pieces."""

import os

import pytest

from rounding import device, run_on

CASE = "- {name: c, op: %s, inputs: [{shape: [4100, 4100]}]}"


def test_every_piece_is_judged(oprig):
    run = run_on(oprig, CASE % "Tanh", {"d": device()}, "--probes", "random")
    (result,) = run.results
    assert result["status"] == "pass"
    assert result["figures"]["elements"] == 4100 * 4100
    assert 0 < result["figures"]["max_ulp"] < 8


@pytest.mark.skipif(not os.environ.get("OPRIG_ALL"), reason="it takes seconds; set OPRIG_ALL")
def test_a_fault_is_placed_in_the_whole_output(oprig):
    run = run_on(oprig, CASE % "Neg", {"d": device(edge=1)}, "--probes", "random")
    (result,) = run.results
    assert (result["status"], result["figures"]["wrong"]) == ("mismatch", 4100)
    assert "4099" in " ".join(result["diagnosis"])
