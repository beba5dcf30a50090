"""What results keep for the dashboard, against the tensors that the device was seen to give."""

import json

import numpy as np
import pytest

from rounding import device, gemm, run_on


def one(op, shape, **more):
    return json.dumps([{"name": "c", "op": op, "inputs": [{"shape": shape}], **more}])


def test_a_mismatch_is_pictured(oprig):
    (result,) = run_on(oprig, one("Neg", [2, 1, 3, 5]), {"d": device(edge=0.25)}).results
    picture, figures = result["picture"], result["figures"]
    assert picture["shape"] == [2, 1, 3, 5]
    assert [(a["axis"], a["cells"]) for a in picture["axes"]] == [
        (0, "22"),
        (2, "222"),
        (3, "00009"),
    ]
    assert picture["map"]["rows"] == ["00009"] * 3
    assert picture["histogram"]["right"] == [24]
    assert sum(picture["histogram"]["wrong"]) == figures["wrong"] == 6
    last = len(picture["histogram"]["wrong"]) - 1
    assert 0.5 * 4 ** (last - 2) < figures["max_ulp"] <= 0.5 * 4 ** (last - 1)
    explained = oprig("explain", "out", result["case"]).out
    rows = [line.split() for line in explained.splitlines() if line.startswith("  Y[")]
    assert picture["worst"] == rows
    assert [row[-1] for row in rows] == ["wrong"] * 6 + ["right"] * 2


def test_a_large_picture_is_small_and_loses_no_lone_error(oprig):
    run = run_on(oprig, one("Neg", [200, 1000]), {"d": device(edge=0.25)}, "--probes", "random")
    picture = run.results[0]["picture"]
    assert picture["map"]["rows"] == ["0" * 47 + "1"] * 16
    assert (picture["map"]["down"]["each"], picture["map"]["across"]["each"]) == (13, 21)
    assert len(json.dumps(picture)) < 2500


def test_the_picture_is_of_the_ranges_that_judged(oprig):
    faulty = {"d": device(offset=1e-3, edge=0.25)}
    run = run_on(oprig, one("Neg", [3, 5]), faulty, "--tolerance", "0,0.01")
    assert run.results[0]["picture"]["map"]["rows"] == ["00009"] * 3


def test_a_plain_pass_gains_nothing(oprig):
    (result,) = run_on(oprig, one("Relu", [100]), {"d": device()}).results
    assert result["status"] == "pass"
    assert not {"picture", "curve", "terms"} & set(result)


def test_a_curve_has_the_largest_error_of_each_range_of_input(oprig):
    x = np.float32([-200, -3, -2.9, -1e-3, 0.3, 1, 1.4, 1.5, 7.77])
    case = [{"name": "c", "op": "Tanh", "inputs": [{"shape": [9], "values": x.tolist()}]}]
    (result,) = run_on(oprig, json.dumps(case), {"d": device(habits="table keep")}).results
    got, exact = np.load(oprig.folder / "run_0.npz")["arr_1"], np.tanh(x.astype(np.float64))
    ulps = abs(got - exact) / 2.0 ** (np.floor(np.log2(abs(exact))) - 23)
    steps = np.searchsorted(2 ** np.arange(-8, 7.1, 0.5), abs(x), "right")
    expected = np.zeros(64)
    np.maximum.at(expected, np.where(x < 0, 31 - steps, 32 + steps), ulps)
    curve = [0] * result["curve"]["first"] + result["curve"]["ulps"]
    assert curve + [0] * (64 - len(curve)) == pytest.approx(expected, rel=0.05)
    assert np.count_nonzero(expected) >= 6


def test_sums_have_their_length(oprig):
    cases = [
        *json.loads(gemm(3, 50, 4)),
        {"name": "v", "op": "Conv", "inputs": [{"shape": [1, 5, 6, 6]}, {"shape": [2, 5, 3, 3]}]},
        {"name": "r", "op": "ReduceSum", "inputs": [{"shape": [4, 33]}, {"values": [1]}]},
    ]
    results = run_on(oprig, json.dumps(cases), {"d": device()}).results
    assert [result["terms"] for result in results] == [50, 45, 33]
