- name: conv
  sweep: {type: [uint8, int8], C: [4, 32, 200]}
  inputs: &conv
    X: {shape: [1, $C, 8, 8], dtype: $type, quant: auto}
    W: {shape: [10, $C, 3, 3], dtype: int8, const: true, quant: {scale: auto, axis: 0}}
    B: {shape: [10], dtype: int32, const: true, quant: bias}
  nodes: [{op: Conv, inputs: [X, W, B], outputs: [Y], attrs: {pads: [1, 1, 1, 1]}}]
  outputs: {Y: {dtype: $type, quant: auto}}

- name: conv_relu
  tags: [quick]
  sweep: {type: [uint8, int8], C: [16]}
  inputs: *conv
  nodes:
    - {op: Conv, inputs: [X, W, B], outputs: [T], attrs: {pads: [1, 1, 1, 1]}}
    - {op: Relu, inputs: [T], outputs: [Y]}
  outputs: {Y: {dtype: $type, quant: auto}}

- name: matmul
  sweep: {type: [uint8, int8], K: [30, 2048]}
  inputs:
    X: {shape: [12, $K], dtype: $type, quant: auto}
    W: {shape: [$K, 24], dtype: int8, const: true, quant: {scale: auto, axis: 1}}
  nodes: [{op: MatMul, inputs: [X, W], outputs: [Y]}]
  outputs: {Y: {dtype: $type, quant: auto}}

# The output's range is narrower than the results, as after calibration on other data.
- name: clipped
  tags: [quick]
  inputs:
    X: {shape: [20, 64], dtype: uint8, quant: {scale: 0.02, zero_point: 120}}
    W: {shape: [64, 24], dtype: int8, const: true, quant: {scale: 0.003}}
  nodes: [{op: MatMul, inputs: [X, W], outputs: [Y]}]
  outputs: {Y: {dtype: int8, quant: {scale: 0.031, zero_point: -5}}}

# A symmetric output has steps below zero, so that saturation does not do the Relu's work.
- name: symmetric_relu
  tags: [quick]
  inputs:
    X: {shape: [16, 96], dtype: int8, quant: auto}
    W: {shape: [96, 20], dtype: int8, const: true, quant: {scale: auto, axis: 1}}
  nodes: [{op: MatMul, inputs: [X, W], outputs: [T]}, {op: Relu, inputs: [T], outputs: [Y]}]
  outputs: {Y: {dtype: int8, quant: {scale: auto, zero_point: 0}}}

- name: add
  sweep: {type: [uint8, int8]}
  inputs:
    X: {shape: [6, 70], dtype: $type, quant: auto}
    R: {shape: [6, 70], dtype: $type, quant: auto}
  nodes: [{op: Add, inputs: [X, R], outputs: [Y]}]
  outputs: {Y: {dtype: $type, quant: auto}}
