# Faults that `oprig hunt` found in oneDNN 2.6.3, each checked against the specification. The
# verdicts are model-labelled.

# A pool reads the full-sized operand of a binary post-op in the layout of its own result.
- name: AveragePool+Add/wrong-value/pads
  opset: 19
  inputs:
    X: {shape: [2, 2, 1, 1, 2], dtype: float32, values: [0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0]}
    B_2: {shape: [2, 2, 2, 2, 2], dtype: float32, values: [0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 1.0, 0.0]}
  nodes:
    - {op: AveragePool, inputs: [X], outputs: [out_0], attrs: {kernel_shape: [2, 2, 1], pads: [1, 1, 0, 1, 1, 0]}}
    - {op: Add, inputs: [out_0, B_2], outputs: [out_0_2]}
  outputs:
    out_0_2: {}
- name: AveragePool+Mul/wrong-value
  opset: 19
  inputs:
    X: {shape: [1, 2, 2], dtype: float32, values: [0.0, 0.0, 1.0, 0.0]}
    B_2: {shape: [2, 2], dtype: float32, values: [0.0, 0.0, 1.0, 0.0]}
  nodes:
    - {op: AveragePool, inputs: [X], outputs: [out_0], attrs: {kernel_shape: [1]}}
    - {op: Mul, inputs: [out_0, B_2], outputs: [out_0_2]}
  outputs:
    out_0_2: {}
- name: MaxPool+Add/wrong-value
  opset: 22
  inputs:
    X: {shape: [1, 2, 2], dtype: float32, values: [0.0, 0.0, 0.0, 0.0]}
    B_2: {shape: [2, 2], dtype: float32, values: [0.0, 0.0, 1.0, 0.0]}
  nodes:
    - {op: MaxPool, inputs: [X], outputs: [out_0], attrs: {kernel_shape: [1]}}
    - {op: Add, inputs: [out_0, B_2], outputs: [out_0_2]}
  outputs:
    out_0_2: {}

# Of two post-ops with one algorithm, the second gets the parameters of the first.
- name: Clip+HardSigmoid/wrong-value/quantised-uint8
  opset: 11
  inputs:
    out_0: {shape: [], dtype: uint8, values: 1, quant: {scale: 1.0, zero_point: 128}}
  nodes:
    - {op: Clip, inputs: [out_0], outputs: [out_0_2]}
    - {op: HardSigmoid, inputs: [out_0_2], outputs: [out_0_3]}
  outputs:
    out_0_3: {dtype: uint8, quant: {scale: 1.0, zero_point: 128}}
- name: "LeakyRelu+LeakyRelu/wrong-value/alpha,quantised-uint8"
  opset: 11
  inputs:
    X: {shape: [], dtype: uint8, values: 0, quant: {scale: 1.0, zero_point: 117}}
  nodes:
    - {op: LeakyRelu, inputs: [X], outputs: [out_0], attrs: {alpha: 1.0}}
    - {op: LeakyRelu, inputs: [out_0], outputs: [out_0_2]}
  outputs:
    out_0_2: {dtype: uint8, quant: {scale: 1.0, zero_point: 8}}
- name: "MatMul+HardSigmoid+Clip/wrong-value/const-max,max"
  opset: 13
  inputs:
    A: {shape: [1], dtype: float32, values: [0.0]}
    B: {shape: [1], dtype: float32, values: [0.0]}
    max_3: {shape: [], dtype: float32, const: true, values: 0.0}
  nodes:
    - {op: MatMul, inputs: [A, B], outputs: [out_0]}
    - {op: HardSigmoid, inputs: [out_0], outputs: [out_0_2]}
    - {op: Clip, inputs: [out_0_2, null, max_3], outputs: [out_0_3]}
  outputs:
    out_0_3: {}
- name: MatMul+LeakyRelu+Relu/wrong-value
  opset: 13
  inputs:
    A: {shape: [1], dtype: float32, values: [1.0]}
    B: {shape: [1], dtype: float32, values: [-1.0]}
  nodes:
    - {op: MatMul, inputs: [A, B], outputs: [out_0]}
    - {op: LeakyRelu, inputs: [out_0], outputs: [out_0_2]}
    - {op: Relu, inputs: [out_0_2], outputs: [out_0_3]}
  outputs:
    out_0_3: {}
