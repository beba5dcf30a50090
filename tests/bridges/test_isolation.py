"""A faulty bridge costs one case. The fixture checks that no process is left after each test."""

import json
import signal
import time

import pytest

from program import FAULTY, wait_until

both_sdks = pytest.mark.parametrize("sdk", ["cpp", "python"])


@both_sdks
@pytest.mark.parametrize(
    ("fault", "status", "words"),
    [
        ("crash", "crash", "SIGSEGV during run"),
        ("crash_in_build", "crash", "SIGSEGV during build"),
        ("crash_in_release", "crash", "SIGSEGV during release"),
        ("exit", "crash", "exit code 0 during run"),
        ("crash_once", "flaky", "SIGABRT during run"),
        ("hang", "timeout", "no answer in 1 s during run"),
        ("hang_with_child", "timeout", "during run"),
        ("hang_with_daemons", "timeout", "during run"),
        ("throw", "error", "out of descriptors"),
        ("overrun", "error", "wrote 4 bytes past the end of output"),
        ("underrun", "error", "wrote 1 bytes before the start of output"),
        ("change_input", "error", "changed input"),
        ("unwritten", "mismatch", "1 of 13 elements of output wrong; all were left unwritten"),
        ("one_bit", "mismatch", "worst output[5]"),
        ("wrong_shape", "mismatch", "wrong shape: float32[1, 13], expected float32[13]"),
        ("wrong_type", "mismatch", "wrong type: int32[13], expected float32[13]"),
        ("no_outputs", "mismatch", "wrong number of outputs: 0, expected 1"),
        ("extra_output", "mismatch", "wrong number of outputs: 2, expected 1"),
    ],
)
def test_a_fault_costs_one_case(oprig, sdk, fault, status, words):
    timeout = 1 if status == "timeout" else 60
    run = oprig("run", oprig.copies(), "--jobs", 1, *oprig.device(sdk, fault, timeout=timeout))
    assert oprig.processes() == []
    assert run.statuses == ["pass", status, "pass"]
    assert words in " ".join(run.results[1]["diagnosis"])
    assert [result["expected"] for result in run.results] == [True, False, True]
    assert run.code == 1


@both_sdks
def test_what_a_bridge_prints_stays_with_its_case(oprig, sdk):
    run = oprig(
        "run", oprig.copies(), "--jobs", 1, "--probes", "random", *oprig.device(sdk, "print")
    )
    assert (run.code, run.statuses) == (0, ["pass"] * 3)
    assert ["log" in result for result in run.results] == [False, True, False]
    assert run.results[1]["log"].endswith("...end\n")
    assert len(run.results[1]["log"]) < 10_000


@both_sdks
def test_last_words_survive_a_crash(oprig, sdk):
    run = oprig("run", oprig.copies("[13]"), *oprig.device(sdk, "crash"))
    assert "last words" in run.results[0]["log"]


@both_sdks
@pytest.mark.parametrize("dtype", ["int8", "int64", "bool", "float16"])
def test_unwritten_and_wrong_elements_show_in_every_type(oprig, sdk, dtype):
    for fault in ("unwritten", "one_bit"):
        run = oprig("run", oprig.copies(dtype=dtype), *oprig.device(sdk, fault))
        assert run.statuses == ["pass", "mismatch", "pass"]


@both_sdks
@pytest.mark.parametrize(
    ("fault", "words"), [("no_board", "no board answers"), ("hang_in_start", "during start")]
)
def test_a_device_that_does_not_start_is_the_labs_fault(oprig, sdk, fault, words):
    timeout = {"start": 1 if fault == "hang_in_start" else 60}
    run = oprig("run", oprig.copies(), *oprig.device(sdk, fault, timeout=timeout))
    assert (run.code, run.statuses) == (3, ["unavailable"] * 3)
    assert words in run.report["devices"][0]["unavailable"]
    assert run.out.count("UNAVAILABLE dut") == 1


@both_sdks
def test_a_command_prefix_with_a_banner_and_no_environment(oprig, sdk):
    prefix = 'echo "Welcome to the board"; exec env -u MALLOC_PERTURB_ "$@"'
    command = ["sh", "-c", prefix, "sh", *FAULTY[sdk]]
    run = oprig(
        "run", oprig.copies(), *oprig.device(command=command, env={"MALLOC_PERTURB_": "77"})
    )
    assert run.code == 0
    assert run.report["devices"][0]["details"]["perturb"] == "77"


def test_workers_get_a_poisoned_heap(oprig):
    run = oprig("run", oprig.copies(), *oprig.device())
    assert run.report["devices"][0]["details"]["perturb"] == "165"


def canned(oprig, then, *replies):
    """A device that starts, builds and gives `replies`: headers, with claimed payload sizes."""
    facts = {"runtime": "canned", "version": "1", "evidence": "stand-in", "details": {}}
    ready = {"type": "ready", "protocol": 1, "wants_onnx": False, **facts}
    data = b""
    for header, size in [(ready, 0), ({"type": "built"}, 0), *replies]:
        text = json.dumps(header).encode()
        sizes = len(text).to_bytes(8, "little") + size.to_bytes(8, "little")
        data += b"\xffOPRIG\r\n" + sizes + text + b"\xfeEND"
    (oprig.folder / "canned").write_bytes(data)
    return oprig.device(command=["sh", "-c", f"cat canned; {then}"])


