- name: lp
  op: LpNormalization
  sweep: {type: [float32, float16, bfloat16, float64], p: [1, 2], axis: [null, 0, 1]}
  inputs: [{shape: [3, 17, 5], dtype: $type}]
  attrs: {p: $p, axis: $axis}

- name: lp_lengths
  op: LpNormalization
  tags: [edges]
  opset: 11
  sweep: {p: [1, 2], shape: [[0, 3], [3, 0], [9, 1], [9, 16], [9, 17], [9, 1025]]}
  inputs: [{shape: $shape}]
  attrs: {p: $p}

- name: lp_zero_row
  op: LpNormalization
  opset: 11
  sweep: {p: [1, 2]}
  inputs: [{values: [[0, 0, 0], [3, 0, -4]]}]
  attrs: {p: $p}

- name: mean_variance
  op: MeanVarianceNormalization
  sweep: {type: [float32, float16, bfloat16, float64], axes: [null, [2, 3], [-1], [1, 0]]}
  inputs: [{shape: [2, 9, 5, 17], dtype: $type}]
  attrs: {axes: $axes}

- name: mean_variance_first_version
  op: MeanVarianceNormalization
  opset: 11
  sweep: {axes: [null, [0, 1, 2, 3], [2, 3]], C: [0, 3]}
  inputs: [{shape: [2, $C, 5, 17]}]
  attrs: {axes: $axes}

- name: embeddings
  op: LpNormalization
  tags: [model]
  opset: 11
  sweep: {layer: [{id: sentences, shape: [64, 384]}, {id: patches, shape: [1, 577, 768]}]}
  inputs: [{shape: $shape}]
