- name: nearest
  op: Resize
  sweep:
    transform: [half_pixel, asymmetric, align_corners]
    rounding: [round_prefer_floor, round_prefer_ceil, floor, ceil]
    # Doubling and halving put coordinates exactly on ties.
    sizes: [[1, 3, 12, 20], [1, 3, 3, 5], [1, 3, 11, 7]]
  inputs: {X: {shape: [1, 3, 6, 10]}, sizes: $sizes}
  attrs: {coordinate_transformation_mode: $transform, nearest_mode: $rounding}

- name: transforms
  op: Resize
  sweep:
    mode: [linear, cubic]
    transform: [half_pixel, half_pixel_symmetric, pytorch_half_pixel, asymmetric, align_corners]
    scales: [[1, 1, 2, 2], [1, 1, 0.5, 0.25], [1, 1, 1.5, 0.75]]
  inputs: {X: {shape: [2, 3, 6, 12]}, scales: $scales}
  attrs: {mode: $mode, coordinate_transformation_mode: $transform}

- name: channel_edges
  op: Resize
  tags: [edges]
  sweep: {mode: [nearest, linear], type: [float32, float16, bfloat16, uint8], C: [1, 16, 17]}
  inputs: {X: {shape: [1, $C, 5, 7], dtype: $type}, sizes: [1, $C, 10, 17]}
  attrs: {mode: $mode}

- name: integers
  op: Resize
  sweep:
    mode: [nearest, linear]
    type: [int8, uint8, int32]
    layout: [{id: nchw, sizes: [1, 5, 13, 9]}, {id: nhwc, sizes: [1, 11, 9, 6]}]
  inputs: {X: {shape: [1, 5, 7, 6], dtype: $type}, sizes: $sizes}
  attrs: {mode: $mode}

# The scale may be the given one or output over input. These lengths are nearly whole, so that the
# two readings leave a narrow range.
- name: fractional_length
  op: Resize
  sweep: {mode: [nearest, linear], transform: [half_pixel, align_corners], scale: [0.43, 2.29]}
  inputs: {X: {shape: [1, 2, 7, 14]}, scales: [1, 1, $scale, $scale]}
  attrs: {mode: $mode, coordinate_transformation_mode: $transform}

- name: symmetric
  op: Resize
  sweep: {mode: [nearest, linear], scale: [0.6, 1.05, 2.3]}
  inputs: {X: {shape: [1, 2, 7, 9]}, scales: [1, 1, $scale, $scale]}
  attrs: {mode: $mode, coordinate_transformation_mode: half_pixel_symmetric}

- name: single_cell
  op: Resize
  sweep:
    mode: [nearest, linear, cubic]
    transform: [half_pixel, pytorch_half_pixel]
    form: [{id: from, shape: [1, 3, 1, 1], sizes: [1, 3, 4, 5]}, {id: to, shape: [1, 3, 4, 5], sizes: [1, 3, 1, 1]}]
  inputs: {X: {shape: $shape}, sizes: $sizes}
  attrs: {mode: $mode, coordinate_transformation_mode: $transform}

- name: cubic
  op: Resize
  sweep: {type: [float32, float16], a: [-0.5, -0.75], exclude: [0, 1]}
  inputs: {X: {shape: [1, 2, 7, 9], dtype: $type}, sizes: [1, 2, 16, 5]}
  attrs: {mode: cubic, cubic_coeff_a: $a, exclude_outside: $exclude}

- name: antialias
  op: Resize
  sweep: {mode: [linear, cubic], exclude: [0, 1], sizes: [[1, 2, 8, 5], [1, 2, 7, 31], [1, 2, 16, 9]]}
  inputs: {X: {shape: [1, 2, 16, 20]}, sizes: $sizes}
  attrs: {mode: $mode, antialias: 1, exclude_outside: $exclude}

- name: antialias_transforms
  op: Resize
  sweep: {transform: [asymmetric, align_corners, pytorch_half_pixel], type: [float32, uint8]}
  inputs: {X: {shape: [1, 2, 16, 20], dtype: $type}, sizes: [1, 2, 6, 9]}
  attrs: {mode: linear, antialias: 1, coordinate_transformation_mode: $transform}

