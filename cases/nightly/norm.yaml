- name: batch
  op: BatchNormalization
  tags: [edges]
  sweep:
    type: [float32, float16, bfloat16]
    C: [1, 16, 17]
    form: [{id: matrix, X: [5, $C]}, {id: 1d, X: [2, $C, 9]}, {id: 2d, X: [2, $C, 5, 7]}, {id: 3d, X: [1, $C, 2, 3, 4]}]
    epsilon: [null, 0.1]
  inputs:
    - {shape: $X, dtype: $type}
    - &each {shape: [$C], dtype: $type, const: true}
    - *each
    - *each
    - *each
  attrs: {epsilon: $epsilon}

- name: batch_float_statistics
  op: BatchNormalization
  sweep: {type: [float16, bfloat16]}
  inputs: [{shape: [2, 9, 5, 7], dtype: $type}, &nine {shape: [9], dtype: float32}, *nine, *nine, *nine]

- name: instance
  op: InstanceNormalization
  sweep: {type: [float32, float16, bfloat16], C: [1, 17], H: [2, 7, 33], epsilon: [null, 0.01]}
  inputs: {input: {shape: [2, $C, $H, 5], dtype: $type}, scale: {shape: [$C]}, B: {shape: [$C]}}
  attrs: {epsilon: $epsilon}

- name: group
  op: GroupNormalization
  sweep: {type: [float32, float16], groups: [1, 3, 12], W: [4, 17]}
  inputs: {X: {shape: [2, 12, 3, $W], dtype: $type}, scale: {shape: [12]}, bias: {shape: [12]}}
  attrs: {num_groups: $groups}

- name: layer
  op: LayerNormalization
  tags: [edges]
  sweep:
    type: [float32, float16, bfloat16]
    D: [3, 8, 15, 16, 17, 64, 129]
    bias: [{id: with, B: {shape: [$D], const: true}}, {id: without, B: null}]
  inputs: {X: {shape: [2, 5, $D], dtype: $type}, Scale: {shape: [$D], const: true}, B: $B}

- name: layer_axes
  op: LayerNormalization
  sweep:
    type: [float32, float16]
    from: [{id: first, axis: 0, S: [3, 4, 9]}, {id: middle, axis: -2, S: [4, 9]}, {id: last, axis: 2, S: [9]}]
    epsilon: [null, 0.001]
  inputs: {X: {shape: [3, 4, 9], dtype: $type}, Scale: {shape: $S}, B: {shape: $S}}
  attrs: {axis: $axis, epsilon: $epsilon}
  outputs: {Y: {}, Mean: {}, InvStdDev: {}}

# A one-pass variance cancels on these.
- name: layer_large_mean
  op: LayerNormalization
  sweep: {mean: [10, 1000]}
  inputs: {X: {shape: [4, 64], data: {normal: {mean: $mean, std: 1}}}, Scale: {shape: [64], data: {constant: 1}}}

- name: rms
  op: RMSNormalization
  tags: [edges]
  sweep: {type: [float32, float16, bfloat16], D: [3, 16, 17, 129], epsilon: [null, 0.01]}
  inputs: {X: {shape: [2, 5, $D], dtype: $type}, scale: {shape: [$D], dtype: $type, const: true}}
  attrs: {epsilon: $epsilon}

- name: resnet50
  op: BatchNormalization
  tags: [model]
  sweep: {type: [float32, float16, bfloat16]}
  inputs: [{shape: [1, 256, 56, 56], dtype: $type}, &wide {shape: [256], dtype: $type, const: true}, *wide, *wide, *wide]

- name: style_transfer
  op: InstanceNormalization
  tags: [model]
  sweep: {type: [float32, float16]}
  inputs: [{shape: [1, 32, 128, 128], dtype: $type}, {shape: [32]}, {shape: [32]}]

- name: diffusion
  op: GroupNormalization
  tags: [model]
  sweep: {type: [float32, float16]}
  inputs: [{shape: [1, 320, 32, 32], dtype: $type}, {shape: [320]}, {shape: [320]}]
  attrs: {num_groups: 32}

- name: bert
  op: LayerNormalization
  tags: [model]
  sweep: {type: [float32, float16, bfloat16]}
  inputs: [{shape: [1, 128, 768], dtype: $type}, {shape: [768], const: true}, {shape: [768], const: true}]
  attrs: {epsilon: 1e-12}

- name: llama
  op: RMSNormalization
  tags: [model]
  sweep: {type: [float32, float16, bfloat16]}
  inputs: [{shape: [1, 32, 4096], dtype: $type}, {shape: [4096], dtype: $type, const: true}]
