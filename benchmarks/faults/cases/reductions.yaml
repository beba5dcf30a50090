- name: rows
  op: $op
  tags: [quick]
  sweep: {op: [ReduceSum, ReduceMean, ReduceL2, ReduceMax], type: [float32, float16]}
  inputs: {data: {shape: [30, 101], dtype: $type}, axes: [1]}
  attrs: {keepdims: 0}

- name: sizes
  op: $op
  sweep:
    op: [ReduceSum, ReduceMean, ReduceL2]
    type: [float32, float16]
    over:
      - {id: long, shape: [8, 4099], axes: [1]}
      - {id: spatial, shape: [2, 20, 7, 7], axes: [2, 3]}
      - {id: all, shape: [25, 30], axes: [0, 1]}
  inputs: {data: {shape: $shape, dtype: $type}, axes: $axes}

- name: index
  op: ArgMax
  tags: [quick]
  sweep: {type: [float32, float16]}
  inputs: {data: {shape: [20, 600], dtype: $type}}
  attrs: {axis: 1, select_last_index: 1}

- name: running
  op: CumSum
  tags: [quick]
  sweep: {type: [float32, float16], flag: [0, 1]}
  inputs: {x: {shape: [5, 130], dtype: $type}, axis: {values: 1}}
  attrs: {exclusive: $flag, reverse: $flag}

- name: best
  op: TopK
  tags: [quick]
  sweep: {largest: [0, 1]}
  inputs: {X: {shape: [9, 200]}, K: [10]}
  attrs: {largest: $largest}
