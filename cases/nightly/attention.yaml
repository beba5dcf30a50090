- name: heads
  op: Attention
  sweep:
    type: [float32, float16]
    shared: [6, 2, 1]
    causal: [0, 1]
  inputs:
    Q: {shape: [2, 6, 5, 8], dtype: $type}
    K: {shape: [2, $shared, 7, 8]}
    V: {shape: [2, $shared, 7, 10], dtype: $type}
  attrs: {is_causal: $causal}

- name: packed_heads
  op: Attention
  opset: $opset
  sweep: {opset: [23, 24], shared: [4, 2], scale: [null, 0.05]}
  let: {k: shared * 8, v: shared * 3}
  inputs: {Q: {shape: [2, 5, 32]}, K: {shape: [2, 9, $k]}, V: {shape: [2, 9, $v]}}
  attrs: {q_num_heads: 4, kv_num_heads: $shared, scale: $scale}

- name: packed_halves
  op: Attention
  sweep: {type: [float16, bfloat16]}
  inputs: {Q: {shape: [2, 5, 32], dtype: $type}, K: {shape: [2, 9, 16]}, V: {shape: [2, 9, 6], dtype: $type}}
  attrs: {q_num_heads: 4, kv_num_heads: 2}

- name: masks
  op: Attention
  sweep:
    mask: [float32, bool]
    shape: [[5, 9], [3, 5, 9], [2, 1, 5, 9], [2, 1, 1, 9]]
    causal: [0, 1]
  inputs:
    Q: {shape: [2, 3, 5, 8]}
    K: {shape: [2, 3, 9, 8]}
    V: {shape: [2, 3, 9, 8]}
    attn_mask: {shape: $shape, dtype: $mask}
  attrs: {is_causal: $causal}

- name: cache
  op: Attention
  sweep: {past: [0, 12], fresh: [1, 4], causal: [0, 1]}
  inputs:
    Q: {shape: [2, $fresh, 32]}
    K: {shape: [2, $fresh, 16]}
    V: {shape: [2, $fresh, 10]}
    past_key: {shape: [2, 2, $past, 8]}
    past_value: {shape: [2, 2, $past, 5]}
  attrs: {q_num_heads: 4, kv_num_heads: 2, is_causal: $causal}
  outputs: 3

- name: one_causal_query
  op: Attention
  inputs: {Q: {shape: [2, 2, 1, 8]}, K: {shape: [2, 2, 5, 8]}, V: {shape: [2, 2, 5, 8]}}
  attrs: {is_causal: 1}

- name: scores_shown
  op: Attention
  sweep: {mode: [0, 1, 2, 3], softcap: [0, 2.0]}
  inputs:
    Q: {shape: [2, 2, 3, 8]}
    K: {shape: [2, 2, 4, 8]}
    V: {shape: [2, 2, 4, 8]}
    attn_mask: {shape: [3, 9]}
    past_key: {shape: [2, 2, 5, 8]}
    past_value: {shape: [2, 2, 5, 8]}
  attrs: {qk_matmul_output_mode: $mode, softcap: $softcap}
  outputs: 4

- name: capped
  op: Attention
  sweep: {softcap: [2.0, 30.0], causal: [0, 1]}
  inputs: {Q: {shape: [1, 2, 9, 16]}, K: {shape: [1, 2, 9, 16]}, V: {shape: [1, 2, 9, 16]}}
  attrs: {softcap: $softcap, is_causal: $causal}

- name: padded_keys
  op: Attention
  opset: 24
  sweep: {mask: [{id: none, given: null}, {id: short, given: {shape: [4, 7]}}], causal: [0, 1]}
  inputs:
    Q: {shape: [3, 2, 4, 8]}
    K: {shape: [3, 2, 11, 8]}
    V: {shape: [3, 2, 11, 8]}
    attn_mask: $given
    nonpad_kv_seqlen: {shape: [3]}
  attrs: {is_causal: $causal}

- name: precisions
  op: Attention
  sweep: {type: [float32, float16, bfloat16, float64], precision: [null, float32, float16]}
  inputs:
    Q: {shape: [1, 2, 6, 8], dtype: $type}
    K: {shape: [1, 2, 9, 8]}
    V: {shape: [1, 2, 9, 8], dtype: $type}
  attrs: {softmax_precision: $precision, is_causal: 1}

- name: empty
  op: Attention
  sweep: {zero: [{id: batch, B: 0, L: 3, E: 4}, {id: queries, B: 2, L: 0, E: 4}, {id: values, B: 2, L: 3, E: 0}]}
  inputs: {Q: {shape: [$B, 2, $L, 4]}, K: {shape: [$B, 2, 5, 4]}, V: {shape: [$B, 2, 5, $E]}}

- name: tile_edges
  op: Attention
  tags: [edges]
  sweep: {L: [1, 65], S: [1, 17, 129], E: [3, 33]}
  inputs: {Q: {shape: [1, 2, $L, $E]}, K: {shape: [1, 2, $S, $E]}, V: {shape: [1, 2, $S, $E]}}

- name: transformer
  op: Attention
  tags: [model]
  sweep:
    type: [float32, float16]
    layer:
      - {id: encoder, heads: 12, shared: 12, L: 128, S: 128, E: 64, causal: 0}
      - {id: prefill, heads: 8, shared: 2, L: 128, S: 128, E: 128, causal: 1}
      - {id: decode, heads: 16, shared: 4, L: 1, S: 1024, E: 128, causal: 0}
  inputs:
    Q: {shape: [1, $heads, $L, $E], dtype: $type}
    K: {shape: [1, $shared, $S, $E]}
    V: {shape: [1, $shared, $S, $E], dtype: $type}
  attrs: {is_causal: $causal}
