- name: broadcasts
  op: $op
  sweep:
    op: [Add, Sub, Mul, Div, Max, Min]
    type: [float32, float16, bfloat16, int32]
    form:
      - {id: same, A: [2, 17, 3, 5], B: [2, 17, 3, 5]}
      - {id: scalar_b, A: [3, 33], B: []}
      - {id: scalar_a, A: [1], B: [3, 33]}
      - {id: channel, A: [2, 17, 3, 5], B: [17, 1, 1]}
      - {id: row, A: [2, 5, 19], B: [19]}
      - {id: column, A: [2, 5, 19], B: [2, 5, 1]}
      - {id: outer, A: [7, 1], B: [1, 17]}
      - {id: alternating, A: [2, 1, 3, 1, 4], B: [3, 1, 5, 1]}
  inputs: [{shape: $A, dtype: $type}, {shape: $B}]

- name: length_edges
  op: $op
  tags: [edges]
  sweep: {op: [Add, Mul, Div], type: [float32, float16], N: [1, 7, 16, 17, 63, 129]}
  inputs: [{shape: [$N], dtype: $type}, {shape: [$N], const: true}]

- name: integers
  op: $op
  sweep: {op: [Add, Sub, Mul, Div, Max, Min], type: [int8, uint8, int16, uint16, uint32, int64, uint64]}
  inputs: [{shape: [3, 45], dtype: $type}, {shape: [3, 45]}]

- name: empty
  op: $op
  sweep: {op: [Add, Max], B: [[1, 3], [0, 3], []]}
  inputs: [{shape: [0, 3]}, {shape: $B}]

- name: variadic
  op: $op
  sweep:
    op: [Max, Min]
    count: [{id: one, inputs: [{shape: [5, 9]}]}, {id: three, inputs: [{shape: [5, 9]}, {shape: [9]}, {shape: [2, 5, 1]}]}]
  inputs: $inputs

- name: pow
  op: Pow
  sweep: {type: [float32, float16, bfloat16], Y: [[], [33], [5, 33]]}
  inputs: {X: {shape: [5, 33], dtype: $type}, Y: {shape: $Y, dtype: $type}}

# Runtimes have paths of their own for these exponents.
- name: pow_constant
  op: Pow
  sweep: {type: [float32, float16, bfloat16], y: [2, 3, 0.5, -1, 1.7]}
  inputs: {X: {shape: [5, 33], dtype: $type}, Y: {values: $y, dtype: $type, const: true}}

- name: pow_negative_base
  op: Pow
  sweep: {exponent: [int32, int64]}
  inputs: {X: {shape: [5, 33], data: {uniform: [-4, 4]}}, Y: {shape: [33], dtype: $exponent}}

- name: pow_integers
  op: Pow
  sweep: {type: [int32, int64]}
  inputs: {X: {shape: [5, 33], dtype: $type}, Y: {shape: [33], dtype: $type}}

- name: models
  op: $op
  tags: [model]
  sweep:
    type: [float32, float16, bfloat16]
    layer:
      - {id: residual, op: Add, A: [1, 256, 56, 56], B: [1, 256, 56, 56]}
      - {id: squeeze_excite, op: Mul, A: [1, 240, 28, 28], B: [1, 240, 1, 1]}
      - {id: attention_mask, op: Add, A: [1, 12, 128, 128], B: [1, 1, 1, 128]}
      - {id: attention_scale, op: Div, A: [1, 12, 128, 128], B: []}
  inputs: [{shape: $A, dtype: $type}, {shape: $B}]
