- name: conv_norm_relu
  tags: [quick]
  sweep: {type: [float32, float16]}
  inputs:
    X: {shape: [1, 8, 9, 9], dtype: $type}
    W: {shape: [10, 8, 3, 3], const: true}
    B: &channel {shape: [10], dtype: $type, const: true}
    scale: *channel
    shift: *channel
    mean: *channel
    variance: *channel
  nodes:
    - {op: Conv, inputs: [X, W, B], outputs: [T], attrs: {pads: [1, 1, 1, 1]}}
    - op: BatchNormalization
      inputs: [T, scale, shift, mean, variance]
      outputs: [U]
      attrs: {epsilon: 0.001}
    - {op: Relu, inputs: [U], outputs: [Y]}

- name: residual
  sweep: {type: [float32, float16, bfloat16], C: [8, 96]}
  inputs:
    X: {shape: [1, $C, 7, 7], dtype: $type}
    W: {shape: [12, $C, 3, 3], const: true}
    R: {shape: [1, 12, 7, 7]}
  nodes:
    - {op: Conv, inputs: [X, W], outputs: [T], attrs: {pads: [1, 1, 1, 1]}}
    - {op: Add, inputs: [T, R], outputs: [U]}
    - {op: Relu, inputs: [U], outputs: [Y]}

- name: feed_forward
  tags: [quick]
  sweep: {type: [float32, float16], K: [48, 768]}
  inputs:
    X: {shape: [10, $K], dtype: $type}
    W: {shape: [$K, 40], const: true}
    R: {shape: [40], const: true}
  nodes:
    - {op: MatMul, inputs: [X, W], outputs: [T]}
    - {op: Add, inputs: [T, R], outputs: [U]}
    - {op: Gelu, inputs: [U], outputs: [Y]}

- name: attention
  sweep: {type: [float32, float16]}
  inputs:
    Q: {shape: [2, 12, 32], dtype: $type}
    K: {shape: [2, 32, 40]}
    S: {values: 0.25}
    V: {shape: [2, 40, 16]}
  nodes:
    - {op: MatMul, inputs: [Q, K], outputs: [T]}
    - {op: Mul, inputs: [T, S], outputs: [U]}
    - {op: Softmax, inputs: [U], outputs: [P]}
    - {op: MatMul, inputs: [P, V], outputs: [Y]}
