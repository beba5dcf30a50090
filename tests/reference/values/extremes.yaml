# NaN, tails and the ends of types, in cases that released runtimes get wrong.

- name: nan_stays_nan
  op: $op
  sweep: {of: [{id: erf, op: Erf, x: 10}, {id: exp, op: Exp, x: 0}]}
  inputs: [{values: [.nan, $x]}]
  outputs: [{expected: {values: [.nan, 1]}}]

- name: nan_stays_in_its_row
  op: MatMul
  inputs: [{values: [[1, 2, 3], [.nan, 1, 1], [4, 5, 6]]}, {values: [[1], [10], [100]]}]
  outputs: [{expected: {values: [321, .nan, 654]}}]

# Far out, sigmoid(x) is exp(x), and tanh(9) is 1 - 2 exp(-18). Elu is x + x^2 / 2 near zero.
- name: tails
  op: $op
  sweep:
    of:
      - {id: sigmoid, op: Sigmoid, x: [-17, -20, 0], y: [4.1399375e-8, 2.0611537e-9, 0.5]}
      - {id: tanh, op: Tanh, x: [9, -9, 20], y: [0.99999997, -0.99999997, 1]}
      - {id: elu, op: Elu, x: [-2.0e-6, -3.0e-9, 1], y: [-1.999998e-6, -3.0e-9, 1]}
  inputs: [{values: $x}]
  outputs: [{expected: {values: $y}}]

# exp(-120) is 0 in float32.
- name: log_of_a_probability_that_underflows
  op: LogSoftmax
  inputs: [{values: [-115, 5]}]
  outputs: [{expected: {values: [-120, 0]}}]

# In one pass, the first row's variance may come out below -epsilon. The second's is 2^20.
- name: constant_row
  op: LayerNormalization
  inputs: {X: {values: [[41.7, 41.7, 41.7, 41.7], [0, 2048, 0, 2048]]}, Scale: {values: [1, 2, 3, 4]}}
  outputs: [{expected: {values: [0, 0, 0, 0, -1, 2, -3, 4]}}]

# The deviation is sqrt(5), and 1 / sqrt(5 + 1e-5) is 0.44721315.
- name: large_mean
  op: InstanceNormalization
  inputs: [{values: [[[20000, 20002, 20004, 20006]]]}, {values: [1]}, {values: [0]}]
  outputs: [{expected: {values: [-1.34163945, -0.44721315, 0.44721315, 1.34163945]}}]

# The low halves of these are negative as int32.
- name: clip_with_bit_31
  op: Clip
  inputs: [{values: [2147483648, 4294967295, -2147483649], dtype: int64}, {values: -5}, {values: 5}]
  outputs: [{expected: {values: [5, 5, -5]}}]

- name: reduction_with_bit_31
  op: $op
  sweep: {of: [{id: max, op: ReduceMax, y: 4000000000}, {id: min, op: ReduceMin, y: 2}]}
  inputs: [{values: [7, 4000000000, 2, 3, 5], dtype: int64}]
  outputs: [{expected: {values: [$y]}}]

# 2^60 + 5 is 3 times 384307168202282327, which no double holds.
- name: quotient_above_2_to_53
  op: Div
  inputs: [{values: [1152921504606846981], dtype: int64}, {values: [3]}]
  outputs: [{expected: {values: [384307168202282327]}}]

- name: one_scale_saturates_past_int32
  op: QuantizeLinear
  opset: $opset
  sweep: {opset: [13, 19]}
  inputs: [{values: [5.0e+9, -5.0e+9, -129]}, {values: 1}, {values: 0, dtype: int8}]
  outputs: [{expected: {values: [127, -128, -128]}}]
