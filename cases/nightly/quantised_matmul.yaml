# Quantised Gemm and MatMul. A scheme names the types of data and weights, and `_channel` gives the
# weights a scale for each column of the result.

- name: dense
  op: Gemm
  tags: [quantised, edges]
  sweep:
    scheme:
      - &s8 {id: s8, type: int8, weights: int8, steps: {scale: auto}}
      - &s8_rows {id: s8_channel, type: int8, weights: int8, steps: {axis: 0}}
      - &u8 {id: u8, type: uint8, weights: uint8, steps: auto}
      - {id: u8s8_channel, type: uint8, weights: int8, steps: {axis: 0}}
    size: &sizes
      - {id: 1x1x1, M: 1, K: 1, N: 1}
      - {id: 1x67x33, M: 1, K: 67, N: 33}
      - {id: 3x7x15, M: 3, K: 7, N: 15}
      - {id: 4x64x16, M: 4, K: 64, N: 16}
      - {id: 5x9x65, M: 5, K: 9, N: 65}
      - {id: 17x130x7, M: 17, K: 130, N: 7}
  inputs: &dense
    A: {shape: [$M, $K], dtype: $type, quant: auto}
    B: {shape: [$N, $K], dtype: $weights, const: true, quant: $steps}
    C: {shape: [$N], const: true, quant: bias}
  attrs: {transB: 1}
  outputs: &result {Y: {dtype: $type, quant: auto}}

- name: gemm_forms
  op: Gemm
  tags: [quantised]
  sweep:
    scheme: &columns
      - *s8
      - &s8_columns {id: s8_channel, type: int8, weights: int8, steps: {axis: -1}}
      - *u8
      - {id: u8s8_channel, type: uint8, weights: int8, steps: {axis: -1}}
    form:
      - {id: plain, A: [5, 19], attrs: {}, C: &bias {shape: [17], const: true, quant: bias}}
      - {id: transposed, A: [19, 5], attrs: {transA: 1}, C: *bias}
      - {id: scaled, A: [5, 19], attrs: {alpha: 0.75}, C: null}
  inputs:
    A: {shape: $A, dtype: $type, quant: auto}
    B: {shape: [19, 17], dtype: $weights, const: true, quant: $steps}
    C: $C
  attrs: $attrs
  outputs: *result

- name: matmul
  op: MatMul
  tags: [quantised, edges]
  sweep: {scheme: *columns, size: *sizes}
  inputs: &matmul
    A: {shape: [2, $M, $K], dtype: $type, quant: auto}
    B: {shape: [$K, $N], dtype: $weights, const: true, quant: $steps}
  outputs: *result

# As in attention, where neither side is a constant and both have a zero point.
- name: activations
  op: MatMul
  tags: [quantised]
  sweep:
    type: [int8, uint8, int16]
    form:
      - {id: heads, A: [2, 3, 9, 16], B: [2, 3, 16, 17]}
      - {id: broadcast, A: [2, 1, 5, 33], B: [3, 33, 7]}
      - {id: vector, A: [9, 33], B: [33]}
  inputs: {A: {shape: $A, dtype: $type, quant: auto}, B: {shape: $B, dtype: $type, quant: auto}}
  outputs: *result

- name: types
  op: MatMul
  tags: [quantised]
  sweep:
    form:
      - {id: s16_data, type: int16, weights: int8, Y: {dtype: int16, quant: auto}}
      - {id: s4_weights, type: int8, weights: int4, Y: {dtype: int8, quant: auto}}
      - {id: s8_to_float, type: int8, weights: int8, Y: {dtype: float32}}
      - {id: u8_to_float, type: uint8, weights: int8, Y: {dtype: float32}}
  inputs:
    A: {shape: [5, 67], dtype: $type, quant: auto}
    B: {shape: [67, 17], dtype: $weights, const: true, quant: {axis: 1}}
  outputs: {Y: $Y}

# Float data, as language models have it. The last block of 70 rows is short.
- name: weights_only
  op: MatMul
  tags: [quantised, edges]
  sweep:
    scheme:
      - {id: s8_channel, weights: int8, steps: {axis: 1}}
      - {id: s8_blocks, weights: int8, steps: {axis: 0, block_size: 32}}
      - &s4_blocks {id: s4_blocks, weights: int4, steps: {axis: 0, block_size: 32}}
      - {id: u4_blocks, weights: uint4, steps: {axis: 0, block_size: 16, zero_point: auto}}
    M: [1, 5]
    K: [70, 128]
  inputs:
    A: {shape: [$M, $K]}
    B: {shape: [$K, 17], dtype: $weights, const: true, quant: $steps}

- name: classifiers
  op: Gemm
  tags: [quantised, model]
  sweep:
    scheme: [*s8, *s8_rows, *u8]
    layer: [{id: mobilenet, M: 1, K: 1280, N: 1000}, {id: bert_pooler, M: 8, K: 768, N: 768}]
  inputs: *dense
  attrs: {transB: 1}
  outputs: *result

- name: transformers
  op: MatMul
  tags: [quantised, model]
  sweep:
    scheme: [*s8_columns, *u8]
    layer: [{id: bert_query, M: 64, K: 768, N: 768}, {id: bert_output, M: 16, K: 3072, N: 768}]
  inputs: *matmul
  outputs: *result

- name: attention
  op: MatMul
  tags: [quantised, model]
  sweep:
    type: [int8, uint8]
    layer:
      - {id: bert_scores, A: [1, 12, 128, 64], B: [1, 12, 64, 128]}
      - {id: bert_context, A: [1, 12, 128, 128], B: [1, 12, 128, 64]}
  inputs: {A: {shape: $A, dtype: $type, quant: auto}, B: {shape: $B, dtype: $type, quant: auto}}
  outputs: *result

- name: decoder
  op: MatMul
  tags: [quantised, model]
  sweep: {scheme: [*s4_blocks], layer: [{id: token, K: 1024, N: 512}]}
  inputs:
    A: {shape: [1, $K]}
    B: {shape: [$K, $N], dtype: $weights, const: true, quant: $steps}
