# Faults that `oprig hunt` found in OpenCV 4.6.0's dnn, each checked against the specification.
# The verdicts are model-labelled.

# A vector's axis -1 is taken for the added axis of length 1, and not for its only one.
- name: ArgMax/wrong-shape/negative-axis
  op: ArgMax
  opset: 13
  attrs: {axis: -1}
  inputs:
    data: {shape: [2], values: [0.0, 0.0]}
- name: ArgMin/wrong-shape/negative-axis
  op: ArgMin
  opset: 13
  attrs: {axis: -1}
  inputs:
    data: {shape: [2], values: [0.0, 0.0]}
- name: Concat/error-shape-for-concatlayer-in-function-getmemoryshapes
  op: Concat
  opset: 13
  attrs: {axis: -1}
  inputs:
    inputs:
      - {shape: [1], values: [0.0]}
      - {shape: [2], values: [0.0, 0.0]}
- name: Concat/wrong-shape/negative-axis
  op: Concat
  opset: 13
  attrs: {axis: -1}
  inputs:
    inputs:
      - {shape: [1], values: [0.0]}
      - {shape: [1], values: [0.0]}
- name: CumSum/wrong-value/negative-axis
  op: CumSum
  opset: 14
  inputs:
    x: {shape: [2], values: [1.0, 0.0]}
    axis: -1
- name: Slice/error-is-must-be-greater-than-is
  op: Slice
  opset: 13
  inputs:
    data: {shape: [2], values: [0.0, 0.0]}
    starts: [0]
    ends: [-1]
    axes: [-1]
- name: Slice/wrong-shape/negative-axes
  op: Slice
  opset: 13
  inputs:
    data: {shape: [2], values: [0.0, 0.0]}
    starts: [0]
    ends: [1]
    axes: [-1]
- name: "Slice/wrong-value/negative-axes,steps"
  op: Slice
  opset: 13
  inputs:
    data: {shape: [2], values: [0.0, 1.0]}
    starts: [1]
    ends: [2]
    axes: [-1]
    steps: [2]
- name: Split/error-inpshape-axis_rw-splits-in-function-getmemoryshapes
  op: Split
  opset: 13
  attrs: {axis: -1}
  inputs:
    input: {shape: [4], values: [0.0, 0.0, 0.0, 0.0]}
  outputs: 4

# Reducing a vector fails, where it should give one element.
- name: ReduceL1/error-srcrange-end-masktotal-in-function-computeshapebyreshapemask
  op: ReduceL1
  opset: 18
  inputs:
    data: {shape: [2], values: [0.0, 0.0]}
- name: ReduceL2/error-srcrange-end-masktotal-in-function-computeshapebyreshapemask
  op: ReduceL2
  opset: 18
  inputs:
    data: {shape: [2], values: [0.0, 0.0]}
- name: ReduceLogSum/error-srcrange-end-masktotal-in-function-computeshapebyreshapemask
  op: ReduceLogSum
  opset: 18
  inputs:
    data: {shape: [2], values: [0.0, 0.0]}
- name: ReduceLogSumExp/error-srcrange-end-masktotal-in-function-computeshapebyreshapemask
  op: ReduceLogSumExp
  opset: 18
  inputs:
    data: {shape: [2], values: [0.0, 0.0]}
- name: ReduceMax/error-srcrange-end-masktotal-in-function-computeshapebyreshapemask
  op: ReduceMax
  opset: 20
  inputs:
    data: {shape: [2], values: [0.0, 0.0]}
- name: ReduceMean/error-srcrange-end-masktotal-in-function-computeshapebyreshapemask
  op: ReduceMean
  opset: 18
  inputs:
    data: {shape: [2], values: [0.0, 0.0]}
- name: ReduceMin/error-srcrange-end-masktotal-in-function-computeshapebyreshapemask
  op: ReduceMin
  opset: 20
  inputs:
    data: {shape: [2], values: [0.0, 0.0]}
- name: ReduceProd/error-srcrange-end-masktotal-in-function-computeshapebyreshapemask
  op: ReduceProd
  opset: 18
  inputs:
    data: {shape: [2], values: [0.0, 0.0]}
- name: ReduceSum/error-srcrange-end-masktotal-in-function-computeshapebyreshapemask
  op: ReduceSum
  opset: 13
  inputs:
    data: {shape: [2], values: [0.0, 0.0]}
- name: ReduceSumSquare/error-srcrange-end-masktotal-in-function-computeshapebyreshapemask
  op: ReduceSumSquare
  opset: 18
  inputs:
    data: {shape: [2], values: [0.0, 0.0]}

# MatMul by a constant vector keeps the axis that it should drop.
- name: MatMul/wrong-shape/const-B
  op: MatMul
  opset: 13
  inputs:
    A: {shape: [1, 1, 1], values: [0.0]}
    B: {shape: [1], const: true, values: [0.0]}

# An operand that is to be broadcast fails an assertion, unless it fits the first one from axis 1
# on.
- name: Add/error-size-start-end-in-function-total
  op: Add
  opset: 14
  inputs:
    A: {shape: [], values: 0.0}
    B: {shape: [2], values: [0.0, 0.0]}
- name: Div/error-size-start-end-in-function-total
  op: Div
  opset: 14
  inputs:
    A: {shape: [], values: 0.0}
    B: {shape: [2], const: true, values: [0.0, 0.0]}
- name: Equal/error-size-start-end-in-function-total
  op: Equal
  opset: 19
  inputs:
    A: {shape: [], values: 0.0}
    B: {shape: [2], values: [0.0, 0.0]}
- name: Expand/error-size-start-end-in-function-total
  op: Expand
  opset: 13
  inputs:
    input: {shape: [1], values: [0.0]}
    shape: [2, 2]
- name: Greater/error-size-start-end-in-function-total
  op: Greater
  opset: 13
  inputs:
    A: {shape: [], values: 0.0}
    B: {shape: [2], values: [0.0, 0.0]}
- name: Less/error-size-start-end-in-function-total
  op: Less
  opset: 13
  inputs:
    A: {shape: [], values: 0.0}
    B: {shape: [2], values: [0.0, 0.0]}
- name: Mul/error-size-start-end-in-function-total
  op: Mul
  opset: 14
  inputs:
    A: {shape: [], values: 0.0}
    B: {shape: [2], const: true, values: [0.0, 0.0]}
- name: Sub/error-size-start-end-in-function-total
  op: Sub
  opset: 14
  inputs:
    A: {shape: [1, 2], values: [0.0, 0.0]}
    B: {shape: [], values: 0.0}
- name: Sum/error-size-start-end-in-function-total
  op: Sum
  opset: 13
  inputs:
    data_0:
      - {shape: [], values: 0.0}
      - {shape: [2], values: [0.0, 0.0]}

# The second operand is lined up with axis 1 of the first, and not with its last axes.
- name: Add/wrong-value
  op: Add
  opset: 14
  inputs:
    A: {shape: [2, 2], values: [0.0, 0.0, 0.0, 0.0]}
    B: {shape: [2, 1], values: [0.0, 1.0]}
- name: Equal/wrong-value
  op: Equal
  opset: 19
  inputs:
    A: {shape: [2, 2], values: [0.0, 0.0, 0.0, 0.0]}
    B: {shape: [2], values: [0.0, 1.0]}
- name: Greater/wrong-value
  op: Greater
  opset: 13
  inputs:
    A: {shape: [2, 2], values: [0.0, 0.0, 0.0, 0.0]}
    B: {shape: [2], values: [0.0, -1.0]}
- name: Less/wrong-value
  op: Less
  opset: 13
  inputs:
    A: {shape: [2, 2], values: [0.0, 0.0, 0.0, 0.0]}
    B: {shape: [2], values: [0.0, 1.0]}
- name: Mul/wrong-value/const-B
  op: Mul
  opset: 14
  inputs:
    A: {shape: [2, 2], values: [0.0, 0.0, 1.0, 0.0]}
    B: {shape: [2, 1], const: true, values: [0.0, 1.0]}
- name: Sub/wrong-value
  op: Sub
  opset: 14
  inputs:
    A: {shape: [1, 2, 2], values: [0.0, 0.0, 0.0, 0.0]}
    B: {shape: [2], values: [0.0, 1.0]}

# The result has one operand's shape, and not the broadcast of both.
- name: Add/wrong-shape
  op: Add
  opset: 14
  inputs:
    A: {shape: [], values: 0.0}
    B: {shape: [1, 1, 1], values: [0.0]}
- name: Div/wrong-shape
  op: Div
  opset: 14
  inputs:
    A: {shape: [2], values: [0.0, 0.0]}
    B: {shape: [1, 2], values: [0.0, 0.0]}
