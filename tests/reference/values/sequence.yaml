# Answers from the specification for attention, the recurrent ops, Einsum, Det and the losses.

# With Q = 0 every key that is seen has the same weight.
- name: causal_starts_at_the_upper_left
  op: Attention
  sweep: {type: [float32, float64]}
  inputs:
    Q: {dtype: $type, values: [[[[0], [0]]]]}
    K: {values: [[[[1], [2], [3]]]]}
    V: {dtype: $type, values: [[[[2], [4], [64]]]]}
  attrs: {is_causal: 1}
  outputs: [{expected: {values: [2, 3]}}]

- name: causal_starts_after_the_past
  op: Attention
  inputs:
    Q: {values: [[[[0], [0]]]]}
    K: {values: [[[[1], [2]]]]}
    V: {values: [[[[4], [9]]]]}
    past_key: {values: [[[[7]]]]}
    past_value: {values: [[[[2]]]]}
  attrs: {is_causal: 1}
  outputs: [{expected: {values: [3, 5]}}, {expected: {values: [7, 1, 2]}}, {expected: {values: [2, 4, 9]}}]

- name: neighbouring_heads_share_keys
  op: Attention
  inputs: {Q: {values: [[[1, 2, 3, 4]]]}, K: {values: [[[1, 1]]]}, V: {values: [[[10, 20]]]}}
  attrs: {q_num_heads: 4, kv_num_heads: 2}
  outputs: [{expected: {values: [10, 10, 20, 20]}}]

- name: short_mask_and_padding
  op: Attention
  opset: 24
  inputs:
    Q: {shape: [2, 1, 1, 1], values: [0, 0]}
    K: {shape: [2, 1, 4, 1], values: [1, 2, 3, 4, 5, 6, 7, 8]}
    V: {shape: [2, 1, 4, 1], values: [1, 2, 5, 64, 1, 2, 5, 64]}
    attn_mask: {dtype: bool, values: [1, 0, 1]}
    nonpad_kv_seqlen: {values: [3, 2]}
  outputs: [{expected: {values: [3, 1]}}]

- name: masked_with_the_lowest_number
  op: Attention
  inputs:
    Q: {dtype: float16, values: [[[[4]]]]}
    K: {values: [[[[1], [-8]]]]}
    V: {dtype: float16, values: [[[[3], [64]]]]}
    attn_mask: {dtype: float16, values: [0, -65504]}
  outputs: [{expected: {values: [3]}}]

- name: quarter_turn
  op: RotaryEmbedding
  sweep: {pairs: [{id: halves, flag: 0, y: [-3, 2, 1, 4, 5, 6]}, {id: neighbours, flag: 1, y: [-2, 1, 3, 4, 5, 6]}]}
  inputs:
    X: {values: [[[[1, 2, 3, 4, 5, 6]]]]}
    cos_cache: {values: [[9, 9], [0, 1]]}
    sin_cache: {values: [[9, 9], [1, 0]]}
    position_ids: {values: [[1]]}
  attrs: {interleaved: $flag, rotary_embedding_dim: 4}
  outputs: [{expected: {values: $y}}]

# h = x + 10 h, from each sequence's own last step.
- name: reverse_starts_at_the_length
  op: RNN
  inputs:
    X: {shape: [3, 2, 1], values: [1, 4, 2, 5, 3, 6]}
    W: {values: [[[1]]]}
    R: {values: [[[10]]]}
    sequence_lens: {dtype: int32, values: [3, 2]}
  attrs: {direction: reverse, activations: [Relu]}
  outputs: {Y_h: {expected: {values: [321, 54]}}}

- name: alphas_go_to_those_that_take_them
  op: RNN
  inputs: {X: {values: [[[-8]]]}, W: {values: [[[1]], [[1]]]}, R: {values: [[[0]], [[0]]]}}
  attrs: {direction: bidirectional, activations: [Relu, LeakyRelu], activation_alpha: [0.25]}
  outputs: [{expected: {values: [0, -2]}}]

