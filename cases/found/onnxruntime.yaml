# Faults that `oprig hunt` found in ONNX Runtime 1.24.2, each checked against the specification.
# The verdicts are model-labelled.

# QLinearAdd and QLinearMul saturate at the wrong end where a result is beyond int32.
- name: Add/wrong-value/quantised-uint8
  op: Add
  opset: 23
  inputs:
    A: {shape: [], dtype: uint8, values: 1, quant: {scale: 1.3262569e+16, zero_point: 0}}
    B: {shape: [], dtype: uint8, values: 0, quant: {scale: 1.0, zero_point: 0}}
  outputs:
    C: {dtype: uint8, quant: {scale: 1.0, zero_point: 0}}

# At opset 20 a float16 AffineGrid goes through ONNX's function body, which fails on a batch of 1 and on empty axes.
- name: AffineGrid/error-axis-is-not-in-valid-range
  op: AffineGrid
  opset: 20
  inputs:
    theta: {shape: [1, 2, 3], dtype: float16, values: [0.0, 0.0, 0.0, 0.0, 0.0, 0.0]}
    size: [1, 0, 0, 0]
- name: AffineGrid/wrong-shape/float16
  op: AffineGrid
  opset: 20
  inputs:
    theta: {shape: [1, 3, 4], dtype: float16, values: [0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0]}
    size: [1, 0, 0, 0, 1]

# With an empty input, a negative axis is not reduced.
- name: "ArgMax/wrong-shape/empty,negative-axis"
  op: ArgMax
  opset: 13
  attrs: {axis: -2}
  inputs:
    data: {shape: [2, 0], values: []}
- name: "ArgMin/wrong-shape/empty,negative-axis"
  op: ArgMin
  opset: 13
  attrs: {axis: -2}
  inputs:
    data: {shape: [2, 0], values: []}
- name: "ReduceL1/wrong-shape/empty,negative-axes"
  op: ReduceL1
  opset: 18
  inputs:
    data: {shape: [0, 2], values: []}
    axes: [-1]
- name: "ReduceL2/wrong-shape/empty,negative-axes"
  op: ReduceL2
  opset: 18
  inputs:
    data: {shape: [0], values: []}
    axes: [-1]
- name: "ReduceLogSum/wrong-shape/empty,negative-axes"
  op: ReduceLogSum
  opset: 18
  inputs:
    data: {shape: [0], values: []}
    axes: [-1]
- name: "ReduceLogSumExp/wrong-shape/empty,negative-axes"
  op: ReduceLogSumExp
  opset: 18
  inputs:
    data: {shape: [0], values: []}
    axes: [-1]
- name: "ReduceMax/wrong-shape/empty,negative-axes"
  op: ReduceMax
  opset: 20
  inputs:
    data: {shape: [0, 2], values: []}
    axes: [-1]
- name: "ReduceMean/wrong-shape/empty,negative-axes"
  op: ReduceMean
  opset: 18
  inputs:
    data: {shape: [2, 0], values: []}
    axes: [-2]
- name: "ReduceMin/wrong-shape/empty,negative-axes"
  op: ReduceMin
  opset: 20
  inputs:
    data: {shape: [0], values: []}
    axes: [-1]
- name: "ReduceProd/wrong-shape/empty,negative-axes"
  op: ReduceProd
  opset: 18
  inputs:
    data: {shape: [0], values: []}
    axes: [-1]
- name: "ReduceSum/wrong-shape/empty,negative-axes"
  op: ReduceSum
  opset: 14
  inputs:
    data: {shape: [0], values: []}
    axes: [-1]
- name: "ReduceSumSquare/wrong-shape/empty,negative-axes"
  op: ReduceSumSquare
  opset: 18
  inputs:
    data: {shape: [0], values: []}
    axes: [-1]

# With an empty input, noop_with_empty_axes is ignored.
- name: "ReduceL1/wrong-shape/empty,noop_with_empty_axes=1"
  op: ReduceL1
  opset: 18
  attrs: {noop_with_empty_axes: 1}
  inputs:
    data: {shape: [0], values: []}
- name: "ReduceL2/wrong-shape/empty,noop_with_empty_axes=1"
  op: ReduceL2
  opset: 18
  attrs: {noop_with_empty_axes: 1}
  inputs:
    data: {shape: [0], values: []}
- name: "ReduceLogSum/wrong-shape/empty,noop_with_empty_axes=1"
  op: ReduceLogSum
  opset: 18
  attrs: {noop_with_empty_axes: 1}
  inputs:
    data: {shape: [0], values: []}
- name: "ReduceLogSumExp/wrong-shape/empty,noop_with_empty_axes=1"
  op: ReduceLogSumExp
  opset: 18
  attrs: {noop_with_empty_axes: 1}
  inputs:
    data: {shape: [0], values: []}
- name: "ReduceMax/wrong-shape/empty,noop_with_empty_axes=1"
  op: ReduceMax
  opset: 20
  attrs: {noop_with_empty_axes: 1}
  inputs:
    data: {shape: [0], values: []}
- name: "ReduceMean/wrong-shape/empty,noop_with_empty_axes=1"
  op: ReduceMean
  opset: 18
  attrs: {noop_with_empty_axes: 1}
  inputs:
    data: {shape: [0], values: []}
- name: "ReduceMin/wrong-shape/empty,noop_with_empty_axes=1"
  op: ReduceMin
  opset: 20
  attrs: {noop_with_empty_axes: 1}
  inputs:
    data: {shape: [0], values: []}
- name: "ReduceProd/wrong-shape/empty,noop_with_empty_axes=1"
  op: ReduceProd
  opset: 18
  attrs: {noop_with_empty_axes: 1}
  inputs:
    data: {shape: [0], values: []}
- name: "ReduceSum/wrong-shape/empty,noop_with_empty_axes=1"
  op: ReduceSum
  opset: 13
  attrs: {noop_with_empty_axes: 1}
  inputs:
    data: {shape: [0], values: []}
- name: "ReduceSumSquare/wrong-shape/empty,noop_with_empty_axes=1"
  op: ReduceSumSquare
  opset: 18
  attrs: {noop_with_empty_axes: 1}
  inputs:
    data: {shape: [0], values: []}

# SIGSEGV on an empty float16 input.
- name: "ReduceL1/crash-sigsegv/empty,float16,from-18"
  op: ReduceL1
  opset: 18
  inputs:
    data: {shape: [0], dtype: float16, values: []}
- name: "ReduceLogSum/crash-sigsegv/empty,float16,from-18"
  op: ReduceLogSum
  opset: 18
  inputs:
    data: {shape: [0], dtype: float16, values: []}
- name: "ReduceLogSumExp/crash-sigsegv/empty,float16,from-18"
  op: ReduceLogSumExp
  opset: 18
  inputs:
    data: {shape: [0], dtype: float16, values: []}
- name: "InstanceNormalization/crash-sigsegv/empty,float16"
  op: InstanceNormalization
  opset: 22
  inputs:
    input: {shape: [1, 1, 0], dtype: float16, values: []}
    scale: {shape: [1], dtype: float16, values: [0.0]}
    B: {shape: [1], dtype: float16, values: [0.0]}

# The maximum or minimum of no integers is 0, and not the end of the type.
- name: "ReduceMax/wrong-value/empty,int64"
  op: ReduceMax
  opset: 20
  inputs:
    data: {shape: [0], dtype: int64, values: []}
- name: "ReduceMin/wrong-value/empty,int64"
  op: ReduceMin
  opset: 20
  inputs:
    data: {shape: [0], dtype: int64, values: []}

# The fusion puts a quantised reduction on bytes in an opset that has none for them.
- name: ReduceMax/error-operator-reducemax-in-node-is-invalid
  op: ReduceMax
  opset: 11
  inputs:
    data: {shape: [], dtype: uint8, values: 0, quant: {scale: 1.0, zero_point: 0}}
  outputs:
    reduced: {dtype: uint8, quant: {scale: 1.0, zero_point: 0}}
- name: ReduceMin/error-operator-reducemin-in-node-is-invalid
  op: ReduceMin
  opset: 11
  inputs:
    data: {shape: [], dtype: uint8, values: 0, quant: {scale: 1.0, zero_point: 0}}
  outputs:
    reduced: {dtype: uint8, quant: {scale: 1.0, zero_point: 0}}

# Over all axes, an infinite maximum is subtracted from itself.
- name: ReduceLogSumExp/gives-nan/inf
  op: ReduceLogSumExp
  opset: 18
  inputs:
    data: {shape: [1], values: [.inf]}

# Each exponential is truncated to an integer, and x - max overflows.
- name: HannWindow+ReduceLogSumExp/wrong-value/output_datatype=int64
  opset: 17
  inputs:
    size: 8
  nodes:
    - {op: HannWindow, inputs: [size], outputs: [out_0], attrs: {output_datatype: int64}}
    - {op: ReduceLogSumExp, inputs: [out_0], outputs: [out_0_2]}
  outputs:
    out_0_2: {}
- name: ReduceLogSumExp/wrong-value/int64
  op: ReduceLogSumExp
  opset: 18
  inputs:
    data: {shape: [2, 7], dtype: int64, values: [6, 0, 0, 11, 9, 7, 0, 10, 8, 6, 0, 0, 11, 9]}

# With no kernel for the type it expands ONNX's function body, which does not take that type.
- name: ReduceLogSum/error-operator-log-in-node-is-invalid
  op: ReduceLogSum
  opset: 22
  inputs:
    data: {shape: [], dtype: uint64, values: 1}
- name: Clip/error-operator-where-in-node-is-invalid
  op: Clip
  opset: 13
  inputs:
    input: {shape: [], dtype: bfloat16, values: 0.0}
    min: {shape: [], dtype: bfloat16, values: 0.0}
- name: SoftmaxCrossEntropyLoss/error-operator-negativeloglikelihoodloss-in-node-is-invalid
  op: SoftmaxCrossEntropyLoss
  opset: 13
  inputs:
    scores: {shape: [1, 1], dtype: bfloat16, values: [0.0]}
    labels: {shape: [1], dtype: int64, values: [0]}

# With no kernel for the types it expands ONNX's function body, which mixes two of them.
- name: CenterCropPad/error-types-tensor-and-tensor-in-node
  op: CenterCropPad
  opset: 18
  inputs:
    input_data: {shape: [], values: 0.0}
    shape: {shape: [0], dtype: int32, values: []}
- name: MeanVarianceNormalization/error-types-tensor-and-tensor-in-node
  op: MeanVarianceNormalization
  opset: 13
  inputs:
    X: {shape: [1, 1, 1, 2], dtype: float16, values: [0.0, 1.0]}
- name: RMSNormalization/error-types-tensor-and-tensor-in-node
  op: RMSNormalization
  opset: 23
  inputs:
    X: {shape: [1], values: [0.0]}
    scale: {shape: [], dtype: float16, values: 0.0}
- name: Attention/error-types-tensor-and-tensor-in-node
  op: Attention
  opset: 24
  inputs:
    Q: {shape: [1, 1, 1, 1], values: [0.0]}
    K: {shape: [1, 1, 1, 1], values: [0.0]}
    V: {shape: [1, 1, 1, 1], dtype: float16, values: [0.0]}

