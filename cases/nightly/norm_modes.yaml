- name: training
  op: BatchNormalization
  sweep:
    type: [float32, float16, float64]
    form: [{id: vector, X: [19], C: 1}, {id: matrix, X: [17, 5], C: 5}, {id: 2d, X: [2, 9, 5, 7], C: 9}]
    momentum: [null, 0.25]
  inputs: [{shape: $X, dtype: $type}, &each {shape: [$C], dtype: $type}, *each, *each, *each]
  attrs: {training_mode: 1, momentum: $momentum}
  outputs: 3

- name: older_batch
  op: BatchNormalization
  opset: $opset
  sweep:
    mode:
      - {id: test_9, opset: 11, training: null, count: 1}
      - {id: training_9, opset: 11, training: null, count: 5}
      - {id: test_14, opset: 14, training: 0, count: 1}
      - {id: training_14, opset: 14, training: 1, count: 3}
  inputs: [{shape: [2, 9, 5, 7]}, &nine {shape: [9]}, *nine, *nine, *nine]
  attrs: {training_mode: $training}
  outputs: $count

- name: scale_for_each_group
  op: GroupNormalization
  opset: 18
  sweep: {type: [float32, float16], groups: [1, 3, 12]}
  inputs: [{shape: [2, 12, 3, 7], dtype: $type}, {shape: [$groups]}, {shape: [$groups]}]
  attrs: {num_groups: $groups}

- name: layer_stash
  op: LayerNormalization
  sweep: {type: [float32, float16, float64], stash: [float32, bfloat16]}
  inputs: [{shape: [6, 33], dtype: $type}, {shape: [33]}, {shape: [33]}]
  attrs: {stash_type: $stash}
  outputs: 3

- name: group_stash
  op: GroupNormalization
  sweep: {type: [float32, float64], stash: [float16, float32, float64]}
  inputs: [{shape: [2, 6, 17], dtype: $type}, {shape: [6]}, {shape: [6]}]
  attrs: {num_groups: 3, stash_type: $stash}

- name: rms_stash
  op: RMSNormalization
  sweep: {type: [float32, float64], stash: [float16, bfloat16, float32, float64]}
  inputs: [{shape: [6, 33], dtype: $type}, {shape: [33], dtype: $type}]
  attrs: {stash_type: $stash}
