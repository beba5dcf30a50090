- name: attributes
  op: $op
  sweep:
    op: &ops [NegativeLogLikelihoodLoss, SoftmaxCrossEntropyLoss]
    reduction: [none, sum, mean]
    ignored: [null, -100, 1]
    weights: [{id: none, W: null}, {id: given, W: {shape: [5]}}]
  inputs: [{shape: [4, 5, 3, 2]}, {shape: [4, 3, 2]}, $W]
  attrs: {reduction: $reduction, ignore_index: $ignored}

- name: types
  op: $op
  opset: $opset
  sweep:
    op: *ops
    form:
      - {id: float32-12, type: float32, labels: int32, opset: 12}
      - {id: float16-13, type: float16, labels: int64, opset: 13}
      - {id: float64-13, type: float64, labels: int32, opset: 13}
      - {id: bfloat16-22, type: bfloat16, labels: int64, opset: 22}
  inputs: [{shape: [9, 7], dtype: $type}, {shape: [9], dtype: $labels}]

- name: log_prob
  op: SoftmaxCrossEntropyLoss
  tags: [edges]
  sweep: {C: [2, 16, 33], D: [1, 9]}
  inputs: [{shape: [3, $C, $D]}, {shape: [3, $D]}]
  outputs: 2

- name: empty
  op: $op
  sweep: {op: *ops, reduction: [none, sum]}
  inputs: [{shape: [0, 5]}, {shape: [0]}]
  attrs: {reduction: $reduction}

- name: heads
  op: $op
  tags: [model]
  sweep:
    op: *ops
    layer:
      - {id: classifier, X: [64, 1000], labels: [64]}
      - {id: segmentation, X: [1, 21, 64, 64], labels: [1, 64, 64]}
  inputs: [{shape: $X}, {shape: $labels}]
  attrs: {ignore_index: 255}
