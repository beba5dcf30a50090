# The faults of RKNN-Toolkit2 and its simulator on the shipped suites. They come from about 4,700
# cases, spread over all ops, so a full run may find more, and the entries have `pass`.
known_issues:
  rknn:
    - versions: "2.5"
      details: {target_platform: rk3588}
      issues:
        # Wrong results
        - reason: >-
            Quantised results are off by about 0.8%, which is a step or two. A tensor whose zero
            point is 0 (128 in uint8) is made symmetric, with 128 / 127 of its scale, and the log
            says `change qtype`. A weight of 100 is 99 in the exported model too. The `exact` probe
            and all symmetric weights have such zero points.
          status: [mismatch, pass]
          cases:
            - "quantised_conv/*"
            - "quantised_matmul/*"
            - "quantised_elementwise/*"
            - "quantised_moves/concat/*"
            - "quantised_rare/conv/*"
            - "chains/quantised_*"
            - "quantise/activations/*"
        - reason: >-
            With scales along the summed axis, results are off by many steps. The cause was not
            traced.
          status: mismatch
          cases:
            - "quantised_rare/conv/form=weights_by_input"
            - "quantised_rare/matmul/form=weights_by_row"
        - reason: >-
            With `alpha` and `beta`, a quarter of the elements are a step off. The cause was not
            traced.
          status: [mismatch, pass]
          cases: "quantised_matmul/gemm_forms/form=scaled,*"
        - reason: >-
            Over a quarter of the elements are a step off. It resizes in the input's steps, and a
            second layer rounds those to the result's.
          status: [mismatch, pass]
          cases: "quantised_moves/resize/form=linear,result=own,*"
        - reason: A float result has lost its precision. The layer stays int8.
          status: mismatch
          cases: "quantised_rare/results/op=GlobalAveragePool,result=float"
        - reason: >-
            One Inf or NaN makes NaN of elements that do not depend on it. The op becomes a dense
            Conv or ConvTranspose with zeros among its weights.
          status: [mismatch, pass]
          probes: [special]
          cases:
            - "conv/depthwise/*m=2,*"
            - "conv/grouped/*"
            - "conv/ranks/form=3d*"
            - "cumulative/*"
            - "gather/row_edges/*"
            - "pad/both_signs_on_an_axis/*"
            - "pad/modes/form=channels,*"
            - "pad/wider_than_input/*"
            - "shape/depth_to_space/*"
        - reason: PRelu(±Inf) is NaN. That is a fault of ONNX Runtime, on which the simulator runs.
          status: [mismatch, pass]
          probes: [special]
          cases: "unary/prelu/*"
        - reason: With `output_shape`, the result is shifted by one cell. The cause was not traced.
          status: [mismatch, pass]
          cases: "conv_transpose/output_shape/*"
        - reason: The constant loses its low bits. The cause was not traced.
          status: [mismatch, pass]
          cases: "pad/value/*type=int64"
        - reason: With dilations, `auto_pad` is ignored. The cause was not traced.
          status: [mismatch, pass]
          cases: "pool/auto_pad/d=2,*op=AveragePool,*"
        - reason: >-
            The last row's average is too large. That is a fault of ONNX Runtime from opset 19 on.
          status: [mismatch, pass]
          cases: "pool/average_geometry/*include_pad=1,*pads=2x0x1x1,*"
        - reason: Over three spatial axes, most averages are wrong. The cause was not traced.
          status: [mismatch, pass]
          cases: "pool/ranks/form=3d,op=AveragePool,*"
        - reason: >-
            A reduction over all axes has the shape [1], whatever `keepdims` is. The cause was not
            traced.
          status: [mismatch, pass]
          cases: ["reduce/axes/axes=none,*", "reduce/axes_attribute/axes=none,*"]
        - reason: One column is taken from the wrong cell. The cause was not traced.
          status: [mismatch, pass]
          cases: "resize/upsample/mode=nearest,scales=1x1x1.5x2.3,*"
        - reason: Before opset 13, a Softmax along an inner axis is wrong. The cause was not traced.
          status: [mismatch, pass]
          cases: "softmax/axes/*op=Softmax,opset=11"

        # Crashes and hangs in the build
        - reason: >-
            SIGFPE in integer Div and Mod. The build runs the model on ONNX Runtime with data of its
            own, and divides by zero.
          status: [crash, pass]
          cases: ["arithmetic/*op=Div,type=int*", "mod/*int*"]
        - reason: SIGSEGV on int8 that is not quantised. The cause was not traced.
          status: [crash, pass]
          cases:
            - "exhaustive/integers/*type=int8"
            - "unary/*type=int8"
            - "pad/*type=int8"
            - "pool/bytes/*type=int8"
            - "resize/integers/*type=int8"
            - "shape/*type=int8"
            - "slice/*type=int8"
        - reason: SIGSEGV on int32, and SIGABRT on int64. The cause was not traced.
          status: [crash, pass]
          cases: ["einsum/*type=int32", "matmul/batches/*type=int*"]
        - reason: SIGABRT. The compiler logs that it does not support the type or mode, and aborts.
          status: [crash, pass]
          cases: ["cast/*to=uint*", "exhaustive/cast/*to=uint8", "detection/align/mode=max,*"]
        - reason: SIGABRT on three spatial axes. The cause was not traced.
          status: [crash, pass]
          cases:
            - "conv_transpose/ranks/form=3d"
            - "pool/ranks/form=3d,op=MaxPool,*"
            - "resize/ranks/form=3d,*"
            - "resize/upsample_ranks/form=volume"
        - reason: SIGSEGV in a cubic Resize. The cause was not traced.
          status: [crash, pass]
          cases: ["resize/cubic/*", "resize/*mode=cubic*"]
        - reason: >-
            SIGSEGV in a BatchNormalization whose statistics are not constants. The cause was not
            traced.
          status: [crash, pass]
          cases: ["norm/batch_float_statistics/*", "norm_modes/older_batch/mode=test_*"]
        - reason: SIGSEGV in GRU and LSTM, and SIGABRT in RNN. The cause was not traced.
          status: [crash, pass]
          cases:
            - "recurrent/cell_state/*"
            - "recurrent/linear_before_reset/*"
            - "recurrent/mixed_activations/*"
            - "recurrent/types/cell=GRU,*"
            - "recurrent/types/cell=LSTM,*"
        - reason: >-
            SIGSEGV in a Max of one operand, and in a Slice of all four axes. The cause was not
            traced.
          status: [crash, pass]
          cases: ["arithmetic/variadic/count=one,*", "slice/every_axis/*"]
        - reason: SIGABRT. The cause was not traced.
          status: [crash, pass]
          cases: ["dropout/inference/shape=scalar,*", "dropout/mask/mode=training,*"]
        - reason: >-
            SIGSEGV in Trilu with `k` at an end of int64. That is a fault of ONNX Runtime, on which
            the build runs the model.
          status: [crash, pass]
          cases: "mask/triangle_far_diagonal/*"
        - reason: >-
            The build of a MatMul of quantised and float tensors does not end. The cause was not
            traced.
          status: [timeout, pass]
          cases:
            - "quantised_matmul/types/form=?8_to_float"
            - "quantised_rare/mixed_operands/op=MatMul,second=float"
        - reason: >-
            The build of a GRU or LSTM with one hidden unit and a batch of 9 does not end. The cause
            was not traced.
          status: timeout
          cases:
            - "recurrent/vector_edges/H=1,N=9,cell=GRU"
            - "recurrent/vector_edges/H=1,N=9,cell=LSTM"

        # Errors on valid models
        - reason: >-
            `KeyError: 'LayerNormalization'`. The toolkit has no default for `axis` or `epsilon`.
          status: [error, pass]
          cases:
            - "norm/layer*"
            - "norm/bert/*"
            - "chains/add_layer_norm"
            - "quantised_pool/layer_norm/*"
            - "quantised_pool/norm_models/*"
        - reason: A rewrite of Gemm fails, or gives C the wrong rank. The cause was not traced.
          status: [error, pass]
          cases: ["gemm/scaled/*"]
        - reason: >-
            When C of a Gemm is a column and not a constant, the toolkit's `correct_ops` pass raises
            `AttributeError: 'NoneType' object has no attribute 'reshape'`.
          status: error
          cases: ["gemm/layouts/*c=column,*"]
        - reason: An exception in the toolkit's Python. The cause was not traced.
          status: [error, pass]
          cases:
            - "chains/pad_conv"
            - "conv_transpose/auto_pad/*mode=SAME*"
            - "einsum/two_operands/form=inner_ellipsis"
            - "quantise/back_weights/layer=per_channel"
            - "slice/split_by_input/*split=5x0x12,*"
        - reason: ONNX Runtime rejects the toolkit's version of the model. The cause was not traced.
          status: [error, pass]
          cases:
            - "pad/axes/*"
            - "slice/split_by_count/*"
            - "reduce/no_axes/noop=1,*"
            - "mask/eye_types/*to=float64"
        - reason: The mask is missing from the outputs. The cause was not traced.
          status: [mismatch, error, pass]
          cases: "dropout/mask/*"
        - reason: >-
            The simulator fails on data with a scale for each channel. The cause was not traced.
          status: [error, pass]
          cases:
            - "quantised_rare/*/form=data_by_*"
            - "quantised_rare/mixed_operands/*second=by_column"
            - "quantised_rare/results/*result=by_row"
        - reason: The build fails. It runs the model on ONNX Runtime, which has these faults.
          status: [error, pass]
          cases:
            - "einsum/one_operand/form=sum_and_permute,*"
            - "lrn/coefficients/*size=4"
            - "lrn/ranks/*"
            - "pad/centred_by_int32"
            - "quantised_product/matmul_integer/form=per_row,*"
            - "reduce_composite/integers/*op=ReduceLogSum,type=uint32"
            - "resize/axes_with_*/axes=-2x-1*"
            - "slice/clamping/range=backwards_to_int??_max"
        - reason: >-
            Without the output Y, ONNX Runtime rejects the toolkit's version of the model. The cause
            was not traced.
          status: [error, pass]
          cases: "recurrent/clipped_last_state/*"
