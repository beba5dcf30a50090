"""Every view of the dashboard in Chromium. `Browser` fails on anything in the console."""

import base64
import functools
import http.server
import json
import re
import shlex
import threading
from collections import Counter
from types import SimpleNamespace

import pytest
from selenium.webdriver import Keys

import nights
from browser import Browser
from program import Oprig
from runtimes import built

CONV = "lab_cases/conv/C=3,type=float32"
VIEWS = [
    ("tonight", {}),
    ("changes", {}),
    ("ops", {}),
    ("op", {"op": "Tanh"}),
    ("trends", {}),
    ("compare", {}),
    ("cases", {}),
    ("case", {"id": CONV}),
]


@pytest.fixture(scope="module")
def lab(tmp_path_factory):
    built("onednn"), built("xnnpack")
    oprig = Oprig(tmp_path_factory.mktemp("lab"))
    reports = nights.play(oprig)
    assert oprig("dashboard", "nights", "--out", "site").code == 0
    site = oprig.folder / "site"
    keys = sorted(path.name for path in (site / "oprig-data").glob("2026*"))
    return SimpleNamespace(oprig=oprig, reports=reports, site=site, keys=keys)


@pytest.fixture(scope="module")
def chromium():
    browser = Browser()
    yield browser
    browser.close()


@pytest.fixture
def browser(chromium):
    chromium.look()
    return chromium


def results(lab, night=-1, **wanted):
    return [r for r in lab.reports[night]["results"] if wanted.items() <= r.items()]


@pytest.mark.parametrize(("width", "dark"), [(1360, False), (380, True)])
def test_every_view_fits_and_names_its_statuses(browser, lab, width, dark):
    browser.look(width, dark)
    for view, values in VIEWS:
        browser.open(lab.site, view, **values)
        assert not re.search(r"cannot be shown|undefined|null|\[object", browser.text()), view
        assert browser.run("return document.documentElement.scrollWidth") <= width, view
        assert (
            browser.run("return document.documentElement.dataset.theme") == ["light", "dark"][dark]
        )
        unnamed = """return [...document.querySelectorAll("a, button, input, select, canvas")]
            .filter((e) => !(e.ariaLabel || e.textContent.trim() || e.labels?.length))
            .map((e) => e.outerHTML)"""
        assert browser.run(unnamed) == []
        assert not browser.texts(".cell:not(:has(.icon)), .badge:not(:has(.icon))")


def test_tonight_begins_with_what_changed(browser, lab):
    browser.open(lab.site)
    assert browser.texts("main h2")[0] == "What changed"
    assert "driver: 42.1, now 42.2" in browser.text(".notice.info")
    diff = json.loads(lab.oprig("diff", "nights/3", "nights/5", "--format", "json").out)
    totals = [int(count) for count in browser.texts(".total b")]
    assert sorted(totals) == sorted(diff["counts"].values())
    browser.click(".total")
    new = {c["case"] for c in diff["changes"] if c["kind"] == "new_failure"}
    assert set(browser.texts("td .id")) == new != set()


def test_the_matrix_counts_each_result_and_keeps_outcomes_apart(browser, lab):
    browser.open(lab.site, "tonight", run=lab.keys[2])
    labels = browser.run('return [...document.querySelectorAll(".cell")].map((c) => c.ariaLabel)')
    counted = Counter()
    for count, outcome in re.findall(r"(\d+) ([a-z ]+)(?:,|$)", "\n".join(labels), re.MULTILINE):
        counted[outcome] += int(count)
    report = lab.reports[2]
    assert counted["pass"] == report["summary"]["pass"]
    assert counted["unsupported"] == report["summary"]["unsupported"] > 0
    assert counted["known"] == report["totals"]["known"] > 0
    assert counted["fail"] == report["totals"]["unexpected"] > 0
    assert counted.total() == len(report["results"])
    shapes = browser.run("""return [...document.querySelectorAll(".legend .icon")]
                              .map((icon) => getComputedStyle(icon).maskImage)""")
    assert len(set(shapes)) == 6
    npu, onednn, _ = browser.texts(".card.device")
    assert all(fact in npu for fact in ("stand-in", "42.1", "flush_subnormals: true"))
    assert "host" in onednn and report["devices"][1]["version"] in onednn


def test_a_broken_lab_is_a_gap(browser, lab):
    npu = browser.open(lab.site, "tonight", run=lab.keys[3]).text(".card.device")
    assert "Not run" in npu and "no board answers" in npu and "%" not in npu
    assert browser.texts(".cell.not_run") and not browser.texts('.cell.fail[title*="on npu"]')
    rates = dict(browser.open(lab.site, "trends").charts()[0]["npu"])
    assert [rates[night] is None for night in range(5)] == [False, False, False, True, False]
    last = results(lab, device="npu")
    judged = [r for r in last if r["status"] == "pass" or not r["expected"] or "known" in r]
    assert rates[4] == pytest.approx(sum(r["status"] == "pass" for r in judged) / len(judged))


