# For the suite `found`, and for hunts. The verdicts are model-labelled.
known_issues:
  opencv:
    # Vectors, which the importer accepts and a network holds as N x 1
    - reason: A vector's axis -1 is taken for the added axis of length 1, and not for its only one
      status: [mismatch, error]
      versions: "4.6"
      cases:
        - "*/Arg*/wrong-shape/negative-axis"
        - "*/Concat/wrong-shape/negative-axis"
        - "*/Concat/error-shape-for-concatlayer-*"
        - "*/CumSum/wrong-value/negative-axis"
        - "*/Slice/wrong-shape/negative-axes"
        - "*/Slice/wrong-value/negative-axes*"
        - "*/Slice/error-is-must-be-greater-than-is"
        - "*/Split/error-inpshape-axis_rw-*"
    - reason: Reducing a vector fails, where it should give one element
      status: error
      versions: "4.6"
      cases:
        - "*/Reduce*/error-srcrange-end-masktotal-*"
    - reason: MatMul by a constant vector keeps the axis that it should drop
      status: mismatch
      versions: "4.6"
      cases:
        - "*/MatMul/wrong-shape/const-B"

    # Broadcasting
    - reason: >-
        An operand that is to be broadcast fails an assertion, unless it fits the first one from
        axis 1 on
      status: error
      versions: "4.6"
      cases:
        - "*/Add/error-size-start-end-in-function-total"
        - "*/Sub/error-size-start-end-in-function-total"
        - "*/Sum/error-size-start-end-in-function-total"
        - "*/Mul/error-size-start-end-in-function-total"
        - "*/Div/error-size-start-end-in-function-total"
        - "*/Equal/error-size-start-end-in-function-total"
        - "*/Greater/error-size-start-end-in-function-total"
        - "*/Less/error-size-start-end-in-function-total"
        - "*/Expand/error-size-start-end-in-function-total"
    - reason: The second operand is lined up with axis 1 of the first, and not with its last axes
      status: mismatch
      versions: "4.6"
      cases:
        - "*/Add/wrong-value"
        - "*/Sub/wrong-value"
        - "*/Sum/wrong-value"
        - "*/Equal/wrong-value"
        - "*/Greater/wrong-value"
        - "*/Less/wrong-value"
        - "*/Mul/wrong-value/const-B"
        - "*/Div/wrong-value/const-B"
    - reason: The result has one operand's shape, and not the broadcast of both
      status: mismatch
      versions: "4.6"
      cases:
        - "*/Add/wrong-shape"
        - "*/Sub/wrong-shape"
        - "*/Sum/wrong-shape"
        - "*/Equal/wrong-shape"
        - "*/Greater/wrong-shape"
        - "*/Less/wrong-shape"
        - "*/Mul/wrong-shape/const-B"
        - "*/Div/wrong-shape/const-B"
        - "*/Mul/wrong-shape"
        - "*/Div/wrong-shape"
        - "*/Pow/wrong-shape/const-Y"
    - reason: Div swaps its operands if the divisor has more elements, and so gives B / A
      status: mismatch
      versions: "4.6"
      cases:
        - "*/Div/wrong-value"
    - reason: A vector plus a constant row writes past the end of its output, which should be a row
      status: [error, mismatch, crash]
      versions: "4.6"
      cases:
        - "*/Add/error-past-the-end-of-cv-mat"
        - "*/Sub/error-past-the-end-of-cv-mat"
        - "*/Sum/error-past-the-end-of-cv-mat"
    - reason: >-
        A constant addend of a higher rank than the variable damages the heap, where it should be
        broadcast
      skip: true
      versions: "4.6"
      cases:
        - "*/Add/crash-*/const-B"
        - "*/Sub/crash-*/const-B"
    - reason: >-
        Sum of over two operands fails unless they have one shape, though it should broadcast them
      status: error
      versions: "4.6"
      cases:
        - "*/Sum/error-size-hasweights-hasbias-*"
    - reason: >-
        SIGSEGV on importing Max, Min or a Sum of three with a scalar, which should be broadcast
      status: crash
      versions: "4.6"
      cases:
        - "*/Max/crash-sigsegv"
        - "*/Min/crash-sigsegv"
        - "*/Sum/crash-sigsegv"
    - reason: Max and Min leave out an operand that is a constant
      status: mismatch
      versions: "4.6"
      cases:
        - "*/Max/wrong-value/const-data_0"
        - "*/Min/wrong-value/const-data_0"
    - reason: >-
        PRelu takes its slope for one value a channel, where it should broadcast it from the last
        axis
      status: [mismatch, error]
      versions: "4.6"
      cases:
        - "*/PRelu/error-fails-scale-total-*"
        - "*/PRelu/wrong-value/const-slope"
        - "*/PRelu/gives-*/const-slope,*"
        - "*/PRelu/loses-*/const-slope,*"
    - reason: Expand to a higher rank leaves out the leading axis that it should add
      status: mismatch
      versions: "4.6"
      cases:
        - "*/Expand/wrong-shape"

    # Fusion: these pass with `fusion: false`
    - reason: >-
        An activation, or an Add or Mul with a constant, after a MatMul of two variables is left out
      status: mismatch
      versions: "4.6"
      cases:
        - "*/MatMul+*/wrong-value"
        - "*/MatMul+Add/wrong-value/const-B"
        - "*/MatMul+Mul/wrong-value/const-B"
    - reason: >-
        A comparison with a constant after a Mul by one is computed as a sum, and gives no truth
        value
      status: error
      versions: "4.6"
      cases:
        - "*/chain/error-an-output-of-holds"
    - reason: A constant that is added after Pow is added before it
      status: mismatch
      versions: "4.6"
      cases:
        - "*/Pow+Add/wrong-value/const-B,const-Y"
    - reason: The constants of two Adds are summed first, so (-1e8 + 1e8) + 1 is 0, and not 1
      status: mismatch
      versions: "4.6"
      cases:
        - "*/Add+Add/wrong-value/const-B"
    - reason: >-
        After a MatMul, BatchNormalization takes a vector for N channels, not one, and reads past
        its parameters
      status: [mismatch, pass]
      versions: "4.6"
      cases:
        - "*/MatMul+BatchNormalization/wrong-value/*"
    - reason: Concat of one input leaves its output unwritten, where it should copy
      status: mismatch
      versions: "4.6"
      cases:
        - "*/Concat/wrong-value"
    - reason: >-
        InstanceNormalization reads past its scale and bias for every image but the first, which
        should share them
      status: [mismatch, pass]
      versions: "4.6"
      cases:
        - "*/InstanceNormalization/wrong-value/const-B,const-scale,epsilon"

    # Windows
    - reason: Pools ignore dilations, which should spread the window
      status: mismatch
      versions: "4.6"
      cases:
        - "*/MaxPool/wrong-*/dilations*"
        - "*/MaxPool/wrong-*/auto_pad=SAME_UPPER,dilations"
        - "*/AveragePool/wrong-*/dilations*"
        - "*/AveragePool/wrong-*/auto_pad=SAME_UPPER,dilations"
    - reason: SAME_LOWER puts the odd cell of padding at the end, and not at the beginning
      status: mismatch
      versions: "4.6"
      cases:
        - "*/MaxPool/wrong-value/auto_pad=SAME_LOWER*"
        - "*/AveragePool/wrong-value/auto_pad=SAME_LOWER*"
        - "*/Conv/wrong-value/auto_pad=SAME_LOWER*"
        - "*/ConvTranspose/wrong-value/auto_pad=SAME_LOWER*"
    - reason: Conv's SAME padding leaves out the dilations, which the formula for it has
      status: mismatch
      versions: "4.6"
      cases:
        - "*/Conv/wrong-value/auto_pad=SAME_UPPER,dilations,kernel_shape"
    - reason: With a stride above the kernel, SAME does not pad, though its formula may ask for it
      status: mismatch
      versions: "4.6"
      cases:
        - "*/MaxPool/wrong-value/auto_pad=SAME_UPPER,*strides"
        - "*/AveragePool/wrong-value/auto_pad=SAME_UPPER,*strides"
        - "*/Conv/wrong-value/auto_pad=SAME_UPPER,*strides"
    - reason: >-
        In one dimension, the first of pads is used for both ends; an error if no window then fits
      status: [mismatch, error]
      versions: "4.6"
      cases:
        - "*/MaxPool/wrong-shape/uneven-pads"
        - "*/AveragePool/wrong-shape/uneven-pads"
        - "*/Conv/wrong-shape/kernel_shape,uneven-pads"
        - "*/AveragePool/error-is-must-be-greater-than-is"
        - "*/Conv/error-is-must-be-greater-than-is"
    - reason: A pool in one dimension fails with auto_pad, which is valid for any rank
      status: error
      versions: "4.6"
      cases:
        - "*/MaxPool/error-size-inp-size-in-function-getconvpoolpaddings"
        - "*/AveragePool/error-size-inp-size-in-function-getconvpoolpaddings"
    - reason: ceil_mode keeps a last window that starts past the data, which opset 22 drops
      status: mismatch
      versions: "4.6"
      cases:
        - "*/MaxPool/wrong-shape/ceil_mode=1,strides"
        - "*/AveragePool/wrong-shape/ceil_mode=1,strides"
    - reason: >-
        A window that overhangs the whole input fails, where ceil_mode's formula gives one output
      status: error
      versions: "4.6"
      cases:
        - "*/MaxPool/error-is-must-be-greater-than-is"
    - reason: >-
        count_include_pad is ignored, so padding is left out of the divisor, and a window of padding
        alone is NaN and not 0
      status: mismatch
      versions: "4.6"
      cases:
        - "*/AveragePool/wrong-value/count_include_pad=1,*"
        - "*/AveragePool/wrong-value/auto_pad=*,count_include_pad=1"
        - "*/AveragePool/gives-nan/count_include_pad=1,*"
    - reason: >-
        SIGSEGV on a window that ends before the data begins, whose average is 0 with
        count_include_pad
      status: [crash, mismatch]
      versions: "4.6"
      cases:
        - "*/AveragePool/crash-sigsegv/count_include_pad=1,*"
    - reason: A bias that is no constant is left out of a Conv with constant weights
      status: mismatch
      versions: "4.6"
      cases:
        - "*/Conv/wrong-value/B,const-W,kernel_shape"
    - reason: >-
        Conv fails with a constant bias and weights that are no constant, either of which is valid
      status: error
      versions: "4.6"
      cases:
        - "*/Conv/error-dims-kernel_size-size-in-function-finalize"
    - reason: ConvTranspose ignores dilations, which should lengthen its output
      status: mismatch
      versions: "4.6"
      cases:
        - "*/ConvTranspose/wrong-*/const-W,dilations,kernel_shape"
    - reason: With SAME, ConvTranspose's output is shorter than the input times the stride
      status: mismatch
      versions: "4.6"
      cases:
        - "*/ConvTranspose/wrong-shape/auto_pad=SAME_*,strides"
    - reason: ConvTranspose fails in one dimension, though it is defined for any number
      status: error
      versions: "4.6"
      cases:
        - "*/ConvTranspose/error-dims-outputs-dims-in-function-finalize"
        - "*/ConvTranspose/error-is-must-be-greater-than-is"
    - reason: >-
        nearest always takes asymmetric and floor, where the defaults are half_pixel and
        round_prefer_floor
      status: mismatch
      versions: "4.6"
      cases:
        - "*/Resize/wrong-value/mode=nearest,s*"
    - reason: half_pixel_symmetric is computed as asymmetric, with no half-pixel offset
      status: mismatch
      versions: "4.6"
      cases:
        - "*/Resize/wrong-value/*=half_pixel_symmetric,*"
    - reason: >-
        With pytorch_half_pixel, an output of length 1 comes from the middle, and not the first cell
      status: mismatch
      versions: "4.6"
      cases:
        - "*/Resize/wrong-value/*=pytorch_half_pixel,*"
    - reason: The scales or sizes of the first two axes are ignored, though any axis may be resized
      status: mismatch
      versions: "4.6"
      cases:
        - "*/Upsample/wrong-shape/mode=*"
        - "*/Resize/wrong-shape/mode=*,sizes"
        - "*/Resize/wrong-shape/mode=*,scales"

    # Reductions, products and normalisation
    - reason: The axes input of opset 18 is ignored, so all axes are reduced
      status: mismatch
      versions: "4.6"
      cases:
        - "*/Reduce*/wrong-shape/axes,from-18"
    - reason: noop_with_empty_axes is ignored, so all axes are reduced, and not none
      status: mismatch
      versions: "4.6"
      cases:
        - "*/Reduce*/wrong-shape/noop_with_empty_axes=1"
    - reason: >-
        The maximum of -Inf alone, or the minimum of Inf, is the last finite float, which is not in
        the data
      status: mismatch
      versions: "4.6"
      cases:
        - "*/MaxPool/loses-inf/inf*"
        - "*/GlobalMaxPool/loses-inf/inf*"
        - "*/ReduceMax/loses-inf/inf*"
        - "*/ReduceMin/loses-inf/inf*"
    - reason: >-
        ReduceLogSumExp's exponentials overflow or vanish in float32, where its function body takes
        them in float64
      status: mismatch
      versions: "4.6"
      cases:
        - "*/ReduceLogSumExp/gives-inf"
        - "*/ReduceLogSumExp/wrong-value"
    - reason: >-
        LogSoftmax is -Inf where Softmax underflows, though its function body gives a finite number
      status: mismatch
      versions: "4.6"
      cases:
        - "*/LogSoftmax/gives-inf"
    - reason: The default axis is 1, where from opset 13 it is -1
      status: mismatch
      versions: "4.6"
      cases:
        - "*/Softmax/wrong-value"
        - "*/LogSoftmax/wrong-value"
        - "*/Softmax/wrong-value/from-13"
        - "*/LogSoftmax/wrong-value/from-13"
    - reason: One axis is normalised, where before opset 13 all from it on are
      status: mismatch
      versions: "4.6"
      cases:
        - "*/Softmax/wrong-value/below-13"
        - "*/LogSoftmax/wrong-value/below-13"
    - reason: CumSum on any axis but the last adds elements from past the end of its input
      status: [mismatch, pass]
      versions: "4.6"
      cases:
        - "*/CumSum/wrong-value"
    - reason: >-
        CumSum on any axis but the last also writes out of bounds, which damages the worker for
        later cases
      skip: true
      versions: "4.6"
      cases:
        - "*/CumSum/crash-*"
        - "*/CumSum/gives-*"
    - reason: >-
        Without transB, whose default is 0, Gemm reads B as transposed; an error unless it is square
      status: [mismatch, error]
      versions: "4.6"
      cases:
        - "*/Gemm/error-total-dstmat-cols-in-function-run"
        - "*/Gemm/wrong-value/const-B"
    - reason: Gemm ignores transA, which should transpose A
      status: mismatch
      versions: "4.6"
      cases:
        - "*/Gemm/wrong-*/const-B,transA=1"
    - reason: >-
        BatchNormalization in training uses the given statistics, not the batch's, and its other
        outputs have X's shape or are missing
      status: [mismatch, error]
      versions: "4.6"
      cases:
        - "*/BatchNormalization/*wrong-*/*saved_var*"
        - "*/BatchNormalization/*wrong-*/*training_mode=1"
        - "*/BatchNormalization/error-than-it-second-out-size-is"
    - reason: LRN fails unless the rank is 4, though it is defined for any number of spatial axes
      status: error
      versions: "4.6"
      cases:
        - "*/LRN/error-fails-inputs-dims-*"
    - reason: A large value, Inf or NaN spoils channels that it is not in the window of
      status: mismatch
      versions: "4.6"
      cases:
        - "*/LRN/wrong-value/large"
        - "*/LRN/wrong-value/inf"
        - "*/LRN/wrong-value/nan"
        - "*/LRN/wrong-value/alpha,bias"
        - "*/LRN/wrong-value/alpha"
    - reason: >-
        LRN gives a number or Inf where its formula gives NaN, and loses the sign of a negative base
      status: mismatch
      versions: "4.6"
      cases:
        - "*/LRN/loses-nan/*"
        - "*/LRN/wrong-value/alpha,beta"

    # Recurrent layers
    - reason: clip is ignored, which should bound what the activations are given
      status: mismatch
      versions: "4.6"
      cases:
        - "*/GRU/wrong-value/*clip,*"
        - "*/LSTM/*wrong-value/*clip,*"
    - reason: GRU always computes as with linear_before_reset, whose default is 0
      status: mismatch
      versions: "4.6"
      cases:
        - "*/GRU/wrong-value/B,const-B,const-R,const-W,const-initial_h,initial_h"
    - reason: GRU fails if Y_h is asked for
      status: error
      versions: "4.6"
      cases:
        - "*/GRU/error-than-it-second-out-size-is"
    - reason: >-
        The peepholes are read in the order input, forget, output; P has them as input, output,
        forget
      status: mismatch
      versions: "4.6"
      cases:
        - "*/LSTM/*wrong-value/P,*"
    - reason: input_forget is ignored, which should couple the two gates
      status: mismatch
      versions: "4.6"
      cases:
        - "*/LSTM/*wrong-value/*input_forget=1"
    - reason: layout = 1 is ignored, which should put the batch first
      status: [mismatch, error]
      versions: "4.6"
      cases:
        - "*/LSTM/*wrong-*/*layout=1"
        - "*/GRU/error-cols-d_size-height-in-function-gemm"
    - reason: LSTM's Y_c, if it is the only output, holds the hidden state and not the cell's
      status: mismatch
      versions: "4.6"
      cases:
        - "*/LSTM/Y_c-wrong-value/Y_c,const-R,const-W,hidden_size"
    - reason: In reverse, LSTM's Y_h is the state after its first step, and not after its last
      status: mismatch
      versions: "4.6"
      cases:
        - "*/LSTM/Y_h-wrong-value/*direction=reverse,*"

    # Elementwise ops
    - reason: Relu(-Inf) is NaN, and not 0
      status: mismatch
      versions: "4.6"
      cases:
        - "*/Relu/gives-nan/inf"
    - reason: A broadcast addend below 2.2e-16 is dropped, though it is a normal float
      status: mismatch
      versions: "4.6"
      cases:
        - "*/Add/wrong-value/tiny"
        - "*/Sub/wrong-value/tiny"
        - "*/Sum/wrong-value/tiny"
    - reason: Swish ignores alpha, which should scale the sigmoid's argument
      status: mismatch
      versions: "4.6"
      cases:
        - "*/Swish/wrong-value/alpha"
    - reason: A constant uint8 exponent is read as 128 less than it is
      status: mismatch
      versions: "4.6"
      cases:
        - "*/Pow/*/Y=uint8,const-Y"
    - reason: (-0)^-1 is +Inf, where IEEE 754 has -Inf
      status: mismatch
      versions: "4.6"
      cases:
        - "*/Pow/gives-inf/const-Y,minus-zero"
    - reason: >-
        With broadcasting, 1 / -0 is +Inf and Inf / 3e38 is NaN, where IEEE 754 has -Inf and Inf
      status: mismatch
      versions: "4.6"
      cases:
        - "*/Div/gives-inf/minus-zero"
        - "*/Div/gives-nan/inf"
    - reason: >-
        Cast of a variable changes nothing, so a float keeps its fraction on the way through an
        integer
      status: mismatch
      versions: "4.6"
      cases:
        - "*/Cast+Cast/wrong-value/*"
    - reason: The bits of an integer constant that is added to indices are read as a float
      status: mismatch
      versions: "4.6"
      cases:
        - "*/ArgM??+Add+Cast/*/const-B,to=float32"

    # Moves
    - reason: >-
        Gather drops the axis for an index of shape [1], as it should only for a scalar; the next
        node may then fail
      status: [mismatch, error]
      versions: "4.6"
      cases:
        - "*/Gather/wrong-shape/const-indices"
        - "*/chain/error-total-dstmat-cols-in-function-run"
    - reason: Gather fails on the index -1, which is the last element
      status: error
      versions: "4.6"
      cases:
        - "*/Gather/error-is-must-be-greater-than-is"
    - reason: Gather with a negative axis, which counts from the back, damages the heap on import
      skip: true
      versions: "4.6"
      cases:
        - "*/Gather/crash-*/*negative-axis"
    - reason: Squeeze keeps a negative axis, which counts from the back
      skip: true
      versions: "4.6"
      cases:
        - "*/Squeeze/wrong-shape/negative-axes"
    - reason: With a negative axis, Slice applies the step to axis 0
      status: mismatch
      versions: "4.6"
      cases:
        - "*/Slice/wrong-shape/negative-axes,steps"
    - reason: >-
        A slice that starts at the end of an axis has its last element, where it should be empty
      status: mismatch
      versions: "4.6"
      cases:
        - "*/Slice+Reduce*/wrong-value"
    - reason: SIGSEGV on a step of 2^31 - 1, which should take the first element alone
      status: [crash, error, mismatch]
      versions: "4.6"
      cases:
        - "*/Slice/crash-sigsegv/*large,steps"
    - reason: The split input of opset 13 is ignored, so the parts are equal
      status: mismatch
      versions: "4.6"
      cases:
        - "*/Split/wrong-*/from-13,split"
    - reason: With a negative axis, Split's split attribute does not cut that axis
      status: mismatch
      versions: "4.6"
      cases:
        - "*/Split/wrong-shape/negative-axis,split"
    - reason: reflect and edge fail unless the rank is 4, though they are defined for any
      status: error
      versions: "4.6"
      cases:
        - "*/Pad/error-fails-inputs-dims-*"
