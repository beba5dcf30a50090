# The layers of ResNet-50 on one 224 x 224 image, with each stage's stride in its 3 x 3 convolution
# and batch normalisation folded into the weights. `stageN.in` is a stage's first block.

- name: conv
  op: Conv
  tags: [float]
  sweep:
    layer: &convolutions
      - {id: stem, C: 3, M: 64, H: 224, k: 7, s: 2}
      - {id: stage1.in.reduce, C: 64, M: 64, H: 56, k: 1, s: 1}
      - {id: stage1.reduce, C: 256, M: 64, H: 56, k: 1, s: 1}
      - {id: stage1.spatial, C: 64, M: 64, H: 56, k: 3, s: 1}
      - {id: stage1.expand, C: 64, M: 256, H: 56, k: 1, s: 1}
      - {id: stage2.in.reduce, C: 256, M: 128, H: 56, k: 1, s: 1}
      - {id: stage2.in.spatial, C: 128, M: 128, H: 56, k: 3, s: 2}
      - {id: stage2.in.shortcut, C: 256, M: 512, H: 56, k: 1, s: 2}
      - {id: stage2.reduce, C: 512, M: 128, H: 28, k: 1, s: 1}
      - {id: stage2.spatial, C: 128, M: 128, H: 28, k: 3, s: 1}
      - {id: stage2.expand, C: 128, M: 512, H: 28, k: 1, s: 1}
      - {id: stage3.in.reduce, C: 512, M: 256, H: 28, k: 1, s: 1}
      - {id: stage3.in.spatial, C: 256, M: 256, H: 28, k: 3, s: 2}
      - {id: stage3.in.shortcut, C: 512, M: 1024, H: 28, k: 1, s: 2}
      - {id: stage3.reduce, C: 1024, M: 256, H: 14, k: 1, s: 1}
      - {id: stage3.spatial, C: 256, M: 256, H: 14, k: 3, s: 1}
      - {id: stage3.expand, C: 256, M: 1024, H: 14, k: 1, s: 1}
      - {id: stage4.in.reduce, C: 1024, M: 512, H: 14, k: 1, s: 1}
      - {id: stage4.in.spatial, C: 512, M: 512, H: 14, k: 3, s: 2}
      - {id: stage4.in.shortcut, C: 1024, M: 2048, H: 14, k: 1, s: 2}
      - {id: stage4.reduce, C: 2048, M: 512, H: 7, k: 1, s: 1}
      - {id: stage4.spatial, C: 512, M: 512, H: 7, k: 3, s: 1}
      - {id: stage4.expand, C: 512, M: 2048, H: 7, k: 1, s: 1}
  let: {p: k / 2}
  inputs:
    X: {shape: [1, $C, $H, $H]}
    W: {shape: [$M, $C, $k, $k], const: true}
    B: {shape: [$M], const: true}
  attrs: &window {kernel_shape: [$k, $k], strides: [$s, $s], pads: [$p, $p, $p, $p]}

- name: conv_int8
  op: Conv
  tags: [quantised]
  sweep: {layer: *convolutions}
  let: {p: k / 2}
  inputs:
    X: {shape: [1, $C, $H, $H], dtype: int8, quant: auto}
    W: {shape: [$M, $C, $k, $k], dtype: int8, const: true, quant: {axis: 0}}
    B: {shape: [$M], const: true, quant: bias}
  attrs: *window
  outputs: {Y: {dtype: int8, quant: auto}}

- name: pool
  op: MaxPool
  tags: [float]
  inputs: {X: {shape: [1, 64, 112, 112]}}
  attrs: {kernel_shape: [3, 3], strides: [2, 2], pads: [1, 1, 1, 1]}

- name: residual
  tags: [float]
  sweep:
    layer:
      - {id: stage1, shape: [1, 256, 56, 56]}
      - {id: stage2, shape: [1, 512, 28, 28]}
      - {id: stage3, shape: [1, 1024, 14, 14]}
      - {id: stage4, shape: [1, 2048, 7, 7]}
  inputs: {A: {shape: $shape}, B: {shape: $shape}}
  nodes:
    - {op: Add, inputs: [A, B], outputs: [T]}
    - {op: Relu, inputs: [T], outputs: [Y]}

- name: head_pool
  op: GlobalAveragePool
  tags: [float]
  inputs: {X: {shape: [1, 2048, 7, 7]}}

- name: classifier
  op: Gemm
  tags: [float]
  inputs: {A: {shape: [1, 2048]}, B: {shape: [1000, 2048], const: true}, C: {shape: [1000], const: true}}
  attrs: {transB: 1}

- name: probabilities
  op: Softmax
  tags: [float]
  inputs: [{shape: [1, 1000]}]
