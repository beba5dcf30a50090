"""A stand-in that computes a few ops in numpy, in the arithmetic that its options name."""

import json
import os
from dataclasses import dataclass

import numpy as np

from oprig_bridge import Bridge, Program, serve

F32, F64 = np.float32, np.float64


def truncated(x, dtype):
    y = x.astype(dtype)
    return np.where(abs(y) > abs(x), np.nextafter(y, dtype(0)), y)


def tf32(x):
    return ((x.view(np.uint32) + np.uint32(0x1000)) & np.uint32(0xFFFFE000)).view(F32)


def chained(step):
    """A product that adds its terms one by one. Products of float32 are exact in float64."""

    def product(a, b):
        total = np.zeros((len(a), b.shape[1]), F32)
        for k in range(len(b)):
            total = step(total.astype(F64), np.outer(a[:, k].astype(F64), b[k]))
        return total.astype(F32)

    return product


def pairwise(a, b):
    half = len(b) // 2
    return pairwise(a[:, :half], b[:half]) + pairwise(a[:, half:], b[half:]) if half else a * b


fma = chained(lambda total, term: (total + term).astype(F32))
PRODUCTS = {
    "fma": fma,
    "serial": chained(lambda total, term: (total + term.astype(F32)).astype(F32)),
    "pairwise": pairwise,
    "half": chained(lambda total, term: (total + term).astype(np.float16)),
    "truncating": chained(lambda total, term: truncated(total + term, F32)),
    "tf32": lambda a, b: fma(tf32(a), tf32(b)),
}


def transforms(tile):
    """Toom-Cook's matrices for the output, the filter and the data."""
    points = [0, 1, -1, 2, -2, 0.5, -0.5][: tile + 1]

    def powers(count):
        return np.vstack([np.vander(points, count, increasing=True), np.eye(count)[-1]])

    return [m.astype(F32) for m in (powers(tile).T, powers(3), np.linalg.inv(powers(tile + 2)).T)]


def winograd(x, w, tile):
    """F(tile x tile, 3 x 3) in float32, without padding."""
    a, g, b = transforms(tile)
    height, width = x.shape[2] - 2, x.shape[3] - 2
    x = np.pad(x, [(0, 0), (0, 0), (0, -height % tile), (0, -width % tile)])
    tiles = np.lib.stride_tricks.sliding_window_view(x, (tile + 2, tile + 2), (2, 3))
    data, filters = b @ tiles[:, :, ::tile, ::tile] @ b.T, g @ w @ g.T
    sums = sum(data[:, None, c] * filters[:, c, None, None] for c in range(w.shape[1]))
    y = (a @ sums @ a.T).swapaxes(3, 4)
    return y.reshape(*y.shape[:2], -1, y.shape[4] * tile)[..., :height, :width]


def table_tanh(x):
    knots = np.linspace(-8, 8, 513)
    return np.interp(x, knots, np.tanh(knots)).astype(F32)


def steps(real, value, mode):
    exact = real.astype(F64) / value.quant.scale[0]
    rounded = {
        "nearest": np.rint(exact),
        "truncate": np.floor(exact),
        "twice": np.floor(np.floor(2 * exact + 0.5) / 2 + 0.5),
        "coarse": np.rint(exact + 0.2),
    }[mode]
    limits = np.iinfo(value.dtype)
    return np.clip(rounded + value.quant.zero_point[0], limits.min, limits.max).astype(value.dtype)


@dataclass
class Options:
    # One of PRODUCTS, and the output tile of Conv.
    product: str = "fma"
    tile: int = 2
    # Departures from IEEE float32, separated by spaces.
    habits: str = ""
    requantise: str = "nearest"
    # Faults of each result, and one of its last column.
    factor: float = 1
    offset: float = 0
    noise: float = 0
    edge: float = 0
    # Numerics as JSON.
    declare: str = "{}"


class Rounding(Bridge):
    def open(self, options):
        self.options = Options(**options)
        self.habits = self.options.habits.split()
        self.runs = 0

    def compute(self, node, x, other=None, addend=None):
        if node.op == "Gemm":
            product = F32(node.resolved["alpha"]) * PRODUCTS[self.options.product](x, other)
            return product if addend is None else product + F32(node.resolved["beta"]) * addend
        return {
            "Add": lambda: x + other,
            "Conv": lambda: winograd(x, other, self.options.tile),
            "Mul": lambda: x * other,
            "Neg": lambda: -x,
            "ReduceSum": lambda: PRODUCTS[self.options.product](x, np.ones((x.shape[1], 1), F32)),
            "Relu": lambda: np.maximum(x, 0),
            "Split": lambda: np.split(x, 2),
            "Tanh": lambda: table_tanh(x) if "table" in self.habits else np.tanh(x),
        }[node.op]()

    def held(self, x):
        if "flush" in self.habits:
            x = np.where(abs(x) < np.finfo(F32).tiny, x * 0, x)
        if "one_zero" in self.habits:
            x = x + F32(0)
        if "no_nan" in self.habits:
            x = np.where(np.isnan(x), F32(0), x)
        if "no_inf" in self.habits:
            x = np.clip(x, np.finfo(F32).min, np.finfo(F32).max)
        return x.astype(np.float16).astype(F32) if "fp16" in self.habits else x

    def store(self, y, value):
        o = self.options
        if (o.factor, o.offset, o.noise, o.edge) != (1, 0, 0, 0):
            signs = np.random.default_rng(0).choice([-1, 1], y.shape)
            y = y.astype(F64) * o.factor + o.offset + o.noise * signs
            y[..., -1] += o.edge
        if value.quant:
            return steps(y, value, o.requantise)
        return truncated(y, value.dtype.type) if "chop" in self.habits else y.astype(value.dtype)

    def run(self, graph, inputs):
        if "crash" in self.habits:
            print("last words", flush=True)
            os.abort()
        given = iter(inputs)
        stored = [next(given) if v.constant is None else v.constant for v in graph.inputs]
        real = {}
        for value, x in zip(graph.inputs, stored, strict=True):
            q = value.quant
            x = (x.astype(F32) - q.zero_point[0]) * F32(q.scale[0]) if q else x.astype(F32)
            real[value.name] = self.held(x)
        for node in graph.nodes:
            y = self.compute(node, *(real[name] for name in node.inputs))
            results = y if isinstance(y, list) else [y]
            real.update(zip(node.outputs, map(self.held, results), strict=True))
        outputs = [self.store(real[value.name], value) for value in graph.outputs]
        if "keep" in self.habits:
            np.savez(f"run_{self.runs}.npz", *stored, *outputs)
        self.runs += 1
        return outputs

    def build(self, graph):
        # As numpy's scalars, which is what a bridge that works them out will have.
        declared = {k: np.array(v)[()] for k, v in json.loads(self.options.declare).items()}
        return Program(lambda inputs: self.run(graph, inputs), declared)


np.seterr(all="ignore")
serve(Rounding())