# An empty axis ends in SIGFPE or SIGSEGV.
- name: Attention/crash-sigfpe/empty
  op: Attention
  opset: 24
  inputs:
    Q: {shape: [1, 0, 1, 1], values: []}
    K: {shape: [1, 0, 1, 1], values: []}
    V: {shape: [1, 0, 1, 1], values: []}
- name: DFT/crash-sigfpe/empty
  op: DFT
  opset: 21
  inputs:
    input: {shape: [0, 1], values: []}
- name: Einsum/crash-sigfpe/empty
  op: Einsum
  opset: 12
  attrs: {equation: "ij->ji"}
  inputs:
    Inputs:
      - {shape: [2, 0], values: []}
- name: LpNormalization/crash-sigfpe/empty
  op: LpNormalization
  opset: 11
  inputs:
    input: {shape: [0], values: []}
- name: "QuantizeLinear/crash-sigfpe/block_size,empty"
  op: QuantizeLinear
  opset: 25
  attrs: {axis: 0, block_size: 1}
  inputs:
    x: {shape: [0], values: []}
    y_scale: {shape: [0], values: []}
- name: RotaryEmbedding/crash-sigfpe/empty
  op: RotaryEmbedding
  opset: 23
  inputs:
    X: {shape: [1, 0, 1, 0], values: []}
    cos_cache: {shape: [1, 1, 0], values: []}
    sin_cache: {shape: [1, 1, 0], values: []}
- name: "MatMulInteger/crash-sigfpe/b_zero_point,empty"
  op: MatMulInteger
  opset: 11
  inputs:
    A: {shape: [0], dtype: uint8, values: []}
    B: {shape: [0, 1], dtype: uint8, values: []}
    b_zero_point: {shape: [1, 1], dtype: uint8, values: [0]}
- name: TopK/crash-sigfpe/empty
  op: TopK
  opset: 24
  inputs:
    X: {shape: [0, 1], values: []}
    K: [1]
  outputs: 2
- name: OneHot/crash-sigfpe/empty
  op: OneHot
  opset: 11
  inputs:
    indices: {shape: [0], values: []}
    depth: [1.0]
    values: {shape: [2], values: [0.0, 0.0]}
- name: QLinearMatMul/crash-sigfpe/empty
  op: QLinearMatMul
  opset: 21
  inputs:
    a: {shape: [0], dtype: uint8, values: []}
    a_scale: {shape: [], values: 1.0}
    a_zero_point: {shape: [], dtype: uint8, values: 0}
    b: {shape: [0, 1], dtype: uint8, values: []}
    b_scale: {shape: [1, 1], values: [1.0]}
    b_zero_point: {shape: [1, 1], dtype: uint8, values: [0]}
    y_scale: {shape: [], values: 1.0}
    y_zero_point: {shape: [], dtype: uint8, values: 0}
- name: "QuantizeLinear/crash-sigsegv/block_size,empty"
  op: QuantizeLinear
  opset: 25
  attrs: {block_size: 1}
  inputs:
    x: {shape: [1, 1, 0], values: []}
    y_scale: {shape: [1, 1, 0], values: []}
- name: "RotaryEmbedding/crash-sigfpe/empty,position_ids"
  op: RotaryEmbedding
  opset: 23
  inputs:
    X: {shape: [1, 0, 0, 0], values: []}
    cos_cache: {shape: [1, 0], values: []}
    sin_cache: {shape: [1, 0], values: []}
    position_ids: {shape: [1, 0], dtype: int64, values: []}
- name: "InstanceNormalization/crash-sigsegv/empty,quantised-uint8"
  op: InstanceNormalization
  opset: 22
  inputs:
    input: {shape: [1, 1, 0], dtype: uint8, values: [], quant: {scale: 1.0, zero_point: 0}}
    scale: {shape: [1], values: [0.0]}
    B: {shape: [1], values: [0.0]}
- name: "QLinearMatMul/crash-sigfpe/b=int8,empty,int8,y_zero_point=int8"
  op: QLinearMatMul
  opset: 17
  inputs:
    a: {shape: [0], dtype: int8, values: []}
    a_scale: {shape: [], values: 1.0}
    a_zero_point: {shape: [], dtype: int8, values: 0}
    b: {shape: [0, 1], dtype: int8, values: []}
    b_scale: {shape: [1, 1], values: [1.0]}
    b_zero_point: {shape: [1, 1], dtype: int8, values: [0]}
    y_scale: {shape: [], values: 1.0}
    y_zero_point: {shape: [], dtype: int8, values: 4}

# SIGSEGV on an empty operand.
- name: Einsum/crash-sigsegv/empty
  op: Einsum
  opset: 12
  attrs: {equation: ",...i->..."}
  inputs:
    Inputs:
      - {shape: [], values: 0.0}
      - {shape: [1, 0], values: []}

# SIGABRT on empty slices.
- name: Unique/crash-sigabrt/empty
  op: Unique
  opset: 11
  attrs: {axis: 0}
  inputs:
    X: {shape: [1, 0], values: []}

# An empty dimension gives a crash, or results that are not written.
- name: "RNN/crash-sigsegv/Y_h,empty,hidden_size"
  op: RNN
  opset: 22
  attrs: {hidden_size: 1}
  inputs:
    X: {shape: [0, 1, 1], values: []}
    W: {shape: [1, 1, 1], values: [0.0]}
    R: {shape: [1, 1, 1], values: [0.0]}
  outputs: 2
- name: "GRU/crash-sigabrt/empty,hidden_size"
  op: GRU
  opset: 22
  attrs: {hidden_size: 1}
  inputs:
    X: {shape: [1, 1, 0], values: []}
    W: {shape: [1, 3, 0], values: []}
    R: {shape: [1, 3, 1], values: [0.0, 0.0, 0.0]}
- name: "LSTM/gives-nan/empty,float16,hidden_size"
  op: LSTM
  opset: 22
  attrs: {hidden_size: 1}
  inputs:
    X: {shape: [1, 1, 0], dtype: float16, values: []}
    W: {shape: [1, 4, 0], dtype: float16, values: []}
    R: {shape: [1, 4, 1], dtype: float16, values: [0.0, 0.0, 0.0, 0.0]}
- name: "LSTM/crash-sigabrt/empty,hidden_size"
  op: LSTM
  opset: 23
  attrs: {hidden_size: 1}
  inputs:
    X: {shape: [1, 0, 1], values: []}
    W: {shape: [1, 4, 1], values: [0.0, 0.0, 0.0, 0.0]}
    R: {shape: [1, 4, 1], values: [0.0, 0.0, 0.0, 0.0]}

# With no channels it writes past a buffer.
- name: LRN/error-bytes-past-the-end-of-tensor
  op: LRN
  opset: 13
  attrs: {size: 1}
  inputs:
    X: {shape: [1, 0, 1, 1], values: []}

# It refuses an empty dimension.
- name: Attention/error-batch-size-must-be-greater-than
  op: Attention
  opset: 24
  attrs: {kv_num_heads: 1, q_num_heads: 1}
  inputs:
    Q: {shape: [0, 1, 1], values: []}
    K: {shape: [0, 1, 1], values: []}
    V: {shape: [0, 1, 1], values: []}
- name: AveragePool/error-shape-only-can-be-zero-got
  op: AveragePool
  opset: 22
  attrs: {kernel_shape: [1]}
  inputs:
    X: {shape: [1, 1, 0], values: []}
- name: GlobalAveragePool/error-shape-only-can-be-zero-got
  op: GlobalAveragePool
  opset: 22
  inputs:
    X: {shape: [1, 0, 1], values: []}
- name: GlobalLpPool/error-shape-only-can-be-zero-got
  op: GlobalLpPool
  opset: 11
  inputs:
    X: {shape: [1, 0, 1], values: []}
- name: GlobalMaxPool/error-shape-only-can-be-zero-got
  op: GlobalMaxPool
  opset: 22
  inputs:
    X: {shape: [1, 0, 1], values: []}
- name: LpPool/error-shape-only-can-be-zero-got
  op: LpPool
  opset: 22
  attrs: {kernel_shape: [1]}
  inputs:
    X: {shape: [1, 0, 1], values: []}
- name: MaxPool/error-shape-only-can-be-zero-got
  op: MaxPool
  opset: 22
  attrs: {kernel_shape: [1]}
  inputs:
    X: {shape: [1, 0, 1], values: []}
- name: Split/error-size-of-dimension-being-split-is
  op: Split
  opset: 18
  attrs: {num_outputs: 1}
  inputs:
    input: {shape: [0], values: []}
  outputs: 1
- name: TfIdfVectorizer/error-must-have-either-or-dimensions-with
  op: TfIdfVectorizer
  opset: 11
  attrs: {max_gram_length: 1, max_skip_count: 0, min_gram_length: 1, mode: TF, ngram_counts: [0, 1], ngram_indexes: [0, 0, 0], pool_int64s: [0, 0, 0, 0, 0]}
  inputs:
    X: {shape: [0, 1], dtype: int64, values: []}
- name: ConvTranspose/error-dim_size-was-false-invalid-input-shape
  op: ConvTranspose
  opset: 22
  inputs:
    X: {shape: [1, 1, 0], values: []}
    W: {shape: [1, 1, 1], values: [0.0]}
- name: LayerNormalization/error-axis-must-be-at-least-got
  op: LayerNormalization
  opset: 17
  inputs:
    X: {shape: [0], values: []}
    Scale: {shape: [], values: 0.0}
- name: RMSNormalization/error-axis-must-be-at-least-got
  op: RMSNormalization
  opset: 23
  inputs:
    X: {shape: [0], values: []}
    scale: {shape: [], values: 0.0}

# ONNX's function body fails on an empty dimension.
- name: GroupNormalization/error-requested-shape-input-shape-requested-shape
  op: GroupNormalization
  opset: 21
  attrs: {num_groups: 1}
  inputs:
    X: {shape: [1, 0, 1], values: []}
    scale: {shape: [0], values: []}
    bias: {shape: [0], values: []}
- name: ReduceL1/error-size-in-shapes-in-the-model
  op: ReduceL1
  opset: 18
  attrs: {noop_with_empty_axes: 1}
  inputs:
    data: {shape: [0], dtype: float16, values: []}
    axes: []
- name: ReduceL2/error-size-in-shapes-in-the-model
  op: ReduceL2
  opset: 18
  attrs: {noop_with_empty_axes: 1}
  inputs:
    data: {shape: [0], dtype: float16, values: []}
    axes: []
- name: SoftmaxCrossEntropyLoss/error-shapeinferenceerror-invalid-target-shape-product-of
  op: SoftmaxCrossEntropyLoss
  opset: 13
  attrs: {reduction: none}
  inputs:
    scores: {shape: [0, 1], values: []}
    labels: {shape: [0], dtype: int64, values: []}
- name: NegativeLogLikelihoodLoss/error-of-range-value-in-index-tensor
  op: NegativeLogLikelihoodLoss
  opset: 22
  attrs: {ignore_index: -100, reduction: none}
  inputs:
    input: {shape: [1, 0], values: []}
    target: {shape: [1], dtype: int64, values: [-100]}
