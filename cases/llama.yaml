# One Llama-style block of a model of about a billion weights: 2048 wide, 32 heads of 64 that share
# 4 heads of keys, and 5632 in the gated part. `prompt` takes 32 tokens at once, and `next` one more
# after 255.

- name: norm
  op: RMSNormalization
  tags: [float]
  sweep:
    type: &floats [float32, float16]
    step: &steps [{id: prompt, S: 32, T: 32}, {id: next, S: 1, T: 256}]
  inputs: {X: {shape: [1, $S, 2048], dtype: $type}, scale: {shape: [2048], dtype: $type, const: true}}

- name: linear
  op: MatMul
  tags: [float]
  sweep:
    type: *floats
    step: *steps
    layer: &linears
      - {id: query, K: 2048, N: 2048}
      - {id: key, K: 2048, N: 256}
      - {id: up, K: 2048, N: 5632}
      - {id: down, K: 5632, N: 2048}
  inputs: {A: {shape: [1, $S, $K], dtype: $type}, B: {shape: [$K, $N], const: true}}

- name: linear_int4
  op: MatMul
  tags: [quantised]
  sweep: {layer: *linears}
  inputs:
    A: {shape: [1, 1, $K]}
    B: {shape: [$K, $N], dtype: int4, const: true, quant: {axis: 0, block_size: 32}}

- name: rotary
  op: RotaryEmbedding
  tags: [float]
  sweep: {step: *steps, layer: [{id: query, H: 32}, {id: key, H: 4}]}
  inputs:
    X: {shape: [1, $H, $S, 64]}
    cos_cache: {shape: [2048, 32], const: true}
    sin_cache: {shape: [2048, 32], const: true}
    position_ids: {shape: [1, $S]}

- name: cache
  op: Concat
  tags: [float]
  inputs: [{shape: [1, 4, 255, 64]}, {shape: [1, 4, 1, 64]}]
  attrs: {axis: 2}

- name: attention
  op: Attention
  tags: [float]
  sweep: {type: *floats, step: *steps}
  let: {causal: "S == T ? 1 : 0"}
  inputs:
    Q: {shape: [1, 32, $S, 64], dtype: $type}
    K: {shape: [1, 4, $T, 64]}
    V: {shape: [1, 4, $T, 64], dtype: $type}
  attrs: {is_causal: $causal}

# The same in three ops, for devices that lack Attention.
- name: scores
  op: MatMul
  tags: [float]
  sweep: {step: *steps}
  inputs: [{shape: [1, 32, $S, 64]}, {shape: [1, 32, 64, $T]}]

- name: softmax
  op: Softmax
  tags: [float]
  sweep: {step: *steps}
  inputs: [{shape: [1, 32, $S, $T]}]

- name: context
  op: MatMul
  tags: [float]
  sweep: {step: *steps}
  inputs: [{shape: [1, 32, $S, $T]}, {shape: [1, 32, $T, 64]}]

- name: gate
  tags: [float]
  sweep: {type: *floats, step: *steps}
  inputs: {G: {shape: [1, $S, 5632], dtype: $type}, U: {shape: [1, $S, 5632]}}
  nodes:
    - {op: Sigmoid, inputs: [G], outputs: [P]}
    - {op: Mul, inputs: [G, P], outputs: [A]}
    - {op: Mul, inputs: [A, U], outputs: [Y]}

- name: residual
  op: Add
  tags: [float]
  sweep: {step: *steps}
  inputs: [{shape: [1, $S, 2048]}, {shape: [1, $S, 2048]}]
