- name: tile_edges
  op: MatMul
  tags: [edges]
  sweep: {type: [float32, float16, bfloat16], M: [1, 7, 17], K: [1, 3, 32, 65, 257], N: [1, 15, 16, 33, 65]}
  inputs: {A: {shape: [$M, $K], dtype: $type}, B: {shape: [$K, $N], const: true}}

- name: batches
  op: MatMul
  sweep:
    type: [float32, float16, bfloat16, int32, int64]
    form:
      - {id: both, A: [3, 5, 17], B: [3, 17, 9]}
      - {id: shared_b, A: [2, 3, 5, 17], B: [17, 9]}
      - {id: shared_a, A: [5, 17], B: [3, 17, 9]}
      - {id: crossed, A: [2, 1, 5, 17], B: [1, 3, 17, 9]}
      - {id: vector_a, A: [17], B: [3, 17, 9]}
      - {id: vector_b, A: [3, 5, 17], B: [17]}
      - {id: inner, A: [33], B: [33]}
  inputs: {A: {shape: $A, dtype: $type}, B: {shape: $B}}

- name: empty
  op: MatMul
  sweep:
    form:
      - {id: no_rows, A: [0, 4], B: [4, 3]}
      - {id: no_columns, A: [2, 4], B: [4, 0]}
      - {id: no_depth, A: [2, 0], B: [0, 3]}
      - {id: no_depth_vector, A: [8, 0], B: [0]}
      - {id: no_batch, A: [0, 2, 4], B: [1, 4, 3]}
  inputs: {A: {shape: $A}, B: {shape: $B}}

# Terms of one sign, whose partial sums only grow.
- name: positive
  op: MatMul
  sweep: {type: [float32, bfloat16], data: [{id: uniform, of: {uniform: [0, 1]}}, {id: constant, of: {constant: 0.1}}]}
  inputs:
    A: {shape: [4, 1000], dtype: $type, data: $of}
    B: {shape: [1000, 17], data: $of}

- name: transformer
  op: MatMul
  tags: [model]
  sweep:
    type: [float32, float16, bfloat16]
    layer:
      - {id: projection, A: [1, 128, 768], B: [768, 768], const: true}
      - {id: scores, A: [1, 12, 128, 64], B: [1, 12, 64, 128], const: false}
      - {id: context, A: [1, 12, 128, 128], B: [1, 12, 128, 64], const: false}
      - {id: ffn_down, A: [1, 128, 3072], B: [3072, 768], const: true}
      - {id: decode, A: [1, 1, 4096], B: [4096, 1024], const: true}
  inputs: {A: {shape: $A, dtype: $type}, B: {shape: $B, const: $const}}
