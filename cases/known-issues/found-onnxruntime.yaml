# For the suite `found`, and for hunts. The verdicts are model-labelled.
known_issues:
  onnxruntime:
    - reason: QLinearAdd and QLinearMul saturate at the wrong end where a result is beyond int32
      status: mismatch
      versions: "1.24"
      cases:
        - "*/Add/wrong-value/quantised-*"
        - "*/Mul/wrong-value/quantised-*"
    - reason: A float16 AffineGrid goes through ONNX's function body, whose Split then fails
      status: error
      versions: "1.24"
      cases:
        - "*/AffineGrid/error-axis-is-not-in-valid-range"
    - reason: With an empty input, a negative axis is not reduced
      status: mismatch
      versions: "1.24"
      cases:
        - "*/Arg*/wrong-shape/empty,negative-axis"
        - "*/Reduce*/wrong-shape/empty,negative-axes"
    - reason: With an empty input, noop_with_empty_axes is ignored
      status: mismatch
      versions: "1.24"
      cases:
        - "*/Reduce*/wrong-shape/empty,noop_with_empty_axes=1"
    - reason: SIGSEGV on an empty float16 input
      status: crash
      versions: "1.24"
      cases:
        - "*/Reduce*/crash-sigsegv/empty,float16*"
        - "*/InstanceNormalization/crash-sigsegv/empty,float16"
    - reason: The maximum or minimum of no integers is 0, and not the end of the type
      status: mismatch
      versions: "1.24"
      cases:
        - "*/ReduceM??/wrong-value/empty,*"
    - reason: The fusion puts a quantised reduction on bytes in an opset that has none for them
      status: error
      versions: "1.24"
      cases:
        - "*/ReduceMin/error-operator-*-is-invalid"
        - "*/ReduceMax/error-operator-*-is-invalid"
    - reason: Over all axes, an infinite maximum is subtracted from itself
      status: mismatch
      versions: "1.24"
      cases:
        - "*/ReduceLogSumExp/gives-nan/inf"
    - reason: Each exponential is truncated to an integer, and x - max overflows
      status: mismatch
      versions: "1.24"
      cases:
        - "*/ReduceLogSumExp/wrong-value/*int32*"
        - "*/*ReduceLogSumExp/wrong-value/*int64*"
    - reason: With no kernel for the type it expands ONNX's function body, which does not take that type
      status: error
      versions: "1.24"
      cases:
        - "*/ReduceLogSum/error-operator-log-in-node-is-invalid"
        - "*/Clip/error-operator-where-in-node-is-invalid"
        - "*/SoftmaxCrossEntropyLoss/error-operator-*-is-invalid"
    - reason: With no kernel for the types it expands ONNX's function body, which mixes two of them
      status: error
      versions: "1.24"
      cases:
        - "*/*/error-types-tensor-and-tensor-in-node"
    - reason: It divides by the length of an empty axis
      status: crash
      versions: "1.24"
      cases:
        - "*/Attention/crash-sigfpe/empty"
        - "*/DFT/crash-sigfpe/empty"
        - "*/LpNormalization/crash-sigfpe/empty"
        - "*/OneHot/crash-sigfpe/empty"
        - "*/RotaryEmbedding/crash-sigfpe/empty"
        - "*/TopK/crash-sigfpe/empty"
        - "*/QuantizeLinear/crash-sigfpe/*empty*"
        - "*/MatMulInteger/crash-sigfpe/*empty*"
        - "*/QLinearMatMul/crash-sigfpe/empty"
        - "*/Einsum/crash-sigfpe/empty"
    - reason: SIGSEGV on an empty operand
      status: crash
      versions: "1.24"
      cases:
        - "*/Einsum/crash-sigsegv/empty"
    - reason: SIGABRT on empty slices
      status: crash
      versions: "1.24"
      cases:
        - "*/Unique/crash-sigabrt/empty"
    - reason: An empty dimension gives a crash, or results that are not written
      status: [crash, mismatch]
      versions: "1.24"
      cases:
        - "*/GRU/crash-*empty*"
        - "*/LSTM/crash-*empty*"
        - "*/RNN/crash-*empty*"
        - "*/GRU/*-*/*empty*"
        - "*/LSTM/*-*/*empty*"
        - "*/RNN/*-*/*empty*"
    - reason: With no channels it writes past a buffer
      status: error
      versions: "1.24"
      cases:
        - "*/LRN/error-bytes-past-the-end-of-tensor"
    - reason: It refuses an empty dimension
      status: error
      versions: "1.24"
      cases:
        - "*/Attention/error-*must-be-greater-than"
        - "*/*Pool/error-shape-only-can-be-zero-got"
        - "*/*Normalization/error-axis-must-be-at-least-got"
        - "*/Split/error-size-of-dimension-being-split-is"
        - "*/ConvTranspose/error-dim_size-was-false-invalid-input-shape"
        - "*/TfIdfVectorizer/error-must-have-either-or-dimensions-with"
    - reason: ONNX's function body fails on an empty dimension
      status: error
      versions: "1.24"
      cases:
        - "*/GroupNormalization/error-*input-tensor"
        - "*/GroupNormalization/error-op-reshape-*"
        - "*/GroupNormalization/error-requested-shape-*"
        - "*/SoftmaxCrossEntropyLoss/error-shapeinferenceerror-invalid-target-shape-product-of"
        - "*/Attention/error-node-op-matmul-*"
        - "*/Reduce*/error-size-in-shapes-in-the-model"
        - "*/NegativeLogLikelihoodLoss/error-of-range-value-in-index-tensor"
    - reason: ONNX's shape inference wants a size above 0, which the text does not
      status: error
      versions: "1.24"
      cases:
        - "*/*Window/error-size-input-must-be-greater-than"
    - reason: It refuses a window that leaves an empty result
      status: error
      versions: "1.24"
      cases:
        - "*/*Conv*/error-name-status-message-invalid-input-shape"
    - reason: With no terms to sum, the result is not written
      status: mismatch
      versions: "1.24"
      cases:
        - "*/Conv/wrong-value/empty"
        - "*/ConvInteger/wrong-value/empty"
        - "*/QLinearConv/wrong-value/empty"
        - "*/MatMul/wrong-value/empty"
        - "*/MatMulInteger/wrong-value/empty"
        - "*/QLinearMatMul/wrong-value/empty"
    - reason: With K = 0, C is not scaled by beta
      status: mismatch
      versions: "1.24"
      cases:
        - "*/Gemm/wrong-value/C,beta,empty*"
    - reason: A batch dimension of 1 is not broadcast to 0
      status: [error, mismatch]
      versions: "1.24"
      cases:
        - "*/*MatMul*/error-*-operand-cannot-broadcast-on-dim"
        - "*/*MatMul*/wrong-shape/empty"
    - reason: The rewrite that removes x + 0 and x * 1 takes an empty constant for such a one
      status: error
      versions: "1.24"
      cases:
        - "*/chain/error-contain-constructed-tensor-or-sparse-tensor"
        - "*/chain/error-in-sync-with-the-logic-here"
    - reason: QLinearSoftmax gives no output for an empty input
      status: error
      versions: "1.24"
      cases:
        - "*/Softmax/error-contain-constructed-tensor-or-sparse-tensor"
    - reason: The rewrite that removes an Expand takes a length of 0 for no change
      status: mismatch
      versions: "1.24"
      cases:
        - "*/Expand/wrong-shape/quantised-*"
    - reason: SAME padding leaves out the dilations
      status: [error, mismatch]
      versions: "1.24"
      cases:
        - "*/*Pool/*wrong-shape/*auto_pad=SAME_*,dilations"
        - "*/*Pool/error-calculatetensorstoragesize-*"
        - "*/*Pool/wrong-value/auto_pad=SAME_*,dilations*"
    - reason: Before opset 19, what ceil_mode adds beyond the pads is counted too
      status: mismatch
      versions: "1.24"
      cases:
        - "*/AveragePool/wrong-value/below-19,ceil_mode=1,count_include_pad=1*"
    - reason: From opset 19 on, the end of a window is clipped with the pad of another axis
      status: mismatch
      versions: "1.24"
      cases:
        - "*/AveragePool/wrong-value/*count_include_pad=1,from-19*"
        - "*/AveragePool/wrong-value/auto_pad=SAME_*,from-19*"
    - reason: The fusion hands dilations to QLinearAveragePool, which has none
      status: error
      versions: "1.24"
      cases:
        - "*/AveragePool/error-unrecognized-attribute-dilations-*"
    - reason: A window of the type's lowest value gets the index -1
      status: mismatch
      versions: "1.24"
      cases:
        - "*/MaxPool/Indices-wrong-value/Indices,inf"
        - "*/MaxPool/Indices-wrong-value/Indices,large"
        - "*/MaxPool/Indices-wrong-value/Indices,uint8"
        - "*/MaxPool/Indices-wrong-value/Indices,large,*"
    - reason: The maximum starts from the lowest finite value
      status: mismatch
      versions: "1.24"
      cases:
        - "*/MaxPool/loses-inf/inf"
        - "*/GlobalMaxPool/loses-inf/inf"
        - "*/MaxRoiPool/loses-inf/inf"
    - reason: It refuses an output_shape that implies pads
      status: error
      versions: "1.24"
      cases:
        - "*/MaxUnpool/error-minimum-required-output_shape-*"
    - reason: saved_var holds 1 / sqrt(variance + epsilon)
      status: mismatch
      versions: "1.24"
      cases:
        - "*/BatchNormalization/saved_var-*"
    - reason: The variance is mean(x^2) - mean(x)^2 in float32, which cancels or goes negative
      status: mismatch
      versions: "1.24"
      cases:
        - "*/LayerNormalization/gives-nan"
        - "*/LayerNormalization/gives-nan/large"
        - "*/LayerNormalization/wrong-value"
        - "*/LayerNormalization/wrong-value/large"
        - "*/GroupNormalization/gives-nan"
        - "*/GroupNormalization/wrong-value"
    - reason: The float32 statistics are rounded to the data's type
      status: mismatch
      versions: "1.24"
      cases:
        - "*/LayerNormalization/Mean-wrong-value/Mean,float16"
        - "*/LayerNormalization/InvStdDev-wrong-value/InvStdDev,float16"
    - reason: ONNX's function body flattens Scale, which then does not broadcast
      status: error
      versions: "1.24"
      cases:
        - "*/LayerNormalization/error-node-op-mul-*"
    - reason: It takes only rank 4, an odd size, and alpha and beta above 0
      status: error
      versions: "1.24"
      cases:
        - "*/LRN/error-*was-false"
    - reason: The window is a running sum, from which a NaN, an Inf or a large square is subtracted again
      status: mismatch
      versions: "1.24"
      cases:
        - "*/LRN/gives-nan/*"
        - "*/LRN/wrong-value/*large"
    - reason: It refuses saturate where the attribute has no effect
      status: error
      versions: "1.24"
      cases:
        - "*/Cast*/error-only-used-for-cast-to-types"
    - reason: A cast of a 4-bit type to itself writes past the result
      status: error
      versions: "1.24"
      cases:
        - "*/Cast*/error-bytes-past-the-end-of-tensor"
    - reason: A cast of float8_e5m2 to itself does not saturate
      status: mismatch
      versions: "1.24"
      cases:
        - "*/Cast*/gives-inf/float8_e5m2,inf,*"
    - reason: "Inf gives the greatest value and not NaN: the rule of opset 24 is applied to earlier ones"
      status: mismatch
      versions: "1.24"
      cases:
        - "*/Cast*/loses-nan/below-24,inf,*fnuz"
    - reason: Without saturation, values from 480 up to 496 give 448 and not NaN
      status: mismatch
      versions: "1.24"
      cases:
        - "*/Cast*/loses-nan/saturate=0,*float8_e4m3fn"
        - "*/QuantizeLinear/loses-nan/*saturate=0*"
    - reason: Without saturation, values from 61440 up to 65536 give NaN and not Inf
      status: mismatch
      versions: "1.24"
      cases:
        - "*/Cast*/gives-nan/*saturate=0,*float8_e5m2"
        - "*/QuantizeLinear/gives-nan/*saturate=0,*float8_e5m2"
    - reason: A cast to under 8 bits rounds ties away from zero
      status: mismatch
      versions: "1.24"
      cases:
        - "*/Cast*/wrong-value/*=int4"
        - "*/Cast*/wrong-value/*=uint4"
        - "*/Cast*/wrong-value/*=int2"
        - "*/Cast*/wrong-value/*=uint2"
    - reason: A float8 -0 is true
      status: mismatch
      versions: "1.24"
      cases:
        - "*/Cast*/wrong-value/float8*minus-zero*=bool"
    - reason: Where the upper halves of two int64 are equal, the lower ones are compared as signed
      status: mismatch
      versions: "1.24"
      cases:
        - "*/Clip/wrong-value/int64,large*"
        - "*/Relu/wrong-value/int64,large"
        - "*/Min/wrong-value/int64,large"
        - "*/Sign/wrong-value/int64,large"
        - "*/ReduceM??/wrong-value/*int64,large"
        - "*/Max/wrong-value/int64,large"
    - reason: It computes in float32, whatever the type
      status: mismatch
      versions: "1.24"
      cases:
        - "*/Shrink/wrong-value/float64*"
        - "*/Shrink/wrong-value/*int??,large"
    - reason: With fmod it computes in float64
      status: mismatch
      versions: "1.24"
      cases:
        - "*/Mod/wrong-value/fmod=1,*int64,large"
    - reason: Erf(NaN) is 1
      status: mismatch
      versions: "1.24"
      cases:
        - "*/Erf/loses-nan/nan"
    - reason: PRelu of an Inf is NaN
      status: mismatch
      versions: "1.24"
      cases:
        - "*/PRelu/gives-nan/inf"
    - reason: Outside 2-D, pads, strides or dilations give wrong and unwritten elements, or fail a check
      status: [error, mismatch]
      versions: "1.24"
      cases:
        - "*/Col2Im/*-*/*strides*"
        - "*/Col2Im/*-*/*dilations*"
        - "*/Col2Im/*-*/*pads*"
        - "*/Col2Im/error-const-dims-*"
    - reason: Its version of ONNX forbids onesided with inverse, which 1.21 defines
      status: error
      versions: "1.24"
      cases:
        - "*/DFT/error-be-enabled-at-the-same-time"
    - reason: An input of rank 2 gets the wrong shape, or overruns its result
      status: [error, mismatch]
      versions: "1.24"
      cases:
        - "*/DFT/wrong-shape"
        - "*/DFT/error-bytes-past-the-end-of-tensor"
    - reason: For a complex signal, frames start at twice their offset, and the real window is read as complex
      status: mismatch
      versions: "1.24"
      cases:
        - "*/STFT/*-*/*onesided=0*"
    - reason: The casts that it puts around a float16 op leave output_datatype behind
      status: error
      versions: "1.24"
      cases:
        - "*/MelWeightMatrix/error-does-not-match-expected-type-tensor"
    - reason: The kernel takes the scale's type for that of the real values
      status: error
      versions: "1.24"
      cases:
        - "*/*uantizeLinear/error-dtype_-was-false-tensor-type-mismatch"
    - reason: It refuses block_size where one block covers a vector
      status: error
      versions: "1.24"
      cases:
        - "*/*uantizeLinear/error-must-be-for-per-tensor-quantization"
    - reason: From float16 the quotient is truncated, and +Inf gives the lowest value
      status: mismatch
      versions: "1.24"
      cases:
        - "*/QuantizeLinear/wrong-value/float16,*y_scale=float16"
    - reason: In blocks, and in types of under 8 bits, a quotient beyond int32 saturates at the wrong end
      status: mismatch
      versions: "1.24"
      cases:
        - "*/QuantizeLinear/wrong-value/block_size,large*"
        - "*/QuantizeLinear/wrong-value/large,*int?"
    - reason: It takes one zero point for a product's left operand, and one for a convolution's weights
      status: error
      versions: "1.24"
      cases:
        - "*/*MatMul*/error-be-scalar-or-tensor-of-size"
        - "*/QLinearConv/error-design-if-the-quantization-is-symmetric"
    - reason: Without VNNI, two products of uint8 and int8 are added in 16 bits, and saturate
      status: [mismatch, pass]
      versions: "1.24"
      cases:
        - "*/ConvInteger/wrong-value/int8*"
        - "*/Gemm/wrong-value/*quantised-int8,quantised-uint8"
        - "*/MatMul/wrong-value/*quantised-int8,quantised-uint8"
        - "*/MatMulInteger/wrong-value/B=int8*"
        - "*/QLinearMatMul/wrong-value/b=int8*"
        - "*/QLinearConv/wrong-value/w=int8*"
        - "*/Conv/wrong-value/*quantised-int8,quantised-uint8"
    - reason: Between quantised tensors it quantises float weights by itself, and weights of 0 then give 255
      status: mismatch
      versions: "1.24"
      cases:
        - "*/Conv/wrong-value/const-W,quantised-*"
    - reason: QLinearSoftmax rounds the reciprocal of the result's scale down to a whole number
      status: mismatch
      versions: "1.24"
      cases:
        - "*/Softmax/wrong-value/quantised-*"
    - reason: A scalar gives the shape [1, N], as in NumPy; the text has [0, N]
      status: mismatch
      versions: "1.24"
      cases:
        - "*/NonZero/wrong-shape"
    - reason: ONNX's shape inference wants a rank of 1 or more, which the text does not
      status: error
      versions: "1.24"
      cases:
        - "*/OneHot/error-shapeinferenceerror-indices-tensor-must-have-rank"
    - reason: An index with a fraction is not cast to an integer
      status: mismatch
      versions: "1.24"
      cases:
        - "*/OneHot/wrong-value"
    - reason: Pads wider than the input are not folded back into it
      status: [error, flaky, mismatch]
      versions: "1.24"
      cases:
        - "*/Pad/*-*/*mode=reflect*"
        - "*/Pad/*-*/*mode=wrap*"
        - "*/Pad/error-axis-length-after-slicing-input-shape"
    - reason: Shape inference reads axes as int64 alone
      status: error
      versions: "1.24"
      cases:
        - "*/Pad/error-mismatch-for-tensor-axes-expected-actual"
    - reason: Negative axes are not counted from the end
      status: [crash, error]
      versions: "1.24"
      cases:
        - "*/Resize/*/negative-axes*"
        - "*/Resize/error-is-the-rank-of-input-tensor"
        - "*/Resize/error-scale-value-should-be-greater-than"
    - reason: It refuses exclude_outside but for cubic and antialiased modes
      status: error
      versions: "1.24"
      cases:
        - "*/Resize/error-and-anti-aliasing-is-set-to"
    - reason: The cubic kernel writes floats, whatever the type
      status: error
      versions: "1.24"
      cases:
        - "*/Resize/error-dtype_-was-false-tensor-type-mismatch"
    - reason: An axis whose length stays is copied, though its coordinates move
      status: mismatch
      versions: "1.24"
      cases:
        - "*/Resize/*/coordinate_transformation_mode=tf_*"
    - reason: A linear Resize loses its QuantizeLinear, and the kernel for bytes truncates
      status: mismatch
      versions: "1.24"
      cases:
        - "*/Resize/wrong-value/mode=linear,quantised-*"
    - reason: A sequence whose length is 0 is not written
      status: mismatch
      versions: "1.24"
      cases:
        - "*/ReverseSequence/wrong-value"
    - reason: It takes the greatest of a sample's four weighted corners, and not their sum
      status: mismatch
      versions: "1.24"
      cases:
        - "*/RoiAlign/wrong-value/*mode=max*"
    - reason: It refuses more tokens than the caches have rows, though positions may repeat
      status: error
      versions: "1.24"
      cases:
        - "*/RotaryEmbedding/error-in-rotaryembedding-is-not-currently-supported"
    - reason: It needs hidden_size, which is optional
      status: error
      versions: "1.24"
      cases:
        - "*/GRU/error-*hidden_size*was-false"
        - "*/LSTM/error-*hidden_size*was-false"
        - "*/RNN/error-*hidden_size*was-false"
    - reason: An absent alpha or beta is 0, and those that are given are indexed by direction
      status: mismatch
      versions: "1.24"
      cases:
        - "*/RNN/*wrong-value/*activations,*"
    - reason: Adding the bias clamps the sum, which turns a NaN into a number
      status: mismatch
      versions: "1.24"
      cases:
        - "*/GRU/*loses-nan/B,*"
        - "*/LSTM/*loses-nan/B,*"
    - reason: With a negative step, an end of INT_MAX is taken to mean the far end
      status: mismatch
      versions: "1.24"
      cases:
        - "*/Slice/wrong-shape/large,negative-steps"
    - reason: An empty list of axes is taken for no list
      status: mismatch
      versions: "1.24"
      cases:
        - "*/Squeeze/wrong-shape/no-axes"
    - reason: weights is indexed by the place in the output, and not in the pool
      status: [crash, mismatch]
      versions: "1.24"
      cases:
        - "*/TfIdfVectorizer/*/mode=*IDF,pool_int64s,weights"
    - reason: With k at an end of int64, it keeps the wrong part or crashes
      status: [crash, mismatch]
      versions: "1.24"
      cases:
        - "*/Trilu/crash-sigsegv/k,large*"
        - "*/Trilu/wrong-value/k,large*"
    - reason: A mask must have rank 2 or more, a row for each query and a column for each key
      status: error
      versions: "1.24"
      cases:
        - "*/Attention/error-attn_mask-must-be-*"
        - "*/Attention/error-*inconsistent*"
    - reason: With one query and no past, is_causal is ignored
      status: mismatch
      versions: "1.24"
      cases:
        - "*/Attention/wrong-value/is_causal=1"
    - reason: A convolution with pads or strides and no channels never ends
      skip: true
      versions: "1.24"
      cases:
        - "*/Conv/hang/*empty*"
    - reason: "1 / n is rounded to float32"
      status: mismatch
      versions: "1.24"
      cases:
        - "*/DFT/wrong-value/float64,inverse=1"
    - reason: The nodes are fused into QGemm, which then refuses their zero points
      status: error
      versions: "1.24"
      cases:
        - "*/Gemm/error-scalar-or-tensor-of-size-or"
    - reason: With reflection and align_corners on an axis of length 1, it reads outside the image
      status: mismatch
      versions: "1.24"
      cases:
        - "*/GridSample/*-*/align_corners=1,*padding_mode=reflection"
    - reason: With K = 0, the kernel for unsigned integers takes its result for signed
      status: error
      versions: "1.24"
      cases:
        - "*/MatMul/error-dtype_-was-false-tensor-type-mismatch"
    - reason: The path for an empty input lacks the mode wrap
      status: error
      versions: "1.24"
      cases:
        - "*/Pad/error-name-status-message-unexpected-mode-of"
    - reason: It refuses an empty list of axes, which the function body takes for all
      status: error
      versions: "1.24"
      cases:
        - "*/MeanVarianceNormalization/error-specified-this-is-not-handled-now"
    - reason: It refuses a mask that is shorter than the keys, or has a plane for each query head
      status: error
      versions: "1.24"
      cases:
        - "*/Attention/error-between-attn_mask-*"
        - "*/Attention/error-but-is-not-compatible-with-kv_num_heads"
    - reason: With mixed types it expands ONNX's function body, which fails on float16, empty axes and a scalar mask
      status: error
      versions: "1.24"
      cases:
        - "*/Attention/error-does-not-match-expected-type-tensor"
        - "*/Attention/error-requested-shape-*"
        - "*/Attention/error-shapeinferenceerror-*"
    - reason: A constant mask of one row is not broadcast to the later queries
      status: mismatch
      versions: "1.24"
      cases:
        - "*/Attention/wrong-value/attn_mask,const-attn_mask*"
    - reason: nonpad_kv_seqlen is ignored
      status: mismatch
      versions: "1.24"
      cases:
        - "*/Attention/wrong-value/*nonpad_kv_seqlen*"
    - reason: SIGSEGV if the saved statistics are asked for without the running ones
      status: crash
      versions: "1.24"
      cases:
        - "*/BatchNormalization/crash-sigsegv/saved_mean,saved_var"
    - reason: In training with constant float16 statistics, Y holds the running mean
      status: mismatch
      versions: "1.24"
      cases:
        - "*/*+BatchNormalization/wrong-value/*float16*training_mode=1"
    - reason: Of two casts it drops the first, though that truncates
      status: mismatch
      versions: "1.24"
      cases:
        - "*/CastLike+CastLike/wrong-value/target_type=int64"
    - reason: With no terms to sum, these kernels do not write the result either
      status: mismatch
      versions: "1.24"
      cases:
        - "*/Conv*/gives-nan/empty,float16"
        - "*/ConvTranspose/wrong-value/empty"
        - "*/MatMul/gives-nan/empty,float16"
        - "*/Gemm/wrong-value/empty,quantised-*"
        - "*/MatMul/wrong-value/empty,quantised-*"
        - "*/QLinearConv/wrong-value/empty,*"
    - reason: With an empty spatial axis it overruns a buffer, or fails a check
      status: error
      versions: "1.24"
      cases:
        - "*/ConvTranspose/error-bytes-past-the-end-of-tensor"
        - "*/ConvTranspose/error-const-dims-*"
    - reason: It carries a DequantizeLinear across a move with a QuantizeLinear of its own, which has the wrong type
      status: [error, mismatch]
      versions: "1.24"
      cases:
        - "*/DequantizeLinear+*/*/const-x_scale*"
        - "*/chain/error-does-not-match-expected-type-tensor"
        - "*/chain/error-exception-during-initialization-std-bad_alloc"
        - "*/chain/error-operator-quantizelinear-in-node-is-invalid"
        - "*/chain/error-output_dtype-does-not-match-*"
    - reason: ONNX's function body reshapes to a length of 0, which Reshape takes for a copy
      status: [error, mismatch]
      versions: "1.24"
      cases:
        - "*/chain/error-shapeinferenceerror-invalid-target-shape-product-of"
        - "*/LayerNormalization/error-op-reshape-*"
        - "*/SoftmaxCrossEntropyLoss/error-op-reshape-*"
        - "*/SoftmaxCrossEntropyLoss/error-product-cannot-*"
        - "*/GroupNormalization/wrong-shape/empty"
    - reason: The fusion of Relu and Clip fails on float64
      status: error
      versions: "1.24"
      cases:
        - "*/chain/error-type-for-clip-min-input-of"
    - reason: Summing and permuting one operand fails an internal check of sizes
      status: error
      versions: "1.24"
      cases:
        - "*/Einsum/error-destination-size-does-not-match-source"
    - reason: ThresholdedRelu's absent alpha is 0, and not 1
      status: mismatch
      versions: "1.24"
      cases:
        - "*/GRU/wrong-value/activations,*"
        - "*/LSTM/wrong-value/activations,*"
    - reason: The fusion takes any Transpose for a swap, even one that changes nothing
      status: mismatch
      versions: "1.24"
      cases:
        - "*/Gemm+Transpose/wrong-shape/perm"
    - reason: The one-pass variance also spoils InvStdDev, and rows with a mean of only 20
      status: mismatch
      versions: "1.24"
      cases:
        - "*/GroupNormalization/gives-nan/large"
        - "*/LayerNormalization/InvStdDev-*/InvStdDev"
        - "*/LayerNormalization/wrong-value/epsilon"
    - reason: The running sum of squares cancels after a large channel
      status: mismatch
      versions: "1.24"
      cases:
        - "*/LRN/gives-inf/*"
        - "*/LRN/wrong-value/alpha*"
    - reason: The nodes are fused into QLinearMatMul, which then refuses their zero points
      status: error
      versions: "1.24"
      cases:
        - "*/*MatMul/error-or-last-to-second-dimension-is"
    - reason: It quantises before the pooling, which changes the indices
      status: mismatch
      versions: "1.24"
      cases:
        - "*/MaxPool/Indices-wrong-value/Indices,*quantised-*"
    - reason: With pads too, a window of the lowest value gets a negative index
      status: mismatch
      versions: "1.24"
      cases:
        - "*/MaxPool/Indices-wrong-value/Indices,inf,pads"
        - "*/MaxPool/Indices-wrong-value/Indices,pads,uint8"
    - reason: With strides too, SAME padding leaves out the dilations
      status: mismatch
      versions: "1.24"
      cases:
        - "*/MaxPool/wrong-shape/auto_pad=SAME_*,dilations,strides"
    - reason: It refuses settings that leave an empty result
      status: error
      versions: "1.24"
      cases:
        - "*/OneHot/error-name-status-message-depth-is-negative"
        - "*/Pad/error-mode-with-zero-effective-input-extent"
        - "*/Split/error-equal-size-of-selected-axis-was"
    - reason: An index with a fraction selects nothing, here among infinite values
      status: mismatch
      versions: "1.24"
      cases:
        - "*/OneHot/*-inf/inf"
    - reason: These too crash on an empty axis
      status: crash
      versions: "1.24"
      cases:
        - "*/QLinearMatMul/crash-sigfpe/*empty*"
        - "*/RotaryEmbedding/crash-sigfpe/empty,*"
        - "*/QuantizeLinear/crash-sigsegv/block_size,empty"
        - "*/InstanceNormalization/crash-sigsegv/empty,quantised-*"
    - reason: A float8 zero point is ignored
      status: mismatch
      versions: "1.24"
      cases:
        - "*/QuantizeLinear/wrong-value/y_zero_point,y_zero_point=float8*"
    - reason: With a scale for each element, int2 results overwrite their neighbours
      status: mismatch
      versions: "1.24"
      cases:
        - "*/QuantizeLinear/wrong-value/y_zero_point,y_zero_point=int2"
    - reason: For 16-bit floats it expands ONNX's function body, which does not subtract the maximum
      status: mismatch
      versions: "1.24"
      cases:
        - "*/ReduceLogSumExp/gives-inf/*float16*"
    - reason: The maximum or minimum of no booleans fails with no message
      status: error
      versions: "1.24"
      cases:
        - "*/ReduceM??/error-running-reducem*-node-name-status-message"
    - reason: With a negative axis, a size of 0 fails a check of ranks
      status: error
      versions: "1.24"
      cases:
        - "*/Resize/error-and-output-tensor-should-be-same"
