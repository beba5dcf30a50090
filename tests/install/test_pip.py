"""`pip install` of the Python SDK, with Debian's setuptools and numpy in place of PyPI's."""

import shutil
import sys

import pytest

from install.installed import VERSION, away, repository, run
from program import ROOT


@pytest.mark.parametrize("source", ["folder", "git"])
def test_a_bridge_runs_on_the_installed_sdk(oprig, tmp_path, source):
    sources = tmp_path / "sources"
    if source == "git":
        what = f"git+{repository(sources)}#subdirectory=bridges/python"
    else:
        what = shutil.copytree(ROOT / "bridges/python", sources)
    run(sys.executable, "-m", "venv", "--system-site-packages", "--without-pip", tmp_path / "env")
    python = tmp_path / "env/bin/python"
    run(python, "-m", "pip", "install", "--no-index", "--no-build-isolation", "--no-compile", what)
    shutil.rmtree(sources)

    (package,) = tmp_path.glob("env/lib/*/site-packages/oprig_bridge")
    ours = {file.name for file in (ROOT / "bridges/python/oprig_bridge").glob("*.*")}
    assert {file.name for file in package.glob("*.*")} == ours
    assert (package.parent / f"oprig_bridge-{VERSION}.dist-info").exists()
    where = "import oprig_bridge; print(*oprig_bridge.__path__)"
    assert away(tmp_path, python, "-c", where) == f"{package}\n"

    # -I drops the PYTHONPATH on which oprig puts its own copy, as the way to a board does.
    assert oprig("new-bridge", "npu", "--python").code == 0
    device = oprig.device(command=[str(python), "-I", "npu/bridge.py"], options={})
    assert oprig("run", "npu/cases.yaml", *device).statuses == ["pass"] * 4
