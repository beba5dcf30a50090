# Lengths reach a kernel's scalar code, one vector, and an unrolled body with a tail.
- name: lengths
  op: $op
  tags: [edges]
  sweep:
    op: [Relu, LeakyRelu, Elu, Sigmoid, Tanh, HardSigmoid, HardSwish, Gelu, Softplus,
         Erf, Exp, Log, Sqrt, Reciprocal, Abs, Neg, Floor, Ceil, Round]
    type: [float32, float16, bfloat16]
    shape: [[], [7], [2, 8], [3, 11], [1, 3, 13, 11]]
  inputs: [{shape: $shape, dtype: $type}]

- name: alpha
  op: $op
  sweep: {op: [LeakyRelu, Elu, HardSigmoid], type: [float32, float16], alpha: [0.1, 0.5, 2]}
  inputs: [{shape: [5, 27], dtype: $type}]
  attrs: {alpha: $alpha}

- name: hard_sigmoid_beta
  op: HardSigmoid
  sweep: {beta: [0, 0.6]}
  inputs: [{shape: [5, 27]}]
  attrs: {alpha: 0.16666667, beta: $beta}

- name: gelu_tanh
  op: Gelu
  sweep: {type: [float32, float16, bfloat16], N: [7, 135]}
  inputs: [{shape: [$N], dtype: $type}]
  attrs: {approximate: tanh}

- name: integers
  op: $op
  sweep: {op: [Relu, Abs, Neg], type: [int8, int16, int32, int64], N: [7, 135]}
  inputs: [{shape: [$N], dtype: $type}]

- name: empty
  op: $op
  sweep: {op: [Relu, Sigmoid, Abs]}
  inputs: [{shape: [2, 0, 3]}]

- name: clip
  op: Clip
  sweep:
    type: [float32, float16, bfloat16, int8, uint8, int32, int64]
    bounds:
      - {id: both, min: &drawn {shape: [], const: true}, max: *drawn}
      - {id: relu6, min: {values: 0, const: true}, max: {values: 6, const: true}}
      - {id: lower, min: *drawn, max: null}
      - {id: upper, min: null, max: *drawn}
      - {id: crossed, min: {values: 3, const: true}, max: {values: 1, const: true}}
    N: [7, 135]
  inputs: {input: {shape: [$N], dtype: $type}, min: $min, max: $max}

- name: prelu
  op: PRelu
  sweep: {type: [float32, float16, bfloat16, int32], slope: [[1], [17, 1, 1], [5], [2, 17, 3, 5]]}
  inputs: {X: {shape: [2, 17, 3, 5], dtype: $type}, slope: {shape: $slope, const: true}}

- name: models
  op: $op
  tags: [model]
  sweep:
    type: [float32, float16, bfloat16]
    layer:
      - {id: resnet50_relu, op: Relu, shape: [1, 64, 112, 112]}
      - {id: mobilenet_hardswish, op: HardSwish, shape: [1, 16, 112, 112]}
      - {id: bert_gelu, op: Gelu, shape: [1, 128, 3072]}
      - {id: bert_erf, op: Erf, shape: [1, 128, 3072]}
      - {id: llama_gate, op: Sigmoid, shape: [1, 32, 11008]}
      - {id: lstm_tanh, op: Tanh, shape: [64, 4096]}
      - {id: attention_exp, op: Exp, shape: [12, 128, 128]}
  inputs: [{shape: $shape, dtype: $type}]
