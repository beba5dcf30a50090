- name: layouts
  op: Gemm
  sweep:
    type: [float32, float16, bfloat16]
    a: [{id: plain, A: [5, 19], transA: 0}, {id: transposed, A: [19, 5], transA: 1}]
    b: [{id: plain, B: [19, 17], transB: 0}, {id: transposed, B: [17, 19], transB: 1}]
    c:
      - {id: none, C: null}
      - {id: scalar, C: {shape: []}}
      - {id: row, C: {shape: [17], const: true}}
      - {id: column, C: {shape: [5, 1]}}
      - {id: full, C: {shape: [5, 17]}}
  inputs: {A: {shape: $A, dtype: $type}, B: {shape: $B, const: true}, C: $C}
  attrs: {transA: $transA, transB: $transB}

- name: scaled
  op: Gemm
  sweep: {type: [float32, float16, bfloat16], alpha: [1, 0.25, -1.7], beta: [1, 0, 0.35], M: [1, 9]}
  inputs: {A: {shape: [$M, 33], dtype: $type}, B: {shape: [33, 17]}, C: {shape: [17]}}
  attrs: {alpha: $alpha, beta: $beta}

- name: tile_edges
  op: Gemm
  tags: [edges]
  sweep: {type: [float32, float16], M: [1, 4, 15], K: [2, 64, 129], N: [8, 17, 49]}
  inputs:
    A: {shape: [$M, $K], dtype: $type}
    B: {shape: [$N, $K], const: true}
    C: {shape: [$N], const: true}
  attrs: {transB: 1}

- name: integers
  op: Gemm
  sweep: {type: [int32, int64]}
  inputs: {A: {shape: [3, 9], dtype: $type}, B: {shape: [9, 5]}, C: {shape: [5]}}

- name: classifier
  op: Gemm
  tags: [model]
  sweep: {type: [float32, float16, bfloat16], batch: [1, 8]}
  inputs:
    A: {shape: [$batch, 2048], dtype: $type}
    B: {shape: [1000, 2048], const: true}
    C: {shape: [1000], const: true}
  attrs: {transB: 1}
