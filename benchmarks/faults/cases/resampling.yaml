- name: up
  op: Resize
  tags: [quick]
  sweep: {mode: [nearest, linear, cubic]}
  inputs: {X: {shape: [1, 3, 7, 9]}, sizes: [1, 3, 16, 20]}
  attrs: {mode: $mode}

- name: sizes
  op: Resize
  sweep:
    mode: [linear, cubic]
    type: [float32, float16]
    size:
      - {id: double, shape: [1, 4, 10, 10], to: [1, 4, 20, 20], how: half_pixel}
      - {id: down, shape: [1, 2, 40, 50], to: [1, 2, 17, 23], how: half_pixel}
      - {id: corners, shape: [2, 2, 8, 8], to: [2, 2, 13, 19], how: align_corners}
  inputs: {X: {shape: $shape, dtype: $type}, sizes: $to}
  attrs: {mode: $mode, coordinate_transformation_mode: $how}

- name: grid
  op: GridSample
  tags: [quick]
  sweep:
    type: [float32, float16]
    form: [{id: zeros, padding: zeros, corners: 0}, {id: border, padding: border, corners: 1}]
  inputs: {X: {shape: [2, 3, 9, 11], dtype: $type}, grid: {shape: [2, 8, 10, 2], dtype: $type}}
  attrs: {padding_mode: $padding, align_corners: $corners}