- name: Equal/wrong-shape
  op: Equal
  opset: 19
  inputs:
    A: {shape: [], values: 0.0}
    B: {shape: [1, 1, 1], values: [0.0]}
- name: Greater/wrong-shape
  op: Greater
  opset: 13
  inputs:
    A: {shape: [], values: 0.0}
    B: {shape: [1, 1, 1], values: [0.0]}
- name: Less/wrong-shape
  op: Less
  opset: 13
  inputs:
    A: {shape: [], values: 0.0}
    B: {shape: [1, 1, 1], values: [0.0]}
- name: Mul/wrong-shape
  op: Mul
  opset: 14
  inputs:
    A: {shape: [2], values: [0.0, 0.0]}
    B: {shape: [1, 2], values: [0.0, 0.0]}
- name: Mul/wrong-shape/const-B
  op: Mul
  opset: 14
  inputs:
    A: {shape: [], values: 0.0}
    B: {shape: [1, 1, 1], const: true, values: [0.0]}
- name: Pow/wrong-shape/const-Y
  op: Pow
  opset: 15
  inputs:
    X: {shape: [], values: 0.0}
    Y: {shape: [1, 1, 1], const: true, values: [0.0]}
- name: Sub/wrong-shape
  op: Sub
  opset: 14
  inputs:
    A: {shape: [], values: 0.0}
    B: {shape: [1, 1, 1], values: [0.0]}
- name: Sum/wrong-shape
  op: Sum
  opset: 13
  inputs:
    data_0:
      - {shape: [], values: 0.0}
      - {shape: [1, 1, 1], values: [0.0]}

# Div swaps its operands if the divisor has more elements, and so gives B / A.
- name: Div/wrong-value
  op: Div
  opset: 14
  inputs:
    A: {shape: [2], values: [0.0, 1.0]}
    B: {shape: [2, 2], values: [0.0, 0.0, 0.0, 2.0]}

# A vector plus a constant row writes past the end of its output, which should be a row.
- name: Add/error-past-the-end-of-cv-mat
  op: Add
  opset: 22
  inputs:
    A: {shape: [2], values: [0.0, 0.0]}
    B: {shape: [1, 2], const: true, values: [0.0, 1.0]}
- name: Sub/error-past-the-end-of-cv-mat
  op: Sub
  opset: 14
  inputs:
    A: {shape: [2], values: [0.0, 0.0]}
    B: {shape: [1, 2], const: true, values: [0.0, 1.0]}

# A constant addend of a higher rank than the variable damages the heap, where it should be
# broadcast.
- name: Sub/crash-sigabrt/const-B
  op: Sub
  opset: 13
  inputs:
    A: {shape: [2, 5, 2], values: [0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0]}
    B: {shape: [1, 2, 1, 1], const: true, values: [0.0, 0.0]}

# Sum of over two operands fails unless they have one shape, though it should broadcast them.
- name: Sum/error-size-hasweights-hasbias-in-function-finalize
  op: Sum
  opset: 13
  inputs:
    data_0:
      - {shape: [], values: 0.0}
      - {shape: [1], values: [0.0]}
      - {shape: [], values: 0.0}

# SIGSEGV on importing Max, Min or a Sum of three with a scalar, which should be broadcast.
- name: Max/crash-sigsegv
  op: Max
  opset: 13
  inputs:
    data_0:
      - {shape: [1, 1], values: [0.0]}
      - {shape: [], values: 0.0}
- name: Min/crash-sigsegv
  op: Min
  opset: 13
  inputs:
    data_0:
      - {shape: [1, 1], values: [0.0]}
      - {shape: [], values: 0.0}
- name: Sum/crash-sigsegv
  op: Sum
  opset: 13
  inputs:
    data_0:
      - {shape: [1, 1], values: [0.0]}
      - {shape: [1, 1], values: [0.0]}
      - {shape: [], values: 0.0}

# Max and Min leave out an operand that is a constant.
- name: Min/wrong-value/const-data_0
  op: Min
  opset: 13
  inputs:
    data_0:
      - {shape: [1, 1], values: [1.0]}
      - {shape: [1, 1], values: [1.0]}
      - {shape: [1, 1], const: true, values: [0.0]}

# PRelu takes its slope for one value a channel, where it should broadcast it from the last axis.
- name: PRelu/error-fails-scale-total-in-function-apply
  op: PRelu
  opset: 16
  inputs:
    X: {shape: [1, 3, 2], values: [0.0, 0.0, 0.0, 0.0, 0.0, 0.0]}
    slope: {shape: [2], const: true, values: [0.0, 0.0]}
- name: "PRelu/gives-inf/const-slope,inf"
  op: PRelu
  opset: 16
  inputs:
    X: {shape: [2], values: [0.0, -.inf]}
    slope: {shape: [2], const: true, values: [-1.0, 1.0]}
- name: "PRelu/gives-inf/const-slope,large"
  op: PRelu
  opset: 16
  inputs:
    X: {shape: [2], values: [0.0, -3.0e+38]}
    slope: {shape: [2], const: true, values: [2.0, 0.0]}
- name: "PRelu/gives-nan/const-slope,inf"
  op: PRelu
  opset: 16
  inputs:
    X: {shape: [2], values: [0.0, -.inf]}
    slope: {shape: [2], const: true, values: [0.0, 1.0]}
- name: "PRelu/loses-nan/const-slope,inf"
  op: PRelu
  opset: 16
  inputs:
    X: {shape: [2], values: [0.0, -.inf]}
    slope: {shape: [2], const: true, values: [1.0, 0.0]}
- name: PRelu/wrong-value/const-slope
  op: PRelu
  opset: 16
  inputs:
    X: {shape: [2], values: [0.0, -1.0]}
    slope: {shape: [2], const: true, values: [0.0, 1.0]}

# Expand to a higher rank leaves out the leading axis that it should add.
- name: Expand/wrong-shape
  op: Expand
  opset: 13
  inputs:
    input: {shape: [2], values: [0.0, 0.0]}
    shape: [1, 1]

# An activation, or an Add or Mul with a constant, after a MatMul of two variables is left out.
- name: MatMul+Add/wrong-value/const-B
  opset: 11
  inputs:
    A: {shape: [1, 1], dtype: float32, values: [0.0]}
    B: {shape: [1, 1], dtype: float32, values: [0.0]}
    B_2: {shape: [1, 1], dtype: float32, const: true, values: [1.0]}
  nodes:
    - {op: MatMul, inputs: [A, B], outputs: [out_0]}
    - {op: Add, inputs: [out_0, B_2], outputs: [out_0_2]}
  outputs:
    out_0_2: {}
- name: MatMul+HardSigmoid/wrong-value
  opset: 13
  inputs:
    A: {shape: [1, 1], dtype: float32, values: [0.0]}
    B: {shape: [1, 1], dtype: float32, values: [0.0]}
  nodes:
    - {op: MatMul, inputs: [A, B], outputs: [out_0]}
    - {op: HardSigmoid, inputs: [out_0], outputs: [out_0_2]}
  outputs:
    out_0_2: {}
- name: MatMul+LeakyRelu/wrong-value
  opset: 11
  inputs:
    out_0: {shape: [1, 1], dtype: float32, values: [1.0]}
    B_2: {shape: [1, 1], dtype: float32, values: [-1.0]}
  nodes:
    - {op: MatMul, inputs: [out_0, B_2], outputs: [out_0_2]}
    - {op: LeakyRelu, inputs: [out_0_2], outputs: [out_0_3]}
  outputs:
    out_0_3: {}
- name: MatMul+Mul/wrong-value/const-B
  opset: 13
  inputs:
    A: {shape: [1, 1], dtype: float32, values: [1.0]}
    B: {shape: [1, 1], dtype: float32, values: [1.0]}
    B_2: {shape: [1, 1], dtype: float32, const: true, values: [0.0]}
  nodes:
    - {op: MatMul, inputs: [A, B], outputs: [out_0]}
    - {op: Mul, inputs: [out_0, B_2], outputs: [out_0_2]}
  outputs:
    out_0_2: {}
- name: MatMul+Relu/wrong-value
  opset: 13
  inputs:
    A: {shape: [1, 1], dtype: float32, values: [1.0]}
    B: {shape: [1, 1], dtype: float32, values: [-1.0]}
  nodes:
    - {op: MatMul, inputs: [A, B], outputs: [out_0]}
    - {op: Relu, inputs: [out_0], outputs: [out_0_2]}
  outputs:
    out_0_2: {}
