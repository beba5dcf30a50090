- name: rows
  op: $op
  tags: [quick]
  sweep: {op: [Softmax, LogSoftmax], type: [float32, float16]}
  inputs: [{shape: [12, 77], dtype: $type}]

- name: sizes
  op: $op
  sweep:
    op: [Softmax, LogSoftmax]
    type: [float32, float16, bfloat16]
    shape: [[40, 10], [3, 3001]]
  inputs: [{shape: $shape, dtype: $type}]

- name: channels
  op: Softmax
  tags: [quick]
  opset: $opset
  sweep: {opset: [11, 13]}
  inputs: [{shape: [2, 21, 5, 6]}]
  attrs: {axis: 1}

- name: causal
  op: Attention
  tags: [quick]
  sweep: {type: [float32, float16]}
  inputs:
    Q: {shape: [1, 4, 20, 16], dtype: $type}
    K: {shape: [1, 2, 20, 16]}
    V: {shape: [1, 2, 20, 16], dtype: $type}
  attrs: {is_causal: 1}

- name: masked
  op: Attention
  sweep: {type: [float32, float16], keys: [24, 300]}
  inputs:
    Q: {shape: [1, 2, 6, 64], dtype: $type}
    K: {shape: [1, 2, $keys, 64]}
    V: {shape: [1, 2, $keys, 32], dtype: $type}
    attn_mask: {shape: [6, $keys], dtype: $type}
