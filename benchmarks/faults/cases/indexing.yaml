- name: embedding
  op: Gather
  tags: [quick]
  sweep: {type: [float32, float16], rows: [50, 5000]}
  inputs: {data: {shape: [$rows, 6], dtype: $type}, indices: {shape: [3, 12], dtype: int64}}

- name: elements
  op: GatherElements
  sweep: {type: [float32, float16]}
  inputs: {data: {shape: [8, 30], dtype: $type}, indices: {shape: [8, 11], dtype: int64}}
  attrs: {axis: 1}

- name: scatter_elements
  op: ScatterElements
  sweep: {type: [float32, float16], reduction: [none, add]}
  inputs:
    data: {shape: [8, 30], dtype: $type}
    indices: {shape: [8, 12], dtype: int64}
    updates: {shape: [8, 12]}
  attrs: {axis: 1, reduction: $reduction}

- name: scatter_rows
  op: ScatterND
  tags: [quick]
  sweep: {reduction: [none, add]}
  inputs: {data: {shape: [20, 9]}, indices: {shape: [12, 1]}, updates: {shape: [12, 9]}}
  attrs: {reduction: $reduction}
