- name: axes
  op: $op
  sweep:
    op: [ReduceSum, ReduceMean, ReduceMax, ReduceMin, ReduceProd, ReduceL2]
    type: [float32, float16, bfloat16]
    axes: [null, [0], [1], [-1], [2, 3], [3, 0]]
    keepdims: [0, 1]
  inputs: {data: {shape: [3, 17, 4, 5], dtype: $type}, axes: $axes}
  attrs: {keepdims: $keepdims}

- name: length_edges
  op: $op
  tags: [edges]
  sweep: {op: [ReduceSum, ReduceMean, ReduceMax], N: [1, 7, 16, 17, 65, 1025], axis: [0, 1]}
  let: {rows: "axis == 0 ? N : 9", columns: "axis == 0 ? 9 : N"}
  inputs: {data: {shape: [$rows, $columns]}, axes: [$axis]}

- name: axes_attribute
  op: $op
  opset: 11
  sweep: {op: [ReduceSum, ReduceMean, ReduceMax, ReduceL2], axes: [null, [1], [-1, 0]]}
  inputs: {data: {shape: [3, 17, 4]}}
  attrs: {axes: $axes}

- name: integers
  op: $op
  sweep: {op: [ReduceSum, ReduceMean, ReduceMax, ReduceMin, ReduceProd, ReduceL2], type: [int32, int64], axis: [0, 1]}
  inputs: {data: {shape: [9, 13], dtype: $type}, axes: [$axis]}

- name: bytes
  op: $op
  sweep: {op: [ReduceMax, ReduceMin], type: [int8, uint8, bool], axis: [0, 1]}
  inputs: {data: {shape: [3, 37], dtype: $type}, axes: [$axis]}

- name: signed_product
  op: ReduceProd
  inputs: {data: {shape: [17, 9], data: {uniform: [-2, 2]}}, axes: [1]}

- name: no_axes
  op: $op
  sweep: {op: [ReduceSum, ReduceMax, ReduceL2], noop: [0, 1], shape: [[], [3, 5]]}
  inputs: {data: {shape: $shape}, axes: []}
  attrs: {noop_with_empty_axes: $noop}

- name: empty
  op: $op
  sweep: {op: [ReduceSum, ReduceMax, ReduceProd], axis: [0, 1, -1]}
  inputs: {data: {shape: [2, 0]}, axes: [$axis]}

- name: arg
  op: $op
  sweep: {op: [ArgMax, ArgMin], type: [float32, float16, int32, uint8], axis: [0, 1, -1], last: [0, 1]}
  inputs: {data: {shape: [5, 3, 37], dtype: $type}}
  attrs: {axis: $axis, select_last_index: $last, keepdims: $last}

- name: models
  op: $op
  tags: [model]
  sweep:
    type: [float32, float16, bfloat16]
    layer:
      - {id: token_mean, op: ReduceMean, shape: [1, 128, 768], axes: [-1]}
      - {id: spatial_mean, op: ReduceMean, shape: [1, 1280, 7, 7], axes: [2, 3]}
      - {id: embedding_norm, op: ReduceL2, shape: [64, 384], axes: [1]}
      - {id: total, op: ReduceSum, shape: [256, 1024], axes: null}
  inputs: {data: {shape: $shape, dtype: $type}, axes: $axes}

- name: next_token
  op: ArgMax
  tags: [model]
  sweep: {type: [float32, float16]}
  inputs: {data: {shape: [4, 50257], dtype: $type}}
  attrs: {axis: -1}
