"""`oprig diff`, and `run --baseline`."""

import json

import pytest
from boards import COMMAND, board, by_length, changes, habits, lengths


def night(oprig, name, cases, *options, **how):
    return oprig("run", cases, *board(oprig, **how), "--out", name, "--no-retry", *options)


def test_each_change_is_told_as_what_it_is(oprig):
    before = {"wrong": [2, 3, 4], "refuse": [6], "details": {"driver": "7"}}
    night(oprig, "old", lengths(oprig, 8), "--label", "release=1", **before)
    after = {"wrong": [1, 2], "crash": [3], "refuse": [5], "details": {"driver": "8"}}
    after |= {"version": "1.1", "numerics": {"accumulate": "float16"}}
    night(oprig, "new", oprig.copies("[1, 2, 3, 4, 5, 6, 7, 9]"), "--label", "release=2", **after)
    assert changes(oprig, "old", "new") == (
        1,
        {
            "new_failure": ["n=1"],
            "other_failure": ["n=3"],
            "lost_support": ["n=5"],
            "vanished": ["n=8"],
            "fixed": ["n=4"],
            "gained_support": ["n=6"],
            "added": ["n=9"],
        },
    )
    text = oprig("diff", "old/report.json", "new").out
    for line in (
        "label release: 1, now 2",
        "driver: 7, now 8",
        "version: 1.0, now 1.1",
        "numerics now declared: {accumulate: float16}",
        "4 regressions in 7 results compared.",
    ):
        assert line in text
    assert "### Fixed: 1" in oprig("diff", "old", "new", "--format", "markdown").out
    assert changes(oprig, "new", "new") == (0, {})


@pytest.mark.parametrize("habit", ["wrong_with_nan", "one_wrong"])
def test_a_fault_that_spreads_is_a_regression(oprig, habit):
    night(oprig, "old", oprig.copies("[40]"), **{habit: [40]})
    night(oprig, "new", "copy.yaml", wrong=[40])
    assert changes(oprig, "old", "new") == (1, {"other_failure": ["n=40"]})


def test_a_broken_lab_or_a_narrower_run_is_no_regression(oprig):
    night(oprig, "old", lengths(oprig, 3))
    night(oprig, "part", "copy.yaml", "--filter", "*=2")
    assert changes(oprig, "old", "part") == (0, {})
    (oprig.folder / "b.dead").touch()
    night(oprig, "dead", "copy.yaml")
    assert changes(oprig, "old", "dead") == (3, {"not_run": ["n=1", "n=2", "n=3"]})


def test_a_baseline_excuses_what_it_had_and_nothing_else(oprig):
    night(oprig, "clean", lengths(oprig, 4))
    night(oprig, "out", "copy.yaml", wrong=[2])
    same = night(oprig, "out", "copy.yaml", "--baseline", "out", wrong=[2])
    assert same.code == 0 and by_length(same)[2]["known"]["source"] == "out/report.json"
    assert changes(oprig, "clean", "out") == (1, {"new_failure": ["n=2"]})
    worse = night(oprig, "new", "copy.yaml", "--baseline", "out", wrong=[2], refuse=[3])
    assert (worse.code, worse.report["run"]["regressions"]) == (1, 1)
    assert "Lost support: 1\n  copy/c/n=3 on npu" in worse.out
    assert "1 regression against out" in oprig("convert", "new", "--format", "junit").out


def test_a_slowdown_must_be_beyond_the_noise_between_runs(oprig):
    def timed(name, factors):
        clock = {str(n): 1e-3 * factor for n, factor in enumerate(factors, 1)}
        night(oprig, name, lengths(oprig, len(factors)), "--time", "--probes=exact", clock=clock)

    timed("old", [1] * 24)
    timed("calm", [1.8, 0.5] + [0.98, 1.02] * 11)
    assert changes(oprig, "old", "calm") == (1, {"slower": ["n=1"], "faster": ["n=2"]})
    timed("most", [5] * 15 + [1] * 9)
    assert len(changes(oprig, "old", "most")[1]["slower"]) == 15
    timed("noisy", [1.8, 9] + [0.75, 1, 1.3] * 7 + [1])
    assert changes(oprig, "old", "noisy") == (1, {"slower": ["n=2"]})


def test_two_devices_bit_for_bit(oprig):
    habits(oprig, "model")
    habits(oprig, "silicon", wrong_with_nan=[40], refuse=[3])
    devices = {
        name: {"command": COMMAND, "options": {"host": name}} for name in ("model", "silicon")
    }
    oprig.write("lab.yaml", json.dumps({"devices": devices}))
    command = ["run", oprig.copies("[2, 3, 40]"), "--devices=lab.yaml", "--device=model,silicon"]
    oprig(*command, "--out", "both")
    pair = ["--pair", "model,silicon", "--bitwise"]
    assert changes(oprig, "both", *pair) == (1, {"other_bits": ["n=40"], "not_run": ["n=3"]})
    assert "the bits differ on: special" in oprig("diff", "both", *pair).out
    oprig(*command, "--out", "other", "--seed", 1)
    assert "the same seed" in oprig("diff", "both", "other", *pair).err


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda text: text[: len(text) * 3 // 4], "it ends early"),
        (lambda text: text.replace('"schema_version":1', '"schema_version":2'), "a later oprig"),
        (lambda text: text.replace('"status":"pass"', '"status":7'), "is damaged"),
        (lambda text: text.replace('"pass":2', '"pass":3'), "its summary counts 3"),
        (lambda text: "[]", "it is no JSON object"),
    ],
)
def test_a_damaged_report_is_named(oprig, damage, message):
    oprig("validate", lengths(oprig, 2), "--out", "old")
    oprig.write("bad.json", damage((oprig.folder / "old/report.json").read_text()))
    diff = oprig("diff", "old", "bad.json")
    assert diff.code == 2
    assert diff.err.startswith("bad.json cannot be read") and message in diff.err


def test_a_report_may_have_been_through_jq(oprig):
    report = night(oprig, "old", lengths(oprig, 3), wrong=[2]).report
    oprig.write("sorted.json", json.dumps(report, indent=2, sort_keys=True))
    assert changes(oprig, "old", "sorted.json") == (0, {})
    assert oprig("merge", "sorted.json", "--out", "merged").results == report["results"]


def test_with_other_data_a_drift_needs_three_cases_of_an_op(oprig):
    old = night(oprig, "old", oprig.copies("[900, 901, 902]")).report
    for count, seed, expected in ((1, 0, 1), (2, 1, 0), (3, 1, 3)):
        new = json.loads(json.dumps(old))
        new["run"]["seed"] = seed
        for result in new["results"][:count]:
            result["probes"][0]["figures"] |= {"bits": 18, "bound_used": 0.9}
        code, kinds = changes(oprig, "old", oprig.write("new.json", json.dumps(new)))
        assert (code, len(kinds.get("drift", []))) == (min(expected, 1), expected)
