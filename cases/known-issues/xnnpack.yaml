# XNNPACK's faults on the shipped suites, with Debian's 0.0~git20220216.ae108ef-2. Paths are in its
# source. There are no `versions`: the bridge is built for that one alone, and outside dpkg it
# cannot tell which it has.
known_issues:
  xnnpack:
    - reason: >-
        A dilated MaxPool's last row or column takes in cells of the next row or image, or from
        beyond the input. `xnn_indirection_init_maxpool2d` (`src/indirection.c`) replaces padding
        with the cell at `position * stride - pad % dilation`, which can lie past the end of the
        axis.
      status: mismatch
      cases:
        - "pool/max_geometry/ceil=*,dilations=2x1,kernel=3x2,pads=1x1x1x1,strides=*"
        - "pool/max_geometry/ceil=1,dilations=2x1,kernel=*,pads=1x1x1x1,strides=2x3"
    - reason: >-
        With AVX-512, Sigmoid is NaN for some large finite inputs, such as 3e30. The
        `avx512f_rr2_lut32_p2_perm2_scalef_div` kernel does not clamp its input, so the rounding
        error of its range reduction overflows in the polynomial.
      status: [mismatch, pass]
      details: {isa: "avx512*"}
      cases: ["chains/conv_activation/*op=Sigmoid,*", "chains/conv_swish/*"]
    # Seen under qemu-user, as a Cortex-A53
    - reason: >-
        Two products of −128 and −128 add up to −32768. Pairs of products wrap in 16 bits. Weights
        within ±127, as TensorFlow Lite has them, are safe.
      status: [mismatch, pass]
      details: {isa: aarch64}
      cases: "quantised_matmul/attention/*type=int8"
