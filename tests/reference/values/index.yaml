# Answers from the specification for the ops that make, pick and place elements.

- name: shape_clamps_its_ends
  op: Shape
  sweep: {part: [{id: far, start: -9, end: 9, y: [2, 3, 4]}, {id: last, start: -1, end: 3, y: [4]}]}
  inputs: {data: {shape: [2, 3, 4], data: {constant: 0}}}
  attrs: {start: $start, end: $end}
  outputs: [{expected: {values: $y}}]

# As doubles, the ends are 4 apart.
- name: range_counts_in_integers
  op: Range
  inputs: {start: {values: 9007199254740993, dtype: int64}, limit: 9007199254740995, delta: 1}
  outputs: [{expected: {values: [9007199254740993, 9007199254740994]}}]

- name: eye_below_the_diagonal
  op: EyeLike
  inputs: {input: {values: [[7, 7], [7, 7], [7, 7]]}}
  attrs: {k: -1, dtype: int32}
  outputs: [{expected: {values: [[0, 0], [1, 0], [0, 1]]}}]

- name: triangle_clears_nan
  op: Trilu
  inputs: {input: {values: [[1, .nan, .inf], [4, 5, 6]]}, k: 0}
  attrs: {upper: 0}
  outputs: [{expected: {values: [[1, 0, 0], [4, 5, 0]]}}]

# Indices are cut toward zero before a negative one is counted from the end.
- name: one_hot_of_fractions
  op: OneHot
  inputs: {indices: {values: [-0.5, -1.5, 2.9, 3, -3.5, -4]}, depth: {values: 3.9}, values: {values: [5, 7]}}
  outputs: [{expected: {values: [[7, 5, 5], [5, 5, 7], [5, 5, 7], [5, 5, 5], [7, 5, 5], [5, 5, 5]]}}]

- name: non_zero_of_special_values
  op: NonZero
  inputs: {X: {values: [[-0.0, .nan], [1.0e-45, 0]]}}
  outputs: [{expected: {values: [[0, 1], [1, 0]]}}]

- name: non_zero_of_a_scalar
  op: NonZero
  inputs: {X: {values: 3}}
  outputs: [{expected: {shape: [0, 1], values: []}}]

- name: compress_with_a_short_condition
  op: Compress
  inputs: {input: {values: [[1, 2], [3, 4]]}, condition: {values: [0, 1, 1]}}
  outputs: [{expected: {values: [2, 3]}}]

- name: top_ties_go_to_the_first
  op: TopK
  sweep: {side: [{id: largest, flag: 1, y: [2, 2, -0.0], at: [1, 3, 0]}, {id: least, flag: 0, y: [-1, -0.0, 0], at: [4, 0, 2]}]}
  inputs: {X: {values: [-0.0, 2, 0, 2, -1]}, K: [3]}
  attrs: {largest: $flag}
  outputs: [{expected: {values: $y}}, {expected: {values: $at}}]

- name: top_of_all_64_bits
  op: TopK
  inputs: {X: {values: [1, 18446744073709551614, 18446744073709551615], dtype: uint64}, K: [2]}
  outputs: [{expected: {values: [18446744073709551615, 18446744073709551614]}}, {expected: {values: [2, 1]}}]

- name: unique_columns
  op: Unique
  sweep:
    order:
      - {id: sorted, flag: 1, y: [[-1, 2, 2], [9, 0, 1]], first: [3, 1, 0], kind: [2, 1, 2, 0], count: [1, 1, 2]}
      - {id: as_found, flag: 0, y: [[2, 2, -1], [1, 0, 9]], first: [0, 1, 3], kind: [0, 1, 0, 2], count: [2, 1, 1]}
  inputs: {X: {values: [[2, 2, 2, -1], [1, 0, 1, 9]]}}
  attrs: {axis: -1, sorted: $flag}
  outputs: [{expected: {values: $y}}, {expected: {values: $first}}, {expected: {values: $kind}}, {expected: {values: $count}}]

- name: tuples_within_batches
  op: GatherND
  inputs: {data: {values: [[[1, 2], [3, 4]], [[5, 6], [7, 8]]]}, indices: {values: [[-1, 0], [0, -1]]}}
  attrs: {batch_dims: 1}
  outputs: [{expected: {values: [3, 6]}}]

# The data takes part in the reduction, and -1 is the same position as 2.
- name: scatter_reductions
  op: ScatterElements
  sweep:
    type: [float32, int32]
    how:
      - {id: add, reduction: add, y: [9, 2, 4]}
      - {id: mul, reduction: mul, y: [8, 2, -60]}
      - {id: max, reduction: max, y: [8, 2, 5]}
      - {id: min, reduction: min, y: [1, 2, -4]}
  inputs: {data: {values: [1, 2, 3], dtype: $type}, indices: {values: [2, 0, -1]}, updates: {values: [5, 8, -4]}}
  attrs: {reduction: $reduction}
  outputs: [{expected: {values: $y}}]

- name: deprecated_scatter
  op: Scatter
  inputs: {data: {values: [[1, 2], [3, 4]]}, indices: {values: [[-1, 0]]}, updates: {values: [[5, 6]]}}
  outputs: [{expected: {values: [[1, 6], [5, 4]]}}]

- name: circular_cache_wraps_only_the_sequence
  op: TensorScatter
  inputs:
    past_cache: {values: [[1, 2], [3, 4], [5, 6]]}
    update: {values: [[10, 20], [30, 40], [50, 60]]}
    write_indices: {values: [0, 1, 5]}
  attrs: {axis: 1, mode: circular}
  outputs: [{expected: {values: [[10, 20], [40, 30], [60, 50]]}}]

- name: reversing_nothing_copies
  op: ReverseSequence
  inputs: {input: {values: [[1, 2, 3], [4, 5, 6]]}, sequence_lens: {values: [0, 2]}}
  attrs: {time_axis: 1, batch_axis: 0}
  outputs: [{expected: {values: [[1, 2, 3], [5, 4, 6]]}}]

- name: odd_differences_go_to_the_end
  op: CenterCropPad
  inputs: {input_data: {values: [[1, 2, 3, 4, 5]]}, shape: [2, 2]}
  outputs: [{expected: {values: [[2, 3], [0, 0]]}}]

# 7 occurs three times whatever is skipped. (7, 7) occurs once with no skip and once with one.
- name: weights_follow_the_pool
  op: TfIdfVectorizer
  sweep: {weighting: [{id: tf, mode: TF, y: [2, 0, 3]}, {id: idf, mode: IDF, y: [100, 0, 10]}, {id: both, mode: TFIDF, y: [200, 0, 30]}]}
  inputs: {X: {values: [7, 7, 1, 7]}}
  attrs:
    mode: $mode
    min_gram_length: 1
    max_gram_length: 2
    max_skip_count: 1
    pool_int64s: [7, 7, 7]
    ngram_counts: [0, 1]
    ngram_indexes: [2, 0]
    weights: [10, 100]
  outputs: [{expected: {values: $y}}]

- name: upsample_starts_at_the_first_cell
  op: Upsample
  opset: $opset
  sweep: {opset: [9, 10], how: [{id: nearest, mode: nearest, y: [2, 2, 2, 2, 6, 6, 6, 6]}, {id: linear, mode: linear, y: [2, 3, 4, 5, 6, 6, 6, 6]}]}
  inputs: {X: {values: [2, 6]}, scales: [4]}
  attrs: {mode: $mode}
  outputs: [{expected: {values: $y}}]
