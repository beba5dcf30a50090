- name: modes
  op: $op
  sweep: {op: [CumSum, CumProd], type: [float32, int64], axis: [0, 1, -1], exclusive: [0, 1], reverse: [0, 1]}
  inputs: {x: {shape: [3, 17, 5], dtype: $type}, axis: {values: $axis}}
  attrs: {exclusive: $exclusive, reverse: $reverse}

- name: first_version
  op: CumSum
  opset: 11
  sweep: {type: [float32, int32], axis: [0, -1], exclusive: [0, 1], reverse: [0, 1]}
  inputs: {x: {shape: [9, 17], dtype: $type}, axis: {values: $axis, dtype: int32}}
  attrs: {exclusive: $exclusive, reverse: $reverse}

- name: types
  op: $op
  sweep: {op: [CumSum, CumProd], type: [float16, bfloat16, float64, int64, uint32, uint64]}
  inputs: {x: {shape: [9, 17], dtype: $type}, axis: {values: 1}}

- name: lengths
  op: $op
  tags: [edges]
  sweep: {op: [CumSum, CumProd], shape: [[0, 3], [3, 0], [3, 1], [3, 16], [3, 33], [3, 1025]]}
  inputs: {x: {shape: $shape}, axis: {values: -1}}

- name: signed_product
  op: CumProd
  inputs: {x: {shape: [17, 9], data: {uniform: [-2, 2]}}, axis: {values: 1}}

- name: models
  op: CumSum
  tags: [model]
  sweep:
    layer:
      - {id: position_ids, type: int64, shape: [8, 2048]}
      - {id: nucleus_sampling, type: float32, shape: [4, 50257]}
  inputs: {x: {shape: $shape, dtype: $type}, axis: {values: 1}}
