"""The process that holds the runtime: it answers requests until its input ends."""

from __future__ import annotations

import ctypes
import faulthandler
import gc
import hashlib
import os
import sys
import time
import traceback
from collections.abc import Callable, Iterator
from functools import partial
from io import BufferedReader
from pathlib import Path
from typing import Any

import numpy as np

from oprig_bridge.bridge import Blob, Bridge, InvalidBlob, Program, Unsupported
from oprig_bridge.frames import PROTOCOL_VERSION, Frame, read_frame, write_frame
from oprig_bridge.graph import Array, Graph, decode_attributes, decode_graph, numpy_type
from oprig_bridge.guards import Guards, new_bytes
from oprig_bridge.supervisor import die_with_supervisor
from oprig_bridge.watch import Watch

Reply = tuple[dict[str, Any], list[memoryview]]


def _encode_outputs(outputs: Any) -> Reply:
    if not isinstance(outputs, list | tuple):
        raise TypeError(f"a program returns a list of arrays, not {type(outputs).__name__}")
    arrays = [np.asarray(output) for output in outputs]
    arrays = [a.astype(a.dtype.newbyteorder("=")) if not a.dtype.isnative else a for a in arrays]
    described = [{"dtype": a.dtype.name, "shape": a.shape} for a in arrays]
    payload = [np.ravel(a).view(np.uint8).data for a in arrays]
    return {"type": "outputs", "outputs": described}, payload


def _copy(part: memoryview) -> memoryview:
    copy = new_bytes(part.nbytes).data
    copy[:] = part
    return copy


def _plain(key: str, value: Any) -> str | int | float:
    plain = value.item() if isinstance(value, np.generic) else value
    if isinstance(plain, str | int) or (isinstance(plain, float) and np.isfinite(plain)):
        return plain
    raise TypeError(f"numerics '{key}' is a word, a finite number or a bool, not {value!r}")


def _blob_attribute(key: str, value: Any) -> str | int:
    if isinstance(value, str | int):
        return value if isinstance(value, str) else int(value)
    raise TypeError(f"a blob's '{key}' is a word or a whole number, not {value!r}")


def _no_tensor(_: dict[str, Any], name: str) -> Array:
    raise InvalidBlob(f"the blob's '{name}' cannot be a tensor")


def _loaded_files() -> str:
    """Changes with any module that is loaded or lies beside the script, or any library."""
    files = (
        getattr(module, "__dict__", {}).get("__file__") for module in list(sys.modules.values())
    )
    paths = {Path(file) for file in files if isinstance(file, str)}
    paths.update(Path(sys.argv[0]).parent.glob("*.py"))
    maps = Path("/proc/self/maps").read_text().splitlines()
    paths.update(Path(line[line.index("/") :]) for line in maps if " r-xp " in line and "/" in line)
    stats = [(str(p), p.stat().st_size, p.stat().st_mtime_ns) for p in sorted(paths) if p.is_file()]
    return hashlib.sha256(repr(stats).encode(errors="replace")).hexdigest()


def _usage() -> dict[str, int]:
    gc.collect()
    pages = int(Path("/proc/self/statm").read_text().split()[1])
    return {
        "memory": pages * os.sysconf("SC_PAGESIZE"),
        "files": len(os.listdir("/proc/self/fd")),
        "threads": len(os.listdir("/proc/self/task")),
    }


