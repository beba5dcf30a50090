- name: modes
  op: TfIdfVectorizer
  sweep:
    mode: [TF, IDF, TFIDF]
    skip: [0, 2]
    lengths: [{id: all, min: 1, max: 3}, {id: pairs, min: 2, max: 2}, {id: singles, min: 1, max: 1}]
  inputs: {X: {shape: [5, 33]}}
  attrs:
    mode: $mode
    min_gram_length: $min
    max_gram_length: $max
    max_skip_count: $skip
    pool_int64s: [2, -3, 5, 2, 2, 5, 6, 6, 5, 5, 6, 7, 2, 2, 2]
    ngram_counts: [0, 3, 9]
    ngram_indexes: [0, 1, 2, 3, 4, 5, 6, 7]
    weights: [0.1, 2, 0.7, 1.3, 0.25, 3.3, 0.9, 1.1]

- name: shapes
  op: TfIdfVectorizer
  sweep: {type: [int32, int64], shape: [[1], [40], [0], [3, 2], [2, 0], [0, 4]]}
  inputs: {X: {shape: $shape, dtype: $type}}
  attrs:
    mode: TF
    min_gram_length: 2
    max_gram_length: 2
    max_skip_count: 50
    pool_int64s: [5, 6, 7, 8, 6, 7]
    ngram_counts: [0, 0]
    ngram_indexes: [4, 0, 2]

# A weight belongs to a place in the pool, wherever that is in the output.
- name: reordered
  op: TfIdfVectorizer
  sweep: {mode: [IDF, TFIDF], weights: [null, [2, 3, 5]]}
  inputs: {X: {shape: [3, 17]}}
  attrs:
    mode: $mode
    min_gram_length: 1
    max_gram_length: 2
    max_skip_count: 0
    pool_int64s: [4294967297, 1, 1, 4294967297]
    ngram_counts: [0, 2]
    ngram_indexes: [2, 0, 1]
    weights: $weights
