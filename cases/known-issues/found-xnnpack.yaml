# For the suite `found`, and for hunts. The verdicts are model-labelled.
# Paths are in XNNPACK's source at ae108ef, the one version that the bridge is built for.
known_issues:
  xnnpack:
    - reason: >-
        With SAME_UPPER and a stride that leaves the last cell out, Conv gives 0 and AveragePool
        −Inf, where the windows need no padding. The total padding of −1 wraps round as an unsigned
        number (`src/operators/convolution-nhwc.c`, `average-pooling-nhwc.c`).
      status: mismatch
      cases:
        - "*/Conv/wrong-value/auto_pad=SAME_UPPER,strides"
        - "*/AveragePool/gives-inf/auto_pad=SAME_UPPER,strides"
    - reason: >-
        A dilated MaxPool with padding takes in cells from outside its window, or from beyond the
        input. `xnn_indirection_init_maxpool2d` (`src/indirection.c`) replaces padding with a cell
        that can lie past the end of the axis.
      status: [mismatch, crash, pass]
      cases:
        - "*/MaxPool/wrong-value/dilations,pads"
        - "*/MaxPool/gives-inf/dilations,pads"
    - reason: >-
        A float16 LeakyRelu refuses an alpha of −1 as not finite, though ONNX and its own rule allow
        it. `xnn_create_leaky_relu_nc_f16` (`src/operators/unary-elementwise-nc.c`) reads the
        slope's value as the bits of a float16, and −1 becomes a NaN.
      status: error
      cases:
        - "*/LeakyRelu/error-xnnpack-calls-parameter-invalid"
