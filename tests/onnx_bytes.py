"""ONNX's messages, encoded from onnx.proto's numbers, so that they owe nothing to oprig's writer."""

import numpy as np

FLOAT, INT64, STRING, FLOAT16 = 1, 7, 8, 10


def varint(n):
    n &= (1 << 64) - 1
    return bytes([n]) if n < 128 else bytes([n & 127 | 128]) + varint(n >> 7)


def field(number, value):
    if isinstance(value, int):
        return varint(number << 3) + varint(value)
    data = value.encode() if isinstance(value, str) else value
    return varint(number << 3 | 2) + varint(len(data)) + data


def tensor(values, name=""):
    return (
        field(1, len(values))
        + field(2, FLOAT)
        + field(8, name)
        + field(9, np.float32(values).tobytes())
    )


def value(name, dtype=FLOAT, dims=None):
    """A dimension is a number or a symbol."""
    kind = field(1, dtype)
    if dims is not None:
        kind += field(2, b"".join(field(1, field(1 if isinstance(d, int) else 2, d)) for d in dims))
    return field(1, name) + field(2, field(1, kind))


def model(op, inputs, initialiser=b"", declared=None, output=None, attributes=b""):
    node = b"".join(field(1, name) for name in inputs) + field(2, "y") + field(4, op) + attributes
    graph = field(1, node) + b"".join(field(11, v) for v in declared or [value("x")])
    graph += field(12, output or value("y")) + initialiser
    return field(1, 8) + field(7, graph) + field(8, field(2, 14))


def head(dtype, dims, name=""):
    """A tensor without its elements."""
    return b"".join(field(1, dim) for dim in dims) + field(2, dtype) + field(8, name)


def packed(number, values):
    return field(number, b"".join(map(varint, values)))


def external(**keys):
    entries = (field(13, field(1, key) + field(2, str(text))) for key, text in keys.items())
    return b"".join(entries) + field(14, 1)


def sparse(values, indices, dims):
    return field(1, values) + field(2, indices) + packed(3, dims)


def attribute(name, kind, content):
    """As a part of a node. `kind` is its AttributeType."""
    return field(5, field(1, name) + field(20, kind) + content)


FLOATS = np.float32([1.5, -2, 3]).tobytes()

