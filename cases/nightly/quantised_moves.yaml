# Quantised tensors that are moved, padded or resized. Most keep their scale and zero point.

- name: shapes
  op: $op
  tags: [quantised]
  sweep:
    type: [int8, uint8]
    form:
      - {id: reshape, op: Reshape, by: [0, -1, 5]}
      - {id: squeeze, op: Squeeze, by: [2]}
      - {id: unsqueeze, op: Unsqueeze, by: [0]}
      - {id: expand, op: Expand, by: [2, 17, 3, 5]}
  inputs: [{shape: [2, 17, 1, 5], dtype: $type, quant: &steps {scale: 0.05, zero_point: 37}}, $by]
  outputs: &kept [{dtype: $type, quant: *steps}]

- name: orders
  op: $op
  tags: [quantised]
  sweep:
    type: [int8, uint8]
    form:
      - {id: flatten, op: Flatten, attrs: {}}
      - {id: channels_last, op: Transpose, attrs: {perm: [0, 2, 3, 1]}}
      - {id: heads, op: Transpose, attrs: {perm: [0, 2, 1, 3]}}
      - {id: depth_to_space, op: DepthToSpace, attrs: {blocksize: 2}}
      - {id: space_to_depth, op: SpaceToDepth, attrs: {blocksize: 2}}
  inputs: [&image {shape: [2, 12, 4, 6], dtype: $type, quant: *steps}]
  attrs: $attrs
  outputs: *kept

- name: slice
  op: Slice
  tags: [quantised]
  sweep: {type: [int8, uint8, int16], steps: [[1, 1], [3, 2]]}
  inputs: [*image, [1, 0], [11, 6], [1, 3], $steps]
  outputs: *kept

- name: split
  op: Split
  tags: [quantised]
  sweep: {type: [int8, uint8]}
  inputs: [*image, [5, 7]]
  attrs: {axis: 1}
  outputs: [{dtype: $type, quant: *steps}, {dtype: $type, quant: *steps}]

- name: embedding
  op: Gather
  tags: [quantised]
  sweep: {type: [int8, uint8]}
  inputs: [{shape: [50, 33], dtype: $type, const: true, quant: *steps}, {shape: [2, 7], dtype: int64}]
  outputs: *kept

# A device that only copies the bytes fails these.
- name: requantised
  op: $op
  tags: [quantised]
  sweep: {op: [Flatten, Transpose], type: [int8, uint8]}
  inputs: [*image]
  outputs: [{dtype: $type, quant: {scale: 0.037, zero_point: 90}}]

- name: concat
  op: Concat
  tags: [quantised]
  sweep:
    type: [int8, uint8]
    axis: [0, 1, 3]
    result: [{id: same, other: *steps}, {id: own, other: auto}]
  inputs: [*image, {shape: [2, 12, 4, 6], dtype: $type, quant: $other}, *image]
  attrs: {axis: $axis}
  outputs: &chosen [{dtype: $type, quant: $other}]

# The default constant is a real 0, which is stored as the zero point.
- name: pad
  op: Pad
  tags: [quantised]
  sweep:
    type: [int8, uint8]
    form:
      - {id: zero, mode: constant, value: null}
      - {id: stored, mode: constant, value: {values: 99, dtype: $type, const: true, quant: *steps}}
      - {id: real, mode: constant, value: {values: -1.27, const: true}}
      - {id: reflect, mode: reflect, value: null}
      - {id: edge, mode: edge, value: null}
  inputs: [*image, [0, 0, 1, 2, 0, 0, 3, 1], $value]
  attrs: {mode: $mode}
  outputs: *kept

- name: resize
  op: Resize
  tags: [quantised]
  sweep:
    type: [int8, uint8]
    result: [{id: same, other: *steps}, {id: own, other: {scale: 0.037, zero_point: 90}}]
    form:
      - {id: nearest, sizes: [2, 12, 8, 12], mode: nearest, coordinates: half_pixel}
      - {id: linear, sizes: [2, 12, 8, 12], mode: linear, coordinates: half_pixel}
      - {id: uneven, sizes: [2, 12, 7, 5], mode: linear, coordinates: half_pixel}
      - {id: corners, sizes: [2, 12, 11, 13], mode: linear, coordinates: align_corners}
  inputs: [*image, null, null, $sizes]
  attrs: {mode: $mode, coordinate_transformation_mode: $coordinates}
  outputs: *chosen

- name: models
  op: Resize
  tags: [quantised, model]
  sweep:
    type: [int8, uint8]
    layer:
      - {id: pyramid, shape: [1, 128, 20, 20], scales: [1, 1, 2, 2], mode: nearest}
      - {id: deeplab, shape: [1, 21, 33, 33], scales: [1, 1, 4, 4], mode: linear}
  inputs: [{shape: $shape, dtype: $type, quant: *steps}, null, $scales]
  attrs: {mode: $mode}
  outputs: *kept
