# oneDNN's faults on the shipped suites. Paths are in its source tree. Its kernels vary with the
# CPU, so an entry about one of them has `pass` and no `cause`. `isa` follows ONEDNN_MAX_CPU_ISA.
known_issues:
  onednn:
    - versions: "2.6"
      issues:
        - reason: >-
            Log has an absolute error of some 3e-6; log(1) is −1.4e-6. A quantised result that near
            a tie is a step off. Its table holds the logarithms less 127 ln 2, where float32's
            spacing is 7.6e-6.
          status: [mismatch, pass]
          cases:
            - "unary/*op=Log,*"
            - "exhaustive/floats/op=Log,*"
            - "quantised_elementwise/activations/op=Log,*"
        - reason: >-
            LogSoftmax in float32 has an absolute error of some 3e-6; a row of one element gives
            +1.4e-6. It uses the logarithm of Log.
          status: [mismatch, pass]
          cases: "softmax/*op=LogSoftmax*"
        - reason: >-
            Softplus has an absolute error of 3e-7 near x = −6, which is 2e-4 of the result. It is n
            ln 2 + ln(2^−n + e^r), whose terms cancel for negative x.
          status: [mismatch, pass]
          cases: ["unary/*op=Softplus,*", "exhaustive/floats/op=Softplus,*"]
        - reason: (−Inf)^0.5 is NaN, where `pow` gives Inf. This exponent becomes a square root.
          status: [mismatch, pass]
          probes: [special]
          cases: "arithmetic/pow_constant/*y=0.5"
        - reason: >-
            A fused Relu of −Inf is NaN. The reference post-op multiplies a negative input by its
            slope of 0.
          status: [mismatch, pass]
          probes: [special]
          cases: "chains/conv_transpose_relu/*"
        - reason: A window of −Inf gives −3.4e38. The maximum starts from the lowest finite value.
          status: [mismatch, pass]
          probes: [special]
          cases:
            - "pool/ranks/form=single_cell,op=MaxPool,*"
            - "pool/auto_pad/*k=2,mode=SAME*op=MaxPool,*"
            - "pool/max_geometry/*pads=2x0x1x1*"
            - "pool/max_geometry/ceil=1,*pads=1x1x1x1*"
            - "pool/global/op=GlobalMaxPool,shape=1x1x1x1,*"
        - reason: >-
            The maximum of nothing is −3.4e38, not −Inf. It starts from the lowest finite value.
          status: mismatch
          cases: ["reduce/empty/axis=1,op=ReduceMax", "reduce/empty/axis=-1,op=ReduceMax"]

        # With AVX-512, which computing in bfloat16 needs
        - details: {isa: ["*_avx512*"]}
          issues:
            - reason: >-
                With AVX-512, SIGFPE on creating the primitive descriptor. The brgemm matmul derives
                its block size from M = 0, and divides by it.
              status: [crash, pass]
              cases: "matmul/empty/form=no_rows"
            - reason: >-
                In a JIT kernel, the second Clip gets the bounds of the first. Post-ops are kept in
                a map by algorithm (`src/cpu/x64/injectors/jit_uni_postops_injector.cpp`).
              status: [mismatch, pass]
              cases: "chains/conv_two_clips/*"
            - reason: >-
                With an odd number of input channels, an Inf or NaN makes NaN of outputs that should
                not have one. Kernels multiply bfloat16 in pairs, and an odd count is filled with
                another input times a zero weight.
              status: [mismatch, pass]
              cases:
                - "conv/channel_edges/C=1,*bfloat16"
                - "conv/channel_edges/C=3,*bfloat16"
                - "conv/channel_edges/C=17,*bfloat16"
                - "conv/channel_edges/C=33,*bfloat16"
                - "conv/depthwise/*m=2,*bfloat16"
                - "conv/resnet50/layer=stem,type=bfloat16"
            - reason: >-
                About a quarter of the elements are one step off. The exponentials are rounded to
                bfloat16 in the output before they are scaled, though the documentation allows no
                such conversion.
              status: [mismatch, pass]
              cases: ["softmax/*op=Softmax,type=bfloat16", "softmax/masked/type=bfloat16"]
            - reason: >-
                About a tenth of LogSoftmax's elements are one step off. x − max is rounded to
                bfloat16 in the output, though the documentation allows no such conversion.
              status: [mismatch, pass]
              cases: "softmax/*op=LogSoftmax,type=bfloat16"

        # With AVX-512, but not its bfloat16 instructions
        - details: {isa: ["*_avx512_core", "*_avx512_core_vnni"]}
          issues:
            - reason: >-
                An Inf in the last of an odd number of columns of A gives NaN. The emulated GEMM
                multiplies bfloat16 in pairs, and fills the last with another input times a zero
                weight.
              status: [mismatch, pass]
              cases:
                - "gemm/layouts/*bfloat16"
                - "gemm/scaled/*bfloat16"
                - "matmul/batches/*bfloat16"
                - "matmul/tile_edges/K=*1,M=*bfloat16"
                - "matmul/tile_edges/K=*3,M=*bfloat16"
                - "matmul/tile_edges/K=*5,M=*bfloat16"
                - "matmul/tile_edges/K=*7,M=*bfloat16"

        # Without AVX512BW
        - details: {isa: ["*_sse41", "*_avx", "*_avx2*", "*_avx512_mic*"]}
          issues:
            - reason: A copy turns subnormals into 0. A reorder goes through float32 and back.
              status: mismatch
              cause: flush
              probes: [special]
              cases:
                - "cast/pairs/from=bfloat16,to=bfloat16"
                - "shape/identity/shape=2x3x5x7,type=bfloat16"
                - "shape/flatten/axis=*,type=bfloat16"
                - "shape/transpose/form=to_nhwc,type=bfloat16"
                - "shape/transpose/form=to_nchw,type=bfloat16"
                - "shape/transpose/form=heads,type=bfloat16"
                - "shape/transpose/form=unmoved,type=bfloat16"
                - "shape/transpose/form=rank6,type=bfloat16"
                - "slice/*bfloat16"

        # Without VNNI. Both are documented in doc/advanced/int8_computations.md. smoke has even
        # weights of 7 bits, which neither touches.
        - details: {isa: ["*_sse41", "*_avx", "*_avx2", "*_avx512_mic*", "*_avx512_core"]}
          issues:
            - reason: >-
                Results are off by tens of steps. `vpmaddubsw` adds two products of 8 bits in 16,
                and saturates.
              status: [mismatch, pass]
              cases:
                - "quantised_conv/channel_edges/*scheme=u8s8*"
                - "quantised_conv/grouped/*scheme=u8s8*"
                - "quantised_conv/transposed/*scheme=u8s8*"
                - "quantised_conv/zero_points/zero=u8*"
                - "quantised_conv/types/form=u8*"
                - "quantised_matmul/*scheme=*s8*"
                - "quantised_matmul/types/form=?8_to_float"
                - "quantised_matmul/a*type=int8"
                - "quantised_rare/mixed_operands/op=MatMul,second=by_column"
                - "chains/quantised_conv_relu/*scheme=*s8*"
                - "chains/quantised_conv_clip/*scheme=*s8*"
                - "chains/quantised_conv_hard_swish/*scheme=*s8*"
                - "chains/quantised_conv_add_relu/*scheme=*s8*"
                - "chains/quantised_gemm_relu/*scheme=*s8*"
                - "chains/quantised_matmul*"
            - reason: >-
                A convolution of int8 data is off by a step or more. To keep pairs of products from
                saturating, the weights are halved and rounded.
              status: [mismatch, pass]
              cases:
                - "quantised_conv/*scheme=s8*"
                - "quantised_conv/zero_points/zero=s8*"
                - "chains/quantised_separable/*scheme=s8*"
