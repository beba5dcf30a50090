# For the suite `found`, and for hunts. The verdicts are model-labelled. An entry has `pass` if its
# fault depends on the instruction set, or on what lies outside a buffer.
known_issues:
  onnxruntime:
    - versions: "1.24"
      details: {provider: CPU}
      issues:
        - reason: QLinearAdd and QLinearMul saturate at the wrong end where a result is beyond int32
          status: mismatch
          cases:
            - "*/Add/wrong-value/quantised-*"
            - "*/Mul/wrong-value/quantised-*"
        - reason: At opset 20 a float16 AffineGrid goes through ONNX's function body, which fails on a batch of 1 and on empty axes
          status: [error, mismatch]
          cases:
            - "*/AffineGrid/error-axis-is-not-in-valid-range"
            - "*/AffineGrid/error-dimension-size-of-the-input-tensor"
            - "*/AffineGrid/error-requested-shape-*"
            - "*/AffineGrid/wrong-shape/float16"
        - reason: With an empty input, a negative axis is not reduced
          status: mismatch
          cases:
            - "*/Arg*/wrong-shape/empty,negative-axis"
            - "*/Reduce*/wrong-shape/empty,negative-axes"
        - reason: With an empty input, noop_with_empty_axes is ignored
          status: mismatch
          cases:
            - "*/Reduce*/wrong-shape/empty,noop_with_empty_axes=1"
        - reason: SIGSEGV on an empty float16 input
          status: crash
          cases:
            - "*/Reduce*/crash-sigsegv/empty,float16*"
            - "*/InstanceNormalization/crash-sigsegv/empty,float16"
        - reason: The maximum or minimum of no integers is 0, and not the end of the type
          status: mismatch
          cases:
            - "*/ReduceM??/wrong-value/empty,*"
        - reason: The fusion puts a quantised reduction on bytes in an opset that has none for them
          status: error
          cases:
            - "*/ReduceMin/error-operator-*-is-invalid"
            - "*/ReduceMax/error-operator-*-is-invalid"
        - reason: Over all axes, an infinite maximum is subtracted from itself
          status: mismatch
          cases:
            - "*/ReduceLogSumExp/gives-nan/inf"
        - reason: Each exponential is truncated to an integer, and x - max overflows
          status: mismatch
          cases:
            - "*/ReduceLogSumExp/wrong-value/*int32*"
            - "*/*ReduceLogSumExp/wrong-value/*=int64*"
            - "*/ReduceLogSumExp/wrong-value/int64*"
            - "*/ReduceLogSumExp/wrong-value/uint64,*"
        - reason: With no kernel for the type it expands ONNX's function body, which does not take that type
          status: error
          cases:
            - "*/ReduceLogSum/error-operator-log-in-node-is-invalid"
            - "*/Clip/error-operator-where-in-node-is-invalid"
            - "*/SoftmaxCrossEntropyLoss/error-operator-*-is-invalid"
        - reason: With no kernel for the types it expands ONNX's function body, which mixes two of them
          status: error
          cases:
            - "*/*/error-types-tensor-and-tensor-in-node"
        - reason: An empty axis ends in SIGFPE or SIGSEGV
          status: crash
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
            - "*/QLinearMatMul/crash-sigfpe/*empty*"
            - "*/RotaryEmbedding/crash-sigfpe/empty,*"
            - "*/QuantizeLinear/crash-sigsegv/block_size,empty"
            - "*/InstanceNormalization/crash-sigsegv/empty,quantised-*"
        - reason: SIGSEGV on an empty operand
          status: crash
          cases:
            - "*/Einsum/crash-sigsegv/empty"
        - reason: SIGABRT on empty slices
          status: crash
          cases:
            - "*/Unique/crash-sigabrt/empty"
        - reason: An empty dimension gives a crash, or results that are not written
          status: [crash, mismatch]
          cases:
            - "*/GRU/crash-*empty*"
            - "*/LSTM/crash-*empty*"
            - "*/RNN/crash-*empty*"
            - "*/GRU/*-*/*empty*"
            - "*/LSTM/*-*/*empty*"
            - "*/RNN/*-*/*empty*"
        - reason: With no channels it writes past a buffer
          status: error
          cases:
            - "*/LRN/error-bytes-past-the-end-of-tensor"
        - reason: It refuses an empty dimension
          status: error
          cases:
            - "*/Attention/error-*must-be-greater-than"
            - "*/*Pool/error-shape-only-can-be-zero-got"
            - "*/*Normalization/error-axis-must-be-at-least-got"
            - "*/Split/error-size-of-dimension-being-split-is"
            - "*/ConvTranspose/error-dim_size-was-false-invalid-input-shape"
            - "*/TfIdfVectorizer/error-must-have-either-or-dimensions-with"
        - reason: ONNX's function body fails on an empty dimension
          status: error
          cases:
            - "*/GroupNormalization/error-*input-tensor"
            - "*/GroupNormalization/error-op-reshape-*"
            - "*/GroupNormalization/error-requested-shape-*"
            - "*/SoftmaxCrossEntropyLoss/error-shapeinferenceerror-invalid-target-shape-product-of"
            - "*/Reduce*/error-size-in-shapes-in-the-model"
            - "*/NegativeLogLikelihoodLoss/error-of-range-value-in-index-tensor"
            - "*/GroupNormalization/error-can-broadcast-by-or-is-invalid"
        - reason: It refuses a window that leaves an empty result
          status: error
          cases:
            - "*/*Conv*/error-name-status-message-invalid-input-shape"
        - reason: With no terms to sum, the result is not written
          status: mismatch
          cases:
            - "*/Conv/wrong-value/empty"
            - "*/ConvInteger/wrong-value/empty"
            - "*/QLinearConv/wrong-value/empty"
            - "*/MatMul/wrong-value/empty"
            - "*/MatMulInteger/wrong-value/empty"
            - "*/QLinearMatMul/wrong-value/empty"
            - "*/Conv*/gives-nan/empty,float16"
            - "*/ConvTranspose/wrong-value/empty"
            - "*/MatMul/gives-nan/empty,float16"
            - "*/Gemm/wrong-value/empty,quantised-*"
            - "*/MatMul/wrong-value/empty,quantised-*"
            - "*/QLinearConv/wrong-value/empty,*"
            - "*/QLinearMatMul/wrong-value/*empty*"
        - reason: With K = 0, C is not scaled by beta
          status: mismatch
          cases:
            - "*/Gemm/wrong-value/C,beta,empty*"
        - reason: A batch dimension of 1 is not broadcast to 0
          status: [error, mismatch]
          cases:
            - "*/*MatMul*/error-*-operand-cannot-broadcast-on-dim"
            - "*/*MatMul*/wrong-shape/empty"
        - reason: The rewrite that removes x + 0 and x * 1 takes an empty constant for such a one
          status: [error, mismatch]
          cases:
            - "*/chain/error-contain-constructed-tensor-or-sparse-tensor"
            - "*/chain/error-in-sync-with-the-logic-here"
            - "*/*/wrong-shape/const-B,empty,quantised-*"
        - reason: QLinearSoftmax gives no output for an empty input
          status: error
          cases:
            - "*/Softmax/error-contain-constructed-tensor-or-sparse-tensor"
        - reason: The rewrite that removes an Expand takes a length of 0 for no change
          status: mismatch
          cases:
            - "*/Expand/wrong-shape/quantised-*"
        - reason: SAME padding leaves out the dilations
          status: [error, mismatch]
          cases:
            - "*/*Pool/*wrong-shape/*auto_pad=SAME_*,dilations"
            - "*/*Pool/error-calculatetensorstoragesize-*"
            - "*/*Pool/wrong-value/auto_pad=SAME_*,dilations*"
            - "*/MaxPool/wrong-shape/auto_pad=SAME_*,dilations,strides"
        - reason: Before opset 19, what ceil_mode adds beyond the pads is counted too
          status: mismatch
          cases:
            - "*/AveragePool/wrong-value/below-19,ceil_mode=1,count_include_pad=1*"
        - reason: From opset 19 on, the end of a window is clipped with the pad of another axis
          status: mismatch
          cases:
            - "*/AveragePool/wrong-value/*count_include_pad=1,from-19*"
            - "*/AveragePool/wrong-value/auto_pad=SAME_*,from-19*"
        - reason: The fusion hands dilations to QLinearAveragePool, which has none
          status: error
          cases:
            - "*/AveragePool/error-unrecognized-attribute-dilations-*"
        - reason: A window of the type's lowest value gets the index -1
          status: mismatch
          cases:
            - "*/MaxPool/Indices-wrong-value/Indices,inf"
            - "*/MaxPool/Indices-wrong-value/Indices,large"
            - "*/MaxPool/Indices-wrong-value/Indices,uint8"
            - "*/MaxPool/Indices-wrong-value/Indices,large,*"
            - "*/MaxPool/Indices-wrong-value/Indices,inf,pads"
            - "*/MaxPool/Indices-wrong-value/Indices,pads,uint8"
        - reason: The maximum starts from the lowest finite value
          status: mismatch
          cases:
            - "*/MaxPool/loses-inf/inf"
            - "*/GlobalMaxPool/loses-inf/inf"
            - "*/MaxRoiPool/loses-inf/inf"
        - reason: It refuses an output_shape that implies pads
          status: error
          cases:
            - "*/MaxUnpool/error-minimum-required-output_shape-*"
        - reason: saved_var holds 1 / sqrt(variance + epsilon)
          status: mismatch
          cases:
            - "*/BatchNormalization/saved_var-*"
        - reason: The variance is mean(x^2) - mean(x)^2 in float32, which cancels, goes negative or overflows
          status: mismatch
          cases:
            - "*/LayerNormalization/gives-nan"
            - "*/LayerNormalization/gives-nan/large"
            - "*/LayerNormalization/wrong-value"
            - "*/LayerNormalization/wrong-value/large"
            - "*/GroupNormalization/gives-nan"
            - "*/GroupNormalization/wrong-value"
            - "*/GroupNormalization/gives-nan/large"
            - "*/LayerNormalization/InvStdDev-*/InvStdDev"
            - "*/LayerNormalization/wrong-value/epsilon"
            - "*/GroupNormalization/wrong-value/large"
        - reason: The float32 statistics are rounded to the data's type
          status: mismatch
          cases:
            - "*/LayerNormalization/Mean-wrong-value/Mean,float16"
            - "*/LayerNormalization/InvStdDev-wrong-value/InvStdDev,float16"
        - reason: ONNX's function body flattens Scale, which then does not broadcast
          status: error
          cases:
            - "*/LayerNormalization/error-node-op-mul-*"
        - reason: It takes only rank 4, an odd size, and alpha and beta above 0
          status: error
          cases:
            - "*/LRN/error-*was-false"
        - reason: The window is a running sum, from which a NaN, an Inf or a large square is subtracted again
          status: mismatch
          cases:
            - "*/LRN/gives-nan/*"
            - "*/LRN/wrong-value/*large"
            - "*/LRN/gives-inf/*"
            - "*/LRN/wrong-value/alpha*"
        - reason: It refuses saturate where the attribute has no effect
          status: error
          cases:
            - "*/Cast*/error-only-used-for-cast-to-types"
        - reason: A cast of a 4-bit type to itself writes past the result
          status: error
          cases:
            - "*/Cast*/error-bytes-past-the-end-of-tensor"
        - reason: A cast of float8_e5m2 to itself does not saturate
          status: mismatch
          cases:
            - "*/Cast*/gives-inf/float8_e5m2,inf,*"
        - reason: "Inf gives the greatest value and not NaN: the rule of opset 24 is applied to earlier ones"
          status: mismatch
          cases:
            - "*/Cast*/loses-nan/below-24,inf,*fnuz"
        - reason: Without saturation, values from 480 up to 496 give 448 and not NaN
          status: mismatch
          cases:
            - "*/Cast*/loses-nan/saturate=0,*float8_e4m3fn"
            - "*/QuantizeLinear/loses-nan/*saturate=0*"
        - reason: Without saturation, values from 61440 up to 65536 give NaN and not Inf
          status: mismatch
          cases:
            - "*/Cast*/gives-nan/*saturate=0,*float8_e5m2"
            - "*/QuantizeLinear/gives-nan/*saturate=0,*float8_e5m2"
        - reason: A cast to under 8 bits rounds ties away from zero
          status: mismatch
          cases:
            - "*/Cast*/wrong-value/*=int4"
            - "*/Cast*/wrong-value/*=uint4"
            - "*/Cast*/wrong-value/*=int2"
            - "*/Cast*/wrong-value/*=uint2"
        - reason: A float8 -0 is true
          status: mismatch
          cases:
            - "*/Cast*/wrong-value/float8*minus-zero*=bool"
        - reason: Where the upper halves of two int64 are equal, the lower ones are compared as signed
          status: mismatch
          cases:
            - "*/Clip/wrong-value/int64,large*"
            - "*/Relu/wrong-value/int64,large"
            - "*/Min/wrong-value/int64,large"
            - "*/Sign/wrong-value/int64,large"
            - "*/ReduceM??/wrong-value/*int64,large"
            - "*/Max/wrong-value/int64,large"
        - reason: It computes in float32, whatever the type
          status: mismatch
          cases:
            - "*/Shrink/wrong-value/float64*"
            - "*/Shrink/wrong-value/*int??,large"
        - reason: With fmod it computes in float64
          status: mismatch
          cases:
            - "*/Mod/wrong-value/fmod=1,*int64,large"
        - reason: With FMA3, Erf(NaN) is 1
          status: [mismatch, pass]
          cases:
            - "*/Erf/loses-nan/nan"
        - reason: PRelu of an Inf is NaN
          status: mismatch
          cases:
            - "*/PRelu/gives-nan/inf"
        - reason: Outside 2-D, pads, strides or dilations give wrong and unwritten elements, or fail a check
          status: [error, mismatch]
          cases:
            - "*/Col2Im/*-*/*strides*"
            - "*/Col2Im/*-*/*dilations*"
            - "*/Col2Im/*-*/*pads*"
            - "*/Col2Im/error-const-dims-*"
        - reason: Its version of ONNX forbids onesided with inverse, which 1.21 defines
          status: error
          cases:
            - "*/DFT/error-be-enabled-at-the-same-time"
        - reason: An input of rank 2 gets the wrong shape, or overruns its result
          status: [error, mismatch]
          cases:
            - "*/DFT/wrong-shape"
            - "*/DFT/error-bytes-past-the-end-of-tensor"
        - reason: For a complex signal, frames start at twice their offset, and the real window is read as complex
          status: [flaky, mismatch, pass]
          cases:
            - "*/STFT/*-*/*onesided=0*"
        - reason: The casts that it puts around a float16 op leave output_datatype behind
          status: error
          cases:
            - "*/MelWeightMatrix/error-does-not-match-expected-type-tensor"
        - reason: The kernel takes the scale's type for that of the real values
          status: error
          cases:
            - "*/*uantizeLinear/error-dtype_-was-false-tensor-type-mismatch"
        - reason: It refuses block_size where one block covers a vector
          status: error
          cases:
            - "*/*uantizeLinear/error-must-be-for-per-tensor-quantization"
        - reason: From float16 the quotient is truncated, and +Inf gives the lowest value
          status: mismatch
          cases:
            - "*/QuantizeLinear/wrong-value/float16,*y_scale=float16"
        - reason: In blocks, and in types of under 8 bits, a quotient beyond int32 saturates at the wrong end
          status: mismatch
          cases:
            - "*/QuantizeLinear/wrong-value/block_size,large*"
            - "*/QuantizeLinear/wrong-value/large,*int?"
        - reason: It takes one zero point for a product's left operand, and one for a convolution's weights
          status: error
          cases:
            - "*/*MatMul*/error-be-scalar-or-tensor-of-size"
            - "*/QLinearConv/error-design-if-the-quantization-is-symmetric"
        - reason: Without VNNI, two products of uint8 and int8 are added in 16 bits, and saturate
          status: [mismatch, pass]
          cases:
            - "*/ConvInteger/wrong-value/int8*"
            - "*/Gemm/wrong-value/*quantised-int8,quantised-uint8"
            - "*/MatMul/wrong-value/*quantised-int8,quantised-uint8"
            - "*/MatMulInteger/wrong-value/B=int8*"
            - "*/QLinearMatMul/wrong-value/b=int8*"
            - "*/QLinearConv/wrong-value/w=int8*"
            - "*/Conv/wrong-value/*quantised-int8,quantised-uint8"
        - reason: Between quantised tensors it quantises float weights by itself, 0 to -128, and without VNNI their products then saturate
          status: [mismatch, pass]
          cases:
            - "*/Conv/wrong-value/const-W,quantised-*"
        - reason: QLinearSoftmax rounds the reciprocal of the result's scale down to a whole number
          status: mismatch
          cases:
            - "*/Softmax/wrong-value/quantised-*"
        - reason: A scalar gives the shape [1, N], as in NumPy; the text has [0, N]
          status: mismatch
          cases:
            - "*/NonZero/wrong-shape"
        - reason: An index with a fraction is not cast to an integer
          status: mismatch
          cases:
            - "*/OneHot/wrong-value"
            - "*/OneHot/*-inf/inf"
        - reason: Pads wider than the input are not folded back into it
          status: [error, flaky, mismatch]
          cases:
            - "*/Pad/*-*/*mode=reflect*"
            - "*/Pad/*-*/*mode=wrap*"
            - "*/Pad/error-axis-length-after-slicing-input-shape"
        - reason: Shape inference reads axes as int64 alone
          status: error
          cases:
            - "*/Pad/error-mismatch-for-tensor-axes-expected-actual"
        - reason: Negative axes are not counted from the end
          status: [crash, error, flaky, mismatch, pass]
          cases:
            - "*/Resize/*/negative-axes*"
            - "*/Resize/error-is-the-rank-of-input-tensor"
            - "*/Resize/error-scale-value-should-be-greater-than"
            - "*/Resize/error-and-output-tensor-should-be-same"
            - "*/Resize/wrong-shape/empty,negative-axes*"
        - reason: It refuses exclude_outside but for cubic and antialiased modes
          status: error
          cases:
            - "*/Resize/error-and-anti-aliasing-is-set-to"
        - reason: The cubic kernel writes floats, whatever the type
          status: error
          cases:
            - "*/Resize/error-dtype_-was-false-tensor-type-mismatch"
        - reason: An axis whose length stays is copied, though its coordinates move
          status: mismatch
          cases:
            - "*/Resize/*/coordinate_transformation_mode=tf_*"
        - reason: A linear Resize loses its QuantizeLinear, and the kernel for bytes truncates
          status: mismatch
          cases:
            - "*/Resize/wrong-value/mode=linear,quantised-*"
        - reason: A sequence whose length is 0 is not written
          status: mismatch
          cases:
            - "*/ReverseSequence/wrong-value"
        - reason: It takes the greatest of a sample's four weighted corners, and not their sum
          status: mismatch
          cases:
            - "*/RoiAlign/wrong-value/*mode=max*"
        - reason: It needs hidden_size, which is optional
          status: error
          cases:
            - "*/GRU/error-*hidden_size*was-false"
            - "*/LSTM/error-*hidden_size*was-false"
            - "*/RNN/error-*hidden_size*was-false"
        - reason: An absent alpha or beta is 0, and those that are given are indexed by direction
          status: mismatch
          cases:
            - "*/RNN/*wrong-value/*activations,*"
        - reason: Adding the bias clamps the sum, which turns a NaN into a number
          status: mismatch
          cases:
            - "*/GRU/*loses-nan/B,*"
            - "*/LSTM/*loses-nan/B,*"
        - reason: With a negative step, an end of INT_MAX is taken to mean the far end
          status: mismatch
          cases:
            - "*/Slice/wrong-shape/large,negative-steps"
        - reason: An empty list of axes is taken for no list
          status: mismatch
          cases:
            - "*/Squeeze/wrong-shape/no-axes"
        - reason: weights is indexed by the place in the output, and not in the pool
          status: [crash, mismatch]
          cases:
            - "*/TfIdfVectorizer/*/mode=*IDF,pool_int64s,weights"
        - reason: With k at an end of int64, it keeps the wrong part or crashes
          status: [crash, mismatch]
          cases:
            - "*/Trilu/crash-sigsegv/k,large*"
            - "*/Trilu/wrong-value/k,large*"
        - reason: A mask must have rank 2 or more, a row for each query, a column for each key, and no more planes than K has heads
          status: error
          cases:
            - "*/Attention/error-attn_mask-must-be-*"
            - "*/Attention/error-*inconsistent*"
            - "*/Attention/error-between-attn_mask-*"
            - "*/Attention/error-but-is-not-compatible-with-kv_num_heads"
        - reason: With one query and no past, is_causal is ignored
          status: mismatch
          cases:
            - "*/Attention/wrong-value/is_causal=1"
        - reason: A convolution with pads or strides and no channels never ends
          skip: true
          cases:
            - "*/Conv/hang/*empty*"
        - reason: An Inf past dft_length makes the results NaN, though only the first dft_length values are the signal
          status: mismatch
          cases:
            - "*/DFT/gives-nan/axis,dft_length,inf"
        - reason: "1 / n is rounded to float32"
          status: mismatch
          cases:
            - "*/DFT/wrong-value/float64,inverse=1"
        - reason: The nodes are fused into QGemm, which then refuses their zero points
          status: error
          cases:
            - "*/Gemm/error-scalar-or-tensor-of-size-or"
        - reason: With reflection and align_corners on an axis of length 1, it reads outside the image
          status: [flaky, mismatch, pass]
          cases:
            - "*/GridSample/*-*/align_corners=1,*padding_mode=reflection"
        - reason: With K = 0, the kernel for unsigned integers takes its result for signed
          status: error
          cases:
            - "*/MatMul/error-dtype_-was-false-tensor-type-mismatch"
        - reason: The path for an empty input lacks the mode wrap
          status: error
          cases:
            - "*/Pad/error-name-status-message-unexpected-mode-of"
        - reason: With mixed types it expands ONNX's function body, which fails on float16, empty axes and a scalar mask
          status: error
          cases:
            - "*/Attention/error-does-not-match-expected-type-tensor"
            - "*/Attention/error-requested-shape-*"
            - "*/Attention/error-shapeinferenceerror-*"
        - reason: A constant mask of one row is not broadcast to the later queries
          status: mismatch
          cases:
            - "*/Attention/wrong-value/attn_mask,const-attn_mask*"
        - reason: nonpad_kv_seqlen is ignored
          status: mismatch
          cases:
            - "*/Attention/wrong-value/*nonpad_kv_seqlen*"
        - reason: It crashes or fails if some statistics are asked for without the others
          status: [crash, error]
          cases:
            - "*/BatchNormalization/crash-sigsegv/saved_mean,saved_var"
            - "*/BatchNormalization/crash-sigsegv/running_var,training_mode=1"
            - "*/BatchNormalization/error-number-of-outputs-for-bn-training"
        - reason: In training with constant float16 statistics, Y holds the running mean
          status: mismatch
          cases:
            - "*/*+BatchNormalization/wrong-value/*float16*training_mode=1"
        - reason: Of two casts it drops the first, though that truncates
          status: mismatch
          cases:
            - "*/CastLike+CastLike/wrong-value/target_type=int64"
        - reason: With an empty spatial axis it overruns a buffer, or fails a check
          status: error
          cases:
            - "*/ConvTranspose/error-bytes-past-the-end-of-tensor"
            - "*/ConvTranspose/error-const-dims-*"
        - reason: It carries a DequantizeLinear across a move with a QuantizeLinear of its own, which has the wrong type
          status: [error, mismatch]
          cases:
            - "*/DequantizeLinear+*/*/const-x_scale*"
            - "*/chain/error-does-not-match-expected-type-tensor"
            - "*/chain/error-exception-during-initialization-std-bad_alloc"
            - "*/chain/error-operator-quantizelinear-in-node-is-invalid"
            - "*/chain/error-output_dtype-does-not-match-*"
        - reason: ONNX's function body reshapes to a length of 0, which Reshape takes for a copy
          status: [error, mismatch]
          cases:
            - "*/chain/error-shapeinferenceerror-invalid-target-shape-product-of"
            - "*/LayerNormalization/error-op-reshape-*"
            - "*/SoftmaxCrossEntropyLoss/error-op-reshape-*"
            - "*/SoftmaxCrossEntropyLoss/error-product-cannot-*"
            - "*/GroupNormalization/wrong-shape/empty"
            - "*/Attention/wrong-shape/attn_mask,attn_mask=*,empty"
        - reason: The fusion of Relu and Clip fails on float64
          status: error
          cases:
            - "*/chain/error-type-for-clip-min-input-of"
        - reason: Summing and permuting one operand fails an internal check of sizes
          status: error
          cases:
            - "*/Einsum/error-destination-size-does-not-match-source"
        - reason: ThresholdedRelu's absent alpha is 0, and not 1
          status: mismatch
          cases:
            - "*/GRU/wrong-value/activations,*"
            - "*/LSTM/wrong-value/activations,*"
            - "*/LSTM/Y_?-wrong-value/*activations,*"
        - reason: The fusion takes any Transpose for a swap, even one that changes nothing
          status: mismatch
          cases:
            - "*/Gemm+Transpose/wrong-shape/perm"
        - reason: The nodes are fused into QLinearMatMul, which then refuses their zero points
          status: error
          cases:
            - "*/*MatMul/error-or-last-to-second-dimension-is"
        - reason: It quantises before the pooling, which changes the indices
          status: mismatch
          cases:
            - "*/MaxPool/Indices-wrong-value/Indices,*quantised-*"
        - reason: It refuses settings that leave an empty result
          status: error
          cases:
            - "*/OneHot/error-name-status-message-depth-is-negative"
            - "*/Pad/error-mode-with-zero-effective-input-extent"
            - "*/Split/error-equal-size-of-selected-axis-was"
        - reason: A float8 zero point is ignored
          status: mismatch
          cases:
            - "*/QuantizeLinear/wrong-value/y_zero_point,y_zero_point=float8*"
        - reason: With a scale for each element, int2 results overwrite their neighbours
          status: mismatch
          cases:
            - "*/QuantizeLinear/wrong-value/y_zero_point,y_zero_point=int2"
        - reason: With no kernel for the type it expands ONNX's function body, which does not subtract the maximum
          status: mismatch
          cases:
            - "*/ReduceLogSumExp/gives-inf/*float16*"
            - "*/ReduceLogSumExp/wrong-value/uint64"
        - reason: The maximum or minimum of no booleans fails with no message
          status: error
          cases:
            - "*/ReduceM??/error-running-reducem*-node-name-status-message"
        - reason: AffineGrid's function body divides by 0 for one row or column with align_corners
          status: mismatch
          cases:
            - "*/AffineGrid/gives-nan/align_corners=1,float16"
        - reason: It refuses a float8 zero point other than 0
          status: error
          cases:
            - "*/DequantizeLinear/error-or-all-zero-points-should-be"
        - reason: QGemm scales the bias by alpha too
          status: mismatch
          cases:
            - "*/Gemm/wrong-value/C,alpha,quantised-*"
        - reason: If a row starts with an infinity, its maximum starts from 0
          status: mismatch
          cases:
            - "*/ReduceLogSumExp/gives-inf/axes,inf"
            - "*/ReduceLogSumExp/wrong-value/axes,inf"
        - reason: Before a ConvTranspose it quantises float weights and biases by itself, which rounds them
          status: mismatch
          cases:
            - "*/ConvTranspose/wrong-value/const-W,quantised-*"
            - "*/ConvTranspose/wrong-value/B,const-B,quantised-*"
        - reason: An output_padding that is below the dilation but not the stride gives stray values
          status: [flaky, mismatch, pass]
          cases:
            - "*/ConvTranspose/*-*/dilations,output_padding"
        - reason: A sum over an empty axis fails a check, or is not 0
          status: [error, mismatch]
          cases:
            - "*/Einsum/error-be-reshaped-into-the-op-output"
            - "*/Einsum/gives-nan/empty"
        - reason: The trace of one operand leaves its other axes in the wrong order
          status: mismatch
          cases:
            - "*/Einsum/wrong-value"
        - reason: With antialias, negative int8 values give 0
          status: mismatch
          cases:
            - "*/Resize/wrong-value/antialias=1,int8,mode=*"
