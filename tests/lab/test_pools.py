"""Pools of boards, their health, and the locks on them."""

import json
import shlex

import pytest
from boards import board, by_length, habits, lengths, pool, runs, unusual

from program import wait_until

REVIVE = ["sh", "-c", 'echo >> "$0.revived"; rm "$0.dead"', "{host}"]
SLOW = {"sleep": 0.02}


def units(run):
    return {unit["name"]: unit for unit in run.report["devices"][0]["units"]}


def test_a_weak_board_is_named_and_a_common_fault_is_not_its(oprig):
    device = pool(oprig, b1={"wrong": [1]}, b2={"wrong": [1, 2]})
    run = oprig("run", lengths(oprig, 3), *device, "--each-unit", "--probes", "random")
    assert [(r["device"], r["status"]) for r in run.results[2:4]] == [
        ("npu@b1", "pass"),
        ("npu@b2", "mismatch"),
    ]

    habits(oprig, "b1", wrong=[1], **SLOW)
    habits(oprig, "b2", wrong=list(range(1, 41)))
    run = oprig("run", lengths(oprig, 40), *device, "--probes", "random", "--out", "night")
    common, *others = run.results
    assert common["status"] == "mismatch" and "weak_unit" not in common["causes"]
    assert {(r["unit"], r["status"], "weak_unit" in r["causes"]) for r in others} == {
        ("b1", "pass", False),
        ("b2", "mismatch", True),
    }
    assert "WEAK UNIT b2 of npu" in run.out and "WEAK UNIT b1" not in run.out
    weak = next(result for result in others if result["unit"] == "b2")
    assert oprig(*shlex.split(weak["rerun"])[1:]).statuses == ["mismatch"]
    again = oprig("run", "--rerun-failed", "night", "--filter", weak["case"])
    assert [(r["status"], r["unit"]) for r in again.results] == [("mismatch", "b2")]
    assert oprig("draft", "night").out.count('- "copy/') == 1


def test_the_work_of_a_dead_board_moves_to_the_others(oprig):
    everything = list(range(1, 31))
    device = pool(oprig, b1=SLOW, b2={"wedge": everything}, b3={})
    (oprig.folder / "b3.dead").touch()
    run = oprig("run", lengths(oprig, 30), *device, "--probes", "random")
    assert run.code == 0
    assert {(r["status"], r["unit"]) for r in run.results} == {("pass", "b1")}
    assert "b2 does not answer" in units(run)["b2"]["unavailable"]
    assert "unavailable" not in run.report["devices"][0]
    assert "UNAVAILABLE npu@b3" in run.out and "SET ASIDE b2 of npu" in run.out


def test_a_case_that_kills_boards_takes_the_second_only_at_the_end(oprig):
    device = pool(oprig, b1={"wedge": [2]}, b2={"wedge": [2]})
    run = oprig("run", lengths(oprig, 12), *device)
    assert (unusual(run), run.code) == ({2: "crash"}, 1)


def test_a_lone_board_that_dies_costs_one_crash(oprig):
    run = oprig("run", lengths(oprig, 50), *board(oprig, die=[3]), "--jobs", 1)
    assert run.statuses[:2] == ["pass", "pass"]
    assert run.statuses[3:] == ["unavailable"] * 47


def test_recover_brings_a_board_back_and_names_the_case_that_wedges_it(oprig):
    device = pool(oprig, {"recover": REVIVE}, b1={"die": [2], "wedge": [4]})
    (oprig.folder / "b1.dead").touch()
    run = oprig("run", lengths(oprig, 5), *device, "--jobs", 1, "--out", "night")
    assert unusual(run) == {4: "crash"}
    assert by_length(run)[4]["causes"] == ["wedges"]
    # At the start, after 2, and after each try of 4.
    assert units(run)["b1"]["recoveries"] == 4
    assert (oprig.folder / "b1.revived").read_text() == "\n" * 4
    assert "skip: true" in oprig("draft", "night").out


@pytest.mark.parametrize(
    ("recover", "message"),
    [
        (["sh", "-c", "echo the key is $SECRET; exit 4"], "exit code 4\nthe key is $SECRET"),
        (["sleep", "60"], "no end within 0.2 s"),
        (["no-such-pdu"], "there is no program 'no-such-pdu'"),
    ],
)
def test_a_board_that_recover_does_not_help_is_unavailable(oprig, recover, message):
    keys = {"recover": recover, "env": {"SECRET": "hunter2-key"}, "timeout": {"recover": 0.2}}
    device = board(oprig, keys)
    (oprig.folder / "b.dead").touch()
    run = oprig("run", lengths(oprig, 5), *device)
    assert (set(run.statuses), run.code) == ({"unavailable"}, 3)
    assert message in run.report["devices"][0]["unavailable"]
    assert "hunter2" not in run.out + json.dumps(run.report)


