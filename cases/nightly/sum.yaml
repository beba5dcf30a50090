- name: one
  op: Sum
  inputs: [{shape: [3, 17]}]

- name: two
  op: Sum
  sweep: {type: [float32, float16, bfloat16], B: [[2, 5, 19], [5, 1]]}
  inputs: [{shape: [2, 5, 19], dtype: $type}, {shape: $B}]

- name: many
  op: Sum
  tags: [edges]
  sweep: {type: [float32, float16, bfloat16], W: [1, 16, 67]}
  inputs: [{shape: [3, $W], dtype: $type}, {shape: [3, $W]}, {shape: [3, $W]}, {shape: [3, $W]}]

- name: broadcast
  op: Sum
  opset: 11
  sweep: {first: [[], [2, 1, 1], [0, 1, 1]]}
  inputs: [{shape: $first}, {shape: [5, 1]}, {shape: [19]}]

- name: resnet50_shortcut
  op: Sum
  tags: [model]
  inputs: [{shape: [1, 256, 56, 56]}, {shape: [1, 256, 56, 56]}]
