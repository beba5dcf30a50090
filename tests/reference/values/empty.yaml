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
