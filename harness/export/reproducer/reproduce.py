"""Runs the model in this folder, and checks each output element against its range.

    python3 reproduce.py             runs the model
    python3 reproduce.py OUTPUT...   checks your own outputs of the last data set, .npy or raw

It exits with 0 if all is right, with 1 on a fault, and with 2 if it cannot run.
"""

from __future__ import annotations

import ctypes
import faulthandler
import json
import sys
from pathlib import Path
from typing import Any

import numpy as np

HERE = Path(__file__).resolve().parent
TIME_LIMIT = 60  # seconds


def load(test: Any, details: Any) -> Any:
    """Returns a function from a dict of named inputs to the list of outputs, as NumPy arrays.

    FILL THIS IN for your runtime. The model is HERE / "model.onnx". A type that NumPy lacks comes
    and goes as unsigned integers that hold its bit patterns.
    """
    raise ImportError("fill in load(), or give the outputs as arguments")


def is_right(folder: Path, index: int, port: Any, got: Any, rejected: bool) -> bool:
    def read(kind: str) -> Any:
        return np.load(folder / f"{kind}_{index}.npy")

    name, expected = f"{folder.name}: {port['name']!r}", read("output")
    if (got.dtype, got.shape) != (expected.dtype, expected.shape):
        print(f"{name} is {got.dtype}{got.shape}, expected {expected.dtype}{expected.shape}")
        return False
    if rejected:
        print(f"{name} has the very bits that README.md finds fault with")
        return False
    if port["patterns"]:
        values = np.load(HERE / f"{port['type']}_values.npy")
        got, expected = values[got], values[expected]
    low, high = read("low"), read("high")
    with np.errstate(invalid="ignore"):
        right = (low <= got) & (got <= high) | np.isnan(got) & np.isnan(low) | read("open")
    wrong = np.flatnonzero(~right)
    print(f"{name} has {wrong.size} of {got.size} elements wrong")
    for i in wrong[:8]:
        place = [int(k) for k in np.unravel_index(i, got.shape)]
        span = f"from {low.flat[i]} to {high.flat[i]}"
        print(f"  {place} = {got.flat[i]!s}, expected {expected.flat[i]!s} ({span})")
    return wrong.size == 0


def all_right(test: Any, number: int, outputs: Any) -> bool:
    folder, ports = HERE / f"test_data_set_{number}", test["outputs"]
    if len(outputs) != len(ports):
        print(f"{folder.name}: {len(outputs)} outputs, expected {len(ports)}")
        return False
    if not test["judged"][number]:
        return True
    outputs = [np.asarray(got) for got in outputs]
    rejected = test["rejected_as_a_whole"] and number == len(test["judged"]) - 1
    for i, got in enumerate(outputs):
        rejected = rejected and got.tobytes() == np.load(folder / f"observed_{i}.npy").tobytes()
    return all([is_right(folder, i, ports[i], got, rejected) for i, got in enumerate(outputs)])


def read_output(path: str, like: Path) -> Any:
    if path.endswith(".npy"):
        return np.load(path)
    expected = np.load(like)
    return np.fromfile(path, expected.dtype).reshape(expected.shape)


def main(files: list[str]) -> int:
    test = json.loads((HERE / "test.json").read_bytes())
    last = len(test["judged"]) - 1
    try:
        if files:
            like = HERE / f"test_data_set_{last}"
            given = [read_output(path, like / f"output_{i}.npy") for i, path in enumerate(files)]
            return 0 if all_right(test, last, given) else 1
    except (OSError, ValueError) as error:
        print(f"cannot read the outputs: {error}")
        return 2

    # A crash or a hang says where it was. With glibc's M_PERTURB, fresh memory has all bits set.
    # That is NaN, so an output that is never written shows, even if it is multiplied by 0.
    faulthandler.enable()
    faulthandler.dump_traceback_later(TIME_LIMIT, exit=True)
    if sys.platform == "linux":
        getattr(ctypes.CDLL(None), "mallopt", lambda *_: 0)(-6, 0x100)
    try:
        run = load(test, json.loads((HERE / "versions.json").read_bytes())["details"])
    except ImportError as error:
        print(f"cannot run: {error}")
        return 2
    right = True
    for number in range(last + 1):
        folder, ports = HERE / f"test_data_set_{number}", enumerate(test["inputs"])
        inputs = {port["name"]: np.load(folder / f"input_{i}.npy") for i, port in ports}
        right &= all_right(test, number, run(inputs))
    print("PASS" if right else "FAIL")
    return 0 if right else 1


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
