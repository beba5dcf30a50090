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

- name: to_float8
  op: Cast
  sweep:
    opset: [19, 25]
    from: [float32, float16]
    to: [float8_e4m3fn, float8_e4m3fnuz, float8_e5m2, float8_e5m2fnuz]
    saturate: [0, 1]
  opset: $opset
  inputs: {input: {shape: [3, 67], dtype: $from}}
  attrs: {to: $to, saturate: $saturate}

- name: to_e8m0
  op: Cast
  opset: 24
  sweep: {from: [float32, bfloat16], mode: [up, down, nearest], saturate: [0, 1]}
  inputs: {input: {shape: [3, 67], dtype: $from}}
  attrs: {to: float8_e8m0, round_mode: $mode, saturate: $saturate}

- name: to_small_types
  op: Cast
  opset: 25
  sweep:
    from: [float32, float64, int8, int64, bool]
    to: [float8_e4m3fn, float4_e2m1, int4, uint4, int2, uint2]
  inputs: {input: {shape: [3, 67], dtype: $from}}
  attrs: {to: $to}

- name: from_small_types
  op: Cast
  opset: 25
  sweep:
    from: [float8_e4m3fn, float8_e4m3fnuz, float8_e5m2, float8_e5m2fnuz, float8_e8m0, float4_e2m1,
           int4, uint4, int2, uint2]
    to: [float32, float16, int8, bool, float8_e5m2fnuz]
  inputs: {input: {shape: [5, 67], dtype: $from}}
  attrs: {to: $to}

- name: packed_tails
  op: Cast
  opset: 25
  tags: [edges]
  sweep:
    way: [{id: int4, from: int8, to: int4}, {id: uint2, from: uint2, to: uint8}]
    shape: [[], [0], [2], [3, 1], [17]]
  inputs: {input: {shape: $shape, dtype: $from}}
  attrs: {to: $to}

- name: like
  op: CastLike
  sweep: {opset: [15, 21], from: [float32, int64], to: [float16, bfloat16, float64, int8, bool]}
  opset: $opset
  inputs: {input: {shape: [3, 17], dtype: $from}, target_type: {shape: [2], dtype: $to}}

- name: like_small_types
  op: CastLike
  opset: 25
  sweep: {to: [float8_e4m3fn, float8_e5m2, float8_e8m0, int4], saturate: [0, 1]}
  inputs: {input: {shape: [3, 17]}, target_type: {shape: [0], dtype: $to}}
  attrs: {saturate: $saturate, round_mode: nearest}

- name: bits
  op: BitCast
  sweep:
    way:
      - {id: float64_int64, from: float64, to: int64}
      - {id: uint64_float64, from: uint64, to: float64}
      - {id: float32_uint32, from: float32, to: uint32}
      - {id: int32_float32, from: int32, to: float32}
      - {id: float16_bfloat16, from: float16, to: bfloat16}
      - {id: int8_e4m3fn, from: int8, to: float8_e4m3fn}
      - {id: e8m0_uint8, from: float8_e8m0, to: uint8}
      - {id: uint8_bool, from: uint8, to: bool}
      - {id: float4_int4, from: float4_e2m1, to: int4}
      - {id: int2_uint2, from: int2, to: uint2}
    shape: [[], [3, 17]]
  inputs: {input: {shape: $shape, dtype: $from}}
  attrs: {to: $to}
