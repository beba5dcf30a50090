"""Pad, Slice, Transpose, Concat and DepthToSpace."""

from __future__ import annotations

from dataclasses import replace

import numpy as np

from faults import devices
from faults.job import Call
from faults.kernel import Family, Kernel, altered, fault, misread, put
from faults.unit import Tensor, Unit
from faults.windows import ends_first


def pad(c: Call) -> Tensor:
    rank = c.x[0].ndim
    widths = list(zip(c["pads"][:rank], c["pads"][rank:], strict=True))
    if c["mode"] == "constant":
        return np.pad(c.x[0], widths, constant_values=c.optional(2))
    return np.pad(c.x[0], widths, c["mode"])


def sliced(c: Call) -> Tensor:
    ranges = map(range, c["starts"], c["ends"], c["steps"])
    return c.x[0][np.ix_(*ranges)]


def depth_to_space(c: Call) -> Tensor:
    (n, _, h, w), b = c.x[0].shape, c["blocksize"]
    if c["mode"] == "DCR":
        y = c.x[0].reshape(n, b, b, -1, h, w).transpose(0, 3, 4, 1, 5, 2)
    else:
        y = c.x[0].reshape(n, -1, b, b, h, w).transpose(0, 1, 4, 2, 5, 3)
    return y.reshape(n, -1, h * b, w * b)


def by_offsets(c: Call) -> Tensor:
    """Works out where each element comes from, and then copies."""
    x = c.x[0]
    return x.ravel()[c.taking(0, np.arange(x.size).reshape(x.shape)).result()]


def _starts_late(c: Call) -> Tensor:
    return c.taking(0, np.roll(c.x[0], -1, -1)).result()


FAMILY = Family(
    "movement",
    {
        "Pad": pad,
        "Slice": sliced,
        "Transpose": lambda c: c.x[0].transpose(c["perm"]),
        "Concat": lambda c: np.concatenate(c.x, c["axis"]),
        "DepthToSpace": depth_to_space,
    },
    [
        devices.PLAIN,
        devices.DOUBLE,
        Kernel("copy by offsets", "Slice Transpose DepthToSpace", by_offsets),
        misread(
            "reflection repeats the edge",
            "mode",
            "Pad",
            lambda mode: mode.replace("reflect", "symmetric"),
            causes="border",
        ),
        misread("edge for reflect", "mode", "Pad", lambda mode: mode.replace("reflect", "edge")),
        misread(
            "begins and ends of pads swapped",
            "pads",
            "Pad",
            ends_first,
            causes="input:pads attribute:pads shifted",
        ),
        fault(
            "constant_value ignored",
            "input:constant_value border",
            "Pad",
            altered(2, np.zeros_like),
            when=lambda job: len(job.inputs) > 2,
        ),
        fault("slice starts one late", "shifted input:starts", "Slice", _starts_late),
        misread(
            "end of a slice included",
            "ends",
            "Slice",
            lambda ends: [*ends[:-1], ends[-1] + 1],
            causes="shape input:ends",
            when=lambda job: job.attrs["steps"][-1] == 1,
        ),
        fault(
            "negative step copied forwards",
            "permuted input:steps",
            "Slice",
            lambda c: c.result()[..., ::-1],
            when=lambda job: job.attrs["steps"][-1] < 0,
        ),
        misread("inverse permutation", "perm", "Transpose", lambda perm: np.argsort(perm).tolist()),
        fault(
            "transpose only reshapes",
            "permuted op:Reshape",
            "Transpose",
            lambda c: c.x[0].reshape(c.result().shape),
        ),
        fault(
            "inputs joined in reverse",
            "permuted shifted input:inputs_0",
            "Concat",
            lambda c: replace(c, x=c.x[::-1]).result(),
        ),
        misread(
            "other mode of DepthToSpace",
            "mode",
            "DepthToSpace",
            lambda mode: "CRD" if mode == "DCR" else "DCR",
        ),
        fault("copy through float16", "precision", types="float32", unit=Unit(real=np.float16)),
        fault("last row of a copy zero", "slice", after=lambda y: put(y, np.s_[..., -1, :], 0)),
    ],
)
