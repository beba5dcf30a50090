"""Setting up the stand-in boards."""

import json
import sys
from pathlib import Path

COMMAND = [sys.executable, "-B", str(Path(__file__).with_name("board.py"))]


def habits(oprig, host="b", **how):
    oprig.write(f"{host}.json", json.dumps(how))


def board(oprig, keys=None, **how):
    """The arguments for one board, `npu`."""
    habits(oprig, **how)
    spec = {"command": COMMAND, "options": {"host": "b"}, **(keys or {})}
    oprig.write("lab.yaml", json.dumps({"devices": {"npu": spec}}))
    return ["--devices", "lab.yaml", "--device", "npu"]


def pool(oprig, keys=None, **hosts):
    for host, how in hosts.items():
        habits(oprig, host, **how)
    return board(oprig, {"hosts": list(hosts), "options": {"host": "{host}"}, **(keys or {})})


def lengths(oprig, count):
    return oprig.copies(str(list(range(1, count + 1))))


def runs(oprig, host="b"):
    file = oprig.folder / f"{host}.runs"
    return [int(word) for word in file.read_text().split()] if file.exists() else []


def by_length(run):
    return {int(result["case"].split("=")[1]): result for result in run.results}


def unusual(run):
    return {n: r["status"] for n, r in by_length(run).items() if r["status"] != "pass"}


def changes(oprig, *arguments):
    """The exit code of a diff, and the cases of each kind of change."""
    diff = oprig("diff", *arguments, "--format", "json")
    kinds = {}
    for change in json.loads(diff.out)["changes"]:
        kinds.setdefault(change["kind"], []).append(change["case"].removeprefix("copy/c/"))
    return diff.code, kinds
