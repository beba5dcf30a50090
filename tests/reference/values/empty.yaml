# Empty tensors and scalars, in cases that released runtimes get wrong.

- name: norm_of_an_empty_axis
  op: LpNormalization
  inputs: [{shape: [3, 0], values: []}]
  outputs: [{expected: {shape: [3, 0], values: []}}]

- name: batch_of_one_broadcasts_to_none
  op: MatMul
  inputs: [{values: [[[1, 2]]]}, {shape: [0, 2, 3], values: []}]
  outputs: [{expected: {shape: [0, 1, 3], values: []}}]

- name: product_with_an_empty_vector
  op: MatMul
  inputs: [{shape: [3, 0], values: []}, {shape: [0], values: []}]
  outputs: [{expected: {shape: [3], values: [0, 0, 0]}}]

- name: log_of_an_empty_sum
  op: ReduceLogSumExp
  inputs: {data: {values: [[], []]}, axes: [-1]}
  outputs: [{expected: {values: [[-.inf], [-.inf]]}}]

- name: no_axes_keep_an_empty_shape
  op: ReduceSum
  inputs: [{shape: [0, 3], values: []}]
  attrs: {noop_with_empty_axes: 1}
  outputs: [{expected: {shape: [0, 3], values: []}}]

- name: reduction_of_a_scalar
  op: $op
  opset: $opset
  sweep: {op: [ReduceMin, ReduceMax, ReduceSum], opset: [13, 22]}
  inputs: [{values: -6}]
  outputs: [{expected: {shape: [], values: -6}}]

# (2 - 3) / 1 + 1 and (1 - 3) / 2 + 1 are both 0, however they are rounded.
- name: pool_that_fits_no_window
  op: $op
  sweep:
    op: [MaxPool, AveragePool, LpPool]
    ceil: [0, 1]
    axis: [{id: short, x: [1, 2], s: 1}, {id: strided, x: [1], s: 2}]
  inputs: [{values: [[$x]]}]
  attrs: {kernel_shape: [3], strides: [$s], ceil_mode: $ceil}
  outputs: [{expected: {shape: [1, 1, 0], values: []}}]

- name: pool_of_an_empty_axis
  op: $op
  sweep: {op: [MaxPool, AveragePool, LpPool]}
  inputs: [{shape: [1, 1, 0], values: []}]
  attrs: {kernel_shape: [1]}
  outputs: [{expected: {shape: [1, 1, 0], values: []}}]

- name: convolution_that_fits_no_window
  op: $op
  sweep: {of: [{id: floats, op: Conv, type: float32}, {id: bytes, op: ConvInteger, type: uint8}]}
  inputs: [{values: [[[4]]], dtype: $type}, {values: [[[1, 2]]], dtype: $type}]
  outputs: [{expected: {shape: [1, 1, 0], values: []}}]

- name: quantised_convolution_that_fits_no_window
  op: QLinearConv
  inputs:
    - {values: [[[4]]], dtype: uint8}
    - &scale {values: 1}
    - &zero {values: 0, dtype: uint8}
    - {values: [[[1, 2]]], dtype: uint8}
    - *scale
    - *zero
    - *scale
    - *zero
  outputs: [{expected: {shape: [1, 1, 0], values: []}}]

- name: deformed_convolution_that_fits_no_window
  op: DeformConv
  inputs: [{values: [[[[4]]]]}, {values: [[[[1, 2]]]]}, {shape: [1, 4, 1, 0], values: []}]
  outputs: [{expected: {shape: [1, 1, 1, 0], values: []}}]

- name: image_of_no_blocks
  op: Col2Im
  sweep: {type: [float32, int32]}
  inputs:
    input: {shape: [1, 3, 0], values: [], dtype: $type}
    image_shape: [1, 2]
    block_shape: [1, 3]
  outputs: [{expected: {shape: [1, 1, 1, 2], values: [0, 0]}}]
