"""A stand-in that copies its input, and commits the fault that its option names on 13 elements."""

import ctypes
import os
import signal
from pathlib import Path

import numpy as np

from oprig_bridge import Bridge, Program, Unsupported, serve

print("loading the vendor's library")


def hang():
    signal.signal(signal.SIGTERM, signal.SIG_IGN)
    Path("hanging").touch()
    while True:
        signal.pause()


def misbehave(fault):
    if fault == "crash":
        print("last words")
        ctypes.string_at(0)
    if fault == "crash_once" and not Path("crashed").exists():
        Path("crashed").touch()
        os.abort()
    if fault == "exit":
        os._exit(0)
    if fault == "hang_with_child":
        os.fork()
    if fault == "hang_with_daemons" and os.fork() == 0:
        os.setsid()
        if os.fork() == 0:
            os.setsid()
    if fault in ("hang", "hang_with_child", "hang_with_daemons"):
        hang()
    if fault == "throw":
        raise RuntimeError("out of descriptors")
    if fault == "print":
        ctypes.CDLL(None).puts(b"chatter \xff \x1b[31m" + b"." * 200_000 + b"end")


def copy(graph, fault, x):
    misbehave(fault)
    (y,) = graph.new_outputs()
    extra = {"unwritten": -1, "overrun": 1}.get(fault, 0)
    ctypes.memmove(y.ctypes.data, x.ctypes.data, x.nbytes + extra * x.itemsize)
    if fault == "underrun":
        ctypes.memset(y.ctypes.data - 1, 0, 1)
    if fault == "change_input":
        x.view(np.uint8)[0] ^= 1
    if fault == "one_bit":
        y.view(np.uint8)[5 * x.itemsize] ^= 1
    if fault == "wrong_type":
        return [y.view(np.int32)]
    return {"no_outputs": [], "extra_output": [y, y], "wrong_shape": [y[None]]}.get(fault, [y])


class Faulty(Bridge):
    def open(self, options):
        self.fault = options["fault"]
        self.details = {"perturb": os.environ.get("MALLOC_PERTURB_", "")}
        if self.fault == "no_board":
            raise RuntimeError("no board answers")
        if self.fault == "hang_in_start":
            hang()

    def build(self, graph):
        if graph.nodes[0].op != "Identity":
            raise Unsupported("only Identity")
        fault = self.fault if graph.inputs[0].shape == (13,) else "none"
        if fault == "crash_in_build":
            misbehave("crash")
        return Program(
            lambda inputs: copy(graph, fault, inputs[0]),
            release=lambda: misbehave("crash" if fault == "crash_in_release" else "none"),
        )


serve(Faulty())
