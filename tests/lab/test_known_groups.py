"""Groups of known issues, which share their conditions."""

import json

import pytest

ENTRY = {"reason": "It crashes", "status": "crash", "cases": "copy/c/n=13"}


def run_with(oprig, entries):
    oprig.write("known.yaml", json.dumps({"known_issues": {"dut": entries}}))
    device = oprig.device(fault="crash")
    return oprig("run", oprig.copies("[13]"), *device, "--known", "known.yaml")


@pytest.mark.parametrize(
    ("outer", "inner", "own", "code"),
    [
        ({"versions": ">=0"}, {"versions": "<99"}, {}, 0),
        ({"versions": ">=99"}, {"versions": ">=0"}, {}, 1),
        ({"versions": ">=0"}, {"versions": ">=99"}, {}, 1),
        ({"versions": ">=0"}, {}, {"versions": ">=99"}, 1),
        ({"details": {"chip": "none"}}, {"versions": ">=0"}, {}, 1),
    ],
)
def test_an_entry_needs_the_conditions_of_all_its_groups(oprig, outer, inner, own, code):
    run = run_with(oprig, [{**outer, "issues": [{**inner, "issues": [ENTRY | own]}]}])
    assert (run.statuses, run.code) == (["crash"], code), run.out


def test_a_groups_conditions_end_with_it(oprig):
    assert run_with(oprig, [{"versions": ">=99", "issues": [ENTRY]}, ENTRY]).code == 0


def test_a_group_has_only_conditions(oprig):
    run = run_with(oprig, [{"status": "crash", "issues": [ENTRY]}])
    assert run.code == 2
    assert "a group of known issues" in run.err
