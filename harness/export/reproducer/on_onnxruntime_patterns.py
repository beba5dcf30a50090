"""What takes the place of run_session() where an input or an output has a type that NumPy lacks."""

import ctypes
from typing import Any

import numpy as np


def run_session(session: Any, test: Any, inputs: Any) -> Any:
    """NumPy lacks a type here, so tensors go as bytes. Those of under 8 bits are packed."""
    import onnxruntime as ort

    feed = {}
    for port in test["inputs"]:
        array, bits = inputs[port["name"]], port["bits"]
        data = array.tobytes()
        if port["patterns"] and bits < 8:
            planes = np.unpackbits(array.reshape(-1, 1), axis=1, count=bits, bitorder="little")
            data = np.packbits(planes, bitorder="little").tobytes()
        value = ort.OrtValue.ortvalue_from_shape_and_type(array.shape, port["onnx_type"])
        if data:
            ctypes.memmove(value.data_ptr(), data, len(data))
        feed[port["name"]] = value
    outputs = []
    for i, value in enumerate(session.run_with_ort_values(None, feed)):
        port = test["outputs"][i]
        if value.element_type() != port["onnx_type"]:
            raise TypeError(f"{port['name']!r} is {value.data_type()}, expected {port['type']}")
        if not port["patterns"]:
            outputs.append(value.numpy())
            continue
        count, bits = int(np.prod(value.shape())), port["bits"]
        data = ctypes.string_at(value.data_ptr(), (count * bits + 7) // 8) if count else b""
        array = np.frombuffer(data, np.uint16 if bits == 16 else np.uint8)
        if bits < 8:
            planes = np.unpackbits(array, count=count * bits, bitorder="little")
            array = np.packbits(planes.reshape(count, bits), axis=1, bitorder="little")
        outputs.append(array.reshape(value.shape()))
    return outputs
