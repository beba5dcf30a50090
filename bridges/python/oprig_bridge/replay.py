"""Running a saved request with no launcher and no supervisor, for debuggers and sanitizers."""

from __future__ import annotations

import os
import sys

import numpy as np

from oprig_bridge.bridge import Bridge
from oprig_bridge.frames import read_frame
from oprig_bridge.graph import numpy_type
from oprig_bridge.watch import Watch
from oprig_bridge.worker import Reply, answers

_SHOWN = 8


def _show(reply: Reply) -> None:
    header, payload = reply
    words = (header.get(key) for key in ("type", "runtime", "version", "kernel", "reason"))
    print(*filter(None, words), flush=True)
    for output, data in zip(header.get("outputs", []), payload, strict=False):
        elements = np.frombuffer(data, numpy_type(output["dtype"]))
        more = ["..."] if elements.size > _SHOWN else []
        print(f"  {output['dtype']}{list(output['shape'])}", *elements[:_SHOWN], *more, flush=True)


def replay(bridge: Bridge, file: str) -> int:
    """Prints each answer. Returns 0 if the file was built and run, 1 if not, 2 if it is none."""
    if not os.access(file, os.R_OK) or os.path.isdir(file):
        print(f"cannot read {file}", file=sys.stderr)
        return 2
    with open(file, "rb") as requests:
        try:
            hello = read_frame(requests)
        except ValueError:
            hello = None
        if hello is None:
            print(f"{file} is not a saved request", file=sys.stderr)
            return 2
        hello.end()
        for name, value in hello.header["env"].items():
            os.environ.setdefault(name, value)
        for name in hello.header.get("withheld", []):
            if name not in os.environ:
                advice = f"The device sets {name}, whose value was not saved. Set it here too."
                print(advice, file=sys.stderr)
        last = "failed"
        for reply in answers(bridge, hello.header, requests, Watch()):
            _show(reply)
            last = reply[0]["type"]
            if last in ("failed", "unsupported"):
                break
    return 0 if last == "outputs" else 1
