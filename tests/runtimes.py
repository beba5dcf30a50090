"""What the tests of the real runtimes share: which were built, and their known issues."""

import os

import pytest

from program import BIN

REQUIRED = os.environ.get("OPRIG_REQUIRED_BRIDGES", "").split(",")
SHIPPED = ("--known", "shipped")


def built(name):
    if not (BIN / f"oprig-bridge-{name}").exists() and name not in REQUIRED:
        pytest.skip("the bridge was not built")
    return name


def unexplained(run):
    """The failures of a run that no known issue covers."""
    return [(r["case"], r["status"], r["diagnosis"]) for r in run.results if not r["expected"]]
