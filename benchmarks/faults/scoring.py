"""Joins oprig's report with the recorded runs, into a verdict of each rule on each pair."""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from faults.answer import Answer
from faults.families import family_of
from faults.kernel import Kernel
from faults.peers import RULES, verdicts
from faults.records import Run

OPRIG = "oprig"
QUIET = "pass", "inconclusive", "skipped", "unsupported"
Result = dict[str, Any]


@dataclass
class Pair:
    """One kernel on one case."""

    family: str
    kernel: Kernel
    result: Result
    # By probe: its error, and that as a multiple of the worst correct kernel's.
    errors: dict[str, float] = field(default_factory=dict)
    ratios: dict[str, float] = field(default_factory=dict)
    # By rule and probe, wherever the rule is defined.
    passes: dict[str, dict[str, bool]] = field(default_factory=lambda: defaultdict(dict))

    @property
    def faulty(self) -> bool:
        return self.kernel.causes is not None

    @property
    def tags(self) -> list[str]:
        return list(self.result.get("causes", []))

    def ratio(self, special: bool = True) -> float:
        return max((r for p, r in self.ratios.items() if special or p != "special"), default=0)

    def rejected(self, rule: str, special: bool = True) -> bool | None:
        """None where the rule is not defined."""
        if rule == OPRIG and special:
            return self.result["status"] not in (QUIET if self.faulty else QUIET[:2])
        passes = [ok for probe, ok in self.passes[rule].items() if special or probe != "special"]
        return not all(passes) if passes else None


def _pair(result: Result, runs: list[Run], answers: dict[Path, Answer]) -> Pair:
    if len(runs) != len(result["probes"]):
        raise ValueError(
            f"{result['case']}, {result['kernel']}: {len(runs)} runs for "
            f"{len(result['probes'])} probes. Has another case the same graph? "
            f"{result.get('diagnosis', '')}"
        )
    for probe, run in zip(result["probes"], runs, strict=True):
        if run.job_file not in answers:
            answers[run.job_file] = Answer(run.job(), probe["probe"])
    family = family_of(answers[runs[0].job_file].job)
    name = result["kernel"].rpartition("@")[0]
    kernel = next(k for k in family.kernels if k.name == name)
    pair = Pair(family.name, kernel.fails_on.get(result["case"], kernel), result)
    for probe, run in zip(result["probes"], runs, strict=True):
        answer = answers[run.job_file]
        pair.errors[probe["probe"]] = answer.error(run.outputs)
        pair.passes[OPRIG][probe["probe"]] = probe["status"] in QUIET
        for rule, ok in verdicts(answer, run.outputs, pair.kernel.numerics).items():
            pair.passes[rule][probe["probe"]] = ok
    return pair


def _compare(pair: Pair, pairs: list[Pair]) -> None:
    correct = [p for p in pairs if not p.faulty and p.kernel.numerics == pair.kernel.numerics]
    if not correct:
        raise ValueError(f"{pair.result['case']}: no correct kernel beside '{pair.kernel.name}'")
    for probe, error in pair.errors.items():
        # Exact data leaves correct kernels no error, so that on random data is the least yardstick.
        worst = max(p.errors.get(name, 0) for p in correct for name in (probe, "random"))
        if error == 0 or worst == math.inf:
            pair.ratios[probe] = 0
        else:
            pair.ratios[probe] = error / worst if worst else math.inf


def score(results: list[Result], runs: dict[str, list[Run]]) -> Iterator[Pair]:
    by_case = defaultdict(list)
    for result in results:
        by_case[result["case"]].append(result)
    for case, all_slots in by_case.items():
        served = [result for result in all_slots if result.get("kernel")]
        for result in [r for r in all_slots if not r.get("kernel")]:
            if not served or result["status"] != "unsupported":
                raise ValueError(f"{case} is {result['status']}: {result.get('diagnosis', '')}")
        answers: dict[Path, Answer] = {}
        pairs = [_pair(result, runs[result["kernel"]], answers) for result in served]
        for pair in pairs:
            _compare(pair, pairs)
        yield from pairs


ALL_RULES = [OPRIG, *RULES]
