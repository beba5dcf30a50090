- name: types
  op: $op
  tags: [edges]
  sweep:
    op: [BitwiseAnd, BitwiseOr, BitwiseXor]
    type: &integers [int8, uint8, int16, uint16, int32, uint32, int64, uint64]
    N: [7, 135]
  inputs: [{shape: [$N], dtype: $type}, {shape: [$N]}]

- name: broadcast
  op: $op
  sweep:
    op: [BitwiseAnd, BitwiseOr, BitwiseXor]
    form: &forms
      - {id: left, A: [], B: [33]}
      - {id: right, A: [3, 16], B: []}
      - {id: outer, A: [2, 7, 1], B: [17]}
      - {id: empty, A: [0, 1], B: [3]}
  inputs: [{shape: $A, dtype: int32}, {shape: $B}]

- name: not
  op: BitwiseNot
  sweep: {type: *integers, shape: [[], [0], [5, 27]]}
  inputs: [{shape: $shape, dtype: $type}]

- name: shift
  op: BitShift
  sweep: {type: [uint8, uint16, uint32, uint64], direction: [LEFT, RIGHT], form: *forms}
  inputs: [{shape: $A, dtype: $type}, {shape: $B}]
  attrs: {direction: $direction}