def test_an_op_has_its_accuracy_and_its_curves(browser, lab):
    browser.open(lab.site, "op", op="Tanh")
    assert browser.texts(".three h2") == ["Effective bits", "Error in ULP", "Device time"]
    figures = [r["figures"] for r in results(lab, op="Tanh", device="onednn", dtype="float32")]
    rows = browser.rows("By type and device")
    (row,) = (r for r in rows if (r["Type"], r["Device"]) == ("float32", "onednn"))
    assert float(row["Least bits"]) == pytest.approx(min(f["bits"] for f in figures), abs=0.06)
    assert float(row["Largest ULP"]) == pytest.approx(max(f["max_ulp"] for f in figures), rel=0.01)
    errors = [y for _, y in browser.charts()[0]["npu"] if y]
    assert len(errors) > 20 and max(errors) <= 0.5

    # The stand-in now adds term by term.
    by_length = dict(browser.open(lab.site, "op", op="MatMul").charts()[0]["npu"])
    assert list(by_length) == [4, 16, 64, 256, 1024]
    assert by_length[1024] > 5 * by_length[4]
    browser.find(".numbers summary").click()
    browser.run('document.querySelector(".numbers").dispatchEvent(new Event("toggle"))')
    assert len(browser.texts(".numbers tbody tr")) == 5


def test_trends_mark_drivers_and_date_failures(browser, lab):
    browser.open(lab.site, "trends", op="MatMul", device="npu")
    bits = dict(browser.charts()[1]["npu"])
    assert bits[0] == bits[2] > bits[4] + 1
    marks = browser.rows("Changes of device")
    assert (marks[0]["Run"], marks[0]["Change"]) == (
        "3 Mar 2026, 02:00",
        "npu: driver: 41.0, now 42.1",
    )
    (row,) = browser.open(lab.site, "trends", q=CONV).rows("Failures")
    assert (row["First bad"], row["Last good"]) == ("3 Mar", "2 Mar")


def test_releases_are_compared_over_the_required_cases_on_one_sheet(browser, lab):
    browser.open(lab.site, "compare")
    assert browser.text("h1") == "npu: 2.2 against 2.3"
    for night, rate in zip((1, 4), browser.texts(".rate"), strict=True):
        required = results(lab, night, device="npu", required=True)
        passes = sum(r["status"] == "pass" for r in required)
        assert f"{passes} of {len(required)} required cases" in rate
    assert len(required) < len(results(lab, device="npu"))
    assert {row["Op"] for row in browser.rows("Ops")} >= {"Conv", "Sqrt", "Sigmoid", "MatMul"}
    pdf = base64.b64decode(browser.driver.execute_cdp_cmd("Page.printToPDF", {})["data"])
    assert re.search(rb"/Count (\d+)", pdf)[1] == b"1"
    browser.open(lab.site, "compare", a=lab.keys[4], a_device="onednn", b_device="xnnpack")
    assert browser.text("h1") == "onednn against xnnpack" and "Over all" in browser.text()


def test_a_case_shows_where_and_why_and_its_command_runs(browser, lab):
    (result,) = results(lab, case=CONV, device="npu")
    browser.open(lab.site, "case", id=CONV)
    assert browser.texts(".diagnosis p") == result["diagnosis"]
    assert len(browser.texts(".plane i.none")) == 10 * 18
    assert len(browser.texts(".plane i")) == 12 * 20
    assert sum(y for _, y in browser.charts()[0]["Wrong"]) == result["figures"]["wrong"]
    assert browser.rows("The worst elements")[0]["Element"] in result["diagnosis"][1]
    history = browser.run(
        'return [...document.querySelectorAll(".nights a")].map((a) => a.className)'
    )
    assert history == [f"cell {name}" for name in ("pass", "pass", "fail", "not_run", "fail")]
    browser.find(".command button").click()
    copied = browser.run("return getSelection().toString()")
    assert lab.oprig(*shlex.split(copied)[1:]).statuses == ["mismatch"]

    browser.open(lab.site, "case", id="lab_cases/unary/n=7,op=Exp,type=float32")
    assert "descriptor 3 is not aligned" in browser.text("pre")
    browser.click('.tabs a[data-focus="on onednn"]')
    assert "within its range" in browser.text(".diagnosis")


