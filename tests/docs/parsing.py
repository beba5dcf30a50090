"""What can be checked of a command without running it. Each check fails by an assertion."""

import json
import os
import re
import subprocess
from functools import cache

from pages import help_of, subcommands
from placing import BRIDGES, PLACEHOLDER, devices_of, place, values_of, words_of

from program import BIN, ROOT

BRIDGE_FOLDERS = {path.parent.name for path in ROOT.glob("bridges/*/CMakeLists.txt")}


def options_of(words):
    return [found[0] for word in words if (found := re.match(r"--?[a-z][a-z-]*", word.strip("[")))]


def require_options(words, described, what):
    for option in options_of(words):
        assert re.search(rf"(?<![\w-]){option}(?![\w-])", described), f"{what} has no {option}"


def check_oprig(words, source):
    if words[0] in ("--help", "--version") or words[0].isupper():
        return
    assert words[0] in subcommands(), f"oprig has no command {words[0]}"
    described = help_of("oprig", words[0]).partition("Examples:")[0]
    require_options(words[1:], described, f"oprig {words[0]}")
    for device in devices_of(words):
        shown = any(f"\n  {device}:" in text for text in source.files.values())
        known = device in BRIDGE_FOLDERS or device in BRIDGES or PLACEHOLDER.match(device)
        assert shown or known, f"there is no device {device}"


def check_selection(words):
    """That a run of a shipped suite selects some case."""
    selection = [f"{o}={value}" for o in ("--filter", "--tag") for value in values_of(o, words)]
    if words[1:2] == ["run"] and selection and any(ROOT.glob(f"cases/{words[2]}*")):
        listed = subprocess.run([BIN / "oprig", "list", words[2], *selection], capture_output=True)
        assert listed.stdout, listed.stderr


def check_script(words, source):
    script = ROOT / words[0]
    assert script.is_file(), f"there is no script {words[0]}"
    described = script.read_text()
    names = [word for word in words[1:2] if re.fullmatch(r"[a-z_]+", word)]
    if "--" in words and script.name == "nightly.sh":
        check_oprig(["run", *words[words.index("--") + 1 :]], source)
        words = words[: words.index("--")]
    elif script.name == "add-bridge.sh" and names:
        assert (ROOT / "bridges" / names[0] / "install.sh").exists(), f"it cannot add {names[0]}"
    elif script.name == "benchmark.sh" and names:
        files = [*ROOT.glob(f"benchmarks/{names[0]}.py"), *ROOT.glob(f"benchmarks/{names[0]}/*.py")]
        assert files or f"== {names[0]}" in described, f"there is no benchmark {names[0]}"
        described += "".join(file.read_text() for file in files)
    require_options(words[1:], described, script.name)


@cache
def cmake_text():
    patterns = ("CMakeLists.txt", "cmake/*", "bridges/**/CMakeLists.txt", "tests/**/CMakeLists.txt")
    return "".join(f.read_text() for pattern in patterns for f in ROOT.glob(pattern) if f.is_file())


def check_cmake(text):
    """The presets, and the variables that are the project's."""
    presets = json.loads((ROOT / "CMakePresets.json").read_text())["configurePresets"]
    for name in values_of("--preset", text.split()):
        assert name in [preset["name"] for preset in presets], f"there is no preset {name}"
    for name in re.findall(r"-D(OPRIG_\w+)", text):
        assert re.search(rf"\b{name}\b", cmake_text()), f"the build has no {name}"
    for name in re.findall(r"-D([a-z]+)_ROOT", text):
        assert name in BRIDGE_FOLDERS, f"there is no bridge {name}"


def check(command, source):
    check_cmake(command.text)
    words = words_of(command.text)
    program = os.path.basename(words[0])
    if program == "oprig":
        check_oprig(words[1:], source)
        if place(source, command).kind == "parsed":
            check_selection(words)
    elif program == "oprig-nightly":
        check_script(["scripts/nightly.sh", *words[1:]], source)
    elif words[0].startswith(("scripts/", ".ci/")):
        check_script(words, source)
