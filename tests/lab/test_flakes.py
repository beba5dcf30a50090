"""What a second look at a failure shows; --repeat and --time."""

import shlex

import pytest
from boards import board, by_length, lengths, runs, unusual


def test_a_mismatch_that_does_not_come_back_is_flaky(oprig):
    run = oprig("run", lengths(oprig, 4), *board(oprig, wrong_once=[2], wrong=[4]), "--jobs", 1)
    assert (unusual(run), run.code) == ({2: "flaky", 4: "mismatch"}, 1)
    flake = by_length(run)[2]
    assert flake["diagnosis"][-1] == "mismatch at first, but right in a fresh worker"
    assert "after" not in flake


def test_a_fault_of_a_cases_second_run_is_no_flake(oprig):
    run = oprig("run", oprig.copies("[9]"), *board(oprig, wrong_later=[9]))
    assert run.statuses == ["mismatch"]


def test_a_failure_that_needs_an_earlier_case_names_it(oprig):
    run = oprig("run", lengths(oprig, 8), *board(oprig, after=[3, 7]), "--jobs=1", "--out=o")
    assert unusual(run) == {7: "flaky"}
    victim = by_length(run)[7]
    assert victim["after"] == ["copy/c/n=3"]
    assert "earlier_case" in victim["causes"]
    assert "it needs an earlier case: it fails each time that copy/c/n=3 has run" in run.out
    for command in (shlex.split(victim["rerun"])[1:], ["run", "--rerun-failed", "o"]):
        assert oprig(*command, "--no-retry").statuses == ["pass", "mismatch"]


def test_repeat_compares_the_bits_of_each_run(oprig):
    command = ["run", lengths(oprig, 3), *board(oprig, wrong_later=[2]), "--probes", "random"]
    assert oprig(*command).code == 0
    run = oprig(*command, "--repeat", 4)
    assert unusual(run) == {2: "flaky"}
    assert by_length(run)[2]["causes"] == ["unsteady"]
    assert "run 2 on the same build and data gave other bits in 2 of 2 elements" in run.out
    assert runs(oprig).count(3) == 1 + 4


def test_timing_keeps_the_phases_apart(oprig):
    device = board(oprig, sleep=0.01, copy=0.004, clock={"1": 0.002})
    run = oprig("run", lengths(oprig, 2), *device, "--time", "--probes", "random")
    timing = by_length(run)[1]["timing"]
    assert timing["device"] == pytest.approx({"median": 0.002, "spread": 0})
    assert "device" not in by_length(run)[2]["timing"]
    assert timing["run"]["median"] >= 0.006 and timing["transfer"]["median"] >= 0.004
    # The one that is judged, the warm-up, and the one that releases.
    assert runs(oprig).count(1) == 1 + 3 + timing["runs"] + 1
    assert "by the device's clock 2 ms" in run.out
    assert run.report["run"]["jobs"] == 1


def test_devices_share_each_reference(oprig):
    board(oprig)
    devices = ["--devices", "lab.yaml", "--device", "npu,xnnpack,onednn"]
    cases = oprig.write("a.yaml", "- {name: c, op: Identity, inputs: [{shape: [64]}]}")
    run = oprig("run", cases, *devices)
    assert [result["times"]["reference"] > 0 for result in run.results] == [True, False, False]