- name: "ReduceMean+Clip+Clip/wrong-value/const-min,min"
  opset: 18
  inputs:
    data: {shape: [2], dtype: float32, values: [0.0, 0.0]}
    min_3: {shape: [], dtype: float32, const: true, values: 1.0}
  nodes:
    - {op: ReduceMean, inputs: [data], outputs: [out_0]}
    - {op: Clip, inputs: [out_0], outputs: [out_0_2]}
    - {op: Clip, inputs: [out_0_2, min_3], outputs: [out_0_3]}
  outputs:
    out_0_3: {}
- name: ReduceMin+LeakyRelu+Relu/gives-inf/inf
  opset: 13
  inputs:
    data: {shape: [2], dtype: float32, values: [0.0, -.inf]}
  nodes:
    - {op: ReduceMin, inputs: [data], outputs: [out_0]}
    - {op: LeakyRelu, inputs: [out_0], outputs: [out_0_2]}
    - {op: Relu, inputs: [out_0_2], outputs: [out_0_3]}
  outputs:
    out_0_3: {}
- name: "ReduceProd+Clip+HardSigmoid/wrong-value/alpha,empty"
  opset: 15
  inputs:
    data: {shape: [0], dtype: float32, values: []}
  nodes:
    - {op: ReduceProd, inputs: [data], outputs: [out_0]}
    - {op: Clip, inputs: [out_0], outputs: [out_0_2]}
    - {op: HardSigmoid, inputs: [out_0_2], outputs: [out_0_3], attrs: {alpha: 1.0}}
  outputs:
    out_0_3: {}
- name: ReduceSum+Clip+HardSigmoid/wrong-value
  opset: 13
  inputs:
    data: {shape: [2], dtype: float32, values: [0.0, 5.0]}
  nodes:
    - {op: ReduceSum, inputs: [data], outputs: [out_0]}
    - {op: Clip, inputs: [out_0], outputs: [out_0_2]}
    - {op: HardSigmoid, inputs: [out_0_2], outputs: [out_0_3]}
  outputs:
    out_0_3: {}
- name: ReduceSum+LeakyRelu+LeakyRelu/wrong-value/alpha
  opset: 13
  inputs:
    data: {shape: [2], dtype: float32, values: [0.0, -1.0]}
  nodes:
    - {op: ReduceSum, inputs: [data], outputs: [out_0]}
    - {op: LeakyRelu, inputs: [out_0], outputs: [out_0_2], attrs: {alpha: 1.0}}
    - {op: LeakyRelu, inputs: [out_0_2], outputs: [out_0_3]}
  outputs:
    out_0_3: {}

# A reorder that transposes tiles of 8 by 8 ignores the zero points if its scale is 1.
- name: DepthToSpace/wrong-value/quantised-uint8
  op: DepthToSpace
  opset: 13
  attrs: {blocksize: 8}
  inputs:
    input: {shape: [1, 64, 1, 8], dtype: uint8, data: {constant: 0}, quant: {scale: 1.0, zero_point: 1}}
- name: SpaceToDepth/wrong-value/quantised-uint8
  op: SpaceToDepth
  opset: 13
  attrs: {blocksize: 4}
  inputs:
    input: {shape: [1, 4, 20, 4], dtype: uint8, data: {constant: 0}, quant: {scale: 1.0, zero_point: 139}}
- name: Transpose/wrong-value/quantised-uint8
  op: Transpose
  opset: 21
  inputs:
    data: {shape: [8, 8], dtype: uint8, data: {constant: 0}, quant: {scale: 1.0, zero_point: 1}}

# A fused Relu of −Inf is NaN.
- name: "Conv+Relu/gives-nan/group,inf"
  opset: 11
  inputs:
    X: {shape: [1, 2, 1], dtype: float32, values: [-.inf, 0.0]}
    W: {shape: [2, 1, 1], dtype: float32, values: [1.0, 0.0]}
  nodes:
    - {op: Conv, inputs: [X, W], outputs: [out_0], attrs: {group: 2}}
    - {op: Relu, inputs: [out_0], outputs: [out_0_3]}
  outputs:
    out_0_3: {}
