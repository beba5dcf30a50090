- name: lstm
  op: LSTM
  tags: [quick]
  sweep:
    type: [float32, float16]
    form:
      - {id: reverse, direction: reverse, D: 1, T: 4}
      - {id: both, direction: bidirectional, D: 2, T: 12}
  inputs:
    X: {shape: [$T, 3, 10], dtype: $type}
    W: {shape: [$D, 48, 10], const: true}
    R: {shape: [$D, 48, 12], const: true}
    B: {shape: [$D, 96], const: true}
    initial_h: {shape: [$D, 3, 12]}
    initial_c: {shape: [$D, 3, 12]}
  attrs: {hidden_size: 12, direction: $direction}
  outputs: 3

- name: gru
  op: GRU
  sweep: {type: [float32, float16], linear: [0, 1]}
  inputs:
    X: {shape: [6, 2, 40], dtype: $type}
    W: {shape: [1, 96, 40], const: true}
    R: {shape: [1, 96, 32], const: true}
    B: {shape: [1, 192], const: true}
  attrs: {hidden_size: 32, linear_before_reset: $linear}
  outputs: 2