- name: MatMul+Sigmoid/wrong-value
  opset: 13
  inputs:
    A: {shape: [1, 1], dtype: float32, values: [0.0]}
    B: {shape: [1, 1], dtype: float32, values: [0.0]}
  nodes:
    - {op: MatMul, inputs: [A, B], outputs: [out_0]}
    - {op: Sigmoid, inputs: [out_0], outputs: [out_0_2]}
  outputs:
    out_0_2: {}
- name: MatMul+Sign/wrong-value
  opset: 11
  inputs:
    A: {shape: [1, 1], dtype: float32, values: [1.0]}
    B: {shape: [1, 1], dtype: float32, values: [2.0]}
  nodes:
    - {op: MatMul, inputs: [A, B], outputs: [out_0]}
    - {op: Sign, inputs: [out_0], outputs: [out_0_2]}
  outputs:
    out_0_2: {}
- name: MatMul+Sin/wrong-value
  opset: 22
  inputs:
    out_0: {shape: [1, 1], dtype: float32, values: [1.0]}
    B_2: {shape: [1, 1], dtype: float32, values: [1.0]}
  nodes:
    - {op: MatMul, inputs: [out_0, B_2], outputs: [out_0_2]}
    - {op: Sin, inputs: [out_0_2], outputs: [out_0_3]}
  outputs:
    out_0_3: {}

# A comparison with a constant after a Mul by one is computed as a sum, and gives no truth value.
- name: chain/error-an-output-of-holds
  opset: 11
  inputs:
    A: {shape: [], dtype: float32, values: 0.0}
    B: {shape: [], dtype: float32, const: true, values: 0.0}
    B_2: {shape: [], dtype: float32, const: true, values: -1.0}
  nodes:
    - {op: Mul, inputs: [A, B], outputs: [out_0]}
    - {op: Less, inputs: [out_0, B_2], outputs: [out_0_2]}
  outputs:
    out_0_2: {}

# A constant that is added after Pow is added before it.
- name: "Pow+Add/wrong-value/const-B,const-Y"
  opset: 13
  inputs:
    X: {shape: [], dtype: float32, values: 0.0}
    Y: {shape: [], dtype: float32, const: true, values: 0.0}
    B_2: {shape: [], dtype: float32, const: true, values: 1.0}
  nodes:
    - {op: Pow, inputs: [X, Y], outputs: [out_0]}
    - {op: Add, inputs: [out_0, B_2], outputs: [out_0_2]}
  outputs:
    out_0_2: {}

# The constants of two Adds are summed first, so (-1e8 + 1e8) + 1 is 0, and not 1.
- name: Add+Add/wrong-value/const-B
  opset: 14
  inputs:
    A: {shape: [], dtype: float32, values: -100000000.0}
    B: {shape: [], dtype: float32, const: true, values: 100000000.0}
    B_2: {shape: [], dtype: float32, const: true, values: 1.0}
  nodes:
    - {op: Add, inputs: [A, B], outputs: [out_0]}
    - {op: Add, inputs: [out_0, B_2], outputs: [out_0_2]}
  outputs:
    out_0_2: {}

# After a MatMul, BatchNormalization takes a vector for N channels, not one, and reads past its
# parameters.
- name: "MatMul+BatchNormalization/wrong-value/const-B,const-mean,const-scale,const-var"
  opset: 11
  inputs:
    out_0: {shape: [1], dtype: float32, values: [0.0]}
    B_2: {shape: [1, 2], dtype: float32, const: true, values: [0.0, 0.0]}
    scale_3: {shape: [1], dtype: float32, const: true, values: [0.0]}
    B_3: {shape: [1], dtype: float32, const: true, values: [0.0]}
    mean_3: {shape: [1], dtype: float32, const: true, values: [0.0]}
    var_3: {shape: [1], dtype: float32, const: true, values: [0.0]}
  nodes:
    - {op: MatMul, inputs: [out_0, B_2], outputs: [out_0_2]}
    - {op: BatchNormalization, inputs: [out_0_2, scale_3, B_3, mean_3, var_3], outputs: [out_0_3]}
  outputs:
    out_0_3: {}

# Concat of one input leaves its output unwritten, where it should copy.
- name: Concat/wrong-value
  op: Concat
  opset: 13
  attrs: {axis: 0}
  inputs:
    inputs:
      - {shape: [1], values: [0.0]}

# InstanceNormalization reads past its scale and bias for every image but the first, which should
# share them.
- name: "InstanceNormalization/wrong-value/const-B,const-scale,epsilon"
  op: InstanceNormalization
  opset: 22
  attrs: {epsilon: 1.0}
  inputs:
    input: {shape: [2, 1, 1], values: [0.0, 0.0]}
    scale: {shape: [1], const: true, values: [0.0]}
    B: {shape: [1], const: true, values: [0.0]}

# Pools ignore dilations, which should spread the window.
- name: AveragePool/wrong-shape/dilations
  op: AveragePool
  opset: 22
  attrs: {dilations: [2], kernel_shape: [2]}
  inputs:
    X: {shape: [1, 1, 3], values: [0.0, 0.0, 0.0]}
- name: "AveragePool/wrong-shape/dilations,pads"
  op: AveragePool
  opset: 22
  attrs: {dilations: [2], kernel_shape: [2], pads: [1, 1]}
  inputs:
    X: {shape: [1, 1, 2], values: [0.0, 0.0]}
- name: "AveragePool/wrong-value/auto_pad=SAME_UPPER,dilations"
  op: AveragePool
  opset: 22
  attrs: {auto_pad: SAME_UPPER, dilations: [1, 2], kernel_shape: [1, 2]}
  inputs:
    X: {shape: [1, 1, 1, 2], values: [0.0, 1.0]}
- name: "AveragePool/wrong-value/dilations,pads"
  op: AveragePool
  opset: 22
  attrs: {dilations: [2], kernel_shape: [2], pads: [2, 2]}
  inputs:
    X: {shape: [1, 1, 2], values: [0.0, 1.0]}
- name: MaxPool/wrong-shape/dilations
  op: MaxPool
  opset: 22
  attrs: {dilations: [2], kernel_shape: [2]}
  inputs:
    X: {shape: [1, 1, 3], values: [0.0, 0.0, 0.0]}
- name: "MaxPool/wrong-shape/dilations,pads"
  op: MaxPool
  opset: 22
  attrs: {dilations: [2], kernel_shape: [3], pads: [2, 2]}
  inputs:
    X: {shape: [1, 1, 1], values: [0.0]}
- name: "MaxPool/wrong-value/auto_pad=SAME_UPPER,dilations"
  op: MaxPool
  opset: 22
  attrs: {auto_pad: SAME_UPPER, dilations: [1, 2], kernel_shape: [1, 2]}
  inputs:
    X: {shape: [1, 1, 1, 2], values: [0.0, 1.0]}
- name: "MaxPool/wrong-value/dilations,strides"
  op: MaxPool
  opset: 22
  attrs: {dilations: [2], kernel_shape: [2], strides: [2]}
  inputs:
    X: {shape: [1, 1, 3], values: [0.0, 0.0, 1.0]}

# SAME_LOWER puts the odd cell of padding at the end, and not at the beginning.
- name: AveragePool/wrong-value/auto_pad=SAME_LOWER
  op: AveragePool
  opset: 22
  attrs: {auto_pad: SAME_LOWER, kernel_shape: [1, 2]}
  inputs:
    X: {shape: [1, 1, 1, 2], values: [0.0, 1.0]}
- name: "Conv/wrong-value/auto_pad=SAME_LOWER,kernel_shape"
  op: Conv
  opset: 22
  attrs: {auto_pad: SAME_LOWER, kernel_shape: [2]}
  inputs:
    X: {shape: [1, 1, 1], values: [1.0]}
    W: {shape: [1, 1, 2], values: [0.0, 1.0]}
- name: "ConvTranspose/wrong-value/auto_pad=SAME_LOWER,const-W,kernel_shape"
  op: ConvTranspose
  opset: 22
  attrs: {auto_pad: SAME_LOWER, kernel_shape: [1, 2]}
  inputs:
    X: {shape: [1, 1, 1, 1], values: [1.0]}
    W: {shape: [1, 1, 1, 2], const: true, values: [0.0, 1.0]}
- name: MaxPool/wrong-value/auto_pad=SAME_LOWER
  op: MaxPool
  opset: 22
  attrs: {auto_pad: SAME_LOWER, kernel_shape: [1, 2]}
  inputs:
    X: {shape: [1, 1, 1, 2], values: [0.0, 1.0]}

