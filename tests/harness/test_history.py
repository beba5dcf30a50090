"""`oprig dashboard` and its index, and the page beside a report. No browser is needed here."""

import json
import re
import shutil
import sqlite3
from contextlib import closing

import pytest

import nights
from program import ROOT, Oprig
from runtimes import built


@pytest.fixture(scope="module")
def played(tmp_path_factory):
    built("onednn"), built("xnnpack")
    lab = Oprig(tmp_path_factory.mktemp("lab"))
    nights.play(lab)
    return lab.folder / "nights"


@pytest.fixture
def lab(oprig, played):
    for report in played.glob("*/report.json"):
        oprig.write(f"nights/{report.parent.name}/report.json", report.read_text())
    return oprig


def query(oprig, sql, site="site"):
    with closing(sqlite3.connect(oprig.folder / site / "history.sqlite")) as index:
        return index.execute(sql).fetchall()


def changes(oprig, day, site="site"):
    sql = f"""SELECT kind, regression, device, name, text FROM changes
              JOIN cases ON cases.id = case_id JOIN runs ON runs.id = run
              WHERE started LIKE '2026-03-0{day}%' AND kind IS NOT NULL"""
    return sorted(query(oprig, sql, site))


def diff(oprig, old, new, devices=None):
    listed = json.loads(oprig("diff", f"nights/{old}", f"nights/{new}", "--format", "json").out)
    found = [
        (c["kind"], c["regression"], (c.get("new") or c["old"])["device"], c["case"], c["what"])
        for c in listed["changes"]
    ]
    return sorted(change for change in found if not devices or change[2] in devices)


def dated_failures(oprig, site="site"):
    day = "(SELECT substr(started, 10, 1) + 0 FROM runs WHERE id = {})".format
    sql = f"""SELECT {day("run")}, device, name, {day("first_bad")}, {day("last_good")}
              FROM failures JOIN cases ON cases.id = case_id"""
    return {row[:3]: row[3:] for row in query(oprig, sql, site)}


def test_changes_are_those_of_diff(lab):
    assert lab("dashboard", "nights", "--out", "site").code == 0
    for day in (2, 3, 4):
        assert changes(lab, day) == diff(lab, day - 1, day)
    # The stand-in was dead on the fourth night, so its fifth is compared with its third.
    expected = diff(lab, 3, 5, ["npu"]) + diff(lab, 4, 5, ["onednn", "xnnpack"])
    assert changes(lab, 5) == sorted(expected)
    assert {change[0] for change in expected} >= {"new_failure", "lost_support", "drift", "fixed"}


def test_slowdowns_are_those_of_diff(oprig):
    nights.play(
        oprig, [("1", "1", ""), ("1", "1", "slow_Relu")], "--time", "--filter", "*/unary/n=7,*"
    )
    oprig("dashboard", "nights", "--out", "site")
    assert changes(oprig, 2) == diff(oprig, 1, 2)
    assert ("slower", "lab_cases/unary/n=7,op=Relu,type=float32") in [
        (change[0], change[3]) for change in changes(oprig, 2)
    ]


@pytest.mark.parametrize(("lengths", "drifts"), [("K=1024*", 0), ("*", 3)])
def test_drift_on_other_data_is_that_of_diff(oprig, lengths, drifts):
    oprig.write("c.yaml", nights.CASES.replace("4, 16, 64, 256, 1024", "1024, 2000, 4000"))
    for day, faults in ((1, ""), (2, "serial")):
        oprig.write("lab.yaml", json.dumps({"devices": {"npu": nights.stand_in("1", faults)}}))
        chosen = ["--devices", "lab.yaml", "--device", "npu", "--filter", f"c/matmul/{lengths}32"]
        oprig("run", "c.yaml", *chosen, "--seed", day, "--out", f"nights/{day}")
        nights.backdate(oprig.folder / f"nights/{day}/report.json", day)
    oprig("dashboard", "nights", "--out", "site")
    assert changes(oprig, 2) == diff(oprig, 1, 2)
    assert [change[:2] for change in changes(oprig, 2)] == [("drift", True)] * drifts


def test_a_failure_is_dated_across_a_gap(lab):
    lab("dashboard", "nights", "--out", "site")
    failures = dated_failures(lab)
    assert failures[5, "npu", "lab_cases/conv/C=3,type=float32"] == (3, 2)
    assert failures[5, "npu", "lab_cases/unary/n=7,op=Exp,type=float32"] == (5, 3)
    assert failures[3, "npu", "lab_cases/unary/n=2000,op=Sigmoid,type=float32"] == (1, None)


