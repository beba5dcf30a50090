"""Talks to reference-timer about one layer."""

from __future__ import annotations

import json
import subprocess
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import numpy as np

from numpy_layers import Array, Layer

PROGRAM = "build/bin/reference-timer"
EVALUATE, JUDGE = "evaluate layer/c", "judge layer/c"


@contextmanager
def timer_of(
    program: str, layer: Layer, given: list[Array] | None = None
) -> Iterator[Callable[[str], float]]:
    """Gives a function from a command to its CPU seconds. The data is the random probe's, or
    `given`."""
    with tempfile.TemporaryDirectory() as folder:
        specs: list[Any] = [{"shape": shape} for shape in layer.shapes]
        for i, x in enumerate(given or []):
            specs[i] = {"file": f"{folder}/{i}.npy"}
            np.save(specs[i]["file"], x)
        file = Path(folder, "layer.yaml")
        inputs = specs + layer.parameters
        file.write_text(
            json.dumps({"name": "c", "op": layer.op, "inputs": inputs, "attrs": layer.attrs})
        )
        pipe = subprocess.PIPE
        with subprocess.Popen([program, file], stdin=pipe, stdout=pipe, text=True) as timer:

            def seconds(command: str) -> float:
                assert timer.stdin and timer.stdout
                print(command, file=timer.stdin, flush=True)
                return float(timer.stdout.readline())

            yield seconds
