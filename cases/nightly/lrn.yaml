# A large alpha, so that the window matters.
- name: channel_edges
  op: LRN
  tags: [edges]
  sweep: {type: [float32, float16, bfloat16], C: [1, 4, 17], size: [3, 5]}
  inputs: {X: {shape: [2, $C, 3, 5], dtype: $type}}
  attrs: {size: $size, alpha: 0.5}

- name: coefficients
  op: LRN
  opset: 11
  sweep: {size: [1, 4, 7], beta: [0.5, 1.2]}
  inputs: {X: {shape: [1, 9, 4, 5]}}
  attrs: {size: $size, alpha: 0.1, beta: $beta, bias: 2}

- name: ranks
  op: LRN
  sweep: {shape: [[2, 7, 9], [1, 7, 2, 3, 4]]}
  inputs: {X: {shape: $shape}}
  attrs: {size: 3, alpha: 0.5}

- name: alexnet
  op: LRN
  tags: [model]
  sweep: {type: [float32, float16]}
  inputs: {X: {shape: [1, 96, 55, 55], dtype: $type}}
  attrs: {size: 5}
