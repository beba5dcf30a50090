"""The built program, run in a scratch folder as a user would run it."""

import contextlib
import json
import os
import subprocess
import sys
import textwrap
import time
import uuid
from dataclasses import dataclass
from pathlib import Path

import jsonschema

ROOT = Path(__file__).resolve().parent.parent
BIN = Path(os.environ.get("OPRIG_BIN", ROOT / "build/bin"))
FAULTY = {
    "cpp": [str(BIN / "faulty-bridge")],
    "python": [sys.executable, "-B", str(ROOT / "tests/bridges/faulty_bridge.py")],
}


def schema(name):
    return jsonschema.Draft202012Validator(json.loads((ROOT / "reports" / name).read_text()))


REPORT_SCHEMA = schema("report.schema.json")


@dataclass
class Outcome:
    code: int
    out: str
    err: str
    report: dict | None = None

    @property
    def results(self):
        assert self.report, f"exit code {self.code}: {self.err}"
        return self.report["results"]

    @property
    def statuses(self):
        return [result["status"] for result in self.results]


class Oprig:
    def __init__(self, folder):
        self.folder = folder
        # Every process that descends from a run inherits this.
        self.env = {**os.environ, "OPRIG_TEST_MARK": uuid.uuid4().hex, "OPRIG_LOCKS": str(folder)}

    def write(self, name, text):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(textwrap.dedent(text).lstrip("\n"))
        return name

    def start(self, *args, **how):
        streams = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
        return subprocess.Popen(
            [BIN / "oprig", *args], cwd=self.folder, env=self.env, **streams | how
        )

    def finish(self, process):
        out, err = process.communicate(timeout=1800)
        outcome = Outcome(process.returncode, out, err)
        for line in (out or "").splitlines():
            if line.startswith("Report: "):
                outcome.report = json.loads(
                    (self.folder / line.removeprefix("Report: ")).read_text()
                )
                # The schema is slow on thousands of results.
                REPORT_SCHEMA.validate({**outcome.report, "results": outcome.results[:200]})
                # `export` goes on after its run, and succeeds where the device failed.
                if "export" not in process.args[1:2]:
                    assert outcome.report["run"]["exit_code"] == outcome.code
        return outcome

    def __call__(self, *args):
        return self.finish(self.start(*map(str, args)))

    def device(self, sdk="cpp", fault="none", **keys):
        """The arguments for a stand-in that copies its input, but misbehaves on 13 elements."""
        spec = {"command": FAULTY[sdk], "options": {"fault": fault}, **keys}
        self.write("lab.yaml", json.dumps({"devices": {"dut": spec}}))
        return ["--devices", "lab.yaml", "--device", "dut"]

    def copies(self, lengths="[12, 13, 14]", dtype="float32"):
        text = f"""
            - {{name: c, op: Identity, sweep: {{n: {lengths}}},
               inputs: [{{shape: [$n], dtype: {dtype}}}]}}
        """
        return self.write("copy.yaml", text)

    def processes(self):
        found = []
        for folder in Path("/proc").glob("[0-9]*"):
            with contextlib.suppress(OSError):
                if self.env["OPRIG_TEST_MARK"].encode() in (folder / "environ").read_bytes():
                    found.append(int(folder.name))
        return found

    def processes_left(self):
        wait_until(lambda: not self.processes(), 5)
        return self.processes()


def wait_until(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not condition() and time.monotonic() < deadline:
        time.sleep(0.02)
    return condition()
