"""What takes the place of load() in reproduce.py for ONNX Runtime, set up as its bridge is."""

from typing import Any

from reproduce import HERE


def load(test: Any, details: Any) -> Any:
    import onnxruntime as ort

    print("ONNX Runtime", ort.__version__)
    level = details.get("optimize", "auto")
    if level == "auto":
        level = "extended" if test["fusable"] else "none"
    options = ort.SessionOptions()
    options.graph_optimization_level = getattr(
        ort.GraphOptimizationLevel,
        "ORT_DISABLE_ALL" if level == "none" else "ORT_ENABLE_" + level.upper(),
    )
    options.intra_op_num_threads = int(details.get("threads", 1))
    options.enable_cpu_mem_arena = options.enable_mem_pattern = False
    # Integer kernels for int8 too, and no rounding of a MatMul's floats to int8.
    options.add_session_config_entry("session.qdqisint8allowed", "1")
    options.add_session_config_entry("session.qdq_matmulnbits_accuracy_level", "1")
    if "custom_ops" in details:
        options.register_custom_ops_library(details["custom_ops"])
    provider = details.get("provider", "CPU").removesuffix("ExecutionProvider")
    if provider + "ExecutionProvider" not in ort.get_available_providers():
        raise ImportError(f"this build of ONNX Runtime lacks the provider {provider}")
    if provider != "CPU":
        options.add_session_config_entry("session.disable_cpu_ep_fallback", "1")
    settings = {k.partition(".")[2]: v for k, v in details.items() if k.startswith("provider.")}
    providers = [(provider + "ExecutionProvider", settings)]
    session = ort.InferenceSession(HERE / "model.onnx", options, providers=providers)
    return lambda inputs: run_session(session, test, inputs)


def run_session(session: Any, test: Any, inputs: Any) -> Any:
    return session.run(None, inputs)
