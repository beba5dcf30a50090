import re
import shutil

import pytest
from test_onnx_folders import model, tensor, write_folder

from rounding import device, gemm, run_on

NEG = "- {name: c, op: Neg, inputs: [{values: [[1, 2, 3], [4, 5, 0.5]]}]}"


def explain(oprig, *args):
    shown = oprig("explain", *args)
    assert (shown.code, shown.err) == (0, "")
    return re.sub(" +", " ", shown.out)


def test_a_mismatch_has_its_worst_elements_a_map_and_a_derivation(oprig):
    run = run_on(oprig, gemm(4, 50, 9), {"d": device(edge=1)})
    text = explain(oprig, "out", "c/g")
    assert text.startswith("MISMATCH c/g on d (random probe)\n")
    assert f" rerun: {run.results[0]['rerun']}\n" in text
    rows = re.findall(r"^ Y\[\d,(\d)\] (\S+) (\S+) (\S+) (\S+) \S+ \S+ (\w+)$", text, re.M)
    assert [row[5] for row in rows] == ["wrong"] * 4 + ["right"] * 4
    for column, got, value, low, high, _ in rows[:4]:
        assert column == "8"
        assert float(got) - float(value) == pytest.approx(1, abs=1e-3)
        assert float(low) < float(value) < float(high)
    assert " axis 0 ---- 4 long\n axis 1 ........# 9 long\n" in text
    assert " ........#\n" * 4 in text
    worst = re.search(r"worst (Y\S+)", text)[1]
    assert f"The range of {worst}\n" in text
    assert "rounding in sums" in text
    assert "K = 50" in text


def test_a_pass_has_its_figures_and_its_widest_range(oprig):
    run_on(oprig, gemm(4, 50, 9), {"d": device({"operands": "tf32"}, product="tf32")})
    text = explain(oprig, "out/report.json", "c/g")
    assert text.startswith("PASS c/g on d (random probe)\n elements 36, wrong 0, open 0, max_abs")
    assert " numerics: {operands: tf32}\n" in text
    assert ", the widest\n" in text
    assert re.search(r"rounding the factors \S+ \((100|99)%\)", text)


def test_a_crash_has_its_log_and_needs_no_case_file(oprig):
    run_on(oprig, NEG, {"d": device(habits="crash")})
    (oprig.folder / "c.yaml").unlink()
    text = explain(oprig, "out", "c/c")
    assert text.startswith("CRASH c/c on d (given probe)\n SIGABRT during run")
    assert " log: last words\n" in text


def test_a_chain_is_explained_output_by_output(oprig):
    case = """
        - name: c
          inputs: {A: {shape: [4, 30]}, B: {shape: [30, 5]}}
          nodes:
            - {op: Gemm, inputs: [A, B], outputs: [T]}
            - {op: Tanh, inputs: [T], outputs: [U]}
            - {op: Split, inputs: [U], outputs: [P, Q], attrs: {num_outputs: 2}}
    """
    run_on(oprig, case, {"d": device(edge=1)})
    text = explain(oprig, "out", "c/c")
    assert re.findall(r"The worst elements of (\w), float32\[2, 5\]", text) == ["P", "Q"]
    assert "K = 30" in text


def test_a_quantised_result_is_shown_as_a_real_value_and_in_steps(oprig):
    case = """
        - name: c
          op: Tanh
          inputs: [{dtype: int8, quant: {scale: 0.5}, values: [1]}]
          outputs: [{dtype: uint8, quant: {scale: 0.125, zero_point: 10}}]
    """
    run_on(oprig, case, {"d": device(requantise="truncate")})
    text = explain(oprig, "out", "c/c")
    assert " output[0] 13 14 14 14 -1 1 wrong\n" in text
    assert " real value 0.4621171572600" in text
    assert " in steps 13.6969373, at a scale of 0.125 and a zero point of 10\n" in text


def test_open_elements_are_marked(oprig):
    run_on(oprig, "- {name: c, op: Relu, inputs: [{values: [.nan, 1, 2]}]}", {"d": device(edge=1)})
    text = explain(oprig, "out", "c/c")
    assert " axis 0 ?.# 3 long\n" in text
    assert re.search(r"Y\[0\] .* open\n", text)


