# Quantised Conv and ConvTranspose. A scheme names the types of data and weights, and `_channel` gives
# the weights a scale for each output channel. Only u8 has weights with a zero point.

- name: channel_edges
  op: Conv
  tags: [quantised, edges]
  sweep:
    scheme: &schemes
      - &s8 {id: s8, type: int8, weights: int8, steps: {scale: auto}}
      - &s8_channel {id: s8_channel, type: int8, weights: int8, steps: {axis: 0}}
      - &u8 {id: u8, type: uint8, weights: uint8, steps: auto}
      - &u8s8_channel {id: u8s8_channel, type: uint8, weights: int8, steps: {axis: 0}}
    channels: [{id: 1to7, C: 1, M: 7}, {id: 3to16, C: 3, M: 16}, {id: 8to17, C: 8, M: 17},
               {id: 17to1, C: 17, M: 1}, {id: 33to65, C: 33, M: 65}, {id: 64to32, C: 64, M: 32}]
    k: [1, 3]
  let: {p: k / 2}
  inputs:
    X: {shape: [1, $C, 7, 9], dtype: $type, quant: auto}
    W: {shape: [$M, $C, $k, $k], dtype: $weights, const: true, quant: $steps}
    B: &bias {shape: [$M], const: true, quant: bias}
  attrs: {pads: [$p, $p, $p, $p]}
  outputs: &result {Y: {dtype: $type, quant: auto}}

- name: width_edges
  op: Conv
  tags: [quantised, edges]
  sweep: {scheme: [*s8_channel, *u8], W: [1, 8, 17, 33], s: [1, 2]}
  inputs:
    X: {shape: [2, 16, 5, $W], dtype: $type, quant: auto}
    W: {shape: [16, 16, 3, 3], dtype: $weights, const: true, quant: $steps}
  attrs: {pads: [1, 1, 1, 1], strides: [$s, $s]}
  outputs: *result

- name: depthwise
  op: Conv
  tags: [quantised, edges]
  sweep:
    scheme: *schemes
    C: [3, 16, 33]
    window: [{id: 3x3, k: 3, s: 1}, {id: 3x3_strided, k: 3, s: 2}, {id: 5x5, k: 5, s: 1}]
  let: {M: C, p: k / 2}
  inputs:
    X: {shape: [1, $C, 11, 14], dtype: $type, quant: auto}
    W: {shape: [$M, 1, $k, $k], dtype: $weights, const: true, quant: $steps}
    B: *bias
  attrs: {group: $C, pads: [$p, $p, $p, $p], strides: [$s, $s]}
  outputs: *result

- name: grouped
  op: Conv
  tags: [quantised]
  sweep:
    scheme: *schemes
    form: [{id: multiplier, g: 8, c: 1, m: 2}, {id: even, g: 2, c: 8, m: 16}, {id: odd, g: 3, c: 5, m: 3}]
  let: {C: g * c, M: g * m}
  inputs:
    X: {shape: [2, $C, 6, 7], dtype: $type, quant: auto}
    W: {shape: [$M, $c, 3, 3], dtype: $weights, const: true, quant: $steps}
    B: *bias
  attrs: {group: $g}
  outputs: *result

# Padding stands for a real 0, so it must be filled with the zero point.
- name: geometry
  op: Conv
  tags: [quantised]
  sweep:
    scheme: [*s8_channel, *u8]
    form:
      - {id: uneven, X: [1, 5, 13, 12], W: [6, 5, 3, 2], attrs: {pads: [0, 1, 2, 3], strides: [2, 1]}}
      - {id: dilated, X: [1, 5, 13, 12], W: [6, 5, 3, 3], attrs: {pads: [2, 3, 2, 3], dilations: [2, 3]}}
      - {id: same_upper, X: [1, 5, 8, 12], W: [6, 5, 3, 3], attrs: {auto_pad: SAME_UPPER, strides: [2, 2]}}
      - {id: same_lower, X: [1, 5, 8, 12], W: [6, 5, 2, 4], attrs: {auto_pad: SAME_LOWER}}
      - {id: patches, X: [1, 3, 16, 16], W: [6, 3, 4, 4], attrs: {strides: [4, 4]}}
      - {id: line, X: [2, 5, 19], W: [6, 5, 5], attrs: {pads: [4, 0]}}
      - {id: volume, X: [1, 5, 4, 5, 6], W: [6, 5, 3, 3, 3], attrs: {pads: [1, 1, 1, 1, 1, 1]}}
  let: {M: 6}
  inputs: &layer
    X: {shape: $X, dtype: $type, quant: auto}
    W: {shape: $W, dtype: $weights, const: true, quant: $steps}
    B: *bias
  attrs: $attrs
  outputs: *result

