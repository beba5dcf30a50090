- name: dft
  op: DFT
  tags: [edges]
  sweep:
    n: [2, 3, 16, 37, 60]
    form:
      - {id: real, parts: 1, inverse: 0, onesided: 0}
      - {id: complex, parts: 2, inverse: 0, onesided: 0}
      - {id: inverse, parts: 2, inverse: 1, onesided: 0}
      - {id: rfft, parts: 1, inverse: 0, onesided: 1}
      - {id: irfft, parts: 2, inverse: 1, onesided: 1}
  inputs: {input: {shape: [5, $n, $parts]}}
  attrs: {inverse: $inverse, onesided: $onesided}

- name: dft_length
  op: DFT
  sweep: {length: [1, 5, 8, 13], axis: [0, -2], inverse: [0, 1]}
  inputs: {input: {shape: [7, 3, 6, 2]}, dft_length: $length, axis: $axis}
  attrs: {inverse: $inverse}

- name: dft_axis_attribute
  op: DFT
  opset: 17
  sweep: {axis: [null, 2, -3], type: [float32, float16, float64]}
  inputs: {input: {shape: [2, 8, 5, 1], dtype: $type}}
  attrs: {axis: $axis}

- name: dft_float64_inverse
  op: DFT
  sweep: {n: [8, 12]}
  inputs: {input: {shape: [3, $n, 2], dtype: float64}}
  attrs: {inverse: 1}

- name: dft_shapes
  op: DFT
  sweep: {shape: [[0, 8, 2], [8, 1], [3, 1, 2]]}
  inputs: {input: {shape: $shape}}

- name: model_dft
  op: DFT
  tags: [model]
  sweep: {layer: [{id: fnet, shape: [128, 768, 1]}, {id: long, shape: [1, 65536, 2]}, {id: prime, shape: [1, 4099, 2]}]}
  inputs: {input: {shape: $shape}}

- name: stft
  op: STFT
  sweep:
    n: [15, 16]
    step: [1, 5, 20]
    form: [{id: onesided, parts: 1, onesided: 1}, {id: real, parts: 1, onesided: 0}, {id: complex, parts: 2, onesided: 0}]
  inputs: {signal: {shape: [2, 61, $parts]}, frame_step: $step, window: {shape: [$n]}}
  attrs: {onesided: $onesided}

- name: stft_unwindowed
  op: STFT
  sweep: {n: [1, 8, 33], type: [float32, float16, float64]}
  inputs: {signal: {shape: [2, 33, 1], dtype: $type}, frame_step: 3, frame_length: $n}

- name: model_stft
  op: STFT
  tags: [model]
  sweep: {layer: [{id: whisper, n: 400, step: 160}, {id: vocoder, n: 1024, step: 256}]}
  inputs: {signal: {shape: [1, 16000, 1]}, frame_step: $step, window: {shape: [$n]}, frame_length: $n}

- name: window
  op: $op
  sweep: {op: [HannWindow, HammingWindow, BlackmanWindow], size: [0, 3, 16, 401], periodic: [0, 1]}
  inputs: {size: $size}
  attrs: {periodic: $periodic}

- name: window_types
  op: $op
  sweep: {op: [HannWindow, HammingWindow, BlackmanWindow], type: [float16, bfloat16, float64, int32, uint8]}
  inputs: {size: {values: 10, dtype: int32}}
  attrs: {output_datatype: $type}

- name: mel
  op: MelWeightMatrix
  sweep:
    type: [float32, float16, float64, int32]
    bank:
      - {id: whisper, bands: 80, length: 400, rate: 16000, lower: 0.0, upper: 8000.0}
      - {id: vggish, bands: 64, length: 512, rate: 16000, lower: 125.0, upper: 7500.0}
      - {id: odd, bands: 5, length: 31, rate: 22050, lower: 20.0, upper: 9000.0}
      - {id: crowded, bands: 17, length: 8, rate: 8000, lower: 300.0, upper: 3400.0}
  inputs: {num_mel_bins: $bands, dft_length: $length, sample_rate: $rate, lower_edge_hertz: $lower, upper_edge_hertz: $upper}
  attrs: {output_datatype: $type}