- name: GroupNormalization/error-can-broadcast-by-or-is-invalid
  op: GroupNormalization
  opset: 21
  attrs: {num_groups: 2}
  inputs:
    X: {shape: [1, 0, 0, 1], values: []}
    scale: {shape: [0], values: []}
    bias: {shape: [0], values: []}

# It refuses a window that leaves an empty result.
- name: Conv/error-name-status-message-invalid-input-shape
  op: Conv
  opset: 22
  inputs:
    X: {shape: [1, 1, 1], values: [0.0]}
    W: {shape: [1, 1, 2], values: [0.0, 0.0]}
- name: ConvInteger/error-name-status-message-invalid-input-shape
  op: ConvInteger
  opset: 11
  inputs:
    x: {shape: [1, 1, 1], dtype: uint8, values: [0]}
    w: {shape: [1, 1, 2], dtype: uint8, values: [0, 0]}
- name: QLinearConv/error-name-status-message-invalid-input-shape
  op: QLinearConv
  opset: 11
  inputs:
    x: {shape: [1, 1, 1], dtype: int8, values: [0]}
    x_scale: {shape: [], values: 0.0}
    x_zero_point: {shape: [], dtype: int8, values: 0}
    w: {shape: [1, 1, 2], dtype: int8, values: [0, 0]}
    w_scale: {shape: [], values: 0.0}
    w_zero_point: {shape: [], dtype: int8, values: 0}
    y_scale: {shape: [], values: 0.0}
    y_zero_point: {shape: [], dtype: int8, values: 0}

# With no terms to sum, the result is not written.
- name: Conv/wrong-value/empty
  op: Conv
  opset: 22
  inputs:
    X: {shape: [1, 0, 1], values: []}
    W: {shape: [1, 0, 1], values: []}
- name: ConvInteger/wrong-value/empty
  op: ConvInteger
  opset: 11
  inputs:
    x: {shape: [1, 0, 1], dtype: uint8, values: []}
    w: {shape: [1, 0, 1], dtype: uint8, values: []}
- name: MatMul/wrong-value/empty
  op: MatMul
  opset: 13
  inputs:
    A: {shape: [0], values: []}
    B: {shape: [2, 0, 1], values: []}
- name: MatMulInteger/wrong-value/empty
  op: MatMulInteger
  opset: 17
  inputs:
    A: {shape: [0], dtype: uint8, values: []}
    B: {shape: [0], dtype: uint8, values: []}
- name: QLinearConv/wrong-value/empty
  op: QLinearConv
  opset: 11
  inputs:
    x: {shape: [1, 0, 1], dtype: uint8, values: []}
    x_scale: {shape: [], values: 1.0}
    x_zero_point: {shape: [], dtype: uint8, values: 0}
    w: {shape: [1, 0, 1], dtype: uint8, values: []}
    w_scale: {shape: [], values: 1.0}
    w_zero_point: {shape: [], dtype: uint8, values: 0}
    y_scale: {shape: [], values: 1.0}
    y_zero_point: {shape: [], dtype: uint8, values: 2}
- name: QLinearMatMul/wrong-value/empty
  op: QLinearMatMul
  opset: 21
  inputs:
    a: {shape: [0], dtype: uint8, values: []}
    a_scale: {shape: [], values: 1.0}
    a_zero_point: {shape: [], dtype: uint8, values: 0}
    b: {shape: [0], dtype: uint8, values: []}
    b_scale: {shape: [], values: 1.0}
    b_zero_point: {shape: [], dtype: uint8, values: 0}
    y_scale: {shape: [], values: 1.0}
    y_zero_point: {shape: [], dtype: uint8, values: 0}
- name: "Conv/gives-nan/empty,float16"
  op: Conv
  opset: 22
  inputs:
    X: {shape: [1, 0, 1], dtype: float16, values: []}
    W: {shape: [1, 0, 1], dtype: float16, values: []}
- name: "ConvTranspose/gives-nan/empty,float16"
  op: ConvTranspose
  opset: 22
  inputs:
    X: {shape: [1, 0, 1], dtype: float16, values: []}
    W: {shape: [0, 1, 1], dtype: float16, values: []}
- name: "Gemm/wrong-value/empty,quantised-uint8"
  op: Gemm
  opset: 13
  inputs:
    A: {shape: [1, 0], dtype: uint8, values: [], quant: {scale: 1.0, zero_point: 0}}
    B: {shape: [0, 1], dtype: uint8, values: [], quant: {scale: 1.0, zero_point: 0}}
- name: "MatMul/gives-nan/empty,float16"
  op: MatMul
  opset: 13
  inputs:
    A: {shape: [2, 0], dtype: float16, values: []}
    B: {shape: [0], dtype: float16, values: []}
- name: "QLinearConv/wrong-value/empty,int8,w=int8,y_zero_point=int8"
  op: QLinearConv
  opset: 11
  inputs:
    x: {shape: [1, 0, 1], dtype: int8, values: []}
    x_scale: {shape: [], values: 1.0}
    x_zero_point: {shape: [], dtype: int8, values: 0}
    w: {shape: [1, 0, 1], dtype: int8, values: []}
    w_scale: {shape: [], values: 1.0}
    w_zero_point: {shape: [], dtype: int8, values: 0}
    y_scale: {shape: [], values: 1.0}
    y_zero_point: {shape: [], dtype: int8, values: 0}
- name: "QLinearMatMul/wrong-value/b=int8,empty,int8,y_zero_point=int8"
  op: QLinearMatMul
  opset: 21
  inputs:
    a: {shape: [0], dtype: int8, values: []}
    a_scale: {shape: [], values: 1.0}
    a_zero_point: {shape: [], dtype: int8, values: 0}
    b: {shape: [0], dtype: int8, values: []}
    b_scale: {shape: [], values: 1.0}
    b_zero_point: {shape: [], dtype: int8, values: 0}
    y_scale: {shape: [], values: 1.0}
    y_zero_point: {shape: [], dtype: int8, values: 0}

# With K = 0, C is not scaled by beta.
- name: "Gemm/wrong-value/C,beta,empty"
  op: Gemm
  opset: 13
  attrs: {beta: 2.0}
  inputs:
    A: {shape: [1, 0], values: []}
    B: {shape: [0, 1], values: []}
    C: {shape: [], values: 1.0}

# A batch dimension of 1 is not broadcast to 0.
- name: MatMul/error-left-operand-cannot-broadcast-on-dim
  op: MatMul
  opset: 19
  inputs:
    A: {shape: [0, 1, 1, 1], values: []}
    B: {shape: [0, 1, 1], values: []}
- name: MatMul/wrong-shape/empty
  op: MatMul
  opset: 13
  inputs:
    A: {shape: [1, 1, 0], values: []}
    B: {shape: [2, 0, 1], values: []}
- name: MatMulInteger/error-left-operand-cannot-broadcast-on-dim
  op: MatMulInteger
  opset: 24
  inputs:
    A: {shape: [0, 1, 1, 1], dtype: uint8, values: []}
    B: {shape: [0, 1, 1], dtype: uint8, values: []}
- name: MatMulInteger/wrong-shape/empty
  op: MatMulInteger
  opset: 11
  inputs:
    A: {shape: [1, 1, 0], dtype: uint8, values: []}
    B: {shape: [0, 0, 1], dtype: uint8, values: []}
- name: QLinearMatMul/error-right-operand-cannot-broadcast-on-dim
  op: QLinearMatMul
  opset: 21
  inputs:
    a: {shape: [1], dtype: uint8, values: [0]}
    a_scale: {shape: [], values: 0.0}
    a_zero_point: {shape: [], dtype: uint8, values: 0}
    b: {shape: [0, 1, 1], dtype: uint8, values: []}
    b_scale: {shape: [0, 1, 1], values: []}
    b_zero_point: {shape: [0, 1, 1], dtype: uint8, values: []}
    y_scale: {shape: [], values: 0.0}
    y_zero_point: {shape: [], dtype: uint8, values: 0}

# The rewrite that removes x + 0 and x * 1 takes an empty constant for such a one.
- name: chain/error-contain-constructed-tensor-or-sparse-tensor
  opset: 11
  inputs:
    input: {shape: [1], dtype: float32, values: [0.0]}
    B_2: {shape: [0], dtype: float32, const: true, values: []}
  nodes:
    - {op: Asin, inputs: [input], outputs: [out_0]}
    - {op: Mul, inputs: [out_0, B_2], outputs: [out_0_2]}
  outputs:
    out_0_2: {}
- name: "Sub/wrong-shape/const-B,empty,quantised-uint8"
  op: Sub
  opset: 14
  inputs:
    A: {shape: [1], dtype: uint8, values: [0], quant: {scale: 1.0, zero_point: 0}}
    B: {shape: [0], const: true, values: []}
  outputs:
    C: {dtype: uint8, quant: {scale: 1.0, zero_point: 0}}

# QLinearSoftmax gives no output for an empty input.
- name: Softmax/error-contain-constructed-tensor-or-sparse-tensor
  op: Softmax
  opset: 13
  inputs:
    input: {shape: [0], dtype: uint8, values: [], quant: {scale: 1.0, zero_point: 0}}
  outputs:
    output: {dtype: uint8, quant: {scale: 1.0, zero_point: 0}}

# The rewrite that removes an Expand takes a length of 0 for no change.
- name: Expand/wrong-shape/quantised-uint8
  op: Expand
  opset: 13
  inputs:
    input: {shape: [1], dtype: uint8, values: [0], quant: {scale: 1.0, zero_point: 0}}
    shape: [0]
  outputs:
    output: {dtype: uint8, quant: {scale: 1.0, zero_point: 0}}

# SAME padding leaves out the dilations.
- name: AveragePool/error-calculatetensorstoragesize-tensor-shape-size-must-be
  op: AveragePool
  opset: 22
  attrs: {auto_pad: SAME_UPPER, dilations: [2], kernel_shape: [3]}
  inputs:
    X: {shape: [1, 1, 1], values: [0.0]}
- name: LpPool/error-calculatetensorstoragesize-tensor-shape-size-must-be
  op: LpPool
  opset: 22
  attrs: {auto_pad: SAME_UPPER, dilations: [2], kernel_shape: [3]}
  inputs:
    X: {shape: [1, 1, 1], values: [0.0]}
- name: "LpPool/wrong-shape/auto_pad=SAME_UPPER,dilations"
  op: LpPool
  opset: 22
  attrs: {auto_pad: SAME_UPPER, dilations: [2], kernel_shape: [2]}
  inputs:
    X: {shape: [1, 1, 1], values: [0.0]}
- name: MaxPool/error-calculatetensorstoragesize-tensor-shape-size-must-be
  op: MaxPool
  opset: 22
  attrs: {auto_pad: SAME_UPPER, dilations: [2], kernel_shape: [3]}
  inputs:
    X: {shape: [1, 1, 1], values: [0.0]}
- name: "AveragePool/wrong-shape/auto_pad=SAME_UPPER,dilations"
  op: AveragePool
  opset: 22
  attrs: {auto_pad: SAME_UPPER, dilations: [2], kernel_shape: [2]}
  inputs:
    X: {shape: [1, 1, 2], values: [0.0, 0.0]}
