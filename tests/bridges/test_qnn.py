"""The qnn bridge, on Qualcomm's emulator where its wheel is installed."""

import json
import os

import pytest

from program import ROOT
from runtimes import SHIPPED, built, unexplained


@pytest.fixture
def qnn():
    if not any((ROOT / ".deps/qnn/lib").glob("*/site-packages/onnxruntime_qnn")):
        pytest.skip("onnxruntime-qnn is not installed")
    return built("qnn")


def run_with(oprig, options, *arguments):
    device = {"bridge": built("qnn"), "options": options}
    oprig.write("lab.yaml", json.dumps({"devices": {"d": device}}))
    return oprig("run", *arguments, "--devices", "lab.yaml", "--device", "d", "--jobs", 1)


@pytest.mark.parametrize(
    ("options", "complaints"),
    [
        ({"root": "."}, ["no libonnxruntime_providers_qnn.so", "scripts/add-bridge.sh qnn"]),
        ({"provider.backend_type": "cpu"}, ["'provider.backend_type' is the bridge's to set"]),
        ({"soc_model": -1}, ["option 'soc_model' is QNN's number for a chip"]),
        ({"soc_modle": 69}, ["did you mean 'soc_model'?"]),
    ],
)
def test_a_missing_wheel_and_bad_options_leave_it_unavailable(oprig, options, complaints):
    run = run_with(oprig, options, "smoke")
    assert set(run.statuses) == {"unavailable"}
    assert [complaint for complaint in complaints if complaint not in run.out] == []


@pytest.mark.usefixtures("qnn")
@pytest.mark.parametrize(
    ("options", "complaint"),
    [({"soc_model": 9999}, "the HTP did not start"), ({"htp_arch": 12}, "Invalid HTP arch")],
)
def test_an_unknown_chip_is_unavailable_and_not_unsupported(oprig, options, complaint):
    run = run_with(oprig, options, "smoke")
    assert set(run.statuses) == {"unavailable"}
    assert complaint in run.out


def test_smoke_fails_only_as_is_known(oprig, qnn):
    run = oprig("run", "smoke", "--device", qnn, "--jobs", 1, *SHIPPED)
    assert unexplained(run) == []
    assert run.statuses.count("pass") >= 70
    assert run.report["devices"][0]["evidence"] == "simulator"
    # The provider has the nodes at the graph's edge too.
    kernels = {result["case"]: result.get("kernel") for result in run.results}
    assert kernels["smoke/quantised_pad/type=int8"] == "DequantizeLinear + Pad + QuantizeLinear"


def test_float32_has_the_bits_of_float16_as_no_cpu_back_end_would(oprig, qnn):
    run = oprig("run", "smoke", "--device", qnn, "--filter", "smoke/activation/op=Abs")
    assert run.statuses == ["pass"]
    assert 9 < run.results[0]["figures"]["bits"] < 11


@pytest.mark.usefixtures("qnn")
def test_a_chip_without_floats_declines_them_and_runs_bytes(oprig):
    filters = ["--filter", "smoke/dense/type=float16", "--filter", "smoke/quantised_pad/*"]
    run = run_with(oprig, {"soc_model": 35}, "smoke", *filters)
    assert run.statuses == ["unsupported", "pass"], run.out


def test_a_declined_node_is_neither_run_nor_folded_on_the_cpu(oprig, qnn):
    cases = """
        - {name: type, op: Relu, inputs: [{shape: [3], dtype: bfloat16}]}
        - name: foldable
          inputs: {A: {shape: [3, 3], const: true}, B: {shape: [4]}}
          nodes:
            - {op: Det, inputs: [A], outputs: [D]}
            - {op: Add, inputs: [D, B], outputs: [Y]}
    """
    run = oprig("run", oprig.write("cases.yaml", cases), "--device", qnn, "--jobs", 1)
    assert run.statuses == ["unsupported"] * 2, run.out
    assert "for Relu node" in run.results[0]["diagnosis"][0]


@pytest.mark.skipif("OPRIG_ALL" not in os.environ, reason="the emulator is slow")
def test_a_spread_of_nightly_fails_only_as_is_known(oprig, qnn):
    run = oprig("run", "nightly", "--device", qnn, "--budget", "3m", *SHIPPED)
    assert "pass" in run.statuses
    assert unexplained(run) == []
