"""The reference against the stored outputs of ONNX's node suite."""

from collections import Counter
from fnmatch import fnmatchcase
from pathlib import Path

import onnx

from program import ROOT

SUITE = Path(onnx.__file__).parent / "backend/test/data/node"


def test_stored_outputs_are_confirmed_except_where_the_manual_says_why_not(oprig):
    page = (ROOT / "docs/conformance.md").read_text()
    rows = [line.split("|")[1] for line in page.splitlines() if line.startswith("| `test_")]
    patterns = [pattern for row in rows for pattern in row.split("`")[1::2]]
    run = oprig("validate", SUITE)
    counts = Counter(run.statuses)
    print(counts)
    assert len(run.results) == 1678
    assert counts["pass"] >= 1560
    left_out = [r for r in run.results if r["status"] == "unsupported"]
    assert [r["case"] for r in left_out if "out of scope" not in r["diagnosis"][0]] == []
    others = {r["case"] for r in run.results if r["status"] not in ("pass", "unsupported")}
    assert others == {
        r["case"] for r in run.results if any(fnmatchcase(r["case"], p) for p in patterns)
    }
