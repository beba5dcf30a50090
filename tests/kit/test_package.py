"""What a new user builds outside this repository, against the installed package."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from install.installed import install
from program import ROOT
from runtimes import built


@pytest.fixture(scope="module")
def prefix(tmp_path_factory):
    """Installed, and then moved."""
    folder = tmp_path_factory.mktemp("package")
    install(folder / "first")
    return (folder / "first").rename(folder / "my tools")


def shell(command, cwd):
    # The python3 that runs these tests has numpy.
    env = {**os.environ, "PATH": f"{Path(sys.executable).parent}:{os.environ['PATH']}"}
    return subprocess.run(
        ["bash", "-ec", command], cwd=cwd, env=env, capture_output=True, text=True
    )


@pytest.mark.parametrize(
    ("flag", "sources", "most"), [("", "*.[ch]*", 79), ("--python", "*.py", 29)]
)
def test_a_new_bridge_works_by_the_commands_that_it_prints(prefix, tmp_path, flag, sources, most):
    made = shell(f"'{prefix}/bin/oprig' new-bridge my-npu {flag}", tmp_path)
    files = [f for f in (tmp_path / "my-npu").glob(sources) if f.suffix in (".cc", ".h", ".py")]
    assert 0 < sum(len(file.read_text().splitlines()) for file in files) <= most
    steps = shell(made.stdout.split("Next:\n")[1].rstrip() + " cases.yaml", tmp_path)
    assert steps.returncode == 0, steps.stdout + steps.stderr
    assert "my-npu: 4 pass\n" in steps.stdout
    assert "(stand-in)" in steps.stdout
    assert "The bridge passes every check." in steps.stdout


@pytest.mark.parametrize("name", ["a b", "../up", "", "$(x)"])
def test_a_name_that_is_no_word_is_refused(oprig, name):
    run = oprig("new-bridge", name)
    assert run.code == 2
    assert list(oprig.folder.iterdir()) == []


def test_a_new_bridge_overwrites_nothing(oprig):
    oprig.write("npu/bridge.cc", "mine")
    run = oprig("new-bridge", "npu")
    assert (run.code, (oprig.folder / "npu/bridge.cc").read_text()) == (2, "mine")
    assert "npu is there already" in run.err


def test_ops_and_suites_become_google_tests(prefix, oprig):
    built("onednn")
    built("xnnpack")
    oprig.device(fault="one_bit")
    oprig.copies()
    source = ROOT / "tests/kit/user_tests"
    build = shell(
        f"cmake -S '{source}' -B b '-DCMAKE_PREFIX_PATH={prefix}' && cmake --build b", oprig.folder
    )
    assert build.returncode == 0, build.stdout + build.stderr
    assert shell("b/user-tests --gtest_output=json:out.json", oprig.folder).returncode == 1
    suites = json.loads((oprig.folder / "out.json").read_text())["testsuites"]
    tests = {f"{s['name']}.{t['name']}": t for s in suites for t in s["testsuite"]}
    failures = {name: t["failures"][0]["failure"] for name, t in tests.items() if "failures" in t}
    assert set(failures) == {"Ops.WrongCopy", "dut.copy/c/n=13", "onednm.smoke"}
    assert "1 of 13 elements" in failures["Ops.WrongCopy"]
    assert "1 of 13 elements" in failures["dut.copy/c/n=13"]
    assert "did you mean 'onednn'?" in failures["onednm.smoke"]
    smoke = [t["result"] for name, t in tests.items() if name.startswith("xnnpack.")]
    assert smoke.count("COMPLETED") >= 25
    assert "SKIPPED" in smoke
