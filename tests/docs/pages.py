"""What the manual and `--help` show: commands with their output, and files."""

import re
import subprocess
import textwrap
from dataclasses import dataclass, field
from functools import cache

import yaml

from program import BIN, ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
FENCED = r"^ *```(?P<language>\w*)\n(?P<fenced>.*?)^ *```$"
INDENTED = r"(?<=\n\n)(?P<indented>(?:    [^\n]*\n|\n(?=    ))+)"
BLOCK = re.compile(f"{FENCED}|{INDENTED}", re.MULTILINE | re.DOTALL)
SHELL = ("", "sh", "bash", "console")


@dataclass
class Command:
    text: str
    output: list[str] = field(default_factory=list)
    # One in a sentence may be a part of a command, such as `oprig run --baseline OLD`.
    mention: bool = False


@dataclass
class Source:
    """A page or a help. Its blocks of commands share a folder, which has the files it shows."""

    name: str
    blocks: list[list[Command]]
    files: dict[str, str] = field(default_factory=dict)
    # Rows of a table, which stand each by itself.
    rows: list[Command] = field(default_factory=list)
    mentions: list[Command] = field(default_factory=list)

    @property
    def commands(self):
        return [command for block in self.blocks for command in block] + self.rows + self.mentions


def name_of(page):
    return str(page.relative_to(ROOT))


def code_blocks(text):
    for block in BLOCK.finditer(text):
        yield block["language"] or "", textwrap.dedent(block["fenced"] or block["indented"] or "")


def prose(text):
    return BLOCK.sub("", text)


def commands_in(block):
    """With prompts, the lines between them are output. Without, each line is a command."""
    lines = re.sub(r" *\\\n *", " ", block).splitlines()
    prompts = any(line.startswith("$ ") for line in lines)
    commands = []
    for line in lines:
        if prompts and not line.startswith("$ "):
            commands[-1].output.append(line)
        elif text := re.sub(r"(^|\s+)#.*", "", line.removeprefix("$ ")):
            commands.append(Command(text))
    return commands


def read_page(name, text):
    source = Source(name, [])
    for language, block in code_blocks(text):
        if language in SHELL or re.search(r"^(\$ |oprig )", block, re.MULTILINE):
            source.blocks.append(commands_in(block))
        elif named := re.match(r"(?:#|//) (\S+\.\w+)\n", block):
            source.files[named[1]] = block
    rest = prose(text)
    row = re.compile(r"^\|[^`|]*\| `(oprig[^`]*)` \|$", re.MULTILINE)
    source.rows = [Command(text) for text in row.findall(rest)]
    for span in re.findall(r"`([^`]+)`", row.sub("", rest)):
        if re.match(r"(\S*/)?oprig(-nightly)?\s|scripts/|\.ci/run", span):
            source.mentions.append(Command(" ".join(span.split()), mention=True))
    return source


def read_job(path):
    def strings(node):
        if isinstance(node, dict | list):
            for child in node.values() if isinstance(node, dict) else node:
                yield from strings(child)
        elif isinstance(node, str):
            yield node

    texts = strings(yaml.safe_load(path.read_text()))
    commands = [Command(text, mention=True) for text in texts if re.match(r"oprig\S* ", text)]
    return Source(name_of(path), [], mentions=commands)


@cache
def help_of(*words):
    asked = subprocess.run([BIN / words[0], *words[1:], "--help"], capture_output=True, text=True)
    assert asked.returncode == 0, f"{' '.join(words)} --help: {asked.stderr}"
    return asked.stdout


def subcommands():
    return re.findall(r"^  (\S+)", help_of("oprig").split("Commands:")[1].split("\n\n")[0], re.M)


def read_help(*words):
    examples = help_of(*words).partition("Examples:\n")[2].split("\n\n")[0]
    return Source(" ".join([*words, "--help"]), [commands_in(textwrap.dedent(examples))])


HELPS = [
    read_help("oprig"),
    read_help("oprig-nightly"),
    *(read_help("oprig", name) for name in subcommands()),
]
SOURCES = [
    *(read_page(name_of(page), page.read_text()) for page in PAGES),
    *map(read_job, sorted((ROOT / "docs/ci").glob("*.yml"))),
    *HELPS,
]