- name: crop
  op: Resize
  sweep:
    mode: [nearest, linear, cubic]
    region:
      - {id: inside, roi: [0, 0, 0.25, 0.1, 1, 1, 0.75, 0.8]}
      - {id: beyond, roi: [0, 0, -0.25, 0.4, 1, 1, 0.75, 1.3]}
      - {id: flipped, roi: [0, 0, 0.75, 1, 1, 1, 0.25, 0]}
    size: [{id: other, sizes: [1, 2, 5, 11]}, {id: same, sizes: [1, 2, 9, 8]}]
  inputs: {X: {shape: [1, 2, 9, 8]}, roi: $roi, sizes: $sizes}
  attrs: {mode: $mode, coordinate_transformation_mode: tf_crop_and_resize, extrapolation_value: 10}

- name: crop_keeps_height
  op: Resize
  sweep: {mode: [nearest, linear]}
  inputs: {X: {shape: [1, 2, 9, 8]}, roi: [0, 0, 0.25, 0.1, 1, 1, 0.75, 0.8], sizes: [1, 2, 9, 11]}
  attrs: {mode: $mode, coordinate_transformation_mode: tf_crop_and_resize}

- name: axes_with_sizes
  op: Resize
  sweep: {policy: [stretch, not_larger, not_smaller], axes: [[2, 3], [3, 2], [-2, -1]]}
  inputs: {X: {shape: [1, 2, 6, 12]}, sizes: [9, 8]}
  attrs: {mode: linear, axes: $axes, keep_aspect_ratio_policy: $policy}

- name: axes_with_scales
  op: Resize
  sweep: {axes: [[3, 2], [-2, -1]]}
  inputs: {X: {shape: [1, 2, 6, 12]}, scales: [2, 0.5]}
  attrs: {axes: $axes}

- name: ranks
  op: Resize
  sweep:
    mode: [nearest, linear]
    form:
      - {id: 1d, shape: [2, 3, 9], sizes: [2, 3, 20]}
      - {id: matrix, shape: [5, 9], sizes: [8, 4]}
      - {id: 3d, shape: [1, 2, 3, 4, 5], sizes: [1, 2, 6, 3, 8]}
      - {id: empty_batch, shape: [0, 2, 3, 4], sizes: [0, 2, 6, 8]}
  inputs: {X: {shape: $shape}, sizes: $sizes}
  attrs: {mode: $mode}

- name: opset11
  op: Resize
  opset: 11
  sweep:
    form:
      - {id: upsample, mode: nearest, transform: asymmetric}
      - {id: tensorflow, mode: nearest, transform: tf_half_pixel_for_nn}
      - {id: bilinear, mode: linear, transform: half_pixel}
    scale: [0.5, 3]
  inputs: {X: {shape: [1, 3, 6, 8]}, roi: [], scales: [1, 1, $scale, $scale]}
  attrs: {mode: $mode, coordinate_transformation_mode: $transform, nearest_mode: floor}

- name: model
  op: Resize
  opset: 13
  tags: [model]
  sweep:
    type: [float32, float16]
    layer:
      - {id: yolo_neck, shape: [1, 128, 40, 40], sizes: [1, 128, 80, 80], mode: nearest, transform: asymmetric}
      - {id: deeplab_head, shape: [1, 21, 33, 33], sizes: [1, 21, 257, 257], mode: linear, transform: align_corners}
      - {id: camera_frame, shape: [1, 3, 480, 640], sizes: [1, 3, 224, 224], mode: linear, transform: half_pixel}
  inputs: {X: {shape: $shape, dtype: $type}, sizes: $sizes}
  attrs: {mode: $mode, coordinate_transformation_mode: $transform, nearest_mode: floor}

- name: upsample
  op: Upsample
  opset: 9
  sweep:
    type: [float32, float16, uint8]
    mode: [nearest, linear]
    scales: [[1, 1, 2, 2], [1, 1, 1, 3], [1, 1, 1.5, 2.3]]
  inputs: {X: {shape: [2, 3, 6, 9], dtype: $type}, scales: $scales}
  attrs: {mode: $mode}

- name: upsample_ranks
  op: Upsample
  opset: 9
  sweep:
    form:
      - {id: line, shape: [17], scales: [4]}
      - {id: volume, shape: [1, 2, 3, 4, 5], scales: [1, 2, 2, 3, 1]}
      - {id: empty, shape: [0, 2, 3, 3], scales: [1, 1, 2, 2]}
  inputs: {X: {shape: $shape}, scales: $scales}
