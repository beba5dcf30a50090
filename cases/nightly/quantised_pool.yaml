# Quantised pools, reductions, Softmax and normalisations.

# At opset 21, since a runtime's integer kernel may not be chosen for MaxPool-22.
- name: max
  op: MaxPool
  opset: 21
  tags: [quantised, edges]
  sweep:
    type: [int8, uint8]
    C: [3, 17]
    form:
      - &halving {id: halving, attrs: {kernel_shape: [2, 2], strides: [2, 2]}}
      - &padded {id: padded, attrs: {kernel_shape: [3, 3], strides: [2, 2], pads: [1, 1, 1, 1]}}
      - &ceil {id: ceil, attrs: {kernel_shape: [3, 3], strides: [2, 2], ceil_mode: 1}}
      - &wide {id: wide, attrs: {kernel_shape: [5, 4]}}
  inputs: {X: &image {shape: [2, $C, 10, 11], dtype: $type, quant: auto}}
  attrs: $attrs
  outputs: {Y: {quant: {same_as: X}}}

- name: average
  op: AveragePool
  tags: [quantised, edges]
  sweep:
    type: [int8, uint8]
    result: &results [{id: same, C: 17, steps: {same_as: X}}, {id: own, C: 8, steps: auto}]
    form:
      - *halving
      - *padded
      - *ceil
      - *wide
      - {id: counted_pads, attrs: {kernel_shape: [3, 3], pads: [1, 1, 1, 1], count_include_pad: 1}}
  inputs: {X: *image}
  attrs: $attrs
  outputs: &chosen [{dtype: $type, quant: $steps}]

- name: other_steps
  op: $op
  tags: [quantised]
  sweep: {op: [MaxPool, AveragePool], type: [int8, int16], C: [9]}
  inputs: {X: *image}
  attrs: {kernel_shape: [3, 2]}
  outputs: &result [{dtype: $type, quant: auto}]

# Kernels add up rows seven or eight at a time.
- name: global
  op: $op
  tags: [quantised, edges]
  sweep:
    op: [GlobalAveragePool, GlobalMaxPool]
    type: [int8, uint8]
    result: *results
    size: [{id: 2x3, H: 2, W: 3}, {id: 3x5, H: 3, W: 5}, {id: 16x16, H: 16, W: 16}]
  where: [op == GlobalAveragePool || result == same]
  inputs: {X: {shape: [3, $C, $H, $W], dtype: $type, quant: auto}}
  outputs: *chosen

- name: reduce
  op: $op
  tags: [quantised]
  sweep: {op: [ReduceMean, ReduceSum], type: [int8, uint8], axes: [[2, 3], [1], [-1]]}
  inputs: {data: &data {shape: [2, 17, 5, 6], dtype: $type, quant: auto}, axes: $axes}
  outputs: *result

- name: reduce_max
  op: ReduceMax
  tags: [quantised]
  sweep: {type: [int8, uint8]}
  inputs: {data: *data, axes: [1]}
  outputs: [{quant: {same_as: data}}]

- name: softmax
  op: Softmax
  tags: [quantised, edges]
  sweep:
    scheme:
      - &s8_softmax {id: s8, type: int8, steps: {scale: 0.00390625, zero_point: -128}}
      - &u8_softmax {id: u8, type: uint8, steps: {scale: 0.00390625, zero_point: 0}}
      - {id: s16, type: int16, steps: {scale: 0.000030517578125}}
    form:
      - {id: pairs, shape: [33, 2], axis: -1}
      - {id: rows_of_16, shape: [9, 16], axis: -1}
      - {id: rows_of_37, shape: [9, 37], axis: -1}
      - {id: channels, shape: [2, 5, 4, 7], axis: 1}
  inputs: &logits [{shape: $shape, dtype: $type, quant: auto}]
  attrs: {axis: $axis}
  outputs: *chosen

- name: softmax_own_steps
  op: $op
  tags: [quantised]
  sweep: {op: [Softmax, LogSoftmax], type: [int8, uint8], shape: [[9, 21]]}
  inputs: *logits
  outputs: *result

- name: layer_norm
  op: LayerNormalization
  tags: [quantised]
  sweep: {type: [int8, uint8, int16], n: [17, 64]}
  inputs: &layer_norm
    X: {shape: [2, 16, $n], dtype: $type, quant: auto}
    Scale: {shape: [$n], dtype: int8, const: true, quant: {scale: auto}}
    B: {shape: [$n], const: true, quant: bias}
  outputs: *result

- name: instance_norm
  op: InstanceNormalization
  tags: [quantised]
  sweep: {type: [int8, uint8]}
  inputs: [*data, &each {shape: [17], const: true}, *each]
  outputs: *result

- name: batch_norm
  op: BatchNormalization
  tags: [quantised]
  sweep: {type: [int8, uint8]}
  inputs: [*data, *each, *each, *each, *each]
  outputs: *result

- name: models
  op: $op
  tags: [quantised, model]
  sweep:
    type: [int8, uint8]
    layer:
      - {id: resnet_stem, op: MaxPool, shape: [1, 64, 112, 112], steps: {same_as: X},
         attrs: {kernel_shape: [3, 3], strides: [2, 2], pads: [1, 1, 1, 1]}}
      - {id: mobilenet_head, op: GlobalAveragePool, shape: [1, 1280, 7, 7], steps: auto, attrs: {}}
  inputs: {X: {shape: $shape, dtype: $type, quant: auto}}
  attrs: $attrs
  outputs: *chosen

- name: softmax_models
  op: Softmax
  tags: [quantised, model]
  sweep:
    scheme: [*s8_softmax, *u8_softmax]
    layer: [{id: imagenet, shape: [8, 1000]}, {id: bert_scores, shape: [1, 12, 128, 128]}]
  inputs: *logits
  outputs: *chosen

- name: norm_models
  op: LayerNormalization
  tags: [quantised, model]
  sweep: {type: [int8], layer: [{id: bert, n: 768}]}
  inputs: *layer_norm
  outputs: *result
