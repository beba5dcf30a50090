# Elementwise ops, reductions and norms, at corners where implementations disagree.

- name: sign_of_a_remainder
  op: Mod
  sweep: {kind: [{id: divisor, fmod: 0, y: [2, -2, -1, 0, 0]}, {id: dividend, fmod: 1, y: [-1, 1, -1, 0, 0]}]}
  inputs: [{values: [-7, 7, -7, -6, -128], dtype: int8}, {values: [3, -3, -3, 3, -1]}]
  attrs: {fmod: $fmod}
  outputs: [{expected: {values: $y}}]

# 2^53 + 1 ends in 3.
- name: remainder_above_2_to_53
  op: Mod
  inputs: [{values: [9007199254740993], dtype: int64}, {values: [10]}]
  attrs: {fmod: 1}
  outputs: [{expected: {values: [3]}}]

- name: neighbours_above_2_to_53
  op: Greater
  inputs: [{values: [9007199254740993, 9007199254740992], dtype: int64}, {values: [9007199254740992]}]
  outputs: [{expected: {values: [1, 0]}}]

- name: nan_is_not_ordered
  op: $op
  sweep: {op: [Equal, LessOrEqual, GreaterOrEqual]}
  inputs: [{values: [.nan, .nan, -0.0, .inf]}, {values: [.nan, 1, 0, .inf]}]
  outputs: [{expected: {values: [0, 0, 1, 1]}}]

- name: only_negative_inf
  op: IsInf
  inputs: [{values: [.inf, -.inf, .nan, 0]}]
  attrs: {detect_positive: 0}
  outputs: [{expected: {values: [0, 1, 0, 0]}}]

- name: sign_with_bit_31
  op: Sign
  inputs: [{values: [3000000000, -4294967296, 0], dtype: int64}]
  outputs: [{expected: {values: [1, -1, 0]}}]

- name: bits_leave_the_word
  op: BitShift
  sweep: {way: [{id: left, direction: LEFT, y: [2, 128]}, {id: right, direction: RIGHT, y: [64, 1]}]}
  inputs: [{values: [129, 255], dtype: uint8}, {values: [1, 7]}]
  attrs: {direction: $direction}
  outputs: [{expected: {values: $y}}]

- name: complement
  op: BitwiseNot
  sweep: {kind: [{id: signed, type: int8, y: [-1, -6]}, {id: unsigned, type: uint8, y: [255, 250]}]}
  inputs: [{values: [0, 5], dtype: $type}]
  outputs: [{expected: {values: $y}}]

- name: thresholds_are_strict
  op: Shrink
  sweep: {type: [float32, int32]}
  inputs: [{values: [-3, -2, 2, 3], dtype: $type}]
  attrs: {lambd: 2, bias: 1}
  outputs: [{expected: {values: [-2, 0, 0, 2]}}]

- name: selu_with_negative_attributes
  op: Selu
  inputs: [{values: [2, -200]}]
  attrs: {alpha: -3, gamma: -2}
  outputs: [{expected: {values: [-4, -6]}}]

- name: first_maximum
  op: Hardmax
  opset: $opset
  sweep: {form: [{id: flattened, opset: 11, y: [0, 1, 0, 0]}, {id: one_axis, opset: 13, y: [0, 1, 1, 0]}]}
  inputs: [{values: [[[1, 3], [3, 3]]]}]
  attrs: {axis: 1}
  outputs: [{expected: {values: $y}}]

- name: masked_log_sum_exp
  op: ReduceLogSumExp
  inputs: {data: {values: [[-.inf, -.inf], [-.inf, -200], [0, 0], [.inf, 1]]}, axes: [1]}
  outputs: [{expected: {values: [-.inf, -200, 0.693147182, .inf]}}]

- name: no_axes_keep_the_other_steps
  op: $op
  sweep: {kind: [{id: squares, op: ReduceSumSquare, y: [4, 9]}, {id: magnitudes, op: ReduceL1, y: [2, 3]}]}
  inputs: [{values: [-2, 3]}]
  attrs: {noop_with_empty_axes: 1, keepdims: 0}
  outputs: [{expected: {values: $y}}]

- name: exclusive_from_the_end
  op: $op
  sweep:
    type: [float32, int32]
    kind: [{id: sum, op: CumSum, y: [7, 4, 0]}, {id: product, op: CumProd, y: [12, 4, 1]}]
  inputs: {x: {values: [0, 3, 4], dtype: $type}, axis: {values: -1}}
  attrs: {exclusive: 1, reverse: 1}
  outputs: [{expected: {values: $y}}]

- name: norm_keeps_signs_and_zeros
  op: LpNormalization
  inputs: [{values: [[1, -3], [0, 0]]}]
  attrs: {p: 1}
  outputs: [{expected: {values: [0.25, -0.75, 0, 0]}}]

# The mean is 3 and the population's variance 4.
- name: running_statistics
  op: BatchNormalization
  inputs: [{values: [[1], [5]]}, {values: [10]}, {values: [1]}, {values: [7]}, {values: [8]}]
  attrs: {training_mode: 1, momentum: 0.25, epsilon: 0}
  outputs: [{expected: {values: [-9, 11]}}, {expected: {values: [4]}}, {expected: {values: [5]}}]
