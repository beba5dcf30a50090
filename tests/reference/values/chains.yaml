# Chains and quantised tensors, worked out from their definitions.

# 2 x 3 + 1 = 7 and -4 x 3 + 1 = -11; the input is added back before the Relu.
- name: residual
  inputs: {X: {values: [[[2, -4]]]}, W: {values: [[[3]]]}, B: {values: [1]}}
  nodes:
    - {op: Conv, inputs: [X, W, B], outputs: [T]}
    - {op: Add, inputs: [T, X], outputs: [U]}
    - {op: Relu, inputs: [U], outputs: [Y]}
  outputs: {T: {expected: {values: [7, -11]}}, Y: {expected: {values: [9, 0]}}}

# The real values are -5, 0.5, 1 and 122.5, which are -16.7, 1.7, 3.3 and 408 steps of 0.3.
- name: requantised
  op: Identity
  inputs: [{values: [0, 11, 12, 255], dtype: uint8, quant: {scale: 0.5, zero_point: 10}}]
  outputs:
    - dtype: int8
      quant: {scale: 0.3, zero_point: -120}
      expected: {values: [-128, -118, -117, 127]}

- name: blocked
  op: Identity
  inputs:
    - values: [[1, 2, 3], [-8, 7, 0]]
      dtype: int4
      quant: {scale: [[1, 10], [0.5, 2]], zero_point: [[0, 1], [-8, 3]], axis: -1, block_size: 2}
  outputs: [{expected: {values: [[1, 2, 20], [0, 7.5, -6]]}}]

# 1.4 becomes the step 1 on the way, so the product is 10 and not 14.
- name: only_tensors_with_quant_are_rounded
  sweep: {between: [{id: float, quant: null, y: 14}, {id: int8, quant: {scale: 1}, y: 10}]}
  inputs: {X: {values: [1.4]}, Ten: {values: [10]}}
  nodes:
    - {op: Abs, inputs: [X], outputs: [T]}
    - {op: Mul, inputs: [T, Ten], outputs: [Y]}
  intermediates: {T: {dtype: int8, quant: $quant}}
  outputs: {Y: {expected: {values: [$y]}}}

# A quotient and a root have ranges, but 6 / 3 and the root of 4 need no rounding.
- name: computed_scales
  inputs: {X: {values: [1, 2]}, A: {values: [6]}, B: {values: [3]}}
  nodes:
    - {op: Div, inputs: [A, B], outputs: [S]}
    - {op: Resize, inputs: [X, null, S], outputs: [Y]}
  outputs: {Y: {expected: {shape: [4], values: [1, 1, 2, 2]}}}

- name: computed_shape
  inputs: {X: {values: [[1, 2]]}, A: {values: [4]}}
  nodes:
    - {op: Sqrt, inputs: [A], outputs: [Root]}
    - {op: Cast, inputs: [Root], outputs: [S], attrs: {to: int64}}
    - {op: Reshape, inputs: [X, S], outputs: [Y]}
  outputs: {Y: {expected: {shape: [2], values: [1, 2]}}}
