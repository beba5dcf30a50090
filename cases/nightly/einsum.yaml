- name: one_operand
  op: Einsum
  sweep:
    type: [float32, int64]
    form:
      - {id: transpose, equation: "ijk->kij", A: [3, 4, 5]}
      - {id: implicit_transpose, equation: "kji", A: [3, 4, 5]}
      - {id: sum_and_permute, equation: "ijk->kj", A: [3, 4, 5]}
      - {id: total, equation: "ij->", A: [9, 17]}
      - {id: trace, equation: "ii", A: [9, 9]}
      - {id: batch_diagonal, equation: "...ii->...i", A: [2, 3, 5, 5]}
      - {id: split_diagonal, equation: "iji->ji", A: [4, 3, 4]}
      - {id: scalar, equation: "->", A: []}
  inputs: [{shape: $A, dtype: $type}]
  attrs: {equation: $equation}

- name: two_operands
  op: Einsum
  sweep:
    form:
      - {id: implicit, equation: "kj,ji", A: [5, 17], B: [17, 3]}
      - {id: inner, equation: "i,i", A: [33], B: [33]}
      - {id: outer, equation: "i,j->ji", A: [5], B: [9]}
      - {id: elementwise, equation: "ij,ji->ij", A: [5, 9], B: [9, 5]}
      - {id: two_sums, equation: "ijk, kjl -> li", A: [3, 4, 5], B: [5, 4, 2]}
      - {id: broadcast, equation: "...ij,...jk->...ik", A: [2, 1, 3, 9], B: [1, 4, 9, 5]}
      - {id: inner_ellipsis, equation: "i...j,j...", A: [3, 2, 9], B: [9, 2]}
      - {id: lone_sums, equation: "ij,jk->", A: [3, 9], B: [9, 5]}
      - {id: diagonal, equation: "iij,jk->ik", A: [4, 4, 9], B: [9, 3]}
      - {id: by_scalar, equation: ",ij->ij", A: [], B: [3, 5]}
      - {id: capitals, equation: "aJ,JB->Ba", A: [3, 9], B: [9, 5]}
      - {id: empty_sum, equation: "ij,jk->ik", A: [2, 0], B: [0, 3]}
      - {id: empty_output, equation: "ij,jk->ik", A: [0, 2], B: [2, 3]}
  inputs: [{shape: $A}, {shape: $B}]
  attrs: {equation: $equation}

- name: types
  op: Einsum
  sweep: {type: [float16, float64, int8, uint8, int16, int32, uint64]}
  inputs: [{shape: [2, 5, 9], dtype: $type}, {shape: [2, 3, 9]}]
  attrs: {equation: "bij,bkj->bik"}

- name: three_operands
  op: Einsum
  sweep:
    type: [float32, float16, int32]
    form:
      - {id: chain, equation: "ij,jk,kl->il", A: [3, 9], B: [9, 17], C: [17, 5]}
      - {id: bilinear, equation: "bi,bj,oij->bo", A: [4, 7], B: [4, 9], C: [5, 7, 9]}
      - {id: shared, equation: "ir,jr,kr->ijk", A: [3, 9], B: [4, 9], C: [5, 9]}
  inputs: [{shape: $A, dtype: $type}, {shape: $B}, {shape: $C}]
  attrs: {equation: $equation}

- name: tile_edges
  op: Einsum
  tags: [edges]
  sweep: {M: [1, 15], K: [1, 129], N: [1, 17]}
  inputs: [{shape: [$K, 2, $M]}, {shape: [$N, $K, 2]}]
  attrs: {equation: "kbm,nkb->bmn"}

- name: transformer
  op: Einsum
  tags: [model]
  sweep:
    layer:
      - {id: scores, equation: "bqhd,bkhd->bhqk", A: [1, 128, 12, 64], B: [1, 128, 12, 64]}
      - {id: projection, equation: "bshd,hde->bse", A: [1, 64, 12, 64], B: [12, 64, 768]}
  inputs: [{shape: $A}, {shape: $B}]
  attrs: {equation: $equation}
