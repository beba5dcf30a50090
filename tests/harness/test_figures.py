"""The figures of a result, and the two ways to hold a device to fixed ones."""

import numpy as np
import pytest

from rounding import device, gemm, run_on


def kept(oprig):
    return [array.astype(np.float64) for array in np.load(oprig.folder / "run_0.npz").values()]


def snr_db(got, true):
    return 10 * np.log10(np.sum(true**2) / np.sum((got - true) ** 2))


def cosine(got, true):
    return np.sum(got * true) / np.linalg.norm(got) / np.linalg.norm(true)


@pytest.mark.parametrize(
    ("dtype", "options", "status"),
    [
        ("float32", {}, "pass"),
        ("float16", {}, "pass"),
        ("float32", {"product": "tf32", "edge": 3}, "mismatch"),
    ],
)
def test_figures_agree_with_numpy(oprig, dtype, options, status):
    devices = {"d": device(habits="keep", **options)}
    (result,) = run_on(oprig, gemm(30, 50, 41, dtype), devices, "--probes", "random").results
    a, b, got = kept(oprig)
    true = a @ b
    error = abs(got - true)
    info = np.finfo(dtype)
    ulp = 2 ** np.floor(np.log2(np.maximum(abs(true), float(info.tiny)))) * float(info.eps)
    norms = np.outer(np.linalg.norm(a, 4, axis=1), np.linalg.norm(b, 4, axis=0))
    radius = 4 * 2**-24 * np.sqrt(50) * (abs(true) + norms)
    expected = {
        "elements": 30 * 41,
        "wrong": np.sum(
            (got < (true - radius).astype(dtype)) | (got > (true + radius).astype(dtype))
        ),
        "open": 0,
        "max_abs": error.max(),
        "max_rel": (error / abs(true)).max(),
        "max_ulp": (error / ulp).max(),
        "bound_used": pytest.approx((error / (radius + ulp / 2)).max(), rel=0.02),
        "bits": min(snr_db(got, true) / 20 / np.log10(2) - 2.2356, info.nmant),
        "snr_db": snr_db(got, true),
        "cosine": cosine(got, true),
    }
    assert result["status"] == status
    assert result["figures"] == pytest.approx(expected, rel=1e-5)
    assert result["probes"][0]["figures"] == result["figures"]


def test_rounding_to_float16_has_ten_bits(oprig):
    case = "- {name: c, op: Neg, inputs: [{shape: [50000], data: {normal: {mean: 0, std: 5}}}]}"
    (result,) = run_on(oprig, case, {"d": device(habits="fp16")}).results
    assert result["figures"]["bits"] == pytest.approx(10, abs=0.05)


def test_a_quantised_result_is_measured_in_real_values_and_against_the_float_op(oprig):
    case = """
        - name: c
          op: Tanh
          inputs: [{dtype: uint8, quant: {scale: 0.015625, zero_point: 100}, data: every}]
          outputs: [{dtype: uint8, quant: {scale: 0.0078125, zero_point: 128}}]
    """
    (result,) = run_on(oprig, case, {"d": device(habits="keep", requantise="truncate")}).results
    x, y = kept(oprig)
    real, got = np.tanh((x - 100) / 64), (y - 128) / 128
    rounded = np.rint(real * 128) / 128
    figures = result["figures"]
    assert (figures["max_abs"], figures["wrong"]) == (1, np.sum(got != rounded))
    assert figures["snr_db"] == pytest.approx(snr_db(got, rounded))
    assert figures["cosine"] == pytest.approx(cosine(got, rounded))
    assert figures["float_snr_db"] == pytest.approx(snr_db(got, real))
    assert "bits" not in figures


def test_figures_leave_out_what_is_not_finite(oprig):
    case = """
        - {name: c, op: Neg, sweep: {x: [[0, 0], [.nan, .inf], [3e38, 1e-45]]},
           inputs: [{values: $x}]}
    """
    run = run_on(oprig, case, {"d": device()})
    assert run.statuses == ["pass"] * 3
    for result in run.results:
        assert result["figures"]["max_rel"] == 0
        assert "snr_db" not in result["figures"]


def test_a_mismatch_names_its_causes_its_trial_and_its_outputs(oprig):
    case = "- {name: c, op: Neg, inputs: [{shape: [500]}]}"
    good, bad = run_on(oprig, case, {"good": device(), "bad": device(habits="flush")}).results
    assert (good["causes"], good["trial"], "outputs" in good) == ([], 0, False)
    assert (bad["probe"], bad["trial"]) == ("special", 2)
    assert "flush" in bad["causes"]
    (file,) = bad["outputs"]
    assert (oprig.folder / "out" / file).stat().st_size > 2000


