# A few small cases of each family, to see in seconds whether a device works at all.

- name: conv
  op: Conv
  sweep:
    type: [float32, float16, bfloat16]
    layer:
      - {id: pointwise, group: 1, W: [16, 8, 1, 1], pad: 0, stride: 1}
      - {id: dense, group: 1, W: [16, 8, 3, 3], pad: 1, stride: 1}
      - {id: strided, group: 1, W: [16, 8, 3, 3], pad: 1, stride: 2}
      - {id: depthwise, group: 8, W: [16, 1, 3, 3], pad: 1, stride: 1}
  inputs:
    X: {shape: [1, 8, 14, 13], dtype: $type}
    W: {shape: $W, const: true}
    B: {shape: [16], const: true}
  attrs: {group: $group, pads: [$pad, $pad, $pad, $pad], strides: [$stride, $stride]}

- name: conv_transpose
  op: ConvTranspose
  inputs:
    X: {shape: [1, 8, 7, 6]}
    W: {shape: [8, 4, 4, 4], const: true}
  attrs: {strides: [2, 2], pads: [1, 1, 1, 1]}

- name: dense
  op: Gemm
  sweep: {type: [float32, float16, bfloat16]}
  inputs:
    A: {shape: [5, 67], dtype: $type}
    B: {shape: [33, 67], const: true}
    C: {shape: [33], const: true}
  attrs: {transB: 1}

- name: matmul
  op: MatMul
  sweep: {B: [[32, 9], [4, 32, 9]]}
  inputs: {A: {shape: [4, 17, 32]}, B: {shape: $B}}

- name: pool
  op: $op
  sweep: {op: [MaxPool, AveragePool], type: [float32, float16]}
  inputs: {X: {shape: [1, 9, 12, 11], dtype: $type}}
  attrs: {kernel_shape: [3, 3], strides: [2, 2], pads: [1, 1, 1, 1]}

- name: global_pool
  op: GlobalAveragePool
  inputs: {X: {shape: [2, 17, 7, 7]}}

- name: batch_norm
  op: BatchNormalization
  inputs: [{shape: [2, 9, 5, 5]}, &each {shape: [9], const: true}, *each, *each, *each]

- name: layer_norm
  op: LayerNormalization
  inputs: {X: {shape: [2, 5, 64]}, Scale: {shape: [64], const: true}, B: {shape: [64], const: true}}

- name: softmax
  op: Softmax
  inputs: {input: {shape: [12, 37]}}

- name: activation
  op: $op
  sweep: {op: [Relu, LeakyRelu, Sigmoid, Tanh, HardSwish, Abs]}
  inputs: [{shape: [3, 67]}]

- name: arithmetic
  op: $op
  sweep: {op: [Add, Sub, Mul], B: [[2, 5, 19], [19]], type: [float32, float16, int32]}
  inputs: {A: {shape: [2, 5, 19], dtype: $type}, B: {shape: $B}}

- name: reduce
  op: $op
  sweep: {op: [ReduceSum, ReduceMean]}
  inputs: {data: {shape: [3, 17, 5, 4]}, axes: [2, 3]}

- name: by_hand
  op: Mul
  inputs: {A: {values: [1.5, -2, 0]}, B: {values: [4, 0.25, 7]}}
  outputs: {C: {expected: {values: [6, -0.5, 0]}}}

- name: reshape
  op: Reshape
  inputs: {data: {shape: [2, 5, 3, 4]}, shape: [0, -1]}

- name: transpose
  op: Transpose
  inputs: {data: {shape: [2, 17, 3, 5]}}
  attrs: {perm: [0, 2, 3, 1]}

- name: concat
  op: Concat
  inputs: [{shape: [2, 3, 4, 5]}, {shape: [2, 17, 4, 5]}]
  attrs: {axis: 1}

- name: slice
  op: Slice
  inputs: {data: {shape: [2, 9, 17]}, starts: [1, -12], ends: [8, 17], axes: [1, 2]}

- name: gather
  op: Gather
  inputs: {data: {shape: [11, 17]}, indices: {shape: [2, 3], dtype: int64}}

- name: pad
  op: Pad
  inputs: {data: {shape: [1, 3, 5, 7]}, pads: [0, 0, 1, 2, 0, 0, 0, 1]}

- name: resize
  op: Resize
  inputs: {X: {shape: [1, 3, 5, 7]}, scales: [1, 1, 2, 2]}
  attrs: {mode: linear}

- name: cast
  op: Cast
  inputs: {input: {shape: [3, 67]}}
  attrs: {to: float16}