def test_a_board_that_fails_its_health_case_gets_no_work(oprig):
    oprig.write("health.yaml", "- {name: h, op: Identity, inputs: [{shape: [99]}]}")
    device = pool(oprig, {"health": "health.yaml"}, b1={"wrong": [99]}, b2={})
    run = oprig("run", lengths(oprig, 6), *device)
    assert run.code == 0
    assert set(runs(oprig, "b1")) == {99} and runs(oprig, "b2")[0] == 99
    assert "the health case health/h gives mismatch" in units(run)["b1"]["unavailable"]


@pytest.mark.parametrize(
    ("keys", "how"), [({"jobs": 1}, {}), ({}, {"evidence": "hardware"})], ids=["jobs", "hardware"]
)
def test_a_second_run_waits_until_the_lock_dies_with_its_holder(oprig, keys, how):
    device = board(oprig, keys, sleep=600, **how)
    first = oprig.start("run", oprig.copies("[1]"), *device)
    assert wait_until(lambda: runs(oprig) == [1])
    habits(oprig, **how)
    second = oprig.start("run", oprig.copies("[2]"), *device)
    assert second.stdout.readline() == f"npu is in use by process {first.pid}; waiting for it\n"
    assert runs(oprig) == [1]
    first.kill()
    first.communicate()
    assert "npu: 1 pass" in second.stdout.read()
    second.communicate()


def test_a_run_takes_the_boards_that_another_has_left(oprig):
    device = pool(oprig, b1={"sleep": 600}, b2={})
    first = oprig.start("run", oprig.copies("[1]"), "--devices", "lab.yaml", "--device", "npu@b1")
    assert wait_until(lambda: runs(oprig, "b1") == [1])
    run = oprig("run", lengths(oprig, 6), *device)
    assert {(r["status"], r["unit"]) for r in run.results} == {("pass", "b2")}
    first.kill()
    first.communicate()


@pytest.mark.parametrize(
    ("spec", "message"),
    [
        ("{command: [ssh, {host}], hosts: [a]}", 'put "{host}" in quotes'),
        ("{command: [ssh, a], hosts: [a, b]}", "all would be the same board"),
        ('{command: [ssh, "{host}"]}', "needs a list of 'hosts'"),
        ('{command: [ssh, "{host}"], hosts: [a, a]}', "named twice"),
        ("{command: [x], recover: reboot it}", "'recover' is a list"),
    ],
)
def test_faulty_pools_are_named(oprig, spec, message):
    oprig.write("lab.yaml", f"devices:\n  npu: {spec}\n")
    run = oprig("run", "smoke", "--devices", "lab.yaml", "--device", "npu")
    assert run.code == 2 and message in run.err


def test_two_runs_whose_boards_die_do_not_wait_for_each_other(oprig):
    device = pool(oprig, b1=SLOW, b2=SLOW)
    command = ["run", lengths(oprig, 2000), *device, "--jobs", "1"]
    first = oprig.start(*command)
    assert wait_until(lambda: runs(oprig, "b1"))
    second = oprig.start(*command)
    assert wait_until(lambda: runs(oprig, "b2"))
    for host in ("b1", "b2"):
        (oprig.folder / f"{host}.dead").touch()
    assert [oprig.finish(run).statuses[-1] for run in (first, second)] == ["unavailable"] * 2


def test_known_issues_go_by_the_version_of_each_board(oprig):
    issue = {"cases": "*", "status": "mismatch", "reason": "old", "versions": "<2"}
    oprig.write("known.yaml", json.dumps({"known_issues": {"npu": [issue]}}))
    wrong = {"wrong_share": 1, **SLOW}
    device = pool(oprig, {"known": "known.yaml"}, b1=wrong, b2={"version": "2.0", **wrong})
    run = oprig("run", lengths(oprig, 20), *device, "--no-retry", "--probes=random")
    assert {(r["unit"], r["expected"]) for r in run.results} == {("b1", True), ("b2", False)}


def test_no_value_of_env_reaches_a_report(oprig):
    env = {"A": "hunter2", "SECRET": "https://hunter2:pw98765@x"}
    device = board(oprig, {"env": env}, crash=[1], details={"licence": "key hunter2"})
    run = oprig("run", lengths(oprig, 1), *device, "--no-retry")
    assert run.report["devices"][0]["details"] == {"licence": "key $A"}
    assert "$SECRET" in run.results[0]["log"] and "pw98765" not in run.out + json.dumps(run.report)


def test_an_invalid_health_case_is_the_files_fault(oprig):
    oprig.write("h.yaml", "- {name: h, op: Add, inputs: [{shape: [2]}, {shape: [3]}]}")
    run = oprig("run", lengths(oprig, 1), *board(oprig, {"health": "h.yaml"}))
    assert run.code == 2 and "h.yaml:1" in run.err
