- name: top
  op: TopK
  sweep: {axis: [0, 1, null], k: [1, 3, 5], largest: [0, 1]}
  inputs: {X: {shape: [5, 7, 33]}, K: [$k]}
  attrs: {axis: $axis, largest: $largest}

- name: top_types
  op: TopK
  opset: 24
  sweep: {type: [float16, bfloat16, float64, int8, uint8, int32, int64, uint64], largest: [0, 1]}
  inputs: {X: {shape: [9, 40], dtype: $type}, K: [6]}
  attrs: {largest: $largest}

- name: top_edges
  op: TopK
  tags: [edges]
  sweep: {n: [1, 16, 17, 257], part: [1, 4]}
  let: {k: (n + part - 1) / part}
  inputs: {X: {shape: [8, $n]}, K: [$k]}

- name: top_of_nothing
  op: TopK
  sweep: {form: [{id: no_rows, shape: [0, 4], k: 2}, {id: none, shape: [3, 4], k: 0}]}
  inputs: {X: {shape: $shape}, K: [$k]}

# In any order, the indices could be almost anything, so only their shape is asked for.
- name: top_unsorted
  sweep: {k: [1, 4]}
  inputs: {X: {shape: [6, 300], data: {uniform: [-1, 1]}}, K: {values: [$k], dtype: int64, const: true}}
  nodes:
    - {op: TopK, inputs: [X, K], outputs: [V, I], attrs: {sorted: 0}}
    - {op: Shape, inputs: [I], outputs: [S]}

- name: top_of_softmax
  inputs: {X: {shape: [4, 100]}, K: {values: [5], dtype: int64, const: true}}
  nodes:
    - {op: Softmax, inputs: [X], outputs: [P]}
    - {op: TopK, inputs: [P, K], outputs: [V, I]}
  outputs: {V: {}, I: {}}

- name: model_top
  op: TopK
  tags: [model]
  sweep:
    layer:
      - {id: imagenet, shape: [32, 1000], k: 5}
      - {id: sampling, shape: [4, 50257], k: 50}
      - {id: experts, shape: [512, 64], k: 8}
  inputs: {X: {shape: $shape}, K: [$k]}

- name: unique
  op: Unique
  sweep: {type: [float32, float16, float64, int8, int64], shape: [[67], [3, 5, 7]], sorted: [0, 1]}
  inputs: {X: {shape: $shape, dtype: $type}}
  attrs: {sorted: $sorted}
  outputs: 4

- name: unique_slices
  op: Unique
  sweep: {type: [float32, int64], axis: [0, 1, -1], sorted: [0, 1]}
  inputs: {X: {shape: [9, 6, 7], dtype: $type}}
  attrs: {axis: $axis, sorted: $sorted}
  outputs: 4

- name: unique_few
  op: Unique
  sweep:
    outputs: [1, 4]
    form:
      - {id: scalar, shape: [], axis: null}
      - {id: empty, shape: [0, 3], axis: null}
      - {id: no_slices, shape: [0, 3], axis: 0}
      - {id: empty_slices, shape: [0, 3], axis: 1}
  inputs: {X: {shape: $shape}}
  attrs: {axis: $axis}
  outputs: $outputs

- name: unique_of_empty_slices
  op: Unique
  inputs: {X: {shape: [7, 0, 3]}}
  attrs: {axis: 0}
  outputs: 4

- name: unique_tokens
  op: Unique
  tags: [model]
  sweep: {layer: [{id: batch, shape: [64, 512]}]}
  inputs: {X: {shape: $shape, dtype: int64, data: {uniform: [0, 30521]}}}
  outputs: 4
