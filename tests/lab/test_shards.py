"""--shard and `oprig merge`, by hand and on a one-node Slurm."""

import getpass
import json
import os
import socket
import subprocess
import tempfile
from pathlib import Path

import pytest
from boards import lengths
from mixed import mixed_run, verdicts

from program import BIN, wait_until


def test_merge_names_a_missing_a_doubled_and_a_foreign_shard(oprig):
    cases = lengths(oprig, 9)
    for i in (1, 2, 3):
        assert len(oprig("validate", cases, "--shard", f"{i}/3", "--out", i).results) == 3
    assert oprig("merge", 3, 1, 2, "--out", "all").statuses == ["pass"] * 9

    missing = oprig("merge", 1, 3, "--out", "part")
    assert (missing.code, missing.report["run"]["error"]) == (3, "shard 2/3 is missing")
    assert oprig("diff", "all", "part").code == 3
    assert "shard 2/3 is missing" in oprig("convert", "part", "--format=junit").out

    oprig("validate", cases, "--shard", "2/3", "--seed", 1, "--out", "seeded")
    oprig("validate", cases, "--shard", "2/4", "--out", "quarter")
    for other, message in (
        (1, "shard 1/3 is given twice"),
        ("seeded", "the seed is 1, and was 0"),
        ("quarter", "split otherwise"),
        ("all", "is in both"),
    ):
        refused = oprig("merge", 1, 3, other, "--out", "bad")
        assert refused.code == 2 and message in refused.err
    assert not (oprig.folder / "bad").exists()
    assert "I from 1 to N" in oprig("validate", cases, "--shard", "0/3").err


def test_shards_are_balanced_by_earlier_times(oprig):
    report = oprig("validate", lengths(oprig, 9)).report
    for result, seconds in zip(report["results"], [8, 1, 1, 1, 1, 1, 1, 1, 1], strict=True):
        result["times"]["total"] = seconds
    balance = ["--balance", oprig.write("times.json", json.dumps(report))]
    shards = [oprig("validate", "copy.yaml", "--shard", f"{i}/2", *balance) for i in (1, 2)]
    assert [len(shard.results) for shard in shards] == [1, 8]


def test_runs_of_other_devices_merge_with_their_evidence(oprig):
    cases = oprig.copies("[13]")
    oprig("run", cases, "--device", "xnnpack", "--out", "a")
    oprig("run", cases, *oprig.device(fault="one_bit"), "--out", "b")
    merged = oprig("merge", "a", "b", "--out", "both")
    assert (merged.code, [r["device"] for r in merged.results]) == (1, ["xnnpack", "dut"])
    assert "The worst elements" in oprig("explain", "both", "copy/c/n=13").out


def free_ports(count):
    sockets = [socket.create_server(("127.0.0.1", 0)) for _ in range(count)]
    ports = [one.getsockname()[1] for one in sockets]
    for one in sockets:
        one.close()
    return ports


def slurm_conf(folder):
    host, user = socket.gethostname().split(".")[0], getpass.getuser()
    controller, node = free_ports(2)
    settings = f"""
        ClusterName=test SlurmctldHost={host}(127.0.0.1) SlurmctldPort={controller}
        SlurmdPort={node}
        CommunicationParameters=NoCtldInAddrAny,NoInAddrAny SlurmUser={user} SlurmdUser={user}
        AuthInfo=socket={folder}/munge StateSaveLocation={folder} SlurmdSpoolDir={folder}/spool
        SlurmctldPidFile={folder}/c.pid SlurmdPidFile={folder}/d.pid MpiDefault=none
        ProctrackType=proctrack/linuxproc TaskPlugin=task/none SelectType=select/cons_tres
        SelectTypeParameters=CR_CPU SlurmdParameters=config_overrides GresTypes=npu
        SchedulerParameters=batch_sched_delay=0 ReturnToService=2
    """.split()
    settings.append(f"NodeName={host} NodeAddr=127.0.0.1 CPUs=8 Gres=npu:2")
    settings.append(f"PartitionName=lab Nodes={host} Default=YES State=UP")
    (folder / "gres.conf").write_text("Name=npu Count=2 Flags=CountOnly\n")
    (folder / "slurm.conf").write_text("\n".join(settings) + "\n")
    return folder / "slurm.conf"


@pytest.fixture
def slurm(oprig):
    # Slurm listens at the address of the machine's name.
    if not socket.gethostbyname(socket.gethostname()).startswith("127."):
        pytest.skip("this machine's name is no loopback address")
    # A socket's path must be short.
    with tempfile.TemporaryDirectory(dir="/tmp") as name:
        folder = Path(name)
        (folder / "key").write_bytes(os.urandom(64))
        (folder / "key").chmod(0o600)
        oprig.env["SLURM_CONF"] = str(slurm_conf(folder))
        files = {"socket": "munge", "key-file": "key", "pid-file": "m.pid", "seed-file": "seed"}
        munged = ["/usr/sbin/munged", "-Ff", *(f"--{k}={folder / v}" for k, v in files.items())]
        daemons = [subprocess.Popen(munged)]
        try:
            assert wait_until((folder / "munge").exists)
            for daemon in ("slurmctld", "slurmd"):
                daemons.append(subprocess.Popen([f"/usr/sbin/{daemon}", "-D"], env=oprig.env))
            state = ["sinfo", "--noheader", "--format=%T"]
            assert wait_until(
                lambda: subprocess.run(state, env=oprig.env, capture_output=True).stdout
                == b"idle\n"
            )
            yield
        finally:
            for daemon in reversed(daemons):
                daemon.terminate()
                daemon.wait()


def test_four_shards_on_slurm_give_the_verdicts_of_one_run(oprig, slurm):
    command = mixed_run(oprig)
    plain = oprig(*command)
    options = ["--root", "the night's 100%", "--name", "one", "--slurm", "4", "--gres", "npu:1"]
    night = subprocess.run(
        [BIN / "oprig-nightly", *options, "--", *command[1:]],
        cwd=oprig.folder,
        env=oprig.env,
        timeout=600,
    )
    folder = oprig.folder / "the night's 100%/latest"
    assert night.returncode == plain.code == 1
    assert len(list(folder.glob("shards/*/report.json"))) == 4
    assert verdicts(json.loads((folder / "report.json").read_text())) == verdicts(plain.report)
    assert "The worst elements" in oprig("explain", folder, "mixed/copy/n=13").out


def test_merge_sees_a_case_that_vanished_and_a_label_that_differs(oprig):
    command = ["run", lengths(oprig, 3), *oprig.device(), "--label=release=1"]
    oprig(*command, "--out", "old")
    lengths(oprig, 2)
    for i in (1, 2):
        oprig(*command, "--baseline", "old", "--shard", f"{i}/2", "--out", i)
    merged = oprig("merge", 1, 2, "--out", "new")
    assert merged.code == 1 and "Vanished cases: 1" in merged.out
    oprig(*command, "--baseline=old", "--shard=2/2", "--out=2", "--label=release=2")
    assert "the label release is 2, and was 1" in oprig("merge", 1, 2, "--out", "new").err
