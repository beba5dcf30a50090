# Cases that the specification does not settle, so that the reference must leave them open.

- name: valid_padding_with_ceil_mode
  op: MaxPool
  inputs: [{values: [[[1, 2, 3, 4, 5]]]}]
  attrs: {kernel_shape: [2], strides: [2], auto_pad: VALID, ceil_mode: 1}
  outputs: [{expected: {values: [[[2, 4]]]}}]

- name: same_padding_below_zero
  op: MaxPool
  inputs: [{values: [[[1, 2, 3, 4]]]}]
  attrs: {kernel_shape: [1], strides: [4], auto_pad: SAME_UPPER}
  outputs: [{expected: {values: [[[1]]]}}]

- name: transposed_stride_above_the_kernel
  op: ConvTranspose
  inputs: [{values: [[[1, 2]]]}, {values: [[[5]]]}]
  attrs: {strides: [3], auto_pad: SAME_UPPER}
  outputs: [{expected: {values: [[[5, 0, 0, 10, 0, 0]]]}}]

- name: reflection_of_cropped_cells
  op: Pad
  inputs: {data: {values: [1, 2, 3, 4]}, pads: [-3, 2]}
  attrs: {mode: reflect}
  outputs: [{expected: {values: [4, 3, 2]}}]

- name: corners_of_one_cell
  op: Resize
  inputs: {X: {values: [1, 2, 3]}, sizes: [1]}
  attrs: {mode: linear, coordinate_transformation_mode: align_corners}
  outputs: [{expected: {values: [1]}}]

- name: maximum_with_nan
  op: ReduceMax
  inputs: [{values: [4, .nan, 5]}]
  outputs: [{expected: {values: [5]}}]

- name: top_with_nan
  op: TopK
  inputs: {X: {values: [4, .nan, 5]}, K: [1]}
  outputs: [{expected: {values: [5]}}, {expected: {values: [2]}}]

- name: softmax_with_inf
  op: Softmax
  inputs: [{values: [.inf, 3]}]
  outputs: [{expected: {values: [.nan, 0]}}]

- name: nan_times_a_beta_of_zero
  op: Gemm
  inputs: [{values: [[2]]}, {values: [[3]]}, {values: [.nan]}]
  attrs: {beta: 0}
  outputs: [{expected: {values: [6]}}]

- name: quantised_nan
  op: QuantizeLinear
  inputs: [{values: [.nan]}, {values: 1}]
  outputs: [{expected: {values: [255]}}]

- name: negative_float_to_unsigned
  op: Cast
  inputs: [{values: [-3]}]
  attrs: {to: uint16}
  outputs: [{expected: {values: [65533]}}]

- name: lowest_over_minus_one
  op: Div
  inputs: [{values: [-9223372036854775808], dtype: int64}, {values: [-1]}]
  outputs: [{expected: {values: [0]}}]

- name: integer_sum_overflows
  op: $op
  sweep: {of: [{id: mean, op: ReduceMean, y: 1750000000}, {id: norm, op: ReduceL2, y: 0}]}
  inputs: [{values: [1500000000, 2000000000], dtype: int32}]
  outputs: [{expected: {values: [$y]}}]

- name: squares_overflow
  op: LpNormalization
  inputs: [{values: [6.0e+30, 8.0e+30]}]
  outputs: [{expected: {values: [0.6, 0.8]}}]

# (2 - 3) / 3 + 1 is 0 if it is rounded down, and 1 if the quotient is truncated.
- name: window_overhangs_by_less_than_a_stride
  op: AveragePool
  inputs: [{values: [[[1, 2]]]}]
  attrs: {kernel_shape: [3], strides: [3]}
  outputs: [{expected: {values: [[[1.5]]]}}]

# The formula gives a second window, and the text drops it.
- name: window_starts_in_the_end_padding
  op: AveragePool
  inputs: [{values: [[[1]]]}]
  attrs: {kernel_shape: [1], pads: [0, 1], count_include_pad: 1}
  outputs: [{expected: {values: [[[1]]]}}]

# Three thirds may come to just under 1, and then to a length of 0.
- name: shape_from_a_rounded_quotient
  sweep: {type: [float32, float64]}
  inputs: {X: {values: [[7]]}, A: {values: [1], dtype: $type}, B: {values: [3], dtype: $type}}
  nodes:
    - {op: Div, inputs: [A, B], outputs: [Third]}
    - {op: Mul, inputs: [Third, B], outputs: [One]}
    - {op: Cast, inputs: [One], outputs: [S], attrs: {to: int64}}
    - {op: Reshape, inputs: [X, S], outputs: [Y]}
  outputs: {Y: {expected: {values: [7]}}}

# The pool has two windows or three, and only three fit the sum.
- name: rule_broken_on_one_reading
  opset: 12
  inputs: {X: {values: [[[1, 2, 3, 4]]]}, Z: {values: [1, 1, 1]}}
  nodes:
    - {op: MaxPool, inputs: [X], outputs: [T], attrs: {kernel_shape: [1], strides: [2], ceil_mode: 1}}
    - {op: Add, inputs: [T, Z], outputs: [Y]}
  outputs: {Y: {expected: {values: [[[2, 4, 1]]]}}}

# Begun from the bias, the sum is +Inf by the time that it meets -Inf.
- name: bias_overflows_against_an_infinite_term
  inputs: {X: {values: [[1, -.inf]]}, W: {values: [[1e38], [1]]}, B: {values: [3e38]}}
  nodes:
    - {op: MatMul, inputs: [X, W], outputs: [T]}
    - {op: Add, inputs: [T, B], outputs: [Y]}
  outputs: {Y: {expected: {values: [[.nan]]}}}
