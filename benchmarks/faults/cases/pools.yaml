- name: maximum
  op: MaxPool
  tags: [quick]
  sweep:
    type: [float32, float16]
    window: &windows
      - {id: padded, shape: [2, 5, 12, 12], k: 3, s: 2, pads: [1, 1, 1, 1], ceil: 1}
      - {id: uneven, shape: [1, 9, 9, 11], k: 2, s: 1, pads: [0, 0, 1, 1], ceil: 0}
  inputs: {X: {shape: $shape, dtype: $type}}
  attrs: {kernel_shape: [$k, $k], strides: [$s, $s], pads: $pads, ceil_mode: $ceil}

- name: average
  op: AveragePool
  sweep: {type: [float32, float16, bfloat16], window: *windows, counted: [0, 1]}
  inputs: {X: {shape: $shape, dtype: $type}}
  attrs:
    kernel_shape: [$k, $k]
    strides: [$s, $s]
    pads: $pads
    ceil_mode: $ceil
    count_include_pad: $counted

- name: large_window
  op: AveragePool
  tags: [quick]
  sweep: {type: [float32, float16]}
  inputs: {X: {shape: [1, 6, 15, 15], dtype: $type}}
  attrs:
    kernel_shape: [5, 5]
    strides: [3, 3]
    pads: [2, 2, 2, 2]
    ceil_mode: 1
    count_include_pad: 1

- name: global
  op: GlobalAveragePool
  tags: [quick]
  sweep: {type: [float32, float16], shape: [[2, 40, 7, 7], [1, 12, 45, 45]]}
  inputs: {X: {shape: $shape, dtype: $type}}
