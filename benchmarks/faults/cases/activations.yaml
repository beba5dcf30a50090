- name: single
  op: $op
  tags: [quick]
  sweep:
    op: &ops [Relu, Elu, HardSigmoid, HardSwish, Softplus, Sigmoid, Tanh, Erf, Exp, Log, Round]
  inputs: [{shape: [7, 141]}]

- name: narrow
  op: $op
  sweep: {op: *ops, type: [float16, bfloat16]}
  inputs: [{shape: [2, 3, 203], dtype: $type}]

- name: few
  op: $op
  sweep: {op: [Sigmoid, Tanh, Exp]}
  inputs: [{shape: [19]}]

- name: gelu
  op: Gelu
  tags: [quick]
  sweep: {form: [none, tanh], type: [float32, float16]}
  inputs: [{shape: [5, 205], dtype: $type}]
  attrs: {approximate: $form}

- name: leaky
  op: LeakyRelu
  tags: [quick]
  sweep: {type: [float32, float16]}
  inputs: [{shape: [4, 99], dtype: $type}]
  attrs: {alpha: 0.1}
