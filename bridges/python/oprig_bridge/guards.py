"""Arrays between guard bands. The patterns are those of the C++ SDK, which gives the reasons."""

from __future__ import annotations

import contextlib
import math
import mmap
import zlib
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import numpy.typing as npt

GUARD_SIZE = 1024
ALIGNMENT = 64
INPUT_GUARD = 0xFF
OUTPUT_GUARD = 0x1B
FLOAT_POISON = 0xFFF5
HUGE_PAGE = 2 << 20


def new_bytes(size: int) -> npt.NDArray[np.uint8]:
    """Under MALLOC_PERTURB_, malloc would write all of a large block twice more, in small pages."""
    if size < HUGE_PAGE:
        return np.empty(size, np.uint8)
    memory = mmap.mmap(-1, size + -size % HUGE_PAGE, mmap.MAP_PRIVATE)
    # Not every kernel has them.
    with contextlib.suppress(OSError):
        memory.madvise(mmap.MADV_HUGEPAGE)
    return np.frombuffer(memory, np.uint8, size)


@dataclass
class _Block:
    label: str
    memory: npt.NDArray[np.uint8]
    guard: int
    checksum: int | None = None

    @property
    def data(self) -> npt.NDArray[np.uint8]:
        return self.memory[GUARD_SIZE:-GUARD_SIZE]

    def damage(self) -> str | None:
        if count := np.count_nonzero(self.memory[-GUARD_SIZE:] != self.guard):
            return f"wrote {count} bytes past the end of {self.label}"
        if count := np.count_nonzero(self.memory[:GUARD_SIZE] != self.guard):
            return f"wrote {count} bytes before the start of {self.label}"
        if self.checksum is not None and zlib.crc32(self.data.data) != self.checksum:
            return f"changed {self.label}"
        return None


class Guards:
    """The guarded arrays of one graph."""

    def __init__(self) -> None:
        # What integer outputs hold before they are written.
        self.poison = 0xA5
        self._blocks: list[_Block] = []
        self._lasting = 0

    def _new_block(self, size: int, guard: int, label: str) -> _Block:
        raw = new_bytes(size + 2 * GUARD_SIZE + ALIGNMENT)
        start = -raw.ctypes.data % ALIGNMENT
        memory = raw[start : start + size + 2 * GUARD_SIZE]
        memory[:GUARD_SIZE] = memory[-GUARD_SIZE:] = guard
        self._blocks.append(_Block(label, memory, guard))
        return self._blocks[-1]

    def new_input(
        self,
        dtype: np.dtype[Any],
        shape: Sequence[int],
        name: str,
        fill: Callable[[memoryview], None],
    ) -> npt.NDArray[Any]:
        block = self._new_block(math.prod(shape) * dtype.itemsize, INPUT_GUARD, f"input {name}")
        fill(block.data.data)
        block.checksum = zlib.crc32(block.data.data)
        return block.data.view(dtype).reshape(shape)

    def new_output(self, dtype: np.dtype[Any], shape: Sequence[int], name: str) -> npt.NDArray[Any]:
        data = self._new_block(
            math.prod(shape) * dtype.itemsize, OUTPUT_GUARD, f"output {name}"
        ).data
        if dtype.kind in "iu" or dtype.itemsize == 1:
            data[:] = self.poison
        else:
            data.view(np.uint16)[:] = FLOAT_POISON
        return data.view(dtype).reshape(shape)

    def keep(self) -> None:
        """The arrays made so far are inspected after every run, and later ones after their own."""
        self._lasting = len(self._blocks)

    def take_damage(self) -> str | None:
        damage = next(filter(None, map(_Block.damage, self._blocks)), None)
        del self._blocks[self._lasting :]
        return damage
