# Which cell an op reads or writes, in cases that released runtimes get wrong.

- name: resize_along_a_negative_axis
  op: Resize
  sweep: {by: [{id: sizes, sizes: [4], scales: null}, {id: scales, sizes: null, scales: [2]}]}
  inputs: {X: {values: [[3], [8]]}, scales: $scales, sizes: $sizes}
  attrs: {axes: [-2]}
  outputs: [{expected: {values: [[3], [3], [8], [8]]}}]

# The second coordinate is exactly 3.5, though the scale 2/7 has no float32.
- name: resize_at_a_tie
  op: Resize
  sweep: {tie: [{id: up, mode: round_prefer_ceil, y: 40}, {id: down, mode: round_prefer_floor, y: 30}]}
  inputs: {X: {values: [0, 10, 20, 30, 40, 50, 60]}, sizes: [2]}
  attrs: {coordinate_transformation_mode: asymmetric, nearest_mode: $mode}
  outputs: [{expected: {values: [0, $y]}}]

- name: resize_of_constant_bytes
  op: Resize
  inputs: {X: {values: [201, 201, 201], dtype: uint8}, sizes: [7]}
  attrs: {mode: linear}
  outputs: [{expected: {values: [201, 201, 201, 201, 201, 201, 201]}}]

# The text has the scale be output over input, which is 1. ONNX's tests use the given one.
- name: resize_by_either_scale
  op: Resize
  sweep: {scale: [{id: given, y: [5, 9, 13]}, {id: of_lengths, y: [5, 10, 15]}]}
  inputs: {X: {values: [5, 10, 15]}, scales: [1.25]}
  attrs: {mode: linear, coordinate_transformation_mode: asymmetric}
  outputs: [{expected: {values: $y}}]

# The output's length is 2 by the text, and 2.5 in ONNX's tests.
- name: resize_to_either_length
  op: Resize
  sweep: {length: [{id: whole, y: [10, 13]}, {id: fractional, y: [10, 12]}]}
  inputs: {X: {values: [10, 11, 12, 13]}, scales: [0.625]}
  attrs: {mode: linear, coordinate_transformation_mode: align_corners}
  outputs: [{expected: {values: $y}}]

- name: pad_wraps_more_than_once
  op: Pad
  inputs: {data: {values: [1, 2, 3]}, pads: [4, 5]}
  attrs: {mode: wrap}
  outputs: [{expected: {values: [3, 1, 2, 3, 1, 2, 3, 1, 2, 3, 1, 2]}}]

- name: pad_crops_a_whole_axis
  op: Pad
  inputs: {data: {values: [[1, 2, 3]]}, pads: [0, 2, 0, -3], constant_value: {values: 9}}
  outputs: [{expected: {values: [[9, 9]]}}]

# Going backward, the start is clamped to 0 and the end to -1. NumPy clamps both to -1.
- name: slice_from_before_the_first_cell
  op: Slice
  inputs: {data: {values: [4, 5, 6]}, starts: [-7], ends: [-20], axes: [0], steps: [-1]}
  outputs: [{expected: {values: [4]}}]

- name: scatter_of_a_scalar
  op: ScatterND
  inputs: {data: {values: [1, 2, 3]}, indices: {values: [1]}, updates: {values: 7}}
  outputs: [{expected: {values: [1, 7, 3]}}]

# The rows of the last operand add up to 3 and 7.
- name: einsum_with_a_label_in_one_operand
  op: Einsum
  inputs: [{values: [1, 10]}, {values: [[1, 2], [3, 4]]}, {values: [[1, 2], [3, 4]]}]
  attrs: {equation: "i,ij,jk->j"}
  outputs: [{expected: {values: [93, 294]}}]
