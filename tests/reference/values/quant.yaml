# Casts to the small types and the quantisation ops, worked out from the specification.

# 464 is a tie between 448 and the 480 that e4m3fn lacks, and 2^-10 is half its least value.
- name: e4m3fn_table
  op: Cast
  sweep:
    way:
      - {id: saturated, saturate: 1, y: [448, 448, -448, 448, .nan, 0, 16, 20]}
      - {id: plain, saturate: 0, y: [448, .nan, .nan, .nan, .nan, 0, 16, 20]}
  inputs: [{values: [464, 465, -481, .inf, .nan, 0.0009765625, 17, 19]}]
  attrs: {to: float8_e4m3fn, saturate: $saturate}
  outputs: [{expected: {values: $y}}]

- name: e5m2_overflows_to_infinity
  op: Cast
  inputs: [{values: [61439, 61440, -65000]}]
  attrs: {to: float8_e5m2, saturate: 0}
  outputs: [{expected: {values: [57344, .inf, -.inf]}}]

- name: infinity_saturates_from_opset_24
  op: Cast
  opset: $opset
  sweep: {table: [{id: old, opset: 23, y: [240, .nan]}, {id: new, opset: 24, y: [240, -240]}]}
  inputs: [{values: [1000, -.inf]}]
  attrs: {to: float8_e4m3fnuz}
  outputs: [{expected: {values: $y}}]

- name: e8m0_directions
  op: Cast
  opset: 24
  sweep:
    way:
      - {id: up, mode: up, y: [1, 2, 2, 4, 8]}
      - {id: down, mode: down, y: [1, 1, 1, 2, 4]}
      - {id: nearest, mode: nearest, y: [1, 1, 2, 4, 4]}
  inputs: [{values: [1, 1.25, 1.5, 3, 5]}]
  attrs: {to: float8_e8m0, round_mode: $mode}
  outputs: [{expected: {values: $y}}]

- name: e8m0_out_of_range
  op: Cast
  opset: 24
  inputs: [{values: [0, 1.0e-40, 2.0e+38, .inf, 1]}]
  attrs: {to: float8_e8m0, round_mode: nearest, saturate: 0}
  outputs: [{expected: {values: [.nan, .nan, .nan, .nan, 1]}}]

- name: int4_keeps_the_low_bits
  op: CastLike
  inputs: [{values: [7, 8, -9, 200], dtype: int16}, {values: [0], dtype: int4}]
  outputs: [{expected: {values: [7, -8, 7, -8]}}]

- name: negative_zero_is_false
  op: Cast
  inputs: [{values: [-0.0, .nan, 0.5], dtype: float8_e4m3fn}]
  attrs: {to: bool}
  outputs: [{expected: {values: [0, 1, 1]}}]

- name: bits_of_floats
  op: BitCast
  inputs: [{values: [1, -0.0, -.inf], dtype: float16}]
  attrs: {to: uint16}
  outputs: [{expected: {values: [15360, 32768, 64512]}}]

# The quotient is rounded before the zero point is added.
- name: ties_and_saturation
  op: QuantizeLinear
  sweep: {type: [float32, float16]}
  inputs:
    x: {values: [1, 3, 5, -1, 1.5, -1.5, 60000, .inf, -.inf], dtype: $type}
    y_scale: {values: 2}
    y_zero_point: {values: 1, dtype: int8}
  outputs: [{expected: {values: [1, 3, 3, 1, 2, 0, 127, 127, -128]}}]

- name: blocks_saturate_past_int32
  op: QuantizeLinear
  inputs:
    x: {values: [[3.0e+9, -3.0e+38], [4, 4], [4, 4]]}
    y_scale: {values: [[1, 0.5], [2, 4]]}
  attrs: {axis: 0, block_size: 2, output_dtype: int8}
  outputs: [{expected: {values: [127, -128, 4, 8, 2, 1]}}]

- name: float8_is_not_rounded_to_a_whole
  op: QuantizeLinear
  inputs: [{values: [0.6, -5, 1000]}, {values: 2}, {values: 0, dtype: float8_e4m3fn}]
  outputs: [{expected: {values: [0.3125, -2.5, 448]}}]

- name: difference_outgrows_the_stored_type
  op: DequantizeLinear
  inputs:
    x: {values: [[-8, 7], [7, -8]], dtype: int4}
    x_scale: {values: [0.5, 2]}
    x_zero_point: {values: [7, -8]}
  attrs: {axis: -2}
  outputs: [{expected: {values: [-7.5, 0, 30, 0]}}]

- name: range_takes_in_zero
  op: DynamicQuantizeLinear
  inputs: [{values: [-510, -100.5, -3.5]}]
  outputs: [{expected: {values: [0, 205, 253]}}, {expected: {values: 2}}, {expected: {values: 255}}]

- name: padding_is_the_zero_point
  op: ConvInteger
  inputs:
    x: {values: [[[11, 13]]], dtype: uint8}
    w: {values: [[[1, 2]], [[-128, 127]]], dtype: int8}
    x_zero_point: {values: 10}
    w_zero_point: {values: [0, 127]}
  attrs: {pads: [1, 1]}
  outputs: [{expected: {values: [2, 7, 3, 0, -255, -765]}}]

# A is square, so that its zero points could be mistaken for those of columns.
- name: zero_points_of_rows
  op: MatMulInteger
  inputs:
    A: {values: [[1, 2], [30, 40]], dtype: uint8}
    B: {values: [[1, 5], [2, 7]], dtype: int8}
    a_zero_point: {values: [1, 10]}
    b_zero_point: {values: [0, 4]}
  outputs: [{expected: {values: [2, 3, 80, 110]}}]

- name: bias_and_scales_of_channels
  op: QLinearConv
  inputs:
    x: {values: [[[12, 255]]], dtype: uint8}
    x_scale: {values: 0.5}
    x_zero_point: {values: 10}
    w: {values: [[[3]], [[-2]]], dtype: int8}
    w_scale: {values: [1, 4]}
    w_zero_point: {values: [0, 0]}
    y_scale: {values: 2}
    y_zero_point: {values: 100, dtype: uint8}
    B: {values: [2, 9]}
  outputs: [{expected: {values: [102, 255, 105, 0]}}]

- name: product_saturates_and_ties_go_to_even
  op: QLinearMatMul
  inputs:
    a: {values: [[1], [3], [127], [-128]], dtype: int8}
    a_scale: {values: [1, 1, 4, 4]}
    a_zero_point: {values: [0, 0, 0, 0]}
    b: {values: [1], dtype: int8}
    b_scale: {values: 1}
    b_zero_point: {values: 0}
    y_scale: {values: 2}
    y_zero_point: {values: 1, dtype: int8}
  outputs: [{expected: {values: [1, 3, 127, -128]}}]

- name: empty_sums_give_the_zero_point
  op: QLinearMatMul
  inputs:
    a: {shape: [2, 0], values: [], dtype: uint8}
    a_scale: {values: 1}
    a_zero_point: {values: 3}
    b: {shape: [0, 1], values: [], dtype: uint8}
    b_scale: {values: 1}
    b_zero_point: {values: 5}
    y_scale: {values: 1}
    y_zero_point: {values: 7, dtype: uint8}
  outputs: [{expected: {values: [7, 7]}}]
