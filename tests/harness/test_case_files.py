import numpy as np
import pytest
import yaml

from program import ROOT, schema

CASE_SCHEMA = schema("case.schema.json")

DEPTHWISE = """
    - name: depthwise
      op: Conv
      opset: 22
      tags: [smoke]
      sweep: {type: [float32, float16], C: [1, 3, 17], k: [3, 5], H: [4, 14]}
      let: {M: C * 2, p: k / 2}
      where: [H >= k]
      inputs:
        X: {shape: [1, $C, $H, $H], dtype: $type}
        W: {shape: [$M, 1, $k, $k], dtype: $type, const: true}
      attrs: {group: $C, pads: [$p, $p, $p, $p]}

    - name: activations
      op: $op
      sweep:
        op: [Relu, Tanh]
        layer: [{id: stem, shape: [1, 64, 12, 12]}, {id: head, shape: [1, 1000]}]
      inputs: [{shape: $shape, data: {normal: {mean: 0, std: 4}}}]
"""


def ids(oprig, text, *args):
    listing = oprig("list", oprig.write("conv.yaml", text), *args)
    assert listing.code == 0, listing.err
    return listing.out.splitlines()


def test_sweeps_expand_to_stable_ids(oprig):
    found = ids(oprig, DEPTHWISE)
    assert len(found) == 2 * 3 * 3 + 4
    assert "conv/depthwise/C=3,H=14,k=5,type=float16" in found
    assert "conv/depthwise/C=3,H=4,k=5,type=float16" not in found
    assert found[-1] == "conv/activations/layer=head,op=Tanh"
    assert oprig("validate", "conv.yaml").statuses == ["pass"] * len(found)


def test_lists_in_ids_and_ids_as_filters(oprig):
    text = "- {name: 'a [b]', op: Relu, sweep: {s: [[1, 3, 7], []]}, inputs: [{shape: $s}]}"
    found = ids(oprig, text)
    assert found == ["conv/a [b]/s=1x3x7", "conv/a [b]/s=scalar"]
    assert ids(oprig, text, "--filter", found[0]) == found[:1]


def test_selection(oprig):
    assert len(ids(oprig, DEPTHWISE, "--tag", "smoke")) == 18
    assert (
        len(ids(oprig, DEPTHWISE, "--filter", "*C=1,*", "--filter", "*Relu", "--exclude", "*16"))
        == 5
    )
    for nothing in (["--tag", "smok"], ["--filter", "depthwise"]):
        assert oprig("list", "conv.yaml", *nothing).code == 2


def test_each_filter_must_match_a_case(oprig):
    assert ids(oprig, DEPTHWISE, "--filter", "*Relu", "--filter", "*Tanh", "--exclude", "*Tanh")
    run = oprig("validate", "conv.yaml", "--filter", "*Relu", "--filter", "*Tnah")
    assert (run.code, run.results) == (2, [])
    assert "--filter '*Tnah' matches none" in run.err


@pytest.mark.parametrize(
    ("keys", "kept"),
    [
        ("where: n % 2 == 1 && n > 0", [7]),
        ("let: {h: n / 2}, where: h == -2", [-3]),
        ("let: {q: 14 / n}, where: [n != 0, q == 2]", [7]),
        ("let: {a: n * 4000000000, b: a / 4000000000}, where: b == 10", [10]),
        ("where: 'max(n, 5) == 5 ? n < 0 : n == 10'", [-3, 10]),
        ("where: type != float16 || n == 0", [0]),
    ],
)
def test_expressions(oprig, keys, kept):
    text = f"""
        - {{name: c, op: Relu, inputs: [{{shape: [1]}}],
           sweep: {{n: [-3, 0, 7, 10], type: float16}}, {keys}}}
    """
    assert ids(oprig, text) == [f"conv/c/n={n},type=float16" for n in kept]


def test_merge_keys_leading_zeros_and_several_documents(oprig):
    text = """
        - &base {name: a, op: Relu, inputs: [{shape: [010]}], outputs: [{shape: [10]}]}
        - {<<: *base, name: b}
        ---
        name: c
        op: Abs
        inputs: [{shape: [2], dtype: fp16}]
    """
    assert oprig("validate", oprig.write("m.yml", text)).statuses == ["pass"] * 3


