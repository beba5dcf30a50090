"""The dashboard on what a lab's nights are really like: gaps, shards, hunts, lost files."""

import json
import os
import re
import shlex
import shutil
import signal
import sqlite3
import subprocess
from contextlib import closing

import boards
import pytest
from boards import board, lengths, pool

import nights
from browser import Browser
from program import BIN, ROOT, wait_until


@pytest.fixture(scope="module")
def browser():
    chromium = Browser()
    yield chromium
    chromium.close()


def night(oprig, day, *arguments):
    run = oprig("run", *arguments, "--jobs", 1, "--probes", "random", "--out", f"nights/{day}")
    nights.backdate(oprig.folder / f"nights/{day}/report.json", day)
    return run


def site(oprig, *reports):
    made = oprig("dashboard", *(reports or ["nights"]), "--out", "site")
    assert (made.code, made.err) == (0, "")
    return oprig.folder / "site"


def query(oprig, sql, folder="site"):
    with closing(sqlite3.connect(oprig.folder / folder / "history.sqlite")) as index:
        return index.execute(sql).fetchall()


def last_changes(oprig):
    sql = """SELECT kind, name FROM changes JOIN cases ON cases.id = case_id WHERE kind NOT NULL
             AND run = (SELECT id FROM runs ORDER BY started DESC, id DESC) ORDER BY name"""
    kinds = {}
    for kind, name in query(oprig, sql):
        kinds.setdefault(kind, []).append(name.removeprefix("copy/c/"))
    return kinds


def history(browser):
    script = 'return [...document.querySelectorAll(".nights a")].map((a) => a.classList[1])'
    return browser.run(script)


def test_a_failure_that_the_baseline_had_is_no_known_one(browser, oprig):
    cases = lengths(oprig, 3)
    night(oprig, 1, cases, *board(oprig))
    night(oprig, 2, cases, *board(oprig, wrong=[2]))
    assert night(oprig, 3, cases, *board(oprig, wrong=[2]), "--baseline", "nights/2").code == 0
    browser.open(site(oprig, "nights/1", "nights/3"))
    assert browser.texts(".total") == ["1New failures"]
    assert query(oprig, "SELECT fail, known FROM devices ORDER BY run") == [(0, 0), (1, 0)]
    browser.click(".which a")
    assert "which is no known issue" in browser.text() and "Known issue" not in browser.text()


def test_a_failure_that_grows_is_a_change_as_for_diff(oprig):
    cases = oprig.copies("[40]")
    night(oprig, 1, cases, *board(oprig, one_wrong=[40]))
    night(oprig, 2, cases, *board(oprig, wrong=[40]))
    site(oprig)
    expected = boards.changes(oprig, "nights/1", "nights/2")[1]
    assert last_changes(oprig) == expected == {"other_failure": ["n=40"]}


def interrupted_night(oprig, cases):
    (oprig.folder / "b.runs").unlink()
    process = oprig.start("run", cases, *board(oprig, sleep=1), "--jobs", "1", "--out", "nights/2")
    assert wait_until(lambda: boards.runs(oprig))
    process.send_signal(signal.SIGINT)
    assert oprig.finish(process).report["run"]["interrupted"]
    report = oprig.folder / "nights/2/report.json"
    nights.backdate(report, 2)


@pytest.mark.parametrize("gap", ["interrupt", "budget", "board"])
def test_a_night_with_gaps_is_no_baseline(browser, oprig, gap):
    cases = lengths(oprig, 8)
    night(oprig, 1, cases, *board(oprig, wrong=[6, 7, 8]))
    if gap == "interrupt":
        interrupted_night(oprig, cases)
    elif gap == "budget":
        night(oprig, 2, cases, *board(oprig, sleep=0.3), "--budget", "1s")
    else:
        night(oprig, 2, cases, *board(oprig, wedge=[3]))
        (oprig.folder / "b.dead").unlink()
    night(oprig, 3, cases, *board(oprig, wrong=[6, 7]))
    site(oprig)
    assert query(oprig, "SELECT count(*) FROM devices WHERE not_run > 0") == [(1,)]
    assert last_changes(oprig) == {"fixed": ["n=8"]}
    if gap == "board":
        keys = [key for (key,) in query(oprig, "SELECT key FROM runs ORDER BY started")]
        browser.open(oprig.folder / "site", "compare", a=keys[0], b=keys[1])
        assert browser.texts(".rate.gap") == ["At least 25.0% 2 of 8 cases pass; 5 not run"]