def test_a_night_is_added_without_the_others_and_in_any_order(lab):
    lab("dashboard", "nights", "--out", "whole")
    for day in (5, 1, 3, 4, 2):
        assert "of which 1 new" in lab("dashboard", f"nights/{day}", "--out", "site").out
        shutil.rmtree(lab.folder / f"nights/{day}")
    assert dated_failures(lab) == dated_failures(lab, "whole")
    for day in range(1, 6):
        assert changes(lab, day) == changes(lab, day, "whole")


def test_the_results_of_a_known_report_are_not_read_again(lab):
    lab("dashboard", "nights", "--out", "site")
    report = lab.folder / "nights/2/report.json"
    report.write_text(report.read_text().replace('"status":"pass"', '"status":"ssap"'))
    again = lab("dashboard", "nights", "--out", "site")
    assert (again.code, again.out.splitlines()[0]) == (0, "Runs: 5, of which 0 new")


@pytest.mark.parametrize("lost", ["history.sqlite", "oprig-data"])
def test_either_half_is_rebuilt_from_the_reports(lab, lost):
    lab("dashboard", "nights", "--out", "site")
    site = lab.folder / "site"

    def pieces():
        return {p: p.read_bytes() for p in site.rglob("*.js") if p.name != "site.js"}

    before = pieces()
    (site / lost).rename(lab.folder / "gone")
    assert lab("dashboard", "nights", "--out", "site").code == 0
    assert pieces() == before


def test_a_narrowed_run_is_no_baseline_for_a_whole_one(lab):
    lab.write("lab_cases.yaml", nights.CASES)
    lab("run", "lab_cases.yaml", "--device", "onednn", "--filter", "*/log", "--out", "nights/few")
    few = lab.folder / "nights/few/report.json"
    nights.backdate(few, 1)
    few.write_text(few.read_text().replace("T02:", "T09:", 1))
    assert "Runs: 6" in lab("dashboard", "nights", "--out", "site").out
    assert changes(lab, 2) == diff(lab, 1, 2)


def test_the_documented_tables_and_queries(lab):
    lab("dashboard", "nights", "--out", "site")
    page = (ROOT / "docs/dashboard.md").read_text()
    for (table,) in query(lab, "SELECT name FROM sqlite_master WHERE type = 'table'"):
        (row,) = re.findall(rf"^\| `{table}` \|.*", page, re.MULTILINE)
        for column in query(lab, f"PRAGMA table_info({table})"):
            assert f"`{column[1]}`" in row
    examples = re.findall(r"```sql\n(.*?)```", page, re.DOTALL)
    assert examples and all(query(lab, sql) for sql in examples)


@pytest.mark.parametrize(
    ("damage", "words"),
    [
        (lambda text: text[: len(text) // 2], "cannot be read as a report"),
        (lambda text: text.replace('"status":"crash"', '"status":7'), "is damaged"),
        (lambda text: text.replace('"schema_version":1', '"schema_version":2'), "a later oprig"),
        (lambda text: "<html>", "cannot be read as a report"),
    ],
)
def test_a_bad_report_is_named_and_skipped(lab, damage, words):
    report = lab.folder / "nights/5/report.json"
    report.write_text(damage(report.read_text()))
    run = lab("dashboard", "nights", "nowhere", "--out", "site")
    assert run.code == 2
    first, second = run.err.splitlines()
    assert "nights/5/report.json" in first and words in first and "nowhere" in second
    assert query(lab, "SELECT count(DISTINCT run) FROM results") == [(4,)]
    assert len([p for p in (lab.folder / "site/oprig-data").iterdir() if p.is_dir()]) == 4 + 1


@pytest.mark.parametrize("name", ["index.html", "history.sqlite", "oprig-data/mine"])
def test_a_file_of_the_users_is_not_replaced(lab, name):
    lab.write(f"site/{name}", "mine, and longer than a few bytes")
    run = lab("dashboard", "nights", "--out", "site")
    assert run.code == 2 and name.split("/")[0] in run.err
    files = [p for p in (lab.folder / "site").rglob("*") if p.is_file()]
    assert [p.read_text() for p in files] == ["mine, and longer than a few bytes"]


def test_a_run_leaves_a_page_that_moves_with_its_report(oprig):
    oprig.write("out/page/index.html", "mine")
    arguments = ["run", oprig.copies(), *oprig.device(), "--out", "out"]
    ids = [oprig(*arguments).report["run"]["id"] for _ in range(2)]
    merged = oprig("merge", "out", "--out", "merged")
    assert "Page: merged/page/index.html" in merged.out
    assert "Page: valid/page/index.html" in oprig("validate", "copy.yaml", "--out", "valid").out
    assert (oprig.folder / "out/page/index.html").read_text() == "mine"
    for page, run_id in zip(["out/earlier/1/page", "out/page-2"], ids, strict=True):
        (head,) = (oprig.folder / page).glob("oprig-data/*/head.js")
        assert run_id in head.read_text()
