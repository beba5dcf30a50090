# Arm NN's faults on the shipped suites, with Debian's 20.08-12, which has its assertions on. Paths
# are in the sources of Arm NN and the Compute Library.
known_issues:
  armnn:
    - versions: "20.08"
      issues:
        - reason: >-
            A ConvTranspose with a batch above 1 aborts.
            `TransposeConvolution2dLayer::InferOutputShapes` divides the number of channels by the
            batch.
          status: crash
          cases:
            - "conv_transpose/geometry/d=1,extra=0,g=1,pads=*,stride=*"
            - "conv_transpose/geometry/d=1,extra=*,g=1,pads=1x0x2x1,stride=*"
            - "conv_transpose/ranks/form=1d"
            - "quantised_conv/transposed/form=overlapping,*"
        - reason: >-
            FullyConnected aborts in int32, where it should refuse. `GetBiasTypeFromWeightsType` and
            `IWorkloadFactory::IsLayerSupported` assert on the type.
          status: crash
          cases: ["gemm/integers/type=int32", "matmul/batches/*type=int32"]
        - reason: >-
            The maximum of -Inf alone is -3.4e38. `Pooling2d.cpp` starts from
            `numeric_limits<float>::lowest()`.
          status: mismatch
          probes: [special]
          cases: "pool/ranks/form=single_cell,op=MaxPool,type=float32"
        - reason: A Pad before a Conv loses its value. `FoldPadIntoConvolution2d` never reads it.
          status: mismatch
          cause: "input:value"
          cases: "chains/pad_value_conv"

        - details: {backend: CpuRef}
          issues:
            - reason: >-
                FullyConnected aborts where it should refuse a bias, with weights in bfloat16 or
                with a scale for each channel. `GetBiasTypeFromWeightsType` and
                `IWorkloadFactory::IsLayerSupported` assert on those types.
              status: crash
              cases:
                - "smoke/dense/type=bfloat16"
                - "gemm/layouts/*c=row,type=bfloat16"
                - "gemm/scaled/*alpha=1,beta=1,type=bfloat16"
                - "gemm/classifier/*type=bfloat16"
                - "chains/gemm_activation/*type=bfloat16"
                - "chains/quantised_gemm_relu/*s8_channel"
                - "quantised_matmul/dense/scheme=s8_channel,size=1x67x33"
                - "quantised_matmul/dense/scheme=s8_channel,size=3x7x15"
                - "quantised_matmul/dense/scheme=s8_channel,size=4x64x16"
                - "quantised_matmul/dense/scheme=s8_channel,size=5x9x65"
                - "quantised_matmul/dense/scheme=s8_channel,size=17x130x7"
                - "quantised_matmul/dense/scheme=u8s8_channel,size=*"
                - "quantised_matmul/gemm_forms/*s8_channel"
                - "quantised_matmul/classifiers/*s8_channel"
            - reason: >-
                Quantising a NaN aborts, and a tie goes away from zero where ONNX says to even.
                `armnn::Quantize` (`src/armnn/TypesUtils.cpp`) asserts, and calls `round`.
              status: [mismatch, crash, pass]
              cases:
                - "quantise/types/from=float32,*int8"
                - "quantise/versions/from=float32,*"
                - "quantise/ties/*"
                - "quantise/tails/*to=uint8"
                - "quantise/activations/*"
                - "quantised_elementwise/convert/from=float,*"
            - reason: >-
                An int32 above 2^24 loses its low bits. CpuRef reads it as a float32
                (`Int32Decoder`).
              status: [mismatch, pass]
              cases:
                - "logic/types/*type=int32"
                - "logic/broadcast/*type=int32"
                - "unary/integers/*op=Abs,type=int32"
                - "unary/integers/*op=Neg,type=int32"
            - reason: A Pad of rank 5 does not copy its data. The cause was not traced.
              status: mismatch
              cases: "pad/volume"

        # Under qemu-user as a Cortex-A53, with the Compute Library 20.08 and without the largest
        # layers
        - details: {backend: CpuAcc}
          issues:
            - reason: >-
                Loading aborts: in bfloat16 for depthwise Conv, ConvTranspose and
                BatchNormalization, and for a Constant of bools. `Optimize` accepts a layer that the
                back end then refuses.
              status: crash
              cases:
                - "smoke/conv/layer=depthwise,type=bfloat16"
                - "conv/depthwise/*type=bfloat16"
                - "chains/conv_*form=depthwise,*type=bfloat16"
                - "chains/conv_transpose_relu/*type=bfloat16"
                - "conv_transpose/*type=bfloat16"
                - "conv/mobilenet/*type=bfloat16"
                - "norm/batch/C=*,epsilon=*,form=*,type=bfloat16"
                - "norm/resnet50/type=bfloat16"
                - "generate/constant/*type=bool"
            - reason: >-
                A Reshape in bfloat16 builds, and fails to run. `NEReshapeLayerKernel` checks the
                type only then.
              status: error
              cases:
                - "shape/identity/*type=bfloat16"
                - "shape/flatten/*type=bfloat16"
                - "shape/transpose/form=unmoved,type=bfloat16"
            - reason: >-
                An axis of 65,536 elements aborts the copy of a tensor; one of 65,535 does not. The
                cause was not traced.
              status: crash
              cases: "exhaustive/floats/*"
            - reason: Floor is wrong beyond 2^31, and for NaN. `vfloorq_f32` goes through int32.
              status: [mismatch, pass]
              probes: [special]
              cases: "unary/lengths/op=Floor,*"
            - reason: >-
                NaN and Inf become finite, or NaN becomes Inf. `vlogq_f32` takes their exponent as
                that of a number.
              status: [mismatch, pass]
              probes: [special]
              cases: ["unary/lengths/op=Softplus,*", "lrn/*"]
            - reason: >-
                A Conv of uint8 data and int8 weights with one scale is accepted, and saturates.
                `NEGEMMLowpMatrixMultiplyCore` makes the signs alike only if there is a scale for
                each channel.
              status: mismatch
              cases:
                - "quantised_conv/zero_points/zero=u8_*"
                - "quantised_conv/channel_edges/channels=17to1,*scheme=u8s8_channel"
                - "quantised_product/conv/scales=scalar,types=u8s8,*"
            - reason: >-
                A few sums are far off where int8 data and weights are both -128. `a64_gemm_s8_4x4`
                adds two products in 16 bits.
              status: [mismatch, pass]
              cases:
                - "quantised_product/conv/*s8,*"
                - "quantised_product/conv_layers/layer=resnet"
                - "quantised_rare/conv/form=weights_zero_point"
                - "quantised_matmul/activations/form=vector,type=int8"
            - reason: >-
                An average in other steps than its input's is several steps off.
                `NEPoolingLayerKernel` rounds it to the input's steps first.
              status: mismatch
              cases:
                - "smoke/quantised_global_pool/*"
                - "quantised_pool/average/*result=own,*"
                - "quantised_pool/global/op=GlobalAveragePool,result=own,*"
                - "quantised_pool/other_steps/*op=AveragePool,type=int8"
                - "quantised_pool/models/layer=mobilenet_head,*"
            - reason: >-
                A change of steps is one step off. `compute_requantization_scale_offset` truncates
                the new offset.
              status: mismatch
              cases: "quantised_elementwise/convert/from=*int8,to=*int8"
            - reason: >-
                Nearest Resize copies bytes, whatever the result's steps. The cause was not traced.
              status: mismatch
              cases: "quantised_moves/resize/form=nearest,result=own,*"
            - reason: >-
                QuantizeLinear's vector loop adds the zero point before it rounds, so an odd one
                turns ties the wrong way. In the tail, a huge value wraps around.
              status: [mismatch, pass]
              cases:
                - "quantise/types/from=float32,*int8"
                - "quantise/versions/from=float32,*"
                - "quantise/ties/*"
                - "quantise/tails/*to=uint8"
                - "quantise/activations/*"
                - "quantised_elementwise/convert/from=float,*"
