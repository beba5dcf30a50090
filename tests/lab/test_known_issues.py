"""Known issues, required cases and drafts."""

import json

import pytest
import yaml
from boards import board, by_length, habits, lengths, runs


def known(oprig, *entries, device="npu"):
    issues = [{"reason": "the vendor knows", "status": "mismatch", **entry} for entry in entries]
    oprig.write("known.yaml", yaml.dump({"known_issues": {device: issues}}))
    return ["--known", "known.yaml"]


def test_known_is_green_and_new_or_other_is_red_and_fixed_is_told(oprig):
    entry = {"cases": ["copy/c/n=2", "*n=3"], "link": "https://bugs.example.com/1"}
    command = ["run", lengths(oprig, 5), *board(oprig, wrong=[2, 3]), *known(oprig, entry)]
    green = oprig(*command, "--probes", "random")
    assert green.code == 0
    assert by_length(green)[2]["status"] == "mismatch"
    assert by_length(green)[2]["known"]["link"] == "https://bugs.example.com/1"
    assert green.report["totals"] == {"unexpected": 0, "known": 2, "fixed": 0}
    assert "npu: 3 pass, 2 known mismatch" in green.out and "MISMATCH" not in green.out
    assert sorted(runs(oprig)) == [1, 2, 3, 4, 5]

    habits(oprig, crash=[2], wrong=[4])
    red = oprig(*command)
    assert red.code == 1
    assert [n for n, result in by_length(red).items() if not result["expected"]] == [2, 4]
    assert "the known issue at known.yaml:3 is another: mismatch" in red.out
    assert by_length(red)[3]["known"]["fixed"]
    assert "FIXED on npu: copy/c/n=3 passes" in red.out


@pytest.mark.parametrize(
    ("entry", "covered", "not_covered"),
    [
        ({"cause": "shape"}, {"misshapen": [40]}, {"wrong": [40]}),
        ({"probes": ["special"]}, {"wrong_with_nan": [40]}, {"wrong": [40]}),
        ({"versions": ">=1.9, <1.11"}, {"version": "1.10.2"}, {"version": "1.11.0"}),
        ({"versions": "<=2.6"}, {"version": "v2.6.3-rc1"}, {"version": "unknown"}),
        ({"details": {"isa": ["avx*"]}}, {"details": {"isa": "avx2"}}, {"details": {"isa": "sse"}}),
    ],
)
def test_an_entry_covers_no_more_than_it_says(oprig, entry, covered, not_covered):
    usual = {"wrong": [40]} if "versions" in entry or "details" in entry else {}
    for how, code in ((covered, 0), (not_covered, 1)):
        device = board(oprig, **usual | how)
        run = oprig("run", oprig.copies("[40]"), *device, *known(oprig, {"cases": "*", **entry}))
        assert (run.statuses, run.code) == (["mismatch"], code)


def test_a_pass_is_no_fix_if_it_proves_nothing(oprig):
    entries = [
        {"cases": "*n=1", "status": ["mismatch", "pass"]},
        {"cases": "*n=2", "probes": "special"},
    ]
    run = oprig("run", lengths(oprig, 2), *board(oprig), *known(oprig, *entries), "--probes=exact")
    assert run.report["totals"]["fixed"] == 0


def test_skipped_cases_never_reach_the_board(oprig):
    known(oprig, {"cases": "*n=2", "skip": True})
    run = oprig("run", lengths(oprig, 3), *board(oprig, {"known": "known.yaml"}, wedge=[2]))
    assert (run.statuses, run.code) == (["pass", "skipped", "pass"], 0)
    assert 2 not in runs(oprig)


def test_required_cases_must_be_supported(oprig):
    device = board(oprig, {"require": ["*n=1", "*n=2", "typo/*"]}, refuse=[2, 3])
    run = oprig("run", lengths(oprig, 3), *device, "--label", "release=2.3=a b")
    assert run.code == 1
    assert [(r["expected"], "required" in r) for r in run.results] == [
        (True, True),
        (False, True),
        (True, False),
    ]
    assert "npu requires 'typo/*', which no case of this run matches" in run.out
    assert run.report["run"]["labels"] == {"release": "2.3=a b"}
    excuse = known(oprig, {"cases": "*n=2", "status": "unsupported"})
    assert oprig("run", "copy.yaml", *device, *excuse).code == 0


@pytest.mark.parametrize(
    ("entry", "message"),
    [
        ("{cases: a, status: mismach, reason: r}", "did you mean 'mismatch'?"),
        ("{cases: a, status: crash}", "'reason'"),
        ("{case: a, status: crash, reason: r}", "did you mean 'cases'?"),
        ("{cases: [a/b/C=3,k=5], status: crash, reason: r}", "put each pattern in quotes"),
        ("{cases: a, status: crash, reason: r, versions: 1.x}", "no range of versions"),
        ("{cases: a, status: unavailable, reason: r}", "no fault of a device"),
    ],
)
def test_faulty_entries_are_named(oprig, entry, message):
    oprig.write("known.yaml", f"known_issues:\n  npu:\n    - {entry}\n")
    run = oprig("run", lengths(oprig, 1), *board(oprig), "--known", "known.yaml")
    assert run.code == 2
    assert run.err.startswith("known.yaml:3:") and message in run.err


def test_a_draft_groups_by_cause_and_covers_exactly_the_failures(oprig):
    cases = """
        - {name: c, op: Identity, sweep: {n: [20, 30, 40, 50], type: [float32, float64]},
           inputs: [{shape: [$n], dtype: $type}]}
    """
    device = board(oprig, misshapen=[20], wrong_with_nan=[30], crash=[50])
    command = ["run", oprig.write("a.yaml", cases), *device, "--no-retry"]
    assert oprig(*command, "--out", "night").code == 1
    draft = oprig("draft", "night").out
    entries = yaml.safe_load(draft)["known_issues"]["npu"]
    assert sorted((e["cases"], e["status"], e.get("cause"), e.get("probes")) for e in entries) == [
        (["a/c/n=20,type=*"], "mismatch", "shape", None),
        (["a/c/n=30,type=*"], "mismatch", None, ["special"]),
        (["a/c/n=50,type=*"], "crash", None, None),
    ]
    again = oprig(*command, "--known", oprig.write("known.yaml", draft))
    assert (again.code, again.report["totals"]["fixed"]) == (0, 0)

    habits(oprig, crash=[50])
    oprig(*command, "--out", "other")
    both = yaml.safe_load(oprig("draft", "night", "other").out)["known_issues"]["npu"]
    assert sorted(json.dumps(entry["status"]) for entry in both) == [
        '"crash"',
        *['["mismatch", "pass"]'] * 2,
    ]
