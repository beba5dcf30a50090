"""The framing of messages; docs/protocol.md in oprig specifies it."""

from __future__ import annotations

import json
import struct
from collections.abc import Sequence
from io import BufferedReader, BufferedWriter
from typing import Any

PROTOCOL_VERSION = 1
START_MARK = b"\xffOPRIG\r\n"
END_MARK = b"\xfeEND"
PREFIX = struct.Struct("<8sQQ")


class Frame:
    """A frame whose header has been read."""

    def __init__(self, stream: BufferedReader, header: dict[str, Any], size: int) -> None:
        self.header = header
        self._stream = stream
        self._left = size

    def read_into(self, buffer: memoryview) -> None:
        if len(buffer) > self._left or self._stream.readinto(buffer) != len(buffer):
            raise EOFError("the stream ended inside a message")
        self._left -= len(buffer)

    def read_rest(self) -> bytes:
        rest, self._left = self._stream.read(self._left), 0
        return rest

    def end(self) -> None:
        self.read_rest()
        if self._stream.read(len(END_MARK)) != END_MARK:
            raise EOFError("the stream ended inside a message")


def read_frame(stream: BufferedReader) -> Frame | None:
    """Returns None at the end of the stream."""
    prefix = stream.read(PREFIX.size)
    if not prefix:
        return None
    if len(prefix) < PREFIX.size or not prefix.startswith(START_MARK):
        raise ValueError("this is a bridge, which oprig starts; try `oprig devices`")
    _, header_size, payload_size = PREFIX.unpack(prefix)
    return Frame(stream, json.loads(stream.read(header_size)), payload_size)


def write_frame(
    stream: BufferedWriter, header: dict[str, Any], payload: Sequence[memoryview] = ()
) -> None:
    text = json.dumps(header, ensure_ascii=False).encode(errors="replace")
    stream.write(PREFIX.pack(START_MARK, len(text), sum(part.nbytes for part in payload)) + text)
    stream.writelines(payload)
    stream.write(END_MARK)
    stream.flush()
