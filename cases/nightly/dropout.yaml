- name: inference
  op: Dropout
  sweep: {type: [float32, float16, bfloat16, float64, float8_e4m3fn], shape: [[], [2, 0], [5, 27]]}
  inputs: [{shape: $shape, dtype: $type}]

- name: ratio_attribute
  op: Dropout
  opset: 11
  sweep: {ratio: [null, 0.2]}
  inputs: [{shape: [5, 27]}]
  attrs: {ratio: $ratio}

- name: mask
  op: Dropout
  opset: $opset
  sweep:
    opset: [12, 13, 22]
    mode:
      - {id: default, ratio: null, training: null}
      - {id: ratio_alone, ratio: {values: 0.7}, training: null}
      - {id: test, ratio: {values: 0.7}, training: {values: 0}}
      - {id: training, ratio: {values: 0}, training: {values: 1}}
  inputs: {data: {shape: [5, 27]}, ratio: $ratio, training_mode: $training}
  attrs: {seed: 7}
  outputs: 2