- name: "MaxPool/Indices-wrong-shape/Indices,auto_pad=SAME_UPPER,dilations"
  op: MaxPool
  opset: 22
  attrs: {auto_pad: SAME_UPPER, dilations: [2], kernel_shape: [2]}
  inputs:
    X: {shape: [1, 1, 2], values: [0.0, 0.0]}
  outputs: 2
- name: "MaxPool/wrong-shape/auto_pad=SAME_UPPER,dilations,strides"
  op: MaxPool
  opset: 22
  attrs: {auto_pad: SAME_UPPER, dilations: [2], kernel_shape: [5], strides: [3]}
  inputs:
    X: {shape: [1, 1, 1], values: [0.0]}

# Before opset 19, what ceil_mode adds beyond the pads is counted too.
- name: "AveragePool/wrong-value/below-19,ceil_mode=1,count_include_pad=1,strides"
  op: AveragePool
  opset: 11
  attrs: {ceil_mode: 1, count_include_pad: 1, kernel_shape: [2], strides: [2]}
  inputs:
    X: {shape: [1, 1, 1], values: [1.0]}

# From opset 19 on, the end of a window is clipped with the pad of another axis.
- name: "AveragePool/wrong-value/auto_pad=SAME_UPPER,count_include_pad=1,from-19"
  op: AveragePool
  opset: 22
  attrs: {auto_pad: SAME_UPPER, count_include_pad: 1, kernel_shape: [2, 1]}
  inputs:
    X: {shape: [1, 1, 1, 1], values: [1.0]}

# The fusion hands dilations to QLinearAveragePool, which has none.
- name: AveragePool/error-unrecognized-attribute-dilations-for-operator-qlinearaveragepool
  op: AveragePool
  opset: 22
  attrs: {dilations: [1], kernel_shape: [1]}
  inputs:
    X: {shape: [1, 1, 1], dtype: uint8, values: [0], quant: {scale: 1.0, zero_point: 0}}
  outputs:
    Y: {dtype: uint8, quant: {scale: 1.0, zero_point: 0}}

# A window of the type's lowest value gets the index -1.
- name: "MaxPool/Indices-wrong-value/Indices,inf"
  op: MaxPool
  opset: 22
  attrs: {kernel_shape: [1, 1]}
  inputs:
    X: {shape: [1, 1, 1, 1], values: [-.inf]}
  outputs: 2
- name: "MaxPool/Indices-wrong-value/Indices,pads,uint8"
  op: MaxPool
  opset: 22
  attrs: {kernel_shape: [2, 2], pads: [1, 1, 1, 1]}
  inputs:
    X: {shape: [1, 1, 1, 1], dtype: uint8, values: [0]}
  outputs: 2

# The maximum starts from the lowest finite value.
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
- name: MaxRoiPool/loses-inf/inf
  op: MaxRoiPool
  opset: 11
  attrs: {pooled_shape: [1, 1]}
  inputs:
    X: {shape: [1, 1, 1, 1], values: [-.inf]}
    rois: {shape: [1, 5], values: [0.0, 0.0, 0.0, 0.0, 0.0]}

# It refuses an output_shape that implies pads.
- name: MaxUnpool/error-minimum-required-output_shape-inferred-output-shape
  op: MaxUnpool
  opset: 22
  attrs: {kernel_shape: [2]}
  inputs:
    X: {shape: [1, 1, 1], values: [0.0]}
    I: {shape: [1, 1, 1], dtype: int64, values: [0]}
    output_shape: [1, 1, 1]

# saved_var holds 1 / sqrt(variance + epsilon).
- name: "BatchNormalization/saved_var-wrong-value/mean,saved_mean,saved_var,var"
  op: BatchNormalization
  opset: 11
  inputs:
    X: {shape: [1, 1, 2], values: [0.0, 0.0]}
    scale: {shape: [1], values: [0.0]}
    B: {shape: [1], values: [0.0]}
    mean: {shape: [1], values: [0.0]}
    var: {shape: [1], values: [0.0]}
  outputs: 5

# The variance is mean(x^2) - mean(x)^2 in float32, which cancels, goes negative or overflows.
- name: GroupNormalization/gives-nan
  op: GroupNormalization
  opset: 18
  attrs: {num_groups: 1}
  inputs:
    X: {shape: [1, 2], values: [-10000.0, -10000.026]}
    scale: {shape: [1], values: [0.0]}
    bias: {shape: [1], values: [0.0]}
- name: LayerNormalization/gives-nan
  op: LayerNormalization
  opset: 17
  inputs:
    X: {shape: [2], values: [10000.153, 9999.35]}
    Scale: {shape: [2], values: [0.0, 0.0]}
- name: GroupNormalization/gives-nan/large
  op: GroupNormalization
  opset: 21
  attrs: {num_groups: 1}
  inputs:
    X: {shape: [1, 1, 2], values: [-1000003.3, -1000007.6]}
    scale: {shape: [1], values: [0.0]}
    bias: {shape: [1], values: [0.0]}
- name: LayerNormalization/InvStdDev-gives-nan/InvStdDev
  op: LayerNormalization
  opset: 17
  inputs:
    X: {shape: [2], values: [1000.00104, 1000.0204]}
    Scale: {shape: [2], values: [0.0, 0.0]}
  outputs:
    Y: {}
    InvStdDev: {}
- name: GroupNormalization/wrong-value/large
  op: GroupNormalization
  opset: 21
  attrs: {num_groups: 1}
  inputs:
    X: {shape: [1, 3, 3], values: [9.0e+18, 0.0, 9.0e+18, 0.0, 9.0e+18, 9.0e+18, 0.0, 0.0, 9.0e+18]}
    scale: {shape: [3], values: [0.0, 0.0, 1.0]}
    bias: {shape: [3], values: [0.0, 0.0, 0.0]}

# The float32 statistics are rounded to the data's type.
- name: "LayerNormalization/InvStdDev-wrong-value/InvStdDev,float16"
  op: LayerNormalization
  opset: 17
  inputs:
    X: {shape: [1], dtype: float16, values: [0.0]}
    Scale: {shape: [], dtype: float16, values: 0.0}
  outputs:
    Y: {}
    InvStdDev: {}

# ONNX's function body flattens Scale, which then does not broadcast.
- name: LayerNormalization/error-node-op-mul-shapeinferenceerror-incompatible-dimensions
  op: LayerNormalization
  opset: 17
  attrs: {axis: 0, stash_type: bfloat16}
  inputs:
    X: {shape: [2, 2], values: [0.0, 0.0, 0.0, 0.0]}
    Scale: {shape: [2], values: [0.0, 0.0]}
  outputs: 2

# It takes only rank 4, an odd size, and alpha and beta above 0.
- name: LRN/error-const-with-shape-numdimensions-was-false
  op: LRN
  opset: 13
  attrs: {size: 1}
  inputs:
    X: {shape: [1, 1, 1, 1, 1], values: [0.0]}

# The window is a running sum, from which a NaN, an Inf or a large square is subtracted again.
- name: LRN/gives-nan/alpha
  op: LRN
  opset: 13
  attrs: {alpha: 1.0, size: 1}
  inputs:
    X: {shape: [1, 2, 1, 1], values: [30000.0, 0.0]}
- name: LRN/gives-inf/alpha
  op: LRN
  opset: 13
  attrs: {alpha: 1.0, size: 1}
  inputs:
    X: {shape: [1, 2, 1, 1], values: [10000.0, 1.0]}

# It refuses saturate where the attribute has no effect.
- name: Cast/error-only-used-for-cast-to-types
  op: Cast
  opset: 25
  attrs: {saturate: 0, to: float32}
  inputs:
    input: {shape: [], values: 0.0}
- name: CastLike/error-only-used-for-cast-to-types
  op: CastLike
  opset: 25
  attrs: {saturate: 0}
  inputs:
    input: {shape: [], values: 0.0}
    target_type: {shape: [], values: 0.0}

# A cast of a 4-bit type to itself writes past the result.
- name: Cast/error-bytes-past-the-end-of-tensor
  op: Cast
  opset: 25
  attrs: {to: int4}
  inputs:
    input: {shape: [2], dtype: int4, values: [0, 0]}
- name: CastLike/error-bytes-past-the-end-of-tensor
  op: CastLike
  opset: 25
  inputs:
    input: {shape: [2], dtype: uint4, values: [0, 0]}
    target_type: {shape: [], dtype: uint4, values: 0}

# A cast of float8_e5m2 to itself does not saturate.
- name: "Cast/gives-inf/float8_e5m2,inf,to=float8_e5m2"
  op: Cast
  opset: 25
  attrs: {to: float8_e5m2}
  inputs:
    input: {shape: [], dtype: float8_e5m2, values: .inf}
- name: "CastLike/gives-inf/float8_e5m2,inf,target_type=float8_e5m2"
  op: CastLike
  opset: 25
  inputs:
    input: {shape: [], dtype: float8_e5m2, values: .inf}
    target_type: {shape: [], dtype: float8_e5m2, values: 0.0}

# Inf gives the greatest value and not NaN: the rule of opset 24 is applied to earlier ones.
- name: "Cast/loses-nan/below-24,inf,to=float8_e4m3fnuz"
  op: Cast
  opset: 23
  attrs: {to: float8_e4m3fnuz}
  inputs:
    input: {shape: [], values: .inf}
- name: "CastLike/loses-nan/below-24,inf,target_type=float8_e4m3fnuz"
  op: CastLike
  opset: 23
  inputs:
    input: {shape: [], values: .inf}
    target_type: {shape: [], dtype: float8_e4m3fnuz, values: 0.0}

# Without saturation, values from 480 up to 496 give 448 and not NaN.
- name: "Cast/loses-nan/saturate=0,to=float8_e4m3fn"
  op: Cast
  opset: 25
  attrs: {saturate: 0, to: float8_e4m3fn}
  inputs:
    input: {shape: [], values: 480.0}
- name: "CastLike/loses-nan/saturate=0,target_type=float8_e4m3fn"
  op: CastLike
  opset: 25
  attrs: {saturate: 0}
  inputs:
    input: {shape: [], values: 480.0}
    target_type: {shape: [], dtype: float8_e4m3fn, values: 0.0}
- name: "QuantizeLinear/loses-nan/output_dtype=float8_e4m3fn,saturate=0"
  op: QuantizeLinear
  opset: 25
  attrs: {output_dtype: float8_e4m3fn, saturate: 0}
  inputs:
    x: {shape: [], values: 0.00013}
    y_scale: {shape: [], values: 2.7e-07}

# Without saturation, values from 61440 up to 65536 give NaN and not Inf.
- name: "Cast/gives-nan/int64,saturate=0,to=float8_e5m2"
  op: Cast
  opset: 25
  attrs: {saturate: 0, to: float8_e5m2}
  inputs:
    input: {shape: [], dtype: int64, values: 62000}
- name: "QuantizeLinear/gives-nan/saturate=0,y_zero_point,y_zero_point=float8_e5m2"
  op: QuantizeLinear
  opset: 25
  attrs: {saturate: 0}
  inputs:
    x: {shape: [], values: 2000.0}
    y_scale: {shape: [], values: 0.031}
    y_zero_point: {shape: [], dtype: float8_e5m2, values: 0.0}

