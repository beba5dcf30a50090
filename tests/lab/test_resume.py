"""Runs that are killed and resumed, --rerun-failed, and shards."""

import json
import random
import resource
import subprocess
import time

import pytest
from boards import board, by_length, habits, lengths, runs
from mixed import mixed_run, verdicts


def journal(oprig, out):
    file = oprig.folder / out / "results.jsonl"
    lines = file.read_bytes().splitlines(keepends=True) if file.exists() else []
    return [json.loads(line) for line in lines if line.endswith(b"\n")]


def test_fifty_kills_lose_nothing_and_repeat_nothing(oprig):
    command = mixed_run(oprig)
    start = time.monotonic()
    plain = oprig(*command)
    whole = time.monotonic() - start
    moments = random.Random(0)
    kills = midway = 0
    while kills < 50:
        out, finished = f"night{kills}", {}
        for _ in range(5):
            process = oprig.start(*command, "--out", out, "--resume", stdout=subprocess.DEVNULL)
            time.sleep(moments.uniform(0, whole / 2))
            kills += process.poll() is None
            process.kill()
            process.communicate()
            results = {result["index"]: result for result in journal(oprig, out)}
            midway += len(finished) < len(results) < len(plain.results)
            finished = results | finished
        resumed = oprig(*command, "--out", out, "--resume")
        assert verdicts(resumed.report) == verdicts(plain.report)
        # A result that was made again would have other times.
        assert all(resumed.results[index] == result for index, result in finished.items())
        assert len(journal(oprig, out)) == len(plain.results)
    assert midway > 0


def test_a_power_cut_leaves_torn_lines_and_zeros(oprig):
    command = ["run", lengths(oprig, 6), *board(oprig), "--out=o", "--probes=exact", "--jobs=1"]
    head = oprig(*command).report
    del head["results"]
    (oprig.folder / "o/report.json").unlink()
    oprig.write("o/unfinished.jsonl", json.dumps(head) + '\n{"schema_ver')
    file = oprig.folder / "o/results.jsonl"
    lines = file.read_bytes().splitlines(keepends=True)
    file.write_bytes(b"".join([*lines[:2], lines[2][:40], bytes(300), *lines[3:5], lines[5][:-9]]))
    assert "run it again with --resume" in oprig("diff", "o", "o").err
    resumed = oprig(*command, "--resume")
    assert resumed.statuses == ["pass"] * 6 and resumed.report["run"]["id"] == head["run"]["id"]
    assert runs(oprig)[6:] == [3, 6]


def test_a_full_disk_keeps_what_was_finished(oprig):
    command = ["run", lengths(oprig, 40), *board(oprig), "--out=o", "--probes=exact", "--jobs=1"]

    def small_disk():
        resource.setrlimit(resource.RLIMIT_FSIZE, (10_000, 10_000))

    full = oprig.finish(oprig.start(*command, preexec_fn=small_disk))
    assert full.code == 3 and "add --out o --resume" in full.err
    kept = [result for result in journal(oprig, "o") if result["status"] == "pass"]
    resumed = oprig(*command, "--resume")
    assert resumed.statuses == ["pass"] * 40
    assert kept and resumed.results[: len(kept)] == kept


@pytest.mark.parametrize(
    ("change", "options", "message"),
    [
        (lambda o: None, ["--seed=1"], "the seed is 1, and was 0"),
        (lambda o: o.copies("[1, 2]", "float64"), [], "the cases"),
        (lambda o: None, ["--filter=*=1"], "the cases"),
        (lambda o: board(o, {"numerics": {"compute": "float16"}}), [], "the devices"),
        (lambda o: habits(o, version="2.0"), [], "npu is version 2.0, and was 1.0"),
        (lambda o: o.write("copy.yaml", "- name: ["), [], "copy.yaml:"),
    ],
)
def test_resume_refuses_another_run_and_touches_nothing(oprig, change, options, message):
    command = ["run", lengths(oprig, 2), *board(oprig), "--out", "o", "--resume"]
    oprig(*command)
    files = {file: file.read_bytes() for file in (oprig.folder / "o").glob("*.json*")}
    change(oprig)
    refused = oprig(*command, *options)
    assert refused.code == 2 and message in refused.err
    assert {file: file.read_bytes() for file in (oprig.folder / "o").glob("*.json*")} == files


def test_resume_sees_a_changed_data_file_but_not_a_comment(oprig):
    numpy = pytest.importorskip("numpy")
    case = "- {name: c, op: Relu, inputs: [{file: x.npy}]}"
    numpy.save(oprig.folder / "x.npy", numpy.ones(3, "f"))
    command = ["validate", oprig.write("a.yaml", case), "--out", "o", "--resume"]
    oprig(*command)
    oprig.write("a.yaml", "# Now with a comment\n" + case)
    assert oprig(*command).code == 0
    numpy.save(oprig.folder / "x.npy", numpy.zeros(3, "f"))
    assert oprig(*command).code == 2


def test_resume_tries_again_what_found_no_device(oprig):
    command = ["run", lengths(oprig, 5), *board(oprig, die=[3]), "--out=o", "--jobs=1"]
    assert oprig(*command).statuses[3:] == ["unavailable"] * 2
    (oprig.folder / "b.dead").unlink()
    resumed = oprig(*command, "--resume")
    assert resumed.statuses[3:] == ["pass"] * 2
    assert "unavailable" not in resumed.report["devices"][0]


def test_rerun_failed_takes_the_rest_from_the_report(oprig):
    first = oprig("run", lengths(oprig, 5), *board(oprig, wrong=[2, 4]), "--seed=7", "--out=o")
    habits(oprig, wrong=[4])
    again = oprig("run", "--rerun-failed", "o", "--out", "o")
    assert {n: r["status"] for n, r in by_length(again).items()} == {2: "pass", 4: "mismatch"}
    assert by_length(again)[4]["hash"] == by_length(first)[4]["hash"]
    assert again.report["run"]["seed"] == 7
    assert json.loads((oprig.folder / "o/earlier/1/report.json").read_text()) == first.report
