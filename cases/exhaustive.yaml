# All 2^32 float32 values through the unary ops and the narrowing casts. A case takes minutes, so
# choose some with --filter.
- name: float32
  op: $op
  sweep:
    op: [Abs, Acos, Acosh, Asin, Asinh, Atan, Atanh, Ceil, Celu, Cos, Cosh, Elu, Erf, Exp, Floor,
         Gelu, HardSigmoid, HardSwish, IsInf, IsNaN, LeakyRelu, Log, Mish, Neg, Reciprocal, Relu,
         Round, Selu, Shrink, Sigmoid, Sign, Sin, Sinh, Softplus, Softsign, Sqrt, Swish, Tan, Tanh,
         ThresholdedRelu]
  inputs: [{data: every}]

- name: float32_gelu_tanh
  op: Gelu
  inputs: [{data: every}]
  attrs: {approximate: tanh}

- name: float32_cast
  op: Cast
  sweep: {to: [float16, bfloat16, int32, float8_e4m3fn, float8_e5m2]}
  inputs: {input: {data: every}}
  attrs: {to: $to}
