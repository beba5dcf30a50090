# Answers worked out from the specification, at corners where implementations disagree.

- name: same_padding_with_a_stride
  op: Conv
  sweep:
    side: [{id: upper, mode: SAME_UPPER, y: [321, 43]}, {id: lower, mode: SAME_LOWER, y: [210, 432]}]
  inputs: {X: {values: [[[1, 2, 3, 4]]]}, W: {values: [[[1, 10, 100]]]}}
  attrs: {auto_pad: $mode, strides: [2]}
  outputs: [{expected: {values: $y}}]

- name: transposed_with_output_padding
  op: ConvTranspose
  inputs: {X: {values: [[[1, 2]]]}, W: {values: [[[1, 10, 100]]]}, B: {values: [0.5]}}
  attrs: {strides: [2], pads: [1, 0], output_padding: [1]}
  outputs: [{expected: {values: [10.5, 102.5, 20.5, 200.5, 0.5]}}]

# The last window reaches past the padding, and only cells up to there are counted.
- name: average_with_ceil_mode
  op: AveragePool
  sweep: {count: [{id: inside, include: 0, y: [3, 8, 12]}, {id: padded, include: 1, y: [2, 8, 6]}]}
  inputs: {X: {values: [[[2, 4, 8, 12]]]}}
  attrs: {kernel_shape: [3], strides: [2], pads: [1, 1], ceil_mode: 1, count_include_pad: $include}
  outputs: [{expected: {values: $y}}]

- name: indices_count_channels
  op: MaxPool
  sweep: {order: [{id: rows, flag: 0, at: [1, 6]}, {id: columns, flag: 1, at: [2, 5]}]}
  inputs: {X: {values: [[[[1, 9], [2, 3]], [[-5, -6], [-1, -7]]]]}}
  attrs: {kernel_shape: [2, 2], storage_order: $flag}
  outputs: {Y: {expected: {values: [9, -1]}}, Indices: {expected: {values: $at}}}

- name: softmax_axis
  op: Softmax
  sweep: {version: [{id: 11, y: [0.125, 0.125, 0.125, 0.125, 0.125, 0.125, 0.125, 0.125]},
                    {id: 13, y: [0.5, 0.5, 0.5, 0.5, 0.5, 0.5, 0.5, 0.5]}]}
  opset: $version
  inputs: [{shape: [1, 2, 4], data: {constant: 3}}]
  attrs: {axis: 1}
  outputs: [{expected: {values: $y}}]

- name: layer_norm
  op: LayerNormalization
  inputs: {X: {values: [[1, 7], [5, 5]]}, Scale: {values: [4, 8]}, B: {values: [1, 0]}}
  attrs: {epsilon: 16}
  outputs:
    Y: {expected: {values: [-1.4, 4.8, 1, 0]}}
    Mean: {expected: {values: [4, 5]}}
    InvStdDev: {expected: {values: [0.2, 0.25]}}

- name: gemm
  op: Gemm
  inputs: {A: {values: [[1], [2]]}, B: {values: [[3, 4], [5, 6]]}, C: {values: [1, -1]}}
  attrs: {transA: 1, transB: 1, alpha: 0.5, beta: 2}
  outputs: [{expected: {values: [[7.5, 6.5]]}}]

- name: integer_division_truncates
  op: Div
  inputs: [{values: [-7, 7, 9007199254740993], dtype: int64}, {values: [2, -2, 1]}]
  outputs: [{expected: {values: [-3, -3, 9007199254740993]}}]

- name: round_to_even
  op: Round
  inputs: [{values: [0.5, 1.5, 2.5, -2.5, 2.51]}]
  outputs: [{expected: {values: [0, 2, 2, -2, 3]}}]

- name: crossed_clip
  op: Clip
  inputs: [{values: [-5, 2, 5]}, {values: 3}, {values: 1}]
  outputs: [{expected: {values: [1, 1, 1]}}]

- name: empty_reductions
  op: $op
  sweep: {of: [{id: sum, op: ReduceSum, y: 0}, {id: product, op: ReduceProd, y: 1}, {id: max, op: ReduceMax, y: -.inf}]}
  inputs: {data: {values: [[], []]}, axes: [-1]}
  outputs: [{expected: {values: [[$y], [$y]]}}]

- name: no_axes_still_takes_the_norm
  op: ReduceL2
  inputs: {data: {values: [-3, 4]}}
  attrs: {noop_with_empty_axes: 1}
  outputs: [{expected: {values: [3, 4]}}]

- name: last_of_equals
  op: ArgMin
  sweep: {pick: [{id: first, last: 0, y: 1}, {id: last, last: 1, y: 3}], type: [float32, int8]}
  inputs: [{values: [4, -1, 2, -1], dtype: $type}]
  attrs: {select_last_index: $last, keepdims: 0}
  outputs: [{expected: {values: $y}}]
