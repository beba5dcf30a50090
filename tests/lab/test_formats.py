"""JUnit XML, CSV and Markdown, with names and logs that try to be more than text."""

import csv
import io
import json
import subprocess
from xml.etree import ElementTree

import pytest
import yaml
from boards import board

from program import ROOT

NAME = "<b>x</b> & [a](http://e) | `` @all *y*"
LOG = '=cmd|"/c calc"!A1 ]]> \x1b[2J \ufffe <script>'


@pytest.fixture
def night(oprig):
    case = {"name": NAME, "op": "Identity", "sweep": {"n": [1, 2, 3, 4]}}
    oprig.write("=a.yaml", json.dumps([case | {"inputs": [{"shape": ["$n"]}]}]))
    issue = {"cases": "*n=4", "status": "mismatch", "reason": "-known"}
    oprig.write("known.yaml", json.dumps({"known_issues": {"npu": [issue]}}))
    device = board(oprig, {"known": "known.yaml"}, crash=[2], refuse=[3], wrong=[4], last_words=LOG)
    assert oprig("run", "=a.yaml", *device, "--out", "night", "--no-retry").code == 1
    return lambda form: oprig("convert", "night", "--format", form).out


def test_junit(night):
    root = ElementTree.fromstring(night("junit"))
    counts = [root.get(key) for key in ("tests", "failures", "errors", "skipped")]
    assert counts == ["4", "1", "0", "2"]
    cases = root.findall("testsuite/testcase")
    assert [case.get("name") for case in cases] == [f"=a/{NAME}/n={n}" for n in (1, 2, 3, 4)]
    assert cases[1].find("failure").get("type") == "crash"
    assert '=cmd|"/c calc"!A1 ]]> \\x1b[2J \ufffd <script>' in cases[1].find("system-out").text
    assert cases[3].find("skipped").get("message") == "KNOWN MISMATCH: -known"


def test_csv(night):
    rows = list(csv.DictReader(io.StringIO(night("csv"))))
    assert [row["status"] for row in rows] == ["pass", "crash", "unsupported", "mismatch"]
    assert rows[0]["case"] == f"'=a/{NAME}/n=1" and float(rows[0]["max_ulp"]) == 0
    assert rows[1]["log"].startswith('\'=cmd|"/c calc"') and rows[3]["known"] == "'-known"


def test_markdown(night):
    renderer = ["cmark-gfm", "--unsafe", "-e", "table", "-e", "autolink"]
    html = subprocess.run(renderer, input=night("markdown"), capture_output=True, text=True).stdout
    page = ElementTree.fromstring(f"<page>{html}</page>")
    assert page.find("h2").text == "oprig: 1 unexpected result"
    assert f"=a/{NAME}/n=2 on npu (random probe)" in [code.text for code in page.iter("code")]
    assert not {"a", "b", "em", "script"} & {element.tag for element in page.iter()}


def test_the_sample_jobs_are_yaml():
    for name, key in (("github-actions.yml", "jobs"), ("gitlab-ci.yml", "stages")):
        assert key in yaml.safe_load((ROOT / "docs/ci" / name).read_text())