# Conv's SAME padding leaves out the dilations, which the formula for it has.
- name: "Conv/wrong-value/auto_pad=SAME_UPPER,dilations,kernel_shape"
  op: Conv
  opset: 22
  attrs: {auto_pad: SAME_UPPER, dilations: [2], kernel_shape: [2]}
  inputs:
    X: {shape: [1, 1, 1], values: [1.0]}
    W: {shape: [1, 1, 2], values: [1.0, 0.0]}

# With a stride above the kernel, SAME does not pad, though its formula may ask for it.
- name: "AveragePool/wrong-value/auto_pad=SAME_UPPER,strides"
  op: AveragePool
  opset: 22
  attrs: {auto_pad: SAME_UPPER, kernel_shape: [1, 3], strides: [1, 4]}
  inputs:
    X: {shape: [1, 1, 1, 5], values: [0.0, 0.0, 0.0, 0.0, 1.0]}

# In one dimension, the first of pads is used for both ends; an error if no window then fits.
- name: AveragePool/error-is-must-be-greater-than-is
  op: AveragePool
  opset: 22
  attrs: {kernel_shape: [2], pads: [0, 1]}
  inputs:
    X: {shape: [1, 1, 1], values: [0.0]}
- name: AveragePool/wrong-shape/uneven-pads
  op: AveragePool
  opset: 22
  attrs: {kernel_shape: [2], pads: [1, 0]}
  inputs:
    X: {shape: [1, 1, 1], values: [0.0]}
- name: Conv/error-is-must-be-greater-than-is
  op: Conv
  opset: 22
  attrs: {kernel_shape: [2], pads: [0, 1]}
  inputs:
    X: {shape: [1, 1, 1], values: [0.0]}
    W: {shape: [1, 1, 2], values: [0.0, 0.0]}
- name: "Conv/wrong-shape/kernel_shape,uneven-pads"
  op: Conv
  opset: 25
  attrs: {kernel_shape: [1], pads: [1952, 1953]}
  inputs:
    X: {shape: [1, 1, 1], values: [0.0]}
    W: {shape: [1, 1, 1], values: [0.0]}
- name: MaxPool/wrong-shape/uneven-pads
  op: MaxPool
  opset: 22
  attrs: {kernel_shape: [2], pads: [1, 0]}
  inputs:
    X: {shape: [1, 1, 1], values: [0.0]}

# A pool in one dimension fails with auto_pad, which is valid for any rank.
- name: AveragePool/error-size-inp-size-in-function-getconvpoolpaddings
  op: AveragePool
  opset: 22
  attrs: {auto_pad: SAME_UPPER, kernel_shape: [1]}
  inputs:
    X: {shape: [1, 1, 1], values: [0.0]}
- name: MaxPool/error-size-inp-size-in-function-getconvpoolpaddings
  op: MaxPool
  opset: 22
  attrs: {auto_pad: SAME_UPPER, kernel_shape: [1]}
  inputs:
    X: {shape: [1, 1, 1], values: [0.0]}

# ceil_mode keeps a last window that starts past the data, which opset 22 drops.
- name: "AveragePool/wrong-shape/ceil_mode=1,strides"
  op: AveragePool
  opset: 24
  attrs: {ceil_mode: 1, kernel_shape: [1], strides: [2]}
  inputs:
    X: {shape: [1, 1, 2], values: [0.0, 0.0]}
- name: "MaxPool/wrong-shape/ceil_mode=1,strides"
  op: MaxPool
  opset: 22
  attrs: {ceil_mode: 1, kernel_shape: [1], strides: [2]}
  inputs:
    X: {shape: [1, 1, 2], values: [0.0, 0.0]}

# A window that overhangs the whole input fails, where ceil_mode's formula gives one output.
- name: MaxPool/error-is-must-be-greater-than-is
  op: MaxPool
  opset: 22
  attrs: {ceil_mode: 1, kernel_shape: [2], strides: [2]}
  inputs:
    X: {shape: [1, 1, 1], values: [0.0]}

# count_include_pad is ignored, so padding is left out of the divisor, and a window of padding alone
# is NaN and not 0.
- name: "AveragePool/gives-nan/count_include_pad=1,uneven-pads"
  op: AveragePool
  opset: 22
  attrs: {count_include_pad: 1, kernel_shape: [1], pads: [1, 0]}
  inputs:
    X: {shape: [1, 1, 1], values: [0.0]}
- name: "AveragePool/wrong-value/auto_pad=SAME_UPPER,count_include_pad=1"
  op: AveragePool
  opset: 22
  attrs: {auto_pad: SAME_UPPER, count_include_pad: 1, kernel_shape: [1, 2]}
  inputs:
    X: {shape: [1, 1, 1, 1], values: [1.0]}
- name: "AveragePool/wrong-value/count_include_pad=1,pads"
  op: AveragePool
  opset: 22
  attrs: {count_include_pad: 1, kernel_shape: [2], pads: [1, 1]}
  inputs:
    X: {shape: [1, 1, 1], values: [1.0]}

# SIGSEGV on a window that ends before the data begins, whose average is 0 with count_include_pad.
- name: "AveragePool/crash-sigsegv/count_include_pad=1,pads,strides"
  op: AveragePool
  opset: 22
  attrs: {count_include_pad: 1, kernel_shape: [1], pads: [2, 2], strides: [3]}
  inputs:
    X: {shape: [1, 1, 2], values: [0.0, 0.0]}

# A bias that is no constant is left out of a Conv with constant weights.
- name: "Conv/wrong-value/B,const-W,kernel_shape"
  op: Conv
  opset: 22
  attrs: {kernel_shape: [1]}
  inputs:
    X: {shape: [1, 1, 1], values: [0.0]}
    W: {shape: [1, 1, 1], const: true, values: [0.0]}
    B: {shape: [1], values: [1.0]}

# Conv fails with a constant bias and weights that are no constant, either of which is valid.
- name: Conv/error-dims-kernel_size-size-in-function-finalize
  op: Conv
  opset: 24
  attrs: {kernel_shape: [1]}
  inputs:
    X: {shape: [1, 1, 1], values: [0.0]}
    W: {shape: [1, 1, 1], values: [0.0]}
    B: {shape: [1], const: true, values: [0.0]}

# ConvTranspose ignores dilations, which should lengthen its output.
- name: "ConvTranspose/wrong-shape/const-W,dilations,kernel_shape"
  op: ConvTranspose
  opset: 22
  attrs: {dilations: [1, 2], kernel_shape: [1, 2]}
  inputs:
    X: {shape: [1, 1, 1, 1], values: [0.0]}
    W: {shape: [1, 1, 1, 2], const: true, values: [0.0, 0.0]}

# With SAME, ConvTranspose's output is shorter than the input times the stride.
- name: "ConvTranspose/wrong-shape/auto_pad=SAME_UPPER,const-W,kernel_shape,strides"
  op: ConvTranspose
  opset: 22
  attrs: {auto_pad: SAME_UPPER, kernel_shape: [1, 2], strides: [1, 2]}
  inputs:
    X: {shape: [1, 1, 1, 1], values: [0.0]}
    W: {shape: [1, 1, 1, 2], const: true, values: [0.0, 0.0]}

# ConvTranspose fails in one dimension, though it is defined for any number.
- name: ConvTranspose/error-dims-outputs-dims-in-function-finalize
  op: ConvTranspose
  opset: 22
  attrs: {kernel_shape: [2]}
  inputs:
    X: {shape: [1, 1, 1], values: [0.0]}
    W: {shape: [1, 1, 2], const: true, values: [0.0, 0.0]}
- name: ConvTranspose/error-is-must-be-greater-than-is
  op: ConvTranspose
  opset: 22
  attrs: {kernel_shape: [1]}
  inputs:
    X: {shape: [1, 1, 1], values: [0.0]}
    W: {shape: [1, 1, 1], const: true, values: [0.0]}

# nearest always takes asymmetric and floor, where the defaults are half_pixel and
# round_prefer_floor.
- name: "Resize/wrong-value/mode=nearest,scales"
  op: Resize
  opset: 19
  attrs: {mode: nearest}
  inputs:
    X: {shape: [1, 1, 4, 1], values: [0.0, 1.0, 0.0, 0.0]}
    scales: [1.0, 1.0, 2.3, 1.0]
- name: "Resize/wrong-value/mode=nearest,sizes"
  op: Resize
  opset: 19
  attrs: {mode: nearest}
  inputs:
    X: {shape: [1, 1, 3, 1], values: [0.0, 1.0, 0.0]}
    sizes: [1, 1, 1, 1]

# half_pixel_symmetric is computed as asymmetric, with no half-pixel offset.
- name: "Resize/wrong-value/coordinate_transformation_mode=half_pixel_symmetric,mode=linear,scales"
  op: Resize
  opset: 19
  attrs: {coordinate_transformation_mode: half_pixel_symmetric, mode: linear}
  inputs:
    X: {shape: [1, 1, 1, 2], values: [0.0, 1.0]}
    scales: [1.0, 1.0, 1.0, 2.0]

