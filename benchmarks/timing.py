"""Times whole programs in turns, so that all sides of a comparison meet the same noise."""

from __future__ import annotations

import os
import statistics
import subprocess
import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Cost:
    """In seconds. The CPU time counts the program's children too."""

    wall: float
    cpu: float


def run(command: Sequence[str | Path], *, cwd: Path | None = None, worst: int = 0) -> Cost:
    """Runs it without its output. Exit codes up to `worst` are in order."""
    start = time.perf_counter()
    process = subprocess.Popen(command, cwd=cwd, stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    wall = time.perf_counter() - start
    process.returncode = os.waitstatus_to_exitcode(status)
    if not 0 <= process.returncode <= worst:
        raise subprocess.CalledProcessError(process.returncode, command)
    return Cost(wall, usage.ru_utime + usage.ru_stime)


def medians(sides: Mapping[str, Callable[[], Cost]], repeats: int) -> dict[str, Cost]:
    """The first round, which fills the page cache, does not count."""
    rounds = [[side() for side in sides.values()] for _ in range(repeats + 1)][1:]
    return {
        name: Cost(statistics.median(c.wall for c in own), statistics.median(c.cpu for c in own))
        for name, own in zip(sides, zip(*rounds, strict=True), strict=True)
    }
