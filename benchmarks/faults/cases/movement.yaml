- name: constant
  op: Pad
  tags: [quick]
  sweep: {type: [float32, float16]}
  inputs:
    data: {shape: [1, 3, 8, 9], dtype: $type}
    pads: [0, 0, 1, 2, 0, 0, 2, 1]
    constant_value: {values: 1.5}

- name: modes
  op: Pad
  tags: [quick]
  sweep: {mode: [reflect, edge]}
  inputs: {data: {shape: [2, 3, 10, 7]}, pads: [0, 0, 2, 1, 0, 0, 1, 3]}
  attrs: {mode: $mode}

- name: slice
  op: Slice
  tags: [quick]
  sweep:
    type: [float32, bfloat16]
    range: [{id: forwards, from: 2, to: 19, step: 1}, {id: backwards, from: 20, to: 1, step: -2}]
  inputs:
    data: {shape: [4, 6, 23], dtype: $type}
    starts: [$from]
    ends: [$to]
    axes: [2]
    steps: [$step]

- name: transpose
  op: Transpose
  sweep: {type: [float32, float16], shape: [[2, 6, 6, 6], [1, 5, 9, 17]]}
  inputs: [{shape: $shape, dtype: $type}]
  attrs: {perm: [0, 2, 3, 1]}

- name: concat
  op: Concat
  sweep: {type: [float32, float16]}
  inputs: [{shape: [2, 3, 5, 7], dtype: $type}, {shape: [2, 6, 5, 7]}]
  attrs: {axis: 1}

- name: shuffle
  op: DepthToSpace
  tags: [quick]
  sweep: {mode: [DCR, CRD]}
  inputs: [{shape: [1, 12, 5, 6]}]
  attrs: {blocksize: 2, mode: $mode}
