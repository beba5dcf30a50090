"""The shipped suites on the runtimes of the quick start."""

import fnmatch

import pytest
import yaml

from program import ROOT
from runtimes import SHIPPED, built, unexplained


@pytest.fixture(params=["onednn", "xnnpack", "onnxruntime"])
def bridge(request):
    return built(request.param)


def test_smoke_passes(oprig, bridge):
    run = oprig("run", "smoke", "--device", bridge)
    assert run.code == 0, run.out
    assert run.statuses.count("pass") >= 25
    assert run.report["devices"][0]["evidence"] == "host"


def test_nightly_fails_only_as_is_known(oprig, bridge):
    run = oprig("run", "nightly", "--device", bridge, *SHIPPED)
    assert len(run.results) >= 3000
    assert run.statuses.count("pass") >= 1000
    assert unexplained(run) == []
    assert run.code == 0


def patterns_in(entries):
    for entry in entries:
        cases = entry.get("cases", [])
        yield from [cases] if isinstance(cases, str) else cases
        yield from patterns_in(entry.get("issues", []))


def test_each_known_issue_names_cases_that_exist(oprig):
    cases = oprig("list", "nightly", "smoke", "llama").out.split()
    files = [f for f in (ROOT / "cases/known-issues").iterdir() if not f.name.startswith("found-")]
    assert len(files) >= 9
    for file in files:
        devices = yaml.safe_load(file.read_text())["known_issues"]
        patterns = {p for entries in devices.values() for p in patterns_in(entries)}
        assert patterns, file.name
        # To oprig, a bracket stands for itself.
        assert [p for p in patterns if "[" in p or not fnmatch.filter(cases, p)] == [], file.name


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


@pytest.mark.parametrize("library", ["onednn", "xnnpack"])
def test_what_hunts_found_in_a_library_fails_as_its_known_issues_say(oprig, library):
    chosen = ["--filter", f"{library}/*", "--known", library]
    run = oprig("run", "found", "--device", built(library), *chosen)
    assert run.code == 0 and "FIXED" not in run.out, run.out
    assert "mismatch" in run.statuses and "unsupported" not in run.statuses


def test_a_chain_becomes_one_primitive(oprig):
    run = oprig("run", "smoke", "--device", built("onednn"), "--filter", "smoke/conv_add_relu")
    assert " + " not in run.results[0]["kernel"]


def test_an_unknown_option_is_an_error(oprig, bridge):
    oprig.write("lab.yaml", f"devices: {{d: {{bridge: {bridge}, options: {{thraeds: 2}}}}}}")
    run = oprig("run", "smoke", "--devices", "lab.yaml", "--device", "d")
    assert run.code == 3
    assert "no option 'thraeds' (did you mean 'threads'?)" in run.out


def test_smoke_runs_on_two_threads_too(oprig, bridge):
    oprig.write("lab.yaml", f"devices: {{d: {{bridge: {bridge}, options: {{threads: 2}}}}}}")
    device = ["--devices", "lab.yaml", "--device", "d", "--known", "shipped"]
    run = oprig("run", "smoke", *device, "--jobs", 1)
    assert run.code == 0, run.out
