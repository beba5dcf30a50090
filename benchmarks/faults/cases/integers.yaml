- name: binary
  op: $op
  sweep: {op: [Add, Mul, Div], type: [int8, int32, int64]}
  inputs: [{shape: [6, 45], dtype: $type}, {shape: [45]}]

- name: maximum
  op: Max
  tags: [quick]
  sweep: {type: [uint8, int32, int64]}
  inputs: [{shape: [8, 50], dtype: $type}, {shape: [8, 50]}]

- name: remainder
  op: Mod
  tags: [quick]
  sweep: {fmod: [0, 1]}
  inputs: [{shape: [5, 41], dtype: int32}, {shape: [5, 41]}]
  attrs: {fmod: $fmod}

- name: sum
  op: ReduceSum
  inputs: {data: {shape: [12, 300], dtype: int32}, axes: [1]}

- name: product
  op: MatMul
  inputs: [{shape: [9, 100], dtype: int32}, {shape: [100, 11]}]

- name: bytes
  op: MatMulInteger
  tags: [quick]
  sweep: {K: [24, 1000]}
  inputs:
    A: {shape: [9, $K], dtype: uint8}
    B: {shape: [$K, 13], dtype: int8}
    a_zero_point: {shape: []}
    b_zero_point: {shape: []}
