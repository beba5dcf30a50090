- name: lengths
  op: $op
  tags: [edges]
  sweep:
    op: &all [Sin, Cos, Tan, Asin, Acos, Atan, Sinh, Cosh, Asinh, Acosh, Atanh]
    type: [float32, float16, bfloat16, float64]
    shape: [[], [7], [2, 8], [1, 3, 13, 11]]
  inputs: [{shape: $shape, dtype: $type}]

- name: first_version
  op: $op
  opset: 11
  sweep: {op: *all, shape: [[3, 11], [2, 0]]}
  inputs: [{shape: $shape}]

# The angles of a long context, where a short reduction of the argument shows.
- name: rotary
  op: $op
  tags: [model]
  sweep: {op: [Sin, Cos], layer: [{id: 4k, last: 4096}, {id: 128k, last: 131072}]}
  inputs: [{shape: [1024, 64], data: {uniform: [0, $last]}}]