# A cast to under 8 bits rounds ties away from zero.
- name: Cast/wrong-value/to=int4
  op: Cast
  opset: 25
  attrs: {to: int4}
  inputs:
    input: {shape: [], values: 0.5}
- name: CastLike/wrong-value/target_type=int4
  op: CastLike
  opset: 25
  inputs:
    input: {shape: [], values: 0.5}
    target_type: {shape: [], dtype: int4, values: 0}

# A float8 -0 is true.
- name: "CastLike/wrong-value/float8_e4m3fn,minus-zero,target_type=bool"
  op: CastLike
  opset: 25
  inputs:
    input: {shape: [], dtype: float8_e4m3fn, values: -0.0}
    target_type: {shape: [], dtype: bool, values: 0}

# Where the upper halves of two int64 are equal, the lower ones are compared as signed.
- name: "Relu/wrong-value/int64,large"
  op: Relu
  opset: 18
  inputs:
    X: {shape: [2], dtype: int64, values: [0, 3000000000]}
- name: "Sign/wrong-value/int64,large"
  op: Sign
  opset: 13
  inputs:
    input: {shape: [2], dtype: int64, values: [0, 4000000000]}
- name: "Clip/wrong-value/int64,large,max"
  op: Clip
  opset: 13
  inputs:
    input: {shape: [2], dtype: int64, values: [4000000000, 0]}
    max: {shape: [], dtype: int64, values: 0}
- name: "Min/wrong-value/int64,large"
  op: Min
  opset: 13
  inputs:
    data_0:
      - {shape: [], dtype: int64, values: 0}
      - {shape: [2], dtype: int64, values: [2400000000, 0]}
- name: "ReduceMax/wrong-value/int64,large"
  op: ReduceMax
  opset: 20
  inputs:
    data: {shape: [4], dtype: int64, values: [0, 0, 4000000000, 0]}
- name: "ReduceMin/wrong-value/int64,large"
  op: ReduceMin
  opset: 20
  inputs:
    data: {shape: [4], dtype: int64, values: [-1, 0, -4000000000, 0]}

# It computes in float32, whatever the type.
- name: "Shrink/wrong-value/bias,int64,large"
  op: Shrink
  opset: 11
  attrs: {bias: 1.0}
  inputs:
    input: {shape: [], dtype: int64, values: 20000000}

# With fmod it computes in float64.
- name: "Mod/wrong-value/fmod=1,int64,large"
  op: Mod
  opset: 13
  attrs: {fmod: 1}
  inputs:
    A: {shape: [], dtype: int64, values: 92233720368547758}
    B: {shape: [], dtype: int64, values: 3}

# With FMA3, Erf(NaN) is 1.
- name: Erf/loses-nan/nan
  op: Erf
  opset: 13
  inputs:
    input: {shape: [], values: .nan}

# PRelu of an Inf is NaN.
- name: PRelu/gives-nan/inf
  op: PRelu
  opset: 16
  inputs:
    X: {shape: [2], values: [.inf, 0.0]}
    slope: {shape: [], values: 0.0}

# Outside 2-D, pads, strides or dilations give wrong and unwritten elements, or fail a check.
- name: Col2Im/gives-nan/strides
  op: Col2Im
  opset: 18
  attrs: {strides: [1, 1, 2]}
  inputs:
    input: {shape: [1, 1, 2], values: [0.0, 0.0]}
    image_shape: [1, 2, 2]
    block_shape: [1, 1, 1]
- name: Col2Im/error-const-dims-d_i-d_max-was-false
  op: Col2Im
  opset: 18
  attrs: {pads: [0, 1, 0, 0, 0, 1]}
  inputs:
    input: {shape: [1, 2, 2], values: [0.0, 0.0, 0.0, 0.0]}
    image_shape: [1, 1, 1]
    block_shape: [1, 2, 1]

# Its version of ONNX forbids onesided with inverse, which 1.21 defines.
- name: DFT/error-be-enabled-at-the-same-time
  op: DFT
  opset: 20
  attrs: {inverse: 1, onesided: 1}
  inputs:
    input: {shape: [2, 2], values: [0.0, 0.0, 0.0, 0.0]}

# An input of rank 2 gets the wrong shape, or overruns its result.
- name: DFT/wrong-shape
  op: DFT
  opset: 20
  inputs:
    input: {shape: [1, 1], values: [0.0]}
- name: DFT/error-bytes-past-the-end-of-tensor
  op: DFT
  opset: 20
  inputs:
    input: {shape: [1, 2], values: [0.0, 0.0]}

# For a complex signal, frames start at twice their offset, and the real window is read as complex.
- name: "STFT/gives-nan/onesided=0,window"
  op: STFT
  opset: 17
  attrs: {onesided: 0}
  inputs:
    signal: {shape: [1, 1, 2], values: [0.0, 0.0]}
    frame_step: 1
    window: {shape: [1], values: [0.0]}

# The casts that it puts around a float16 op leave output_datatype behind.
- name: MelWeightMatrix/error-does-not-match-expected-type-tensor
  op: MelWeightMatrix
  opset: 17
  attrs: {output_datatype: float16}
  inputs:
    num_mel_bins: 0
    dft_length: 1
    sample_rate: 2
    lower_edge_hertz: {shape: [], dtype: float16, values: 1.0}
    upper_edge_hertz: {shape: [], dtype: float16, values: 1.0}

# The kernel takes the scale's type for that of the real values.
- name: DequantizeLinear/error-dtype_-was-false-tensor-type-mismatch
  op: DequantizeLinear
  opset: 25
  attrs: {output_dtype: float16}
  inputs:
    x: {shape: [], dtype: int32, values: 0}
    x_scale: {shape: [], values: 0.0}
- name: QuantizeLinear/error-dtype_-was-false-tensor-type-mismatch
  op: QuantizeLinear
  opset: 25
  inputs:
    x: {shape: [], values: 0.0}
    y_scale: {shape: [], dtype: float16, values: 1.0}

# It refuses block_size where one block covers a vector.
- name: DequantizeLinear/error-must-be-for-per-tensor-quantization
  op: DequantizeLinear
  opset: 25
  attrs: {block_size: 1}
  inputs:
    x: {shape: [1], dtype: int32, values: [0]}
    x_scale: {shape: [1], values: [0.0]}
- name: QuantizeLinear/error-must-be-for-per-tensor-quantization
  op: QuantizeLinear
  opset: 25
  attrs: {block_size: 1}
  inputs:
    x: {shape: [1], values: [0.0]}
    y_scale: {shape: [1], values: [1.0]}

# From float16 the quotient is truncated, and +Inf gives the lowest value.
- name: "QuantizeLinear/wrong-value/float16,inf,y_scale=float16"
  op: QuantizeLinear
  opset: 25
  inputs:
    x: {shape: [], dtype: float16, values: .inf}
    y_scale: {shape: [], dtype: float16, values: 1.0}

# In blocks, and in types of under 8 bits, a quotient beyond int32 saturates at the wrong end.
- name: "QuantizeLinear/wrong-value/large,y_zero_point,y_zero_point=int4"
  op: QuantizeLinear
  opset: 25
  inputs:
    x: {shape: [], values: 1.0e+10}
    y_scale: {shape: [], values: 1.0}
    y_zero_point: {shape: [], dtype: int4, values: 0}

# It takes one zero point for a product's left operand, and one for a convolution's weights.
- name: MatMulInteger/error-be-scalar-or-tensor-of-size
  op: MatMulInteger
  opset: 11
  inputs:
    A: {shape: [1, 1], dtype: uint8, values: [0]}
    B: {shape: [1], dtype: uint8, values: [0]}
    a_zero_point: {shape: [1, 1], dtype: uint8, values: [0]}
- name: QLinearMatMul/error-be-scalar-or-tensor-of-size
  op: QLinearMatMul
  opset: 21
  inputs:
    a: {shape: [1, 1], dtype: uint8, values: [0]}
    a_scale: {shape: [1, 1], values: [1.0]}
    a_zero_point: {shape: [1, 1], dtype: uint8, values: [0]}
    b: {shape: [1, 1], dtype: uint8, values: [0]}
    b_scale: {shape: [1], values: [1.0]}
    b_zero_point: {shape: [1], dtype: uint8, values: [0]}
    y_scale: {shape: [], values: 1.0}
    y_zero_point: {shape: [], dtype: uint8, values: 0}
- name: QLinearConv/error-design-if-the-quantization-is-symmetric
  op: QLinearConv
  opset: 11
  inputs:
    x: {shape: [1, 1, 1], dtype: uint8, values: [0]}
    x_scale: {shape: [], values: 1.0}
    x_zero_point: {shape: [], dtype: uint8, values: 0}
    w: {shape: [2, 1, 1], dtype: uint8, values: [0, 0]}
    w_scale: {shape: [2], values: [1.0, 1.0]}
    w_zero_point: {shape: [2], dtype: uint8, values: [0, 1]}
    y_scale: {shape: [], values: 1.0}
    y_zero_point: {shape: [], dtype: uint8, values: 0}

# Without VNNI, two products of uint8 and int8 are added in 16 bits, and saturate.
- name: ConvInteger/wrong-value/int8
  op: ConvInteger
  opset: 20
  inputs:
    x: {shape: [1, 1, 2], dtype: int8, values: [100, 100]}
    w: {shape: [1, 1, 2], dtype: uint8, values: [255, 255]}
- name: "Gemm/wrong-value/quantised-int8,quantised-uint8"
  op: Gemm
  opset: 13
  inputs:
    A: {shape: [1, 2], dtype: uint8, values: [200, 255], quant: {scale: 1.0, zero_point: 0}}
    B: {shape: [2, 1], dtype: int8, values: [100, 100], quant: {scale: 1.0, zero_point: 0}}
- name: "MatMul/wrong-value/quantised-int8,quantised-uint8"
  op: MatMul
  opset: 13
  inputs:
    A: {shape: [2], dtype: uint8, values: [10, 255], quant: {scale: 1.0, zero_point: 0}}
    B: {shape: [2], dtype: int8, values: [127, 127], quant: {scale: 1.0, zero_point: 0}}
- name: MatMulInteger/wrong-value/B=int8
  op: MatMulInteger
  opset: 11
  inputs:
    A: {shape: [2], dtype: uint8, values: [120, 220]}
    B: {shape: [2], dtype: int8, values: [90, 104]}
- name: QLinearConv/wrong-value/w=int8
  op: QLinearConv
  opset: 11
  inputs:
    x: {shape: [1, 2, 1], dtype: uint8, values: [240, 60]}
    x_scale: {shape: [], values: 0.07}
    x_zero_point: {shape: [], dtype: uint8, values: 0}
    w: {shape: [1, 2, 1], dtype: int8, values: [127, 127]}
    w_scale: {shape: [], values: 0.06}
    w_zero_point: {shape: [], dtype: int8, values: 0}
    y_scale: {shape: [], values: 1.0}
    y_zero_point: {shape: [], dtype: uint8, values: 0}

