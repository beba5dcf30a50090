# Every value of each type of up to 16 bits, through the unary ops and the casts. These find faults
# that need one input in thousands: at a table's seam, a clamp, or the edge of a range.
- name: floats
  op: $op
  sweep:
    op: [Abs, Acos, Acosh, Asin, Asinh, Atan, Atanh, Ceil, Cos, Cosh, Elu, Erf, Exp, Floor, Gelu,
         HardSigmoid, HardSwish, IsInf, IsNaN, LeakyRelu, Log, Mish, Neg, Reciprocal, Relu, Round,
         Selu, Shrink, Sigmoid, Sign, Sin, Sinh, Softplus, Softsign, Sqrt, Swish, Tan, Tanh,
         ThresholdedRelu]
    type: [float16, bfloat16]
  where: [op != Shrink || type == float16]
  inputs: [{dtype: $type, data: every}]

- name: gelu_tanh
  op: Gelu
  sweep: {type: [float16, bfloat16]}
  inputs: [{dtype: $type, data: every}]
  attrs: {approximate: tanh}

- name: float8
  op: $op
  sweep:
    op: [IsInf, IsNaN]
    type: &float8 [float8_e4m3fn, float8_e4m3fnuz, float8_e5m2, float8_e5m2fnuz]
  inputs: [{dtype: $type, data: every}]

- name: integers
  op: $op
  sweep: {op: [Abs, BitwiseNot, Neg, Relu, Shrink, Sign], type: [int8, uint8]}
  where: [type == int8 || (op != Neg && op != Relu)]
  inputs: [{dtype: $type, data: every}]

# An int8 device has a table of 256 entries for each of these.
- name: quantised
  op: $op
  tags: [quantised]
  sweep:
    op: [Abs, Acos, Acosh, Asin, Asinh, Atan, Atanh, Ceil, Celu, Cos, Cosh, Elu, Erf, Exp, Floor,
         Gelu, HardSigmoid, HardSwish, LeakyRelu, Log, Mish, Neg, Reciprocal, Relu, Round, Selu,
         Shrink, Sigmoid, Sign, Sin, Sinh, Softplus, Softsign, Sqrt, Swish, Tan, Tanh,
         ThresholdedRelu]
    type: [int8, uint8]
  inputs: [{dtype: $type, quant: auto, data: every}]
  outputs: [{dtype: $type, quant: auto}]

- name: cast
  op: Cast
  sweep:
    from: [float16, bfloat16, int8, uint8]
    to: [float32, float16, bfloat16, int8, uint8, int32, bool]
  where: [from != to]
  inputs: {input: {dtype: $from, data: every}}
  attrs: {to: $to}

- name: cast_to_float8
  op: Cast
  sweep: {from: [float16, bfloat16], to: *float8, saturate: [0, 1]}
  inputs: {input: {dtype: $from, data: every}}
  attrs: {to: $to, saturate: $saturate}

- name: cast_from_float8
  op: Cast
  opset: 24
  sweep:
    from: [float8_e4m3fn, float8_e4m3fnuz, float8_e5m2, float8_e5m2fnuz, float8_e8m0]
    to: [float32, float16, bfloat16]
  inputs: {input: {dtype: $from, data: every}}
  attrs: {to: $to}