# With pytorch_half_pixel, an output of length 1 comes from the middle, and not the first cell.
- name: "Resize/wrong-value/coordinate_transformation_mode=pytorch_half_pixel,mode=linear,scales"
  op: Resize
  opset: 19
  attrs: {coordinate_transformation_mode: pytorch_half_pixel, mode: linear}
  inputs:
    X: {shape: [1, 1, 1, 2], values: [0.0, 1.0]}
    scales: [1.0, 1.0, 1.0, 0.5]

# The scales or sizes of the first two axes are ignored, though any axis may be resized.
- name: "Resize/wrong-shape/mode=nearest,scales"
  op: Resize
  opset: 19
  attrs: {mode: nearest}
  inputs:
    X: {shape: [1, 1, 1, 1], values: [0.0]}
    scales: [1.0, 2.0, 1.0, 1.0]
- name: "Resize/wrong-shape/mode=nearest,sizes"
  op: Resize
  opset: 19
  attrs: {mode: nearest}
  inputs:
    X: {shape: [1, 1, 1, 1], values: [0.0]}
    sizes: [1, 2, 1, 1]
- name: Upsample/wrong-shape/mode=nearest
  op: Upsample
  opset: 9
  attrs: {mode: nearest}
  inputs:
    X: {shape: [1, 1, 1, 1], values: [0.0]}
    scales: [1.0, 2.0, 1.0, 1.0]

# The axes input of opset 18 is ignored, so all axes are reduced.
- name: "ReduceL1/wrong-shape/axes,from-18"
  op: ReduceL1
  opset: 18
  inputs:
    data: {shape: [2, 1], values: [0.0, 0.0]}
    axes: [1]
- name: "ReduceL2/wrong-shape/axes,from-18"
  op: ReduceL2
  opset: 24
  inputs:
    data: {shape: [2, 1], values: [0.0, 0.0]}
    axes: [1]
- name: "ReduceLogSum/wrong-shape/axes,from-18"
  op: ReduceLogSum
  opset: 18
  inputs:
    data: {shape: [2, 1], values: [0.0, 0.0]}
    axes: [1]
- name: "ReduceLogSumExp/wrong-shape/axes,from-18"
  op: ReduceLogSumExp
  opset: 24
  inputs:
    data: {shape: [2, 1], values: [0.0, 0.0]}
    axes: [1]
- name: "ReduceMax/wrong-shape/axes,from-18"
  op: ReduceMax
  opset: 20
  inputs:
    data: {shape: [1, 2], values: [0.0, 0.0]}
    axes: [0]
- name: "ReduceMean/wrong-shape/axes,from-18"
  op: ReduceMean
  opset: 23
  inputs:
    data: {shape: [2, 1], values: [0.0, 0.0]}
    axes: [1]
- name: "ReduceMin/wrong-shape/axes,from-18"
  op: ReduceMin
  opset: 20
  inputs:
    data: {shape: [2, 1], values: [0.0, 0.0]}
    axes: [1]
- name: "ReduceProd/wrong-shape/axes,from-18"
  op: ReduceProd
  opset: 20
  inputs:
    data: {shape: [2, 1], values: [0.0, 0.0]}
    axes: [1]
- name: "ReduceSumSquare/wrong-shape/axes,from-18"
  op: ReduceSumSquare
  opset: 18
  inputs:
    data: {shape: [1, 2], values: [0.0, 0.0]}
    axes: [0]

# noop_with_empty_axes is ignored, so all axes are reduced, and not none.
- name: ReduceL1/wrong-shape/noop_with_empty_axes=1
  op: ReduceL1
  opset: 18
  attrs: {noop_with_empty_axes: 1}
  inputs:
    data: {shape: [1, 2], values: [0.0, 0.0]}
- name: ReduceL2/wrong-shape/noop_with_empty_axes=1
  op: ReduceL2
  opset: 18
  attrs: {noop_with_empty_axes: 1}
  inputs:
    data: {shape: [1, 2], values: [0.0, 0.0]}
- name: ReduceLogSum/wrong-shape/noop_with_empty_axes=1
  op: ReduceLogSum
  opset: 18
  attrs: {noop_with_empty_axes: 1}
  inputs:
    data: {shape: [1, 2], values: [0.0, 0.0]}
- name: ReduceLogSumExp/wrong-shape/noop_with_empty_axes=1
  op: ReduceLogSumExp
  opset: 18
  attrs: {noop_with_empty_axes: 1}
  inputs:
    data: {shape: [1, 2], values: [0.0, 0.0]}
- name: ReduceMax/wrong-shape/noop_with_empty_axes=1
  op: ReduceMax
  opset: 20
  attrs: {noop_with_empty_axes: 1}
  inputs:
    data: {shape: [1, 2], values: [0.0, 0.0]}
- name: ReduceMean/wrong-shape/noop_with_empty_axes=1
  op: ReduceMean
  opset: 24
  attrs: {noop_with_empty_axes: 1}
  inputs:
    data: {shape: [1, 2], values: [0.0, 0.0]}
- name: ReduceMin/wrong-shape/noop_with_empty_axes=1
  op: ReduceMin
  opset: 20
  attrs: {noop_with_empty_axes: 1}
  inputs:
    data: {shape: [1, 2], values: [0.0, 0.0]}
- name: ReduceProd/wrong-shape/noop_with_empty_axes=1
  op: ReduceProd
  opset: 18
  attrs: {noop_with_empty_axes: 1}
  inputs:
    data: {shape: [1, 2], values: [0.0, 0.0]}
- name: ReduceSum/wrong-shape/noop_with_empty_axes=1
  op: ReduceSum
  opset: 13
  attrs: {noop_with_empty_axes: 1}
  inputs:
    data: {shape: [1, 2], values: [0.0, 0.0]}
- name: ReduceSumSquare/wrong-shape/noop_with_empty_axes=1
  op: ReduceSumSquare
  opset: 18
  attrs: {noop_with_empty_axes: 1}
  inputs:
    data: {shape: [2, 1], values: [0.0, 0.0]}

# The maximum of -Inf alone, or the minimum of Inf, is the last finite float, which is not in the
# data.
- name: MaxPool/loses-inf/inf
  op: MaxPool
  opset: 22
  attrs: {kernel_shape: [1, 1]}
  inputs:
    X: {shape: [1, 1, 1, 1], values: [-.inf]}
- name: "MaxPool/loses-inf/inf,pads"
  op: MaxPool
  opset: 22
  attrs: {kernel_shape: [2, 2], pads: [1, 1, 1, 1]}
  inputs:
    X: {shape: [1, 1, 1, 1], values: [-.inf]}
- name: ReduceMax/loses-inf/inf
  op: ReduceMax
  opset: 20
  inputs:
    data: {shape: [1], values: [-.inf]}
- name: ReduceMin/loses-inf/inf
  op: ReduceMin
  opset: 20
  inputs:
    data: {shape: [1], values: [.inf]}

# ReduceLogSumExp's exponentials overflow or vanish in float32, where its function body takes them
# in float64.
- name: ReduceLogSumExp/gives-inf
  op: ReduceLogSumExp
  opset: 18
  inputs:
    data: {shape: [1], values: [100.0]}
- name: ReduceLogSumExp/wrong-value
  op: ReduceLogSumExp
  opset: 18
  inputs:
    data: {shape: [2, 1], values: [-90.0, -80.0]}

# LogSoftmax is -Inf where Softmax underflows, though its function body gives a finite number.
- name: LogSoftmax/gives-inf
  op: LogSoftmax
  opset: 13
  inputs:
    input: {shape: [1, 2], values: [0.0, 100.0]}

# The default axis is 1, where from opset 13 it is -1.
- name: LogSoftmax/wrong-value
  op: LogSoftmax
  opset: 13
  inputs:
    input: {shape: [1, 1, 2], values: [0.0, 0.0]}
- name: LogSoftmax/wrong-value/from-13
  op: LogSoftmax
  opset: 13
  inputs:
    input: {shape: [1, 2, 1], values: [0.0, 0.0]}
- name: Softmax/wrong-value
  op: Softmax
  opset: 13
  inputs:
    input: {shape: [1, 1, 2], values: [0.0, 0.0]}

# One axis is normalised, where before opset 13 all from it on are.
- name: LogSoftmax/wrong-value/below-13
  op: LogSoftmax
  opset: 11
  attrs: {axis: 0}
  inputs:
    input: {shape: [1, 2], values: [0.0, 0.0]}