# x86 CPUs without VNNI add pairs of products in 16 bits, and runtimes may halve the weights to make
# room. So here weights have 7 bits, and those of convolutions are even. nightly uses all 8.
- name: quantised_conv
  op: Conv
  tags: [quantised]
  sweep:
    type: [int8, uint8]
    layer:
      - {id: dense, C: 3, M: 4, group: 1, W: [4, 3, 3, 2], stride: 2}
      - {id: depthwise, C: 8, M: 8, group: 8, W: [8, 1, 3, 3], stride: 1}
  inputs: &quantised_conv
    X: {shape: [1, $C, 14, 13], dtype: $type, quant: auto}
    W:
      shape: $W
      dtype: int8
      const: true
      quant: {axis: 0}
      values: [16, -30, 32, -18, 38, 26, 58, 44, 32, 20, 56, 4, -60, 44, -4, 36, 58, -32,
               20, -56, 52, -42, -48, -16, -2, 48, -32, -14, 6, -50, 10, -32, -62, 30, -36, -10,
               -28, -40, 54, 48, 36, -14, -42, 34, 40, -54, -46, 16, 16, -6, -46, -46, -62, 62,
               48, -62, -36, 36, -36, 60, 62, -42, 48, -42, -26, -22, 60, -38, 6, 50, 24, 18]
    B: {shape: [$M], const: true, quant: bias}
  attrs: {group: $group, pads: [1, 1, 1, 1], strides: [$stride, $stride]}
  outputs: &quantised [{dtype: $type, quant: auto}]

- name: quantised_dense
  op: Gemm
  tags: [quantised]
  sweep: {type: [int8, uint8]}
  inputs:
    A: {shape: [5, 67], dtype: $type, quant: auto}
    B: {shape: [33, 67], dtype: int8, const: true, quant: {scale: auto}, data: {uniform: [-63, 63]}}
    C: {shape: [33], const: true, quant: bias}
  attrs: {transB: 1}
  outputs: *quantised

- name: quantised_arithmetic
  op: $op
  tags: [quantised]
  sweep: {op: [Add, Mul], type: [int8, uint8]}
  inputs: [&image {shape: [2, 9, 6, 7], dtype: $type, quant: auto}, *image]
  outputs: *quantised

- name: quantised_pool
  op: $op
  tags: [quantised]
  sweep: {op: [MaxPool, AveragePool], type: [int8, uint8]}
  inputs: {X: *image}
  attrs: {kernel_shape: [3, 3], strides: [2, 2]}
  outputs: {Y: {quant: {same_as: X}}}

- name: quantised_global_pool
  op: GlobalAveragePool
  tags: [quantised]
  sweep: {type: [int8]}
  inputs: [*image]
  outputs: *quantised

- name: quantised_probability
  op: $op
  tags: [quantised]
  sweep: {op: [Sigmoid, Softmax], type: [{id: int8, dtype: int8, zero: -128}, {id: uint8, dtype: uint8, zero: 0}]}
  inputs: [{shape: [40, 7], dtype: $dtype, quant: {scale: 0.02, zero_point: 70}}]
  outputs: [{dtype: $dtype, quant: {scale: 0.00390625, zero_point: $zero}}]

- name: quantised_pad
  op: Pad
  tags: [quantised]
  sweep: {type: [int8]}
  inputs: {data: *image, pads: [0, 0, 1, 2, 0, 0, 0, 1]}
  outputs: [{quant: {same_as: data}}]

- name: conv_add_relu
  inputs: {X: {shape: [1, 8, 7, 6]}, W: {shape: [16, 8, 3, 3], const: true}, R: {shape: [1, 16, 5, 4]}}
  nodes:
    - {op: Conv, inputs: [X, W], outputs: [T]}
    - {op: Add, inputs: [T, R], outputs: [U]}
    - {op: Relu, inputs: [U], outputs: [Y]}

- name: dense_clip
  inputs:
    A: {shape: [5, 67]}
    B: {shape: [67, 33], const: true}
    low: {values: 0, const: true}
    high: {values: 6, const: true}
  nodes:
    - {op: Gemm, inputs: [A, B], outputs: [T]}
    - {op: Clip, inputs: [T, low, high], outputs: [Y]}

- name: quantised_conv_relu
  tags: [quantised]
  sweep: {type: [int8], layer: [{id: pointwise, C: 8, M: 9, W: [9, 8, 1, 1]}]}
  inputs: *quantised_conv
  nodes:
    - {op: Conv, inputs: [X, W, B], outputs: [T]}
    - {op: Relu, inputs: [T], outputs: [Y]}
  outputs: {Y: {dtype: $type, quant: auto}}
