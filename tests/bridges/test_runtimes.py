"""The shipped suites on the real runtimes."""

import os
from fnmatch import fnmatchcase

import pytest

from program import BIN, ROOT

REQUIRED = os.environ.get("OPRIG_REQUIRED_BRIDGES", "").split(",")


@pytest.fixture(params=["onednn", "xnnpack", "onnxruntime"])
def bridge(request):
    if not (BIN / f"oprig-bridge-{request.param}").exists() and request.param not in REQUIRED:
        pytest.skip("the bridge was not built")
    return request.param


def test_smoke_passes(oprig, bridge):
    run = oprig("run", "smoke", "--device", bridge)
    assert run.code == 0, run.out
    assert run.statuses.count("pass") >= 25
    assert run.report["devices"][0]["evidence"] == "host"


def test_nightly_fails_only_where_the_manual_names_a_fault_of_the_runtime(oprig, bridge):
    page = (ROOT / f"docs/bridges/{bridge}.md").read_text().split("## Faults")[1]
    rows = [line.split("|")[1] for line in page.splitlines() if line.startswith("| `")]
    patterns = [pattern for row in rows for pattern in row.split("`")[1::2]]
    run = oprig("run", "nightly", "--device", bridge)
    assert len(run.results) >= 3000
    assert run.statuses.count("pass") >= 1000
    failed = [result for result in run.results if not result["expected"]]
    unexplained = [r for r in failed if not any(fnmatchcase(r["case"], p) for p in patterns)]
    assert [(r["case"], r["diagnosis"]) for r in unexplained] == []


def test_an_unknown_option_is_an_error(oprig, bridge):
    oprig.write("lab.yaml", f"devices: {{d: {{bridge: {bridge}, options: {{thraeds: 2}}}}}}")
    run = oprig("run", "smoke", "--devices", "lab.yaml", "--device", "d")
    assert run.code == 3
    assert "no option 'thraeds' (did you mean 'threads'?)" in run.out


def test_two_threads_pass_too(oprig, bridge):
    oprig.write("lab.yaml", f"devices: {{d: {{bridge: {bridge}, options: {{threads: 2}}}}}}")
    assert oprig("run", "smoke", "--devices", "lab.yaml", "--device", "d", "--jobs", 1).code == 0
