- name: types
  op: $op
  sweep:
    op: &relations [Equal, Less, LessOrEqual, Greater, GreaterOrEqual]
    type: [float32, float16, bfloat16, float64, int8, uint8, int16, uint16, int32, uint32, int64, uint64]
  inputs: [{shape: [5, 67], dtype: $type}, {shape: [5, 67]}]

- name: broadcast
  op: $op
  tags: [edges]
  opset: 12
  sweep:
    op: *relations
    type: [float32, int32]
    form: &forms
      - {id: scalars, A: [], B: []}
      - {id: left, A: [], B: [33]}
      - {id: right, A: [3, 16], B: [1]}
      - {id: outer, A: [2, 7, 1], B: [17]}
      - {id: empty, A: [0, 1], B: [3]}
  inputs: [{shape: $A, dtype: $type}, {shape: $B}]

# Neighbours that are one and the same float64.
- name: above_2_to_53
  op: $op
  sweep: {op: *relations, type: [int64, uint64]}
  inputs:
    - {values: [9007199254740992, 9007199254740993, 9223372036854775806], shape: [3, 1], dtype: $type}
    - {values: [9007199254740992, 9007199254740993, 9223372036854775807]}

- name: bools
  op: $op
  sweep: {op: [And, Or, Xor, Equal], form: *forms}
  inputs: [{shape: $A, dtype: bool}, {shape: $B}]

- name: bool_lengths
  op: $op
  tags: [edges]
  sweep: {op: [And, Or, Xor], N: [7, 15, 16, 17, 31, 32, 33, 64, 65, 1025]}
  inputs: [{shape: [$N], dtype: bool}, {shape: [$N]}]

- name: not
  op: Not
  tags: [edges]
  sweep: {shape: [[], [0], [7], [16], [33], [5, 67]]}
  inputs: [{shape: $shape, dtype: bool}]

- name: classes
  op: $op
  sweep:
    op: [IsNaN, IsInf]
    type: [float32, float16, bfloat16, float64, float8_e4m3fn, float8_e4m3fnuz, float8_e5m2, float8_e5m2fnuz]
    N: [7, 1031]
  inputs: [{shape: [$N], dtype: $type}]

- name: older_classes
  op: $op
  opset: 11
  sweep: {op: [IsNaN, IsInf], shape: [[], [2, 0], [5, 27]]}
  inputs: [{shape: $shape}]

- name: signs_of_inf
  op: IsInf
  sweep: {type: [float32, float16], negative: [0, 1], positive: [0, 1]}
  inputs: [{shape: [5, 67], dtype: $type}]
  attrs: {detect_negative: $negative, detect_positive: $positive}

- name: models
  op: $op
  tags: [model]
  sweep:
    layer:
      - {id: causal_mask, op: LessOrEqual, type: int64, A: [512], B: [512, 1]}
      - {id: joined_masks, op: And, type: bool, A: [1, 1, 512, 512], B: [2, 1, 1, 512]}
      - {id: score_threshold, op: Greater, type: float32, A: [1, 8400, 80], B: []}
  inputs: [{shape: $A, dtype: $type}, {shape: $B}]