# Between quantised tensors it quantises float weights by itself, 0 to -128, and without VNNI their products then saturate.
- name: "Conv/wrong-value/const-W,quantised-uint8"
  op: Conv
  opset: 22
  inputs:
    X: {shape: [1, 2, 1], dtype: uint8, values: [200, 200], quant: {scale: 1.0, zero_point: 0}}
    W: {shape: [1, 2, 1], const: true, values: [0.0, 0.0]}
  outputs:
    Y: {dtype: uint8, quant: {scale: 1.0, zero_point: 0}}

# QLinearSoftmax rounds the reciprocal of the result's scale down to a whole number.
- name: Softmax/wrong-value/quantised-uint8
  op: Softmax
  opset: 13
  inputs:
    input: {shape: [1], dtype: uint8, values: [0], quant: {scale: 1.0, zero_point: 0}}
  outputs:
    output: {dtype: uint8, quant: {scale: 0.003908165, zero_point: 0}}

# A scalar gives the shape [1, N], as in NumPy; the text has [0, N].
- name: NonZero/wrong-shape
  op: NonZero
  opset: 13
  inputs:
    X: {shape: [], values: 0.0}

# An index with a fraction is not cast to an integer.
- name: OneHot/wrong-value
  op: OneHot
  opset: 11
  inputs:
    indices: {shape: [1], values: [-2.6]}
    depth: [2.0]
    values: {shape: [2], values: [0.0, 1.0]}
- name: OneHot/gives-inf/inf
  op: OneHot
  opset: 11
  inputs:
    indices: {shape: [1], values: [0.1]}
    depth: [1.0]
    values: {shape: [2], values: [.inf, 0.0]}

# Pads wider than the input are not folded back into it.
- name: Pad/error-axis-length-after-slicing-input-shape
  op: Pad
  opset: 25
  attrs: {mode: reflect}
  inputs:
    data: {shape: [1], values: [0.0]}
    pads: [0, 1]
- name: "Pad/gives-nan/float16,mode=wrap"
  op: Pad
  opset: 25
  attrs: {mode: wrap}
  inputs:
    data: {shape: [1], dtype: float16, values: [0.0]}
    pads: [2, 0]
- name: "Pad/gives-nan/axes,mode=reflect"
  op: Pad
  opset: 24
  attrs: {mode: reflect}
  inputs:
    data: {shape: [2, 1, 9], values: [9.0, 9.0, 9.0, 9.0, 9.0, 9.0, 9.0, 9.0, 9.0, 9.0, 9.0, 9.0, 9.0, 9.0, 9.0, 9.0, 9.0, 9.0]}
    pads: [0, 15, 3, 0]
    axes: [0, 1]

# Shape inference reads axes as int64 alone.
- name: Pad/error-mismatch-for-tensor-axes-expected-actual
  op: Pad
  opset: 25
  inputs:
    data: {shape: [1], values: [0.0]}
    pads: [0, 0]
    axes: {shape: [1], dtype: int32, values: [0]}

# Negative axes are not counted from the end.
- name: "Resize/crash-sigsegv/negative-axes,sizes"
  op: Resize
  opset: 19
  attrs: {axes: [-1]}
  inputs:
    X: {shape: [1], values: [0.0]}
    sizes: [1]
- name: Resize/error-is-the-rank-of-input-tensor
  op: Resize
  opset: 19
  attrs: {axes: [-2]}
  inputs:
    X: {shape: [1, 1], values: [0.0]}
    sizes: [0]
- name: Resize/error-and-output-tensor-should-be-same
  op: Resize
  opset: 24
  attrs: {axes: [-1]}
  inputs:
    X: {shape: [1], values: [0.0]}
    sizes: [0]
- name: "Resize/wrong-shape/empty,negative-axes,sizes"
  op: Resize
  opset: 19
  attrs: {axes: [-2]}
  inputs:
    X: {shape: [0, 1, 1], values: []}
    sizes: [0]

# It refuses exclude_outside but for cubic and antialiased modes.
- name: Resize/error-and-anti-aliasing-is-set-to
  op: Resize
  opset: 19
  attrs: {exclude_outside: 1}
  inputs:
    X: {shape: [1], values: [0.0]}
    sizes: [0]

# The cubic kernel writes floats, whatever the type.
- name: Resize/error-dtype_-was-false-tensor-type-mismatch
  op: Resize
  opset: 19
  attrs: {axes: [3], mode: cubic}
  inputs:
    X: {shape: [1, 1, 1, 1], dtype: int32, values: [0]}
    sizes: [2]

# An axis whose length stays is copied, though its coordinates move.
- name: "Resize/gives-inf/coordinate_transformation_mode=tf_half_pixel_for_nn,inf,nearest_mode=round_prefer_ceil,sizes"
  op: Resize
  opset: 11
  attrs: {coordinate_transformation_mode: tf_half_pixel_for_nn, nearest_mode: round_prefer_ceil}
  inputs:
    X: {shape: [2], values: [.inf, 0.0]}
    roi: []
    scales: []
    sizes: [2]

# A linear Resize loses its QuantizeLinear, and the kernel for bytes truncates.
- name: "Resize/wrong-value/mode=linear,quantised-uint8,sizes"
  op: Resize
  opset: 19
  attrs: {mode: linear}
  inputs:
    X: {shape: [2, 1], dtype: uint8, values: [1, 0], quant: {scale: 1.0, zero_point: 0}}
    sizes: [4, 1]
  outputs:
    Y: {dtype: uint8, quant: {scale: 1.0, zero_point: 0}}

# A sequence whose length is 0 is not written.
- name: ReverseSequence/wrong-value
  op: ReverseSequence
  opset: 11
  inputs:
    input: {shape: [1, 1], values: [0.0]}
    sequence_lens: {shape: [1], dtype: int64, values: [0]}

# It takes the greatest of a sample's four weighted corners, and not their sum.
- name: "RoiAlign/wrong-value/coordinate_transformation_mode=output_half_pixel,mode=max"
  op: RoiAlign
  opset: 20
  attrs: {coordinate_transformation_mode: output_half_pixel, mode: max}
  inputs:
    X: {shape: [1, 1, 1, 1], values: [-1.0]}
    rois: {shape: [1, 4], values: [0.0, 0.0, 0.0, 0.0]}
    batch_indices: {shape: [1], dtype: int64, values: [0]}

# It needs hidden_size, which is optional.
- name: RNN/error-getattr-hidden_size-hidden_size_-isok-was-false
  op: RNN
  opset: 22
  inputs:
    X: {shape: [1, 1, 1], values: [0.0]}
    W: {shape: [1, 1, 1], values: [0.0]}
    R: {shape: [1, 1, 1], values: [0.0]}
- name: GRU/error-info-getattr-hidden_size-isok-was-false
  op: GRU
  opset: 22
  inputs:
    X: {shape: [1, 1, 1], values: [0.0]}
    W: {shape: [1, 3, 1], values: [0.0, 0.0, 0.0]}
    R: {shape: [1, 3, 1], values: [0.0, 0.0, 0.0]}
- name: LSTM/error-info-getattr-hidden_size-isok-was-false
  op: LSTM
  opset: 22
  inputs:
    X: {shape: [1, 1, 1], values: [0.0]}
    W: {shape: [1, 4, 1], values: [0.0, 0.0, 0.0, 0.0]}
    R: {shape: [1, 4, 1], values: [0.0, 0.0, 0.0, 0.0]}

# An absent alpha or beta is 0, and those that are given are indexed by direction.
- name: "RNN/Y_h-wrong-value/Y_h,activations,hidden_size"
  op: RNN
  opset: 22
  attrs: {activations: [HardSigmoid], hidden_size: 1}
  inputs:
    X: {shape: [1, 1, 1], values: [0.0]}
    W: {shape: [1, 1, 1], values: [0.0]}
    R: {shape: [1, 1, 1], values: [0.0]}
  outputs:
    Y_h: {}

# Adding the bias clamps the sum, which turns a NaN into a number.
- name: "GRU/Y_h-loses-nan/B,Y_h,hidden_size,nan"
  op: GRU
  opset: 22
  attrs: {hidden_size: 1}
  inputs:
    X: {shape: [1, 1, 1], values: [.nan]}
    W: {shape: [1, 3, 1], values: [1.0, 1.0, 1.0]}
    R: {shape: [1, 3, 1], values: [0.0, 0.0, 1.0]}
    B: {shape: [1, 6], values: [0.0, 0.0, 0.0, 0.0, 0.0, 0.0]}
  outputs:
    Y_h: {}

# With a negative step, an end of INT_MAX is taken to mean the far end.
- name: "Slice/wrong-shape/large,negative-steps"
  op: Slice
  opset: 21
  inputs:
    data: {shape: [1], values: [0.0]}
    starts: [0]
    ends: [2147483647]
    steps: [-1]

# An empty list of axes is taken for no list.
- name: Squeeze/wrong-shape/no-axes
  op: Squeeze
  opset: 25
  inputs:
    data: {shape: [1], values: [0.0]}
    axes: []

# weights is indexed by the place in the output, and not in the pool.
- name: "TfIdfVectorizer/crash-sigabrt/mode=IDF,pool_int64s,weights"
  op: TfIdfVectorizer
  opset: 11
  attrs: {max_gram_length: 1, max_skip_count: 0, min_gram_length: 1, mode: IDF, ngram_counts: [0], ngram_indexes: [2, 0], pool_int64s: [3, 0], weights: [0.026017863, 0.3420856]}
  inputs:
    X: {shape: [1], dtype: int64, values: [3]}
- name: "TfIdfVectorizer/wrong-value/mode=IDF,pool_int64s,weights"
  op: TfIdfVectorizer
  opset: 11
  attrs: {max_gram_length: 1, max_skip_count: 0, min_gram_length: 1, mode: IDF, ngram_counts: [0, 1], ngram_indexes: [2, 1, 0], pool_int64s: [-1, 0, 0, 0, 1], weights: [3.3398387, 2.7902644, 0.18333076]}
  inputs:
    X: {shape: [1], dtype: int64, values: [-1]}

# With k at an end of int64, it keeps the wrong part or crashes.
- name: "Trilu/crash-sigsegv/k,large"
  op: Trilu
  opset: 14
  inputs:
    input: {shape: [1, 1], values: [0.0]}
    k: -9223372036854775808
- name: "Trilu/wrong-value/k,large,upper=0"
  op: Trilu
  opset: 14
  attrs: {upper: 0}
  inputs:
    input: {shape: [1, 1], values: [1.0]}
    k: -9223372036854775808

# A mask must have rank 2 or more, a row for each query, a column for each key, and no more planes than K has heads.
- name: Attention/error-attn_mask-must-be-or-or-tensor
  op: Attention
  opset: 24
  inputs:
    Q: {shape: [1, 1, 1, 1], values: [0.0]}
    K: {shape: [1, 1, 1, 1], values: [0.0]}
    V: {shape: [1, 1, 1, 1], values: [0.0]}
    attn_mask: {shape: [], values: 0.0}
- name: Attention/error-but-is-not-compatible-with-kv_num_heads
  op: Attention
  opset: 24
  attrs: {kv_num_heads: 1, q_num_heads: 2}
  inputs:
    Q: {shape: [1, 1, 2], values: [0.0, 0.0]}
    K: {shape: [1, 1, 1], values: [0.0]}
    V: {shape: [1, 1, 1], values: [0.0]}
    attn_mask: {shape: [2, 1, 1], values: [0.0, 0.0]}

