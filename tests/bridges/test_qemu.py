"""The bridges that scripts/cross.sh builds for aarch64, under qemu-user."""

import json
import os

import pytest

from program import ROOT
from runtimes import SHIPPED, unexplained

CROSS = ROOT / "build-aarch64/bin"
pytestmark = pytest.mark.skipif(not CROSS.exists(), reason="scripts/cross.sh has not been run")
slow = pytest.mark.skipif("OPRIG_ALL" not in os.environ, reason="the emulator is slow")


def emulated(oprig, bridge, **keys):
    spec = {
        "command": ["qemu-aarch64", str(CROSS / f"oprig-bridge-{bridge}")],
        "env": {"QEMU_LD_PREFIX": str(ROOT / ".deps/aarch64"), "QEMU_CPU": "cortex-a53"},
        "evidence": "simulator",
        "timeout": 300,
        **keys,
    }
    oprig.write("lab.yaml", json.dumps({"devices": {"arm": spec}}))
    return ["--devices", "lab.yaml", "--device", "arm"]


def test_xnnpack_runs_its_neon_kernels(oprig):
    run = oprig("run", "smoke", *emulated(oprig, "xnnpack"))
    assert run.code == 0, run.out
    assert run.statuses.count("pass") >= 40
    device = run.report["devices"][0]
    assert (device["details"]["isa"], device["evidence"]) == ("aarch64", "simulator")
    assert oprig.processes_left() == []


def test_arm_nn_runs_on_its_neon_back_end(oprig):
    run = oprig("run", "smoke", *emulated(oprig, "armnn", options={"backend": "CpuAcc"}), *SHIPPED)
    assert unexplained(run) == []
    assert run.statuses.count("pass") >= 40
    assert run.report["devices"][0]["details"]["backend"] == "CpuAcc"


def test_a_hang_under_the_emulator_is_ended(oprig):
    case = (
        "- {name: c, op: MatMul, inputs: [{shape: [700, 700]}, {shape: [700, 700], const: true}]}"
    )
    device = emulated(oprig, "armnn", options={"backend": "CpuRef"}, timeout={"run": 0.2})
    run = oprig("run", oprig.write("c.yaml", case), *device)
    assert run.statuses == ["timeout"], run.out
    assert oprig.processes_left() == []


@slow
@pytest.mark.parametrize(("bridge", "options"), [("xnnpack", {}), ("armnn", {"backend": "CpuAcc"})])
def test_a_spread_of_nightly_fails_only_as_is_known(oprig, bridge, options):
    device = emulated(oprig, bridge, options=options)
    run = oprig("run", "nightly", *device, "--budget", "2m", *SHIPPED)
    assert "pass" in run.statuses
    assert unexplained(run) == []