- name: ConvTranspose+Relu/gives-nan/inf
  opset: 23
  inputs:
    X: {shape: [1, 1, 1], dtype: float32, values: [-.inf]}
    W: {shape: [1, 1, 1], dtype: float32, values: [1.0]}
  nodes:
    - {op: ConvTranspose, inputs: [X, W], outputs: [out_0]}
    - {op: Relu, inputs: [out_0], outputs: [out_0_2]}
  outputs:
    out_0_2: {}
- name: "Gemm+Relu/gives-nan/C,inf"
  opset: 13
  inputs:
    A: {shape: [1, 1], dtype: float32, values: [-.inf]}
    B: {shape: [1, 2], dtype: float32, values: [1.0, 1.0]}
    C: {shape: [], dtype: float32, values: 0.0}
  nodes:
    - {op: Gemm, inputs: [A, B, C], outputs: [out_0]}
    - {op: Relu, inputs: [out_0], outputs: [out_0_2]}
  outputs:
    out_0_2: {}
- name: MatMul+Relu+Add/gives-nan/inf
  opset: 12
  inputs:
    A: {shape: [1, 1], dtype: float32, values: [.inf]}
    B: {shape: [1, 1], dtype: float32, values: [-1.0]}
    B_3: {shape: [1, 1], dtype: float32, values: [0.0]}
  nodes:
    - {op: MatMul, inputs: [A, B], outputs: [out_0]}
    - {op: Relu, inputs: [out_0], outputs: [out_0_2]}
    - {op: Add, inputs: [out_0_2, B_3], outputs: [out_0_3]}
  outputs:
    out_0_3: {}
- name: ReduceMean+Relu/gives-nan/inf
  opset: 11
  inputs:
    data: {shape: [2, 1], dtype: float32, values: [0.0, -.inf]}
  nodes:
    - {op: ReduceMean, inputs: [data], outputs: [out_0]}
    - {op: Relu, inputs: [out_0], outputs: [out_0_2]}
  outputs:
    out_0_2: {}
- name: ReduceMin+Relu/gives-nan/inf
  opset: 18
  inputs:
    data: {shape: [2, 1], dtype: float32, values: [0.0, -.inf]}
  nodes:
    - {op: ReduceMin, inputs: [data], outputs: [out_0]}
    - {op: Relu, inputs: [out_0], outputs: [out_0_2]}
  outputs:
    out_0_2: {}
- name: ReduceProd+Relu/gives-nan/inf
  opset: 13
  inputs:
    data: {shape: [2, 1], dtype: float32, values: [-.inf, 1.0]}
  nodes:
    - {op: ReduceProd, inputs: [data], outputs: [out_0]}
    - {op: Relu, inputs: [out_0], outputs: [out_0_2]}
  outputs:
    out_0_2: {}

# SIGFPE on a matrix product with no rows, if it has a bias, a scale or a post-op.
- name: Gemm+HardSigmoid/crash-sigfpe/empty
  opset: 11
  inputs:
    A: {shape: [0, 1], dtype: float32, values: []}
    B: {shape: [1, 1], dtype: float32, values: [0.0]}
  nodes:
    - {op: Gemm, inputs: [A, B], outputs: [out_0]}
    - {op: HardSigmoid, inputs: [out_0], outputs: [out_0_2]}
  outputs:
    out_0_2: {}
- name: "Gemm/crash-sigfpe/C,empty"
  op: Gemm
  opset: 13
  inputs:
    A: {shape: [0, 1], values: []}
    B: {shape: [1, 1], values: [0.0]}
    C: {shape: [], values: 0.0}
- name: "Gemm/crash-sigfpe/empty,quantised-int8"
  op: Gemm
  opset: 13
  inputs:
    A: {shape: [0, 1], dtype: int8, values: [], quant: {scale: 1.0, zero_point: 0}}
    B: {shape: [1, 1], dtype: int8, values: [0], quant: {scale: 1.0, zero_point: 0}}