# With one query and no past, is_causal is ignored.
- name: Attention/wrong-value/is_causal=1
  op: Attention
  opset: 24
  attrs: {is_causal: 1}
  inputs:
    Q: {shape: [1, 1, 1, 1], values: [0.0]}
    K: {shape: [1, 1, 2, 1], values: [0.0, 0.0]}
    V: {shape: [1, 1, 2, 1], values: [0.0, 1.0]}

# A convolution with pads or strides and no channels never ends.
- name: "Conv/hang/empty,pads"
  op: Conv
  opset: 22
  attrs: {pads: [1, 1]}
  inputs:
    X: {shape: [1, 0, 1], values: []}
    W: {shape: [1, 0, 1], values: []}

# 1 / n is rounded to float32.
- name: "DFT/wrong-value/float64,inverse=1"
  op: DFT
  opset: 20
  attrs: {inverse: 1}
  inputs:
    input: {shape: [1, 3, 1], dtype: float64, values: [0.0, 0.0, 1.0]}

# The nodes are fused into QGemm, which then refuses their zero points.
- name: Gemm/error-scalar-or-tensor-of-size-or
  op: Gemm
  opset: 13
  inputs:
    A: {shape: [1, 2], dtype: uint8, values: [0, 0], quant: {scale: 1.0, zero_point: 0}}
    B: {shape: [2, 1], dtype: uint8, values: [0, 0], quant: {scale: 1.0, zero_point: 0, axis: 0}}

# With reflection and align_corners on an axis of length 1, it reads outside the image.
- name: "GridSample/gives-nan/align_corners=1,padding_mode=reflection"
  op: GridSample
  opset: 22
  attrs: {align_corners: 1, padding_mode: reflection}
  inputs:
    X: {shape: [1, 1, 1, 1], values: [0.0]}
    grid: {shape: [1, 1, 1, 2], values: [0.0, 0.0]}

# With K = 0, the kernel for unsigned integers takes its result for signed.
- name: MatMul/error-dtype_-was-false-tensor-type-mismatch
  op: MatMul
  opset: 13
  inputs:
    A: {shape: [0], dtype: uint64, values: []}
    B: {shape: [0], dtype: uint64, values: []}

# The path for an empty input lacks the mode wrap.
- name: Pad/error-name-status-message-unexpected-mode-of
  op: Pad
  opset: 25
  attrs: {mode: wrap}
  inputs:
    data: {shape: [0], values: []}
    pads: [0, 0]

# With mixed types it expands ONNX's function body, which fails on float16, empty axes and a scalar mask.
- name: Attention/error-requested-shape-input-shape-requested-shape
  op: Attention
  opset: 23
  attrs: {kv_num_heads: 1, q_num_heads: 1}
  inputs:
    Q: {shape: [1, 1, 1], values: [0.0]}
    K: {shape: [1, 0, 1], values: []}
    V: {shape: [1, 0, 1], values: []}
    attn_mask: {shape: [], dtype: int64, values: 0}

# A constant mask of one row is not broadcast to the later queries.
- name: "Attention/wrong-value/attn_mask,const-attn_mask,kv_num_heads,q_num_heads"
  op: Attention
  opset: 24
  attrs: {kv_num_heads: 1, q_num_heads: 1}
  inputs:
    Q: {shape: [1, 2, 1], values: [0.0, 0.0]}
    K: {shape: [1, 2, 1], values: [0.0, 0.0]}
    V: {shape: [1, 2, 1], values: [0.0, 1.0]}
    attn_mask: {shape: [1, 2], const: true, values: [0.0, 1.0]}

# nonpad_kv_seqlen is ignored.
- name: "Attention/wrong-value/kv_num_heads,nonpad_kv_seqlen,q_num_heads"
  op: Attention
  opset: 24
  attrs: {kv_num_heads: 1, q_num_heads: 1}
  inputs:
    Q: {shape: [1, 1, 1], values: [0.0]}
    K: {shape: [1, 2, 1], values: [0.0, 0.0]}
    V: {shape: [1, 2, 1], values: [0.0, 1.0]}
    nonpad_kv_seqlen: {shape: [1], dtype: int64, values: [1]}

# It crashes or fails if some statistics are asked for without the others.
- name: "BatchNormalization/crash-sigsegv/saved_mean,saved_var"
  op: BatchNormalization
  opset: 11
  inputs:
    X: {shape: [1], values: [0.0]}
    scale: {shape: [1], values: [0.0]}
    B: {shape: [1], values: [0.0]}
    mean: {shape: [1], values: [0.0]}
    var: {shape: [1], values: [0.0]}
  outputs:
    Y: {}
    saved_mean: {}
    saved_var: {}
- name: "BatchNormalization/crash-sigsegv/running_var,training_mode=1"
  op: BatchNormalization
  opset: 19
  attrs: {training_mode: 1}
  inputs:
    X: {shape: [1], values: [0.0]}
    scale: {shape: [1], values: [0.0]}
    B: {shape: [1], values: [0.0]}
    input_mean: {shape: [1], values: [0.0]}
    input_var: {shape: [1], values: [0.0]}
  outputs:
    Y: {}
    running_var: {}
- name: BatchNormalization/error-number-of-outputs-for-bn-training
  op: BatchNormalization
  opset: 11
  inputs:
    X: {shape: [1], values: [0.0]}
    scale: {shape: [1], values: [0.0]}
    B: {shape: [1], values: [0.0]}
    mean: {shape: [1], values: [0.0]}
    var: {shape: [1], values: [0.0]}
  outputs:
    Y: {}
    saved_var: {}

# In training with constant float16 statistics, Y holds the running mean.
- name: "Round+BatchNormalization/wrong-value/const-B,const-input_mean,input_mean=float16,running_mean,running_var,scale=float16,training_mode=1"
  opset: 22
  inputs:
    X: {shape: [1], dtype: float32, values: [1.0]}
    scale_2: {shape: [1], dtype: float16, values: [0.0]}
    B_2: {shape: [1], dtype: float16, const: true, values: [0.0]}
    input_mean_2: {shape: [1], dtype: float16, const: true, values: [0.0]}
    input_var_2: {shape: [1], dtype: float16, values: [0.0]}
  nodes:
    - {op: Round, inputs: [X], outputs: [out_0]}
    - {op: BatchNormalization, inputs: [out_0, scale_2, B_2, input_mean_2, input_var_2], outputs: [out_0_2, out_1_2, out_2_2], attrs: {training_mode: 1}}
  outputs:
    out_0_2: {}
    out_1_2: {}
    out_2_2: {}

# Of two casts it drops the first, though that truncates.
- name: CastLike+CastLike/wrong-value/target_type=int64
  opset: 23
  inputs:
    input: {shape: [], dtype: float32, values: 0.5}
    target_type: {shape: [], dtype: int64, values: 0}
    target_type_2: {shape: [], dtype: bool, values: 0}
  nodes:
    - {op: CastLike, inputs: [input, target_type], outputs: [out_0]}
    - {op: CastLike, inputs: [out_0, target_type_2], outputs: [out_0_2]}
  outputs:
    out_0_2: {}

# With an empty spatial axis it overruns a buffer, or fails a check.
- name: ConvTranspose/error-bytes-past-the-end-of-tensor
  op: ConvTranspose
  opset: 22
  attrs: {output_padding: [0, 1], strides: [1, 2]}
  inputs:
    X: {shape: [1, 1, 1, 0], values: []}
    W: {shape: [1, 1, 1, 2], values: [0.0, 0.0]}

# It carries a DequantizeLinear across a move with a QuantizeLinear of its own, which has the wrong type.
- name: DequantizeLinear+Transpose/wrong-value/const-x_scale
  opset: 11
  inputs:
    x: {shape: [], dtype: int32, values: -1}
    x_scale: {shape: [], dtype: float32, const: true, values: 1.0}
  nodes:
    - {op: DequantizeLinear, inputs: [x, x_scale], outputs: [out_0]}
    - {op: Transpose, inputs: [out_0], outputs: [out_0_2]}
  outputs:
    out_0_2: {}
- name: chain/error-does-not-match-expected-type-tensor
  opset: 22
  inputs:
    x: {shape: [], dtype: int32, values: 0}
    x_scale: {shape: [], dtype: float32, values: 0.0}
  nodes:
    - {op: DequantizeLinear, inputs: [x, x_scale], outputs: [out_0]}
    - {op: Transpose, inputs: [out_0], outputs: [out_0_2]}
  outputs:
    out_0_2: {}
- name: "DequantizeLinear+Unsqueeze/loses-inf/const-x_scale,float8_e5m2,inf"
  opset: 19
  inputs:
    x: {shape: [], dtype: float8_e5m2, values: .inf}
    x_scale: {shape: [], dtype: float32, const: true, values: 1.0}
    axes_2: [0]
  nodes:
    - {op: DequantizeLinear, inputs: [x, x_scale], outputs: [out_0]}
    - {op: Unsqueeze, inputs: [out_0, axes_2], outputs: [out_0_2]}
  outputs:
    out_0_2: {}

# ONNX's function body reshapes to a length of 0, which Reshape takes for a copy.
- name: SoftmaxCrossEntropyLoss/error-op-reshape-shapeinferenceerror-invalid-position-of
  op: SoftmaxCrossEntropyLoss
  opset: 19
  attrs: {reduction: none}
  inputs:
    scores: {shape: [1, 1, 1, 0], values: []}
    labels: {shape: [1, 1, 0], dtype: int64, values: []}
- name: LayerNormalization/error-op-reshape-shapeinferenceerror-invalid-position-of
  op: LayerNormalization
  opset: 20
  inputs:
    X: {shape: [1, 1, 0], dtype: bfloat16, values: []}
    Scale: {shape: [], dtype: bfloat16, values: 0.0}
- name: chain/error-shapeinferenceerror-invalid-target-shape-product-of
  opset: 12
  inputs:
    scores: {shape: [1, 0], dtype: float32, values: []}
    labels: {shape: [1], dtype: int64, values: [-100]}
    B_2: {shape: [0], dtype: float32, values: []}
  nodes:
    - {op: SoftmaxCrossEntropyLoss, inputs: [scores, labels], outputs: [out_0], attrs: {ignore_index: -100}}
    - {op: Mul, inputs: [out_0, B_2], outputs: [out_0_2]}
  outputs:
    out_0_2: {}
- name: GroupNormalization/wrong-shape/empty
  op: GroupNormalization
  opset: 18
  attrs: {num_groups: 1}
  inputs:
    X: {shape: [1, 0, 0, 1], values: []}
    scale: {shape: [1], values: [0.0]}
    bias: {shape: [1], values: [0.0]}
- name: "Attention/wrong-shape/attn_mask,attn_mask=int64,empty"
  op: Attention
  opset: 23
  inputs:
    Q: {shape: [0, 1, 1, 1], values: []}
    K: {shape: [0, 1, 1, 1], values: []}
    V: {shape: [0, 1, 1, 0], values: []}
    attn_mask: {shape: [], dtype: int64, values: 0}

