# The layers of MobileNetV2 at width 1.0 on one 224 x 224 image, with batch normalisation folded into
# the weights. A shape that recurs is named after the first of the 17 blocks that has it.

- name: conv_relu6
  tags: [float]
  sweep:
    layer: &activated
      - {id: stem, C: 3, M: 32, H: 224, k: 3, s: 2, g: 1}
      - {id: block0.depthwise, C: 32, M: 32, H: 112, k: 3, s: 1, g: 32}
      - {id: block1.expand, C: 16, M: 96, H: 112, k: 1, s: 1, g: 1}
      - {id: block1.depthwise, C: 96, M: 96, H: 112, k: 3, s: 2, g: 96}
      - {id: block2.expand, C: 24, M: 144, H: 56, k: 1, s: 1, g: 1}
      - {id: block2.depthwise, C: 144, M: 144, H: 56, k: 3, s: 1, g: 144}
      - {id: block3.depthwise, C: 144, M: 144, H: 56, k: 3, s: 2, g: 144}
      - {id: block4.expand, C: 32, M: 192, H: 28, k: 1, s: 1, g: 1}
      - {id: block4.depthwise, C: 192, M: 192, H: 28, k: 3, s: 1, g: 192}
      - {id: block6.depthwise, C: 192, M: 192, H: 28, k: 3, s: 2, g: 192}
      - {id: block7.expand, C: 64, M: 384, H: 14, k: 1, s: 1, g: 1}
      - {id: block7.depthwise, C: 384, M: 384, H: 14, k: 3, s: 1, g: 384}
      - {id: block11.expand, C: 96, M: 576, H: 14, k: 1, s: 1, g: 1}
      - {id: block11.depthwise, C: 576, M: 576, H: 14, k: 3, s: 1, g: 576}
      - {id: block13.depthwise, C: 576, M: 576, H: 14, k: 3, s: 2, g: 576}
      - {id: block14.expand, C: 160, M: 960, H: 7, k: 1, s: 1, g: 1}
      - {id: block14.depthwise, C: 960, M: 960, H: 7, k: 3, s: 1, g: 960}
      - {id: head, C: 320, M: 1280, H: 7, k: 1, s: 1, g: 1}
  let: &derived {p: k / 2, D: C / g}
  inputs:
    X: {shape: [1, $C, $H, $H]}
    W: {shape: [$M, $D, $k, $k], const: true}
    B: {shape: [$M], const: true}
    low: {values: 0, const: true}
    high: {values: 6, const: true}
  nodes:
    - op: Conv
      inputs: [X, W, B]
      outputs: [T]
      attrs: &window {kernel_shape: [$k, $k], strides: [$s, $s], pads: [$p, $p, $p, $p], group: $g}
    - {op: Clip, inputs: [T, low, high], outputs: [Y]}

# A quantiser leaves ReLU6 to the range of the result: 255 steps of 6 / 255 from 0.
- name: conv_relu6_int8
  op: Conv
  tags: [quantised]
  sweep: {layer: *activated}
  let: *derived
  inputs:
    X: {shape: [1, $C, $H, $H], dtype: int8, quant: auto}
    W: {shape: [$M, $D, $k, $k], dtype: int8, const: true, quant: {axis: 0}}
    B: {shape: [$M], const: true, quant: bias}
  attrs: *window
  outputs: {Y: {dtype: int8, quant: {scale: 0.023529412, zero_point: -128}}}

- name: conv
  op: Conv
  tags: [float]
  sweep:
    layer: &linear
      - {id: block0.project, C: 32, M: 16, H: 112}
      - {id: block1.project, C: 96, M: 24, H: 56}
      - {id: block2.project, C: 144, M: 24, H: 56}
      - {id: block3.project, C: 144, M: 32, H: 28}
      - {id: block4.project, C: 192, M: 32, H: 28}
      - {id: block6.project, C: 192, M: 64, H: 14}
      - {id: block7.project, C: 384, M: 64, H: 14}
      - {id: block10.project, C: 384, M: 96, H: 14}
      - {id: block11.project, C: 576, M: 96, H: 14}
      - {id: block13.project, C: 576, M: 160, H: 7}
      - {id: block14.project, C: 960, M: 160, H: 7}
      - {id: block16.project, C: 960, M: 320, H: 7}
  inputs:
    X: {shape: [1, $C, $H, $H]}
    W: {shape: [$M, $C, 1, 1], const: true}
    B: {shape: [$M], const: true}
  attrs: {kernel_shape: [1, 1]}

- name: conv_int8
  op: Conv
  tags: [quantised]
  sweep: {layer: *linear}
  inputs:
    X: {shape: [1, $C, $H, $H], dtype: int8, quant: auto}
    W: {shape: [$M, $C, 1, 1], dtype: int8, const: true, quant: {axis: 0}}
    B: {shape: [$M], const: true, quant: bias}
  attrs: {kernel_shape: [1, 1]}
  outputs: {Y: {dtype: int8, quant: auto}}

- name: residual
  op: Add
  tags: [float]
  sweep:
    layer:
      - {id: block2, shape: [1, 24, 56, 56]}
      - {id: block4, shape: [1, 32, 28, 28]}
      - {id: block7, shape: [1, 64, 14, 14]}
      - {id: block11, shape: [1, 96, 14, 14]}
      - {id: block14, shape: [1, 160, 7, 7]}
  inputs: [{shape: $shape}, {shape: $shape}]

- name: head_pool
  op: GlobalAveragePool
  tags: [float]
  inputs: {X: {shape: [1, 1280, 7, 7]}}

- name: classifier
  op: Gemm
  tags: [float]
  inputs: {A: {shape: [1, 1280]}, B: {shape: [1000, 1280], const: true}, C: {shape: [1000], const: true}}
  attrs: {transB: 1}
