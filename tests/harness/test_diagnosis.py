"""What a mismatch says, for faults that are planted in a small numpy device."""

import json
import sys
import textwrap

import pytest

from program import ROOT

BRIDGE = """
import numpy as np
from oprig_bridge import Bridge, serve

def windows(x, pads):
    x = np.pad(x, [(0, 0), (0, 0), (pads[0], pads[2]), (pads[1], pads[3])])
    return np.lib.stride_tricks.sliding_window_view(x, (3, 3), (2, 3))

def short(x, bits):
    dropped = 23 - bits
    return ((x.view(np.uint32) + (1 << dropped - 1)) >> dropped << dropped).view(np.float32)

def run(graph, x):
    blank = graph.new_outputs()[0]
    y = x[0].copy()
{body}
    return [y.astype(blank.dtype)]

class Planted(Bridge):
    def build(self, graph):
        return lambda x: run(graph, x)

serve(Planted())
"""

COPY = "op: Identity, inputs: [{shape: [3, 5, 6, 19]}]"
PRODUCT = "op: MatMul, inputs: [{shape: [20, 64]}, {shape: [64, 24]}]"
POOL = """op: AveragePool, inputs: [{shape: [1, 4, 8, 8]}],
          attrs: {kernel_shape: [3, 3], pads: [1, 1, 1, 1]}"""
CONV = """op: Conv, inputs: [{shape: [1, 2, 8, 8]}, {shape: [4, 2, 3, 3]}],
          attrs: {pads: [0, 1, 2, 1]}"""
NOISE = "np.random.default_rng(0).normal(size=y.shape)"
TF32 = "y = short(x[0], 10) @ short(x[1], 10)"


def run_planted(oprig, case, body, probes="random", **keys):
    oprig.write("bridge.py", BRIDGE.replace("{body}", textwrap.indent(body, "    ")))
    device = {"command": [sys.executable, "-B", "bridge.py"], **keys}
    oprig.write("lab.yaml", json.dumps({"devices": {"dut": device}}))
    oprig.write("c.yaml", f"- {{name: c, {case}}}")
    run = oprig("run", "c.yaml", "--devices=lab.yaml", "--device=dut", f"--probes={probes}")
    (result,) = run.results
    return result


def diagnose(oprig, case, body, probes="random"):
    """The tags, and the lines but for that of the worst element."""
    result = run_planted(oprig, case, body, probes)
    assert result["status"] == "mismatch", result["diagnosis"]
    manual = (ROOT / "docs/diagnosis.md").read_text()
    for tag in result["causes"]:
        assert (f"`{tag.partition(':')[0]}:" if ":" in tag else f"`{tag}`") in manual
    return result["causes"], [line for line in result["diagnosis"] if not line.startswith("worst")]


@pytest.mark.parametrize(
    ("part", "causes", "words"),
    [
        (":, 2", ["slice"], "exactly output[:,2,:,:]"),
        ("1", ["slice"], "exactly output[1,:,:,:]"),
        ("..., 16:", ["tail"], "exactly output[:,:,:,16:], the tail after a multiple of 16"),
        ("..., -1", ["slice", "border"], "exactly output[:,:,:,18], the last along that axis"),
        ("..., 1::4", ["periodic"], "exactly output[:,:,:,1::4]"),
        ("..., np.pad(np.zeros((4, 17)), 1, constant_values=1) > 0", ["border"], "the border"),
    ],
)
def test_it_says_where(oprig, part, causes, words):
    tags, (line,) = diagnose(oprig, COPY, f"y[{part}] += 100 * {NOISE}[{part}]")
    assert tags == causes
    assert line.endswith(words)


@pytest.mark.parametrize(
    ("body", "causes", "words"),
    [
        ("blank[:, :4] = y[:, :4]; y = blank", ["slice", "unwritten"], "all were left unwritten"),
        ("y[:, 2] = 0", ["slice", "zero"], "all are 0"),
        ("y *= 1.005", ["factor"], "all are 1.005 times the right value"),
        ("y += 0.25", ["offset"], "all are off by +0.25"),
        ("y = np.moveaxis(y, 1, -1).reshape(y.shape)", ["permuted"], "laid out as NHWC"),
        ("y = np.roll(y, 1, -1)", ["shifted"], "belongs 1 earlier along axis 3"),
        ("y = np.clip(y, -1, 6)", ["saturated"], "they are saturated at -1 and 6"),
    ],
)
def test_it_says_what_and_adds_no_guess(oprig, body, causes, words):
    tags, (line,) = diagnose(oprig, COPY, body, "random,exact,special")
    assert tags == causes
    assert line.endswith(words)


