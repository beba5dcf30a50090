- name: conv_integer
  op: ConvInteger
  sweep:
    x: [uint8, int8]
    w: [uint8, int8]
    window: &windows
      - {id: padded, C: 5, group: null, pads: [1, 0, 2, 1], strides: null, dilations: null, auto_pad: null}
      - {id: same, C: 5, group: null, pads: null, strides: [2, 2], dilations: null, auto_pad: SAME_LOWER}
      - {id: dilated, C: 5, group: null, pads: [2, 2, 2, 2], strides: [1, 2], dilations: [2, 2], auto_pad: null}
      - {id: depthwise, C: 1, group: 5, pads: [1, 1, 1, 1], strides: null, dilations: null, auto_pad: null}
  inputs:
    x: {shape: [2, 5, 8, 9], dtype: $x}
    w: {shape: [5, $C, 3, 3], dtype: $w, const: true}
    x_zero_point: {shape: []}
    w_zero_point: {shape: []}
  attrs: &window {group: $group, pads: $pads, strides: $strides, dilations: $dilations, auto_pad: $auto_pad}

- name: conv_integer_forms
  op: ConvInteger
  sweep:
    form:
      - {id: no_zero_points, x: [1, 3, 5, 5], w: [4, 3, 2, 2], zero: null}
      - {id: per_channel, x: [1, 3, 5, 5], w: [4, 3, 2, 2], zero: {shape: [4]}}
      - {id: line, x: [1, 3, 17], w: [4, 3, 5], zero: {shape: []}}
      - {id: volume, x: [1, 3, 4, 5, 6], w: [4, 3, 2, 3, 2], zero: {shape: []}}
      - {id: no_batch, x: [0, 3, 5, 5], w: [4, 3, 2, 2], zero: {shape: []}}
  inputs: {x: {shape: $x, dtype: uint8}, w: {shape: $w, dtype: uint8}, w_zero_point: $zero}

- name: conv
  op: QLinearConv
  sweep:
    types: &types
      - {id: u8u8, left: uint8, right: uint8}
      - {id: u8s8, left: uint8, right: int8}
      - {id: s8s8, left: int8, right: int8}
    window: *windows
    scales: [[], [5]]
  inputs:
    x: {shape: [2, 5, 8, 9], dtype: $left}
    x_scale: {shape: [], const: true}
    x_zero_point: {shape: [], const: true}
    w: {shape: [5, $C, 3, 3], dtype: $right, const: true}
    w_scale: {shape: $scales, const: true}
    w_zero_point: {shape: $scales, data: {constant: 0}, const: true}
    y_scale: {shape: [], const: true}
    y_zero_point: {shape: [], dtype: $left, const: true}
    B: {shape: [5], const: true}
  attrs: *window

- name: conv_forms
  op: QLinearConv
  sweep:
    form:
      - {id: pointwise, x: [1, 17, 3, 3], w: [33, 17, 1, 1], scales: [], y: uint8}
      - {id: per_channel, x: [1, 3, 5, 5], w: [4, 3, 2, 2], scales: [4], y: uint8}
      - {id: signed_output, x: [1, 3, 5, 5], w: [4, 3, 2, 2], scales: [], y: int8}
      - {id: line, x: [1, 3, 17], w: [4, 3, 5], scales: [], y: uint8}
      - {id: volume, x: [1, 3, 4, 5, 6], w: [4, 3, 2, 3, 2], scales: [], y: uint8}
      - {id: no_batch, x: [0, 3, 5, 5], w: [4, 3, 2, 2], scales: [], y: uint8}
  inputs:
    x: {shape: $x, dtype: uint8}
    x_scale: {shape: []}
    x_zero_point: {shape: []}
    w: {shape: $w, dtype: uint8}
    w_scale: {shape: $scales}
    w_zero_point: {shape: $scales}
    y_scale: {shape: []}
    y_zero_point: {shape: [], dtype: $y}

