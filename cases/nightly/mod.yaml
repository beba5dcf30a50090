- name: integers
  op: Mod
  sweep: {type: [int8, uint8, int16, uint16, int32, uint32, int64, uint64], fmod: [0, 1]}
  inputs: [{shape: [5, 27], dtype: $type}, {shape: [5, 27]}]
  attrs: {fmod: $fmod}

- name: floats
  op: Mod
  tags: [edges]
  sweep: {type: [float32, float16, bfloat16, float64], N: [7, 16, 335]}
  inputs: [{shape: [$N], dtype: $type}, {shape: [$N]}]
  attrs: {fmod: 1}

- name: broadcast
  op: Mod
  opset: 11
  sweep:
    kind: [{id: int32, type: int32, fmod: null}, {id: float32, type: float32, fmod: 1}]
    form:
      - {id: left, A: [], B: [33]}
      - {id: right, A: [3, 16], B: []}
      - {id: outer, A: [2, 7, 1], B: [17]}
      - {id: empty, A: [0, 1], B: [3]}
  inputs: [{shape: $A, dtype: $type}, {shape: $B}]
  attrs: {fmod: $fmod}
