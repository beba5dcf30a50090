"""A stand-in board that copies its input. HOST.json lists the lengths on which it misbehaves.

It is dead while HOST.dead exists, and notes the length of each run in HOST.runs.
"""

import json
import os
import random
import time
from pathlib import Path

from oprig_bridge import Bridge, Program, Unsupported, serve


def first_time(name):
    try:
        Path(name).touch(exist_ok=False)
    except FileExistsError:
        return False
    return True


class Board(Bridge):
    def open(self, options):
        self.host = options["host"]
        self.dead = Path(f"{self.host}.dead")
        if self.dead.exists():
            raise RuntimeError(f"{self.host} does not answer")
        self.habits = json.loads(Path(f"{self.host}.json").read_text())
        self.version = self.habits.get("version", "1.0")
        self.evidence = self.habits.get("evidence", "stand-in")
        self.details = self.habits.get("details", {})
        self.numerics = self.habits.get("numerics", {})
        self.seen = []

    def on(self, habit, length):
        return length in self.habits.get(habit, [])

    def build(self, graph):
        length = graph.inputs[0].shape[0]
        if graph.nodes[0].op != "Identity" or self.on("refuse", length):
            raise Unsupported("not this")
        program = Program(lambda inputs: [self.run(program, inputs[0].copy(), length)])
        return program

    def run(self, program, y, length):
        with open(f"{self.host}.runs", "a") as runs:
            print(length, file=runs)
        if self.on("wedge", length) or (self.on("die", length) and first_time(f"{length}.died")):
            self.dead.touch()
        if self.dead.exists() or self.on("crash", length):
            print(self.habits.get("last_words", ""), os.environ.get("SECRET", ""), flush=True)
            os.abort()
        time.sleep(self.habits.get("sleep", 0))
        program.device_seconds = self.habits.get("clock", {}).get(str(length), 0)
        program.copy_seconds = self.habits.get("copy", 0)
        culprit, victim = self.habits.get("after", (None, None))
        if (
            self.on("wrong", length)
            or (self.on("wrong_once", length) and first_time(f"{length}.was_wrong"))
            or (self.on("wrong_with_nan", length) and (y != y).any())
            or (self.on("wrong_later", length) and length in self.seen)
            or random.random() < self.habits.get("wrong_share", 0)
            or (length == victim and culprit in self.seen)
        ):
            y[:] = 77
        if self.on("one_wrong", length):
            y[0] = 77
        self.seen.append(length)
        return y[None] if self.on("misshapen", length) else y


serve(Board())
