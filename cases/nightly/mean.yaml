- name: one
  op: Mean
  inputs: [{shape: [3, 17]}]

- name: two
  op: Mean
  sweep: {type: [float32, float16, bfloat16, float64], B: [[2, 5, 19], [5, 1]]}
  inputs: [{shape: [2, 5, 19], dtype: $type}, {shape: $B}]

- name: three
  op: Mean
  tags: [edges]
  sweep: {type: [float32, float16], W: [1, 16, 67]}
  inputs: [{shape: [3, $W], dtype: $type}, {shape: [3, $W]}, {shape: [3, $W]}]

- name: broadcast
  op: Mean
  opset: 11
  sweep: {first: [[], [2, 1, 1], [0, 1, 1]]}
  inputs: [{shape: $first}, {shape: [5, 1]}, {shape: [19]}]
