"""What a newcomer gets for the usual mistakes on the command line."""

import json

import pytest

from program import FAULTY


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("rnu smoke", "there is no command 'rnu' (did you mean 'run'?)"),
        ("dash", "did you mean 'dashboard'?"),
        ("--device dut run smoke", "the command comes first"),
        ("run smoke --devcie dut", "oprig run has no option '--devcie' (did you mean '--device'?)"),
        ("run smoke --device dut -j 2", "no option '-j' (did you mean '--jobs'?)"),
        ("hunt --devcie=dut", "no option '--devcie' (did you mean '--device'?)"),
        ("convert out --format csv --out x.csv", "An example: oprig convert tonight --format"),
        ("hunt smoke --device dut", "oprig hunt does not know what to do with 'smoke'"),
        ("devices lab.yaml", "a file of devices goes after --devices"),
        ("devices dvt --devices lab.yaml", "did you mean 'dut'?"),
        ("certify dut", "--device is required\nAn example: oprig certify --device"),
        ("run smoke --devices lab.yaml", "--device is required; lab.yaml has dut"),
        ("run smoke --devices dut", "--devices takes a file, and there is no 'dut'"),
        ("run smoke --device lab.yaml", "a file of devices goes after --devices"),
        ("run smoke --device dut --tolerance 0,001", "a number has a point"),
        ("hunt --device lab.yaml", "a file of devices goes after --devices"),
    ],
)
def test_a_mistake_is_named_and_nothing_is_written(oprig, line, message):
    oprig.device()
    ran = oprig(*line.split())
    assert (ran.code, ran.out) == (2, "")
    assert message in ran.err
    assert [path.name for path in oprig.folder.iterdir()] == ["lab.yaml"]


def test_help_is_a_command_too(oprig):
    assert oprig("help").out == oprig("--help").out == oprig().err != ""
    assert oprig("help", "diff").out == oprig("diff", "-h").out != ""


def test_cases_may_follow_the_device(oprig):
    assert oprig("run", *oprig.device(), oprig.copies()).statuses == ["pass"] * 3
    ran = oprig("run", *oprig.device(), "smoke", "copy.yaml", "--filter", "copy/*")
    assert ran.report["run"]["paths"] == ["smoke", "copy.yaml"]


@pytest.mark.parametrize("names", ["dut,gone", "dut gone", "dut --device gone"])
def test_a_device_with_a_folder_of_its_name_stays_a_device(oprig, names):
    dut = {"command": FAULTY["cpp"], "options": {"fault": "none"}}
    oprig.write("lab.yaml", json.dumps({"devices": {"dut": dut, "gone": {"command": ["./no"]}}}))
    oprig.write("gone/c.yaml", "- {name: c, op: Identity, inputs: [{shape: [1]}]}")
    ran = oprig("run", "--devices", "lab.yaml", "--device", *names.split(), oprig.copies())
    assert (ran.code, sorted(ran.statuses)) == (3, ["pass"] * 3 + ["unavailable"] * 3)


def test_the_first_word_after_device_is_never_a_path(oprig):
    oprig.write("npu/c.yaml", "- {name: c, op: Identity, inputs: [{shape: [1]}]}")
    ran = oprig("run", *oprig.device(), "--device", "npu", oprig.copies())
    assert ran.code == 2 and "'npu'" in ran.err


def test_devices_starts_only_those_that_are_named(oprig):
    oprig.write(
        "lab.yaml",
        json.dumps(
            {
                "devices": {
                    "dut": {"command": FAULTY["cpp"], "options": {"fault": "none"}},
                    "gone": {"command": ["./gone"]},
                }
            }
        ),
    )
    ran = oprig("devices", "dut", "--devices", "lab.yaml", "--usable")
    assert (ran.code, ran.out) == (0, "dut\n")
    ran = oprig("devices", "dut,gone", "--devices", "lab.yaml", "--usable")
    assert (ran.code, ran.out) == (3, "dut\n")


def test_explain_without_a_case_lists_the_failures(oprig):
    oprig("run", oprig.copies(), *oprig.device(fault="throw"), "--out", "out")
    ran = oprig("explain", "out")
    assert (ran.code, ran.err.splitlines()[1:]) == (2, ["  copy/c/n=13"])


def test_a_site_among_the_nights_is_passed_over(oprig):
    oprig("run", oprig.copies(), *oprig.device(), "--out", "nights/1")
    assert oprig("dashboard", "nights/1", "--out", "nights/dashboard").code == 0
    ran = oprig("dashboard", "nights/1", "nights/dashboard", "--out", "site")
    assert (ran.code, ran.err) == (0, "")
    assert oprig("dashboard", "nights/dashboard", "--out", "site").code == 2
