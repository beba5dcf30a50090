"""A stand-in with a few ops, and in them the faults that its option `faults` names."""

import os
import random
import time
from pathlib import Path

import numpy as np

from oprig_bridge import Bridge, Unsupported, serve


class Planted(Bridge):
    dynamic_shapes = True

    def open(self, options):
        self.faults = options.get("faults", "").split()
        self.threads = options.get("threads", 1)
        self.details = {"threads": str(self.threads)} if "race" in self.faults else {}

    def build(self, graph):
        known = all(hasattr(self, node.op) for node in graph.nodes)
        first = graph.inputs[0] if graph.inputs else None
        welcome = known and (first.quant or first.dtype.name in ("float32", "int64"))
        if "only_quantised" in self.faults:
            welcome = welcome and first.quant
        with Path("asked").open("a") as log:
            print("built" if welcome else "refused", file=log)
        if not welcome:
            raise Unsupported("not here")
        self.longest = 0
        return lambda inputs: self.run(graph, list(inputs))

    def run(self, graph, inputs):
        made = {v.name: v for v in graph.intermediates + graph.outputs}
        real, stored = {}, {}
        for v in graph.inputs:
            x = inputs.pop(0) if v.constant is None else v.constant
            real[v.name] = x if v.quant is None else self.dequantised(x, v.quant)
        for node in graph.nodes:
            with np.errstate(all="ignore"):
                y = np.asarray(getattr(self, node.op)(node, *(real[n] for n in node.inputs)))
            value = made[node.outputs[0]]
            if quant := value.quant:
                steps = np.rint(y / np.float32(quant.scale[0])) + quant.zero_point[0]
                limits = np.iinfo(value.dtype)
                if "wraps" not in self.faults:
                    steps = np.clip(steps, limits.min, limits.max)
                stored[value.name] = np.asarray(steps).astype(np.int64).astype(value.dtype)
                y = self.dequantised(stored[value.name], quant)
            real[value.name] = y
        return [stored.get(v.name, real[v.name]) for v in graph.outputs]

    def dequantised(self, x, quant):
        steps = x.astype(np.float32) - np.float32(quant.zero_point[0])
        return np.asarray(steps * np.float32(quant.scale[0]))

    def Neg(self, node, x):
        if "slow" in self.faults:
            time.sleep(0.5)
        if "crash" in self.faults and x.size == 0:
            os.abort()
        if "hang" in self.faults and x.ndim >= 2 and x.shape[-1] >= 5:
            time.sleep(1000)
        if "error" in self.faults and x.ndim >= 4:
            raise RuntimeError(f"cannot tile {x.shape} of rank {x.ndim}")
        self.longest = max(self.longest, x.size)
        y = np.array(-x)
        if "long" in self.faults and x.size > 999:
            y.flat[999] = 77
        if "stale" in self.faults and x.size < self.longest:
            y += 1
        if ("flaky" in self.faults or self.threads > 1) and x.size > 2 and random.random() < 0.3:
            y.flat[2] = 77
        return y

    def Abs(self, node, x):
        y = np.array(np.abs(x))
        if "tail" in self.faults and x.size > 8:
            y.flat[8] = x.flat[8]
        if "nan" in self.faults and x.dtype == np.float32:
            y[np.isnan(x)] = 0
        if "bit31" in self.faults and x.dtype == np.int64:
            y = np.where((x >= 2**31) & (x < 2**32), -x, y)
        return y

    def Add(self, node, a, b):
        return a + b

    def MaxPool(self, node, x):
        if len(node.outputs) > 1:
            raise Unsupported("no indices")
        at = node.resolved
        rank = x.ndim - 2
        pads = list(zip(at["pads"][:rank], at["pads"][rank:], strict=True))
        if "pads" in self.faults and node.attrs.get("ceil_mode"):
            pads = [pair[::-1] for pair in pads]
        for axis, (before, after) in enumerate(pads, start=2):
            k, s, d = (at[name][axis - 2] for name in ("kernel_shape", "strides", "dilations"))
            room = x.shape[axis] + before + after - (k - 1) * d - 1
            count = (-(-room // s) if node.attrs.get("ceil_mode") else room // s) + 1
            if node.attrs.get("ceil_mode"):
                count -= (count - 1) * s >= x.shape[axis] + at["pads"][axis - 2]
            widths = [(before, after + s) if a == axis else (0, 0) for a in range(x.ndim)]
            x = np.pad(x, widths, constant_values=-np.inf)
            taps = [np.take(x, np.arange(count) * s + i * d, axis) for i in range(k)]
            x = np.max(taps, axis=0)
        return x


serve(Planted())
