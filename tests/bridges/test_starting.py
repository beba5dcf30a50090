"""How a bridge is started: ahead of the cases, and with a worker that is a fork where it may be."""

import json
import sys
from pathlib import Path

import pytest

from program import BIN, wait_until

SLOW = f"- {{name: c, op: Relu, sweep: {{n: {list(range(999))}}}, inputs: [{{shape: [999, 999]}}]}}"


@pytest.mark.parametrize("sdk", ["cpp", "python"])
def test_tensors_of_each_size_come_back_whole(oprig, sdk):
    cases = oprig.copies("[16383, 16384, 600001, 9000001]")
    run = oprig("run", cases, *oprig.device(sdk))
    assert (run.code, run.statuses) == (0, ["pass"] * 4)


def test_a_mistyped_command_leaves_no_process_and_no_page(oprig):
    run = oprig("run", "smoke", "--device", "xnnpack", "--filter", "nothing", "--out", "o")
    assert (run.code, run.results, oprig.processes()) == (2, [], [])
    assert not (oprig.folder / "o/page").exists()


def test_a_device_that_needs_a_lock_is_not_started_ahead(oprig):
    script = oprig.folder / oprig.write("oprig-bridge-board", "#!/bin/sh\n: > started\n")
    script.chmod(0o755)
    cases = oprig.write("c.yaml", SLOW.replace("Relu", "Rule"))
    oprig.write("lab.yaml", json.dumps({"devices": {"b": {"command": [str(script)], "jobs": 1}}}))
    assert oprig("run", "nightly", cases, "--devices", "lab.yaml", "--device", "b").code == 2
    assert not (oprig.folder / "started").exists()


@pytest.mark.parametrize(("prefix", "by_exec"), [([], False), (["env", "-u", "MINE"], True)])
def test_the_worker_is_loaded_again_if_its_environment_is_new(oprig, prefix, by_exec):
    device = {"command": [*prefix, str(BIN / "oprig-bridge-xnnpack")], "env": {"MINE": "mine"}}
    oprig.write("lab.yaml", json.dumps({"devices": {"x": device}}))
    cases = oprig.write("c.yaml", SLOW)
    process = oprig.start("run", cases, "--devices=lab.yaml", "--device=x", "--jobs=1", "--out=o")
    results = oprig.folder / "o/results.jsonl"
    assert wait_until(lambda: results.exists() and results.stat().st_size > 0)
    # /proc shows the environment that a program was loaded with.
    loaded_with = [Path(f"/proc/{pid}/environ").read_bytes() for pid in oprig.processes()]
    process.terminate()
    assert oprig.finish(process).statuses[0] == "pass"
    assert len(loaded_with) == 3
    assert sum(b"OPRIG_HANDOVER=" in env for env in loaded_with) == by_exec
    assert sum(b"MINE=mine" in env for env in loaded_with) == (1 if by_exec else 2)


@pytest.mark.parametrize(
    ("ending", "words"), [("", "ends with serve("), ("serve(Mine)", "takes an instance")]
)
def test_a_python_bridge_that_does_not_serve_is_told_so(oprig, ending, words):
    oprig.write("b.py", f"from oprig_bridge import *\nclass Mine(Bridge): pass\n{ending}\n")
    device = oprig.device(command=[sys.executable, str(oprig.folder / "b.py")])
    run = oprig("run", oprig.copies(), *device)
    assert run.code == 3
    assert words in run.out
    assert "--verbose" not in run.out
