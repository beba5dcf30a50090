"""What the reference must cover, told from ONNX's own definitions and not from oprig's answers."""

import re

import onnx

OUT_OF_SCOPE = re.compile(
    "String.*|RegexFullMatch|Sequence.*|ConcatFromSequence|SplitToSequence|Optional.*|If|Loop|Scan"
    "|ImageDecoder|Bernoulli|Multinomial|Random.*"
)


def is_in_scope(model: onnx.ModelProto) -> bool:
    graph = model.graph
    if any(node.domain or OUT_OF_SCOPE.fullmatch(node.op_type) for node in graph.node):
        return False
    # Dropout is random in training, unless it drops nothing.
    if graph.name.startswith("test_training_dropout") and "zero_ratio" not in graph.name:
        return False
    return all(
        value.type.HasField("tensor_type")
        and value.type.tensor_type.elem_type != onnx.TensorProto.STRING
        for value in [*graph.input, *graph.output]
    )
