- name: types
  op: QuantizeLinear
  opset: 25
  sweep:
    from: [float32, float16]
    to: [int8, uint8, int16, uint16, int4, uint4, int2, uint2, float8_e4m3fn, float8_e4m3fnuz,
         float8_e5m2, float8_e5m2fnuz, float4_e2m1]
  inputs:
    x: {shape: [3, 67], dtype: $from}
    y_scale: {shape: [], dtype: $from, const: true}
    y_zero_point: {shape: [], dtype: $to, const: true}

- name: versions
  op: QuantizeLinear
  opset: $opset
  sweep: {opset: [11, 13, 19, 21], from: [float32, int32]}
  where: [from == float32 || opset < 19]
  inputs: {x: {shape: [3, 67], dtype: $from}, y_scale: {shape: [], dtype: float32}}

- name: granularity
  op: QuantizeLinear
  opset: 21
  sweep:
    to: [int8, uint4, float8_e4m3fn]
    by: &granularities
      - {id: first_axis, axis: 0, block: null, scales: [3]}
      - {id: default_axis, axis: null, block: null, scales: [10]}
      - {id: last_axis, axis: -1, block: null, scales: [17]}
      - {id: inner_blocks, axis: 1, block: 4, scales: [3, 3, 17]}
      - {id: last_blocks, axis: -1, block: 8, scales: [3, 10, 3]}
      - {id: one_block, axis: 0, block: 5, scales: [1, 10, 17]}
  inputs: {x: {shape: [3, 10, 17]}, y_scale: {shape: $scales}, y_zero_point: {shape: $scales, dtype: $to}}
  attrs: {axis: $axis, block_size: $block}

- name: precision
  op: QuantizeLinear
  opset: 24
  sweep:
    way:
      - {id: wider, from: float16, scale: float16, precision: float32}
      - {id: narrower, from: float32, scale: float32, precision: float16}
      - {id: of_scale, from: float32, scale: bfloat16, precision: null}
      - {id: e8m0, from: bfloat16, scale: float8_e8m0, precision: null}
      - {id: int32, from: int32, scale: int32, precision: null}
  inputs: {x: {shape: [3, 67], dtype: $from}, y_scale: {shape: [], dtype: $scale}}
  attrs: {output_dtype: int8, precision: $precision}

- name: no_saturation
  op: QuantizeLinear
  opset: 21
  sweep: {to: [float8_e4m3fn, float8_e4m3fnuz, float8_e5m2, float8_e5m2fnuz]}
  inputs: {x: {shape: [3, 67]}, y_scale: {shape: []}, y_zero_point: {shape: [], dtype: $to}}
  attrs: {saturate: 0}

# With an odd zero point, adding it before the rounding sends every tie the wrong way.
- name: ties
  op: QuantizeLinear
  sweep: {to: [uint8, int8, int16], zero: [0, 127]}
  inputs:
    x: {shape: [3, 67]}
    y_scale: {values: 2, const: true}
    y_zero_point: {values: $zero, dtype: $to, const: true}

- name: tails
  op: QuantizeLinear
  tags: [edges]
  sweep: {to: [uint8, int4], shape: [[], [2, 0], [7], [17], [1025]]}
  inputs: {x: {shape: $shape}, y_scale: {shape: []}, y_zero_point: {shape: [], dtype: $to}}

- name: activations
  op: QuantizeLinear
  tags: [model]
  sweep: {layer: [{id: image, shape: [1, 3, 224, 224]}, {id: tokens, shape: [1, 128, 768]}]}
  inputs:
    x: {shape: $shape}
    y_scale: {shape: [], const: true}
    y_zero_point: {shape: [], dtype: uint8, const: true}

- name: back_types
  op: DequantizeLinear
  opset: 25
  sweep:
    from: [int8, uint8, int16, uint16, int32, int4, uint4, int2, uint2, float8_e4m3fn,
           float8_e4m3fnuz, float8_e5m2, float8_e5m2fnuz, float4_e2m1]
    to: [float32, float16]
  inputs:
    x: {shape: [3, 67], dtype: $from}
    x_scale: {shape: [], dtype: $to, const: true}
    x_zero_point: {shape: [], dtype: $from, const: true}

- name: back_versions
  op: DequantizeLinear
  opset: $opset
  sweep: {opset: [11, 13, 19], from: [uint8, int32]}
  inputs: {x: {shape: [3, 67], dtype: $from}, x_scale: {shape: []}}

- name: back_granularity
  op: DequantizeLinear
  opset: 21
  sweep: {from: [uint8, int4], by: *granularities}
  inputs:
    x: {shape: [3, 10, 17], dtype: $from}
    x_scale: {shape: $scales}
    x_zero_point: {shape: $scales}
  attrs: {axis: $axis, block_size: $block}

- name: back_output_type
  op: DequantizeLinear
  opset: 24
  sweep: {scale: [float32, bfloat16, float8_e8m0], to: [float32, float16]}
  inputs: {x: {shape: [3, 67], dtype: int8}, x_scale: {shape: [67], dtype: $scale}}
  attrs: {output_dtype: $to}

- name: back_tails
  op: DequantizeLinear
  tags: [edges]
  sweep: {from: [int8, uint4], shape: [[], [2, 0], [17], [1025]]}
  inputs: {x: {shape: $shape, dtype: $from}, x_scale: {shape: []}, x_zero_point: {shape: []}}

- name: back_weights
  op: DequantizeLinear
  tags: [model]
  sweep:
    layer:
      - {id: per_channel, type: int8, axis: 0, block: null, scales: [768]}
      - {id: four_bit_blocks, type: int4, axis: 1, block: 32, scales: [768, 24]}
  inputs: {x: {shape: [768, 768], dtype: $type}, x_scale: {shape: $scales, const: true}}
  attrs: {axis: $axis, block_size: $block}

- name: dynamic
  op: DynamicQuantizeLinear
  tags: [edges]
  sweep: {shape: [[], [7], [16], [33], [3, 67], [2, 3, 5, 7], [4097]]}
  inputs: {x: {shape: $shape}}

# The range is stretched to take in 0.
- name: dynamic_ranges
  op: DynamicQuantizeLinear
  sweep:
    range:
      - {id: positive, ends: [1, 5]}
      - {id: negative, ends: [-5, -1]}
      - {id: tiny, ends: [-1.0e-20, 3.0e-20]}
      - {id: huge, ends: [-3.0e+30, 1.0e+30]}
    length: [5, 201]
  inputs: {x: {shape: [$length], data: {uniform: $ends}}}

- name: dynamic_activations
  op: DynamicQuantizeLinear
  tags: [model]
  sweep: {layer: [{id: tokens, shape: [1, 128, 768]}]}
  inputs: {x: {shape: $shape}}