@pytest.mark.parametrize("fault", ["wrong_shape", "wrong_type", "no_outputs", "extra_output"])
def test_outputs_of_the_wrong_form_leave_the_range(oprig, fault):
    oprig("run", oprig.copies("[13]"), *oprig.device(fault=fault), "--out", "out")
    text = explain(oprig, "out", "copy/c/n=13")
    assert "It is exactly" in text
    assert "not beside the report" not in text


def test_an_onnx_folder_is_explained_at_the_data_set_that_failed(oprig):
    sets = (tensor([0, 0]), tensor([0, 0])), (tensor([0, 3]), tensor([0, -4]))
    write_folder(oprig, "suite/neg", model("Neg", ["x"]), *sets)
    run_on(oprig, "suite", {"d": device(factor=2)})
    assert " y[1] -6 -3 -3 -3 -3 " in explain(oprig, "out", "neg")
    oprig("validate", "suite", "--out", "out")
    assert " y[1] -4 -3 -3 -3 -1 " in explain(oprig, "out", "neg")


def test_the_devices_that_failed_are_shown_unless_one_is_named(oprig):
    run_on(oprig, NEG, {"good": device(), "bad": device(edge=1), "worse": device(edge=2)})

    def shown(*args):
        return re.findall(r"^[A-Z]+ c/c on (\w+)", explain(oprig, "out", "c/c", *args), re.M)

    assert shown() == ["bad", "worse"]
    assert shown("--device", "good") == ["good"]


def test_seed_and_probes_come_from_the_report(oprig):
    run_on(oprig, gemm(4, 5, 6), {"d": device(edge=1)}, "--seed", 2**63 + 5, "--probes", "exact")
    assert " axis 1 .....# 6 long\n" in explain(oprig, "out", "c/g")


def test_a_tolerance_is_named(oprig):
    run_on(oprig, NEG, {"d": device(edge=1)}, "--tolerance", "1e-3,0")
    assert "The run had --tolerance 0.001,0." in explain(oprig, "out", "c/c")


def test_a_report_may_move_and_so_may_its_cases(oprig):
    home = oprig.folder
    oprig.folder = home / "first"
    run_on(oprig, NEG, {"d": device(edge=1)})
    before = explain(oprig, "out", "c/c")
    oprig.folder = home
    shutil.move(home / "first/out", home / "moved")
    assert explain(oprig, "moved", "c/c") == before.replace("request: out", "request: moved")
    shutil.move(home / "first", home / "second")
    lost = oprig("explain", "moved", "c/c")
    assert lost.code == 2
    assert "the case is no longer in c.yaml" in lost.err
    oprig.folder = home / "second"
    assert explain(oprig, "../moved", "c/c") == before.replace("request: out", "request: ../moved")
    shutil.rmtree(home / "moved/mismatches")
    assert "outputs are not beside the report" in explain(oprig, "../moved", "c/c")


@pytest.mark.parametrize("changed", ["[[6, 7, 8], [9, 9, 9]]", "[1, 2]"])
def test_a_case_that_has_changed_is_refused(oprig, changed):
    run_on(oprig, NEG, {"d": device(edge=1)})
    oprig.write("c.yaml", f"- {{name: c, op: Neg, inputs: [{{values: {changed}}}]}}")
    shown = oprig("explain", "out", "c/c")
    assert (shown.code, shown.out) == (2, "")
    assert "the case has changed" in shown.err


def test_bad_arguments_are_named(oprig):
    oprig("run", oprig.copies(f"{list(range(1, 30))}"), *oprig.device(), "--out", "out")
    oprig.write("other.json", "[1]")
    oprig.write("later.json", '{"schema_version": 2}')
    for args, message in [
        (["out"], "CASE is required"),
        (["nowhere", "x"], "cannot read nowhere"),
        (["lab.yaml", "x"], "lab.yaml cannot be read as a report: it has no schema_version"),
        (["other.json", "x"], "other.json cannot be read as a report"),
        (["later.json", "x"], "a later oprig wrote it"),
        (["out", "n=27"], "has no case 'n=27' (known: copy/c/n=27)"),
        (["out", "copy/c/n=277"], "(did you mean 'copy/c/n=27'?)"),
        (["out", "copy/c/n=1", "--device", "dot"], "no device 'dot' (did you mean 'dut'?)"),
    ]:
        shown = oprig("explain", *args)
        assert shown.code == 2
        assert message in shown.err
