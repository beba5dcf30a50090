"""Resize and GridSample."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

import numpy as np

from faults import devices
from faults.job import Call, Job, along
from faults.kernel import Family, Kernel, altered, fault, misread
from faults.unit import Array, Function, Tensor, unchanged


def _coordinates(c: Call, axis: int) -> Tensor:
    old, new = c.x[0].shape[axis], c["sizes"][axis]
    i, mode = np.arange(new).astype(c.unit.real), c["coordinate_transformation_mode"]
    if mode == "align_corners":
        return i * (old - 1) / (new - 1)
    return i * old / new if mode == "asymmetric" else (i + 0.5) * old / new - 0.5


def _cubic(distance: Array, a: float) -> Tensor:
    d = np.abs(distance)
    return np.where(d <= 1, ((a + 2) * d - (a + 3)) * d * d + 1, (((d - 5) * d + 8) * d - 4) * a)


def _taps(c: Call, at: Array) -> list[tuple[Tensor, Tensor]]:
    """Source positions with their weights."""
    below = np.floor(at)
    if c["mode"] == "nearest":
        return [(below if c["nearest_mode"] == "floor" else np.ceil(at - 0.5), np.ones_like(at))]
    if c["mode"] == "linear":
        return [(below, 1 - (at - below)), (below + 1, at - below)]
    return [(below + k, _cubic(at - below - k, c["cubic_coeff_a"])) for k in range(-1, 3)]


def resize(c: Call, step: int = 1, weights: Function = unchanged, clamps: bool = True) -> Tensor:
    """One axis after another, in the order that `step` gives."""
    y = c.x[0]
    for axis in range(2, y.ndim)[::step]:
        source, y = y, 0
        for position, weight in _taps(c, _coordinates(c, axis)):
            inside = clamps | (position >= 0) & (position < source.shape[axis])
            picked = source.take(position.astype(int), axis, mode="clip")
            y = y + picked * along(weights(weight) * inside, axis, source.ndim)
    return y


def grid_sample(c: Call) -> Tensor:
    """Linear, in two dimensions."""
    x, size = c.x[0], np.array(c.x[0].shape[:1:-1], c.unit.real)
    at = (c.x[1] + 1) / 2 * (size - 1) if c["align_corners"] else ((c.x[1] + 1) * size - 1) / 2
    at = np.clip(at, 0, size - 1) if c["padding_mode"] == "border" else np.clip(at, -2, size + 1)
    below = np.floor(at)
    y: Tensor = 0
    for corner in np.ndindex(2, 2):
        position = np.nan_to_num(below + corner).astype(int)
        weight = np.where(corner, at - below, 1 - (at - below)).prod(-1)
        inside = ((position >= 0) & (position < size)).all(-1)
        column, row = np.moveaxis(np.clip(position, 0, size.astype(int) - 1), -1, 0)
        picked = x[np.arange(len(x))[:, None, None], :, row, column]
        y = y + np.where(inside[..., None], picked, 0) * weight[..., None]
    return np.moveaxis(y, -1, 1)


def _mode(*modes: str) -> Callable[[Job], bool]:
    return lambda job: job.attrs["mode"] in modes


FAMILY = Family(
    "resampling",
    {"Resize": resize, "GridSample": grid_sample},
    [
        devices.PLAIN,
        devices.DOUBLE,
        Kernel("columns before rows", "Resize", partial(resize, step=-1)),
        misread(
            "half-pixel offset left out", "coordinate_transformation_mode", "Resize", "asymmetric"
        ),
        misread(
            "corners always aligned", "coordinate_transformation_mode", "Resize", "align_corners"
        ),
        misread(
            "nearest always rounds down", "nearest_mode", "Resize", "floor", when=_mode("nearest")
        ),
        misread("cubic coefficient of -0.5", "cubic_coeff_a", "Resize", -0.5, when=_mode("cubic")),
        misread("linear for cubic", "mode", "Resize", "linear", when=_mode("cubic")),
        fault(
            "weights of 8 bits, as in a texture unit",
            "precision",
            "Resize",
            partial(resize, weights=lambda w: np.rint(w * 256) / 256),
            when=_mode("linear", "cubic"),
        ),
        fault(
            "zeros beyond the edge",
            "border",
            "Resize",
            partial(resize, clamps=False),
            when=_mode("linear", "cubic"),
        ),
        misread("align_corners inverted", "align_corners", "GridSample", lambda v: 1 - v),
        misread("padding_mode ignored", "padding_mode", "GridSample", "zeros"),
        fault(
            "grid read as y, x",
            "input:grid",
            "GridSample",
            altered(1, lambda grid: grid[..., ::-1]),
        ),
    ],
)