def test_a_truncating_cast(oprig):
    case = "op: Cast, inputs: [{shape: [200], data: {uniform: [-9, 9]}}], attrs: {to: float16}"
    tags, lines = diagnose(oprig, case, "y = (y.view(np.uint32) >> 13 << 13).view(np.float32)")
    assert tags == ["truncated"]
    assert lines[0].endswith("all are one step toward 0, as if truncated")
    assert "declare 'store: truncate'" in lines[1]


def test_padding_that_is_counted(oprig):
    tags, lines = diagnose(oprig, POOL, "y = windows(y, [1] * 4).mean((-2, -1))")
    assert tags == ["border", "attribute:count_include_pad"]
    assert lines == [
        "112 of 256 elements of Y wrong: exactly the border",
        "matches if count_include_pad = 1",
    ]


@pytest.mark.parametrize(
    ("pads", "words"),
    [
        ([2, 1, 0, 1], "matches if pads = [2, 1, 0, 1], with beginnings and ends swapped"),
        ([0, 2, 1, 1], "matches if pads = [0, 2, 1, 1], read as a pair for each axis"),
    ],
)
def test_pads_in_another_order(oprig, pads, words):
    body = f"y = np.einsum('nchwij,mcij->nmhw', windows(y, {pads}), x[1])"
    tags, lines = diagnose(oprig, CONV, body)
    assert (tags[-1], lines[-1]) == ("attribute:pads", words)


def test_terms_that_are_left_out(oprig):
    case = "op: MatMul, inputs: [{shape: [9, 43]}, {shape: [43, 11]}]"
    tags, lines = diagnose(oprig, case, "y = x[0][:, :40] @ x[1][:40]")
    assert tags == ["input:A"]
    assert "A loses its last 3 elements, the tail after a multiple of 8" in lines[1]


def test_tf32_is_named_and_passes_once_declared(oprig):
    tags, lines = diagnose(oprig, PRODUCT, TF32)
    assert tags == ["precision"]
    assert lines[1] == (
        "matches if the inputs are rounded to 10 mantissa bits, as in tf32; "
        "declare 'operands: tf32' if that is meant"
    )
    assert run_planted(oprig, PRODUCT, TF32, numerics={"operands": "tf32"})["status"] == "pass"


def test_float16_inside(oprig):
    tags, lines = diagnose(oprig, COPY, "y = y.astype(np.float16)")
    assert tags == ["precision"]
    assert lines[1].startswith("has 10 mantissa bits: every value is a float16 number")


def test_a_slight_factor_on_exact_sums_is_not_put_down_to_other_arithmetic(oprig):
    tags, lines = diagnose(oprig, PRODUCT, "y = x[0] @ x[1] * 1.00002", "exact")
    assert (tags, len(lines)) == (["factor"], 1)


@pytest.mark.parametrize("size", [0.05, 1])
@pytest.mark.parametrize("share", [0.1, 1])
def test_noise_gets_no_cause(oprig, size, share):
    body = f"""y = x[0] @ x[1]
hit = np.random.default_rng(1).random(y.shape) < {share}
y += {size} * y.std() * {NOISE} * hit"""
    tags, (line,) = diagnose(oprig, PRODUCT, body, "random,exact")
    assert tags == []
    assert line.endswith("elements of Y wrong")


def test_the_inputs_at_the_worst_element_are_shown_only_if_they_decide_it(oprig):
    def worst(op):
        case = f"op: {op}, inputs: [{{shape: [6, 6]}}, {{shape: [6, 6]}}]"
        return run_planted(oprig, case, "y += 1")["diagnosis"][1]

    assert "; there, A = " in worst("Add")
    assert "there" not in worst("MatMul")


def why(oprig, case, body, probes="random"):
    """The line that says why, or nothing."""
    return "".join(diagnose(oprig, case, body, probes)[1][1:])


@pytest.mark.parametrize("probe", ["random", "exact", "special"])
@pytest.mark.parametrize(
    ("op", "length", "body"),
    [
        ("ReduceSum", 768, "y = np.zeros((4, 1))"),
        ("ReduceLogSumExp", 50000, "y = np.zeros((4, 1))"),
        ("ReduceLogSumExp", 50000, "y = np.logaddexp.reduce(y, 1, float, keepdims=True) * 1.005"),
        ("ReduceMean", 768, "y = y.sum(1, keepdims=True) / 767"),
    ],
)
def test_a_few_blank_or_scaled_sums_get_no_reading(oprig, op, length, body, probe):
    case = f"op: {op}, inputs: [{{shape: [4, {length}]}}, [1]]"
    assert why(oprig, case, body, probe) == ""


