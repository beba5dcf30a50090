# Quantised arithmetic and activations. Each tensor has its own scale and zero point unless it says so.

- name: arithmetic
  op: $op
  tags: [quantised]
  sweep:
    op: [Add, Sub, Mul]
    type: [int8, uint8]
    form:
      - {id: alike, B: [2, 17, 3, 5], const: false}
      - {id: channels, B: [17, 1, 1], const: true}
      - {id: gate, B: [2, 17, 1, 1], const: false}
      - {id: scalar, B: [], const: true}
  inputs:
    - {shape: [2, 17, 3, 5], dtype: $type, quant: auto}
    - {shape: $B, dtype: $type, const: $const, quant: auto}
  outputs: &result [{dtype: $type, quant: auto}]

- name: arithmetic_edges
  op: $op
  tags: [quantised, edges]
  sweep: {op: [Add, Mul], type: [int8, uint8], n: [7, 16, 33, 129]}
  inputs: [&vector {shape: [$n], dtype: $type, quant: auto}, *vector]
  outputs: *result

- name: other_arithmetic
  op: $op
  tags: [quantised]
  sweep: {op: [Add, Mul, Max, Min, Sum], type: [int8, uint8, int16]}
  where: [type == int16 || (op != Add && op != Mul)]
  inputs: [&matrix {shape: [5, 67], dtype: $type, quant: auto}, *matrix]
  outputs: *result

# One operand is far finer than the other, and the result saturates.
- name: uneven_scales
  op: $op
  tags: [quantised]
  sweep: {op: [Add, Sub], type: [int8, uint8]}
  inputs:
    - {shape: [9, 67], dtype: $type, quant: {scale: 0.11, zero_point: 100}}
    - {shape: [9, 67], dtype: $type, quant: {scale: 0.0007, zero_point: 3}}
  outputs: [{dtype: $type, quant: {scale: 0.03, zero_point: 77}}]

# Long enough to meet nearly every entry of a table of 256.
- name: activations
  op: $op
  tags: [quantised]
  sweep:
    op: [Relu, LeakyRelu, Elu, Sigmoid, Tanh, HardSigmoid, HardSwish, Gelu, Softplus, Exp, Log, Sqrt, Abs, Neg]
    type: [int8, uint8]
  inputs: [&table {shape: [3, 683], dtype: $type, quant: auto}]
  outputs: *result

- name: activations_16
  op: $op
  tags: [quantised]
  sweep: {op: [Relu, Sigmoid, Tanh, Gelu], type: [int16]}
  inputs: [*table]
  outputs: *result

# The scales that integer runtimes prescribe for results in [0, 1] and [-1, 1].
- name: fixed_range
  op: $op
  tags: [quantised]
  sweep:
    form:
      - {id: sigmoid_s8, op: Sigmoid, type: int8, scale: 0.00390625, zero: -128}
      - {id: sigmoid_u8, op: Sigmoid, type: uint8, scale: 0.00390625, zero: 0}
      - {id: tanh_s8, op: Tanh, type: int8, scale: 0.0078125, zero: 0}
      - {id: tanh_u8, op: Tanh, type: uint8, scale: 0.0078125, zero: 128}
  inputs: [*table]
  outputs: [{dtype: $type, quant: {scale: $scale, zero_point: $zero}}]

- name: relu_in_place
  op: Relu
  tags: [quantised]
  sweep: {type: [int8, uint8]}
  inputs: {X: *matrix}
  outputs: {Y: {quant: {same_as: X}}}

- name: clip
  op: Clip
  tags: [quantised]
  sweep:
    type: [int8, uint8]
    result: [{id: same, steps: {same_as: input}}, {id: own, steps: auto}]
    bounds: [{id: relu6, low: 0, high: 6}, {id: between_steps, low: -1.03, high: 2.51}]
  inputs:
    input: {shape: [5, 67], dtype: $type, quant: {scale: 0.07, zero_point: 30}}
    min: {values: $low, const: true}
    max: {values: $high, const: true}
  outputs: [{dtype: $type, quant: $steps}]

- name: prelu
  op: PRelu
  tags: [quantised]
  sweep: {type: [int8, uint8]}
  inputs:
    X: {shape: [1, 17, 5, 6], dtype: $type, quant: auto}
    slope: {shape: [17, 1, 1], dtype: $type, const: true, quant: auto}
  outputs: *result

# Into, out of and between quantised types, as at the borders of a device's part of a network.
- name: convert
  op: Identity
  tags: [quantised]
  sweep:
    from: [{id: float, x: {shape: [5, 67]}},
           {id: int8, x: {shape: [5, 67], dtype: int8, quant: auto}},
           {id: uint8, x: {shape: [5, 67], dtype: uint8, quant: auto}}]
    to: [{id: float, y: {dtype: float32}},
         {id: int8, y: {dtype: int8, quant: {scale: 0.03, zero_point: -7}}},
         {id: uint8, y: {dtype: uint8, quant: {scale: 0.03, zero_point: 101}}}]
  where: [from != float || to != float]
  inputs: [$x]
  outputs: [$y]

- name: models
  op: $op
  tags: [quantised, model]
  sweep:
    type: [int8, uint8]
    layer:
      - {id: resnet_residual, op: Add, A: [1, 512, 28, 28], B: [1, 512, 28, 28]}
      - {id: mobilenet_excite, op: Mul, A: [1, 120, 28, 28], B: [1, 120, 1, 1]}
      - {id: bert_mask, op: Add, A: [1, 12, 128, 128], B: [1, 1, 1, 128]}
  inputs: [{shape: $A, dtype: $type, quant: auto}, {shape: $B, dtype: $type, quant: auto}]
  outputs: *result