# The fusion of Relu and Clip fails on float64.
- name: chain/error-type-for-clip-min-input-of
  opset: 13
  inputs:
    X: {shape: [], dtype: float64, values: 0.0}
    min_2: {shape: [], dtype: float64, const: true, values: 0.0}
  nodes:
    - {op: Relu, inputs: [X], outputs: [out_0]}
    - {op: Clip, inputs: [out_0, min_2], outputs: [out_0_2]}
  outputs:
    out_0_2: {}

# Summing and permuting one operand fails an internal check of sizes.
- name: Einsum/error-destination-size-does-not-match-source
  op: Einsum
  opset: 12
  attrs: {equation: "ib...->b..."}
  inputs:
    Inputs:
      - {shape: [1, 2, 1], values: [0.0, 0.0]}

# ThresholdedRelu's absent alpha is 0, and not 1.
- name: "GRU/wrong-value/activations,clip,hidden_size"
  op: GRU
  opset: 22
  attrs: {activations: [Tanh, ThresholdedRelu], clip: 0.5, hidden_size: 1}
  inputs:
    X: {shape: [1, 1, 1], values: [1.0]}
    W: {shape: [1, 3, 1], values: [0.0, 0.0, 1.0]}
    R: {shape: [1, 3, 1], values: [0.0, 0.0, 0.0]}
- name: "LSTM/wrong-value/activations,direction=bidirectional,hidden_size"
  op: LSTM
  opset: 22
  attrs: {activations: [HardSigmoid, Elu, ThresholdedRelu, Tanh, Tanh, Sigmoid], direction: bidirectional, hidden_size: 1}
  inputs:
    X: {shape: [1, 1, 1], values: [-1.0]}
    W: {shape: [2, 4, 1], values: [0.0, 0.0, 0.0, -1.0, 0.0, 0.0, 0.0, 0.0]}
    R: {shape: [2, 4, 1], values: [0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0]}
- name: "LSTM/Y_h-wrong-value/Y_h,activations,hidden_size"
  op: LSTM
  opset: 22
  attrs: {activations: [Softsign, Elu, ThresholdedRelu], hidden_size: 1}
  inputs:
    X: {shape: [1, 1, 1], values: [1.0]}
    W: {shape: [1, 4, 1], values: [1.0, 1.0, 0.0, 1.0]}
    R: {shape: [1, 4, 1], values: [0.0, 0.0, 0.0, 0.0]}
  outputs:
    Y_h: {}

# The fusion takes any Transpose for a swap, even one that changes nothing.
- name: Gemm+Transpose/wrong-shape/perm
  opset: 13
  inputs:
    A: {shape: [1, 1], dtype: float32, values: [0.0]}
    B: {shape: [1, 2], dtype: float32, values: [0.0, 0.0]}
  nodes:
    - {op: Gemm, inputs: [A, B], outputs: [out_0]}
    - {op: Transpose, inputs: [out_0], outputs: [out_0_2], attrs: {perm: [0, 1]}}
  outputs:
    out_0_2: {}

# The nodes are fused into QLinearMatMul, which then refuses their zero points.
- name: MatMul/error-or-last-to-second-dimension-is
  op: MatMul
  opset: 20
  inputs:
    A: {shape: [2], dtype: uint8, values: [0, 0], quant: {scale: 1.0, zero_point: 0}}
    B: {shape: [2], dtype: uint8, values: [0, 0], quant: {scale: 1.0, zero_point: 0, axis: 0}}
  outputs:
    Y: {dtype: uint8, quant: {scale: 1.0, zero_point: 0}}

# It quantises before the pooling, which changes the indices.
- name: "MaxPool/Indices-wrong-value/Indices,below-22,dilations,from-12,quantised-uint8"
  op: MaxPool
  opset: 15
  attrs: {dilations: [2], kernel_shape: [2]}
  inputs:
    X: {shape: [1, 1, 3], values: [-1.0, 0.0, 0.0]}
  outputs:
    Y: {dtype: uint8, quant: {scale: 1.0, zero_point: 0}}
    Indices: {}

# It refuses settings that leave an empty result.
- name: Pad/error-mode-with-zero-effective-input-extent
  op: Pad
  opset: 25
  attrs: {mode: reflect}
  inputs:
    data: {shape: [1], values: [0.0]}
    pads: [0, -1]
- name: OneHot/error-name-status-message-depth-is-negative
  op: OneHot
  opset: 11
  inputs:
    indices: {shape: [1], values: [0.0]}
    depth: 0.0
    values: {shape: [2], values: [0.0, 0.0]}
- name: Split/error-equal-size-of-selected-axis-was
  op: Split
  opset: 18
  attrs: {num_outputs: 4}
  inputs:
    input: {shape: [6], values: [0.0, 0.0, 0.0, 0.0, 0.0, 0.0]}
  outputs: 4

# A float8 zero point is ignored.
- name: "QuantizeLinear/wrong-value/y_zero_point,y_zero_point=float8_e4m3fn"
  op: QuantizeLinear
  opset: 25
  inputs:
    x: {shape: [], values: 0.0}
    y_scale: {shape: [], values: 1.0}
    y_zero_point: {shape: [], dtype: float8_e4m3fn, values: 1.0}

# With a scale for each element, int2 results overwrite their neighbours.
- name: "QuantizeLinear/wrong-value/y_zero_point,y_zero_point=int2"
  op: QuantizeLinear
  opset: 25
  attrs: {axis: 0}
  inputs:
    x: {shape: [2], values: [1.0, 0.0]}
    y_scale: {shape: [2], values: [1.0, -1.0]}
    y_zero_point: {shape: [2], dtype: int2, values: [0, 0]}

# With no kernel for the type it expands ONNX's function body, which does not subtract the maximum.
- name: "ReduceLogSumExp/gives-inf/bfloat16,large"
  op: ReduceLogSumExp
  opset: 18
  inputs:
    data: {shape: [], dtype: bfloat16, values: 9.992362e+15}
- name: ReduceLogSumExp/wrong-value/uint64
  op: ReduceLogSumExp
  opset: 18
  inputs:
    data: {shape: [], dtype: uint64, values: 1000}

# The maximum or minimum of no booleans fails with no message.
- name: ReduceMax/error-running-reducemax-node-name-status-message
  op: ReduceMax
  opset: 20
  inputs:
    data: {shape: [0], dtype: bool, values: []}
- name: ReduceMin/error-running-reducemin-node-name-status-message
  op: ReduceMin
  opset: 20
  inputs:
    data: {shape: [0], dtype: bool, values: []}

# AffineGrid's function body divides by 0 for one row or column with align_corners.
- name: "AffineGrid/gives-nan/align_corners=1,float16"
  op: AffineGrid
  opset: 20
  attrs: {align_corners: 1}
  inputs:
    theta: {shape: [2, 2, 3], dtype: float16, values: [0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0]}
    size: [2, 0, 1, 1]

# It refuses a float8 zero point other than 0.
- name: DequantizeLinear/error-or-all-zero-points-should-be
  op: DequantizeLinear
  opset: 25
  inputs:
    x: {shape: [], dtype: float8_e4m3fn, values: 0.0}
    x_scale: {shape: [], values: 0.0}
    x_zero_point: {shape: [], dtype: float8_e4m3fn, values: 1.0}

# QGemm scales the bias by alpha too.
- name: "Gemm/wrong-value/C,alpha,quantised-uint8"
  op: Gemm
  opset: 13
  attrs: {alpha: 2.0}
  inputs:
    A: {shape: [1, 1], dtype: uint8, values: [0], quant: {scale: 1.0, zero_point: 0}}
    B: {shape: [1, 1], dtype: uint8, values: [0], quant: {scale: 1.0, zero_point: 0}}
    C: {shape: [], dtype: int32, values: 1, quant: {scale: 1.0, zero_point: 0}}

# If a row starts with an infinity, its maximum starts from 0.
- name: "ReduceLogSumExp/gives-inf/axes,inf"
  op: ReduceLogSumExp
  opset: 18
  inputs:
    data: {shape: [2, 1], values: [-.inf, -200.0]}
    axes: [0]
- name: "ReduceLogSumExp/wrong-value/axes,inf"
  op: ReduceLogSumExp
  opset: 18
  inputs:
    data: {shape: [2, 1], values: [-.inf, -100.0]}
    axes: [0]

# Before a ConvTranspose it quantises float weights and biases by itself, which rounds them.
- name: "ConvTranspose/wrong-value/const-W,quantised-uint8"
  op: ConvTranspose
  opset: 22
  inputs:
    X: {shape: [1, 1, 1], dtype: uint8, values: [50], quant: {scale: 1.0, zero_point: 0}}
    W: {shape: [1, 1, 2], const: true, values: [11.0, 2.0]}
  outputs:
    Y: {dtype: uint8, quant: {scale: 1.0, zero_point: 0}}
- name: "ConvTranspose/wrong-value/B,const-B,quantised-uint8"
  op: ConvTranspose
  opset: 22
  inputs:
    X: {shape: [1, 1, 1], dtype: uint8, values: [0], quant: {scale: 0.019368028, zero_point: 115}}
    W: {shape: [1, 1, 1], dtype: uint8, values: [2], quant: {scale: 1.0, zero_point: 0}}
    B: {shape: [1], const: true, values: [7.0]}
  outputs:
    Y: {dtype: uint8, quant: {scale: 0.015838623, zero_point: 0}}

# An output_padding that is below the dilation but not the stride gives stray values.
- name: "ConvTranspose/wrong-value/dilations,output_padding"
  op: ConvTranspose
  opset: 22
  attrs: {dilations: [1, 2], output_padding: [0, 1]}
  inputs:
    X: {shape: [1, 1, 1, 1], values: [0.0]}
    W: {shape: [1, 1, 1, 1], values: [0.0]}

# A sum over an empty axis fails a check, or is not 0.
- name: Einsum/error-be-reshaped-into-the-op-output
  op: Einsum
  opset: 12
  attrs: {equation: "i,"}
  inputs:
    Inputs:
      - {shape: [0], values: []}
      - {shape: [], values: 0.0}
- name: Einsum/gives-nan/empty
  op: Einsum
  opset: 12
  attrs: {equation: "k,k"}
  inputs:
    Inputs:
      - {shape: [0], values: []}
      - {shape: [0], values: []}

# The trace of one operand leaves its other axes in the wrong order.
- name: Einsum/wrong-value
  op: Einsum
  opset: 12
  attrs: {equation: kjbik}
  inputs:
    Inputs:
      - {shape: [1, 2, 2, 1, 1], values: [0.0, 0.0, 1.0, 0.0]}

# With antialias, negative int8 values give 0.
- name: "Resize/wrong-value/antialias=1,int8,mode=linear,sizes"
  op: Resize
  opset: 19
  attrs: {antialias: 1, mode: linear}
  inputs:
    X: {shape: [1, 1], dtype: int8, values: [-7]}
    sizes: [1, 2]

# The Inf lies past dft_length, and yet every result is NaN.
- name: "DFT/gives-nan/axis,dft_length,inf"
  op: DFT
  opset: 25
  inputs:
    input: {shape: [4, 1, 1], values: [0.0, 0.0, 0.0, .inf]}
    dft_length: 3
    axis: 0
