- name: small
  op: Conv
  tags: [quick]
  sweep:
    type: [float32, float16]
    layer:
      - {id: 3x3, X: [1, 8, 12, 12], M: 12, C: 8, k: 3, p: [1, 1, 1, 1], s: 1, d: 1, g: 1}
      - {id: grouped, X: [2, 8, 11, 13], M: 10, C: 4, k: 3, p: [0, 1, 2, 1], s: 1, d: 2, g: 2}
  inputs: &ports
    X: {shape: $X, dtype: $type}
    W: {shape: [$M, $C, $k, $k], const: true}
    B: {shape: [$M], const: true}
  attrs: &attrs {pads: $p, strides: [$s, $s], dilations: [$d, $d], group: $g}

- name: layers
  op: Conv
  sweep:
    type: [float32, float16, bfloat16]
    layer:
      - {id: stem, X: [1, 3, 23, 23], M: 16, C: 3, k: 7, p: [3, 3, 2, 2], s: 2, d: 1, g: 1}
      - {id: deep, X: [1, 256, 7, 7], M: 12, C: 256, k: 3, p: [1, 1, 1, 1], s: 1, d: 1, g: 1}
      - {id: wide, X: [1, 16, 18, 18], M: 17, C: 16, k: 3, p: [0, 0, 0, 0], s: 1, d: 1, g: 1}
      - {id: 1x1, X: [2, 67, 7, 7], M: 20, C: 67, k: 1, p: [0, 0, 0, 0], s: 1, d: 1, g: 1}
      - {id: depthwise, X: [1, 19, 14, 14], M: 19, C: 1, k: 5, p: [2, 2, 2, 2], s: 1, d: 1, g: 19}
  inputs: *ports
  attrs: *attrs

- name: same
  op: Conv
  sweep: {type: [float32, float16]}
  inputs: {X: {shape: [1, 5, 12, 12], dtype: $type}, W: {shape: [9, 5, 3, 3], const: true}}
  attrs: {auto_pad: SAME_UPPER, strides: [2, 2]}

- name: transposed
  op: ConvTranspose
  tags: [quick]
  sweep: {type: [float32, float16]}
  inputs:
    X: {shape: [1, 12, 6, 7], dtype: $type}
    W: {shape: [12, 10, 3, 3], const: true}
    B: {shape: [10], const: true}
  attrs: {strides: [2, 2], pads: [1, 1, 1, 1], output_padding: [1, 1]}