def test_search_filters_and_order_are_in_the_address(browser, lab):
    browser.open(lab.site, "cases")
    browser.find("main input").send_keys("matmul K=*6,")
    browser.await_address("q=matmul+K%3D*6,").find('select[data-focus="device"]').send_keys("x")
    browser.await_address("device=xnnpack")
    for _ in range(2):
        browser.click('a[data-focus="sort bits"]')
    rows, shared = browser.rows("Results"), browser.driver.current_url
    assert len(rows) == 4 and {row["Device"] for row in rows} == {"xnnpack"}
    bits = [float(row["Bits"]) for row in rows if row["Bits"][0].isdigit()]
    assert bits == sorted(bits, reverse=True) and "sort=-bits" in shared
    browser.driver.get("about:blank")
    assert browser.open(shared).rows("Results") == rows
    assert browser.find("main input").get_attribute("value") == "matmul K=*6,"


def test_the_keyboard_reaches_everything(browser, lab):
    for view, values in VIEWS:
        browser.open(lab.site, view, **values)
        # What Tab passes over is in a grid that it enters once, and where the arrows move.
        unreachable = """return [...document.querySelectorAll("a, button, input, select, summary")]
            .filter((e) => e.tabIndex < 0 && !e.closest("tbody").querySelector('[tabindex="0"]')
                           || e.matches("a:not([href])")).length"""
        assert browser.run(unreachable) == 0
    browser.driver.get("about:blank")
    browser.open(lab.site, "tonight", q="Conv")
    for _ in range(60):
        if browser.press(Keys.TAB).run('return !!document.activeElement.closest(".matrix")'):
            break
    browser.press(Keys.RIGHT, Keys.ENTER)
    assert {row["Op"] + row["Device"] for row in browser.rows("Results")} == {"Convnpu"}


def test_the_page_beside_a_report_opens_from_a_web_server(browser, lab):
    class Quiet(http.server.SimpleHTTPRequestHandler):
        def log_message(self, *_):
            pass

    serve = functools.partial(Quiet, directory=lab.oprig.folder)
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), serve) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            page = f"http://127.0.0.1:{server.server_port}/nights/5/page/"
            assert browser.open(page).texts("main h2")[0] == "Needs attention"
            for view, values in VIEWS:
                assert "cannot be shown" not in browser.open(page, view, **values).text()
            assert browser.charts()
        finally:
            server.shutdown()


def test_the_page_of_a_run_with_a_baseline_says_what_changed(browser, oprig):
    cases = oprig.copies()
    oprig("run", cases, *oprig.device(), "--out", "old")
    oprig("run", cases, *oprig.device(fault="one_bit"), "--baseline", "old", "--out", "new")
    assert browser.open(oprig.folder / "new/page").texts(".total") == ["1New failures"]


def test_names_and_logs_stay_text(browser, oprig):
    markup = "</script><img src=x onerror=console.error(1)>&amp;'\"é\u2028"
    npu = nights.stand_in(markup, "crash")
    oprig.write("lab.yaml", json.dumps({"devices": {"npu": npu}}))
    oprig.write("c.yaml", "[{name: NAME, op: Exp, inputs: [{shape: [7]}]}]")
    report = oprig(
        "run", "c.yaml", "--devices", "lab.yaml", "--device", "npu", "--out", "out"
    ).report
    known = {"reason": markup, "link": "javascript:console.error(2)", "source": "", "fixed": False}
    report["results"][0] |= {"case": markup, "op": "__proto__", "log": markup, "known": known}
    report["run"] |= {"id": "../../x", "labels": {"release": markup}}
    oprig.write("out/report.json", json.dumps(report, indent=1, sort_keys=True))
    assert oprig("dashboard", "out", "--out", "site").code == 0
    for view, _ in VIEWS:
        browser.open(oprig.folder / "site", view, **{"op": {"op": "__proto__"}}.get(view, {}))
        assert "cannot be shown" not in browser.text()
        assert not browser.texts("img, main script")
    browser.open(oprig.folder / "site", "cases").click("td a")
    assert browser.text("h1") == browser.text("pre") == markup
    assert not browser.texts('a[href^="javascript"]')


def test_a_wrong_address_or_an_empty_run_is_explained(browser, lab, oprig):
    assert "no view called x" in browser.open(lab.site, "x").text()
    assert "no run 1999" in browser.open(lab.site, "tonight", run="1999").text()
    assert "no such result" in browser.open(lab.site, "case", id="gone").text()
    assert oprig("run", "absent.yaml", "--device", "onednn", "--out", "out").code == 2
    oprig("dashboard", "out", "--out", "site")
    for view, values in VIEWS:
        assert "cannot be shown" not in browser.open(oprig.folder / "site", view, **values).text()
    assert "The run broke off" in browser.open(oprig.folder / "site").text()
