"""Rockchip's simulator. A worker takes seconds to start, so the tests share few runs."""

import json
import os

import pytest

from runtimes import SHIPPED, built, unexplained

CASES = """
    - name: conv
      op: Conv
      sweep: {type: [float32, float16]}
      inputs: {X: {shape: [1, 8, 6, 7], dtype: $type}, W: {shape: [4, 8, 3, 3], const: true}}
    - name: quantised
      op: Conv
      inputs:
        X: {shape: [1, 8, 6, 7], dtype: int8, quant: {scale: 0.02, zero_point: 3}}
        W: {shape: [4, 8, 3, 3], dtype: int8, const: true, quant: {scale: 0.01, zero_point: 1}}
      outputs: {Y: {dtype: int8, quant: {scale: 0.1, zero_point: -5}}}
    - {name: vector, op: Relu, inputs: [{shape: [6]}]}
    - {name: on_cpu, op: Cos, inputs: [{shape: [1, 8, 4, 4]}]}
    - {name: reshape_on_cpu, op: Reshape, inputs: [{shape: [1, 6, 1, 1]}, {values: [6]}]}
    - {name: too_new, op: Gelu, inputs: [{shape: [1, 8, 4, 4]}]}
    - name: redefined
      op: GroupNormalization
      inputs: [{shape: [1, 4, 3, 3]}, {shape: [4], const: true}, {shape: [4], const: true}]
      attrs: {num_groups: 4}
    - {name: empty, op: Relu, inputs: [{shape: [2, 0]}]}
"""


@pytest.fixture(autouse=True)
def _bridge():
    built("rknn")


def with_options(oprig, **options):
    oprig.write("lab.yaml", json.dumps({"devices": {"d": {"bridge": "rknn", "options": options}}}))
    return ["--devices", "lab.yaml", "--device", "d", "--jobs", 1]


def in_own_folders(oprig):
    folders = {name: oprig.folder / name for name in ("HOME", "TMPDIR")}
    for name, folder in folders.items():
        folder.mkdir()
        oprig.env[name] = str(folder)
    return folders.values()


def test_only_what_the_npu_would_run_is_judged_and_nothing_is_left_behind(oprig):
    folders = in_own_folders(oprig)
    run = oprig("run", oprig.write("c.yaml", CASES), *with_options(oprig), "--out", "out")
    results = {result["case"].removeprefix("c/"): result for result in run.results}
    passed = {name for name, result in results.items() if result["status"] == "pass"}
    assert passed == {"conv/type=float32", "conv/type=float16", "quantised", "vector"}, run.out
    assert results["conv/type=float32"]["numerics"]["compute"] == "float16"
    assert results["conv/type=float32"]["figures"]["bits"] < 12
    assert results["quantised"]["kernel"].endswith("Conv:int8")
    for name, reason in {
        "on_cpu": "puts Cos on the board's CPU",
        "reshape_on_cpu": "puts Reshape on the board's CPU",
        "too_new": "No Op registered for Gelu",
        "redefined": "another meaning",
        "empty": "is not support",
    }.items():
        assert results[name]["status"] == "unsupported"
        assert reason in results[name]["diagnosis"][0]
    assert run.report["devices"][0]["evidence"] == "simulator"
    assert not any(result.get("log") for result in run.results)
    assert [path for folder in folders for path in folder.iterdir()] == []
    assert set(os.listdir(oprig.folder)) == {"HOME", "TMPDIR", "c.yaml", "lab.yaml", "out"}


def test_a_crash_of_the_compiler_keeps_its_reason_and_leaves_no_files(oprig):
    folders = in_own_folders(oprig)
    case = "detection/align/mode=max,ratio=0,scale=1.0,shift=half_pixel"
    run = oprig("run", "nightly", "--filter", case, *with_options(oprig))
    assert run.statuses == ["crash"]
    assert "unsupported mode in RoiAlign" in run.results[0]["log"]
    assert [path for folder in folders for path in folder.iterdir()] == []


@pytest.mark.parametrize(
    ("options", "complaint"),
    [
        ({"platform": "rk3588"}, "no option 'platform'"),
        ({"optimization_level": 4}, "0, 1, 2 or 3"),
        ({"target_platform": "rk1"}, "rk1"),
    ],
)
def test_options_are_checked(oprig, options, complaint):
    run = oprig("run", oprig.copies(), *with_options(oprig, **options))
    assert run.code == 3
    assert complaint in run.out


@pytest.mark.skipif("OPRIG_ALL" not in os.environ, reason="it takes many minutes")
def test_nightly_fails_only_as_is_known(oprig):
    run = oprig("run", "nightly", "--device", "rknn", "--budget", "5m", "--jobs", 1, *SHIPPED)
    assert run.statuses.count("pass") >= 30
    assert unexplained(run) == []
