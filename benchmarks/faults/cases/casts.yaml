- name: cast
  op: Cast
  tags: [quick]
  sweep:
    types:
      - {id: to_float16, from: float32, to: float16}
      - {id: to_bfloat16, from: float32, to: bfloat16}
      - {id: to_float8, from: float32, to: float8_e4m3fn}
      - {id: from_float16, from: float16, to: float32}
      - {id: to_int32, from: float32, to: int32}
      - {id: from_uint8, from: uint8, to: float32}
      - {id: to_int8, from: int32, to: int8}
  inputs: [{shape: [6, 85], dtype: $from}]
  attrs: {to: $to}

- name: quantise
  op: QuantizeLinear
  tags: [quick]
  sweep: {type: [int8, uint8]}
  inputs: {x: {shape: [4, 6, 21]}, y_scale: {shape: [6]}, y_zero_point: {shape: [6], dtype: $type}}

- name: dequantise
  op: DequantizeLinear
  sweep: {type: [int8, uint8]}
  inputs: {x: {shape: [4, 6, 21], dtype: $type}, x_scale: {shape: [6]}, x_zero_point: {shape: [6]}}
