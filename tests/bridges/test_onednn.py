"""The edges of oneDNN's domain, where the bridge must refuse or declare."""

from runtimes import built


def run_cases(oprig, cases):
    return oprig("run", oprig.write("cases.yaml", cases), "--device", built("onednn"))


def test_an_extremum_of_nothing_is_refused_where_bytes_cannot_stand_for_it(oprig):
    cases = """
        - {name: all, op: ReduceMin, inputs: [{shape: [0], dtype: bool}]}
        - name: quantised
          op: $op
          sweep: {op: [ReduceMax, ReduceMin]}
          inputs: [{shape: [0], dtype: int8, quant: {scale: 1}}]
        - {name: any, op: ReduceMax, inputs: [{shape: [0], dtype: bool}]}
        - {name: bytes, op: ReduceMin, inputs: [{shape: [0], dtype: uint8}]}
    """
    run = run_cases(oprig, cases)
    assert run.statuses == ["unsupported"] * 3 + ["pass"] * 2, run.out


def test_only_a_fused_sigmoid_is_declared_to_lose_nan(oprig):
    cases = """
        - name: fused
          inputs:
            X: {values: [[0, 1], [.nan, 1]], dtype: float32}
            axes: {values: [0], dtype: int64, const: true}
          nodes:
            - {op: ReduceSum, inputs: [X, axes], outputs: [T]}
            - {op: Sigmoid, inputs: [T], outputs: [Y]}
        - {name: alone, op: Sigmoid, inputs: [{values: [.nan, 1]}]}
    """
    run = run_cases(oprig, cases)
    assert run.statuses == ["pass"] * 2, run.out
    assert [result.get("numerics", {}) for result in run.results] == [{"nan": False}, {}]


def test_a_slope_of_zero_may_make_zero_of_minus_infinity(oprig):
    cases = "- {name: flat, op: LeakyRelu, attrs: {alpha: 0}, inputs: [{values: [-.inf, -1, 2]}]}"
    assert run_cases(oprig, cases).statuses == ["pass"]


def test_lrn_may_take_square_roots_of_minus_infinity(oprig):
    cases = """
        - name: negative
          op: LRN
          attrs: {alpha: -1, size: 3}
          inputs: [{shape: [1, 4, 1, 1], values: [.inf, 0, 0, 0.5]}]
    """
    assert run_cases(oprig, cases).statuses == ["pass"]


def test_a_tie_that_float32_makes_is_refused_unless_it_goes_up(oprig):
    cases = """
        - name: near_tie
          op: Resize
          sweep: {rounding: [round_prefer_floor, round_prefer_ceil]}
          attrs: {nearest_mode: $rounding}
          inputs: {X: {shape: [31277]}, sizes: [372]}
    """
    assert run_cases(oprig, cases).statuses == ["unsupported", "pass"]