- name: MatMul+Relu/crash-sigfpe/empty
  opset: 24
  inputs:
    out_0: {shape: [0, 1], dtype: float32, values: []}
    B_2: {shape: [1], dtype: float32, values: [0.0]}
  nodes:
    - {op: MatMul, inputs: [out_0, B_2], outputs: [out_0_2]}
    - {op: Relu, inputs: [out_0_2], outputs: [out_0_3]}
  outputs:
    out_0_3: {}
- name: MatMul+Sigmoid/crash-sigfpe/empty
  opset: 11
  inputs:
    out_0: {shape: [0, 1], dtype: float32, values: []}
    B_2: {shape: [1], dtype: float32, values: [0.0]}
  nodes:
    - {op: MatMul, inputs: [out_0, B_2], outputs: [out_0_2]}
    - {op: Sigmoid, inputs: [out_0_2], outputs: [out_0_3]}
  outputs:
    out_0_3: {}
- name: "MatMul/crash-sigfpe/empty,quantised-int8"
  op: MatMul
  opset: 13
  inputs:
    A: {shape: [0, 1], dtype: int8, values: [], quant: {scale: 1.0, zero_point: 0}}
    B: {shape: [1], dtype: int8, values: [0], quant: {scale: 1.0, zero_point: 0}}

# A maximum or a minimum stops at the greatest finite value.
- name: GlobalMaxPool/loses-inf/inf
  op: GlobalMaxPool
  opset: 22
  inputs:
    X: {shape: [1, 1, 1], values: [-.inf]}
- name: MaxPool/loses-inf/inf
  op: MaxPool
  opset: 22
  attrs: {kernel_shape: [1]}
  inputs:
    X: {shape: [1, 1, 1], values: [-.inf]}
- name: ReduceMax/loses-inf/empty
  op: ReduceMax
  opset: 20
  inputs:
    data: {shape: [0], values: []}
- name: ReduceMax/loses-inf/inf
  op: ReduceMax
  opset: 20
  inputs:
    data: {shape: [2], values: [-.inf, -.inf]}
- name: ReduceMin/loses-inf/empty
  op: ReduceMin
  opset: 20
  inputs:
    data: {shape: [0], values: []}
- name: ReduceMin/loses-inf/inf
  op: ReduceMin
  opset: 20
  inputs:
    data: {shape: [2], values: [.inf, .inf]}

# LRN overflows in a power that its formula does not have.
- name: LRN/wrong-value/large
  op: LRN
  opset: 13
  attrs: {size: 1}
  inputs:
    X: {shape: [1, 1, 1, 1], values: [9.0e+14]}

# The logarithm has an absolute error of some 1e-6.
- name: Log/wrong-value
  op: Log
  opset: 13
  inputs:
    input: {shape: [], values: 1.0}
- name: LogSoftmax/wrong-value
  op: LogSoftmax
  opset: 13
  inputs:
    input: {shape: [1], values: [0.0]}

# Softplus is negative on its tail.
- name: Softplus/wrong-value
  op: Softplus
  opset: 22
  inputs:
    X: {shape: [], values: -25.58}

# Without AVX512BW, a copy of bfloat16 loses subnormals.
- name: "Concat/wrong-value/bfloat16,tiny"
  op: Concat
  opset: 25
  attrs: {axis: 0}
  inputs:
    inputs:
      - {shape: [1], dtype: bfloat16, values: [1.1663108e-38]}
- name: "DepthToSpace/wrong-value/bfloat16,tiny"
  op: DepthToSpace
  opset: 13
  attrs: {blocksize: 1}
  inputs:
    input: {shape: [1, 1, 1, 1], dtype: bfloat16, values: [1.1663108e-38]}
- name: "Flatten/wrong-value/bfloat16,tiny"
  op: Flatten
  opset: 25
  inputs:
    input: {shape: [1], dtype: bfloat16, values: [9.1835e-41]}
- name: "Identity/wrong-value/bfloat16,tiny"
  op: Identity
  opset: 25
  inputs:
    input: {shape: [], dtype: bfloat16, values: 9.1835e-41}
- name: "Reshape/wrong-value/bfloat16,tiny"
  op: Reshape
  opset: 25
  inputs:
    data: {shape: [], dtype: bfloat16, values: 1.1663108e-38}
    shape: []
