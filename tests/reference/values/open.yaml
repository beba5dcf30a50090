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
