- name: directions
  op: $op
  sweep:
    cell: &cells
      - {id: RNN, op: RNN, gates: 1, outputs: 2}
      - {id: GRU, op: GRU, gates: 3, outputs: 2}
      - {id: LSTM, op: LSTM, gates: 4, outputs: 3}
    direction: [forward, reverse, bidirectional]
    lengths: [{id: full, lens: null}, {id: ragged, lens: {shape: [4]}}]
  let: {D: "direction == bidirectional ? 2 : 1", rows: gates * 6, biases: 2 * rows}
  inputs:
    X: {shape: [7, 4, 5]}
    W: {shape: [$D, $rows, 5], const: true}
    R: {shape: [$D, $rows, 6], const: true}
    B: {shape: [$D, $biases], const: true}
    sequence_lens: $lens
    initial_h: {shape: [$D, 4, 6]}
  attrs: {hidden_size: 6, direction: $direction}
  outputs: $outputs

- name: types
  op: $op
  opset: $opset
  sweep:
    cell: *cells
    form:
      - {id: float32-7, type: float32, opset: 7}
      - {id: float16-14, type: float16, opset: 14}
      - {id: float64-14, type: float64, opset: 14}
      - {id: bfloat16-22, type: bfloat16, opset: 22}
  let: {rows: gates * 8}
  inputs: [{shape: [5, 2, 3], dtype: $type}, {shape: [1, $rows, 3]}, {shape: [1, $rows, 8]}]
  attrs: {hidden_size: 8}
  outputs: $outputs

- name: batch_first
  op: $op
  sweep: {cell: *cells}
  let: {rows: gates * 6}
  inputs:
    X: {shape: [3, 7, 5]}
    W: {shape: [2, $rows, 5]}
    R: {shape: [2, $rows, 6]}
    initial_h: {shape: [3, 2, 6]}
  attrs: {hidden_size: 6, direction: bidirectional, layout: 1}
  outputs: $outputs

- name: clipped_last_state
  op: $op
  sweep: {cell: *cells, clip: [0.5, 2.0]}
  let: {rows: gates * 6, biases: 2 * rows}
  inputs: [{shape: [4, 3, 5]}, {shape: [1, $rows, 5]}, {shape: [1, $rows, 6]}, {shape: [1, $biases]}]
  attrs: {hidden_size: 6, clip: $clip}
  outputs: {Y_h: {}}

- name: rnn_activations
  op: RNN
  sweep:
    f:
      - {id: Relu, name: Relu, alpha: null, beta: null}
      - {id: Sigmoid, name: Sigmoid, alpha: null, beta: null}
      - {id: Softsign, name: Softsign, alpha: null, beta: null}
      - {id: Softplus, name: Softplus, alpha: null, beta: null}
      - {id: Affine, name: Affine, alpha: [0.5], beta: [0.25]}
      - {id: LeakyRelu, name: LeakyRelu, alpha: [0.3], beta: null}
      - {id: ThresholdedRelu, name: ThresholdedRelu, alpha: [0.3], beta: null}
      - {id: ScaledTanh, name: ScaledTanh, alpha: [1.5], beta: [0.5]}
      - {id: HardSigmoid, name: HardSigmoid, alpha: [0.3], beta: [0.4]}
      - {id: Elu, name: Elu, alpha: [0.75], beta: null}
      - {id: default_LeakyRelu, name: LeakyRelu, alpha: null, beta: null}
      - {id: default_HardSigmoid, name: HardSigmoid, alpha: null, beta: null}
  inputs: [{shape: [4, 3, 5]}, {shape: [1, 9, 5]}, {shape: [1, 9, 9]}]
  attrs: {hidden_size: 9, activations: [$name], activation_alpha: $alpha, activation_beta: $beta}

# Only the functions that have an alpha or a beta consume one.
- name: mixed_activations
  op: $op
  sweep:
    cell:
      - {id: RNN, op: RNN, rows: 6, names: [Tanh, HardSigmoid], alpha: [0.3], beta: [0.4]}
      - {id: GRU, op: GRU, rows: 18, names: [HardSigmoid, Softsign, Sigmoid, LeakyRelu], alpha: [0.3, 0.125], beta: [0.4]}
      - {id: LSTM, op: LSTM, rows: 24, names: [Sigmoid, Elu, Relu, HardSigmoid, Tanh, ScaledTanh], alpha: [0.75, 0.3, 1.5], beta: [0.4, 0.5]}
  inputs: [{shape: [4, 3, 5]}, {shape: [2, $rows, 5]}, {shape: [2, $rows, 6]}]
  attrs: {hidden_size: 6, direction: bidirectional, activations: $names, activation_alpha: $alpha, activation_beta: $beta}

- name: linear_before_reset
  op: GRU
  sweep: {bias: [{id: none, B: null}, {id: given, B: {shape: [2, 42]}}], batch: [1, 3]}
  inputs: {X: {shape: [6, $batch, 5]}, W: {shape: [2, 21, 5]}, R: {shape: [2, 21, 7]}, B: $B}
  attrs: {hidden_size: 7, direction: bidirectional, linear_before_reset: 1}
  outputs: 2

- name: cell_state
  op: LSTM
  sweep: {peepholes: [{id: none, P: null}, {id: given, P: {shape: [2, 21]}}], coupled: [0, 1]}
  inputs:
    X: {shape: [6, 3, 5]}
    W: {shape: [2, 28, 5]}
    R: {shape: [2, 28, 7]}
    B: {shape: [2, 56]}
    initial_h: {shape: [2, 3, 7]}
    initial_c: {shape: [2, 3, 7]}
    P: $P
  attrs: {hidden_size: 7, direction: bidirectional, input_forget: $coupled}
  outputs: 3

- name: empty
  op: $op
  sweep:
    cell: *cells
    zero: [{id: steps, T: 0, N: 2, I: 3}, {id: batch, T: 3, N: 0, I: 3}, {id: inputs, T: 3, N: 2, I: 0}]
  let: {rows: gates * 4, biases: 2 * rows}
  inputs: [{shape: [$T, $N, $I]}, {shape: [1, $rows, $I]}, {shape: [1, $rows, 4]}, {shape: [1, $biases]}]
  attrs: {hidden_size: 4}
  outputs: $outputs

- name: vector_edges
  op: $op
  tags: [edges]
  sweep: {cell: *cells, H: [1, 15, 33], N: [1, 9]}
  let: {rows: gates * H}
  inputs: [{shape: [3, $N, 17]}, {shape: [1, $rows, 17], const: true}, {shape: [1, $rows, $H], const: true}]
  attrs: {hidden_size: $H}
  outputs: $outputs

- name: hundred_steps
  op: $op
  tags: [model]
  sweep: {cell: *cells, layer: [{id: speech, N: 1, I: 80, H: 256}, {id: text, N: 8, I: 64, H: 64}]}
  let: {rows: gates * H, biases: 2 * rows}
  inputs:
    X: {shape: [100, $N, $I]}
    W: {shape: [1, $rows, $I], const: true}
    R: {shape: [1, $rows, $H], const: true}
    B: {shape: [1, $biases], const: true}
  attrs: {hidden_size: $H}
  outputs: $outputs
