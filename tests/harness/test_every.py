"""Cases with `data: every`."""

import json
import signal

import numpy as np
import pytest

from program import wait_until
from rounding import device, run_on


@pytest.mark.parametrize(("dtype", "bits"), [("float16", "uint16"), ("int8", "uint8")])
def test_every_bit_pattern_is_run_once(oprig, dtype, bits):
    case = f"- {{name: c, op: Relu, inputs: [{{dtype: {dtype}, data: every}}]}}"
    assert run_on(oprig, case, {"d": device(habits="keep")}).statuses == ["pass"]
    (file,) = oprig.folder.glob("run_*.npz")
    assert np.array_equal(np.load(file)["arr_0"].view(bits), np.arange(np.iinfo(bits).max + 1))


def first_parts(oprig, habits):
    oprig.write("c.yaml", "- {name: c, op: Neg, inputs: [{data: every}]}")
    oprig.write("lab.yaml", json.dumps({"devices": {"d": device(habits=habits)}}))
    process = oprig.start("run", "c.yaml", "--devices", "lab.yaml", "--device", "d", "--out", "out")
    assert wait_until((oprig.folder / "run_3.npz").exists)
    process.send_signal(signal.SIGINT)
    return oprig.finish(process)


def test_a_mismatch_in_a_part_is_kept_and_can_be_explained(oprig):
    (result,) = first_parts(oprig, "keep flush").results
    assert (result["status"], result["trial"]) == ("mismatch", 0)
    assert result["figures"]["wrong"] >= 3 * 2**20 - 1
    assert "#" * 63 in oprig("explain", "out", "c/c").out


def test_float32_goes_in_parts_and_a_run_cut_short_has_not_passed(oprig):
    assert first_parts(oprig, "keep").statuses == ["skipped"]
    parts = [np.load(oprig.folder / f"run_{i}.npz")["arr_0"] for i in range(3)]
    assert np.array_equal(np.concatenate(parts).view(np.uint32), np.arange(3 << 20))


@pytest.mark.parametrize(
    ("spec", "message"),
    [
        ("dtype: float64, data: every", "float64 has too many values"),
        ("dtype: int8, shape: [255], data: every", "takes 256 elements of int8"),
        ("data: {every: 3}", "write 'data: every'"),
    ],
)
def test_what_cannot_hold_every_value_is_refused(oprig, spec, message):
    run = oprig("list", oprig.write("c.yaml", f"- {{name: c, op: Neg, inputs: [{{{spec}}}]}}"))
    assert run.code == 2
    assert message in run.err


def test_the_suite_of_all_float32_values_has_each_op_of_the_nightly_one(oprig):
    def ops(*args):
        return {line.split("op=")[1].split(",")[0] for line in oprig("list", *args).out.split()}

    nightly = ops("nightly", "--filter", "exhaustive/floats/*")
    assert len(nightly) >= 39
    assert nightly <= ops("exhaustive", "--filter", "*op=*")
