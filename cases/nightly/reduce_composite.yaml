# The reductions that do something to each element first, or to the total afterwards.
- name: axes
  op: $op
  sweep:
    op: &all [ReduceL1, ReduceSumSquare, ReduceLogSum, ReduceLogSumExp]
    type: [float32, float16, bfloat16, float64]
    over:
      - {id: all, axes: null, keepdims: 0}
      - {id: first, axes: [0], keepdims: 1}
      - {id: last, axes: [-1], keepdims: 0}
      - {id: apart, axes: [3, 1], keepdims: 1}
  inputs: {data: {shape: [3, 17, 4, 5], dtype: $type}, axes: $axes}
  attrs: {keepdims: $keepdims}

- name: length_edges
  op: $op
  tags: [edges]
  sweep: {op: *all, N: [1, 7, 16, 17, 65, 1025]}
  inputs: {data: {shape: [9, $N]}, axes: [1]}

- name: axes_attribute
  op: $op
  opset: $opset
  sweep: {op: *all, opset: [11, 13], axes: [null, [-1, 0]]}
  inputs: {data: {shape: [3, 17, 4]}}
  attrs: {axes: $axes}

- name: integers
  op: $op
  sweep: {op: *all, type: [int32, int64, uint32], axis: [0, 1]}
  inputs: {data: {shape: [9, 13], dtype: $type}, axes: [$axis]}

- name: no_axes
  op: $op
  sweep: {op: *all, noop: [0, 1], shape: [[], [3, 5]]}
  inputs: {data: {shape: $shape}, axes: []}
  attrs: {noop_with_empty_axes: $noop}

- name: empty
  op: $op
  sweep: {op: *all, axis: [0, 1, -1]}
  inputs: {data: {shape: [2, 0]}, axes: [$axis]}

- name: masked_rows
  op: ReduceLogSumExp
  sweep: {axis: [0, 1]}
  inputs: {data: {values: [[-.inf, -.inf, -.inf], [-.inf, -200, -201], [-.inf, 300, 300]]}, axes: [$axis]}

- name: models
  op: $op
  tags: [model]
  sweep:
    layer:
      - {id: vocabulary, op: ReduceLogSumExp, shape: [4, 50257]}
      - {id: distances, op: ReduceSumSquare, shape: [512, 384]}
  inputs: {data: {shape: $shape}, axes: [-1]}
