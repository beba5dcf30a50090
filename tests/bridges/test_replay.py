"""A saved request in the bridge program alone."""

import signal
import subprocess

import pytest

from flawed import flawed
from program import BIN, FAULTY

SDKS = ["cpp", "python"]


def replay(oprig, command):
    # A printed command has to bring all that it needs.
    sdk = {} if isinstance(command, str) else {"PYTHONPATH": str(BIN.parent / "share/oprig/python")}
    return subprocess.run(
        command,
        shell=isinstance(command, str),
        cwd=oprig.folder,
        env=oprig.env | sdk,
        capture_output=True,
        text=True,
    )


def printed_command(run):
    return "exec " + run.out.split("  replay: ")[1].split("\n")[0]


@pytest.mark.parametrize("sdk", SDKS)
def test_a_crash_happens_in_the_process_that_was_started(oprig, sdk):
    run = oprig("run", oprig.copies(), *oprig.device(sdk, "crash", env={"TOKEN": "s3cret"}))
    assert ["request" in result for result in run.results] == [False, True, False]
    again = replay(oprig, printed_command(run))
    assert again.returncode == -signal.SIGSEGV
    assert "The device sets TOKEN, whose value was not saved" in again.stderr
    saved = [path.read_bytes() for path in oprig.folder.glob("reports/**/*") if path.is_file()]
    assert len(saved) >= 3 and not any(b"s3cret" in data for data in saved)


@pytest.mark.parametrize("sdk", SDKS)
@pytest.mark.parametrize(
    ("fault", "code", "words"),
    [
        ("one_bit", 0, "outputs\n  float32[13] "),
        ("overrun", 1, "failed"),
        ("throw", 1, "out of desc"),
    ],
)
def test_other_failures_are_printed(oprig, sdk, fault, code, words):
    run = oprig("run", oprig.copies(), *oprig.device(sdk, fault), "--out", "o")
    again = replay(oprig, [*FAULTY[sdk], "--replay", "o/" + run.results[1]["request"]])
    assert again.returncode == code
    assert words in again.stdout


def test_the_earlier_sizes_are_replayed_too(oprig):
    cases = "- {name: c, op: Neg, dynamic: {N: [9, 2, 5]}, inputs: [{shape: [$N]}]}"
    run = oprig("run", oprig.write("c.yaml", cases), *flawed(oprig, "crash_on_growth"))
    again = replay(oprig, printed_command(run))
    assert again.returncode == -signal.SIGABRT
    assert again.stdout.index("float32[9]") < again.stdout.index("float32[2]")


@pytest.mark.parametrize("sdk", SDKS)
def test_a_file_that_is_none_is_named(oprig, sdk):
    for file in (oprig.write("notes.txt", "no request"), "absent.bin"):
        again = replay(oprig, [*FAULTY[sdk], "--replay", file])
        assert again.returncode == 2
        assert file in again.stderr


def test_a_variable_that_the_runtime_prints_stays_out_of_the_report(oprig):
    device = oprig.device("cpp", "crash", env={"LICENCE": "last words", "SHORT": "last"})
    run = oprig("run", oprig.copies(), *device)
    assert run.results[1]["log"] == "$LICENCE\n"
