"""Time and peak memory of a run of 100,000 and of a million swept cases, and of what reads them.

The cases are small Adds on XNNPACK with one probe. It needs about 5 GB in the temporary folder.
"""

from __future__ import annotations

import argparse
import os
import subprocess
import tempfile
import time
from pathlib import Path


def write_cases(path: Path, count: int) -> None:
    sizes = {name: list(range(1, 11)) for name in "abc"} | {"copy": list(range(count // 1000))}
    path.write_text(
        f"- name: add\n  op: Add\n  sweep: {sizes}\n  let: {{d: a % 2 + 1}}\n"
        "  inputs: [{shape: [$d, $b, $c]}, {shape: [$c]}]\n"
    )


def finish(name: str, process: subprocess.Popen[bytes], start: float) -> float:
    _, status, usage = os.wait4(process.pid, 0)
    seconds = time.perf_counter() - start
    if status != 0:
        raise RuntimeError(f"{name} ended with status {status}")
    cpu = usage.ru_utime + usage.ru_stime
    print(
        f"{name:34} {seconds:7.1f} s {cpu:7.1f} CPU s {usage.ru_maxrss / 1000:5.0f} MB", flush=True
    )
    return seconds


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--oprig", default="build/bin/oprig")
    parser.add_argument("--cases", type=int, default=1_000_000)
    args = parser.parse_args()
    program = Path(args.oprig).resolve()

    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)

        def start(*words: str) -> subprocess.Popen[bytes]:
            return subprocess.Popen([program, *words], cwd=folder, stdout=subprocess.DEVNULL)

        def measure(name: str, *words: str) -> float:
            begun = time.perf_counter()
            return finish(name, start(*words), begun)

        run = ("run", "c.yaml", "--device", "xnnpack", "--probes", "random")
        write_cases(folder / "c.yaml", args.cases // 10)
        tenth = measure(f"run, {args.cases // 10} cases", *run, "--out", "tenth")
        write_cases(folder / "c.yaml", args.cases)
        whole = measure(f"run, {args.cases} cases", *run, "--out", "whole")
        print(f"{'ratio':34} {whole / tenth:7.2f}")

        measure("shard 1/2, balanced", *run, "--out", "1", "--shard", "1/2", "--balance", "whole")
        second = (*run, "--out", "2", "--shard", "2/2", "--balance", "whole", "--resume")
        doomed, journal = start(*second), folder / "2/results.jsonl"
        most = 0.9 * (folder / "1/results.jsonl").stat().st_size
        while doomed.poll() is None and not (journal.exists() and journal.stat().st_size > most):
            time.sleep(0.05)
        doomed.kill()
        doomed.wait()
        measure("shard 2/2, resumed at 90%", *second)
        measure("merge", "merge", "1", "2", "--out", "merged")
        measure("diff", "diff", "whole", "merged")
        measure("resume with every result there", *run, "--out", "whole", "--resume")
        measure("convert to JUnit", "convert", "whole", "--format", "junit")


if __name__ == "__main__":
    main()
