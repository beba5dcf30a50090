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
    - reason: >-
        On Zen 1 with several threads, a float32 matrix product is wrong after its first tile of
        columns unless K is a multiple of 4. `src/operators/fully-connected-nc.c` packs the weights
        with K rounded up to `kr * sr`, but steps to a tile with K rounded up to `kr`. The tile's
        width depends on the number of threads.
      status: [mismatch, pass]
      details: {isa: avx2-zen1, threads: [2, 3, 4, 5, 6, 7, 8, 9, "??*"]}
      cases:
        - "smoke/dense/type=float32"
        - "smoke/dense_clip"
        - "chains/gemm_activation/op=Relu,type=float32"
        - "gemm/layouts/a=*,b=*,c=none,type=float32"
        - "gemm/layouts/a=*,b=*,c=row,type=float32"
        - "gemm/layouts/a=*,b=*,c=scalar,type=float32"
        - "gemm/scaled/M=*,alpha=1,beta=0,type=float32"
        - "gemm/scaled/M=*,alpha=1,beta=1,type=float32"
        - "gemm/tile_edges/K=129,M=*,N=17,type=float32"
        - "gemm/tile_edges/K=129,M=*,N=49,type=float32"
        - "gemm/tile_edges/K=2,M=*,N=17,type=float32"
        - "gemm/tile_edges/K=2,M=*,N=49,type=float32"
        - "matmul/tile_edges/K=1,M=*,N=33,type=float32"
        - "matmul/tile_edges/K=1,M=*,N=65,type=float32"
        - "matmul/tile_edges/K=3,M=*,N=33,type=float32"
        - "matmul/tile_edges/K=3,M=*,N=65,type=float32"
        - "matmul/tile_edges/K=65,M=*,N=33,type=float32"
        - "matmul/tile_edges/K=65,M=*,N=65,type=float32"
        - "matmul/tile_edges/K=257,M=*,N=33,type=float32"
        - "matmul/tile_edges/K=257,M=*,N=65,type=float32"
    # Seen under qemu-user, as a Cortex-A53
    - reason: >-
        Two products of −128 and −128 add up to −32768. Pairs of products wrap in 16 bits. Weights
        within ±127, as TensorFlow Lite has them, are safe.
      status: [mismatch, pass]
      details: {isa: aarch64}
      cases: "quantised_matmul/attention/*type=int8"
