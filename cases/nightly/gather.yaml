- name: axes
  op: Gather
  sweep: {type: [float32, float16, int8], axis: [0, 1, -1], indices: [[], [9], [2, 3]]}
  inputs: {data: {shape: [5, 7, 17], dtype: $type}, indices: {shape: $indices, dtype: int64}}
  attrs: {axis: $axis}

- name: row_edges
  op: Gather
  tags: [edges]
  sweep: {type: [float32, bfloat16, int64], width: [1, 16, 33]}
  inputs: {data: {shape: [11, $width], dtype: $type}, indices: {shape: [19], dtype: int32, const: true}}

- name: no_indices
  op: $op
  sweep: {op: [Gather, GatherElements]}
  inputs: {data: {shape: [3, 4]}, indices: {shape: [0, 4], dtype: int64}}

- name: opset11
  op: $op
  opset: 11
  sweep: {op: [Gather, GatherElements], index: [int32, int64]}
  inputs: {data: {shape: [4, 9]}, indices: {shape: [4, 5], dtype: $index}}
  attrs: {axis: -1}

- name: elements
  op: GatherElements
  sweep:
    type: [float32, float16, int32]
    axis: [0, 1, -1]
    indices: [[3, 5, 17], [2, 3, 9]]
  inputs: {data: {shape: [3, 5, 17], dtype: $type}, indices: {shape: $indices, dtype: int64}}
  attrs: {axis: $axis}

- name: where
  op: Where
  sweep:
    type: [float32, float16, bfloat16, int64, uint8]
    form:
      - {id: same, condition: [3, 67], X: [3, 67], Y: [3, 67]}
      - {id: mask, condition: [2, 1, 1, 17], X: [2, 3, 5, 17], Y: []}
      - {id: all_broadcast, condition: [5, 1, 1], X: [7, 1], Y: [9]}
      - {id: scalar_condition, condition: [], X: [33], Y: [1]}
      - {id: empty, condition: [0, 1], X: [3], Y: [1, 3]}
  inputs: {condition: {shape: $condition}, X: {shape: $X, dtype: $type}, Y: {shape: $Y}}

- name: embedding
  op: Gather
  tags: [model]
  sweep: {type: [float32, float16]}
  inputs: {data: {shape: [8192, 256], dtype: $type, const: true}, indices: {shape: [2, 128], dtype: int64}}

- name: attention_mask
  op: Where
  tags: [model]
  inputs: {condition: {shape: [1, 1, 128, 128]}, X: {shape: [1, 12, 128, 128]}, Y: {shape: []}}

- name: tuples
  op: GatherND
  sweep:
    type: [float32, float16, int64, bool]
    form:
      - {id: elements, batch: null, indices: [2, 9, 3]}
      - {id: rows, batch: 0, indices: [11, 2]}
      - {id: planes, batch: 0, indices: [4, 1]}
      - {id: one, batch: 0, indices: [3]}
      - {id: batched, batch: 1, indices: [3, 7, 1]}
      - {id: batched_elements, batch: 1, indices: [3, 2]}
      - {id: two_batches, batch: 2, indices: [3, 5, 4, 1]}
      - {id: none, batch: 1, indices: [3, 0, 2]}
  inputs: {data: {shape: [3, 5, 17], dtype: $type}, indices: {shape: $indices}}
  attrs: {batch_dims: $batch}

- name: tuples_versions
  op: GatherND
  opset: $opset
  sweep: {opset: [11, 12], data: [[4, 9, 2], [4, 9, 0]]}
  inputs: {data: {shape: $data}, indices: {shape: [5, 2]}}

- name: masked_positions
  op: GatherND
  tags: [model]
  sweep: {layer: [{id: bert, data: [4, 128, 768], indices: [4, 20, 1]}]}
  inputs: {data: {shape: $data}, indices: {shape: $indices}}
  attrs: {batch_dims: 1}

# Where rounding may change the winner, only that row is open.
- name: by_the_winner
  inputs: {X: {shape: [64, 10]}, table: {shape: [10, 17]}}
  nodes:
    - {op: Softmax, inputs: [X], outputs: [P]}
    - {op: ArgMax, inputs: [P], outputs: [I], attrs: {axis: 1, keepdims: 0}}
    - {op: Gather, inputs: [table, I], outputs: [Y]}
  outputs: {Y: {}}
