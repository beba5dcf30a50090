"""The sweep without oprig. NOTES gets a line: its seconds after the imports, and its failures.

Usage: sweep_peers.py numpy|polygraphy SEED NOTES
"""

from __future__ import annotations

import sys
import time
from collections.abc import Callable
from typing import Any

import numpy as np
import onnxruntime
from onnx import ModelProto, helper, numpy_helper

from numpy_layers import Array
from sweep_cases import SweepCase, draw_cases

Feed = dict[str, Array]
Check = Callable[[SweepCase, ModelProto, Feed], bool]


def model_of(case: SweepCase) -> ModelProto:
    layer, kind = case.layer, helper.np_dtype_to_tensor_dtype(np.dtype(case.dtype))
    inputs = [helper.make_tensor_value_info(f"x{i}", kind, s) for i, s in enumerate(layer.shapes)]
    names, constants = [value.name for value in inputs], []
    for values in layer.parameters:
        names.append("" if values is None else f"p{len(names)}")
        if values is not None:
            array = np.array(values, np.float32 if layer.op == "Resize" else np.int64)
            constants.append(numpy_helper.from_array(array, names[-1]))
    node = helper.make_node(layer.op, names, ["y"], **layer.attrs)
    output = helper.make_tensor_value_info("y", kind, None)
    graph = helper.make_graph([node], "case", inputs, [output], constants)
    return helper.make_model(graph, opset_imports=[helper.make_opsetid("", 22)], ir_version=10)


def session_of(model: ModelProto) -> Any:
    """On one thread, since a pool for each session costs more than it gains."""
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    return onnxruntime.InferenceSession(model.SerializeToString(), options)


def check_with_numpy(case: SweepCase, model: ModelProto, feed: Feed) -> bool:
    (actual,) = session_of(model).run(None, feed)
    expected = case.layer.formula(*(x.astype(np.float64) for x in feed.values()))
    tolerance = 1e-3 if case.dtype == "float32" else 1e-2
    return actual.shape == expected.shape and np.allclose(actual, expected, tolerance, tolerance)


def polygraphy_check() -> Check:
    """Polygraphy has no runner for ONNX's evaluator, so that one's results are handed to it."""
    from onnx.reference import ReferenceEvaluator
    from polygraphy.backend.onnxrt import OnnxrtRunner
    from polygraphy.comparator import Comparator, IterationResult
    from polygraphy.logger import G_LOGGER

    G_LOGGER.module_severity = G_LOGGER.CRITICAL
    # Its statistics overflow in float16.
    np.seterr(all="ignore")

    def check(_: SweepCase, model: ModelProto, feed: Feed) -> bool:
        results = Comparator.run([OnnxrtRunner(session_of(model))], data_loader=[feed])
        answers: Any = ReferenceEvaluator(model).run(None, feed)
        results.append(("evaluator", [IterationResult({"y": answers[0]}, runner_name="evaluator")]))
        return bool(Comparator.compare_accuracy(results))

    return check


def main() -> None:
    peer, seed = sys.argv[1], int(sys.argv[2])
    check = check_with_numpy if peer == "numpy" else polygraphy_check()
    start, rng, failed = time.perf_counter(), np.random.default_rng(seed), 0
    for case in draw_cases(seed):
        feed = {
            f"x{i}": rng.standard_normal(shape, np.float32).astype(case.dtype, copy=False)
            for i, shape in enumerate(case.layer.shapes)
        }
        failed += not check(case, model_of(case), feed)
    with open(sys.argv[3], "a") as notes:
        print(time.perf_counter() - start, failed, file=notes)


if __name__ == "__main__":
    main()
