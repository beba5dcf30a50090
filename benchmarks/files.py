"""CPU time and peak memory of loading large case files, and of refusing those past each limit."""

from __future__ import annotations

import argparse
import random
import runpy
import subprocess
import tempfile
from pathlib import Path

import numpy as np

ROOT = Path(__file__).resolve().parent.parent


def many_cases(count: int) -> str:
    inputs = "  inputs:\n    A: {shape: [2, 7], dtype: float16}\n    B: {shape: [1]}\n"
    return "".join(f"- name: c{i}\n  op: Add\n{inputs}" for i in range(count))


def many_values(count: int) -> str:
    draw = random.Random(1)
    values = ", ".join(f"{draw.random():.6f}" for _ in range(count))
    return f"- name: c\n  op: Relu\n  inputs:\n    X:\n      values: [{values}]\n"


def many_points(count: int) -> str:
    sweep = {"a": list(range(100)), "b": list(range(100)), "c": list(range(count // 10_000))}
    return f"- {{name: c, op: Relu, sweep: {sweep}, inputs: [{{shape: [$a, $b, $c]}}]}}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--oprig", default="build/bin/oprig")
    program = Path(parser.parse_args().oprig).resolve()

    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)

        def measure(label: str, text: str, command: list[str], code: int) -> None:
            (folder / "c.yaml").write_text(text)
            # A child of this process would count this one's memory as its own.
            timed = ["/usr/bin/time", "-q", "-o", "cost", "-f", "%U %S %M", str(program), *command]
            done = subprocess.run(timed, cwd=folder, capture_output=True, check=False)
            if done.returncode != code:
                raise RuntimeError(f"{label} ended with {done.returncode}: {done.stderr!r}")
            user, system, kilobytes = map(float, (folder / "cost").read_text().split())
            print(f"{label:28} {user + system:6.2f} CPU s {kilobytes / 1000:5.0f} MB", flush=True)

        listing = ["list", "c.yaml"]
        for count in (5_000, 50_000):
            measure(f"{count} cases", many_cases(count), listing, 0)
        for count in (100_000, 1_000_000):
            measure(f"{count} values", many_values(count), listing, 0)
        for count in (100_000, 1_000_000):
            measure(f"{count} points", many_points(count), listing, 0)
        np.lib.format.open_memmap(folder / "x.npy", "w+", np.float32, (1 << 28,))
        text = "- {name: c, op: Add, inputs: [{file: x.npy}, {shape: []}]}"
        measure("a .npy file of 1 GiB", text, listing, 0)

        print("Refused:")
        limits = runpy.run_path(str(ROOT / "tests/files/past_limits.py"))["PAST_LIMITS"]
        for label, (write, _) in limits.items():
            measure(label, write(), ["validate", "c.yaml", "--jobs", "1"], 2)


if __name__ == "__main__":
    main()
