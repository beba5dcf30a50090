- name: align
  op: RoiAlign
  opset: 16
  sweep: {mode: [avg, max], shift: [half_pixel, output_half_pixel], ratio: [0, 1, 2], scale: [1.0, 0.3]}
  inputs: {X: {shape: [2, 3, 12, 17]}, rois: {shape: [9, 4]}, batch_indices: {shape: [9]}}
  attrs:
    {mode: $mode, coordinate_transformation_mode: $shift, sampling_ratio: $ratio, spatial_scale: $scale,
     output_height: 2, output_width: 3}

- name: align_types
  op: RoiAlign
  opset: $opset
  sweep: {opset: [11, 16, 22], type: [float32, float16, float64], regions: [0, 5]}
  inputs: {X: {shape: [1, 17, 7, 6], dtype: $type}, rois: {shape: [$regions, 4]}, batch_indices: {shape: [$regions]}}

- name: model_align
  op: RoiAlign
  opset: 16
  tags: [model]
  sweep: {layer: [{id: mask_rcnn_box, size: 7, regions: 16}, {id: mask_rcnn_mask, size: 14, regions: 4}]}
  inputs: {X: {shape: [1, 256, 25, 34]}, rois: {shape: [$regions, 4]}, batch_indices: {shape: [$regions]}}
  attrs: {output_height: $size, output_width: $size, sampling_ratio: 2, spatial_scale: 0.03125}

- name: pool
  op: MaxRoiPool
  opset: 11
  sweep: {pooled: [[1, 1], [2, 4], [3, 7]], scale: [1.0, 0.0625, 0.3], regions: [0, 9]}
  inputs: {X: {shape: [2, 3, 12, 17]}, rois: {shape: [$regions, 5]}}
  attrs: {pooled_shape: $pooled, spatial_scale: $scale}

- name: pool_of_minus_infinity
  op: MaxRoiPool
  opset: 11
  inputs: {X: {values: [[[[-.inf, -.inf, 1, 2]]]]}, rois: {values: [[0, 0, 0, 3, 0]]}}
  attrs: {pooled_shape: [1, 2]}

- name: pool_types
  op: MaxRoiPool
  sweep: {type: [float32, float16, bfloat16, float64]}
  inputs: {X: {shape: [3, 17, 9, 8], dtype: $type}, rois: {shape: [5, 5]}}
  attrs: {pooled_shape: [2, 2]}

- name: model_pool
  op: MaxRoiPool
  opset: 11
  tags: [model]
  sweep: {layer: [{id: fast_rcnn, X: [1, 256, 38, 50]}]}
  inputs: {X: {shape: $X}, rois: {shape: [16, 5]}}
  attrs: {pooled_shape: [6, 6], spatial_scale: 0.0625}

- name: suppress
  op: NonMaxSuppression
  sweep: {centred: [0, 1], most: [1, 4, 100], iou: [0.0, 0.25, 0.6], score: [null, 0.4]}
  inputs:
    boxes: {shape: [2, 33, 4]}
    scores: {shape: [2, 3, 33]}
    max_output_boxes_per_class: [$most]
    iou_threshold: [$iou]
    score_threshold: $score
  attrs: {center_point_box: $centred}

- name: suppress_nothing
  op: NonMaxSuppression
  sweep:
    form:
      - {id: no_limit, N: 1, C: 2, B: 5, most: null}
      - {id: zero_limit, N: 1, C: 2, B: 5, most: 0}
      - {id: no_batch, N: 0, C: 2, B: 5, most: 3}
      - {id: no_class, N: 1, C: 0, B: 5, most: 3}
      - {id: no_box, N: 1, C: 2, B: 0, most: 3}
  inputs: {boxes: {shape: [$N, $B, 4]}, scores: {shape: [$N, $C, $B]}, max_output_boxes_per_class: $most}

- name: suppress_score_at_threshold
  op: NonMaxSuppression
  inputs:
    boxes: {values: [[[0, 0, 1, 1], [2, 2, 3, 3], [4, 4, 5, 5]]]}
    scores: {values: [[[0.25, 0.5, 0.75]]]}
    max_output_boxes_per_class: [3]
    iou_threshold: [0.5]
    score_threshold: [0.5]

- name: model_suppress
  op: NonMaxSuppression
  tags: [model]
  sweep: {layer: [{id: yolo, B: 8400, C: 8}, {id: ssd, B: 1917, C: 21}]}
  inputs:
    boxes: {shape: [1, $B, 4]}
    scores: {shape: [1, $C, $B]}
    max_output_boxes_per_class: [100]
    iou_threshold: [0.5]
    score_threshold: [0.25]
