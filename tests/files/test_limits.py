"""Past a limit, a file is refused by that limit's name, and in little memory."""

import resource

import pytest

from past_limits import PAST_LIMITS, sweep


def little_memory():
    resource.setrlimit(resource.RLIMIT_DATA, (400 << 20, 400 << 20))


@pytest.mark.parametrize("limit", PAST_LIMITS)
def test_past_a_limit(oprig, limit):
    text, words = PAST_LIMITS[limit]
    file = oprig.folder / "c.yaml"
    file.write_text(text())
    run = oprig.finish(oprig.start("validate", file.name, "--jobs", "1", preexec_fn=little_memory))
    file.unlink()
    assert run.code == 2
    assert words in run.out + run.err


def test_a_sweep_of_more_than_a_million_points_is_within_the_limit(oprig):
    text = sweep("c", 3, 101).replace("sweep:", "where: k0 + k1 + k2 == 300, sweep:")
    assert oprig("list", oprig.write("c.yaml", text)).out == "c/c/k0=100,k1=100,k2=100\n"
