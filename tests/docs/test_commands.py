"""Runs the commands that the manual and `--help` show. `pytest -s -k placed` prints the counts."""

import re
import shutil
from collections import Counter

import pytest
from pages import HELPS, SOURCES, Command, Source, read_page
from parsing import check
from placing import EXIT_CODES, EXIT_CODES_IN, SHORT_BUDGETS, place, values_of, words_of
from props import Shell, write_inputs, write_nights

from program import ROOT, Oprig

README = SOURCES[0]


def by_name(sources):
    return pytest.mark.parametrize("source", sources, ids=lambda source: source.name)


def missing_line(shown, output):
    """The first line of `shown` that `output` lacks. They follow one another but for `...`."""
    lines, pattern = [line.rstrip() for line in shown], ""
    text = "".join(line.rstrip() + "\n" for line in output.splitlines())
    for line in lines:
        parts = map(re.escape, line.split("..."))
        pattern += r"(?:.*\n)*?" if line == "..." else ".*".join(parts) + r"\n"
        if not re.match(pattern, text):
            return line
    return None


def run_block(shell, source, block):
    """Stops where a bridge was not built, and returns the folders that are then left unmade."""
    shell.cwd = shell.folder
    for command in block:
        placed = place(source, command)
        if placed.kind == "parsed":
            if placed.why == "its bridge was not built":
                return values_of("--out", words_of(command.text))
            continue
        if placed.text.startswith("cd "):
            shell.cwd /= placed.text.removeprefix("cd ")
            assert shell.cwd.is_dir()
            continue
        ran = shell(placed.text)
        short, longer = (f"--budget {budget}" for budget in SHORT_BUDGETS)
        if ran.returncode == 3 and short in placed.text:
            ran = shell(placed.text.replace(short, longer))
        assert ran.returncode in placed.codes, f"{placed.text}\n{ran.stdout}"
        assert missing_line(command.output, ran.stdout) is None, f"{placed.text}\n{ran.stdout}"
    return []


@pytest.fixture(scope="module")
def nights(tmp_path_factory):
    home = tmp_path_factory.mktemp("nights")
    shell = Shell(home, Oprig(home).env)
    write_nights(shell)
    return shell.folder


@pytest.fixture
def shell(oprig):
    shell = Shell(oprig.folder, oprig.env)
    (shell.folder / "pool.yaml").write_text(README.files["pool.yaml"])
    (shell.folder / "bridges").symlink_to(ROOT / "bridges")
    return shell


def furnish(shell, source, nights):
    shutil.copytree(nights, shell.folder, dirs_exist_ok=True)
    for name, text in source.files.items():
        (shell.folder / name).write_text(text)


@by_name([source for source in SOURCES if source.blocks and source not in HELPS])
def test_a_page(shell, nights, source):
    furnish(shell, source, nights)
    unmade = set()
    for block in source.blocks:
        if not any(unmade.intersection(words_of(command.text)[2:]) for command in block):
            unmade.update(run_block(shell, source, block))


@pytest.mark.parametrize(
    ("source", "row"),
    [pytest.param(source, row, id=row.text) for source in SOURCES for row in source.rows],
)
def test_a_row_of_a_table(shell, nights, source, row):
    furnish(shell, source, nights)
    run_block(shell, source, [row])


@by_name(HELPS)
def test_the_examples_of_a_help_work_in_order_with_no_earlier_report(shell, source):
    (examples,) = source.blocks
    assert any(e.text.startswith(source.name.removesuffix("--help")) for e in examples)
    write_inputs(shell.folder)
    run_block(shell, source, examples)


@by_name(SOURCES)
def test_each_command_and_option_exists(source):
    for command in source.commands:
        check(command, source)


def test_each_command_is_placed():
    places = [place(source, command) for source in SOURCES for command in source.commands]
    counts = Counter(f"{p.kind}{': ' if p.why else ''}{p.why}" for p in places)
    print("", *(f"{count:4} {what}" for what, count in sorted(counts.items())), sep="\n")
    # A fault in the reading of pages would leave nothing to fail.
    assert counts["run"] > 50
    shown = [(source.name, command.text) for source in SOURCES for command in source.commands]
    assert EXIT_CODES_IN.keys() <= set(shown)
    for start in EXIT_CODES:
        assert any(text.startswith(start) for _, text in shown), f"nothing shows `{start}`"


def test_an_unknown_program_cannot_be_placed():
    source = read_page("new.md", "Type:\n\n    frobnicate --now\n")
    with pytest.raises(LookupError, match="frobnicate"):
        place(source, *source.commands)


@pytest.mark.parametrize(
    "text",
    [
        "oprig rnu smoke",
        "oprig run smoke --device cuda --fast",
        "oprig run smoke --device cudda",
        "oprig run smoke --device cuda --tag gone",
        "oprig-nightly --slurm 2 -- nightly --fast",
        "scripts/benchmark.sh nothing",
        "scripts/add-bridge.sh tensorrt",
        "cmake --preset fastest",
    ],
)
def test_a_stale_command_is_found_without_running_it(text):
    with pytest.raises(AssertionError):
        check(Command(text), Source("new.md", []))


@pytest.mark.parametrize(
    ("shown", "missing"),
    [(["a", "...", "d 4..."], None), (["a", "c"], "c"), (["...", "c", "b"], "b"), (["b"], "b")],
)
def test_stale_output_is_found(shown, missing):
    assert missing_line(shown, "a\nb\nc\nd 4.5\n") == missing