# The output's range is too small for its values, so both ends saturate.
- name: zero_points
  op: Conv
  tags: [quantised]
  sweep:
    zero:
      - {id: s8_lowest, type: int8, x: -128, y: -128}
      - {id: s8_none, type: int8, x: 0, y: 0}
      - {id: s8_highest, type: int8, x: 127, y: 127}
      - {id: u8_none, type: uint8, x: 0, y: 0}
      - {id: u8_middle, type: uint8, x: 128, y: 128}
      - {id: u8_highest, type: uint8, x: 255, y: 0}
  inputs:
    X: {shape: [1, 8, 6, 7], dtype: $type, quant: {scale: 0.02, zero_point: $x}}
    W: {shape: [9, 8, 3, 3], dtype: int8, const: true, quant: {scale: 0.002}}
    B: {shape: [9], const: true, quant: bias}
  attrs: {pads: [1, 1, 1, 1]}
  outputs: {Y: {dtype: $type, quant: {scale: 0.01, zero_point: $y}}}

- name: types
  op: Conv
  tags: [quantised]
  sweep:
    form:
      - {id: s16_data, type: int16, weights: int8, Y: {dtype: int16, quant: {scale: auto}}}
      - {id: u16_data, type: uint16, weights: int8, Y: {dtype: uint16, quant: auto}}
      - {id: s4_weights, type: int8, weights: int4, Y: {dtype: int8, quant: auto}}
      - {id: u8_to_s8, type: uint8, weights: int8, Y: {dtype: int8, quant: auto}}
      - {id: u8_to_float, type: uint8, weights: int8, Y: {dtype: float32}}
  inputs:
    X: {shape: [1, 9, 6, 7], dtype: $type, quant: auto}
    W: {shape: [17, 9, 3, 3], dtype: $weights, const: true, quant: {axis: 0}}
    B: {shape: [17], const: true, quant: bias}
  attrs: {pads: [1, 1, 1, 1]}
  outputs: {Y: $Y}

- name: models
  op: Conv
  tags: [quantised, model]
  sweep:
    scheme: [*s8_channel, *u8]
    layer:
      - {id: mobilenet_stem, X: [1, 3, 224, 224], W: [32, 3, 3, 3], M: 32, group: 1, s: 2, p: 1}
      - {id: mobilenet_depthwise, X: [1, 144, 56, 56], W: [144, 1, 3, 3], M: 144, group: 144, s: 2, p: 1}
      - {id: mobilenet_expand, X: [1, 32, 28, 28], W: [192, 32, 1, 1], M: 192, group: 1, s: 1, p: 0}
      - {id: mobilenet_project, X: [1, 960, 7, 7], W: [160, 960, 1, 1], M: 160, group: 1, s: 1, p: 0}
      - {id: resnet_stem, X: [1, 3, 112, 112], W: [64, 3, 7, 7], M: 64, group: 1, s: 2, p: 3}
      - {id: resnet_body, X: [1, 256, 14, 14], W: [256, 256, 3, 3], M: 256, group: 1, s: 1, p: 1}
      - {id: resnet_shortcut, X: [1, 256, 28, 28], W: [512, 256, 1, 1], M: 512, group: 1, s: 2, p: 0}
  inputs: *layer
  attrs: {group: $group, strides: [$s, $s], pads: [$p, $p, $p, $p]}
  outputs: *result

# ConvTranspose has its output channels on axis 1.
- name: transposed
  op: ConvTranspose
  tags: [quantised]
  sweep:
    scheme:
      - *s8
      - {id: s8_channel, type: int8, weights: int8, steps: {axis: 1}}
      - *u8
      - {id: u8s8_channel, type: uint8, weights: int8, steps: {axis: 1}}
    form:
      - {id: doubling, X: [1, 16, 5, 6], W: [16, 8, 2, 2], M: 8, attrs: {strides: [2, 2]}}
      - {id: overlapping, X: [2, 9, 5, 6], W: [9, 17, 4, 4], M: 17, attrs: {strides: [2, 2], pads: [1, 1, 1, 1]}}
      - {id: output_padding, X: [1, 8, 5, 6], W: [8, 3, 3, 3], M: 3,
         attrs: {strides: [2, 2], pads: [1, 1, 1, 1], output_padding: [1, 1]}}
      - {id: dilated, X: [1, 5, 5, 6], W: [5, 7, 3, 2], M: 7, attrs: {dilations: [2, 3]}}
      - {id: line, X: [1, 8, 11], W: [8, 4, 5], M: 4, attrs: {strides: [3]}}
  inputs: *layer
  attrs: $attrs
  outputs: *result

- name: transposed_groups
  op: ConvTranspose
  tags: [quantised]
  sweep:
    scheme: [*s8, *u8]
    form: [{id: depthwise, g: 16, W: [16, 1, 4, 4], M: 16}, {id: halves, g: 2, W: [16, 5, 4, 4], M: 10}]
  inputs:
    X: {shape: [1, 16, 5, 6], dtype: $type, quant: auto}
    W: {shape: $W, dtype: $weights, const: true, quant: $steps}
    B: *bias
  attrs: {group: $g, strides: [2, 2], pads: [1, 1, 1, 1]}
  outputs: *result
