- name: constant
  op: Constant
  opset: 25
  sweep:
    type: [float32, float16, bfloat16, float64, int8, uint16, int64, bool, float8_e4m3fn, int4, uint2]
    form: [{id: scalar, shape: [], values: 1}, {id: matrix, shape: [2, 3], values: [1, 0, 0, 1, 1, 0]}]
  attrs: {value: {shape: $shape, dtype: $type, values: $values}}

- name: constant_versions
  op: Constant
  opset: $opset
  sweep: {opset: [11, 12, 13, 19, 21, 23, 24]}
  attrs: {value: [[0.1, -.inf, .nan], [1.0e-42, 3.0e+38, -7]]}

- name: constant_sparse
  op: Constant
  sweep: {type: [float32, int64]}
  attrs: {sparse_value: {dtype: $type, values: [[0, 0, 5], [-3, 0, 0]]}}

- {name: constant_float, op: Constant, attrs: {value_float: -0.1}}
- {name: constant_floats, op: Constant, attrs: {value_floats: [0.1, -2, 1.0e+30]}}
- {name: constant_int, op: Constant, attrs: {value_int: 9007199254740993}}
- {name: constant_ints, op: Constant, attrs: {value_ints: [-9223372036854775808, 0, 4294967297]}}

- name: zeros
  op: ConstantOfShape
  opset: $opset
  sweep: {opset: [11, 20, 25], shape: [[], [0], [3, 0, 2], [2, 17, 3]]}
  inputs: {input: $shape}

- name: filled
  op: ConstantOfShape
  opset: 25
  tags: [edges]
  sweep:
    n: [1, 33]
    fill:
      - {id: float32, type: float32, value: -0.1}
      - {id: lowest, type: float32, value: -.inf}
      - {id: float16, type: float16, value: 0.333}
      - {id: bfloat16, type: bfloat16, value: 3}
      - {id: float64, type: float64, value: 0.1}
      - {id: int8, type: int8, value: -128}
      - {id: int64, type: int64, value: 9007199254740993}
      - {id: bool, type: bool, value: 1}
      - {id: float8, type: float8_e5m2, value: -1.5}
      - {id: int4, type: int4, value: -3}
  inputs: {input: [3, $n]}
  attrs: {value: {shape: [1], dtype: $type, values: [$value]}}

- name: measure
  op: $op
  opset: $opset
  sweep: {op: [Shape, Size], opset: [11, 19, 25], shape: [[], [7], [3, 0, 2], [2, 1, 17, 5]]}
  inputs: {data: {shape: $shape}}

- name: measure_types
  op: $op
  opset: 25
  sweep: {op: [Shape, Size], type: [float16, int64, bool, float8_e4m3fn, uint4]}
  inputs: {data: {shape: [3, 5], dtype: $type}}

- name: shape_part
  op: Shape
  sweep: {start: [null, 1, -1, -9, 9], end: [null, 2, -1, 9]}
  inputs: {data: {shape: [2, 3, 4, 5]}}
  attrs: {start: $start, end: $end}

- name: range
  op: Range
  sweep:
    type: [float32, float64, int16, int32, int64]
    form:
      - {id: up, start: 0, limit: 33, delta: 1}
      - {id: uneven, start: -5, limit: 12, delta: 3}
      - {id: down, start: 10, limit: -7, delta: -4}
      - {id: single, start: 3, limit: 4, delta: 100}
      - {id: nothing, start: 3, limit: 3, delta: 1}
      - {id: wrong_way, start: 3, limit: 9, delta: -2}
  inputs: {start: {values: $start, dtype: $type}, limit: $limit, delta: $delta}

- name: range_of_fractions
  op: Range
  sweep:
    type: [float32, float64]
    form:
      - {id: tenths, start: 0, limit: 99.95, delta: 0.1}
      - {id: through_zero, start: 2.1, limit: -2, delta: -0.3}
      - {id: quarters, start: 0.5, limit: 9, delta: 0.25}
  inputs: {start: {values: $start, dtype: $type}, limit: $limit, delta: $delta}

- name: range_of_large_integers
  op: Range
  sweep:
    form:
      - {id: past_32_bits, start: 4294967290, limit: 4294967300, delta: 3}
      - {id: past_53_bits, start: 9007199254740993, limit: 9007199254741000, delta: 1}
  inputs: {start: {values: $start, dtype: int64}, limit: $limit, delta: $delta}

- name: positions
  op: Range
  tags: [model]
  sweep: {type: [float32, int64], layer: [{id: long_context, limit: 131072}]}
  inputs: {start: {values: 0, dtype: $type}, limit: {values: $limit, const: false}, delta: 1}
