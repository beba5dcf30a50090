- name: length_edges
  op: $op
  tags: [edges]
  sweep: {op: [Softmax, LogSoftmax], type: [float32, float16, bfloat16], N: [2, 7, 8, 15, 16, 17, 33, 64, 255]}
  inputs: {input: {shape: [9, $N], dtype: $type}}

# Before opset 13, all axes from the given one on are normalised together.
- name: axes
  op: $op
  sweep: {op: [Softmax, LogSoftmax], opset: [11, 13], axis: [null, 0, 1, -2, -1]}
  opset: $opset
  inputs: {input: {shape: [3, 17, 4, 5]}}
  attrs: {axis: $axis}

- name: large_logits
  op: $op
  sweep: {op: [Softmax, LogSoftmax], mean: [-1000, 1000]}
  inputs: {input: {shape: [4, 33], data: {normal: {mean: $mean, std: 3}}}}

- name: masked
  op: Softmax
  sweep: {type: [float32, float16, bfloat16]}
  inputs: {input: {values: [[0.5, -.inf, -.inf], [1, 2, -.inf], [-10000, 3, -10000]], dtype: $type}}

- name: models
  op: $op
  tags: [model]
  sweep:
    op: [Softmax, LogSoftmax]
    type: [float32, float16, bfloat16]
    layer: [{id: attention, shape: [1, 12, 128, 128]}, {id: classes, shape: [8, 1000]}, {id: vocabulary, shape: [3, 30522]}]
  inputs: {input: {shape: $shape, dtype: $type}}
