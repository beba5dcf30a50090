# The faults of OpenVINO's CPU plugin on the shipped suites, with AVX2 or AVX-512. An entry has
# `pass` if its fault needs a NaN, an Inf or a tie in a certain place, which varies with the seed,
# or if it depends on the kernel.
known_issues:
  openvino:
    - versions: "2026.5"
      details: {device: CPU}
      issues:
        # Integers
        - reason: Relu(2^24 + 1) is 2^24. They compute in float32.
          status: [mismatch, pass]
          cases:
            - "arithmetic/*op=Div,type=int32"
            - "mod/integers/*type=int32"
            - "mod/broadcast/*kind=int32"
            - "unary/integers/*op=Relu,type=int32"
            - "unary/prelu/*type=int32"
            - "resize/integers/*type=int32"
            - "reduce/integers/*type=int32"
            - "reduce_composite/integers/*op=ReduceL1,*int32"
            - "reduce_composite/integers/*op=ReduceSumSquare,*int32"
            - "matmul/batches/*type=int32"
            - "gemm/integers/type=int32"
            - "einsum/t*/*type=int32"
            - "quantised_product/matmul_integer_layers/*"
        - reason: >-
            A result or a constant beyond int32 wraps or saturates, with no error. Wider integers
            are int32 inside.
          status: [mismatch, pass]
          cases:
            - "arithmetic/integers/op=Mul,type=int64"
            - "matmul/batches/*type=int64"
            - "gemm/integers/type=int64"
            - "einsum/types/type=uint64"
            - "reduce_composite/integers/*op=ReduceSumSquare,type=int64"
            - "cast/pairs/from=*float*,to=int64"
            - "cast/to_rare_types/from=float32,to=uint32"
            - "cast/to_rare_types/from=float32,to=uint64"
            - "generate/constant_int"
            - "generate/constant_ints"
            - "generate/filled/fill=int64,*"
            - "generate/range_of_large_integers/*"
        - reason: −49 − (−128) is 78. The cause was not traced.
          status: mismatch
          probes: [special]
          cases: "arithmetic/integers/op=Sub,type=int8"
        - reason: >-
            A left shift saturates, and a right one by 31 can give 2^32 − 1. It is arithmetic with a
            power of 2.
          status: mismatch
          cases:
            - "bitwise/shift/direction=LEFT,form=left,type=uint8"
            - "bitwise/shift/direction=LEFT,form=right,type=uint8"
            - "bitwise/shift/direction=LEFT,form=outer,type=uint8"
            - "bitwise/shift/direction=RIGHT,form=left,type=uint32"
        - reason: The result is rounded to nearest, where ONNX casts it. The cause was not traced.
          status: mismatch
          cases:
            - "reduce_composite/integers/*op=ReduceLogSumExp,*"
            - "grid/sample_types/mode=linear,types=uint8"

        # Elementwise ops and casts
        - reason: Exp(NaN) is Inf, and so is Exp(88.5). The cause was not traced.
          status: [mismatch, pass]
          probes: [special, given]
          cases:
            - "unary/*op=Exp,*"
            - "unary/models/layer=attention_exp,*"
            - "exhaustive/floats/op=Exp,*"
            - "reduce_composite/axes*op=ReduceLogSumExp,*"
            - "reduce_composite/length_edges/*op=ReduceLogSumExp"
        - reason: >-
            Softplus(−20) is −1.9e-6, and Softplus(−64.125) is 7.6e-6. The cause was not traced.
          status: [mismatch, pass]
          cases: ["unary/*op=Softplus,*", "exhaustive/floats/op=Softplus,*"]
        - reason: An Inf gives NaN. The front end selects by multiplying with a mask.
          status: [mismatch, pass]
          probes: [special, given]
          cases:
            - "activations/*op=ThresholdedRelu,*"
            - "activations/shrink/*"
            - "activations/older/op=Shrink,*"
            - "exhaustive/floats/op=ThresholdedRelu,*"
            - "exhaustive/floats/op=Shrink,*"
        - reason: A `beta` of 0 acts as 0.5. The cause was not traced.
          status: mismatch
          cause: "attribute:beta"
          cases: "unary/hard_sigmoid_beta/beta=0"
        - reason: Pow(−Inf, 0.5) is NaN. The cause was not traced.
          status: [mismatch, pass]
          probes: [special]
          cases: "arithmetic/pow_constant/*y=0.5"
        - reason: >-
            Inf divided by a constant 3.4e38 is NaN. The constant's reciprocal is flushed to 0.
          status: [mismatch, pass]
          probes: [special]
          cases: "arithmetic/length_edges/*op=Div,type=float32"
        - reason: >-
            The remainder is inexact, 0 for a large quotient, and NaN for an infinite divisor. The
            cause was not traced.
          status: [mismatch, pass]
          cases: ["mod/floats/*", "mod/broadcast/*kind=float32"]
        - reason: >-
            A quarter of the results are rounded the wrong way, and some NaNs give −0. The
            conversion rounds up only if the last bit that it keeps is 1.
          status: [mismatch, pass]
          cases:
            - "cast/pairs/*to=bfloat16"
            - "cast/like/*to=bfloat16"
            - "exhaustive/cast/from=float16,to=bfloat16"
        - reason: NaN and −2^31 are false. The cause was not traced.
          status: [mismatch, pass]
          probes: [special, given]
          cases: ["cast/pairs/*to=bool", "cast/like/*to=bool", "exhaustive/cast/*to=bool"]
        - reason: A large value gives NaN or Inf. `saturate` is ignored.
          status: mismatch
          cases:
            - "cast/to_float8/*saturate=1,*"
            - "cast/to_small_types/from=float*,to=float8_e4m3fn"
            - "cast/like_small_types/saturate=1,to=float8_e4m3fn"
            - "cast/like_small_types/saturate=1,to=float8_e5m2"
            - "exhaustive/cast_to_float8/*saturate=1,*"
        - reason: >-
            1.5629 gives 1.5, and not 1.625. It is rounded to float16 first, and then is a tie.
          status: [mismatch, pass]
          cases:
            - "cast/to_float8/from=float32,*saturate=0,*"
            - "cast/like_small_types/saturate=0,to=float8_e4m3fn"
            - "cast/like_small_types/saturate=0,to=float8_e5m2"
        - reason: Some NaNs give Inf. The cause was not traced.
          status: mismatch
          cases: "exhaustive/cast_to_float8/from=bfloat16,saturate=0,to=float8_e5m2"
        - reason: 76 rounded up is 64, and values out of range are wrong. `round_mode` is ignored.
          status: mismatch
          cases: ["cast/to_e8m0/*", "cast/like_small_types/*to=float8_e8m0"]

        # Products, reductions and normalisation
        - reason: An error in the decomposition of `ii`. The cause was not traced.
          status: error
          cases: "einsum/one_operand/form=trace,*"
        - reason: The maximum of −Inf, or of nothing, is −3.4e38. The cause was not traced.
          status: [mismatch, pass]
          cases:
            - "reduce/length_edges/*op=ReduceMax"
            - "reduce/empty/*op=ReduceMax"
            - "pool/ranks/form=single_cell,op=MaxPool,*"
        - reason: >-
            With `noop_with_empty_axes`, the magnitude or the logarithm is left out. The front end
            makes the op an Identity.
          status: mismatch
          cases:
            - "reduce/no_axes/noop=1,op=ReduceL2,*"
            - "reduce_composite/no_axes/noop=1,op=ReduceL1,*"
            - "reduce_composite/no_axes/noop=1,op=ReduceLogSum,*"
        - reason: >-
            LpNormalization of [0.001] is 0.99988. The front end adds an epsilon, which the text
            does not have.
          status: [mismatch, pass]
          cases: ["norm_axes/lp/*", "norm_axes/lp_lengths/*"]
        - reason: A valid model fails. BatchNormalization takes only one type, and no rank of 1.
          status: error
          cases: ["norm/batch_float_statistics/*", "norm_modes/training/form=vector,*"]
        - reason: An even window is a channel short. The cause was not traced.
          status: mismatch
          cases: "lrn/coefficients/*size=4"
        - reason: A value of 1e30 spoils the channels beyond its window. The cause was not traced.
          status: [mismatch, pass]
          probes: [special]
          cases: "lrn/alexnet/*"
        - reason: >-
            Of equal values, another than the first is taken. TopK is not stable, and Hardmax is
            built on it.
          status: [mismatch, pass]
          cases: ["rank/top/*", "rank/top_edges/*", "rank/model_top/*", "hardmax/*"]
        - reason: An error for a k of 0. The cause was not traced.
          status: error
          cases: "rank/top_of_nothing/form=none"

        # Pooling, resizing and regions
        - reason: >-
            With `ceil_mode`, MaxPool keeps a window that starts beyond the input. The cause was not
            traced.
          status: mismatch
          cause: shape
          cases:
            - "pool/max_geometry/ceil=1,dilations=*,kernel=3x2,pads=0x0x0x0,strides=2x3"
            - "pool/max_geometry/ceil=1,dilations=*,kernel=*,pads=2x0x1x1,strides=2x3"
            - "pool/last_window_in_padding/op=MaxPool"
            - "pool/max_dropped_window/*"
        - reason: >-
            The last window's average is too small. What `ceil_mode` adds beyond the pads is counted
            too.
          status: mismatch
          cause: border
          cases:
            - "pool/average_geometry/ceil=1,include_pad=1,opset=*,pads=1x1x1x1,strides=2x2"
            - "pool/average_geometry/ceil=1,include_pad=1,opset=*,pads=2x0x1x1,strides=2x2"
        - reason: >-
            The last window's norm is too large. It is the mean of the cells that are there, times
            the size of a whole window.
          status: mismatch
          cause: border
          cases: "pool/lp_geometry/form=ceil,*"
        - reason: An error on an empty batch. The cause was not traced.
          status: error
          cases: "pool/lp_geometry/form=empty,*"
        - reason: Indices are in row-major order. `storage_order` is ignored.
          status: mismatch
          cases: "pool/indices/order=1,*"
        - reason: >-
            Wrong values, or the wrong shape. `antialias`, `exclude_outside` and
            `keep_aspect_ratio_policy` are ignored.
          status: mismatch
          cases:
            - "resize/antialias*"
            - "resize/cubic/*exclude=1,*"
            - "resize/axes_with_sizes/*policy=not_*"
        - reason: A column is taken from its neighbour. The cause was not traced.
          status: mismatch
          cases: "resize/upsample/mode=nearest,scales=1x1x1.5x2.3,*"
        - reason: A valid model fails. The front end multiplies `theta` with a grid of float32.
          status: error
          cases: ["grid/affine/*type=float16", "grid/affine/*type=float64"]
        - reason: RoiAlign's maximum over negative values is 0. The cause was not traced.
          status: mismatch
          cases: "detection/align/mode=max,*"
        - reason: >-
            Without `sampling_ratio`, one sample is taken. The front end's default is 1, and ONNX's
            is 0.
          status: mismatch
          cause: "attribute:sampling_ratio"
          cases: "detection/align_types/*regions=5,*"
        - reason: >-
            A box whose overlap equals `iou_threshold` is removed, and at 0 all but one are. The
            cause was not traced.
          status: [mismatch, pass]
          cases: ["detection/suppress/*", "detection/model_suppress/*"]
        - reason: A box whose score equals `score_threshold` is removed. The cause was not traced.
          status: mismatch
          cause: shape
          cases: "detection/suppress_score_at_threshold"

        # Shapes and indices
        - reason: An empty list of axes squeezes all. The cause was not traced.
          status: mismatch
          cause: shape
          cases: "shape/squeeze_none"
        - reason: A dimension of 1 is not expanded to 0. The cause was not traced.
          status: mismatch
          cause: shape
          cases: "shape/expand/form=to_empty,*"
        - reason: >-
            An error: it writes beyond the output, in Identity a byte for each element. The cause
            was not traced.
          status: error
          cases:
            - "shape/small_types/op=Identity,type=float4_e2m1fn"
            - "shape/small_types/op=Identity,type=int4"
            - "shape/small_types/op=Transpose,type=float4_e2m1fn"
        - reason: >-
            ConstantOfShape in int4 gives wrong elements, or corrupts the heap. The cause was not
            traced.
          skip: true
          cases: "generate/filled/fill=int4,*"
        - reason: >-
            With the lowest int64 as its step, the result is not written. The cause was not traced.
          status: mismatch
          cause: unwritten
          cases: "slice/clamping/range=longest_step_back"
        - reason: In small types, `constant_value` is taken as 0. The cause was not traced.
          status: mismatch
          cause: "input:constant_value"
          cases: "pad/small_types/mode=constant,*"
        - reason: A valid model fails. Pads must be shorter than the input.
          status: error
          cases: "pad/wider_than_input/mode=reflect,*"
        - reason: SIGFPE on empty indices. The cause was not traced.
          status: crash
          cases: "gather/no_indices/op=Gather"
        - reason: A valid model fails. Off the axis, `indices` must be as long as the data.
          status: error
          cases: "gather/elements/*indices=2x3x9,*"
        - reason: An error with `k` at an end of int64. The cause was not traced.
          status: error
          cases:
            - "mask/triangle_far_diagonal/k=*9223372036854775807,*"
            - "mask/triangle_far_diagonal/k=*9223372036854775808,*"
        - reason: >-
            A scalar gives the shape [1, N], as in NumPy; the text has [0, N]. The cause was not
            traced.
          status: mismatch
          cause: shape
          cases: "mask/non_zero_all_or_none/*shape=scalar,*"
        - reason: Along an inner axis, equal slices stay apart. The cause was not traced.
          status: [mismatch, pass]
          cases: "rank/unique_slices/*"
        - reason: >-
            Unique of an empty tensor corrupts the heap, so that a later case ends in SIGSEGV. With
            empty slices, it also gives the wrong shape. The cause was not traced.
          skip: true
          cases:
            - "rank/unique_few/form=empty,*"
            - "rank/unique_few/form=empty_slices,*"
            - "rank/unique_of_empty_slices"

        # Attention, recurrent ops and signals
        - reason: >-
            With a mask or `is_causal`, a NaN comes out as 0. The front end clears every NaN of the
            result, and not only rows that are wholly masked.
          status: [mismatch, pass]
          probes: [special]
          cases:
            - "attention/masks/*"
            - "attention/*causal=1*"
            - "attention/one_causal_query"
            - "attention/precisions/*"
            - "attention/transformer/layer=prefill,*"
        - reason: Wrong values. `input_forget` and the peepholes are ignored.
          status: mismatch
          cases: ["recurrent/cell_state/coupled=1,*", "recurrent/cell_state/*peepholes=given"]
        - reason: The reverse direction gets the forward one's activation. The cause was not traced.
          status: mismatch
          cause: "attribute:activations"
          cases: "recurrent/mixed_activations/cell=RNN"
        - reason: An empty dimension gives an error or the wrong shape. The cause was not traced.
          status: [mismatch, error]
          cases:
            - "recurrent/empty/cell=*,zero=steps"
            - "recurrent/empty/cell=*,zero=batch"
            - "recurrent/empty/cell=LSTM,zero=*"
        - reason: >-
            With `onesided`, the result has an axis too many or too few. The cause was not traced.
          status: mismatch
          cause: shape
          cases: ["signal/dft/form=rfft,*", "signal/dft/form=irfft,*"]
        - reason: The input `axis` is ignored. The front end always takes axis 1.
          status: mismatch
          cause: shape
          cases: "signal/dft_length/*"
        - reason: >-
            Wrong values for a negative `axis`; an error on an input of [8, 1]. The cause was not
            traced.
          status: [mismatch, error]
          cause: "attribute:axis"
          cases: ["signal/dft_axis_attribute/axis=-3,*", "signal/dft_shapes/shape=8x1"]

        # Quantisation
        - reason: >-
            Ties and values near them are a step off. FakeQuantize adds the zero point before it
            rounds.
          status: [mismatch, pass]
          cases:
            - "quantise/types/*int*"
            - "quantise/granularity/*int*"
            - "quantise/ties/*"
            - "quantise/tails/*"
            - "quantise/activations/*"
            - "quantised_product/conv/scales=scalar,types=s8s8,*"
        - reason: >-
            To float8, NaN gives the lowest value, `saturate` is ignored, and values near a tie are
            a step off. The cause was not traced.
          status: [mismatch, pass]
          cases:
            - "quantise/types/*to=float8*"
            - "quantise/granularity/*to=float8*"
            - "quantise/no_saturation/*"
            - "quantised_product/matmul_types/*types=float8"
        - reason: >-
            The zero point does not come back as 0. It computes x · scale − zero point · scale, with
            the second product rounded.
          status: [mismatch, pass]
          cases: "quantise/back_types/*int*"
        - reason: A bound between two steps is truncated. The cause was not traced.
          status: [mismatch, pass]
          cases: "quantised_elementwise/clip/*"
        - reason: A result at the top of int16 wraps to the bottom. The cause was not traced.
          status: [mismatch, pass]
          probes: [exact]
          cases: "quantised_elementwise/activations_16/op=Relu,type=int16"
        - reason: Counted padding is the stored 0, and not the zero point. The cause was not traced.
          status: mismatch
          cause: border
          cases: "quantised_pool/average/form=counted_pads,*"
        - reason: With int4 weights and an odd K, nearly all is wrong. The cause was not traced.
          status: mismatch
          cases: "quantised_matmul/types/form=s4_weights"
        - reason: >-
            QLinearConv with a scale for each channel is wrong, or an error. The scales are laid
            along the input channels.
          status: [mismatch, error]
          cases:
            - "quantised_product/conv/scales=5,*"
            - "quantised_product/conv_forms/form=per_channel"
            - "quantised_product/conv_layers/*"
        - reason: >-
            An error: no kernel is found for uint8 weights. The cause was not traced.
          status: error
          cases: "quantised_product/conv/scales=scalar,types=u8u8,*"
        - reason: >-
            A valid model fails. The front end cannot have `x_zero_point` left out before
            `w_zero_point`.
          status: error
          cases:
            - "quantised_product/conv_integer_forms/form=per_channel"
            - "quantised_product/conv_integer_forms/form=line"
            - "quantised_product/conv_integer_forms/form=volume"
            - "quantised_product/conv_integer_forms/form=no_batch"
        - reason: A valid model fails. QLinearMatMul takes only one scale for an operand.
          status: error
          cases:
            - "quantised_product/matmul/form=per_*"
            - "quantised_product/matmul/form=batched_*"
            - "quantised_product/matmul/form=vector,*"
            - "quantised_product/matmul_layers/*"
        - reason: An error with K = 0. The front end takes an empty constant for a scalar.
          status: error
          cases: "quantised_product/matmul*/form=no_depth,*"

        # AVX2's kernels for bytes are oneDNN's, and have its faults. OpenVINO does not say whether
        # it uses VNNI, which would avoid them. smoke has even weights of 7 bits, which neither
        # touches.
        - reason: >-
            Results are off by tens of steps. Two products of 8 bits are added in 16, and saturate.
          status: [mismatch, pass]
          cases:
            - "quantised_conv/channel_edges/*scheme=u8s8*"
            - "quantised_conv/grouped/*scheme=u8s8*"
            - "quantised_conv/transposed/*scheme=u8s8*"
            - "quantised_conv/zero_points/zero=u8*"
            - "quantised_conv/types/form=u8*"
            - "quantised_matmul/dense/*scheme=*s8*"
            - "quantised_matmul/gemm_forms/*scheme=*s8*"
            - "quantised_matmul/matmul/*scheme=*s8*"
            - "quantised_matmul/classifiers/*scheme=*s8*"
            - "quantised_matmul/transformers/*scheme=*s8*"
            - "quantised_rare/matmul/form=data_by_row"
            - "quantised_product/conv/scales=scalar,types=u8s8,*"
            - "chains/quantised_conv_relu/*scheme=*s8*"
            - "chains/quantised_conv_clip/*scheme=*s8*"
            - "chains/quantised_conv_hard_swish/*scheme=*s8*"
            - "chains/quantised_conv_add_relu/*scheme=*s8*"
            - "chains/quantised_gemm_relu/*scheme=*s8*"
            - "chains/quantised_matmul*"
            - "chains/quantised_separable/*scheme=s8*"
        - reason: >-
            A convolution of int8 data whose zero point is 0 is off by a step or more. To keep pairs
            of products from saturating, the weights are rounded to 7 bits.
          status: [mismatch, pass]
          cases: ["quantised_conv/*scheme=s8*", "quantised_conv/zero_points/zero=s8_none"]

        # With AVX-512, for which the plugin lists WINOGRAD
        - details: {capabilities: "*WINOGRAD*"}
          issues:
            - reason: Gelu(Inf) is NaN, without `approximate`. The cause was not traced.
              status: [mismatch, pass]
              probes: [special]
              cases:
                - "unary/lengths/op=Gelu,*"
                - "unary/models/layer=bert_gelu,*"
                - "chains/matmul_add_gelu/approximate=none,*"
            - reason: Gelu(Inf) is NaN, without `approximate`. The cause was not traced.
              status: mismatch
              cases: "exhaustive/floats/op=Gelu,*"
            - reason: Greater and GreaterOrEqual are true of a NaN. The cause was not traced.
              status: [mismatch, pass]
              probes: [special]
              cases:
                - "logic/types/op=Greater*,type=*float*"
                - "logic/broadcast/*op=Greater*,type=float32"
                - "logic/models/layer=score_threshold"
        - details: {capabilities: "*BF16*"}
          issues:
            - reason: >-
                With an odd number of input channels in a group, a NaN or an Inf that follows them
                in NHWC order gives NaN. The instruction takes channels in pairs.
              status: [mismatch, pass]
              probes: [special]
              cases:
                - "conv*/channel_edges/C=1,*type=bfloat16"
                - "conv/channel_edges/C=3,*type=bfloat16"
                - "conv*/channel_edges/C=17,*type=bfloat16"
                - "conv/channel_edges/C=33,*type=bfloat16"
                - "conv/depthwise/*m=2,*type=bfloat16"
                - "conv/resnet50/layer=stem,type=bfloat16"
