"""What each kernel was given and gave, passed from the bridge to the scoring through files."""

from __future__ import annotations

import hashlib
import pickle
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path

from faults.job import Job
from faults.unit import Array

# The number of devices: the most kernels that serve one graph.
SLOTS = 26


@dataclass(frozen=True)
class Run:
    job_file: Path
    outputs: list[Array]

    def job(self) -> Job:
        job: Job = pickle.loads(self.job_file.read_bytes())
        return job


def _digest(content: bytes) -> str:
    return hashlib.sha1(content).hexdigest()[:16]


def graph_key(job: Job) -> str:
    """The same for all probes of a case, so it leaves out data and chosen scales."""
    nodes = [(node.op, node.version, node.resolved) for node in job.nodes]
    values = [(v.name, v.dtype.name, v.shape) for v in job.values.values()]
    return _digest(repr((nodes, values)).encode())


class Recorder:
    def __init__(self, folder: Path, slot: int) -> None:
        self._folder = folder
        self._log = folder / f"{slot}.runs"

    def add(self, label: str, job: Job, outputs: list[Array]) -> None:
        data = b"".join(array.tobytes() for array in job.data.values())
        job_file = self._folder / f"{graph_key(job)}-{_digest(data)}.job"
        if not job_file.exists():
            draft = self._log.with_suffix(".draft")
            draft.write_bytes(pickle.dumps(job))
            draft.replace(job_file)
        with self._log.open("ab") as log:
            pickle.dump((label, Run(job_file, outputs)), log)


def read_runs(folder: Path) -> dict[str, list[Run]]:
    """By the label that the report has as `kernel`, in the order of the probes."""
    runs = defaultdict(list)
    for path in folder.glob("*.runs"):
        with path.open("rb") as log:
            while log.peek(1):
                label, run = pickle.load(log)
                runs[label].append(run)
    return runs