# CumSum on any axis but the last adds elements from past the end of its input.
- name: CumSum/wrong-value
  op: CumSum
  opset: 14
  inputs:
    x: {shape: [2, 2], values: [0.0, 0.0, 0.0, 0.0]}
    axis: 0

# CumSum on any axis but the last also writes out of bounds, which damages the worker for later
# cases.
- name: CumSum/crash-sigabrt/from-14
  op: CumSum
  opset: 14
  inputs:
    x: {shape: [1, 6, 3], values: [6.0, 10.0, 3.0, 7.0, 11.0, 4.0, 8.0, 1.0, 5.0, 11.0, 4.0, 8.0, 1.0, 5.0, 9.0, 2.0, 6.0, 10.0]}
    axis: 0
- name: CumSum/crash-sigsegv
  op: CumSum
  opset: 19
  inputs:
    x: {shape: [1, 1, 4, 5], values: [4.0, 8.0, 1.0, 5.0, 9.0, 6.0, 10.0, 3.0, 7.0, 11.0, 8.0, 1.0, 5.0, 9.0, 2.0, 10.0, 3.0, 7.0, 11.0, 4.0]}
    axis: 1
- name: CumSum/gives-nan
  op: CumSum
  opset: 11
  inputs:
    x: {shape: [2, 33], values: [1.0, 5.0, 9.0, 2.0, 6.0, 10.0, 3.0, 7.0, 11.0, 4.0, 8.0, 1.0, 5.0, 9.0, 2.0, 6.0, 10.0, 3.0, 7.0, 11.0, 4.0, 8.0, 1.0, 5.0, 9.0, 2.0, 6.0, 10.0, 3.0, 7.0, 11.0, 4.0, 8.0, 1.0, 5.0, 9.0, 2.0, 6.0, 10.0, 3.0, 7.0, 11.0, 4.0, 8.0, 1.0, 5.0, 9.0, 2.0, 6.0, 10.0, 3.0, 7.0, 11.0, 4.0, 8.0, 1.0, 5.0, 9.0, 2.0, 6.0, 10.0, 3.0, 7.0, 11.0, 4.0, 8.0]}
    axis: 0

# Without transB, whose default is 0, Gemm reads B as transposed; an error unless it is square.
- name: Gemm/error-total-dstmat-cols-in-function-run
  op: Gemm
  opset: 15
  inputs:
    A: {shape: [1, 1], values: [0.0]}
    B: {shape: [1, 2], const: true, values: [0.0, 0.0]}
- name: Gemm/wrong-value/const-B
  op: Gemm
  opset: 13
  inputs:
    A: {shape: [1, 2], values: [0.0, 1.0]}
    B: {shape: [2, 2], const: true, values: [0.0, 0.0, 1.0, 0.0]}

# Gemm ignores transA, which should transpose A.
- name: "Gemm/wrong-shape/const-B,transA=1"
  op: Gemm
  opset: 13
  attrs: {transA: 1}
  inputs:
    A: {shape: [1, 2], values: [0.0, 0.0]}
    B: {shape: [1, 2], const: true, values: [0.0, 0.0]}

# BatchNormalization in training uses the given statistics, not the batch's, and its other outputs
# have X's shape or are missing.
- name: BatchNormalization/error-than-it-second-out-size-is
  op: BatchNormalization
  opset: 11
  inputs:
    X: {shape: [1], values: [0.0]}
    scale: {shape: [1], const: true, values: [0.0]}
    B: {shape: [1], const: true, values: [0.0]}
    mean: {shape: [1], const: true, values: [0.0]}
    var: {shape: [1], const: true, values: [0.0]}
  outputs:
    Y: {}
    saved_var: {}
- name: "BatchNormalization/mean-wrong-shape/const-B,const-mean,const-scale,const-var,mean,saved_mean,saved_var,var"
  op: BatchNormalization
  opset: 11
  inputs:
    X: {shape: [1, 1, 2], values: [0.0, 0.0]}
    scale: {shape: [1], const: true, values: [0.0]}
    B: {shape: [1], const: true, values: [0.0]}
    mean: {shape: [1], const: true, values: [0.0]}
    var: {shape: [1], const: true, values: [0.0]}
  outputs: 5
- name: "BatchNormalization/running_mean-wrong-shape/const-B,const-input_mean,const-input_var,const-scale,running_mean,running_var,training_mode=1"
  op: BatchNormalization
  opset: 15
  attrs: {training_mode: 1}
  inputs:
    X: {shape: [1, 1, 1], values: [0.0]}
    scale: {shape: [1], const: true, values: [0.0]}
    B: {shape: [1], const: true, values: [0.0]}
    input_mean: {shape: [1], const: true, values: [0.0]}
    input_var: {shape: [1], const: true, values: [0.0]}
  outputs: 3
- name: "BatchNormalization/running_var-wrong-shape/const-B,const-input_mean,const-input_var,const-scale,running_mean,running_var,training_mode=1"
  op: BatchNormalization
  opset: 15
  attrs: {training_mode: 1}
  inputs:
    X: {shape: [1, 1, 1], values: [0.0]}
    scale: {shape: [1], const: true, values: [0.0]}
    B: {shape: [1], const: true, values: [0.0]}
    input_mean: {shape: [1], const: true, values: [0.0]}
    input_var: {shape: [1], const: true, values: [0.0]}
  outputs: 3
- name: "BatchNormalization/saved_mean-wrong-shape/const-B,const-mean,const-scale,const-var,mean,saved_mean,saved_var,var"
  op: BatchNormalization
  opset: 11
  inputs:
    X: {shape: [2], values: [0.0, 0.0]}
    scale: {shape: [1], const: true, values: [0.0]}
    B: {shape: [1], const: true, values: [0.0]}
    mean: {shape: [1], const: true, values: [0.0]}
    var: {shape: [1], const: true, values: [0.0]}
  outputs: 5
- name: "BatchNormalization/saved_var-wrong-shape/const-B,const-mean,const-scale,const-var,mean,saved_mean,saved_var,var"
  op: BatchNormalization
  opset: 11
  inputs:
    X: {shape: [2], values: [0.0, 0.0]}
    scale: {shape: [1], const: true, values: [0.0]}
    B: {shape: [1], const: true, values: [0.0]}
    mean: {shape: [1], const: true, values: [0.0]}
    var: {shape: [1], const: true, values: [0.0]}
  outputs: 5
- name: "BatchNormalization/var-wrong-shape/const-B,const-mean,const-scale,const-var,mean,saved_mean,saved_var,var"
  op: BatchNormalization
  opset: 11
  inputs:
    X: {shape: [2], values: [0.0, 0.0]}
    scale: {shape: [1], const: true, values: [0.0]}
    B: {shape: [1], const: true, values: [0.0]}
    mean: {shape: [1], const: true, values: [0.0]}
    var: {shape: [1], const: true, values: [0.0]}
  outputs: 5
- name: "BatchNormalization/wrong-value/const-B,const-input_mean,const-input_var,const-scale,running_mean,running_var,training_mode=1"
  op: BatchNormalization
  opset: 15
  attrs: {training_mode: 1}
  inputs:
    X: {shape: [1], values: [0.0]}
    scale: {shape: [1], const: true, values: [1.0]}
    B: {shape: [1], const: true, values: [0.0]}
    input_mean: {shape: [1], const: true, values: [1.0]}
    input_var: {shape: [1], const: true, values: [0.0]}
  outputs: 3
- name: "BatchNormalization/wrong-value/const-B,const-mean,const-scale,const-var,mean,saved_mean,saved_var,var"
  op: BatchNormalization
  opset: 13
  inputs:
    X: {shape: [2], values: [0.0, 0.0]}
    scale: {shape: [1], const: true, values: [1.0]}
    B: {shape: [1], const: true, values: [0.0]}
    mean: {shape: [1], const: true, values: [1.0]}
    var: {shape: [1], const: true, values: [0.0]}
  outputs: 5

# LRN fails unless the rank is 4, though it is defined for any number of spatial axes.
- name: LRN/error-fails-inputs-dims-in-function-forward
  op: LRN
  opset: 13
  attrs: {size: 1}
  inputs:
    X: {shape: [1, 1, 1, 1, 1], values: [0.0]}

# A large value, Inf or NaN spoils channels that it is not in the window of.
- name: LRN/wrong-value/alpha
  op: LRN
  opset: 13
  attrs: {alpha: 1.0, size: 1}
  inputs:
    X: {shape: [1, 2, 1, 1], values: [10000.0, 1.0]}
