- name: by_position
  op: RotaryEmbedding
  sweep: {type: [float32, float16, bfloat16], interleaved: [0, 1], rotated: [0, 4]}
  let: {pairs: "rotated == 0 ? 5 : rotated / 2"}
  inputs:
    X: {shape: [2, 3, 7, 10], dtype: $type}
    cos_cache: {shape: [20, $pairs], const: true}
    sin_cache: {shape: [20, $pairs], const: true}
    position_ids: {shape: [2, 7]}
  attrs: {interleaved: $interleaved, rotary_embedding_dim: $rotated}

- name: by_token
  op: RotaryEmbedding
  sweep:
    form: [{id: split, X: [2, 3, 7, 8], heads: null}, {id: packed, X: [2, 7, 24], heads: 3}]
    interleaved: [0, 1]
    pairs: [1, 4]
  let: {rotated: 2 * pairs}
  inputs: [{shape: $X}, {shape: [2, 7, $pairs]}, {shape: [2, 7, $pairs]}]
  attrs: {interleaved: $interleaved, rotary_embedding_dim: $rotated, num_heads: $heads}

- name: empty
  op: RotaryEmbedding
  sweep: {zero: [{id: batch, B: 0, S: 3}, {id: sequence, B: 2, S: 0}]}
  inputs: [{shape: [$B, 2, $S, 4]}, {shape: [5, 2]}, {shape: [5, 2]}, {shape: [$B, $S]}]

- name: vector_edges
  op: RotaryEmbedding
  tags: [edges]
  sweep: {type: [float32, float16], pairs: [7, 8, 17], interleaved: [0, 1]}
  let: {size: 2 * pairs}
  inputs: [{shape: [1, 2, 3, $size], dtype: $type}, {shape: [1, 3, $pairs]}, {shape: [1, 3, $pairs]}]
  attrs: {interleaved: $interleaved}

- name: decoder
  op: RotaryEmbedding
  tags: [model]
  sweep: {layer: [{id: prefill, S: 128}, {id: decode, S: 1}]}
  inputs:
    X: {shape: [1, $S, 4096]}
    cos_cache: {shape: [2048, 64], const: true}
    sin_cache: {shape: [2048, 64], const: true}
    position_ids: {shape: [1, $S]}
  attrs: {num_heads: 32}
