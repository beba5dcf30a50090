- name: layer
  op: LayerNormalization
  tags: [quick]
  sweep: {type: [float32, float16], rows: [12], n: [70]}
  inputs: &layer {X: {shape: [$rows, $n], dtype: $type}, Scale: {shape: [$n]}, B: {shape: [$n]}}
  attrs: {epsilon: 0.001}

- name: long_layer
  op: LayerNormalization
  sweep: {type: [float32, float16, bfloat16], rows: [4], n: [768, 2050]}
  inputs: *layer

- name: nearly_constant
  op: LayerNormalization
  inputs: {X: {shape: [16, 40], data: {normal: {mean: 100, std: 0.01}}}, Scale: {shape: [40]}}

- name: rms
  op: RMSNormalization
  sweep: {type: [float32, float16, bfloat16], n: [50, 1024]}
  inputs: {X: {shape: [6, $n], dtype: $type}, scale: {shape: [$n], dtype: $type}}

- name: instance
  op: InstanceNormalization
  sweep: {type: [float32, float16], side: [5, 22]}
  inputs: {input: {shape: [2, 6, $side, $side], dtype: $type}, scale: {shape: [6]}, B: {shape: [6]}}

- name: group
  op: GroupNormalization
  tags: [quick]
  sweep: {type: [float32, float16]}
  inputs: {X: {shape: [2, 12, 5, 7], dtype: $type}, scale: {shape: [12]}, bias: {shape: [12]}}
  attrs: {num_groups: 3}

- name: batch
  op: BatchNormalization
  tags: [quick]
  sweep: {type: [float32, float16], epsilon: [0.00001, 0.001]}
  inputs:
    X: {shape: [2, 11, 6, 6], dtype: $type}
    scale: &channel {shape: [11], dtype: $type, const: true}
    B: *channel
    input_mean: *channel
    input_var: *channel
  attrs: {epsilon: $epsilon}
