# The faults of ONNX Runtime's CPU provider on the shipped suites. An entry has `pass` if its fault
# needs a NaN, an Inf or an extreme value in a certain place, which varies with the seed; and
# `flaky` if it reaches outside its memory.
known_issues:
  onnxruntime:
    - versions: "1.24"
      details: {provider: CPU}
      issues:
        # Elementwise ops and casts
        - reason: >-
            Max(2^32 − 1, 5) is 5. Where the upper halves of two int64 are equal, the lower ones are
            compared as signed.
          status: [mismatch, pass]
          cases:
            - "arithmetic/integers/op=Max,type=int64"
            - "arithmetic/integers/op=Min,type=int64"
            - "unary/clip/*type=int64"
        - reason: Sign is −1 from 2^31 to 2^32 − 1. The cause was not traced.
          status: mismatch
          cases: "activations/sign_integers/type=int64"
        - reason: Erf(NaN) is 1. The cause was not traced.
          status: [mismatch, pass]
          probes: [special, given]
          cases: ["unary/*op=Erf,*", "unary/models/layer=bert_erf,*", "exhaustive/floats/op=Erf,*"]
        - reason: PRelu(±Inf) is NaN. The cause was not traced.
          status: mismatch
          probes: [special]
          cases: "unary/prelu/*type=float*"
        - reason: Shrink(2^24 + 1) is 2^24. It computes in float32, whatever the type.
          status: mismatch
          cause: precision
          cases:
            - "activations/shrink/*type=float64"
            - "activations/shrink_integers/*type=int32"
            - "activations/shrink_integers/*type=int64"
        - reason: With `fmod`, (2^53 + 1) mod 2 is 0. It computes in float64.
          status: mismatch
          cases: "mod/integers/fmod=1,type=*int64"
        - reason: >-
            Without saturation, values from 480 up to 496 give 448 and not NaN. The cause was not
            traced.
          status: [mismatch, pass]
          cases:
            - "cast/to_float8/*saturate=0,to=float8_e4m3fn"
            - "exhaustive/cast_to_float8/*saturate=0,to=float8_e4m3fn"
            - "quantise/no_saturation/to=float8_e4m3fn"
            - "cast/like_small_types/saturate=0,to=float8_e4m3fn"
        - reason: >-
            Without saturation, values from 61440 up to 65536 give NaN and not Inf. The cause was
            not traced.
          status: [mismatch, pass]
          cases:
            - "cast/to_float8/*saturate=0,to=float8_e5m2"
            - "exhaustive/cast_to_float8/*saturate=0,to=float8_e5m2"
            - "quantise/no_saturation/to=float8_e5m2"
            - "cast/like_small_types/saturate=0,to=float8_e5m2"
        - reason: >-
            Inf gives the greatest value and not NaN. The rule of opset 24 is applied to earlier
            ones.
          status: mismatch
          probes: [special, given]
          cases:
            - "cast/to_float8/*opset=19,saturate=1,to=*fnuz"
            - "exhaustive/cast_to_float8/*saturate=1,to=*fnuz"
        - reason: >-
            0.5 gives 1, and 2.5 gives 3. Ties are rounded away from zero, which is neither
            truncation nor rounding to even.
          status: mismatch
          probes: [special]
          cases:
            - "cast/to_small_types/from=float*,to=*int4"
            - "cast/to_small_types/from=float*,to=*int2"
            - "cast/like_small_types/saturate=1,to=int4"
        - reason: −0 is true. The cause was not traced.
          status: mismatch
          cases:
            - "cast/from_small_types/from=float8_e4m3fn,to=bool"
            - "cast/from_small_types/from=float8_e5m2,to=bool"
        - reason: A valid model fails. It refuses `saturate` where the attribute has no effect.
          status: error
          cases: "cast/like_small_types/saturate=0,to=int4"

        # Products, reductions and normalisation
        - reason: >-
            With K = 0 and a vector for B, the result is not written. The cause was not traced.
          status: mismatch
          cause: unwritten
          cases: "matmul/empty/form=no_depth_vector"
        - reason: >-
            An error: `ijk->kj` fails an internal check of sizes. The cause was not traced.
          status: error
          cases: "einsum/one_operand/form=sum_and_permute,*"
        - reason: SIGSEGV on an empty operand. The cause was not traced.
          status: crash
          cases: "einsum/two_operands/form=empty_*"
        - reason: The wrong shape. With an empty input, a negative axis is not reduced.
          status: mismatch
          cause: shape
          cases: ["reduce/empty/axis=-1,*", "reduce_composite/empty/axis=-1,*"]
        - reason: Over all axes, an infinite maximum gives NaN. It is subtracted from itself.
          status: [mismatch, pass]
          probes: [special]
          cases:
            - "reduce_composite/axes/op=ReduceLogSumExp,over=all,*"
            - "reduce_composite/axes_attribute/axes=none,op=ReduceLogSumExp,*"
            - "reduce_composite/no_axes/noop=0,op=ReduceLogSumExp,*"
        - reason: >-
            ReduceLogSumExp of (−Inf, −200, −201) is −Inf. If a row starts with an infinity, its
            maximum starts from 0.
          status: mismatch
          cases: "reduce_composite/masked_rows/axis=1"
        - reason: >-
            Too small, or near the lowest integer. Each exponential is truncated to an integer, and
            x − max overflows.
          status: [mismatch, pass]
          cases: "reduce_composite/integers/*op=ReduceLogSumExp,type=int*"
        - reason: >-
            A valid model fails. With no kernel it expands ONNX's function body, whose Log takes no
            integers.
          status: error
          cases: "reduce_composite/integers/*op=ReduceLogSum,type=uint32"
        - reason: >-
            An error on an empty batch. ONNX's function body reshapes it with a −1, which has no
            value beside a 0.
          status: error
          cases: "loss/empty/op=SoftmaxCrossEntropyLoss,*"
        - reason: >-
            The float32 output `Mean` has only float16's digits. It is rounded to the data's type.
          status: mismatch
          cases:
            - "norm/layer_axes/*type=float16"
            - "norm_modes/layer_stash/stash=float32,type=float16"
        - reason: >-
            The result is off by up to a third. The variance is mean(x²) − mean(x)² in float32.
          status: mismatch
          cases: "norm/layer_large_mean/mean=1000"
        - reason: SIGFPE on an empty axis. The cause was not traced.
          status: crash
          cases: "norm_axes/lp_lengths/*shape=3x0"
        - reason: >-
            `saved_var` is not the variance. It holds 1 / sqrt(variance + epsilon).
          status: mismatch
          cases: "norm_modes/older_batch/mode=training_9"
        - reason: >-
            An Inf or NaN makes NaN of all later channels. The window is a running sum, from which
            the Inf is subtracted again.
          status: [mismatch, pass]
          probes: [special]
          cases:
            - "lrn/channel_edges/C=4,*"
            - "lrn/channel_edges/C=17,*"
            - "lrn/coefficients/*size=1"
            - "lrn/coefficients/*size=7"
            - "lrn/alexnet/*"
        - reason: A valid model fails. It takes only odd sizes, and rank 4.
          status: error
          cases: ["lrn/coefficients/*size=4", "lrn/ranks/*"]

        # Pooling, resizing and regions
        - reason: >-
            The last window's average is too small. Before opset 19, what `ceil_mode` adds beyond
            the pads is counted too.
          status: mismatch
          cause: border
          cases: "pool/average_geometry/ceil=1,include_pad=1,opset=18,*strides=2x2"
        - reason: >-
            The last row's average is too large. From opset 19 on, the count takes the pad before
            the width for the one after the height.
          status: mismatch
          cause: border
          cases: "pool/average_geometry/*include_pad=1,opset=22,pads=2x0x1x1,*"
        - reason: The result is too short. `SAME` padding leaves out the dilations.
          status: mismatch
          cause: shape
          cases: ["pool/auto_pad/d=2,*mode=SAME*", "pool/lp_auto_pad/d=2,mode=SAME*"]
        - reason: A window of −Inf gives −3.4e38. The maximum starts from the lowest finite value.
          status: [mismatch, pass]
          probes: [special, given]
          cases:
            - "pool/ranks/form=single_cell,op=MaxPool,*"
            - "pool/auto_pad/*k=2,mode=SAME*op=MaxPool,*"
            - "pool/max_geometry/*pads=2x0x1x1*"
            - "pool/max_geometry/ceil=1,*pads=1x1x1x1*"
            - "pool/global/op=GlobalMaxPool,shape=1x1x1x1,*"
            - "detection/pool_of_minus_infinity"
        - reason: >-
            `roi` is ignored. An axis with a scale of 1 is copied.
          status: mismatch
          cases: ["resize/crop/*size=same", "resize/crop_keeps_height/*"]
        - reason: The input is copied. A scale that leaves the size as it is counts as 1.
          status: mismatch
          cause: "attribute:mode"
          cases: "resize/symmetric/mode=linear,scale=1.05"
        - reason: A valid model fails. Negative `axes` are not counted from the end.
          status: error
          cases: "resize/axes_with_*/axes=-2x-1*"
        - reason: >-
            Off by a little more than 1. The NHWC kernel truncates after interpolating in fixed
            point.
          status: [mismatch, pass]
          cases: "resize/integers/layout=nhwc,mode=linear,*"
        - reason: >-
            NaN, with reflection and `align_corners` on an image of one row. It reads memory outside
            the image.
          status: [mismatch, crash, flaky]
          cases:
            - "grid/sample_ranks/form=one_row,mode=linear"
            - "grid/sample_ranks/form=one_row,mode=cubic"
        - reason: >-
            Outside 2-D, pads or strides give wrong and uninitialised elements. The cause was not
            traced.
          status: mismatch
          cases: ["folding/col2im_volume/p=1,*", "folding/col2im_volume/*s=2"]
        - reason: >-
            RoiAlign's maximum over an image of ones is 0.25. It takes the greatest of a sample's
            four weighted corners, and not their sum. So does ONNX's evaluator, against the text.
          status: mismatch
          cases: "detection/align/mode=max,*"
        - reason: A box whose score equals `score_threshold` is removed. The cause was not traced.
          status: mismatch
          cause: shape
          cases: "detection/suppress_score_at_threshold"

        # Shapes and indices
        - reason: An empty list of axes squeezes all. It is taken for no list.
          status: mismatch
          cause: shape
          cases: "shape/squeeze_none"
        - reason: >-
            ReverseSequence does not write a sequence whose length is 0. The cause was not traced.
          status: mismatch
          cause: unwritten
          cases: "shape/reverse_nothing"
        - reason: >-
            A slice that should be empty runs to the start. With a negative step, an end of INT_MAX
            is taken to mean the far end.
          status: mismatch
          cause: shape
          cases: "slice/clamping/range=backwards_to_int??_max"
        - reason: >-
            Wrong and unwritten elements. Pads wider than the input are not folded back into it.
          status: mismatch
          cases:
            - "pad/wider_than_input/mode=reflect,*"
            - "pad/wider_than_input/mode=wrap,pads=0x7x0x0"
            - "pad/wider_than_input/mode=wrap,pads=5x0x5x0"
        - reason: A valid model fails. Shape inference reads `axes` as int64 alone.
          status: error
          cases: "pad/axes/*index=int32,*"
        - reason: >-
            A valid model fails. ONNX's function body takes the Max of `shape` and an int64 tensor.
          status: error
          cases: "pad/centred_by_int32"
        - reason: >-
            With `k` at an end of int64, Trilu keeps the wrong part, or ends in SIGSEGV. The cause
            was not traced.
          status: [mismatch, crash, flaky]
          cases: ["mask/triangle_far_diagonal/k=-9*", "mask/triangle_far_diagonal/k=9*,upper=1"]
        - reason: SIGFPE on empty indices. The cause was not traced.
          status: crash
          cases: "mask/one_hot/axis=none,*shape=2x0"
        - reason: >-
            A valid model fails. ONNX's shape inference wants a rank of 1 or more, which the text
            does not.
          status: error
          cases: "mask/one_hot_of_scalar/*"
        - reason: An index of 1.5 selects nothing. It is not cast to an integer.
          status: mismatch
          cases: "mask/one_hot_types/*index=float32,*"
        - reason: >-
            A scalar gives the shape [1, N], as in NumPy; the text has [0, N]. The cause was not
            traced.
          status: mismatch
          cause: shape
          cases: "mask/non_zero_all_or_none/*shape=scalar,*"
        - reason: SIGFPE in TopK of no rows. The cause was not traced.
          status: crash
          cases: "rank/top_of_nothing/form=no_rows"
        - reason: SIGABRT in Unique of empty slices. The cause was not traced.
          status: crash
          cases: "rank/unique_of_empty_slices"
        - reason: >-
            N-grams get the wrong weights. `weights` is indexed by the place in the output, and not
            in the pool.
          status: mismatch
          cases: "tf_idf/reordered/mode=*IDF,weights=2x3x5"
        - reason: A valid model fails. It refuses an empty batch.
          status: error
          cases: "tf_idf/shapes/shape=0x4,*"

        # Attention and recurrent ops
        - reason: >-
            With 3-D float16 inputs, every head but the first is wrong. The cause was not traced.
          status: mismatch
          cases: "attention/packed_halves/type=float16"
        - reason: >-
            The error grows with the keys: the mean of 1024 values of 1.1 is 1.026. The matrix
            products keep their sums in float16.
          status: [mismatch, pass]
          cases: "attention/transformer/*type=float16"
        - reason: >-
            NaN where a scaled score is finite in float16. The text scales Q and K first. It scales
            their product, which has overflowed.
          status: [mismatch, pass]
          probes: [special]
          cases:
            - "attention/heads/*type=float16"
            - "attention/precisions/*type=float16"
            - "llama/attention/step=prompt,type=float16"
        - reason: With one query and no past, `is_causal` is ignored. The cause was not traced.
          status: mismatch
          cause: "attribute:is_causal"
          cases: "attention/one_causal_query"
        - reason: >-
            `nonpad_kv_seqlen` is ignored. The cause was not traced.
          status: mismatch
          cause: "input:nonpad_kv_seqlen"
          cases: "attention/padded_keys/*mask=none"
        - reason: >-
            A valid model fails. A mask must have a row for each query, and a column for each key.
          status: error
          cases: ["attention/masks/*shape=2x1x1x9", "attention/padded_keys/*mask=short"]
        - reason: A valid model fails. It refuses an empty dimension.
          status: error
          cases: "attention/empty/*"
        - reason: >-
            With a bias, GRU and LSTM turn a NaN into a number. Adding the bias clamps the sum with
            `std::min` and `std::max`, even without `clip` (`rnn_helpers.cc`).
          status: [mismatch, pass]
          probes: [special]
          cases:
            - "recurrent/directions/cell=GRU,*"
            - "recurrent/directions/cell=LSTM,*"
            - "recurrent/linear_before_reset/*bias=given"
            - "recurrent/cell_state/*"
            - "recurrent/hundred_steps/cell=GRU,*"
            - "recurrent/hundred_steps/cell=LSTM,*"
        - reason: >-
            RNN's LeakyRelu and HardSigmoid give 0. An absent alpha or beta is 0, and not the op's
            default.
          status: mismatch
          cases: "recurrent/rnn_activations/f=default_*"
        - reason: >-
            The reverse direction's activation is wrong. RNN indexes `activation_alpha` and
            `activation_beta` by direction, and so reads past lists that skip a function without
            them.
          status: mismatch
          cases: "recurrent/mixed_activations/cell=RNN"
        - reason: >-
            An empty dimension gives SIGSEGV, SIGABRT, or wrong and unwritten results. The cause was
            not traced.
          status: [mismatch, error, crash, flaky]
          cases:
            - "recurrent/empty/*zero=steps"
            - "recurrent/empty/cell=GRU,*"
            - "recurrent/empty/cell=LSTM,*"

        # Signals
        - reason: >-
            A valid model fails. Its version of ONNX forbids `onesided` with `inverse`, which 1.21
            defines.
          status: error
          cases: "signal/dft/form=irfft,*"
        - reason: A NaN beyond `dft_length` makes NaN of the result. The cause was not traced.
          status: [mismatch, pass]
          probes: [special]
          cases: "signal/dft_length/*length=5"
        - reason: float64 results are off by 3e-8 of their value. 1 / n is rounded to float32.
          status: mismatch
          cases: "signal/dft_float64_inverse/n=12"
        - reason: An input of [8, 1] gives [8, 8, 2]. The cause was not traced.
          status: mismatch
          cause: shape
          cases: "signal/dft_shapes/shape=8x1"
        - reason: >-
            STFT of a complex signal is wrong. Frames start at twice their offset, and the real
            window is read as complex.
          status: mismatch
          cases: "signal/stft/form=complex,*"
        - reason: >-
            A valid model fails. ONNX's shape inference wants a size above 0, which the text does
            not.
          status: error
          cases: "signal/window/*size=0"

        # Quantisation
        - reason: >-
            From float16, 0.75 steps give 0, and +Inf gives the lowest value. The quotient is
            truncated.
          status: mismatch
          cases: ["quantise/types/from=float16,to=*int*", "quantise/precision/way=wider"]
        - reason: >-
            In blocks along an outer axis, and in types of under 8 bits, +Inf or a quotient beyond
            int32 saturates at the wrong end. The cause was not traced.
          status: [mismatch, pass]
          probes: [special]
          cases:
            - "quantise/types/from=float32,to=*int4"
            - "quantise/types/from=float32,to=*int2"
            - "quantise/granularity/*to=uint4"
            - "quantise/granularity/by=inner_blocks,to=int8"
            - "quantise/granularity/by=one_block,to=int8"
            - "quantise/tails/*to=int4"
        - reason: >-
            A valid model fails. DequantizeLinear writes the scale's type, whatever `output_dtype`
            is.
          status: error
          cases: "quantise/back_output_type/scale=float32,to=float16"
        - reason: With K = 0, the result is not written. The cause was not traced.
          status: mismatch
          cause: unwritten
          cases: "quantised_product/matmul*/form=no_depth,*"
        - reason: >-
            A valid model fails. It takes one zero point for a product's left operand, and one for
            QLinearConv's weights.
          status: error
          cases:
            - "quantised_product/matmul*/form=per_row,*"
            - "quantised_product/matmul*/form=batched_rows,*"
            - "quantised_product/conv_forms/form=per_channel"
        - reason: >-
            A third or more of the elements are a step off. A linear Resize loses its
            QuantizeLinear, and the kernel for bytes truncates.
          status: mismatch
          cases:
            - "quantised_moves/resize/form=linear*,result=same,*"
            - "quantised_moves/resize/form=uneven*,result=same,*"
            - "quantised_moves/resize/form=corners*,result=same,*"
            - "quantised_moves/models/layer=deeplab,*"
        - reason: >-
            A probability near 1 comes out as 0. QLinearSoftmax saturates int8 at 255, so 128 wraps
            to −128 (`contrib_ops/cpu/quantization/qlinear_softmax.cc`).
          status: mismatch
          cases:
            - "quantised_pool/softmax/form=pairs*,scheme=s8"
            - "quantised_pool/softmax/form=channels*,scheme=s8"
        - reason: >-
            Some elements are a step low. It rounds the reciprocal of the result's scale down to a
            whole number.
          status: mismatch
          cases: "quantised_pool/softmax_own_steps/op=Softmax,*"
        - reason: >-
            Nearly all elements are wrong. The fusion drops `axis`, so as many scales as there are
            output channels are taken for theirs.
          status: mismatch
          cases:
            - "quantised_rare/conv/form=weights_by_input"
            - "quantised_rare/matmul/form=weights_by_row"
        - reason: The bias is scaled wrongly. The fusion drops its scale.
          status: mismatch
          cases: "quantised_rare/conv/form=bias_own_scale"
        - reason: >-
            A valid model fails. The nodes are fused into a kernel that then refuses their scales or
            zero points.
          status: error
          cases:
            - "quantised_rare/*/form=data_by_*"
            - "quantised_rare/conv/form=weights_in_blocks"
            - "quantised_rare/conv/form=weights_zero_points"
            - "quantised_rare/mixed_operands/op=Add,second=by_column"
            - "quantised_rare/mixed_operands/op=Mul,second=by_column"
            - "quantised_rare/results/op=GlobalAveragePool,result=by_row"

        # Without VNNI
        - reason: >-
            With one operand uint8 and the other int8, results are off by tens of steps.
            `vpmaddubsw` adds two products of 8 bits in 16, and saturates.
          status: [mismatch, pass]
          details: {isa: [sse, avx, avx2, avx512]}
          cases:
            - "quantised_conv/channel_edges/*scheme=u8s8*"
            - "quantised_conv/grouped/*scheme=u8s8*"
            - "quantised_conv/zero_points/zero=u8*"
            - "quantised_matmul/*scheme=u8s8*"
            - "quantised_matmul/types/form=u8_to_float"
            - "chains/quantised_conv_relu/*result=own,scheme=u8s8*"
            - "quantised_product/conv/*types=u8s8,window=padded"
            - "quantised_product/conv/*types=u8s8,window=same"
            - "quantised_product/conv/*types=u8s8,window=dilated"
            - "quantised_product/matmul*/*types=u8s8"
            - "quantised_product/conv_integer/w=uint8,*x=int8"
