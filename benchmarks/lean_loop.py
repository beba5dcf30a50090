"""The least that runs ONNX's node suite on ONNX Runtime: the peer of node_suite.py.

It has one thread and no isolation, and compares with the stored outputs by the suite's tolerance.
"""

from __future__ import annotations

import sys
import time
from pathlib import Path
from typing import Any

import numpy as np
import onnx
import onnxruntime
from onnx import numpy_helper


def load(folder: Path, kind: str) -> list[Any]:
    files = sorted(folder.glob(f"{kind}_*.pb"), key=lambda file: (len(file.name), file.name))
    return [numpy_helper.to_array(onnx.load_tensor(file)) for file in files]


def passes(case: Path, options: onnxruntime.SessionOptions) -> bool:
    session = onnxruntime.InferenceSession(case / "model.onnx", options)
    data = case / "test_data_set_0"
    feed = dict(zip([x.name for x in session.get_inputs()], load(data, "input"), strict=True))
    return all(
        actual.shape == stored.shape
        and np.allclose(actual, stored, rtol=1e-3, atol=1e-7, equal_nan=True)
        for actual, stored in zip(session.run(None, feed), load(data, "output"), strict=True)
    )


def main() -> None:
    onnxruntime.set_default_logger_severity(4)
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    count, start = 0, time.perf_counter()
    for case in sorted(Path(sys.argv[1]).iterdir()):
        try:
            count += passes(case, options)
        except Exception:
            continue
    Path(sys.argv[2]).write_text(f"{count} {time.perf_counter() - start:.3f}")


if __name__ == "__main__":
    main()
