# For the suite `found`, and for hunts. The verdicts are model-labelled.
# Paths are in oneDNN's source. These were seen with AVX2. Its kernels vary with the CPU, so each
# entry has `pass`.
known_issues:
  onednn:
    - reason: >-
        A pool reads the full-sized operand of a fused Add or Mul as if it had the result's layout,
        so the wrong elements meet. The documentation allows another layout, and `post_ops_ok` in
        `src/cpu/x64/jit_uni_pool_kernel.cpp` does not compare them.
      status: [mismatch, pass]
      versions: "2.6"
      cases:
        - "*/*Pool+Add/wrong-value*"
        - "*/*Pool+Mul/wrong-value*"
    - reason: >-
        Of two fused Relus or LeakyRelus, the second gets the slope of the first; of two Clips, or a
        Clip and a HardSigmoid, the bounds of the first. Post-ops are kept in a map by algorithm
        (`src/cpu/x64/injectors/jit_uni_postops_injector.cpp`).
      status: [mismatch, pass]
      versions: "2.6"
      cases:
        - "*/*Relu+*Relu/wrong-value*"
        - "*/*LeakyRelu+Relu/gives-inf/*inf*"
        - "*/*Clip+Clip/wrong-value*"
        - "*/*Clip+HardSigmoid/wrong-value*"
        - "*/*HardSigmoid+Clip/wrong-value*"
    - reason: >-
        A move that transposes tiles of 8 by 8, with a scale of 1, gives the stored values and
        leaves out the zero point. `can_do_tr8x8` in `src/cpu/x64/jit_uni_reorder.cpp` looks for
        scales, but not for zero points.
      status: [mismatch, pass]
      versions: "2.6"
      cases:
        - "*/Transpose/wrong-value/quantised-*"
        - "*/SpaceToDepth/wrong-value/quantised-*"
        - "*/DepthToSpace/wrong-value/quantised-*"
    - reason: >-
        A fused Relu of −Inf is NaN, where max(0, x) is 0. The scalar post-op multiplies a negative
        input by its slope of 0 (`relu_fwd` in `src/common/math_utils.hpp`).
      status: [mismatch, pass]
      versions: "2.6"
      cases:
        - "*/*+Relu*/gives-nan/*inf"
    - reason: >-
        SIGFPE on creating a matrix product with no rows and a bias, a scale or a post-op, where the
        result is empty. `init` in `src/cpu/matmul/gemm_{f32,x8s8s32x}_matmul.hpp` takes a remainder
        by M = 0.
      status: [crash, pass]
      versions: "2.6"
      cases:
        - "*/*Gemm*/crash-sigfpe/*empty*"
        - "*/*MatMul*/crash-sigfpe/*empty*"
    - reason: >-
        The maximum of −Inf, or of nothing, is −3.4e38, where it should be −Inf. The minimum does
        the same with +Inf.
      status: [mismatch, pass]
      versions: "2.6"
      cases:
        - "*/*MaxPool/loses-inf/inf"
        - "*/ReduceM??/loses-inf/inf"
        - "*/ReduceM??/loses-inf/empty"
    - reason: >-
        LRN of 9e14 is 0, where x / (bias + alpha x²)^0.75 is 3.3e-5. `fast_negative_powf` in
        `src/cpu/ref_lrn.cpp` goes through the power 1.5, which overflows.
      status: [mismatch, pass]
      versions: "2.6"
      cases:
        - "*/LRN/wrong-value/large"
    - reason: >-
        Log of 1 is −1.4e-6, and LogSoftmax of one element is +1.4e-6. Both should be 0.
      status: [mismatch, pass]
      versions: "2.6"
      cases:
        - "*/Log/wrong-value"
        - "*/LogSoftmax/wrong-value"
    - reason: >-
        Softplus of −25.58 is −1.9e-6, where ln(1 + exp(x)) is 7.8e-12 and never negative.
      status: [mismatch, pass]
      versions: "2.6"
      cases:
        - "*/Softplus/wrong-value"
    - reason: >-
        A copy of bfloat16 turns a subnormal into 0, where the op only moves its elements.
      status: [mismatch, pass]
      versions: "2.6"
      details: {isa: ["*_sse41", "*_avx", "*_avx2*", "*_avx512_mic*"]}
      cases:
        - "*/*/wrong-value/bfloat16,*tiny"
    - reason: >-
        Without VNNI, two products of bytes are added in 16 bits and saturate, where the sum should
        be exact. `doc/advanced/int8_computations.md` says so.
      status: [mismatch, pass]
      versions: "2.6"
      details: {isa: ["*_sse41", "*_avx", "*_avx2", "*_avx512_mic*", "*_avx512_core"]}
      cases:
        - "*/Gemm/wrong-value/quantised-int8*"
        - "*/MatMul/wrong-value/quantised-int8*"
        - "*/Conv*/wrong-value/quantised-int8,quantised-uint8"
    - reason: >-
        Without VNNI, a convolution of int8 data halves and rounds its weights, so 1 times 1 is 0.
        `doc/advanced/int8_computations.md` says so.
      status: [mismatch, pass]
      versions: "2.6"
      details: {isa: ["*_sse41", "*_avx", "*_avx2", "*_avx512_mic*", "*_avx512_core"]}
      cases:
        - "*/Conv/wrong-value/quantised-int8"
        - "*/ConvTranspose/wrong-value/quantised-int8"