class _Worker:
    def __init__(self, bridge: Bridge, watch: Watch) -> None:
        self._bridge = bridge
        self._watch = watch
        self._guards = Guards()
        self._built: tuple[Graph, Program] | None = None
        self._libc = ctypes.CDLL(None)

    def answer(self, step: Callable[[], Reply], frame: Frame | None = None) -> Reply:
        try:
            header, payload = step()
        except Unsupported as refusal:
            header, payload = {"type": "unsupported", "reason": str(refusal)}, []
        except InvalidBlob as error:
            header, payload = {"type": "failed", "reason": str(error), "invalid": True}, []
        except Exception as error:
            traceback.print_exc()
            header, payload = {"type": "failed", "reason": f"{type(error).__name__}: {error}"}, []
        if frame:
            frame.end()
        if damage := self._guards.take_damage():
            header, payload = {"type": "failed", "reason": damage}, []
        # What the runtime printed belongs to this case's log.
        self._libc.fflush(None)
        self._watch.rest()
        return header, payload

    def open(self, hello: dict[str, Any]) -> Reply:
        bridge = self._bridge
        bridge.compile_only = hello.get("compile_only", False)
        bridge.open(hello["options"])
        details = {key: str(value) for key, value in bridge.details.items()}
        if bridge.compile_only:
            details["loaded files"] = _loaded_files()
        return {
            "type": "ready",
            "protocol": PROTOCOL_VERSION,
            "wants_onnx": True,
            "dynamic_shapes": bridge.dynamic_shapes,
            "layouts": bridge.layouts,
            "blob_format": bridge.blob_format,
            "runtime": bridge.runtime or type(bridge).__name__,
            "version": str(bridge.version),
            "evidence": bridge.evidence,
            "details": details,
        }, []

    def handle(self, frame: Frame) -> Reply:
        if frame.header["type"] == "run":
            return self._run(frame)
        self._release(frame)
        if frame.header["type"] != "release":
            return self._build(frame)
        return {"type": "released", "usage": _usage()}, []

    def _read_input(self, frame: Frame, item: dict[str, Any], name: str) -> Array:
        return self._guards.new_input(
            numpy_type(item["dtype"]), item["shape"], name, frame.read_into
        )

    def _build(self, frame: Frame) -> Reply:
        self._watch.rest()
        self._guards = Guards()
        graph = decode_graph(
            frame.header, partial(self._read_input, frame), frame.read_rest, self._guards
        )
        self._watch.enter("during build", frame.header["timeout"])
        start = time.perf_counter()
        made = self._make(frame.header, graph)
        seconds = time.perf_counter() - start
        declared = {**self._bridge.numerics, **made.numerics}
        numerics = {key: _plain(key, value) for key, value in declared.items()}
        header = {"numerics": numerics, "kernel": made.kernel, "seconds": seconds}
        if isinstance(made, Blob):
            attrs = {key: _blob_attribute(key, value) for key, value in made.attrs.items()}
            return {"type": "compiled", "blob": attrs, **header}, [memoryview(made.data)]
        if not callable(made.run):
            raise TypeError("build() and load() return a function of the inputs, or a Program")
        self._built = graph, made
        self._guards.keep()
        return {"type": "built", **header}, []

    def _make(self, header: dict[str, Any], graph: Graph) -> Blob | Program:
        if header["type"] == "compile":
            blob = self._bridge.compile(graph)
            if not isinstance(blob, Blob):
                raise TypeError("compile() returns a Blob")
            return blob
        if header["type"] == "load":
            # The blob comes in the model's place.
            data, graph.onnx = graph.onnx, b""
            attrs = decode_attributes(header.get("blob", {}), _no_tensor)
            built = self._bridge.load(graph, Blob(data, attrs))
        else:
            built = self._bridge.build(graph)
        return built if isinstance(built, Program) else Program(built)

    def _run(self, frame: Frame) -> Reply:
        if self._built is None:
            raise RuntimeError("a run without a build")
        graph, program = self._built
        names = [value.name for value in graph.inputs if value.constant is None]
        described = zip(frame.header["inputs"], names, strict=True)
        inputs = [self._read_input(frame, item, name) for item, name in described]
        for output, shape in zip(
            graph.outputs, frame.header.get("output_shapes", []), strict=False
        ):
            output.shape = tuple(shape)
        self._guards.poison = frame.header["poison"]
        self._watch.enter("during run", frame.header["timeout"])
        start = time.perf_counter()
        outputs = program.run(inputs)
        seconds = time.perf_counter() - start
        header, payload = _encode_outputs(outputs)
        header["device_seconds"] = float(program.device_seconds)
        header["copy_seconds"] = float(program.copy_seconds)
        if frame.header["release"]:
            # The outputs may be views of memory that the release frees.
            payload = [_copy(part) for part in payload]
            del graph, program, outputs
            self._release(frame)
        return {**header, "seconds": seconds}, payload

    def _release(self, frame: Frame) -> None:
        self._watch.enter("during release", frame.header["timeout"])
        built, self._built = self._built, None
        if built and built[1].release:
            built[1].release()


def answers(
    bridge: Bridge, hello: dict[str, Any], requests: BufferedReader, watch: Watch
) -> Iterator[Reply]:
    """Opens the bridge, and yields its answer to that and to each request."""
    faulthandler.enable()
    worker = _Worker(bridge, watch)
    yield worker.answer(partial(worker.open, hello))
    while frame := read_frame(requests):
        yield worker.answer(partial(worker.handle, frame), frame)


def work(bridge: Bridge, handover: dict[str, Any]) -> None:
    die_with_supervisor()
    requests_fd, replies_fd, watch_fd = handover["fds"]
    for fd in handover["fds"]:
        os.set_inheritable(fd, False)
    with open(requests_fd, "rb") as requests, open(replies_fd, "wb") as replies:
        for header, payload in answers(bridge, handover["hello"], requests, Watch(watch_fd)):
            write_frame(replies, header, payload)