- name: "LRN/wrong-value/alpha,bias"
  op: LRN
  opset: 13
  attrs: {alpha: 1.0, bias: 0.5, size: 1}
  inputs:
    X: {shape: [1, 2, 1, 1], values: [700.0, 0.27]}
- name: LRN/wrong-value/inf
  op: LRN
  opset: 14
  attrs: {size: 3}
  inputs:
    X: {shape: [1, 2, 1, 1], values: [1.0, .inf]}
- name: LRN/wrong-value/large
  op: LRN
  opset: 13
  attrs: {size: 1}
  inputs:
    X: {shape: [1, 2, 1, 1], values: [1.0e+06, 100.0]}
- name: LRN/wrong-value/nan
  op: LRN
  opset: 13
  attrs: {size: 1}
  inputs:
    X: {shape: [1, 2, 1, 1], values: [.nan, 1.0]}

# LRN gives a number or Inf where its formula gives NaN, and loses the sign of a negative base.
- name: LRN/loses-nan/alpha
  op: LRN
  opset: 13
  attrs: {alpha: -1.0, size: 1}
  inputs:
    X: {shape: [1, 1, 1, 1], values: [2.0]}
- name: LRN/loses-nan/inf
  op: LRN
  opset: 13
  attrs: {size: 1}
  inputs:
    X: {shape: [1, 1, 1, 1], values: [.inf]}
- name: LRN/loses-nan/nan
  op: LRN
  opset: 13
  attrs: {size: 3}
  inputs:
    X: {shape: [1, 2, 1, 1], values: [0.0, .nan]}
- name: "LRN/wrong-value/alpha,beta"
  op: LRN
  opset: 13
  attrs: {alpha: -1.0, beta: 1.0, size: 1}
  inputs:
    X: {shape: [1, 1, 1, 1], values: [2.0]}

# clip is ignored, which should bound what the activations are given.
- name: "GRU/wrong-value/B,clip,const-B,const-R,const-W,const-initial_h,initial_h"
  op: GRU
  opset: 22
  attrs: {hidden_size: 1, clip: 1.0}
  inputs:
    X: {shape: [1, 1, 1], values: [0.0]}
    W: {shape: [1, 3, 1], const: true, values: [0.0, 0.0, 0.0]}
    R: {shape: [1, 3, 1], const: true, values: [0.0, 0.0, 0.0]}
    B: {shape: [1, 6], const: true, values: [1.0, 0.0, 0.0, 1.0, 0.0, 0.0]}
    initial_h: {shape: [1, 1, 1], const: true, values: [1.0]}
- name: "LSTM/Y_h-wrong-value/Y_h,clip,const-R,const-W,hidden_size"
  op: LSTM
  opset: 22
  attrs: {clip: 1.0, hidden_size: 1}
  inputs:
    X: {shape: [1, 1, 1], values: [1.0]}
    W: {shape: [1, 4, 1], const: true, values: [0.0, 0.0, 0.0, 2.0]}
    R: {shape: [1, 4, 1], const: true, values: [0.0, 0.0, 0.0, 0.0]}
  outputs:
    Y_h: {}
- name: "LSTM/wrong-value/clip,const-R,const-W,direction=bidirectional,hidden_size"
  op: LSTM
  opset: 22
  attrs: {clip: 1.0, direction: bidirectional, hidden_size: 1}
  inputs:
    X: {shape: [1, 1, 1], values: [1.0]}
    W: {shape: [2, 4, 1], const: true, values: [0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 2.0]}
    R: {shape: [2, 4, 1], const: true, values: [0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0]}
- name: "LSTM/wrong-value/clip,const-R,const-W,hidden_size"
  op: LSTM
  opset: 22
  attrs: {clip: 1.0, hidden_size: 1}
  inputs:
    X: {shape: [1, 1, 1], values: [1.0]}
    W: {shape: [1, 4, 1], const: true, values: [0.0, 0.0, 0.0, 2.0]}
    R: {shape: [1, 4, 1], const: true, values: [0.0, 0.0, 0.0, 0.0]}

# GRU always computes as with linear_before_reset, whose default is 0.
- name: "GRU/wrong-value/B,const-B,const-R,const-W,const-initial_h,initial_h"
  op: GRU
  opset: 22
  attrs: {hidden_size: 1}
  inputs:
    X: {shape: [1, 1, 1], values: [0.0]}
    W: {shape: [1, 3, 1], const: true, values: [0.0, 0.0, 0.0]}
    R: {shape: [1, 3, 1], const: true, values: [0.0, 0.0, 0.0]}
    B: {shape: [1, 6], const: true, values: [0.0, 0.0, 0.0, 0.0, 0.0, 1.0]}
    initial_h: {shape: [1, 1, 1], const: true, values: [0.0]}

# GRU fails if Y_h is asked for.
- name: GRU/error-than-it-second-out-size-is
  op: GRU
  opset: 22
  attrs: {hidden_size: 1, direction: bidirectional}
  inputs:
    X: {shape: [1, 1, 1], values: [0.0]}
    W: {shape: [2, 3, 1], const: true, values: [0.0, 0.0, 0.0, 0.0, 0.0, 0.0]}
    R: {shape: [2, 3, 1], const: true, values: [0.0, 0.0, 0.0, 0.0, 0.0, 0.0]}
    B: {shape: [2, 6], const: true, values: [0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0]}
    initial_h: {shape: [2, 1, 1], const: true, values: [0.0, 0.0]}
  outputs:
    Y_h: {}

# The peepholes are read in the order input, forget, output; P has them as input, output, forget.
- name: "LSTM/Y_h-wrong-value/P,Y_h,const-P,const-R,const-W,hidden_size"
  op: LSTM
  opset: 22
  attrs: {hidden_size: 1}
  inputs:
    X: {shape: [1, 1, 1], values: [1.0]}
    W: {shape: [1, 4, 1], const: true, values: [0.0, 0.0, 0.0, 1.0]}
    R: {shape: [1, 4, 1], const: true, values: [0.0, 0.0, 0.0, 0.0]}
    P: {shape: [1, 3], const: true, values: [0.0, 0.0, 1.0]}
  outputs:
    Y_h: {}
- name: "LSTM/wrong-value/P,const-P,const-R,const-W,hidden_size"
  op: LSTM
  opset: 22
  attrs: {hidden_size: 1}
  inputs:
    X: {shape: [1, 1, 1], values: [1.0]}
    W: {shape: [1, 4, 1], const: true, values: [0.0, 0.0, 0.0, 1.0]}
    R: {shape: [1, 4, 1], const: true, values: [0.0, 0.0, 0.0, 0.0]}
    P: {shape: [1, 3], const: true, values: [0.0, 0.0, 1.0]}

# input_forget is ignored, which should couple the two gates.
- name: "LSTM/Y_h-wrong-value/Y_h,const-R,const-W,hidden_size,input_forget=1"
  op: LSTM
  opset: 22
  attrs: {hidden_size: 1, input_forget: 1}
  inputs:
    X: {shape: [2, 1, 1], values: [1.0, 1.0]}
    W: {shape: [1, 4, 1], const: true, values: [1.0, 0.0, 1.0, 1.0]}
    R: {shape: [1, 4, 1], const: true, values: [0.0, 0.0, 1.0, 0.0]}
  outputs:
    Y_h: {}
- name: "LSTM/wrong-value/const-R,const-W,hidden_size,input_forget=1"
  op: LSTM
  opset: 22
  attrs: {hidden_size: 1, input_forget: 1}
  inputs:
    X: {shape: [2, 1, 1], values: [1.0, 1.0]}
    W: {shape: [1, 4, 1], const: true, values: [1.0, 0.0, 1.0, 1.0]}
    R: {shape: [1, 4, 1], const: true, values: [0.0, 0.0, 1.0, 0.0]}

# layout = 1 is ignored, which should put the batch first.
- name: GRU/error-cols-d_size-height-in-function-gemm
  op: GRU
  opset: 22
  attrs: {hidden_size: 1, layout: 1}
  inputs:
    X: {shape: [1, 2, 1], values: [0.0, 0.0]}
    W: {shape: [1, 3, 1], const: true, values: [0.0, 0.0, 0.0]}
    R: {shape: [1, 3, 1], const: true, values: [0.0, 0.0, 0.0]}
    B: {shape: [1, 6], const: true, values: [0.0, 0.0, 0.0, 0.0, 0.0, 0.0]}
    initial_h: {shape: [1, 1, 1], const: true, values: [0.0]}
- name: "LSTM/wrong-shape/const-R,const-W,hidden_size,layout=1"
  op: LSTM
  opset: 22
  attrs: {hidden_size: 1, layout: 1}
  inputs:
    X: {shape: [1, 2, 1], values: [0.0, 0.0]}
    W: {shape: [1, 4, 1], const: true, values: [0.0, 0.0, 0.0, 0.0]}
    R: {shape: [1, 4, 1], const: true, values: [0.0, 0.0, 0.0, 0.0]}

