# The faults of Qualcomm's HTP emulator and of its provider on the shipped suites. The emulator is
# slow, so not every case of each pattern has been run, and the entries have `pass`.
known_issues:
  qnn:
    - versions: "2.9"
      details: {soc_model: "69"}
      issues:
        # Wrong elements
        - reason: A negative index gives 0. It is not counted from the end.
          status: [mismatch, pass]
          cases:
            - "gather/elements/*"
            - "gather/opset11/*op=GatherElements"
            - "quantised_moves/embedding/*"
        - reason: Updates with a negative index are lost. It is not counted from the end.
          status: [mismatch, pass]
          cases: ["scatter/elements*", "scatter/tuples*", "scatter/model_tuples/*"]
        - reason: >-
            An edge of 4 is padded with 2.4e-7. The edge is converted to an integer, whose bits are
            stored as a float16.
          status: [mismatch, pass]
          cases: "pad/*mode=edge*"
        - reason: >-
            With uneven or `SAME` pads, the average of ones is 1/3 at the border. The pads are
            counted in spite of `count_include_pad`.
          status: [mismatch, pass]
          cases:
            - "pool/average_geometry/*include_pad=0*pads=2x0x1x1*"
            - "pool/auto_pad/*mode=SAME*op=AveragePool*"
        - reason: The last column is the greatest value of the type. The cause was not traced.
          status: [mismatch, pass]
          cases: "pool/auto_pad/*mode=SAME_LOWER,op=MaxPool*"
        - reason: The row that `ceil_mode` adds is 0, or too small. The cause was not traced.
          status: [mismatch, pass]
          cases: ["pool/average_geometry/ceil=1,*", "quantised_pool/average/form=ceil,*"]
        - reason: >-
            With pads wider than the kernel, some results are 221.9 for 0. The cause was not traced.
          status: [mismatch, pass]
          cases: "conv/geometry/*pads=4x0x0x5*"
        - reason: >-
            Among equal values, TopK and a long ArgMax do not give the first index. The cause was
            not traced.
          status: [mismatch, pass]
          cases:
            - "rank/top/*"
            - "rank/top_edges/*"
            - "rank/top_types/*"
            - "rank/model_top/*"
            - "reduce/next_token/*"
        - reason: Other cells are sampled than the attributes ask for. The cause was not traced.
          status: [mismatch, pass]
          cases:
            - "resize/nearest/*"
            - "resize/single_cell/form=to,*"
            - "resize/axes_with_scales/*"
            - "resize/ranks/form=3d,*"
        - reason: Some of RoiAlign's bins are wrong. The cause was not traced.
          status: [mismatch, pass]
          cases: ["detection/align/mode=avg,*", "detection/align_types/*regions=5*"]
        - reason: Nearly all elements are wrong. The cause was not traced.
          status: [mismatch, pass]
          cases: "norm_modes/group_stash/*"
        - reason: >-
            `input_forget` is ignored. QNN's LSTM has none, and the provider takes the node all the
            same (`lstm_op_builder.cc`).
          status: [mismatch, pass]
          cases: "recurrent/cell_state/coupled=1,*"
        - reason: >-
            With `is_causal`, extreme values in a float mask give wrong rows. The cause was not
            traced.
          status: [mismatch, pass]
          cases: "attention/masks/causal=1,mask=float*"
        - reason: ReduceLogSumExp of (100, 1, 2) is 65.9. The cause was not traced.
          status: [mismatch, pass]
          cases:
            - "reduce_composite/*op=ReduceLogSumExp*"
            - "reduce_composite/models/layer=vocabulary"
        - reason: >-
            Pow(−0, 0.5), Pow(0.4, 100) and Exp(−100) are NaN, or ±131008 in float32. The cause was
            not traced.
          status: [mismatch, pass]
          cases:
            - "arithmetic/pow/*"
            - "arithmetic/pow_constant/*y=0.5"
            - "arithmetic/pow_constant/*y=2"
            - "unary/*op=Exp,*"
            - "exhaustive/floats/op=Exp,*"
            - "unary/models/layer=attention_exp,*"
        - reason: From 1024 to 2047, a whole number goes up by 1. The cause was not traced.
          status: [mismatch, pass]
          cases: "exhaustive/floats/op=Round,*"
        - reason: 65504 / 65504 is 0, as is 1.5 / 20000. The cause was not traced.
          status: [mismatch, pass]
          cases: "arithmetic/*op=Div,type=float*"

        # Integers
        - reason: (2^32 + 5) + 1 is 6. Only the low 32 bits are kept.
          status: [mismatch, pass]
          cases:
            - "*type=int64*"
            - "cumulative/models/layer=position_ids"
            - "logic/models/layer=causal_mask"
        - reason: >-
            A true value is the input's byte, such as 252, and not 1. The cause was not traced.
          status: [mismatch, pass]
          cases: "cast/*from=*int*to=bool"
        - reason: >-
            A narrower type saturates where ONNX drops the upper bits, and −2^31 becomes 2^31 in
            int64. The cause was not traced.
          status: [mismatch, pass]
          cases: "cast/pairs/from=int??,to=*int*"
        - reason: Values from 2^31 up are taken for negative, or saturate. The cause was not traced.
          status: [mismatch, pass]
          cases: "arithmetic/integers/*type=uint32"
        - reason: 1000001 mod 7 is 131008. It goes through float16.
          status: [mismatch, pass]
          cases: "mod/*int*"
        - reason: >-
            Large values lose their last digits, as if held in float32. The cause was not traced.
          status: [mismatch, pass]
          cases:
            - "reduce/integers/*op=ReduceSum,type=int32"
            - "cumulative/*type=int32"
            - "rank/top_types/*type=int32"
            - "unary/clip/*type=int32"

        # Accuracy
        - reason: >-
            Softmax is up to 18% off on the `special` probe, and LogSoftmax by 0.03. The cause was
            not traced.
          status: [mismatch, pass]
          cases: ["softmax/*", "smoke/softmax"]
        - reason: >-
            A small positive value comes back 3.7e-5 × `alpha` too low. The cause was not traced.
          status: [mismatch, pass]
          cases: ["*op=Elu,*", "*op=Selu,*", "activations/selu/*"]
        - reason: >-
            Beyond the usual error: Mish(−2) by 7%, and Atan(0) is −1e-4. The cause was not traced.
          status: [mismatch, pass]
          cases:
            - "*op=Mish,*"
            - "activations/models/layer=yolov4_mish,*"
            - "*op=Softplus,*"
            - "*op=Tan,*"
            - "*op=Atan,*"
            - "exhaustive/*op=Reciprocal,*"
            - "unary/*op=Reciprocal,*type=float*"
        - reason: Off by up to 0.03 for large angles. The cause was not traced.
          status: [mismatch, pass]
          cases:
            - "trigonometry/*op=Sin,*"
            - "trigonometry/*op=Cos,*"
            - "trigonometry/rotary/*"
            - "exhaustive/floats/op=Sin,*"
            - "exhaustive/floats/op=Cos,*"
        - reason: >-
            After a product, Tanh and LSTM's gates are off by up to 0.005. The cause was not traced.
          status: [mismatch, pass]
          cases:
            - "chains/*_activation/*op=Tanh,*"
            - "recurrent/hundred_steps/cell=LSTM,*"
            - "recurrent/vector_edges/*cell=LSTM"
        - reason: >-
            HardSwish(0) is 1.2e-7, and float16 subnormals are not widened exactly. The cause was
            not traced.
          status: [mismatch, pass]
          cases:
            - "*op=HardSwish*"
            - "unary/models/layer=mobilenet_hardswish,*"
            - "cast/half_tails/*way=widen"
            - "cast/pairs/from=float16,to=float32"
        - reason: >-
            Sums of small integers are not exact: 2e-6 for 0, and 7.004 for 7. The cause was not
            traced.
          status: [mismatch, pass]
          cases:
            - "reduce/*op=ReduceSum*"
            - "pool/lp_geometry/*"
            - "pool/channel_edges/C=1,*op=AveragePool,*"
        - reason: >-
            Interpolation is coarse: between small integers, by up to 1/16. The cause was not
            traced.
          status: [mismatch, pass]
          cases:
            - "smoke/resize"
            - "resize/*mode=linear*"
            - "grid/sample/*mode=linear*"
            - "grid/model_sample/layer=deformable_detr"
        - reason: Where terms cancel, the error is that of float16 sums. The cause was not traced.
          status: [mismatch, pass]
          cases:
            - "pool/average_geometry/*include_pad=0*pads=1x1x1x1*"
            - "gemm/layouts/*c=scalar,type=float16"

        # Quantisation
        - reason: >-
            Products are a step off, and more on a fine scale, unless the second operand's zero
            point is the middle of its type. The cause was not traced.
          status: [mismatch, pass]
          cases:
            - "quantised_conv/*scheme=u8"
            - "quantised_conv/*scheme=u8,*"
            - "quantised_matmul/*scheme=u8"
            - "quantised_matmul/*scheme=u8,*"
            - "chains/quantised_*scheme=u8"
            - "quantised_product/conv/*types=u8u8*"
            - "quantised_rare/conv/form=weights_zero_point"
            - "quantised_matmul/activations/*"
            - "quantised_matmul/attention/*"
        - reason: >-
            With a fine scale, 16-bit results are hundreds of steps off. The cause was not traced.
          status: [mismatch, pass]
          cases: ["quantised_conv/types/form=?16_data", "quantised_matmul/types/form=s16_data"]
        - reason: >-
            What follows the last multiple of 256 elements is rounded down. The cause was not
            traced.
          status: [mismatch, pass]
          cases: ["quantised_elementwise/convert/*", "quantised_rare/mixed_operands/*second=float"]
        - reason: A move to another scale rounds down. The cause was not traced.
          status: [mismatch, pass]
          cases:
            - "quantised_moves/requantised/*"
            - "quantised_rare/results/op=Flatten,result=uint8"
            - "quantised_rare/degenerate/op=Identity,shape=scalar"
        - reason: >-
            In 16 bits, Sigmoid gives 0.5 for 1, and Tanh and Gelu are off by tens of steps or more.
            The cause was not traced.
          status: [mismatch, pass]
          cases: "quantised_elementwise/activations_16/*"
        - reason: >-
            Some elements are a step or two off, and more in 16 bits. The cause was not traced.
          status: [mismatch, pass]
          cases:
            - "quantised_elementwise/prelu/*"
            - "quantised_elementwise/other_arithmetic/op=Sum,*"
            - "quantised_elementwise/activations/op=Neg,type=uint8"
            - "quantised_moves/resize/form=linear,result=own,*"
            - "quantised_pool/reduce/*"
            - "quantised_pool/layer_norm/*"
            - "quantised_pool/norm_models/*"
            - "quantised_pool/softmax*"
            - "smoke/quantised_probability/op=Softmax,*"
            - "quantised_pool/other_steps/*op=MaxPool*"
            - "exhaustive/quantised/op=ThresholdedRelu,*"
        - reason: Nearly all elements are wrong. The cause was not traced.
          status: [mismatch, pass]
          cases: "exhaustive/quantised/op=Swish,*"
        - reason: >-
            Scales along another axis than the weights' outputs, or a float bias, are accepted and
            give wrong results. The cause was not traced.
          status: [mismatch, pass]
          cases:
            - "quantised_rare/*/form=data_by_*"
            - "quantised_rare/matmul/form=weights_by_row"
            - "quantised_rare/results/*result=by_row"
            - "quantised_rare/conv/form=float_bias"

        # Crashes and errors
        - reason: An empty tensor gives SIGFPE, SIGSEGV or an error. The cause was not traced.
          status: [error, crash, pass]
          cases:
            - "*/empty/*"
            - "*=empty*"
            - "*shape=0"
            - "*shape=0,*"
            - "*shape=0x*"
            - "*shape=*x0"
            - "*shape=*x0x*"
            - "*shape=*x0,*"
            - "attention/cache/*past=0"
            - "detection/align_types/*regions=0*"
            - "detection/suppress_nothing/*"
            - "gather/no_indices/*"
            - "gather/tuples_versions/data=4x9x0,*"
            - "generate/range/form=nothing,*"
            - "generate/range/form=wrong_way,*"
            - "rank/top_of_nothing/*"
            - "shape/tile/repeats=1x0x2,*"
        - reason: >-
            An error: the result's size is not the one that the HTP's graph was built for. The cause
            was not traced.
          status: [error, pass]
          cases:
            - "mask/non_zero*"
            - "mask/kept_anchors/*"
            - "detection/suppress/*"
            - "detection/suppress_score_at_threshold"
        - reason: >-
            An error: the provider takes the node, and then cannot compose the graph. The cause was
            not traced.
          status: [error, pass]
          cases:
            - "mean/*type=float16"
            - "recurrent/types/*form=float64-14"
            - "quantised_rare/mixed_operands/op=Add,second=by_column"
            - "quantised_rare/mixed_operands/op=Mul,second=by_column"
        - reason: >-
            An error: the HTP accepts the node, and then cannot finalise the graph. The cause was
            not traced.
          status: [error, pass]
          cases: ["signal/stft/*", "signal/model_stft/*", "conv_transpose/ranks/form=3d"]
        - reason: ONNX Runtime refuses the model before the provider sees it, as it does on the CPU.
          status: [error, pass]
          cases:
            - "mask/one_hot_of_scalar/*"
            - "pad/axes/*index=int32,*"
            - "pad/centred_by_int32"
            - "signal/dft/form=irfft,*"
            - "signal/window/*size=0"
            - "reduce_composite/integers/*op=ReduceLogSum,type=uint32"
