- name: lengths
  op: $op
  tags: [edges]
  opset: 24
  sweep:
    op: [Selu, Mish, Swish, Softsign, ThresholdedRelu, Sign]
    type: [float32, float16, bfloat16, float64]
    shape: [[], [7], [2, 8], [1, 3, 13, 11]]
  inputs: [{shape: $shape, dtype: $type}]

- name: older
  op: $op
  opset: 18
  sweep: {op: [Selu, Mish, Softsign, ThresholdedRelu, Shrink, Sign], shape: [[3, 11], [2, 0]]}
  inputs: [{shape: $shape}]

- name: alpha
  op: $op
  opset: 24
  sweep: {op: [Swish, ThresholdedRelu], type: [float32, float16], alpha: [-0.3, 0, 1.702]}
  inputs: [{shape: [5, 27], dtype: $type}]
  attrs: {alpha: $alpha}

- name: selu
  op: Selu
  sweep: {alpha: [-2, 0.3, 2], gamma: [-2, 3]}
  inputs: [{shape: [5, 27]}]
  attrs: {alpha: $alpha, gamma: $gamma}

- name: celu
  op: Celu
  sweep: {alpha: [null, -2, 0.3, 2], shape: [[], [0], [7], [5, 27]]}
  inputs: [{shape: $shape}]
  attrs: {alpha: $alpha}

- name: shrink
  op: Shrink
  sweep: {type: [float32, float16, float64], lambd: [null, 0, 1.5], bias: [null, 0.3, -2]}
  inputs: [{shape: [5, 27], dtype: $type}]
  attrs: {lambd: $lambd, bias: $bias}

- name: shrink_integers
  op: Shrink
  sweep: {type: [int8, uint8, int16, int32, int64], bias: [null, 2]}
  inputs: [{shape: [5, 27], dtype: $type}]
  attrs: {lambd: 2.5, bias: $bias}

- name: sign_integers
  op: Sign
  sweep: {type: [int8, uint8, int16, uint16, int32, uint32, int64, uint64]}
  inputs: [{shape: [5, 67], dtype: $type}]

- name: models
  op: $op
  tags: [model]
  opset: 24
  sweep:
    type: [float32, float16]
    layer:
      - {id: yolov4_mish, op: Mish, shape: [1, 32, 104, 104]}
      - {id: llama_swish, op: Swish, shape: [1, 32, 11008]}
  inputs: [{shape: $shape, dtype: $type}]