def test_a_failed_set_up_and_a_dead_board_are_no_good_news(browser, oprig):
    cases = lengths(oprig, 2)
    night(oprig, 1, cases, *pool(oprig, a={}, b={}))
    oprig.write("a.dead", "")
    night(oprig, 2, cases, *pool(oprig, a={}, b={}), "--no-retry", "--seed", 2**63 + 1)
    text = browser.open(site(oprig)).text()
    assert "npu@a is unavailable" in text and "In this run the seed is 9223372036854775809" in text
    assert "seed 9223372036854775809, --no-retry" in text
    assert "their data differ" in browser.open(oprig.folder / "site", "compare").text()

    report = night(oprig, 3, cases, *pool(oprig, a={}, b={})).report
    report["run"] |= {"error": "the disk is full", "started": "2026-03-03T02:00:00Z"}
    report |= {"results": [], "summary": dict.fromkeys(report["summary"], 0)}
    oprig.write("nights/3/report.json", json.dumps(report))
    assert "Nothing was judged" in browser.open(site(oprig)).text()
    assert not browser.texts(".notice.pass")


def test_a_board_that_dies_at_once_is_a_gap_and_a_budget_is_a_sample(browser, oprig):
    cases = lengths(oprig, 12)
    night(oprig, 1, cases, *board(oprig))
    night(oprig, 2, cases, *board(oprig, sleep=1), "--budget", "1s")
    night(oprig, 3, cases, *board(oprig, wedge=[1]))
    for page in (site(oprig), oprig.folder / "nights/3/page"):
        assert browser.open(page).texts(".rate") == ["Mostly not run"]
    counts = query(oprig, "SELECT pass > 0, not_run > 6 FROM devices ORDER BY run")
    rates = browser.open(oprig.folder / "site", "trends", cases="any").charts()[0]["npu"]
    # On a slow machine, the budget may be spent before the first case.
    assert counts[1][1] and [rate for _, rate in rates] == [1, counts[1][0] or None, None]


def test_a_device_that_is_left_out_is_named(browser, oprig):
    cases = lengths(oprig, 2)
    arguments = pool(oprig, a={}, b={})
    night(oprig, 1, cases, *arguments, "--each-unit")
    night(oprig, 2, cases, *arguments[:-1], "npu@a")
    assert "Not in this run, and so not compared: npu@b." in browser.open(site(oprig)).text()


def test_a_reduction_and_other_cases_are_not_taken_for_nights(browser, oprig):
    cases = lengths(oprig, 3)
    device = board(oprig, wrong=[2])
    night(oprig, 1, cases, *device)
    oprig.write("other.yaml", "[{name: o, op: Identity, inputs: [{shape: [2]}]}]")
    night(oprig, 2, "other.yaml", *device)
    night(oprig, 3, cases, *device)
    reduced = oprig("reduce", "nights/3", "copy/c/n=2", "--out", "nights/small")
    assert "Page: nights/small/page/index.html" in reduced.out, reduced.err
    text = browser.open(oprig.folder / "nights/small/page").text()
    assert "1 finding" in text and "%" not in browser.text(".card.device")

    assert "3 Mar 2026" in browser.open(site(oprig)).text(".heading")
    assert query(oprig, "SELECT * FROM changes") == []
    rates = browser.open(oprig.folder / "site", "trends").charts()[0]["npu"]
    assert [rate for _, rate in rates] == pytest.approx([2 / 3] * 2)
    assert len(browser.open(oprig.folder / "site", "trends", cases="any").charts()[0]["npu"]) == 3
    assert history(browser.open(oprig.folder / "site", "case", id="copy/c/n=1")) == ["pass"] * 2


def test_shards_count_once(browser, oprig):
    cases = lengths(oprig, 4)
    for n in (1, 2):
        device = board(oprig, details={"driver": str(6 + n)})
        oprig("run", cases, *device, "--shard", f"{n}/2", "--out", f"nights/{n}")
    site(oprig)
    assert query(oprig, "SELECT baseline FROM devices") == [(None,)] * 2
    shutil.rmtree(oprig.folder / "site")
    for _ in range(2):
        oprig("merge", "nights/1", "nights/2", "--out", "nights/whole")
        site(oprig)
        assert query(oprig, "SELECT pass FROM devices") == [(4,)]
    assert "7 | 8 (the merged runs differ)" in browser.open(oprig.folder / "site").text()


