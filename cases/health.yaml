# What a board of a pool, or one with `recover`, must answer before its first case, unless its
# device names other health cases. One that it supports is enough.
- name: relu
  op: Relu
  sweep: {type: [float32, float16]}
  inputs: [{shape: [1, 4, 4, 4], dtype: $type}]

- name: add
  op: Add
  inputs:
    A: {shape: [1, 4, 4, 4], dtype: uint8, quant: {scale: 0.02, zero_point: 128}}
    B: {shape: [1, 4, 4, 4], dtype: uint8, quant: {scale: 0.02, zero_point: 128}}
  outputs: {C: {dtype: uint8, quant: {scale: 0.04, zero_point: 128}}}
