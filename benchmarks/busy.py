"""How much of the time a device is at work, if it has one slot and takes 20 ms a case.

The device is a stand-in that sleeps, and gives zeros. Its inputs are such that zeros are right. It
notes when each sleep began and ended; the share is of the time from the first to the last.
"""

from __future__ import annotations

import argparse
import json
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import Any

SECONDS_A_CASE = 0.020
ZEROS = "data: {uniform: [0, 0]}"
# The operands of a MatMul. The reference of the last takes about as long as the device.
SIZES = {"small": (8, 16, 8), "medium": (64, 256, 256), "large": (128, 512, 1024)}


def be_the_device() -> None:
    import numpy as np

    from oprig_bridge import Bridge, serve

    class Sleeper(Bridge):
        def open(self, options: dict[str, Any]) -> None:
            self.pause = options["pause"]
            self.log = Path(options["log"]).open("a", buffering=1)  # noqa: SIM115

        def build(self, graph: Any) -> Any:
            def run(_: Any) -> Any:
                start = time.monotonic()
                time.sleep(self.pause)
                print(start, time.monotonic(), file=self.log)
                return [np.zeros(graph.outputs[0].shape, np.float32)]

            return run

    serve(Sleeper())


def busy_shares(program: Path, size: str, devices: int, probes: int, count: int) -> list[float]:
    m, k, n = SIZES[size]
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "c.yaml").write_text(
            f"- {{name: c, op: MatMul, sweep: {{i: {list(range(count))}}},\n"
            f"   inputs: [{{shape: [{m}, {k}], {ZEROS}}}, {{shape: [{k}, {n}]}}]}}\n"
        )
        lab = {
            f"d{i}": {
                "command": [sys.executable, str(Path(__file__).resolve()), "--device"],
                "options": {"pause": SECONDS_A_CASE / probes, "log": f"{i}.log"},
                "jobs": 1,
            }
            for i in range(devices)
        }
        (folder / "lab.yaml").write_text(json.dumps({"devices": lab}))
        command = [str(program), "run", "c.yaml", "--devices=lab.yaml", "--device", ",".join(lab)]
        command += ["--probes", ",".join(["random", "exact"][:probes])]
        subprocess.run(command, cwd=folder, check=True, stdout=subprocess.DEVNULL)
        shares = []
        for log in folder.glob("*.log"):
            spans = [[float(t) for t in line.split()] for line in log.read_text().splitlines()]
            shares.append(sum(end - start for start, end in spans) / (spans[-1][1] - spans[0][0]))
        return shares


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--oprig", default="build/bin/oprig")
    parser.add_argument("--cases", type=int, default=200)
    args = parser.parse_args()
    for size in SIZES:
        for devices, probes in ((1, 1), (1, 2), (3, 1)):
            shares = busy_shares(Path(args.oprig).resolve(), size, devices, probes, args.cases)
            print(f"{size:7} {devices} device(s), {probes} probe(s): {min(shares):.1%} busy")


if __name__ == "__main__":
    be_the_device() if "--device" in sys.argv else main()
