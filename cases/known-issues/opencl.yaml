# The faults of CLBlast, on any device, and of Oclgrind, on the shipped suites. CLBlast's paths are
# in its src/kernels.
known_issues:
  opencl: &both
    - details: {clblast: "1.5.*"}
      issues:
        - reason: >-
            Col2im leaves out the first row or column of an axis that has no padding, if its stride
            and dilation have a common factor. `levelx/col2im.opencl` rounds `pad / gcd` up as `(pad
            - 1) / gcd + 1`, which in C is 1 for a `pad` of 0.
          status: mismatch
          cases:
            - "folding/col2im/d=2,p=0,s=2"
            - "folding/col2im/d=2,p=0,s=4"
            - "conv_transpose/geometry/d=2,*,pads=0x0x0x0,stride=2x3"
            - "conv_transpose/geometry/d=2,*,stride=4x2"
        - reason: >-
            If its stride and dilation have a common factor, Col2im may add a row past the end of
            each image: to the next channel, and for the last one outside the buffer.
            `levelx/col2im.opencl` checks `w_index` against the width, but not `h_index` against the
            height.
          status: [mismatch, error]
          cases: "exported/conv_transpose/form=dilated"
        - reason: >-
            Gemv keeps a NaN that was in its output, although `beta` is 0. `level2/xgemv.opencl` and
            `xgemv_fast.opencl` always add `beta * y`. Its Gemm tests for 0.
          status: [mismatch, error]
          cause: unwritten
          cases: "matmul/batches/form=vector_b,type=float32"

    # Paths are in Oclgrind's source.
    - versions: "21.10"
      details: {device: "Oclgrind*"}
      issues:
        - reason: >-
            `convert_float` of a `long` rounds twice. `src/core/WorkItemBuiltins.cpp` passes the
            number through a `double`.
          status: mismatch
          cases: "cast/one_rounding"
        - reason: >-
            A false finding of an uninitialised value, at `vstore_half` of a `double`.
            `src/plugins/Uninitialized.cpp` takes the `double` for two floats.
          status: error
          cases: "cast/from_rare_types/from=float64,to=float16"
        - reason: >-
            This one is CLBlast's: Oclgrind sees Col2im read past the end of the image, where PoCL
            shows only the wrong elements.
          status: error
          cases:
            - "folding/col2im/d=2,p=0,s=2"
            - "folding/col2im/d=2,p=0,s=4"
            - "conv_transpose/geometry/d=2,*,pads=0x0x0x0,stride=2x3"
            - "conv_transpose/geometry/d=2,*,stride=4x2"
  oclgrind: *both
