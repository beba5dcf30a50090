"""What takes the place of load() in reproduce.py for OpenCV's dnn, set up as its bridge is."""

from typing import Any

import numpy as np
from reproduce import HERE


def load(test: Any, details: Any) -> Any:
    import cv2

    print("OpenCV", cv2.__version__)
    cv2.setNumThreads(int(details.get("threads", 1)))
    net = cv2.dnn.readNetFromONNX(str(HERE / "model.onnx"))
    net.setPreferableBackend(cv2.dnn.DNN_BACKEND_OPENCV)
    net.enableFusion(details.get("fusion", "true") == "true")
    ranks = [
        np.load(HERE / f"test_data_set_0/output_{i}.npy").ndim for i in range(len(test["outputs"]))
    ]

    def run(inputs: Any) -> Any:
        # A cv::Mat has two dimensions or more, and holds indices and truth values as floats.
        for name, array in inputs.items():
            matrix = array if array.ndim >= 2 else array.reshape(-1, 1)
            net.setInput(cv2.Mat(matrix, wrap_channels=False), name)
        outputs = list(net.forward([port["name"] for port in test["outputs"]]))
        for i, got in enumerate(outputs):
            while ranks[i] < got.ndim <= 2 and got.shape[-1] == 1:
                got = got[..., 0]
            outputs[i] = got.astype(test["outputs"][i]["type"])
        return outputs

    return run
