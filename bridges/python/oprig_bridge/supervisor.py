"""The process that the launcher starts.

It runs the script again as the worker, ends that on a time-out or when the launcher goes away,
and reports how it died. Signals and process groups do not cross ssh, so this happens here.
"""

from __future__ import annotations

import contextlib
import ctypes
import json
import os
import select
import signal
import subprocess
import sys
import time
from pathlib import Path

from oprig_bridge.frames import PROTOCOL_VERSION, read_frame, write_frame
from oprig_bridge.watch import IDLE, Watch

HANDOVER_VARIABLE = "OPRIG_HANDOVER"
_PR_SET_PDEATHSIG = 1
_PR_SET_CHILD_SUBREAPER = 36
_TICK_SECONDS = 0.02
_STOP_SIGNALS = (signal.SIGTERM, signal.SIGHUP)


def _prctl(option: int, value: int) -> None:
    ctypes.CDLL(None).prctl(option, ctypes.c_ulong(value))


def die_with_supervisor() -> None:
    _prctl(_PR_SET_PDEATHSIG, signal.SIGKILL)


def _how_it_ended(pid: int) -> str | None:
    """Leaves the worker unreaped, so that the id of its group stays ours."""
    info = os.waitid(os.P_PID, pid, os.WEXITED | os.WNOHANG | os.WNOWAIT)
    if info is None:
        return None
    if info.si_code == os.CLD_EXITED:
        return f"exit code {info.si_status}"
    return {s.value: s.name for s in signal.Signals}.get(info.si_status, f"signal {info.si_status}")


def _await_end(pid: int, requests: int, watch: Watch) -> dict[str, str] | None:
    """Returns what to report, which is nothing if the launcher has gone."""
    hangup = select.poll()
    hangup.register(requests, select.POLLRDHUP)
    while not hangup.poll(_TICK_SECONDS * 1000):
        if how := _how_it_ended(pid):
            return {"type": "died", "reason": f"{how} {watch.phase}"}
        if watch.overdue():
            return {
                "type": "timed_out",
                "reason": f"no answer in {watch.timeout:g} s {watch.phase}",
            }
    # A resting worker has seen the end of its input too, and gets a second to close the device.
    deadline = time.monotonic() + 1
    while watch.phase == IDLE and time.monotonic() < deadline and not _how_it_ended(pid):
        time.sleep(_TICK_SECONDS / 4)
    return None


def _end_strays() -> bool:
    """Ends our children in other process groups, and says whether there were any.

    Those in our own group belong to the command that started us.
    """
    ended = False
    for pid in filter(str.isdigit, os.listdir("/proc")):
        with contextlib.suppress(OSError, ValueError):
            # "pid (name) state parent group ...", where the name may hold anything.
            stat = Path("/proc", pid, "stat").read_bytes()
            parent, group = map(int, stat.rpartition(b")")[2].split()[1:3])
            if parent == os.getpid() and group != os.getpgrp():
                os.kill(int(pid), signal.SIGKILL)
                os.waitpid(int(pid), 0)
                ended = True
    return ended


def _end_descendants(worker: subprocess.Popen[bytes]) -> None:
    os.killpg(worker.pid, signal.SIGKILL)
    worker.wait()
    with contextlib.suppress(ChildProcessError):
        while True:
            os.waitpid(-worker.pid, 0)
    # What left the worker's group becomes our child once its parent ends, a generation at a time.
    with contextlib.suppress(ChildProcessError):
        # With no child left, there is no need to look.
        os.waitid(os.P_ALL, 0, os.WEXITED | os.WNOHANG | os.WNOWAIT)
        while _end_strays():
            pass


def supervise() -> None:
    # The protocol moves to descriptors of its own, out of the way of whatever a runtime prints.
    with open(os.dup(0), "rb") as requests, open(os.dup(1), "wb") as replies:
        os.dup2(2, 1)
        frame = read_frame(requests)
        if frame is None:
            return
        frame.end()
        hello = frame.header
        if hello["protocol"] != PROTOCOL_VERSION:
            sys.exit(f"oprig speaks protocol {hello['protocol']}, and this SDK {PROTOCOL_VERSION}")

        watch = Watch()
        watch.enter("during start", hello["timeout"])
        fds = [requests.fileno(), replies.fileno(), watch.fd]
        handover = json.dumps({"fds": fds, "hello": {**hello, "env": {}}})
        _prctl(_PR_SET_CHILD_SUBREAPER, 1)
        for number in _STOP_SIGNALS:
            signal.signal(number, lambda *_: sys.exit(1))
        worker = subprocess.Popen(
            [sys.executable, "-u", *sys.orig_argv[1:]],
            stdin=subprocess.DEVNULL,
            env={**os.environ, **hello["env"], HANDOVER_VARIABLE: handover},
            pass_fds=fds,
            start_new_session=True,
        )
        try:
            report = _await_end(worker.pid, requests.fileno(), watch)
        finally:
            signal.pthread_sigmask(signal.SIG_BLOCK, _STOP_SIGNALS)
            _end_descendants(worker)
        if report:
            write_frame(replies, report)
