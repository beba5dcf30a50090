"""The shipped suites of layer shapes."""

import os

import pytest


@pytest.mark.parametrize("suite", ["resnet50", "mobilenet", "bert", "llama"])
def test_the_layers_are_valid(oprig, suite):
    # The large products of one sweep differ only in their sizes, so one of each is enough.
    large = ["*stage2*", "*stage3*", "*layer=up*", "*layer=down*", "llama/linear*layer=query*"]
    fewer = [] if os.environ.get("OPRIG_ALL") else [f"--exclude={glob}" for glob in large]
    run = oprig("validate", suite, "--probes", "random", *fewer)
    assert set(run.statuses) == {"pass"}, run.out