# Each is (dtype, the TensorProto, its values).
ENCODINGS = {
    "raw": ("float32", head(FLOAT, [3]) + field(9, FLOATS), [1.5, -2, 3]),
    "float_data": ("float32", head(FLOAT, [3]) + field(4, FLOATS), [1.5, -2, 3]),
    "float_data_unpacked": (
        "float32",
        head(FLOAT, [2]) + b"\x25" + FLOATS[:4] + b"\x25" + FLOATS[4:8],
        [1.5, -2],
    ),
    "packed_dims": ("float32", packed(1, [3, 1]) + field(2, FLOAT) + field(9, FLOATS), [[1.5], [-2], [3]]),
    "scalar": ("float32", head(FLOAT, []) + field(4, FLOATS[:4]), 1.5),
    "empty": ("float32", head(FLOAT, [0]), []),
    "double_data": ("float64", head(11, [2]) + field(10, np.float64([0.1, -2]).tobytes()), [0.1, -2]),
    "int64_data": ("int64", head(INT64, [2]) + packed(7, [-5, 2**53 + 1]), [-5, 2**53 + 1]),
    "uint64_data": ("uint64", head(13, [2]) + packed(11, [2**64 - 1, 1]), [2**64 - 1, 1]),
    "uint32": ("uint32", head(12, [2]) + packed(11, [2**32 - 1, 1]), [2**32 - 1, 1]),
    "int32_data": ("int32", head(6, [2]) + packed(5, [-(2**31), 7]), [-(2**31), 7]),
    "int16": ("int16", head(5, [2]) + packed(5, [-300, 7]), [-300, 7]),
    "uint16": ("uint16", head(4, [2]) + packed(5, [65535, 7]), [65535, 7]),
    "int8": ("int8", head(3, [2]) + packed(5, [-128, 7]), [-128, 7]),
    "uint8": ("uint8", head(2, [2]) + field(5, 255) + field(5, 7), [255, 7]),
    "bool": ("bool", head(9, [3]) + packed(5, [1, 0, 256]), [1, 0, 1]),
    "float16": ("float16", head(FLOAT16, [2]) + packed(5, [0x3E00, 0xC000]), [1.5, -2]),
    "float16_signed": ("float16", head(FLOAT16, [1]) + packed(5, [-0x4000]), [-2]),
    "bfloat16": ("bfloat16", head(16, [2]) + packed(5, [0x3FC0, 0xC000]), [1.5, -2]),
    "float8": ("float8_e4m3fn", head(17, [2]) + packed(5, [0x3C, 0xC0]), [1.5, -2]),
    "int4_raw": ("int4", head(22, [3]) + field(9, b"\x8f\x07"), [-1, -8, 7]),
    "int4_typed": ("int4", head(22, [3]) + packed(5, [0x8F, 0x07]), [-1, -8, 7]),
    "uint4_rows": ("uint4", head(21, [2, 3]) + field(9, b"\x21\x43\xf5"), [[1, 2, 3], [4, 5, 15]]),
    "float4": ("float4_e2m1fn", head(23, [3]) + field(9, b"\xc3\x07"), [1.5, -2, 6]),
    "int2": ("int2", head(26, [5]) + packed(5, [0b11100100, 0b01]), [0, 1, -2, -1, 1]),
    "external": ("float32", head(FLOAT, [3]) + external(location="data.bin"), [1.5, -2, 3]),
    "external_part": (
        "float32",
        head(FLOAT, [1]) + external(location="./data.bin", offset=4, length=4),
        [-2],
    ),
    "external_rest": ("float32", head(FLOAT, [2]) + external(location="data.bin", offset=4), [-2, 3]),
}

TWO = head(FLOAT, [2], "w") + field(9, FLOATS[:8])
FLAT = head(INT64, [2]) + packed(7, [1, 2])

# Each is (the attribute of a Constant, its value).
CONSTANTS = {
    "value": (attribute("value", 4, field(5, ENCODINGS["float_data"][1])), np.float32([1.5, -2, 3])),
    "value_external": (attribute("value", 4, field(5, ENCODINGS["external"][1])), np.float32([1.5, -2, 3])),
    "value_float": (attribute("value_float", 1, b"\x15" + FLOATS[:4]), np.float32(1.5)),
    "value_floats": (attribute("value_floats", 6, field(7, FLOATS)), np.float32([1.5, -2, 3])),
    "value_int": (attribute("value_int", 2, field(3, -7)), np.int64(-7)),
    "value_ints": (attribute("value_ints", 7, packed(8, [-7, 8])), np.int64([-7, 8])),
    "sparse_flat": (
        attribute("sparse_value", 11, field(22, sparse(TWO, FLAT, [2, 2]))),
        np.float32([[0, 1.5], [-2, 0]]),
    ),
    "sparse_coordinates": (
        attribute("sparse_value", 11, field(22, sparse(TWO, head(INT64, [2, 2]) + packed(7, [0, 1, 1, 1]), [2, 2]))),
        np.float32([[0, 1.5], [0, -2]]),
    ),
    "sparse_external": (
        attribute("sparse_value", 11, field(22, sparse(ENCODINGS["external_rest"][1], FLAT, [3]))),
        np.float32([0, -2, 3]),
    ),
    "sparse_zeros": (
        attribute("sparse_value", 11, field(22, field(1, head(FLOAT, [0])) + packed(3, [2]))),
        np.float32([0, 0]),
    ),
}


def constant_model(attributes):
    node = field(2, "y") + field(4, "Constant") + attributes
    graph = field(1, node) + field(12, field(1, "y"))
    return field(1, 8) + field(7, graph) + field(8, field(2, 14))
