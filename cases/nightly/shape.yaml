- name: identity
  op: Identity
  sweep: {type: [float32, float16, bfloat16, int8, int64, bool], shape: [[2, 3, 5, 7]]}
  inputs: {input: {shape: $shape, dtype: $type}}

- name: reshape
  op: Reshape
  opset: $opset
  sweep:
    opset: [11, 22]
    type: [float32, float16, int8]
    form:
      - {id: plain, from: [2, 3, 4, 5], to: [6, 20]}
      - {id: inferred, from: [2, 17, 3, 3], to: [2, 3, -1, 17]}
      - {id: copied, from: [2, 3, 4, 5], to: [0, -1, 0]}
      - {id: to_scalar, from: [1, 1], to: []}
      - {id: empty, from: [0, 3, 4], to: [-1, 12]}
  inputs: {data: {shape: $from, dtype: $type}, shape: $to}

- name: reshape_allowzero
  op: Reshape
  sweep: {to: [[3, 4, 0], [0, 7]]}
  inputs: {data: {shape: [0, 3, 4]}, shape: $to}
  attrs: {allowzero: 1}

- name: flatten
  op: Flatten
  sweep: {type: [float32, bfloat16], axis: [0, 1, 3, 4, -1, -4]}
  inputs: {input: {shape: [2, 17, 3, 5], dtype: $type}}
  attrs: {axis: $axis}

- name: axes_as_input
  op: $op
  sweep: {op: [Squeeze, Unsqueeze], type: [float32, float16], axes: [[0], [-2], [2, 0]]}
  inputs: {data: {shape: [1, 17, 1, 5], dtype: $type}, axes: $axes}

- name: axes_as_attribute
  op: $op
  opset: 11
  sweep: {op: [Squeeze, Unsqueeze], axes: [[0], [-2, 0]]}
  inputs: {data: {shape: [1, 17, 1, 5]}}
  attrs: {axes: $axes}

- name: squeeze_all
  op: Squeeze
  sweep: {shape: [[1, 3, 1, 5], [1, 1], [1, 0, 2]]}
  inputs: {data: {shape: $shape}}

- name: squeeze_none
  op: Squeeze
  inputs: {data: {shape: [1, 3, 1, 5]}, axes: []}

- name: transpose_matrix
  op: Transpose
  tags: [edges]
  sweep: {type: [float32, float16, int8, int64], shape: [[1, 7], [8, 8], [15, 17], [33, 65]]}
  inputs: {data: {shape: $shape, dtype: $type}}

- name: transpose
  op: Transpose
  sweep:
    type: [float32, float16, bfloat16, uint8]
    form:
      - {id: to_nhwc, shape: [2, 17, 5, 7], perm: [0, 2, 3, 1]}
      - {id: to_nchw, shape: [2, 5, 7, 17], perm: [0, 3, 1, 2]}
      - {id: heads, shape: [2, 9, 3, 16], perm: [0, 2, 1, 3]}
      - {id: unmoved, shape: [3, 4, 5], perm: [0, 1, 2]}
      - {id: rank6, shape: [2, 3, 1, 4, 5, 2], perm: [5, 1, 3, 0, 2, 4]}
      - {id: empty, shape: [2, 0, 3], perm: [2, 0, 1]}
  inputs: {data: {shape: $shape, dtype: $type}}
  attrs: {perm: $perm}

- name: expand
  op: Expand
  sweep:
    type: [float32, float16, int64]
    form:
      - {id: channels, from: [17, 1, 1], to: [2, 17, 3, 5]}
      - {id: both_ways, from: [3, 1, 5], to: [2, 1, 7, 1]}
      - {id: shorter, from: [2, 3, 1], to: [9]}
      - {id: scalar, from: [], to: [3, 5]}
      - {id: to_empty, from: [3, 1], to: [3, 0]}
  inputs: {input: {shape: $from, dtype: $type}, shape: $to}

- name: tile
  op: Tile
  sweep: {type: [float32, float16, int8], repeats: [[1, 1, 1], [2, 1, 1], [1, 3, 1], [2, 2, 3], [1, 0, 2]]}
  inputs: {input: {shape: [2, 3, 7], dtype: $type}, repeats: $repeats}

- name: depth_to_space
  op: DepthToSpace
  sweep: {type: [float32, float16, uint8], mode: [DCR, CRD], b: [2, 3], C: [1, 5]}
  let: {D: C * b * b}
  inputs: {input: {shape: [2, $D, 3, 5], dtype: $type}}
  attrs: {blocksize: $b, mode: $mode}

- name: space_to_depth
  op: SpaceToDepth
  sweep: {type: [float32, float16, uint8], b: [2, 3], C: [1, 5]}
  inputs: {input: {shape: [2, $C, 6, 12], dtype: $type}}
  attrs: {blocksize: $b}

- name: model_transpose
  op: Transpose
  tags: [model]
  sweep:
    type: [float32, float16]
    layer:
      - {id: bert_keys, shape: [1, 384, 12, 64], perm: [0, 2, 3, 1]}
      - {id: shufflenet, shape: [1, 2, 58, 28, 28], perm: [0, 2, 1, 3, 4]}
  inputs: {data: {shape: $shape, dtype: $type}}
  attrs: {perm: $perm}

- name: espcn_shuffle
  op: DepthToSpace
  tags: [model]
  inputs: {input: {shape: [1, 9, 224, 224]}}
  attrs: {blocksize: 3, mode: CRD}

- name: small_types
  op: $op
  opset: 25
  sweep:
    op: [Identity, Flatten, Squeeze, Transpose]
    type: [float8_e4m3fn, float8_e5m2fnuz, float8_e8m0fnu, float4_e2m1fn, int4, uint2]
  inputs: [{shape: [3, 1, 5], dtype: $type}]

- name: small_types_by_list
  op: $op
  opset: 25
  sweep:
    form: [{id: reshape, op: Reshape, list: [5, -1]}, {id: unsqueeze, op: Unsqueeze, list: [1]}]
    type: [float8_e4m3fnuz, float8_e5m2, uint4, int2]
  inputs: [{shape: [3, 5], dtype: $type}, $list]

- name: reverse_sequence
  op: ReverseSequence
  sweep: {type: [float32, float16, int64], width: [0, 1, 17], time: [0, 1]}
  let: {batch: 1 - time, n: "time == 0 ? 9 : 7"}
  inputs: {input: {shape: [7, 9, $width], dtype: $type}, sequence_lens: {shape: [$n], data: {uniform: [1, 7]}}}
  attrs: {time_axis: $time, batch_axis: $batch}

- name: reverse_nothing
  op: ReverseSequence
  inputs: {input: {shape: [5, 3]}, sequence_lens: {values: [2, 0, 3]}}

- name: reverse_whole_sequences
  op: ReverseSequence
  inputs: {input: {shape: [5, 3]}, sequence_lens: {values: [5, 1, 4]}}