def test_runs_of_one_second_are_in_order_and_told_apart(browser, oprig):
    cases = lengths(oprig, 2)
    for written, (name, wrong) in enumerate([("z", []), ("a", [2])]):
        oprig("run", cases, *board(oprig, wrong=wrong), "--out", f"nights/{name}")
        nights.backdate(oprig.folder / f"nights/{name}/report.json", 1)
        os.utime(oprig.folder / f"nights/{name}/report.json", (written, written))
    assert len(set(browser.open(site(oprig)).texts('[data-focus="run"] option'))) == 2
    assert last_changes(oprig) == {"new_failure": ["n=2"]}


def test_a_report_that_moved_or_changed_is_followed(oprig):
    night(oprig, 1, lengths(oprig, 2), *board(oprig), "--label", "release=2.2")
    site(oprig)
    report = (oprig.folder / "nights/1").rename(oprig.folder / "nights/moved") / "report.json"
    site(oprig)
    assert query(oprig, "SELECT report FROM runs") == [(str(report),)]
    report.write_text(report.read_text().replace('"release":"2.2"', '"release":"2.3"'))
    site(oprig)
    assert query(oprig, "SELECT labels ->> 'release' FROM runs") == [("2.3",)]


def test_what_a_site_has_lost_is_restored_or_named(oprig):
    for day in (1, 2, 3):
        night(oprig, day, lengths(oprig, 2), *board(oprig))
    data = site(oprig) / "oprig-data"
    shutil.rmtree(data)
    shutil.rmtree(oprig.folder / "nights/1")
    again = oprig("dashboard", "nights/3", "--out", "site")
    assert again.code == 2 and re.fullmatch(r"Skipped the run of 2026-03-01.*\n", again.err)
    assert len(list(data.glob("*/cells.js"))) == 2
    (oprig.folder / "site/history.sqlite").unlink()
    assert "The index lacks 1 run" in oprig("dashboard", "nights/3", "--out", "site").err


@pytest.mark.parametrize("command", ["run", "validate"])
def test_a_pass_has_a_command_that_reruns_it(browser, oprig, command):
    cases = oprig.write("it's $a.yaml", (oprig.folder / lengths(oprig, 3)).read_text())
    device = pool(oprig, a={}) if command == "run" else []
    first = oprig(command, cases, *device, "--seed", 2**63 + 1, "--out", "out").results[1]
    browser.open(oprig.folder / "out/page", "case", id=first["case"])
    (again,) = oprig(*shlex.split(browser.text(".command code"))[1:]).results
    assert (again["case"], again.get("hash")) == (first["case"], first.get("hash"))


def test_an_infinite_figure_is_shown(browser, oprig):
    report = night(oprig, 1, lengths(oprig, 1), *board(oprig, wrong=[1])).report
    report["results"][0]["figures"] |= {"max_abs": "inf", "bound_used": "inf"}
    oprig.write("nights/1/report.json", json.dumps(report))
    assert "∞ absolute" in browser.open(site(oprig), "case", id="copy/c/n=1").text()


def test_the_nightly_script_keeps_a_dashboard_that_cannot_change_its_verdict(oprig):
    def play(name):
        script = [ROOT / "scripts/nightly.sh", "--root", "nights", "--name", name]
        return subprocess.run(
            [*script, "--", lengths(oprig, 2), *board(oprig)],
            cwd=oprig.folder,
            env=oprig.env | {"OPRIG": str(BIN / "oprig")},
            capture_output=True,
            text=True,
        )

    oprig.write("nights/dashboard/index.html", "mine")
    first = play("1")
    assert first.returncode == 0 and "The dashboard is not up to date" in first.stderr
    (oprig.folder / "nights/dashboard/index.html").unlink()
    assert [play("2").returncode for _ in range(2)] == [0, 0]
    reports = query(oprig, "SELECT report FROM runs ORDER BY id", "nights/dashboard")
    assert reports == [(str(oprig.folder / f"nights/{n}/report.json"),) for n in (1, 2)]