def test_an_input_is_blamed_only_if_no_other_would_do(oprig):
    case = "op: LayerNormalization, inputs: [{shape: [4, 64]}, {shape: [64]}, {shape: [64]}]"
    assert why(oprig, case, "y = 0 * y + x[2]") == ""
    case = "op: Sub, inputs: [{shape: [4, 64]}, {shape: [64]}]"
    assert why(oprig, case, "y = 0 * y - x[1]") == "matches if A is taken as 0"


def test_one_step_in_one_element_gets_no_reading(oprig):
    case = "op: ReduceSum, inputs: [{shape: [4, 2], dtype: int32, values: %s}, [1]]"
    assert why(oprig, case % [5, 0, 7, 0, 9, 0, 3, 1], "y = y[:, :1]") == ""
    assert "matches if" in why(oprig, case % [5, 0, 7, 0, 9, 0, 90, 50], "y = y[:, :1]")


def test_narrow_operands_are_not_put_down_to_a_truncating_sum(oprig):
    case = "op: MatMul, inputs: [{shape: [8, 8192]}, {shape: [8192, 9]}]"
    cut = "a, b = ((v.view(np.uint32) >> 13 << 13).view(np.float32) for v in x)\n"
    assert "declare 'operands: tf32'" in why(oprig, case, cut + "y = a @ b")
    assert "rounding" not in why(oprig, case, cut + "y = a @ b * 0.9998")


def test_a_few_errors_far_out_are_not_put_down_to_precision(oprig):
    case = "op: Log, inputs: [{shape: [2000], data: {uniform: [0, 1]}}]"
    assert why(oprig, case, f"y = np.log(y) * (1 + 3e-5 * {NOISE} * (y < 0.02))") == ""
    assert "function_" in why(oprig, case, f"y = np.log(y) * (1 + 3e-5 * {NOISE})")


@pytest.mark.parametrize(
    ("op", "value", "body", "words"),
    [
        ("Relu", ".inf", "y = np.clip(y, 0, 65504)", "each involves Inf"),
        ("Relu", ".inf", "y = np.nan_to_num(y)", "declare 'inf: false' if that is meant"),
        ("Log", "0, .inf", "y = np.log(np.clip(y, 1e-10, 1e10))", "each involves Inf"),
        ("Log", "0, .inf", "y = np.nan_to_num(np.log(np.nan_to_num(y)))", "if that is meant"),
        ("Abs", ".nan", "y = np.fmin(y, 100)", "each involves NaN"),
        ("Abs", ".nan", "y = np.nan_to_num(y)", "declare 'nan: false' if that is meant"),
    ],
)
def test_a_lack_of_inf_or_nan_is_offered_only_for_their_stand_ins(oprig, op, value, body, words):
    values = f"1.5, 2.5, 3.5, 4.5, {value}"
    case = f"op: {op}, inputs: [{{shape: [{values.count(',') + 1}], values: [{values}]}}]"
    assert why(oprig, case, body).endswith(words)


QUANTISED = """op: MatMul,
    inputs: [{shape: [32, 16], dtype: int8, quant: {scale: 1, zero_point: 0}},
             {shape: [16, 32], dtype: int8, quant: {scale: 1, zero_point: 0}}],
    outputs: [{dtype: int8, quant: {scale: 701, zero_point: 0}}]"""


@pytest.mark.parametrize(
    ("steps", "words"),
    [
        ("np.trunc(np.rint(4 * t) / 4 + np.sign(t) / 2)", "declare 'requantise: twice'"),
        ("np.floor(t)", "declare 'requantise: truncate'"),
        ("np.rint(t * 1.002)", "matches if the results are multiplied by 1.0020 before rounding"),
        ("np.rint(t * np.tile([0.993, 1.007], 16))", "each slice along axis 1 is multiplied"),
        (f"np.rint(t + 0.04 * {NOISE})", None),
        (f"np.rint(t * (1 + 0.001 * abs({NOISE}).clip(0, 1.9)))", None),
    ],
)
def test_steps_that_are_one_off(oprig, steps, words):
    body = f"y = t = x[0].astype(float) @ x[1] / 701\ny = np.clip({steps}, -128, 127)"
    line = why(oprig, QUANTISED, body)
    assert words in line if words else line == "", line


def test_a_large_case_tries_only_the_likeliest_readings(oprig):
    def gemm(n):
        square = {"shape": [n, n]}
        return f"op: Gemm, inputs: [{square}, {square}], attrs: {{alpha: 2}}"

    lost_term = "y = 2 * x[0][:, :-1] @ x[1][:-1]"
    assert "A loses its last element" in why(oprig, gemm(60), lost_term)
    assert why(oprig, gemm(400), lost_term) == ""
    assert why(oprig, gemm(400), "y = x[0] @ x[1]") == "matches if alpha is ignored"
