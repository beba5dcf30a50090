# Faults that `oprig hunt` found in XNNPACK (Debian's 0.0~git20220216.ae108ef-2), each checked
# against the specification. The verdicts are model-labelled.

# SAME padding wraps round where the windows leave the last cell out.
- name: "AveragePool/gives-inf/auto_pad=SAME_UPPER,strides"
  op: AveragePool
  opset: 22
  attrs: {auto_pad: SAME_UPPER, kernel_shape: [1, 2], strides: [2, 1]}
  inputs:
    X: {shape: [1, 1, 2, 1], values: [0.0, 0.0]}
- name: "Conv/wrong-value/auto_pad=SAME_UPPER,strides"
  op: Conv
  opset: 22
  attrs: {auto_pad: SAME_UPPER, strides: [1, 2]}
  inputs:
    X: {shape: [1, 1, 1, 2], values: [1.0, 0.0]}
    W: {shape: [1, 1, 2, 1], values: [1.0, 0.0]}

# A dilated MaxPool with padding reads cells outside its window.
- name: "MaxPool/gives-inf/dilations,pads"
  op: MaxPool
  opset: 22
  attrs: {dilations: [1, 2], kernel_shape: [3, 3], pads: [2, 2, 2, 2]}
  inputs:
    X: {shape: [1, 1, 1, 1], values: [0.0]}
- name: "MaxPool/wrong-value/dilations,pads"
  op: MaxPool
  opset: 22
  attrs: {dilations: [2, 1], kernel_shape: [2, 2], pads: [1, 1, 1, 1]}
  inputs:
    X: {shape: [1, 1, 2, 1], values: [0.0, 1.0]}

# A float16 LeakyRelu calls a finite slope invalid.
- name: LeakyRelu/error-xnnpack-calls-parameter-invalid
  op: LeakyRelu
  opset: 16
  attrs: {alpha: -1.0}
  inputs:
    X: {shape: [], dtype: float16, values: 0.0}
