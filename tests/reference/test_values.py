import subprocess
import sys
from pathlib import Path

import pytest

from program import BIN, ROOT

VALUES = Path(__file__).with_name("values")


@pytest.mark.parametrize("flags", [[], ["--strict"]], ids=["default", "strict"])
def test_answers_worked_out_from_the_specification(oprig, flags):
    run = oprig("validate", VALUES, "--exclude", "open/*", *flags)
    assert set(run.statuses) == {"pass"}, run.out
    assert all(result["figures"]["open"] == 0 for result in run.results)


def test_what_the_specification_does_not_settle_is_open(oprig):
    run = oprig("validate", VALUES / "open.yaml")
    assert set(run.statuses) == {"inconclusive"}, run.out
    assert [r["case"] for r in run.results if "is open" not in r["diagnosis"][0]] == []


def test_every_op_has_nightly_cases_that_are_valid(oprig):
    ops = {line.split()[0] for line in oprig("list", "--ops").out.splitlines()[1:]}
    run = oprig("validate", "nightly", "--probes", "exact", "--exclude", "*layer=*")
    assert set(run.statuses) == {"pass"}, run.out
    assert {op for result in run.results for op in result["op"].split("+")} - {"(graph)"} == ops


def test_the_page_of_ops_is_current():
    page = subprocess.check_output([sys.executable, ROOT / "scripts/ops_page.py", BIN / "oprig"])
    assert (ROOT / "docs/ops.md").read_bytes() == page, "run scripts/ops_page.py"


def test_an_open_case_that_the_reference_cannot_finish_is_not_put_to_a_device(oprig):
    cases = [VALUES / "open.yaml", "--filter", "*one_reading", "--filter", "*rounded_quotient*"]
    assert oprig("run", *cases, *oprig.device()).statuses == ["inconclusive"] * 3
    oprig("validate", *cases, "--out", "out")
    explained = oprig("explain", "out", "open/rule_broken_on_one_reading")
    assert explained.code == 0
    assert "on one reading, node 2 (Add)" in explained.out
