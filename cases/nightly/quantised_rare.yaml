# Valid quantised graphs that few kernels can express. A device should run them or refuse them, and
# never take them for the usual form.

- name: conv
  op: Conv
  tags: [quantised]
  sweep:
    form:
      - {id: data_by_channel, x: {axis: 1}, w: &plain {scale: auto}, B: null}
      - {id: weights_by_input, x: auto, w: {axis: 1}, B: null}
      - {id: weights_in_blocks, x: auto, w: {axis: 1, block_size: 4}, B: null}
      - {id: weights_zero_point, x: auto, w: {scale: auto, zero_point: 9}, B: null}
      - {id: weights_zero_points, x: auto, w: {axis: 0, zero_point: auto}, B: null}
      - {id: float_bias, x: auto, w: *plain, B: {shape: [8], dtype: float32, const: true}}
      - {id: bias_own_scale, x: auto, w: *plain, B: {shape: [8], dtype: int32, const: true, quant: {scale: 0.001}}}
  inputs:
    X: {shape: [1, 8, 5, 6], dtype: int8, quant: $x}
    W: {shape: [8, 8, 3, 3], dtype: int8, const: true, quant: $w}
    B: $B
  outputs: &result [{dtype: int8, quant: auto}]

- name: matmul
  op: MatMul
  tags: [quantised]
  sweep:
    form:
      - {id: data_by_row, a: {axis: 0}, b: *plain}
      - {id: weights_by_row, a: auto, b: {axis: 0}}
  inputs:
    A: {shape: [8, 8], dtype: int8, quant: $a}
    B: {shape: [8, 8], dtype: int8, const: true, quant: $b}
  outputs: *result

- name: mixed_operands
  op: $op
  tags: [quantised]
  sweep:
    op: [Add, Mul, MatMul]
    second:
      - {id: float, B: {shape: [8, 8], dtype: float32}}
      - {id: uint8, B: {shape: [8, 8], dtype: uint8, quant: auto}}
      - {id: by_column, B: {shape: [8, 8], dtype: int8, quant: {axis: 1}}}
  inputs: [&matrix {shape: [8, 8], dtype: int8, quant: auto}, $B]
  outputs: &fixed [{dtype: int8, quant: {scale: 0.3, zero_point: -5}}]

- name: concat_float
  op: Concat
  tags: [quantised]
  inputs: [*matrix, {shape: [8, 8], dtype: float32}]
  attrs: {axis: 0}
  outputs: *fixed

- name: results
  op: $op
  tags: [quantised]
  sweep:
    op: [Relu, Flatten, GlobalAveragePool]
    result:
      - {id: float, Y: {dtype: float32}}
      - {id: uint8, Y: {dtype: uint8, quant: auto}}
      - {id: by_row, Y: {dtype: int8, quant: {axis: 0, scale: [0.02, 0.05]}}}
  inputs: [{shape: [2, 3, 4, 5], dtype: int8, quant: auto}]
  outputs: [$Y]

- name: quantised_bounds
  op: Clip
  tags: [quantised]
  inputs:
    input: {shape: [5, 67], dtype: int8, quant: {scale: 0.05, zero_point: 11}}
    min: {values: 3, dtype: int8, const: true, quant: {scale: 0.5, zero_point: 5}}
  outputs: [{quant: {same_as: input}}]

- name: degenerate
  op: $op
  tags: [quantised]
  sweep: {op: [Relu, Identity], shape: [[], [0, 3]]}
  inputs: [{shape: $shape, dtype: int8, quant: &given {scale: 0.05, zero_point: 11}}]
  outputs: [{dtype: int8, quant: *given}]
