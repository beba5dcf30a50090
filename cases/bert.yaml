# The layers of BERT-base on one sequence of 128 tokens: 768 wide, 12 heads of 64, and 3072 in the
# feed-forward part. The table of words is cut from 30,522 rows to 4,096.

- name: embedding
  op: Gather
  tags: [float]
  inputs: {data: {shape: [4096, 768], const: true}, indices: {shape: [1, 128], dtype: int64}}

- name: norm
  op: LayerNormalization
  tags: [float]
  sweep: {type: &floats [float32, float16]}
  inputs:
    X: {shape: [1, 128, 768], dtype: $type}
    Scale: {shape: [768], const: true}
    B: {shape: [768], const: true}
  attrs: {axis: -1, epsilon: 1.0e-12}

- name: linear
  tags: [float]
  sweep:
    type: *floats
    layer: &linears
      - {id: attention, K: 768, N: 768}
      - {id: up, K: 768, N: 3072}
      - {id: down, K: 3072, N: 768}
  inputs:
    X: {shape: [1, 128, $K], dtype: $type}
    W: {shape: [$K, $N], const: true}
    B: {shape: [$N], const: true}
  nodes:
    - {op: MatMul, inputs: [X, W], outputs: [T]}
    - {op: Add, inputs: [T, B], outputs: [Y]}

- name: linear_int8
  op: MatMul
  tags: [quantised]
  sweep: {layer: *linears}
  inputs:
    A: {shape: [1, 128, $K], dtype: int8, quant: auto}
    B: {shape: [$K, $N], dtype: int8, const: true, quant: {axis: 1}}
  outputs: {Y: {dtype: int8, quant: auto}}

- name: heads
  op: Transpose
  tags: [float]
  sweep:
    layer:
      - {id: query, shape: [1, 128, 12, 64], perm: [0, 2, 1, 3]}
      - {id: key, shape: [1, 128, 12, 64], perm: [0, 2, 3, 1]}
      - {id: context, shape: [1, 12, 128, 64], perm: [0, 2, 1, 3]}
  inputs: [{shape: $shape}]
  attrs: {perm: $perm}

- name: attention
  op: MatMul
  tags: [float]
  sweep:
    type: *floats
    layer: [{id: scores, K: 64, N: 128}, {id: context, K: 128, N: 64}]
  inputs: {A: {shape: [1, 12, 128, $K], dtype: $type}, B: {shape: [1, 12, $K, $N]}}

- name: add
  op: Add
  tags: [float]
  sweep:
    layer:
      - {id: mask, a: [1, 12, 128, 128], b: [1, 1, 1, 128]}
      - {id: residual, a: [1, 128, 768], b: [1, 128, 768]}
  inputs: [{shape: $a}, {shape: $b}]

- name: softmax
  op: Softmax
  tags: [float]
  sweep: {type: *floats}
  inputs: [{shape: [1, 12, 128, 128], dtype: $type}]

- name: gelu
  op: Gelu
  tags: [float]
  sweep: {type: *floats}
  inputs: [{shape: [1, 128, 3072], dtype: $type}]

- name: pooler
  tags: [float]
  inputs: {X: {shape: [1, 768]}, W: {shape: [768, 768], const: true}, B: {shape: [768], const: true}}
  nodes:
    - {op: Gemm, inputs: [X, W, B], outputs: [T], attrs: {transB: 1}}
    - {op: Tanh, inputs: [T], outputs: [Y]}
