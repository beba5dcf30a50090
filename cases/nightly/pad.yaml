- name: modes
  op: Pad
  sweep:
    type: [float32, float16, int8]
    mode: [constant, reflect, edge, wrap]
    form:
      - {id: image, pads: [0, 0, 1, 2, 0, 0, 3, 1]}
      - {id: channels, pads: [0, 2, 0, 0, 0, 1, 0, 0]}
      - {id: every_axis, pads: [1, 1, 0, 3, 1, 0, 2, 1]}
      - {id: crop_and_pad, pads: [0, 0, -1, 2, 0, 0, -2, 1]}
  inputs: {data: {shape: [2, 3, 6, 7], dtype: $type}, pads: $pads}
  attrs: {mode: $mode}

- name: value
  op: Pad
  tags: [edges]
  sweep: {type: [float32, float16, bfloat16, uint8, int64], W: [1, 15, 32]}
  inputs:
    data: {shape: [1, 3, 4, $W], dtype: $type}
    pads: [0, 0, 1, 1, 0, 0, 0, 2]
    constant_value: {shape: [], const: true}

- name: opset11
  op: Pad
  opset: 11
  sweep: {mode: [constant, reflect, edge], type: [float32, int32]}
  inputs: {data: {shape: [3, 9], dtype: $type}, pads: [1, 2, 2, 0]}
  attrs: {mode: $mode}

- name: axes
  op: Pad
  sweep: {mode: [constant, reflect], axes: [[1, 2], [-1, 0]], index: [int32, int64]}
  inputs: {data: {shape: [4, 5, 6]}, pads: [1, 2, 3, 0], axes: {values: $axes, dtype: $index}}
  attrs: {mode: $mode}

- name: wider_than_input
  op: Pad
  sweep: {mode: [constant, reflect, edge, wrap], pads: [[0, 7, 0, 0], [0, 0, 0, 7], [5, 0, 5, 0]]}
  inputs: {data: {shape: [2, 3]}, pads: $pads}
  attrs: {mode: $mode}

- name: both_signs_on_an_axis
  op: Pad
  sweep: {mode: [constant, reflect, edge], pads: [[0, -2, 0, 3], [2, 0, -1, 0]]}
  inputs: {data: {shape: [5, 9]}, pads: $pads}
  attrs: {mode: $mode}

- name: empty
  op: Pad
  sweep:
    form:
      - {id: input, shape: [2, 0], pads: [0, 1, 0, 2]}
      - {id: output, shape: [2, 3], pads: [0, -1, 0, -2]}
      - {id: batch, shape: [0, 3], pads: [0, 1, 0, 1]}
  inputs: {data: {shape: $shape}, pads: $pads, constant_value: {values: 1.5, const: true}}

- name: style_transfer
  op: Pad
  tags: [model]
  sweep: {type: [float32, float16], mode: [constant, reflect]}
  inputs: {data: {shape: [1, 32, 112, 112], dtype: $type}, pads: [0, 0, 4, 4, 0, 0, 4, 4]}
  attrs: {mode: $mode}