- name: "Slice/wrong-value/bfloat16,tiny"
  op: Slice
  opset: 13
  inputs:
    data: {shape: [1], dtype: bfloat16, values: [1.1663108e-38]}
    starts: [0]
    ends: [1]
- name: "Split/wrong-value/bfloat16,num_outputs,tiny"
  op: Split
  opset: 18
  attrs: {num_outputs: 1}
  inputs:
    input: {shape: [1], dtype: bfloat16, values: [1.1663108e-38]}
  outputs: 1
- name: "Split/wrong-value/bfloat16,split,tiny"
  op: Split
  opset: 18
  inputs:
    input: {shape: [1], dtype: bfloat16, values: [1.1663108e-38]}
    split: [1]
  outputs: 1
- name: "Split/wrong-value/bfloat16,tiny"
  op: Split
  opset: 13
  inputs:
    input: {shape: [1], dtype: bfloat16, values: [1.1663108e-38]}
  outputs: 1
- name: "Squeeze/wrong-value/bfloat16,tiny"
  op: Squeeze
  opset: 25
  inputs:
    data: {shape: [], dtype: bfloat16, values: 9.1835e-41}
- name: "Transpose/wrong-value/bfloat16,tiny"
  op: Transpose
  opset: 25
  inputs:
    data: {shape: [], dtype: bfloat16, values: 9.1835e-41}
- name: "Unsqueeze/wrong-value/bfloat16,tiny"
  op: Unsqueeze
  opset: 25
  inputs:
    data: {shape: [], dtype: bfloat16, values: 1.1663108e-38}
    axes: [0]

# Without VNNI, pairs of products of bytes saturate in 16 bits.
- name: "Conv/wrong-value/quantised-int8,quantised-uint8"
  op: Conv
  opset: 22
  inputs:
    X: {shape: [1, 2, 1], dtype: uint8, values: [250, 200], quant: {scale: 1.0, zero_point: 0}}
    W: {shape: [1, 2, 1], dtype: int8, values: [-100, -50], quant: {scale: 1.0, zero_point: 0}}
- name: Gemm/wrong-value/quantised-int8
  op: Gemm
  opset: 13
  inputs:
    A: {shape: [1, 2], dtype: int8, values: [100, 80], quant: {scale: 1.0, zero_point: 0}}
    B: {shape: [2, 1], dtype: int8, values: [-80, -100], quant: {scale: 1.0, zero_point: 0}}
- name: "Gemm/wrong-value/quantised-int8,quantised-uint8"
  op: Gemm
  opset: 13
  inputs:
    A: {shape: [1, 2], dtype: uint8, values: [70, 230], quant: {scale: 1.0, zero_point: 0}}
    B: {shape: [2, 1], dtype: int8, values: [100, 120], quant: {scale: 1.0, zero_point: 0}}
- name: MatMul/wrong-value/quantised-int8
  op: MatMul
  opset: 13
  inputs:
    A: {shape: [2], dtype: int8, values: [0, 125], quant: {scale: 1.0, zero_point: 0}}
    B: {shape: [2], dtype: int8, values: [120, 70], quant: {scale: 1.0, zero_point: 0}}
- name: "MatMul/wrong-value/quantised-int8,quantised-uint8"
  op: MatMul
  opset: 13
  inputs:
    A: {shape: [2], dtype: uint8, values: [10, 255], quant: {scale: 1.0, zero_point: 0}}
    B: {shape: [2], dtype: int8, values: [127, 127], quant: {scale: 1.0, zero_point: 0}}

# Without VNNI, a convolution of int8 data halves and rounds its weights.
- name: Conv/wrong-value/quantised-int8
  op: Conv
  opset: 22
  inputs:
    X: {shape: [1, 1, 1], dtype: int8, values: [1], quant: {scale: 1.0, zero_point: 0}}
    W: {shape: [1, 1, 1], dtype: int8, values: [1], quant: {scale: 1.0, zero_point: 0}}
- name: ConvTranspose/wrong-value/quantised-int8
  op: ConvTranspose
  opset: 22
  inputs:
    X: {shape: [1, 1, 1], dtype: int8, values: [1], quant: {scale: 1.0, zero_point: 0}}
    W: {shape: [1, 1, 1], dtype: int8, values: [1], quant: {scale: 1.0, zero_point: 0}}
