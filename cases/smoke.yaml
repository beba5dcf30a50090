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