def test_a_tolerance_replaces_the_ranges(oprig):
    case = "- {name: c, op: Neg, inputs: [{values: [100, 1, 0.01, .nan, .inf]}]}"
    devices = {"d": device(factor=1.001)}
    for tolerance, wrong in (("2e-3,0", 0), ("0,0.01", 1), ("5e-4, 1e-4", 2), ("0,0", 3)):
        run = run_on(oprig, case, devices, "--tolerance", tolerance)
        assert (run.code, run.results[0]["figures"]["wrong"]) == (min(wrong, 1), wrong)
    assert run.report["run"]["tolerance"] == {"rtol": 0, "atol": 0}
    assert run.results[0]["rerun"].endswith(" --tolerance 0,0")


def test_a_tolerance_too_wide_to_fail_is_no_pass(oprig):
    run = run_on(oprig, gemm(8, 8, 8), {"d": device(factor=1.5)}, "--tolerance", "0,1e30")
    assert run.results[0]["probes"][0]["status"] == "inconclusive"


@pytest.mark.parametrize(
    "text", ["1e-3", "1e-3,", ",1", "a,b", "-1,0", "1,2,3", "nan,0", "0,1e999"]
)
def test_a_bad_tolerance_is_refused(oprig, text):
    run = oprig("validate", "smoke", f"--tolerance={text}")
    assert (run.code, run.err) == (2, f"--tolerance is RTOL,ATOL, as in 1e-3,1e-5, not '{text}'\n")


def test_strict_and_a_tolerance_exclude_each_other(oprig):
    run = oprig("validate", "smoke", "--strict", "--tolerance", "0,0")
    assert run.code == 2
    assert "excludes" in run.err


def test_strict_reaches_the_judge_the_report_the_rerun_line_and_explain(oprig):
    case = "- {name: c, op: Split, inputs: [{values: [1, -0.0]}, [1, 1]], outputs: 2}"
    devices = {"d": device(habits="one_zero")}
    lenient = run_on(oprig, case, devices)
    assert (lenient.statuses, lenient.report["run"]["strict"]) == (["pass"], False)
    run = run_on(oprig, case, devices, "--strict")
    assert run.report["run"]["strict"]
    assert run.results[0]["causes"] == ["zero_sign"]
    assert run.results[0]["rerun"].endswith(" --strict")
    assert "The run had --strict" in oprig("explain", "out", "c/c").out


def test_a_declaration_does_not_lower_min_bits(oprig):
    def tf32(**keys):
        return device({"operands": "tf32"}, keys, product="tf32")

    devices = {
        "no_floor": tf32(),
        "low_floor": tf32(min_bits=8),
        "other_type": tf32(min_bits={"float16": 9}),
        "float32": device(keys={"min_bits": 16}),
        "floor": tf32(min_bits=16),
        "by_type": tf32(min_bits={"float32": 16}),
    }
    run = run_on(oprig, gemm(16, 64, 16), devices)
    assert run.statuses == ["pass"] * 4 + ["mismatch"] * 2
    assert run.results[-1]["causes"] == ["precision"]
    assert "mantissa bits, and the device's min_bits is 16" in run.results[-1]["diagnosis"][0]


def test_correct_rounding_meets_any_min_bits_for_all_types(oprig):
    cases = f"""
        - name: subnormal
          op: Mul
          inputs: [&x {{shape: [500], dtype: float16, data: {{uniform: [-1e-3, 1e-3]}}}}, *x]
        - name: tie_above_one
          op: Add
          inputs: [{{values: {[1] * 16}, dtype: float16}}, {{values: [{2**-11}]}}]
    """
    assert run_on(oprig, cases, {"d": device(keys={"min_bits": 20})}).statuses == ["pass"] * 2


@pytest.mark.parametrize(
    ("bits", "message"),
    [
        (-1, "'min_bits' is from 0 to 52"),
        ({"float16": 11}, "'min_bits' is from 0 to 10"),
        ({"int8": 4}, "'min_bits' is for float types"),
        ("many", "number"),
    ],
)
def test_bad_min_bits_are_refused(oprig, bits, message):
    run = run_on(oprig, gemm(1, 1, 1), {"d": device(keys={"min_bits": bits})})
    assert run.code == 2
    assert run.err.startswith("lab.yaml:1:")
    assert message in run.err
