"""oneDNN for three nights through scripts/nightly.sh: clean, with faults planted, and fixed."""

import json
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

from boards import changes

from program import BIN, ROOT

CASES = """
    - {name: relu, op: Relu, sweep: {n: [70, 71, 72]}, inputs: [{shape: [$n]}]}
    - {name: tanh, op: Tanh, sweep: {n: [70, 71, 72]}, inputs: [{shape: [$n]}]}
    - {name: sums, op: MatMul, sweep: {m: [32, 33]},
       inputs: [{shape: [$m, 16384]}, {shape: [16384, 64]}]}
"""
PLANTED = {"Relu[71]": "regression", "Tanh[72]": "flake", "MatMul[33, 16384]": "drift"}


def play(oprig, name, planted):
    oprig.write("planted.json", json.dumps(planted))
    run = ["smoke", "own.yaml", "--devices", "lab.yaml", "--device", "lab", "--known", "shipped"]
    return subprocess.run(
        [ROOT / "scripts/nightly.sh", "--root", "nights", "--name", name, "--", *run],
        cwd=oprig.folder,
        env=oprig.env | {"OPRIG": str(BIN / "oprig")},
        capture_output=True,
        text=True,
    )


def test_each_night_reports_what_was_planted_and_nothing_else(oprig):
    oprig.write("own.yaml", CASES)
    saboteur = [sys.executable, "-B", str(Path(__file__).with_name("saboteur.py"))]
    device = {"command": [*saboteur, "oprig-bridge-onednn"]}
    oprig.write("lab.yaml", json.dumps({"devices": {"lab": device}}))
    nights = oprig.folder / "nights"

    first = play(oprig, "1", {})
    assert first.returncode == 0, first.stdout + first.stderr

    second = play(oprig, "2", PLANTED)
    assert second.returncode == 1
    assert changes(oprig, "nights/1", "nights/2") == (
        1,
        {
            "new_failure": ["own/relu/n=71"],
            "flake": ["own/tanh/n=72"],
            "drift": ["own/sums/m=33"],
        },
    )
    assert "driver: none, now patched" in second.stdout
    assert "### Less accurate: 1" in (nights / "2/summary.md").read_text()
    failed = ElementTree.parse(nights / "2/junit.xml").findall(".//testcase[failure]")
    assert [case.get("name") for case in failed] == [
        "own/relu/n=71",
        "own/tanh/n=72",
        "the run as a whole",
    ]

    third = play(oprig, "3", {})
    assert third.returncode == 0
    assert "Fixed: 2" in third.stdout
    assert changes(oprig, "nights/2", "nights/latest") == (
        0,
        {"fixed": ["own/relu/n=71", "own/tanh/n=72"], "more_accurate": ["own/sums/m=33"]},
    )
    assert changes(oprig, "nights/1", "nights/3") == (0, {})
