- name: sample
  op: GridSample
  opset: 20
  sweep: {mode: [linear, nearest, cubic], padding: [zeros, border, reflection], align: [0, 1]}
  inputs: {X: {shape: [2, 3, 5, 8]}, grid: {shape: [2, 9, 11, 2]}}
  attrs: {mode: $mode, padding_mode: $padding, align_corners: $align}

- name: sample_ranks
  op: GridSample
  opset: 20
  sweep:
    mode: [linear, nearest, cubic]
    form:
      - {id: 1d, X: [2, 3, 9], grid: [2, 33, 1], padding: reflection, align: 1}
      - {id: 3d, X: [1, 2, 4, 5, 3], grid: [1, 3, 4, 5, 3], padding: zeros, align: 0}
      - {id: 3d_border, X: [2, 2, 3, 4, 5], grid: [2, 5, 2, 7, 3], padding: border, align: 1}
      - {id: 3d_reflection, X: [1, 2, 3, 4, 5], grid: [1, 5, 2, 7, 3], padding: reflection, align: 0}
      - {id: 4d, X: [1, 2, 3, 2, 3, 4], grid: [1, 2, 3, 2, 3, 4], padding: border, align: 0}
      - {id: one_row, X: [1, 2, 1, 4], grid: [1, 6, 7, 2], padding: reflection, align: 1}
      - {id: empty, X: [1, 2, 3, 4], grid: [1, 0, 7, 2], padding: zeros, align: 0}
  inputs: {X: {shape: $X}, grid: {shape: $grid}}
  attrs: {mode: $mode, padding_mode: $padding, align_corners: $align}

- name: sample_versions
  op: GridSample
  opset: $opset
  sweep:
    form:
      - {id: bilinear, opset: 16, mode: bilinear}
      - {id: bicubic, opset: 16, mode: bicubic}
      - {id: default16, opset: 16, mode: null}
      - {id: default22, opset: 22, mode: null}
  inputs: {X: {shape: [1, 17, 7, 6]}, grid: {shape: [1, 4, 17, 2]}}
  attrs: {mode: $mode}

- name: sample_types
  op: GridSample
  sweep:
    mode: [linear, nearest]
    types:
      - {id: float16, x: float16, grid: float16}
      - {id: bfloat16, x: bfloat16, grid: float32}
      - {id: float64, x: float64, grid: float64}
      - {id: uint8, x: uint8, grid: float32}
      - {id: int32, x: int32, grid: float32}
  inputs: {X: {shape: [1, 3, 6, 7], dtype: $x}, grid: {shape: [1, 8, 9, 2], dtype: $grid}}
  attrs: {mode: $mode}

- name: model_sample
  op: GridSample
  opset: 20
  tags: [model]
  sweep:
    layer:
      - {id: deformable_detr, X: [8, 32, 40, 40], grid: [8, 300, 4, 2]}
      - {id: flow_warp, X: [1, 3, 192, 256], grid: [1, 192, 256, 2]}
  inputs: {X: {shape: $X}, grid: {shape: $grid}}

- name: affine
  op: AffineGrid
  sweep:
    align: [0, 1]
    type: [float32, float16, float64]
    form:
      - {id: 2d, theta: [2, 2, 3], size: [2, 3, 5, 17]}
      - {id: 3d, theta: [3, 3, 4], size: [3, 1, 4, 2, 9]}
      - {id: no_batch, theta: [0, 2, 3], size: [0, 3, 4, 4]}
  inputs: {theta: {shape: $theta, dtype: $type}, size: $size}
  attrs: {align_corners: $align}

- name: affine_single_cell
  op: AffineGrid
  inputs: {theta: {shape: [2, 2, 3]}, size: [2, 1, 1, 4]}

- name: model_affine
  op: AffineGrid
  tags: [model]
  sweep: {layer: [{id: transformer_224, size: [1, 3, 224, 224]}]}
  inputs: {theta: {shape: [1, 2, 3]}, size: $size}

- name: spatial_transformer
  opset: 20
  sweep: {mode: [linear, nearest]}
  inputs:
    theta: {shape: [2, 2, 3], dtype: float32, data: {uniform: [-0.7, 0.7]}}
    size: [2, 3, 7, 9]
    X: {shape: [2, 3, 8, 8]}
  nodes:
    - {op: AffineGrid, inputs: [theta, size], outputs: [G]}
    - {op: GridSample, inputs: [X, G], outputs: [Y], attrs: {mode: $mode}}
