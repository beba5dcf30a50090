"""Passes messages to and from a real bridge, and spoils the outputs that planted.json names."""

import json
import subprocess
import sys
from pathlib import Path

import numpy as np

from oprig_bridge.frames import read_frame, write_frame


def received(stream):
    frame = read_frame(stream)
    if frame is None:
        sys.exit()
    payload = bytearray(frame.read_rest())
    frame.end()
    return frame.header, payload


def spoil(how, y):
    if how == "regression":
        y[-1] = 1e9
    elif how == "flake" and not Path("flaked").exists():
        Path("flaked").touch()
        y[0] = 1e9
    elif how == "drift":
        # Noise of about 2^-18, which a sum of thousands of terms may have. Whole numbers stay.
        noisy = np.isfinite(y) & (y != np.round(y))
        y[noisy] *= 1 + 2**-18 * np.resize(np.float32([1, -1]), noisy.sum())


def main():
    planted = json.loads(Path("planted.json").read_text())
    bridge = subprocess.Popen(sys.argv[1:], stdin=subprocess.PIPE, stdout=subprocess.PIPE)
    how = None
    while True:
        request, payload = received(sys.stdin.buffer)
        if request["type"] == "build":
            how = planted.get(f"{request['nodes'][0]['op']}{request['inputs'][0]['shape']}")
        write_frame(bridge.stdin, request, [memoryview(payload)])
        reply, payload = received(bridge.stdout)
        if reply["type"] == "ready" and planted:
            reply["details"]["driver"] = "patched"
        if reply["type"] == "outputs" and how:
            spoil(how, np.frombuffer(payload, np.float32))
        write_frame(sys.stdout.buffer, reply, [memoryview(payload)])


main()
