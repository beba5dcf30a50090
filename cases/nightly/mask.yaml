- name: eye
  op: EyeLike
  sweep: {shape: [[4, 4], [3, 17], [9, 2], [0, 3]], k: [null, 2, -1, 17, -9]}
  inputs: {input: {shape: $shape}}
  attrs: {k: $k}

- name: eye_types
  op: EyeLike
  opset: $opset
  sweep: {opset: [11, 22], from: [float16, int32], to: [null, float64, int64, bool]}
  inputs: {input: {shape: [3, 5], dtype: $from}}
  attrs: {dtype: $to}

- name: triangle
  op: Trilu
  sweep: {shape: [[5, 5], [2, 3, 17], [2, 1, 9, 2]], upper: [0, 1], k: [null, 1, -2, 17, -9]}
  inputs: {input: {shape: $shape}, k: $k}
  attrs: {upper: $upper}

- name: triangle_types
  op: Trilu
  tags: [edges]
  sweep: {type: [float16, float64, int8, int64, bool], shape: [[7, 33], [2, 0, 3]]}
  inputs: {input: {shape: $shape, dtype: $type}}

- name: triangle_far_diagonal
  op: Trilu
  sweep: {upper: [0, 1], k: [9223372036854775807, -9223372036854775808]}
  inputs: {input: {shape: [3, 4]}, k: $k}
  attrs: {upper: $upper}

- name: causal_mask
  op: Trilu
  tags: [model]
  sweep: {layer: [{id: gpt2, shape: [1, 1, 1024, 1024]}]}
  inputs: {input: {shape: $shape}, k: 1}

- name: one_hot
  op: OneHot
  sweep: {shape: [[9], [3, 5], [2, 0]], axis: [null, 0, 1, -2], depth: [1, 17]}
  inputs: {indices: {shape: $shape, dtype: int64}, depth: {values: $depth, dtype: int64}, values: {shape: [2]}}
  attrs: {axis: $axis}

- name: one_hot_of_scalar
  op: OneHot
  sweep: {axis: [0, -1]}
  inputs: {indices: {shape: [], dtype: int64}, depth: {values: [5], dtype: int64}, values: {shape: [2]}}
  attrs: {axis: $axis}

- name: one_hot_types
  op: OneHot
  sweep:
    index: [int32, int64, uint8, float32]
    value: [float32, float16, int64]
    depth: [{id: whole, depth_type: int64, n: 5}, {id: fraction, depth_type: float32, n: 5.75}]
  inputs:
    indices: {shape: [4, 33], dtype: $index}
    depth: {values: [$n], dtype: $depth_type}
    values: {shape: [2], dtype: $value}

- name: labels
  op: OneHot
  tags: [model]
  sweep: {layer: [{id: imagenet, batch: 256, depth: 1000}]}
  inputs: {indices: {shape: [$batch], dtype: int64}, depth: {values: $depth, dtype: int64}, values: {values: [0, 1]}}

- name: compress
  op: Compress
  sweep:
    type: [float32, float16, int64, bool]
    form:
      - {id: first, axis: 0, n: 5}
      - {id: middle, axis: 1, n: 7}
      - {id: last, axis: -1, n: 17}
      - {id: short, axis: -1, n: 9}
      - {id: no_condition, axis: 1, n: 0}
      - {id: flat, axis: null, n: 595}
      - {id: flat_short, axis: null, n: 40}
  inputs: {input: {shape: [5, 7, 17], dtype: $type}, condition: {shape: [$n]}}
  attrs: {axis: $axis}

- name: compress_all_or_none
  op: Compress
  sweep: {keep: [0, 1], shape: [[3, 4], [0, 4]]}
  inputs: {input: {shape: $shape}, condition: {shape: [4], data: {constant: $keep}}}
  attrs: {axis: 1}

- name: non_zero
  op: NonZero
  sweep: {type: [float32, float16, int64, uint8, bool], shape: [[67], [5, 17], [2, 3, 1, 9], [3, 0]]}
  inputs: {X: {shape: $shape, dtype: $type}}

- name: non_zero_all_or_none
  op: NonZero
  opset: $opset
  sweep: {opset: [11, 13], value: [0, 2], shape: [[], [3, 4]]}
  inputs: {X: {shape: $shape, data: {constant: $value}}}

- name: kept_anchors
  op: NonZero
  tags: [model]
  sweep: {layer: [{id: ssd, shape: [8732, 21]}]}
  inputs: {X: {shape: $shape, dtype: bool}}
