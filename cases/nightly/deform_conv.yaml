- name: groups
  op: DeformConv
  sweep: {group: [1, 2], offsets: [1, 2, 3], type: [float32, float16]}
  let: {c: 6 / group, taps: 6 * offsets, axes: 2 * taps}
  inputs:
    X: {shape: [2, 6, 7, 6], dtype: $type}
    W: {shape: [4, $c, 3, 2], const: true}
    offset: {shape: [2, $axes, 5, 5]}
    B: {shape: [4], const: true}
    mask: {shape: [2, $taps, 5, 5]}
  attrs: {group: $group, offset_group: $offsets}

- name: geometry
  op: DeformConv
  opset: 19
  sweep: {s: [1, 2], d: [1, 2], p: [0, 2]}
  let: {H: (8 + p - 2 * d) / s + 1, W: (7 + 2 * p - 2 * d) / s + 1}
  inputs: {X: {shape: [1, 3, 9, 8]}, W: {shape: [5, 3, 3, 3]}, offset: {shape: [1, 18, $H, $W]}}
  attrs: {strides: [$s, $s], dilations: [$d, $d], pads: [$p, $p, 0, $p], kernel_shape: [3, 3]}

- name: ranks
  op: DeformConv
  sweep:
    type: [float32, bfloat16, float64]
    form:
      - {id: 1d, X: [2, 3, 17], W: [4, 3, 3], offset: [2, 3, 15]}
      - {id: 3d, X: [1, 2, 4, 5, 6], W: [3, 2, 2, 2, 3], offset: [1, 36, 3, 4, 4]}
      - {id: no_batch, X: [0, 2, 4, 4], W: [3, 2, 2, 2], offset: [0, 8, 3, 3]}
  inputs: {X: {shape: $X, dtype: $type}, W: {shape: $W}, offset: {shape: $offset}}

- name: model
  op: DeformConv
  tags: [model]
  sweep: {layer: [{id: centernet_up, C: 128, M: 64, H: 32}]}
  inputs:
    X: {shape: [1, $C, $H, $H]}
    W: {shape: [$M, $C, 3, 3], const: true}
    offset: {shape: [1, 18, $H, $H]}
    mask: {shape: [1, 9, $H, $H]}
  attrs: {pads: [1, 1, 1, 1]}
