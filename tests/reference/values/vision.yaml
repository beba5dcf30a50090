# Answers worked out from the specification, at corners where implementations disagree.

# The coordinates are 0.5, 1.5 and 2.5.
- name: nearest_ties_go_to_even
  op: GridSample
  inputs: {X: {values: [[[10, 20, 30, 40]]]}, grid: {values: [[[-0.5], [0], [0.5]]]}}
  attrs: {mode: nearest}
  outputs: [{expected: {values: [10, 30, 30]}}]

# The coordinates are -5.5, which reflects to 4.5 and then to 2.5, and -0.25.
- name: beyond_the_border
  op: GridSample
  sweep:
    padding:
      - {id: zeros, mode: zeros, y: [0, 7.5]}
      - {id: border, mode: border, y: [10, 10]}
      - {id: reflection, mode: reflection, y: [35, 10]}
  inputs: {X: {values: [[[10, 20, 30, 40]]]}, grid: {values: [[[-3.5], [-0.875]]]}}
  attrs: {padding_mode: $mode}
  outputs: [{expected: {values: $y}}]

- name: integers_are_truncated_last
  op: GridSample
  inputs: {X: {values: [[[-1, -2, 9]]], dtype: int8}, grid: {values: [[[-0.25], [0.5]]]}}
  attrs: {align_corners: 1}
  outputs: [{expected: {values: [-1, 3]}}]

- name: affine_lists_x_first
  op: AffineGrid
  inputs: {theta: {values: [[[2, 0, 1], [0, 4, 8]]]}, size: [1, 1, 1, 2]}
  outputs: [{expected: {values: [0, 8, 2, 8]}}]

# The samples are at 0.5 and 1.5, between the cells.
- name: align_pools_interpolated_samples
  op: RoiAlign
  sweep: {pool: [{id: avg, mode: avg, y: [8]}, {id: max, mode: max, y: [10]}]}
  inputs: {X: {values: [[[[4, 8, 12]]]]}, rois: {values: [[0.5, 0, 2.5, 1]]}, batch_indices: {values: [0]}}
  attrs: {mode: $mode}
  outputs: [{expected: {values: $y}}]

# Three cells make two bins, which share the middle one.
- name: bins_overlap
  op: MaxRoiPool
  inputs: {X: {values: [[[[9, 1, 5, 2, 9]]]]}, rois: {values: [[0, 2, 0, 6, 0]]}}
  attrs: {pooled_shape: [1, 2], spatial_scale: 0.5}
  outputs: [{expected: {values: [5, 5]}}]

# The second box has an overlap of exactly 1/2 and a score of exactly the threshold.
- name: thresholds_are_strict
  op: NonMaxSuppression
  inputs:
    boxes: {values: [[[0, 0, 1, 1], [2, 1, 0, 0], [0, 0, 1.5, 1]]]}
    scores: {values: [[[0.5, 0.9, 0.7]]]}
    max_output_boxes_per_class: [3]
    iou_threshold: [0.5]
    score_threshold: [0.5]
  outputs: [{expected: {values: [0, 0, 1, 0, 0, 0]}}]

# The taps read at -0.5 and 1.25, and then at 2 and 3.
- name: deformed_samples_fade_at_the_edge
  op: DeformConv
  inputs:
    X: {values: [[[4, 8, 16]]]}
    W: {values: [[[1, 100]]]}
    offset: {values: [[[-0.5, 1], [0.25, 1]]]}
    mask: {values: [[[1, 0.5], [2, 1]]]}
  outputs: [{expected: {values: [2002, 8]}}]

- name: blocks_add_up_and_padding_is_dropped
  op: Col2Im
  inputs: {input: {values: [[[1, 2, 3], [10, 20, 30]]], dtype: int32}, image_shape: [1, 3], block_shape: [1, 2]}
  attrs: {pads: [0, 1, 0, 0]}
  outputs: [{expected: {values: [12, 23, 30]}}]

- name: strides_count_in_three_dimensions
  op: Col2Im
  inputs: {input: {values: [[[1, 2], [3, 4]]]}, image_shape: [1, 1, 4], block_shape: [1, 1, 2]}
  attrs: {strides: [1, 1, 2]}
  outputs: [{expected: {values: [1, 3, 2, 4]}}]

- name: indices_count_through_the_output
  op: MaxUnpool
  inputs: {X: {values: [[[7], [9]]]}, I: {values: [[[1], [4]]]}, output_shape: [1, 2, 3]}
  attrs: {kernel_shape: [2], strides: [2]}
  outputs: [{expected: {values: [0, 7, 0, 0, 9, 0]}}]

- name: odd_norms_take_magnitudes
  op: LpPool
  inputs: {X: {values: [[[-3, 4, -5, 0, 0, 0, -2]]]}}
  attrs: {p: 3, kernel_shape: [3], strides: [3], pads: [0, 2]}
  outputs: [{expected: {values: [6, 0, 2]}}]

# The imaginary parts of the first and the middle bin do not count.
- name: real_inverse
  op: DFT
  inputs: {input: {values: [[[10, 7], [-2, 2], [-2, 7]]]}}
  attrs: {inverse: 1, onesided: 1}
  outputs: [{expected: {values: [1, 2, 3, 4]}}]

- name: frames_of_a_complex_signal
  op: STFT
  inputs: {signal: {values: [[[1, 2], [3, 4], [5, 6]]]}, frame_step: 1, window: {values: [1, 10]}}
  attrs: {onesided: 0}
  outputs: [{expected: {values: [31, 42, -29, -38, 53, 64, -47, -56]}}]

- name: hamming_starts_at_two_23rds
  op: HammingWindow
  sweep: {kind: [{id: periodic, flag: 1, size: 2, y: [0.08695652, 1]}, {id: symmetric, flag: 0, size: 3, y: [0.08695652, 1, 0.08695652]}]}
  inputs: {size: $size}
  attrs: {periodic: $flag}
  outputs: [{expected: {values: $y}}]

# 1 + hertz / 700 goes from 1 to 8, so the corners are at 0, 700 and 2100 Hz: bins 0, 1 and 3.
- name: one_mel_band
  op: MelWeightMatrix
  inputs: {num_mel_bins: 1, dft_length: 14, sample_rate: 10000, lower_edge_hertz: 0, upper_edge_hertz: 4900}
  outputs: [{expected: {values: [0, 1, 0.5, 0, 0, 0, 0, 0]}}]