- name: conv_layers
  op: QLinearConv
  tags: [model]
  sweep:
    layer:
      - {id: resnet, x: [1, 128, 28, 28], w: [128, 128, 3, 3], M: 128, group: 1}
      - {id: mobilenet, x: [1, 192, 28, 28], w: [192, 1, 3, 3], M: 192, group: 192}
  inputs:
    x: {shape: $x, dtype: int8}
    x_scale: {shape: [], const: true}
    x_zero_point: {shape: [], const: true}
    w: {shape: $w, dtype: int8, const: true}
    w_scale: {shape: [$M], const: true}
    w_zero_point: {shape: [$M], data: {constant: 0}, const: true}
    y_scale: {shape: [], const: true}
    y_zero_point: {shape: [], dtype: int8, const: true}
    B: {shape: [$M], const: true}
  attrs: {group: $group, pads: [1, 1, 1, 1]}

- name: matmul_integer
  op: MatMulInteger
  sweep:
    types: *types
    form: &forms
      - {id: plain, a: [5, 33], b: [33, 17], rows: [], columns: []}
      - {id: per_row, a: [5, 33], b: [33, 17], rows: [5], columns: []}
      - {id: per_column, a: [5, 33], b: [33, 17], rows: [], columns: [17]}
      - {id: batched_columns, a: [2, 5, 9], b: [2, 9, 7], rows: [], columns: [2, 1, 7]}
      - {id: batched_rows, a: [2, 5, 9], b: [9, 7], rows: [2, 5, 1], columns: [7]}
      - {id: broadcast, a: [2, 1, 5, 9], b: [3, 9, 7], rows: [], columns: []}
      - {id: vector, a: [9], b: [9, 7], rows: [], columns: [7]}
      - {id: no_depth, a: [2, 0], b: [0, 3], rows: [], columns: []}
  inputs:
    A: {shape: $a, dtype: $left}
    B: {shape: $b, dtype: $right, const: true}
    a_zero_point: {shape: $rows}
    b_zero_point: {shape: $columns}

- name: matmul_integer_tails
  op: MatMulInteger
  tags: [edges]
  sweep: {M: [0, 1, 7], K: [3, 65], N: [1, 33]}
  inputs: {A: {shape: [$M, $K], dtype: uint8}, B: {shape: [$K, $N], dtype: uint8}}

# Sums past 2^24, which a float32 accumulator would round.
- name: matmul_integer_layers
  op: MatMulInteger
  tags: [model]
  sweep: {layer: [{id: projection, a: [1, 64, 3072], b: [3072, 256]}]}
  inputs: {A: {shape: $a, dtype: uint8}, B: {shape: $b, dtype: uint8, const: true}}

- name: matmul
  op: QLinearMatMul
  opset: 13
  sweep: {types: *types, form: *forms}
  inputs:
    a: {shape: $a, dtype: $left}
    a_scale: {shape: $rows}
    a_zero_point: {shape: $rows}
    b: {shape: $b, dtype: $right, const: true}
    b_scale: {shape: $columns}
    b_zero_point: {shape: $columns}
    y_scale: {shape: []}
    y_zero_point: {shape: [], dtype: $left}

- name: matmul_types
  op: QLinearMatMul
  sweep:
    scale: [float32, float16, bfloat16]
    types:
      - {id: bytes, left: uint8, right: uint8, y: uint8}
      - {id: float8, left: float8_e4m3fn, right: float8_e5m2, y: float8_e4m3fn}
      - {id: mixed, left: int8, right: float8_e4m3fnuz, y: int8}
  inputs:
    a: {shape: [5, 33], dtype: $left}
    a_scale: {shape: [], dtype: $scale}
    a_zero_point: {shape: []}
    b: {shape: [33, 17], dtype: $right}
    b_scale: {shape: []}
    b_zero_point: {shape: []}
    y_scale: {shape: []}
    y_zero_point: {shape: [], dtype: $y}

- name: matmul_layers
  op: QLinearMatMul
  tags: [model]
  sweep: {layer: [{id: projection, a: [1, 128, 768], b: [768, 768]}]}
  inputs:
    a: {shape: $a, dtype: uint8}
    a_scale: {shape: [], const: true}
    a_zero_point: {shape: [], const: true}
    b: {shape: $b, dtype: uint8, const: true}
    b_scale: {shape: [768], const: true}
    b_zero_point: {shape: [768], const: true}
    y_scale: {shape: [], const: true}
    y_zero_point: {shape: [], dtype: uint8, const: true}
