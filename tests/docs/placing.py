"""How each command of the manual is tested: run as it stands, narrowed, or only parsed."""

import os
import re
import shlex
from dataclasses import dataclass

from program import BIN
from runtimes import REQUIRED

# Each command that ends with another code than 0, by its beginning.
EXIT_CODES = {
    "oprig run pool.yaml --device onnxruntime": 1,
    "oprig run nightly --device xnnpack --filter '*/max_geometry/*' --out": 1,
    "oprig run layers --devices lab.yaml": 1,
    "oprig run real --devices lab.yaml": 1,
    "oprig run --rerun-failed": 1,
    "oprig reduce": 1,
    "python3 bug/reproduce.py": 1,
    "oprig diff tonight --pair onednn,xnnpack": 1,
}
# The same where it depends on the page: these reports are those of props.py.
EXIT_CODES_IN = {
    ("README.md", "oprig diff yesterday tonight"): 1,
    ("docs/comparing.md", "oprig diff yesterday tonight"): 1,
}

# A suite that is too long gets the filter of a few of its cases, unless it has one.
FEW_CASES = {"nightly": "unary/lengths/op=Relu,*", "resnet50": "*/residual/layer=stage4"}
FEW_OF_SMOKE = "*/activation/op=Relu"
# A hunt or a certification gets this time. That may be too little on a busy machine to judge any
# case, so exit code 3 gets it another try with the second.
SHORT_BUDGETS = ("0.5s", "30s")

NEED_A_BOARD = {"ascend", "cnrt", "cuda", "hiai", "imgdnn", "magicmind", "tensorrt", "kirin", "nna"}
# These take seconds to start or to compile one kernel, or load a runtime that CI does not install.
SLOW = {"opencl", "qnn", "rknn"}
# The bridges under the devices of props.py and of the manual's device files.
BRIDGES = {"npu": None, "dsp": None, "model": "xnnpack", "silicon": "xnnpack", "avx2": "onednn"}
BRIDGES |= {"sample": "extern", "mine": "opencl", "oclgrind": "opencl"}
# They install, build or reach a board, which the tests of those things do.
OTHER_PROGRAMS = {"adb", "apt", "apt-get", "cmake", "cpack", "ctest", "debootstrap", "export"}
OTHER_PROGRAMS |= {"git", "mkdir", "pip", "source", "sudo"}
PLACEHOLDER = re.compile(r"(?<![\w${-])(NAME|FILE|DIR|PATH|REPORT|PREFIX|OLD|GLOB)\b(?!=)|\.\.\.")


@dataclass
class Place:
    kind: str  # "run", "narrowed" or "parsed"
    text: str
    why: str = ""
    codes: tuple[int, ...] = (0,)


def words_of(text):
    """Those of its first program, without the variables before it."""
    words = shlex.split(re.split(r" (?:>|<|\||&&) ", text)[0])
    while re.match(r"\w+=", words[0]) and len(words) > 1:
        words.pop(0)
    return words


def values_of(option, words):
    return [words[i + 1] for i, word in enumerate(words[:-1]) if word == option]


def devices_of(words):
    if "devices" in words[:2] and "--devices" not in words:
        return [word for word in words[words.index("devices") + 1 :] if word[0] != "-"]
    return [name for names in values_of("--device", words) for name in names.split(",")]


def obstacle(words):
    """Why a command of oprig's cannot run here, if it cannot."""
    for device in devices_of(words):
        if device in NEED_A_BOARD:
            return "it needs a board or a vendor's SDK"
        bridge = BRIDGES.get(device, device)
        if device in SLOW and not os.environ.get("OPRIG_ALL"):
            return "only OPRIG_ALL runs its device"
        if bridge and not (BIN / f"oprig-bridge-{bridge}").exists() and bridge not in REQUIRED:
            return "its bridge was not built"
    if "/" in words[0] and words[0] != "build/bin/oprig":
        return "it is a packed or installed copy"
    if "--slurm" in words:
        return "tests/lab runs Slurm"
    if "exhaustive" in words:
        return "one case takes minutes"
    if any(word.startswith(".deps/") for word in words):
        return "scripts/conformance.sh runs it"
    return None


def narrowed(text, words):
    text = re.sub(r"\bCASE\b", "fc/tail", text)
    if words[1] in ("hunt", "certify"):
        text = re.sub(r" --budget \S+", "", text) + f" --budget {SHORT_BUDGETS[0]}"
    if words[1] == "hunt":
        return text + " --jobs 1" + ("" if "--op" in words else " --op Relu")
    if "--filter" in words or words[1] == "list":
        return text
    if words[1] == "certify":
        return text + ("" if "smoke" in words else " smoke") + " --filter '*/activation/*'"
    few = FEW_CASES | ({"smoke": FEW_OF_SMOKE} if "oclgrind" in words else {})
    return text + "".join(f" --filter '{few[word]}'" for word in words if word in few)


def codes_of(source, text):
    if text.startswith("oprig hunt"):
        return (0, 1)  # What it finds depends on how far it gets.
    listed = [code for start, code in EXIT_CODES.items() if text.startswith(start)]
    return (EXIT_CODES_IN.get((source.name, text), listed[0] if listed else 0),)


def place(source, command):
    """Fails on a command that no rule knows."""
    text, words = command.text, words_of(command.text)
    program = words[0]
    if command.mention:
        return Place("parsed", text, "a sentence names it")
    if PLACEHOLDER.search(text):
        return Place("parsed", text, "it has a placeholder")
    if program in ("oprig", "oprig-nightly") or program.endswith("/bin/oprig"):
        if why := obstacle(words):
            return Place("parsed", text, why)
        shorter = narrowed(text.replace(program, os.path.basename(program), 1), words)
        kind = "run" if shorter.split()[1:] == text.split()[1:] else "narrowed"
        return Place(kind, shorter, codes=codes_of(source, text))
    if program == "gdb":
        return Place("narrowed", text.removeprefix("gdb --args "))
    in_new_bridge = any(c.text.startswith("oprig new-bridge") for c in source.commands)
    if re.match(r"python3 bug/|cp bridges/|cc ", text) or (
        in_new_bridge and re.match(r"cd |cmake -B build ", text)
    ):
        return Place("run", text, codes=codes_of(source, text))
    if program in OTHER_PROGRAMS | {"cd", "cp"} or re.match(r"scripts/|\.ci/", program):
        return Place("parsed", text, "it installs, builds, measures or reaches a board")
    raise LookupError(f"{source.name}: tests/docs/placing.py cannot place `{text}`")
