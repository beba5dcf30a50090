"""What takes the place of load() in reproduce.py for OpenVINO, set up as its bridge is."""

from typing import Any

from reproduce import HERE


def load(test: Any, details: Any) -> Any:
    import openvino as ov

    print("OpenVINO", ov.get_version())
    device, precision = details.get("device", "CPU"), details.get("precision", "graph")
    core = ov.Core()
    if precision == "graph":
        types = {port["type"] for port in test["inputs"] + test["outputs"]}
        offered = core.get_property(device, "OPTIMIZATION_CAPABILITIES")
        narrow = {"float16": "FP16", "bfloat16": "BF16"}
        fitting = [t for t in narrow if t in types and narrow[t] in offered]
        precision = fitting[0] if fitting and "float32" not in types else "float32"
    hint = precision.replace("float", "f")
    config = {"EXECUTION_MODE_HINT": "ACCURACY", "INFERENCE_PRECISION_HINT": hint}
    if device == "CPU":
        config["INFERENCE_NUM_THREADS"] = details.get("threads", "1")
        config["DYNAMIC_QUANTIZATION_GROUP_SIZE"] = "0"
    compiled = core.compile_model(core.read_model(HERE / "model.onnx"), device, config)
    request = compiled.create_infer_request()

    def run(inputs: Any) -> Any:
        for i, array in enumerate(inputs.values()):
            tensor = ov.Tensor(compiled.input(i).get_element_type(), ov.Shape(array.shape))
            tensor.data.view(array.dtype)[...] = array
            request.set_input_tensor(i, tensor)
        request.infer()
        outputs = [tensor.data.copy() for tensor in request.output_tensors]
        for i, port in enumerate(test["outputs"]):
            if port["patterns"]:
                outputs[i] = outputs[i].view(f"uint{port['bits']}")
        return outputs

    return run