# z = 1/4 and r = 1/2, so n is 1 + (r 4) 2 + 8 = 13, or 1 + r (4 2 + 8) = 9; H = 3 n / 4 + 1.
- name: reset_before_or_after
  op: GRU
  sweep: {order: [{id: before, flag: 0, y: [10.75]}, {id: after, flag: 1, y: [7.75]}]}
  inputs:
    X: {values: [[[1]]]}
    W: {values: [[[0.25], [0.5], [1]]]}
    R: {values: [[[0], [0], [2]]]}
    B: {values: [[0, 0, 0, 0, 0, 8]]}
    initial_h: {values: [[[4]]]}
  attrs: {activations: [Relu, Relu], linear_before_reset: $flag}
  outputs: [{expected: {values: $y}}]

# i = 1/4 and f = 1 + 2/2 or 1 - i; C = 2 f + 8 i; the output's peephole sees the new C: H = (3 + C) C.
- name: peepholes_and_coupling
  op: LSTM
  sweep: {gates: [{id: apart, flag: 0, c: [6], h: [54]}, {id: coupled, flag: 1, c: [3.5], h: [22.75]}]}
  inputs:
    X: {values: [[[1]]]}
    W: {values: [[[0.25], [3], [1], [8]]]}
    R: {values: [[[0], [0], [0], [0]]]}
    initial_c: {values: [[[2]]]}
    P: {values: [[0, 1, 0.5]]}
  attrs: {activations: [Relu, Relu, Relu], input_forget: $flag}
  outputs: {Y_h: {expected: {values: $h}}, Y_c: {expected: {values: $c}}}

- name: sum_and_permute
  op: Einsum
  inputs: [{shape: [2, 2, 3], values: [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12]}]
  attrs: {equation: "ijk->ki"}
  outputs: [{expected: {values: [5, 17, 7, 19, 9, 21]}}]

- name: empty_operands_sum_to_zero
  op: Einsum
  inputs: [{shape: [2, 0], values: []}, {shape: [0, 2], values: []}]
  attrs: {equation: "ij,jk->ik"}
  outputs: [{expected: {values: [0, 0, 0, 0]}}]

- name: implicit_output_is_sorted
  op: Einsum
  inputs: [{values: [1, 2]}, {values: [1, 10, 100]}, {values: 3}]
  attrs: {equation: "j,i,"}
  outputs: [{expected: {values: [3, 6, 30, 60, 300, 600]}}]

- name: integers_past_a_double
  op: Einsum
  inputs: [{dtype: int64, values: [94906267, 1]}, {values: [94906267, 2]}]
  attrs: {equation: "i,i"}
  outputs: [{expected: {values: 9007199515875291}}]

- name: zero_pivot
  op: Det
  inputs: [{values: [[[0, 2, 0], [3, 0, 0], [0, 0, 5]], [[1, 2, 3], [2, 4, 6], [1, 0, 1]]]}]
  outputs: [{expected: {values: [-30, 0]}}]

- name: determinant_of_nothing
  op: Det
  inputs: [{shape: [2, 0, 0], values: []}]
  outputs: [{expected: {values: [1, 1]}}]

# The ignored sample adds neither its NaN nor its weight.
- name: mean_without_the_ignored
  op: NegativeLogLikelihoodLoss
  sweep: {weights: [{id: none, W: null, y: 3}, {id: given, W: {values: [1, 9, 3]}, y: 4}]}
  inputs:
    input: {values: [[-1, -2, -3], [.nan, .nan, .nan], [-7, -6, -5]]}
    target: {values: [0, 1, 2]}
    weight: $W
  attrs: {ignore_index: 1}
  outputs: [{expected: {values: $y}}]

- name: unlikely_label
  op: SoftmaxCrossEntropyLoss
  inputs: {scores: {values: [[1000, 800]]}, labels: {values: [1]}}
  outputs: [{expected: {values: 200}}, {expected: {values: [0, -200]}}]
