- name: orders
  op: Det
  sweep: {type: [float32, float16, bfloat16, float64], n: [1, 2, 3, 4, 5]}
  inputs: [{shape: [3, 5, $n, $n], dtype: $type}]

- name: shapes
  op: Det
  opset: 11
  sweep: {shape: [[3, 3], [1, 1, 6, 6], [0, 3, 3], [2, 0, 0]]}
  inputs: [{shape: $shape}]

- name: block_edges
  op: Det
  tags: [edges]
  sweep: {n: [8, 16, 17, 33]}
  inputs: [{shape: [5, $n, $n]}]

- name: flows
  op: Det
  tags: [model]
  sweep: {layer: [{id: mixing, shape: [4, 96, 96]}, {id: jacobians, shape: [4096, 3, 3]}]}
  inputs: [{shape: $shape}]
