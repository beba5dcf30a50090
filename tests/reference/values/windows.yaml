# Where pools and convolutions place their windows, in cases that released runtimes get wrong.

# The last window has one cell, and there is no padding to count.
- name: ceil_mode_counts_no_cell_past_the_padding
  op: AveragePool
  opset: $opset
  sweep: {opset: [11, 18, 19, 22]}
  inputs: {X: {values: [[[1, 3, 5, 7, 10]]]}}
  attrs: {kernel_shape: [2], strides: [2], ceil_mode: 1, count_include_pad: 1}
  outputs: [{expected: {values: [2, 6, 10]}}]

- name: no_window_starts_in_the_end_padding
  op: MaxPool
  inputs: {X: {values: [[[-1, -5, -2, -4, -3]]]}}
  attrs: {kernel_shape: [2], strides: [2], pads: [1, 1], ceil_mode: 1}
  outputs: [{expected: {values: [-1, -2, -3]}}]

# The dilated kernel spans three cells, so there is one pad on each side.
- name: same_padding_of_a_dilated_pool
  op: $op
  sweep:
    pool:
      - {id: max, op: MaxPool, y: [6, 4, 8, 4]}
      - {id: average, op: AveragePool, y: [6, 3.5, 7, 4]}
      - {id: norm, op: LpPool, y: [6, 5, 10, 4]}
  inputs: {X: {values: [[[3, 6, 4, 8]]]}}
  attrs: {kernel_shape: [2], dilations: [2], auto_pad: SAME_UPPER}
  outputs: [{expected: {values: $y}}]

- name: same_padding_of_a_dilated_convolution
  op: Conv
  inputs: {X: {values: [[[3, 6, 4, 8]]]}, W: {values: [[[10, 1]]]}}
  attrs: {dilations: [2], auto_pad: SAME_UPPER}
  outputs: [{expected: {values: [6, 34, 68, 40]}}]

- name: padding_on_one_side_is_never_the_maximum
  op: MaxPool
  inputs: {X: {values: [[[-4, -1, -7]]]}}
  attrs: {kernel_shape: [2], pads: [0, 1]}
  outputs: [{expected: {values: [-1, -1, -7]}}]

- name: lowest_value_has_an_index
  op: MaxPool
  sweep:
    lowest:
      - {id: uint8, type: uint8, x: 0}
      - {id: int8, type: int8, x: -128}
      - {id: float32, type: float32, x: -.inf}
  inputs: {X: {values: [[[$x, $x]]], dtype: $type}}
  attrs: {kernel_shape: [1]}
  outputs: {Y: {expected: {values: [$x, $x]}}, Indices: {expected: {values: [0, 1]}}}

- name: global_pool_of_one_axis
  op: GlobalMaxPool
  inputs: {X: {values: [[[2, 9, 4], [-3, -8, -1]]]}}
  outputs: [{expected: {shape: [1, 2, 1], values: [9, -1]}}]

# Unpadded, the output is 3, 30, 304, 40, 400. The odd pad goes at the end only for SAME_UPPER.
- name: transposed_with_same_padding
  op: ConvTranspose
  sweep:
    side:
      - {id: upper, mode: SAME_UPPER, y: [3, 30, 304, 40]}
      - {id: lower, mode: SAME_LOWER, y: [30, 304, 40, 400]}
  inputs: {X: {values: [[[3, 4]]]}, W: {values: [[[1, 10, 100]]]}}
  attrs: {strides: [2], auto_pad: $mode}
  outputs: [{expected: {values: $y}}]

- name: transposed_to_a_given_shape
  op: ConvTranspose
  inputs: {X: {values: [[[3, 4]]]}, W: {values: [[[1, 10, 100]]]}}
  attrs: {strides: [2], output_shape: [4]}
  outputs: [{expected: {values: [30, 304, 40, 400]}}]

- name: either_of_two_equal_cells_has_the_index
  op: MaxPool
  sweep: {index: [0, 2]}
  inputs: {X: {values: [[[5, -9, 5]]]}}
  attrs: {kernel_shape: [3]}
  outputs: {Y: {expected: {values: [5]}}, Indices: {expected: {values: [$index]}}}
