"""A hunt lasts as long as it is told to, so these wait for what they expect and interrupt it."""

import signal
import threading

from planted import planted, written

from program import wait_until


def hunt_until(oprig, names, *args):
    process = oprig.start("hunt", "--jobs", "1", "--out", "out", *args)
    watchdog = threading.Timer(240, process.send_signal, [signal.SIGINT])
    watchdog.start()
    left = set(names)
    while left and (line := process.stdout.readline()):
        left.discard(line.split()[-1] if line.strip() else "")
    watchdog.cancel()
    process.send_signal(signal.SIGINT)
    run = oprig.finish(process)
    assert not left, run.err or run.results
    return run


def hunt_for(oprig, builds, *args):
    asked = oprig.folder / "asked"
    asked.write_text("")
    process = oprig.start("hunt", "--jobs", "1", "--out", "out", *args)
    assert wait_until(lambda: asked.read_text().count("built") >= builds, 240)
    process.send_signal(signal.SIGINT)
    return oprig.finish(process), asked.read_text().split()


ABS = ["Abs/loses-nan/nan", "Abs/wrong-value/int64,large"]


def test_it_finds_each_fault_of_an_op_and_writes_cases_that_show_them(oprig):
    device = planted(oprig, "nan bit31 crash")
    wanted = [
        *ABS,
        "Neg/crash-sigabrt/empty",
    ]
    run = hunt_until(oprig, wanted, *device, "--op", "Abs", "neg")
    assert run.code == 1
    assert run.report["run"]["interrupted"]
    cases = written(oprig, run)
    assert set(wanted) <= set(cases)
    assert cases[ABS[0]]["inputs"]["X"]["shape"] == []
    again = oprig("run", "out/found.yaml", *device)
    assert again.statuses == run.statuses
    assert set(oprig("run", "out/found.yaml", *planted(oprig, "")).statuses) == {"pass"}


def test_a_known_issue_is_not_reported_and_hides_no_other_fault_of_its_op(oprig):
    known = 'known_issues: {dut: [{cases: "*/Abs/loses-nan/nan", status: mismatch, reason: r}]}'
    device = planted(oprig, "nan bit31")
    run, _ = hunt_for(
        oprig, 1500, *device, "--op", "Abs", "--seed", "3", "--known", oprig.write("k.yaml", known)
    )
    assert [result["case"] for result in run.results] == ["found/" + ABS[1]]
    assert "1 known" in run.out


def test_a_sound_device_has_no_findings_and_few_refusals(oprig):
    run, asked = hunt_for(oprig, 1500, *planted(oprig, ""), "--op", "Abs", "Add", "Gemm", "Erf")
    assert run.results == []
    # It takes half of these ops, in two types of twelve.
    assert asked[-1000:].count("refused") < 200


def test_a_device_that_takes_only_quantised_tensors_gets_them(oprig):
    device = planted(oprig, "only_quantised wraps")
    hunt_until(oprig, ["Add/wrong-value/quantised-uint8"], *device, "--op", "Add")


def test_a_race_is_found_with_more_threads(oprig):
    run = hunt_until(oprig, ["Neg/wrong-value/threads"], *planted(oprig, "race"), "--op", "Neg")
    assert "the option threads = 4" in run.out


def test_it_ends_with_its_budget(oprig):
    run = oprig("hunt", *planted(oprig, ""), "--op", "Neg", "--budget", "3s", "--jobs", 2)
    assert (run.code, run.results) == (0, [])
    assert not run.report["run"]["interrupted"]


def test_a_slow_device_is_not_said_to_hang(oprig):
    device = planted(oprig, "slow_build")
    run = oprig("hunt", *device, "--op", "Neg", "--budget", "8s", "--jobs", 1)
    assert run.results == []
    assert " 0 of them failed" in run.out


def test_a_hang_that_is_to_be_skipped_is_not_run(oprig):
    known = 'known_issues: {dut: [{cases: "*/Neg/hang", skip: true, reason: r}]}'
    args = [*planted(oprig, "hang"), "--op", "Neg", "Abs", "--known", oprig.write("k.yaml", known)]
    run, _ = hunt_for(oprig, 200, *args)
    assert run.results == []
    assert not (oprig.folder / "hung").exists()


def test_it_moves_no_file_that_it_did_not_write(oprig):
    oprig.write("found.yaml", "mine")
    run = oprig("hunt", *planted(oprig, ""), "--budget", "1s", "--out", ".")
    assert run.code == 2
    assert "found.yaml is in the way" in run.err
    assert (oprig.folder / "found.yaml").read_text() == "mine"


def test_what_cannot_be_hunted_is_said(oprig):
    wrong = oprig("hunt", *planted(oprig, ""), "--op", "MaxPol", "--budget", "1s")
    assert wrong.code == 2
    assert "did you mean 'MaxPool'" in wrong.err
    oprig.write("lab.yaml", "devices: {dut: {command: [no-such-bridge]}}")
    missing = oprig("hunt", "--devices", "lab.yaml", "--device", "dut")
    assert missing.code == 3
    assert "no-such-bridge" in missing.out