@pytest.mark.parametrize(
    "replies", [[], [({"type": "outputs", "outputs": [{"dtype": "int8", "shape": [99]}]}, 99)]]
)
def test_a_stream_that_ends_without_a_report_is_not_a_crash(oprig, replies):
    run = oprig("run", oprig.copies("[4]"), *canned(oprig, "exit 255", *replies))
    assert (run.code, run.statuses) == (3, ["unavailable"])
    assert "exit code 255" in run.results[0]["diagnosis"][0]


@pytest.mark.parametrize(
    ("reply", "size", "words"),
    [
        ({"outputs": [{"dtype": "float32", "shape": [1 << 28]}]}, 0, "too few bytes"),
        ({"outputs": [{"dtype": "float32", "shape": [1 << 28]}]}, 1 << 30, "far above"),
        ({"outputs": [{"dtype": "float32", "shape": [-1]}]}, 0, "negative dimension"),
        ({"outputs": [{"dtype": "float13", "shape": []}]}, 0, "unknown element type"),
        ({"outputs": [{"dtype": "float32", "shape": [1e300]}]}, 0, "expected a whole number"),
        ({"outputs": [{"dtype": "float32", "shape": [0.5]}]}, 0, "expected a whole number"),
        ({"type": "compiled", "blob": {"a": {"float": "x"}}}, 0, "'x' is no float"),
        ({"outputs": 7}, 0, "broke the protocol"),
        ({"type": "built"}, 0, "another request"),
    ],
)
def test_replies_are_not_trusted(oprig, reply, size, words):
    device = canned(oprig, "cat >/dev/null", ({"type": "outputs", **reply}, size))
    run = oprig("run", oprig.copies("[4]"), *device)
    assert run.statuses == ["error"]
    assert words in run.results[0]["diagnosis"][0]


@both_sdks
def test_ctrl_c_ends_a_hung_case_and_leaves_a_report(oprig, sdk):
    process = oprig.start(
        "run", oprig.copies(), "--jobs", "1", *oprig.device(sdk, "hang_with_child")
    )
    assert wait_until((oprig.folder / "hanging").exists)
    process.send_signal(signal.SIGINT)
    run = oprig.finish(process)
    assert (run.code, run.statuses) == (3, ["pass", "skipped", "skipped"])
    assert run.report["run"]["interrupted"]


def interrupt_twice(oprig, process):
    process.send_signal(signal.SIGINT)
    # Signals of one kind that are pending together count as one.
    time.sleep(0.3)
    process.send_signal(signal.SIGINT)
    run = oprig.finish(process)
    assert run.code == 3
    assert run.report["run"]["interrupted"]
    return run


@both_sdks
def test_a_second_ctrl_c_kills_the_workers_and_leaves_a_report(oprig, sdk):
    # The command outlasts its bridge, and ignores all but SIGKILL.
    command = ["sh", "-c", 'trap "" TERM; "$@"; sleep 60', "sh", *FAULTY[sdk]]
    device = oprig.device(fault="hang_with_daemons", command=command)
    process = oprig.start("run", oprig.copies(), "--jobs", "1", *device)
    assert wait_until((oprig.folder / "hanging").exists)
    assert interrupt_twice(oprig, process).statuses == ["pass", "skipped", "skipped"]


def test_a_second_ctrl_c_does_not_wait_for_the_reference(oprig):
    # The second case has 10^11 cells in its windows.
    text = """
        - {name: c, op: MaxPool, sweep: {k: [1, 500]}, inputs: [{shape: [1, 1, 1200, 1200]}],
           attrs: {kernel_shape: [$k, $k]}}
    """
    process = oprig.start("validate", oprig.write("c.yaml", text), "--jobs", "1", "--out", "out")
    results = oprig.folder / "out/results.jsonl"
    assert wait_until(lambda: results.exists() and results.read_text())
    assert interrupt_twice(oprig, process).statuses == ["pass", "skipped"]


@both_sdks
def test_a_killed_launcher_takes_its_workers_along(oprig, sdk):
    device = oprig.device(sdk, "hang_with_child")
    process = oprig.start("run", oprig.copies(), "--jobs", "1", "--out", "out", *device)
    assert wait_until((oprig.folder / "hanging").exists)
    assert len(oprig.processes()) >= 3
    process.kill()
    process.communicate()
    assert oprig.processes_left() == []
    (line,) = (oprig.folder / "out/results.jsonl").read_text().splitlines()
    assert json.loads(line)["status"] == "pass"


def test_hardware_gets_one_worker(oprig):
    cases = oprig.copies(str(list(range(20, 220))))
    assert oprig("run", cases, "--jobs", 4, *oprig.device(fault="claim_hardware")).code == 0
    assert (oprig.folder / "starts").read_text() == "start\n"
