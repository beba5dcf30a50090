- name: elements
  op: ScatterElements
  sweep: {type: [float32, float16, int8], axis: [0, 1, -1], shape: [[3, 5, 17], [2, 3, 9]]}
  inputs: {data: {shape: [3, 5, 17], dtype: $type}, indices: {shape: $shape, dtype: int64}, updates: {shape: $shape}}
  attrs: {axis: $axis}

- name: elements_reduced
  op: ScatterElements
  sweep:
    type: [float32, float16, float64, int32]
    reduction: [add, mul, max, min]
    form: [{id: rows, axis: 0, shape: [9, 17]}, {id: columns, axis: -1, shape: [4, 11]}]
  inputs: {data: {shape: [5, 17], dtype: $type}, indices: {shape: $shape, dtype: int32}, updates: {shape: $shape}}
  attrs: {axis: $axis, reduction: $reduction}

- name: elements_versions
  op: $op
  opset: $opset
  sweep:
    version:
      - {id: scatter9, op: Scatter, opset: 9}
      - {id: elements11, op: ScatterElements, opset: 11}
      - {id: elements16, op: ScatterElements, opset: 16}
    index: [int32, int64]
    axis: [0, -1]
    shape: [[3, 7], [0, 7]]
  inputs: {data: {shape: [4, 9]}, indices: {shape: $shape, dtype: $index}, updates: {shape: $shape}}
  attrs: {axis: $axis}

- name: tuples
  op: ScatterND
  sweep:
    reduction: [null, add, mul, max, min]
    form:
      - {id: elements, indices: [4, 9, 3], updates: [4, 9]}
      - {id: rows, indices: [11, 2], updates: [11, 17]}
      - {id: planes, indices: [3, 1], updates: [3, 5, 17]}
      - {id: one, indices: [3], updates: []}
      - {id: none, indices: [0, 2], updates: [0, 17]}
  inputs: {data: {shape: [4, 5, 17]}, indices: {shape: $indices}, updates: {shape: $updates}}
  attrs: {reduction: $reduction}

- name: tuples_types
  op: ScatterND
  tags: [edges]
  sweep: {type: [float16, bfloat16, float64, int64, uint8], reduction: [none, add, max], width: [1, 33]}
  inputs: {data: {shape: [9, $width], dtype: $type}, indices: {shape: [8, 1]}, updates: {shape: [8, $width]}}
  attrs: {reduction: $reduction}

- name: tuples_versions
  op: ScatterND
  opset: $opset
  sweep: {opset: [11, 13, 16], type: [float32, bool]}
  inputs: {data: {shape: [4, 5, 3], dtype: $type}, indices: {shape: [7, 2]}, updates: {shape: [7, 3]}}

- name: model_tuples
  op: ScatterND
  tags: [model]
  sweep:
    layer:
      - {id: pillars, data: [13392, 64], indices: [4000, 1], updates: [4000, 64], reduction: none}
      - {id: messages, data: [2708, 16], indices: [10556, 1], updates: [10556, 16], reduction: add}
  inputs: {data: {shape: $data}, indices: {shape: $indices}, updates: {shape: $updates}}
  attrs: {reduction: $reduction}

- name: cache
  op: TensorScatter
  sweep:
    type: [float32, float16, float8_e4m3fn]
    mode: [linear, circular]
    form:
      - {id: decode, axis: null, update: [3, 4, 1, 17]}
      - {id: several, axis: 2, update: [3, 4, 5, 17]}
      - {id: whole, axis: 1, update: [3, 4, 7, 17]}
      - {id: last_axis, axis: -1, update: [3, 4, 7, 9]}
      - {id: nothing, axis: -2, update: [3, 4, 0, 17]}
  inputs: {past_cache: {shape: [3, 4, 7, 17], dtype: $type}, update: {shape: $update}, write_indices: {shape: [3]}}
  attrs: {axis: $axis, mode: $mode}

- name: cache_prefill
  op: TensorScatter
  sweep: {type: [float32, bfloat16, int8], mode: [null, circular]}
  inputs: {past_cache: {shape: [2, 9, 5], dtype: $type}, update: {shape: [2, 4, 5]}}
  attrs: {mode: $mode}

- name: model_cache
  op: TensorScatter
  tags: [model]
  sweep: {layer: [{id: decode, n: 1}, {id: chunk, n: 128}]}
  inputs:
    past_cache: {shape: [2, 4, 512, 64], dtype: float16}
    update: {shape: [2, 4, $n, 64]}
    write_indices: {shape: [2]}
