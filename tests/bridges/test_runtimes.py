"""The shipped suites on the real runtimes."""

import os
import re
from fnmatch import fnmatchcase
from pathlib import Path

import pytest

from program import BIN, ROOT

REQUIRED = os.environ.get("OPRIG_REQUIRED_BRIDGES", "").split(",")


def built(name):
    if not (BIN / f"oprig-bridge-{name}").exists() and name not in REQUIRED:
        pytest.skip("the bridge was not built")
    return name


@pytest.fixture(params=["onednn", "xnnpack", "onnxruntime"])
def bridge(request):
    return built(request.param)


def documented_faults(bridge):
    """The globs on the bridge's page, less those for CPUs without a flag that this one has."""
    page = (ROOT / f"docs/bridges/{bridge}.md").read_text().split("## Faults")[1]
    cpu = Path("/proc/cpuinfo").read_text()
    patterns = []
    for section in page.split("\n### "):
        without = re.match(r"Without `(\w+)`", section)
        if without and without[1] in cpu:
            continue
        rows = [line.split("|")[1] for line in section.splitlines() if line.startswith("| `")]
        patterns += [pattern for row in rows for pattern in row.split("`")[1::2]]
    return patterns


def test_smoke_passes(oprig, bridge):
    run = oprig("run", "smoke", "--device", bridge)
    assert run.code == 0, run.out
    assert run.statuses.count("pass") >= 25
    assert run.report["devices"][0]["evidence"] == "host"


def test_nightly_fails_only_where_the_manual_names_a_fault_of_the_runtime(oprig, bridge):
    patterns = documented_faults(bridge)
    run = oprig("run", "nightly", "--device", bridge)
    assert len(run.results) >= 3000
    assert run.statuses.count("pass") >= 1000
    failed = [result for result in run.results if not result["expected"]]
    unexplained = [r for r in failed if not any(fnmatchcase(r["case"], p) for p in patterns)]
    assert [(r["case"], r["diagnosis"]) for r in unexplained] == []


def test_each_documented_fault_names_cases_that_exist(oprig, bridge):
    cases = oprig("list", "nightly").out.split()
    assert [p for p in documented_faults(bridge) if not any(fnmatchcase(c, p) for c in cases)] == []


def test_onnxruntime_lacks_deprecated_ops_and_those_that_it_says_it_lacks(oprig):
    cases = """
        - {name: put, op: Scatter, opset: 11, inputs: [{shape: [3]}, {shape: [2]}, {shape: [2]}]}
        - {name: grow, op: Upsample, opset: 11, inputs: [{shape: [1, 3]}, {values: [1, 2]}]}
        - {name: line, op: GridSample, opset: 20, inputs: [{shape: [1, 1, 4]}, {shape: [1, 3, 1]}]}
    """
    run = oprig("run", oprig.write("cases.yaml", cases), "--device", built("onnxruntime"))
    assert run.statuses == ["unsupported"] * 3, run.out


def test_quantised_graphs_and_chains_run(oprig, bridge):
    run = oprig("run", "smoke", "--device", bridge, "--tag", "quantised")
    assert run.statuses.count("pass") >= 15
    run = oprig("run", "smoke", "--device", bridge, "--filter", "*_relu*", "--filter", "*_clip")
    assert run.statuses == ["pass"] * 3


def test_smoke_passes_without_vnni(oprig):
    built("onednn")
    oprig.write("lab.yaml", "devices: {d: {bridge: onednn, env: {ONEDNN_MAX_CPU_ISA: AVX2}}}")
    run = oprig("run", "smoke", "--devices", "lab.yaml", "--device", "d")
    assert run.code == 0, run.out


def test_a_chain_becomes_one_primitive(oprig):
    run = oprig("run", "smoke", "--device", built("onednn"), "--filter", "smoke/conv_add_relu")
    assert " + " not in run.results[0]["kernel"]


def test_an_unknown_option_is_an_error(oprig, bridge):
    oprig.write("lab.yaml", f"devices: {{d: {{bridge: {bridge}, options: {{thraeds: 2}}}}}}")
    run = oprig("run", "smoke", "--devices", "lab.yaml", "--device", "d")
    assert run.code == 3
    assert "no option 'thraeds' (did you mean 'threads'?)" in run.out


def test_two_threads_pass_too(oprig, bridge):
    oprig.write("lab.yaml", f"devices: {{d: {{bridge: {bridge}, options: {{threads: 2}}}}}}")
    assert oprig("run", "smoke", "--devices", "lab.yaml", "--device", "d", "--jobs", 1).code == 0
