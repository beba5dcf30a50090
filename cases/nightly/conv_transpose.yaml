- name: channel_edges
  op: ConvTranspose
  tags: [edges]
  sweep: {type: [float32, float16, bfloat16], C: [1, 8, 17], M: [1, 16, 17], k: [2, 3]}
  inputs:
    X: {shape: [1, $C, 5, 6], dtype: $type}
    W: {shape: [$C, $M, $k, $k], const: true}
    B: {shape: [$M], const: true}
  attrs: {strides: [2, 2]}

- name: geometry
  op: ConvTranspose
  sweep:
    stride: [{id: 1x1, sh: 1, sw: 1}, {id: 2x3, sh: 2, sw: 3}, {id: 4x2, sh: 4, sw: 2}]
    d: [1, 2]
    pads: [[0, 0, 0, 0], [1, 0, 2, 1]]
    extra: [0, 1]
    g: [1, 2]
  where: [extra < sh]
  inputs:
    X: {shape: [2, 6, 4, 5]}
    W: {shape: [6, 3, 3, 2], const: true}
  attrs: {strides: [$sh, $sw], dilations: [$d, $d], pads: $pads, output_padding: [$extra, 0], group: $g}

- name: auto_pad
  op: ConvTranspose
  sweep: {mode: [SAME_UPPER, SAME_LOWER, VALID], k: [2, 3, 4], s: [1, 2]}
  inputs: {X: {shape: [1, 3, 5, 4]}, W: {shape: [3, 2, $k, $k], const: true}}
  attrs: {auto_pad: $mode, strides: [$s, $s]}

- name: output_shape
  op: ConvTranspose
  sweep: {size: [[11, 9], [10, 8], [9, 8], [8, 7]]}
  inputs: {X: {shape: [1, 3, 5, 4]}, W: {shape: [3, 2, 3, 3], const: true}}
  attrs: {output_shape: $size, strides: [2, 2]}

- name: ranks
  op: ConvTranspose
  sweep:
    form:
      - {id: 1d, X: [2, 5, 17], W: [5, 7, 4], strides: [2]}
      - {id: 3d, X: [1, 3, 3, 4, 5], W: [3, 4, 2, 3, 2], strides: [2, 1, 2]}
  inputs: {X: {shape: $X}, W: {shape: $W}}
  attrs: {strides: $strides}

- name: decoder
  op: ConvTranspose
  tags: [model]
  sweep:
    type: [float32, float16, bfloat16]
    layer: [{id: unet, C: 128, M: 64, H: 28, k: 2, p: 0}, {id: dcgan, C: 256, M: 128, H: 8, k: 4, p: 1}]
  inputs:
    X: {shape: [1, $C, $H, $H], dtype: $type}
    W: {shape: [$C, $M, $k, $k], const: true}
    B: {shape: [$M], const: true}
  attrs: {strides: [2, 2], pads: [$p, $p, $p, $p]}