POOL = "- name: c\n  op: MaxPool\n  inputs: {X: {shape: [1, 1, 4]}}\n  attrs: {kernel_shape: [2]}\n"


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        (
            "[2]}",
            "[2], stride: [2]}",
            "4:30: MaxPool has no attribute 'stride' (did you mean 'strides'?)",
        ),
        ("MaxPool", "MaxPol", "2:7: the reference has no op 'MaxPol' (did you mean 'MaxPool'?)"),
        ("attrs", "atrs", "4:3: a case has no key 'atrs' (did you mean 'attrs'?)"),
        ("{shape", "{shap", "3:16: an input has no key 'shap' (did you mean 'shape'?)"),
        ("{X", "{x", "3:12: MaxPool has no input 'x' (did you mean 'X'?)"),
        (
            "4]}",
            "4], dtype: flaot16}",
            "3:41: unknown element type 'flaot16' (did you mean 'float16'?)",
        ),
        ("4]}", "4], dtype: int32}", "3:15: MaxPool-22 takes no int32 for 'X'"),
        ("[1, 1, 4]", "[1, 4]", "3:15: 'X' of MaxPool must have rank 3 or more"),
        ("[1, 1, 4]", "[1, 1, $W]", "3:30: 'W' is in neither 'sweep' nor 'let'"),
        ("[1, 1, 4]", "[1, 1, -4]", "3:23: shape [1, 1, -4] has a negative dimension"),
        ("[1, 1, 4]", "[1, 1, 4.5]", "3:30: expected a whole number, but found '4.5'"),
        ("[1, 1, 4]", "[99999, 99999, 9]", "3:23: shape [99999, 99999, 9] is above the limit"),
        ("4]}", "4], values: [1, 2]}", "3:42: these values make [2], which does not fill"),
        ("4]}", "4], file: x.npy}", "3:40: cannot read x.npy: No such file"),
        (
            "[2]}",
            "[2], auto_pad: SAME_UPER}",
            "4:40: attribute 'auto_pad' cannot be 'SAME_UPER' (did you",
        ),
        ("[2]}", "2}", "4:25: expected a list"),
        ("kernel_shape: [2]", "", "4:10: MaxPool needs the attribute 'kernel_shape'"),
        ("[2]}", "[2], kernel_shape: [3]}", "4:30: the key 'kernel_shape' is on line 4 too"),
        ("[2]}", "[2}", "4:27: this is not valid YAML"),
        ("  op:", "  opset: 99\n  op:", "2:10: the reference goes up to opset 26"),
        ("  op:", "  let: {a: 1 / 0}\n  op:", "2:12: this divides by zero"),
        ("  op:", "  where: 1 > 2\n  op:", "2:10: no point of the sweep meets 'where'"),
        ("  op:", "  where: k = 2\n  op:", "2:10: cannot read the expression 'k = 2'"),
        ("  op:", "  sweep: {k: []}\n  op:", "2:11: 'k' has no values to sweep"),
        ("  op:", "  sweep: {k: [1, 1]}\n  op:", "1:3: the sweep gives the id 'bad/c/k=1' twice"),
        ("  op:", "  sweep: {k: [{a: 1}]}\n  op:", "2:15: a row of a sweep needs the key 'id'"),
        (POOL, POOL + POOL, "5:3: the id 'bad/c' is taken by bad.yaml:1:3"),
        (POOL, "# nothing\n", "1:1: there are no cases here"),
        (POOL, "[1],", "1:4: this is not valid YAML"),
        (POOL, "[" * 500 + "]" * 500, "1:65: values nest more than 64 deep"),
    ],
)
def test_a_wrong_file_gets_its_place_and_the_cause(oprig, old, new, message):
    run = oprig("run", oprig.write("bad.yaml", POOL.replace(old, new, 1)), *oprig.device())
    assert run.code == 2
    assert run.err.startswith("bad.yaml:" + message)
    assert (run.results, run.report["run"]["error"]) == ([], run.err.strip())


def test_a_case_that_breaks_a_rule_of_its_op_is_invalid(oprig):
    run = oprig("run", oprig.write("bad.yaml", POOL.replace("[2]", "[6]")), *oprig.device())
    assert (run.code, run.statuses) == (2, ["invalid"])
    assert run.results[0]["diagnosis"][0].startswith("bad.yaml:1:3: the window spans 6")


@pytest.mark.parametrize(("to", "status"), [(0, "invalid"), (-1, "invalid"), (8, "unsupported")])
def test_a_cast_to_no_type_is_invalid(oprig, to, status):
    text = f"- {{name: c, op: Cast, inputs: [{{shape: [2]}}], attrs: {{to: {to}}}}}"
    assert oprig("validate", oprig.write("c.yaml", text)).statuses == [status]


@pytest.mark.parametrize(
    ("expected", "status", "code"), [("[3, .nan]", "pass", 0), ("[3, 4]", "invalid", 2)]
)
def test_expected_outputs_are_checked(oprig, expected, status, code):
    text = f"""
        - name: by_hand
          op: Add
          inputs: {{A: {{shape: [2], values: [1, .nan]}}, B: {{file: b.npy}}}}
          outputs: {{C: {{expected: {{values: {expected}}}}}}}
    """
    oprig.write("cases/add.yaml", text)
    np.save(oprig.folder / "cases/b.npy", np.float32([2, 5]))
    run = oprig("validate", "cases")
    assert (run.code, run.statuses) == (code, [status])


SHIPPED = [path for path in ROOT.glob("cases/**/*.yaml") if path.parent.name != "known-issues"]


@pytest.mark.parametrize("path", sorted(SHIPPED), ids=lambda path: path.name)
def test_shipped_cases_fit_the_schema(path):
    CASE_SCHEMA.validate(yaml.safe_load(path.read_text()))


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("attrs", "atrs"),
        ("{shape", "{shap"),
        ("4]}", "4], dtype: real}"),
        ("4]", "-4]"),
        ("  op: MaxPool\n", ""),
    ],
)
def test_the_schema_refuses_what_the_loader_refuses(old, new):
    assert CASE_SCHEMA.is_valid(yaml.safe_load(POOL))
    assert not CASE_SCHEMA.is_valid(yaml.safe_load(POOL.replace(old, new, 1)))


def test_the_examples_in_the_manual_are_valid(oprig):
    np.save(oprig.folder / "b.npy", np.float32([2, 5]))
    blocks = [
        part.split("```")[0] for part in (ROOT / "docs/cases.md").read_text().split("```yaml\n")[1:]
    ]
    assert blocks
    for block in blocks:
        CASE_SCHEMA.validate(yaml.safe_load(block))
        assert set(oprig("validate", oprig.write("doc.yaml", block)).statuses) == {"pass"}
