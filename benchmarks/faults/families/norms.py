"""Layer, RMS, instance, group and batch normalisation."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

import numpy as np

from faults import devices, unit
from faults.job import Call, along
from faults.kernel import Family, Kernel, altered, fault, misread, put, tail
from faults.unit import Array, Tensor, Unit

# The mean and the variance of each row.
Moments = Callable[[Unit, Array], tuple[Tensor, Tensor]]
Inverse = Callable[[Tensor, float], Tensor]
CENTRED = "LayerNormalization InstanceNormalization GroupNormalization"
MEASURED = CENTRED + " RMSNormalization"


def two_pass(u: Unit, x: Array) -> tuple[Tensor, Tensor]:
    mean = u.mean(x)
    return mean, u.mean((x - mean) ** 2)


def _unclamped(u: Unit, x: Array) -> tuple[Tensor, Tensor]:
    mean = u.mean(x)
    return mean, u.mean(x * x) - mean * mean


def _one_pass(u: Unit, x: Array) -> tuple[Tensor, Tensor]:
    mean, variance = _unclamped(u, x)
    return mean, np.maximum(variance, 0)


def _welford(u: Unit, x: Array) -> tuple[Tensor, Tensor]:
    mean = squares = np.zeros_like(x[..., :1])
    for i in range(x.shape[-1]):
        value = x[..., i : i + 1]
        step = value - mean
        mean = mean + step / (i + 1)
        squares = squares + step * (value - mean)
    return mean, squares / x.shape[-1]


def _unbiased(u: Unit, x: Array) -> tuple[Tensor, Tensor]:
    mean, variance = two_pass(u, x)
    return mean, variance * (x.shape[-1] / (x.shape[-1] - 1))


def _of_whole_vectors(u: Unit, x: Array) -> tuple[Tensor, Tensor]:
    return two_pass(u, x[..., : max(tail(x, 16)[-1].start, 1)])


def _uncentred(u: Unit, x: Array) -> tuple[Tensor, Tensor]:
    return 0, u.mean(x * x)


def _inverse(variance: Tensor, epsilon: float) -> Tensor:
    return 1 / np.sqrt(variance + epsilon)


def normalise(c: Call, moments: Moments = two_pass, inverse: Inverse = _inverse) -> Tensor:
    x = c.x[0]
    scale, bias = c.x[1], c.optional(2, x.dtype.type(0))
    if "axis" in c.attrs:
        rows = x.reshape(*x.shape[: c["axis"]], -1)
    else:
        rows = x.reshape(len(x), c.attrs.get("num_groups", x.shape[1]), -1)
        scale, bias = along(scale, 1, x.ndim), along(bias, 1, x.ndim)
    mean, variance = (_uncentred if c.op == "RMSNormalization" else moments)(c.unit, rows)
    return ((rows - mean) * inverse(variance, c["epsilon"])).reshape(x.shape) * scale + bias


def batch_norm(c: Call, folded: bool = False) -> Tensor:
    x = c.x[0]
    scale, bias, mean, variance = (along(v, 1, x.ndim) for v in c.x[1:])
    factor = scale * _inverse(variance, c["epsilon"])
    return x * factor + (bias - mean * factor) if folded else (x - mean) * factor + bias


def _estimated_inverse(variance: Tensor, epsilon: float) -> Tensor:
    return unit.fraction_bits(12)(_inverse(variance, epsilon))


FAMILY = Family(
    "norms",
    {**dict.fromkeys(MEASURED.split(), normalise), "BatchNormalization": batch_norm},
    [
        devices.PLAIN,
        devices.SERIAL,
        devices.LANES,
        Kernel("Welford's variance", CENTRED, partial(normalise, moments=_welford)),
        Kernel(
            "one-pass variance",
            CENTRED,
            partial(normalise, moments=_one_pass),
            # The mean is 10,000 deviations, so float32 keeps no digit of the variance.
            fails_on={"norms/nearly_constant": fault("one-pass variance cancels", "precision")},
        ),
        Kernel("folded batch norm", "BatchNormalization", partial(batch_norm, folded=True)),
        fault(
            "variance divided by n - 1", "formula", CENTRED, partial(normalise, moments=_unbiased)
        ),
        fault("variance may go negative", "nan", CENTRED, partial(normalise, moments=_unclamped)),
        fault(
            "moments of whole vectors only",
            "input:X input:input",
            CENTRED,
            partial(normalise, moments=_of_whole_vectors),
        ),
        fault(
            "mean not subtracted",
            "op:RMSNormalization",
            "LayerNormalization",
            partial(normalise, moments=_uncentred),
        ),
        fault(
            "epsilon outside the root",
            "attribute:epsilon",
            MEASURED,
            partial(normalise, inverse=lambda variance, epsilon: 1 / (np.sqrt(variance) + epsilon)),
        ),
        fault(
            "reciprocal root of 12 bits",
            "precision",
            MEASURED,
            partial(normalise, inverse=_estimated_inverse),
            types="float32",
        ),
        misread(
            "epsilon left at its default",
            "epsilon",
            "",
            1e-5,
            when=lambda job: job.attrs["epsilon"] > 2e-5,
        ),
        misread("num_groups taken as 1", "num_groups", "GroupNormalization", 1),
        fault("norm in float16", "precision", types="float32", unit=Unit(real=np.float16)),
        fault(
            "moments summed in bfloat16",
            "precision",
            MEASURED,
            types="bfloat16 float16",
            unit=Unit(order=unit.serial, accumulate=unit.nearest(unit.BFLOAT16)),
        ),
        fault(
            "scale and bias swapped",
            "input:scale input:B",
            "BatchNormalization InstanceNormalization",
            lambda c: c.taking(1, c.x[2]).taking(2, c.x[1]).result(),
        ),
        fault(
            "variance taken as a deviation",
            "input:input_var",
            "BatchNormalization",
            altered(4, np.square),
        ),
        fault(
            "last channel has the mean before it",
            "slice",
            "BatchNormalization",
            altered(3, lambda m: put(m, -1, m[-2])),
        ),
    ],
)
