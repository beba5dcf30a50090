- name: small
  op: MatMul
  tags: [quick]
  sweep:
    type: [float32, float16, bfloat16]
    size: [{id: batched, A: [3, 9, 200], B: [3, 200, 21]}]
  inputs: &ports {A: {shape: $A, dtype: $type}, B: {shape: $B}}

- name: sizes
  op: MatMul
  sweep:
    type: [float32, float16, bfloat16]
    size:
      - {id: short, A: [33, 19], B: [19, 35]}
      - {id: square, A: [32, 64], B: [64, 64]}
      - {id: long, A: [16, 1030], B: [1030, 36]}
      - {id: longest, A: [6, 4100], B: [4100, 20]}
      - {id: row, A: [1, 768], B: [768, 50]}
  inputs: *ports

- name: scaled
  op: Gemm
  tags: [quick]
  sweep: {type: [float32, float16]}
  inputs: {A: {shape: [12, 70], dtype: $type}, B: {shape: [70, 19]}, C: {shape: [12, 19]}}
  attrs: {alpha: 0.5, beta: 2.0}

- name: linear
  op: Gemm
  sweep: {type: [float32, float16]}
  inputs:
    A: {shape: [8, 512], dtype: $type}
    B: {shape: [40, 512], const: true}
    C: {shape: [40], const: true}
  attrs: {transB: 1}
