- name: col2im
  op: Col2Im
  sweep: {s: [1, 2, 4], d: [1, 2], p: [0, 1]}
  let: {L: ((8 + p - 2 * d) / s + 1) * ((7 + 2 * p - d) / s + 1)}
  inputs: {input: {shape: [2, 18, $L]}, image_shape: [9, 8], block_shape: [3, 2]}
  attrs: {strides: [$s, $s], dilations: [$d, $d], pads: [$p, $p, 0, $p]}

- name: col2im_shapes
  op: Col2Im
  sweep:
    type: [float32, float16, float64, int8, int64]
    form:
      - {id: 2d, input: [1, 8, 12], image: [4, 5], block: [2, 2]}
      - {id: 3d, input: [2, 12, 24], image: [3, 4, 5], block: [2, 1, 3]}
      - {id: no_batch, input: [0, 4, 12], image: [4, 5], block: [2, 2]}
  inputs: {input: {shape: $input, dtype: $type}, image_shape: $image, block_shape: $block}

- name: col2im_volume
  op: Col2Im
  sweep: {s: [1, 2], p: [0, 1]}
  let: {L: ((2 + p) / s + 1) * ((3 + p) / s + 1) * 3}
  inputs: {input: {shape: [1, 24, $L]}, image_shape: [4, 5, 5], block_shape: [2, 2, 3]}
  attrs: {strides: [$s, $s, 1], pads: [$p, 0, 0, 0, $p, 0]}

- name: model_col2im
  op: Col2Im
  tags: [model]
  sweep:
    layer:
      - {id: unpatchify, input: [1, 768, 196], image: [224, 224], k: 16, s: 16, p: 0}
      - {id: outlooker, input: [1, 1728, 196], image: [28, 28], k: 3, s: 2, p: 1}
  inputs: {input: {shape: $input}, image_shape: $image, block_shape: [$k, $k]}
  attrs: {strides: [$s, $s], pads: [$p, $p, $p, $p]}

- name: unpool
  op: MaxUnpool
  opset: $opset
  sweep:
    opset: [11, 22]
    type: [float32, float16]
    form:
      - {id: 1d, X: [2, 3, 9], kernel: [3], strides: [2], pads: [1, 0], out: null}
      - {id: 2d, X: [2, 3, 4, 5], kernel: [2, 2], strides: [2, 2], pads: null, out: null}
      - {id: 3d, X: [1, 2, 3, 2, 4], kernel: [2, 3, 2], strides: [2, 2, 1], pads: [0, 1, 0, 0, 1, 0], out: null}
      - {id: unit_strides, X: [1, 2, 4, 5], kernel: [2, 3], strides: null, pads: null, out: null}
      - {id: odd_output, X: [2, 3, 4, 5], kernel: [2, 2], strides: [2, 2], pads: null, out: [2, 3, 9, 11]}
      - {id: pads_ignored, X: [1, 2, 4, 4], kernel: [3, 3], strides: [2, 2], pads: [1, 1, 1, 1], out: [1, 2, 8, 8]}
      - {id: no_batch, X: [0, 3, 4, 5], kernel: [2, 2], strides: [2, 2], pads: null, out: null}
  inputs: {X: {shape: $X, dtype: $type}, I: {shape: $X}, output_shape: $out}
  attrs: {kernel_shape: $kernel, strides: $strides, pads: $pads}

- name: pool_and_unpool
  opset: 12
  sweep: {k: [2, 3]}
  inputs: {X: {shape: [1, 2, 7, 7], data: {normal: {mean: 0, std: 1}}}}
  nodes:
    - {op: MaxPool, inputs: [X], outputs: [P, I], attrs: {kernel_shape: [$k, $k]}}
    - {op: MaxUnpool, inputs: [P, I], outputs: [Y], attrs: {kernel_shape: [$k, $k]}}

- name: model_unpool
  op: MaxUnpool
  opset: 11
  tags: [model]
  sweep: {layer: [{id: segnet, X: [1, 64, 45, 60]}]}
  inputs: {X: {shape: $X}, I: {shape: $X}}
  attrs: {kernel_shape: [2, 2], strides: [2, 2]}
