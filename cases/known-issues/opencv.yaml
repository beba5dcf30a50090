# The faults of OpenCV's dnn on the shipped suites. Paths are under modules/dnn/src; the `parse`
# functions are in onnx/onnx_importer.cpp. An entry has `pass` if its fault needs an Inf or an
# extreme value in a certain place, which varies with the seed.
known_issues:
  opencv:
    - versions: "4.6"
      issues:
        # Windows
        - reason: Pools ignore `dilations`. `layers/pooling_layer.cpp` has none.
          status: mismatch
          cases:
            - "pool/max_geometry/*dilations=2x1*"
            - "pool/average_dilated/*"
            - "pool/auto_pad/d=2,*"
        - reason: >-
            `ceil_mode` adds a window that starts beyond the data. The test for it uses the padding
            at the end for that at the beginning, and is skipped if that is 0.
          status: mismatch
          cause: shape
          cases:
            - "pool/*_dropped_window/form=unpadded*"
            - "pool/*_dropped_window/form=padded_end*"
            - "pool/max_geometry/ceil=1,dilations=*,kernel=3x2,pads=0x0x0x0,strides=2x3"
            - "pool/max_geometry/ceil=1,dilations=*,kernel=*,pads=2x0x1x1,strides=2x3"
            - "pool/max_geometry/ceil=1,dilations=2x1,kernel=*,pads=0x0x0x0,strides=2x3"
        - reason: >-
            `count_include_pad` is ignored. `parseAveragePool` counts padding if, and only if, the
            model's producer is `pytorch`.
          status: mismatch
          cause: "attribute:count_include_pad"
          cases:
            - "pool/average_geometry/*include_pad=1,*pads=1x1x1x1,*"
            - "pool/average_geometry/*include_pad=1,*pads=2x0x1x1,*"
            - "pool/average_dropped_window/form=padded,include_pad=1"
        - reason: >-
            `SAME_LOWER` pads as `SAME_UPPER`. `getLayerParams` makes one mode of both.
          status: mismatch
          cause: "attribute:auto_pad"
          cases:
            - "pool/auto_pad/d=*,k=2,mode=SAME_LOWER,op=*,s=*"
            - "pool/auto_pad/d=*,k=*,mode=SAME_LOWER,op=*,s=2"
            - "pool/auto_pad/d=2,k=*,mode=SAME_LOWER,op=*,s=*"
            - "conv/auto_pad/H=*,d=*,k=2,mode=SAME_LOWER,s=*"
            - "conv/auto_pad/H=*,d=2,k=*,mode=SAME_LOWER,s=*"
            - "conv/auto_pad/H=8,d=*,k=*,mode=SAME_LOWER,s=2"
            - "conv/auto_pad/H=*,d=*,k=4,mode=SAME_LOWER,s=*"
        - reason: >-
            A dilated Conv with `auto_pad` is shifted. `getConvPoolPaddings`
            (`layers/layers_common.cpp`) takes no dilations.
          status: mismatch
          cases: "conv/auto_pad/*d=2,*mode=SAME*"
        - reason: >-
            In 1-D, the first of `pads` is used for both ends. `getStrideAndPadding` takes fewer
            than four pads for one to an axis.
          status: mismatch
          cause: shape
          cases: "pool/ranks/form=1d,*"
        - reason: ConvTranspose ignores `dilations`. Its output shape is found without them.
          status: mismatch
          cause: shape
          cases: "exported/conv_transpose/form=dilated"
        - reason: >-
            An Inf or NaN makes NaN of outputs that should not have one. `fastDepthwiseConv`
            replaces padding with another cell times 0.
          status: [mismatch, pass]
          probes: [special]
          cases: "exported/conv/form=depthwise*"
        - reason: A window of −Inf gives −3.4e38. The maximum starts from the lowest finite value.
          status: [mismatch, pass]
          probes: [special]
          cases:
            - "pool/ranks/form=single_cell,op=MaxPool,*"
            - "pool/global/op=GlobalMaxPool,shape=1x1x1x1,*"
        - reason: >-
            `nearest` takes the wrong cell. But for `align_corners`, it is always `asymmetric` and
            `floor`.
          status: [mismatch, pass]
          cases:
            - "resize/channel_edges/*mode=nearest*"
            - "resize/fractional_length/mode=nearest,*half_pixel"
            - "resize/single_cell/form=to,mode=nearest,transform=half_pixel"
            - "resize/symmetric/mode=nearest*"
        - reason: >-
            `half_pixel_symmetric` is taken for `asymmetric`. So is any mode that `parseResize` does
            not know.
          status: mismatch
          cases:
            - "resize/transforms/mode=linear,*half_pixel_symmetric"
            - "resize/symmetric/mode=linear*"
        - reason: >-
            An output of length 1 comes from the middle, not the first cell. The mode is taken for
            `half_pixel`.
          status: mismatch
          cause: "attribute:coordinate_transformation_mode"
          cases: "resize/single_cell/form=to,mode=linear,transform=pytorch_half_pixel"
        - reason: >-
            `antialias` is ignored. It is newer than the importer.
          status: mismatch
          cause: "attribute:antialias"
          cases: "resize/antialias_transforms/*"

        # Reductions, products and normalisation
        - reason: >-
            The default axis of Softmax and LogSoftmax is 1, not −1. The importer is the same for
            every opset.
          status: mismatch
          cases:
            - "softmax/axes/axis=none,*opset=13"
            - "softmax/models/layer=attention,*"
            - "chains/attention"
        - reason: >-
            Before opset 13, Softmax and LogSoftmax normalise one axis, not all from it on. The
            importer is the same for every opset.
          status: mismatch
          cases:
            - "softmax/axes/axis=none,*opset=11"
            - "softmax/axes/axis=0,*opset=11"
            - "softmax/axes/axis=1,*opset=11"
            - "softmax/axes/axis=-2,*opset=11"
        - reason: >-
            A result below 1e-36 may be 0, though it is not subnormal. The cause was not traced.
          status: [mismatch, pass]
          probes: [special]
          cases: "softmax/axes/*op=Softmax,*"
        - reason: −Inf where the result is below about −83. It takes the logarithm of Softmax.
          status: [mismatch, pass]
          probes: [special]
          cases: "softmax/*op=LogSoftmax*"
        - reason: >-
            From opset 18, all axes are reduced. `parseReduce` reads neither the `axes` input nor
            `noop_with_empty_axes`.
          status: mismatch
          cause: shape
          cases:
            - "reduce/axes/axes=0,*"
            - "reduce/axes/axes=1,*"
            - "reduce/axes/axes=-*"
            - "reduce/axes/axes=2*"
            - "reduce/axes/axes=3*"
            - "reduce/length_edges/*"
            - "reduce/signed_product"
            - "reduce/no_axes/noop=1,*"
            - "reduce/models/layer=*_mean,*"
            - "reduce/models/layer=*_norm,*"
            - "reduce_composite/axes/*over=first,*"
            - "reduce_composite/axes/*over=last,*"
            - "reduce_composite/axes/*over=apart*"
            - "reduce_composite/length_edges/*"
            - "reduce_composite/no_axes/noop=1,*"
            - "reduce_composite/masked_rows/*"
            - "reduce_composite/models/*"
            - "smoke/reduce/op=ReduceMean"
        - reason: Inf for inputs above 88. It does not subtract the maximum.
          status: [mismatch, pass]
          cases: "reduce_composite/*op=ReduceLogSumExp*"
        - reason: >-
            On any axis but the last, CumSum is wrong, and reads and writes out of bounds. That
            damages the worker, and can make a later case fail. `layers/cumsum_layer.cpp` steps
            along the axis inside its loop over the other elements.
          skip: true
          cases:
            - "cumulative/modes/axis=0,*op=CumSum,*"
            - "cumulative/modes/axis=1,*op=CumSum,*"
            - "cumulative/first_version/axis=0,*"
        - reason: A valid model fails. `parseGemm` ignores `transA`.
          status: error
          cases: "gemm/layouts/a=transposed,*"
        - reason: >-
            An error with `transB: 0`. It transposes B, and then takes the number of outputs from
            the wrong axis.
          status: error
          cases: "gemm/layouts/a=plain,b=plain,*"
        - reason: >-
            InstanceNormalization's scale is 5e-6 too small. It is applied by a BatchNorm layer with
            a variance of 1, which adds its own epsilon.
          status: [mismatch, pass]
          cases: "exported/instance_norm/*"
        - reason: >-
            Only the first image gets its scale and bias, unless `fusion` is off.
            `layers/mvn_layer.cpp` indexes them by image and channel together.
          status: mismatch
          cases: "exported/instance_norm/N=2"
        - reason: >-
            A huge value, Inf or NaN spoils later channels, and NaN comes out as a number. The sum
            of squares is kept by adding and subtracting, and the power is exp(log).
          status: [mismatch, pass]
          probes: [special]
          cases: ["lrn/channel_edges/*", "lrn/coefficients/*", "lrn/alexnet/*"]
        - reason: An error unless the rank is 4. Only `forward()` checks it.
          status: error
          cases: "lrn/ranks/*"
        - reason: GRU always computes as with `linear_before_reset`. The attribute is not read.
          status: mismatch
          cause: "attribute:linear_before_reset"
          cases: "exported/gru/linear_before_reset=0"

        # Elementwise ops
        - reason: >-
            An error for most broadcasts in Add, Sub, Sum and comparisons, and for a vector times or
            over a constant one. They become a Scale layer, which takes two operands and lines the
            second up with axis 1.
          status: error
          cases:
            - "arithmetic/broadcasts/form=scalar_?,op=Add,*"
            - "arithmetic/broadcasts/form=scalar_?,op=Sub,*"
            - "arithmetic/broadcasts/form=row,op=Add,*"
            - "arithmetic/broadcasts/form=row,op=Sub,*"
            - "arithmetic/broadcasts/form=column,op=Add,*"
            - "arithmetic/broadcasts/form=column,op=Sub,*"
            - "arithmetic/broadcasts/form=outer,op=Add,*"
            - "arithmetic/broadcasts/form=outer,op=Sub,*"
            - "arithmetic/broadcasts/form=alternating,op=Add,*"
            - "arithmetic/broadcasts/form=alternating,op=Sub,*"
            - "arithmetic/models/layer=attention_mask,*"
            - "sum/broadcast/*"
            - "logic/broadcast/form=left,*"
            - "logic/broadcast/form=right,*"
            - "logic/broadcast/form=outer,*"
            - "arithmetic/length_edges/N=7,op=Mul,type=*"
            - "arithmetic/length_edges/N=16,op=Mul,type=*"
            - "arithmetic/length_edges/N=17,op=Mul,type=*"
            - "arithmetic/length_edges/N=63,op=Mul,type=*"
            - "arithmetic/length_edges/N=129,op=Mul,type=*"
            - "arithmetic/length_edges/N=7,op=Div,type=*"
            - "arithmetic/length_edges/N=16,op=Div,type=*"
            - "arithmetic/length_edges/N=17,op=Div,type=*"
            - "arithmetic/length_edges/N=63,op=Div,type=*"
            - "arithmetic/length_edges/N=129,op=Div,type=*"
            - "smoke/arithmetic/B=19,op=Add,*"
            - "smoke/arithmetic/B=19,op=Sub,*"
        - reason: >-
            An addend below 2.2e-16 is dropped. Scale adds it with `Mat::convertTo`, which takes so
            small a shift for none.
          status: [mismatch, pass]
          probes: [special]
          cases:
            - "arithmetic/broadcasts/form=channel,op=Add,*"
            - "arithmetic/broadcasts/form=channel,op=Sub,*"
            - "arithmetic/length_edges/*op=Add,*"
            - "sum/two/B=5x1,*"
        - reason: >-
            SIGSEGV on importing Max or Min with a scalar. `layers/eltwise_layer.cpp` reads its
            first dimension.
          status: crash
          cases:
            - "arithmetic/broadcasts/form=scalar_b,op=Max,*"
            - "arithmetic/broadcasts/form=scalar_b,op=Min,*"
        - reason: Relu(−Inf) is NaN. A negative input is multiplied by a slope of 0.
          status: [mismatch, pass]
          probes: [special]
          cases:
            - "unary/*op=Relu,*"
            - "unary/models/layer=resnet50_relu,*"
            - "chains/gemm_activation/op=Relu,*"
            - "chains/arithmetic_relu/*"
            - "chains/sum_relu/*"
            - "chains/pool_relu/*"
            - "smoke/activation/op=Relu"
        - reason: (−0)^−1 is +Inf. The Power layer first adds a shift of +0.
          status: mismatch
          probes: [special]
          cases: "arithmetic/pow_constant/*y=-1"
        - reason: >-
            With broadcasting, 1 / −0 is +Inf, and Inf / 3.4e38 is NaN. Div multiplies by a
            reciprocal from the Power layer, which adds +0 first, and whose result may be subnormal
            and so 0.
          status: [mismatch, pass]
          probes: [special]
          cases:
            - "arithmetic/broadcasts/form=channel,op=Div,*"
            - "arithmetic/broadcasts/form=row,op=Div,*"
            - "arithmetic/broadcasts/form=column,op=Div,*"
        - reason: >-
            Swish ignores `alpha`. The op is newer than the importer, and goes to OpenCV's own layer
            of that name.
          status: mismatch
          cause: "attribute:alpha"
          cases: "activations/alpha/*op=Swish,*"
        - reason: >-
            PRelu's slope is not broadcast: wrong values, or an error. It is taken to hold one value
            for each channel.
          status: [mismatch, error]
          cases: ["unary/prelu/slope=5,*", "unary/prelu/slope=2x17x3x5,*"]

        # Moves
        - reason: >-
            Vectors are put side by side, or an error if their lengths differ. The importer accepts
            rank 1, but at run time the axis is counted from the end of N × 1.
          status: [mismatch, error]
          cause: shape
          cases: "slice/concat_vectors/*axis=-1"
        - reason: >-
            With a negative axis, Slice applies the step to axis 0. `finalizeSliceRange` moves the
            ranges to the axis, and not the steps.
          status: mismatch
          cause: shape
          cases: "slice/ranges/axis=-1,range=strided,*"
        - reason: A valid model fails. Length plus step overflows an `int`.
          status: error
          cases: "slice/clamping/range=longest_step"
        - reason: An error for Gather's index −1. It becomes a slice from −1 to 0.
          status: error
          cases: "exported/select/axis=0,index=-1"
        - reason: Squeeze keeps a negative axis. `parseSqueeze` uses it as an index, out of bounds.
          status: mismatch
          cause: shape
          cases: "shape/axes_as_attribute/axes=-2x0,op=Squeeze"
        - reason: >-
            An error for `reflect` and `edge` unless the rank is 4. Only `forward()` checks it.
          status: error
          cases:
            - "pad/opset11/mode=reflect,*"
            - "pad/opset11/mode=edge,*"
            - "pad/wider_than_input/mode=reflect,*"
            - "pad/wider_than_input/mode=edge,*"
