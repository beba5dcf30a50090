- name: axes
  op: Hardmax
  opset: $opset
  sweep: {opset: [11, 13], type: [float32, float16], axis: [null, 0, 1, -1]}
  inputs: [{shape: [3, 5, 9], dtype: $type}]
  attrs: {axis: $axis}

- name: lengths
  op: Hardmax
  tags: [edges]
  sweep: {type: [float32, bfloat16, float64], N: [0, 1, 16, 17, 1025]}
  inputs: [{shape: [6, $N], dtype: $type}]