# LSTM's Y_c, if it is the only output, holds the hidden state and not the cell's.
- name: "LSTM/Y_c-wrong-value/Y_c,const-R,const-W,hidden_size"
  op: LSTM
  opset: 22
  attrs: {hidden_size: 1}
  inputs:
    X: {shape: [1, 1, 1], values: [1.0]}
    W: {shape: [1, 4, 1], const: true, values: [0.0, 0.0, 0.0, 1.0]}
    R: {shape: [1, 4, 1], const: true, values: [0.0, 0.0, 0.0, 0.0]}
  outputs:
    Y_c: {}

# In reverse, LSTM's Y_h is the state after its first step, and not after its last.
- name: "LSTM/Y_h-wrong-value/Y_h,const-R,const-W,direction=reverse,hidden_size"
  op: LSTM
  opset: 22
  attrs: {direction: reverse, hidden_size: 1}
  inputs:
    X: {shape: [2, 1, 1], values: [0.0, 1.0]}
    W: {shape: [1, 4, 1], const: true, values: [0.0, 0.0, 0.0, 1.0]}
    R: {shape: [1, 4, 1], const: true, values: [0.0, 0.0, 0.0, 0.0]}
  outputs:
    Y_h: {}

# Relu(-Inf) is NaN, and not 0.
- name: Relu/gives-nan/inf
  op: Relu
  opset: 14
  inputs:
    X: {shape: [], values: -.inf}

# A broadcast addend below 2.2e-16 is dropped, though it is a normal float.
- name: Sub/wrong-value/tiny
  op: Sub
  opset: 14
  inputs:
    A: {shape: [1, 1, 1], values: [0.0]}
    B: {shape: [], values: 1.0e-16}

# Swish ignores alpha, which should scale the sigmoid's argument.
- name: Swish/wrong-value/alpha
  op: Swish
  opset: 24
  attrs: {alpha: 2.0}
  inputs:
    X: {shape: [], values: 1.0}

# A constant uint8 exponent is read as 128 less than it is.
- name: "Pow/gives-inf/Y=uint8,const-Y"
  op: Pow
  opset: 15
  inputs:
    X: {shape: [], values: 0.0}
    Y: {shape: [], dtype: uint8, const: true, values: 0}
- name: "Pow/wrong-value/Y=uint8,const-Y"
  op: Pow
  opset: 15
  inputs:
    X: {shape: [], values: 2.0}
    Y: {shape: [], dtype: uint8, const: true, values: 0}

# (-0)^-1 is +Inf, where IEEE 754 has -Inf.
- name: "Pow/gives-inf/const-Y,minus-zero"
  op: Pow
  opset: 15
  inputs:
    X: {shape: [], values: -0.0}
    Y: {shape: [], const: true, values: -1.0}

# With broadcasting, 1 / -0 is +Inf and Inf / 3e38 is NaN, where IEEE 754 has -Inf and Inf.
- name: Div/gives-inf/minus-zero
  op: Div
  opset: 14
  inputs:
    A: {shape: [1, 2], values: [0.0, 1.0]}
    B: {shape: [2], values: [0.0, -0.0]}
- name: Div/gives-nan/inf
  op: Div
  opset: 14
  inputs:
    A: {shape: [1, 2], values: [0.0, .inf]}
    B: {shape: [2], values: [0.0, 3.0e+38]}

# Cast of a variable changes nothing, so a float keeps its fraction on the way through an integer.
- name: "Cast+Cast/wrong-value/to=float32,to=int64"
  opset: 11
  inputs:
    out_0: {shape: [], dtype: float32, values: 0.4}
  nodes:
    - {op: Cast, inputs: [out_0], outputs: [out_0_2], attrs: {to: int64}}
    - {op: Cast, inputs: [out_0_2], outputs: [out_0_3], attrs: {to: float32}}
  outputs:
    out_0_3: {}

# The bits of an integer constant that is added to indices are read as a float.
- name: "ArgMin+Add+Cast/gives-nan/const-B,to=float32"
  opset: 11
  inputs:
    data: {shape: [1], dtype: float32, values: [0.0]}
    B_2: {shape: [], dtype: int64, const: true, values: -1}
  nodes:
    - {op: ArgMin, inputs: [data], outputs: [out_0]}
    - {op: Add, inputs: [out_0, B_2], outputs: [out_0_2]}
    - {op: Cast, inputs: [out_0_2], outputs: [out_0_3], attrs: {to: float32}}
  outputs:
    out_0_3: {}

# Gather drops the axis for an index of shape [1], as it should only for a scalar; the next node may
# then fail.
- name: Gather/wrong-shape/const-indices
  op: Gather
  opset: 13
  inputs:
    data: {shape: [1, 1, 1], values: [0.0]}
    indices: {shape: [1], dtype: int64, const: true, values: [0]}
- name: chain/error-total-dstmat-cols-in-function-run
  opset: 22
  inputs:
    data: {shape: [2, 1], dtype: float32, values: [0.0, 0.0]}
    indices: {shape: [1], dtype: int64, const: true, values: [0]}
    B_2: {shape: [1], dtype: float32, const: true, values: [0.0]}
  nodes:
    - {op: Gather, inputs: [data, indices], outputs: [out_0], attrs: {axis: 1}}
    - {op: MatMul, inputs: [out_0, B_2], outputs: [out_0_2]}
  outputs:
    out_0_2: {}

# Gather fails on the index -1, which is the last element.
- name: Gather/error-is-must-be-greater-than-is
  op: Gather
  opset: 13
  inputs:
    data: {shape: [1], values: [0.0]}
    indices: {shape: [], dtype: int64, const: true, values: -1}

# Gather with a negative axis, which counts from the back, damages the heap on import.
- name: "Gather/crash-sigabrt/const-indices,negative-axis"
  op: Gather
  opset: 13
  attrs: {axis: -1}
  inputs:
    data: {shape: [1], values: [0.0]}
    indices: {shape: [], dtype: int64, const: true, values: 0}

# Squeeze keeps a negative axis, which counts from the back.
- name: Squeeze/wrong-shape/negative-axes
  op: Squeeze
  opset: 12
  attrs: {axes: [-3]}
  inputs:
    data: {shape: [1, 1, 1], values: [0.0]}

# With a negative axis, Slice applies the step to axis 0.
- name: "Slice/wrong-shape/negative-axes,steps"
  op: Slice
  opset: 13
  inputs:
    data: {shape: [2, 1], values: [0.0, 0.0]}
    starts: [0]
    ends: [1]
    axes: [-1]
    steps: [2]

# A slice that starts at the end of an axis has its last element, where it should be empty.
- name: Slice+ReduceL2/wrong-value
  opset: 13
  inputs:
    data: {shape: [1], dtype: float32, values: [1.0]}
    starts: [1]
    ends: [2]
  nodes:
    - {op: Slice, inputs: [data, starts, ends], outputs: [out_0]}
    - {op: ReduceL2, inputs: [out_0], outputs: [out_0_2]}
  outputs:
    out_0_2: {}

# SIGSEGV on a step of 2^31 - 1, which should take the first element alone.
- name: "Slice/crash-sigsegv/axes,large,steps"
  op: Slice
  opset: 13
  inputs:
    data: {shape: [7], values: [0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0]}
    starts: [1]
    ends: [-5]
    axes: [0]
    steps: [2147483647]

# The split input of opset 13 is ignored, so the parts are equal.
- name: "Split/wrong-shape/from-13,split"
  op: Split
  opset: 18
  inputs:
    input: {shape: [4], values: [0.0, 0.0, 0.0, 0.0]}
    split: [1, 3]
  outputs: 2
- name: "Split/wrong-value/from-13,split"
  op: Split
  opset: 18
  inputs:
    input: {shape: [8], values: [0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 1.0, 0.0]}
    split: [1, 4, 2, 1]
  outputs: 4

# With a negative axis, Split's split attribute does not cut that axis.
- name: "Split/wrong-shape/negative-axis,split"
  op: Split
  opset: 11
  attrs: {axis: -1, split: [1, 1]}
  inputs:
    input: {shape: [2], values: [0.0, 0.0]}
  outputs: 2

# reflect and edge fail unless the rank is 4, though they are defined for any.
- name: Pad/error-fails-inputs-dims-in-function-forward
  op: Pad
  opset: 25
  attrs: {mode: reflect}
  inputs:
    data: {shape: [1], values: [0.0]}
    pads: [0, 0]
