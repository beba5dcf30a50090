- name: pairs
  op: Cast
  sweep:
    from: [float32, float16, bfloat16, int8, uint8, int32, int64, bool]
    to: [float32, float16, bfloat16, int8, uint8, int32, int64, bool]
  inputs: {input: {shape: [3, 67], dtype: $from}}
  attrs: {to: $to}

- name: from_rare_types
  op: Cast
  opset: 13
  sweep: {from: [float64, int16, uint32, uint64], to: [float32, float16, int32]}
  inputs: {input: {shape: [3, 67], dtype: $from}}
  attrs: {to: $to}

- name: to_rare_types
  op: Cast
  opset: 11
  sweep: {from: [float32, int64], to: [float64, uint16, uint32, uint64]}
  inputs: {input: {shape: [3, 67], dtype: $from}}
  attrs: {to: $to}

- name: half_tails
  op: Cast
  tags: [edges]
  sweep:
    way: [{id: narrow, from: float32, to: float16}, {id: widen, from: float16, to: float32}]
    shape: [[], [0], [7], [17]]
  inputs: {input: {shape: $shape, dtype: $from}}
  attrs: {to: $to}

# 2^60 + 2^36 + 1 is just above a tie of float32, and exactly on it once it is a double.
- name: one_rounding
  op: Cast
  inputs: {input: {dtype: int64, values: [1152921573326323713, -1152921573326323713, 16777217]}}
  attrs: {to: float32}
  outputs: {output: {expected: {values: [1152921642045800448, -1152921642045800448, 16777216]}}}

- name: camera_frame
  op: Cast
  tags: [model]
  sweep: {to: [float32, float16]}
  inputs: {input: {shape: [1, 3, 640, 640], dtype: uint8}}
  attrs: {to: $to}
