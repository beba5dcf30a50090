"""How fast a large tensor reaches a local bridge, beside memcpy, and how much memory the run takes.

The case is one Relu. Its transfer time is that of `oprig run --time`: from the request until the
answer is back, less the run itself. So it counts both ways, and the check that the input is
unchanged. Memory is the sum of each process's own peak.
"""

from __future__ import annotations

import argparse
import contextlib
import json
import re
import subprocess
import tempfile
import time
import timeit
from pathlib import Path

import numpy as np


def memcpy_rate(size: int) -> float:
    source, target = np.ones(size, np.uint8), np.ones(size, np.uint8)
    return size / min(timeit.repeat(lambda: np.copyto(target, source), number=1, repeat=5))


def note_peaks(pid: int, peaks: dict[int, int]) -> None:
    with contextlib.suppress(OSError):
        if peak := re.search(r"VmHWM:\s*(\d+) kB", Path(f"/proc/{pid}/status").read_text()):
            peaks[pid] = int(peak[1]) * 1024
        for children in Path(f"/proc/{pid}/task").glob("*/children"):
            for child in children.read_text().split():
                note_peaks(int(child), peaks)


def peak_memory(command: list[str]) -> int:
    peaks: dict[int, int] = {}
    with subprocess.Popen(command, stdout=subprocess.DEVNULL) as process:
        while process.poll() is None:
            note_peaks(process.pid, peaks)
            time.sleep(0.01)
    if process.returncode != 0 or len(peaks) < 2:
        raise RuntimeError("the run failed, or its bridge was not seen")
    return sum(peaks.values())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--oprig", default="build/bin/oprig")
    parser.add_argument("--device", default="xnnpack")
    parser.add_argument("--megabytes", type=int, default=1000, help="of the input")
    args = parser.parse_args()
    size = args.megabytes * 10**6
    with tempfile.TemporaryDirectory() as name:
        cases, out = Path(name, "c.yaml"), Path(name, "out")
        cases.write_text(f"- {{name: c, op: Relu, inputs: [{{shape: [{size // 4000}, 1000]}}]}}\n")
        command = [args.oprig, "run", str(cases), "--device", args.device, "--out", str(out)]
        start = time.perf_counter()
        memory = peak_memory(command)
        seconds = time.perf_counter() - start
        subprocess.run(
            [*command, "--probes=random", "--time"], check=True, stdout=subprocess.DEVNULL
        )
        (result,) = json.loads((out / "report.json").read_text())["results"]
    ours, theirs = 2 * size / result["timing"]["transfer"]["median"], memcpy_rate(size)
    print(f"transfer {ours / 1e9:5.2f} GB/s, memcpy {theirs / 1e9:5.2f} GB/s: {ours / theirs:.2f}")
    print(f"memory   {memory / 1e9:5.2f} GB: {memory / (2 * size):.2f} times input and output")
    print(f"all probes took {seconds:.1f} s")


if __name__ == "__main__":
    main()
