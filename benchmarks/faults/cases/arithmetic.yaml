- name: channels
  op: $op
  tags: [quick]
  sweep: {op: [Sub, Div], type: [float32, float16]}
  inputs: [{shape: [2, 5, 6, 7], dtype: $type}, {shape: [5, 1, 1]}]

- name: shapes
  op: $op
  sweep:
    op: [Add, Mul, Div]
    type: [float32, float16, bfloat16]
    shapes: [{id: same, A: [9, 67], B: [9, 67]}, {id: outer, A: [1, 37], B: [14, 1]}]
  inputs: [{shape: $A, dtype: $type}, {shape: $B}]

- name: subnormal
  op: Mul
  sweep: {size: [{id: float16, type: float16, x: 0.01}, {id: float32, type: float32, x: 1.0e-19}]}
  inputs:
    - {shape: [300], dtype: $type, data: {uniform: [0, $x]}}
    - {shape: [300], data: {uniform: [0, $x]}}
