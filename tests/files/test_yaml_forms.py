"""Case, device and known-issue files as people save and type them."""

import pytest

from program import FAULTY

CASES = """\
# Cas écrits à la main
- name: fenêtre
  op: MaxPool
  inputs:
    X: {shape: [1, 2, 10], dtype: float16}
  attrs: {kernel_shape: [3], ceil_mode: 1, strides: [2]}
- name: leaky
  op: LeakyRelu
  inputs: [{values: [-1000, 0.25, 0]}]
  attrs: {alpha: 0.00001}
"""

DEVICES = f"""\
# Le banc d'essai
devices:
  carte_é:
    command: {FAULTY["cpp"]}
    options: {{fault: crash}}
    numerics: {{Identity: {{float32: {{accumulate: float16, store_ulps: 0.001, nan: false}}}}}}
    evidence: simulator
"""

KNOWN = """\
# Défauts connus
known_issues:
  carte_é:
    - reason: Planté à 13
      status: crash
      cases: "copy/c/n=13"
"""

SAVED = {
    "bom": lambda text: text.encode("utf-8-sig"),
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "cr": lambda text: text.replace("\n", "\r").encode(),
    "mixed ends": lambda text: text.replace("\n", "\r", 1).replace("\n", "\r\n", 2).encode(),
    "no last end": lambda text: text.rstrip().encode(),
    "trailing blanks": lambda text: text.replace("\n", " \t\n").encode() + b"\n\n",
    "utf-16le": lambda text: text.encode("utf-16le"),
    "utf-16be": lambda text: text.encode("utf-16be"),
    "utf-32le": lambda text: text.encode("utf-32le"),
    "utf-32be": lambda text: text.encode("utf-32be"),
    "utf-16 bom crlf": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "utf-16be bom": lambda text: ("\ufeff" + text).encode("utf-16be"),
    "utf-32 bom": lambda text: text.encode("utf-32"),
    "latin-1 comment": lambda text: "# é\n".encode("latin-1") + text.encode(),
    "joined files": lambda text: "# a\n".encode("utf-8-sig") + text.encode("utf-8-sig"),
    "document marks": lambda text: f"%YAML 1.2\n---\n{text}...\n---\n# nothing\n".encode(),
    "open brackets in comments": lambda text: ("# in [0, 1)\n" * 2000 + text).encode(),
}


def same(outcome):
    """All of the results that does not depend on the clock."""
    keys = ("case", "op", "dtype", "device", "status", "expected", "hash", "numerics", "figures")
    return [
        {key: result.get(key) for key in keys} | {"reason": result.get("known", {}).get("reason")}
        for result in outcome.results
    ]


def run_cases(oprig, data, name="c.yaml"):
    (oprig.folder / name).write_bytes(data)
    run = oprig("run", name, "--device", "xnnpack", "--probes", "random", "--jobs", "1")
    assert run.code == 0, run.err + run.out
    return same(run)


def run_lab(oprig, devices, known):
    (oprig.folder / "lab.yml").write_bytes(devices)
    (oprig.folder / "known.yml").write_bytes(known)
    files = ("--devices", "lab.yml", "--known", "known.yml", "--device", "carte_é")
    run = oprig("run", oprig.copies("[12, 13]"), *files, "--probes", "random", "--jobs", "1")
    assert (run.code, run.statuses) == (0, ["pass", "crash"]), run.err
    return same(run)


def test_a_case_file_is_the_same_however_it_is_saved(oprig):
    clean = run_cases(oprig, CASES.encode())
    assert clean[1]["hash"]
    for name, save in SAVED.items():
        assert run_cases(oprig, save(CASES)) == clean, name
    for name in ("c.yml", "c.YAML"):
        assert run_cases(oprig, CASES.encode(), name) == clean


def test_device_and_known_issue_files_are_the_same_however_they_are_saved(oprig):
    clean = run_lab(oprig, DEVICES.encode(), KNOWN.encode())
    assert clean[0]["numerics"]["accumulate"] == "float16"
    assert clean[1]["reason"] == "Planté à 13"
    for name, save in SAVED.items():
        assert run_lab(oprig, save(DEVICES), save(KNOWN)) == clean, name


def test_a_case_file_is_the_same_however_it_is_spelled(oprig):
    spellings = [
        *(("float16", name) for name in ("fp16", "half", "FP16", "Float16")),
        *(("MaxPool", name) for name in ("maxpool", "max_pool", "MAXPOOL")),
        ("LeakyRelu", "LeakyReLU"),
        *(("0.00001", number) for number in ("1e-5", "1E-05", "+.00001", "'1.0e-5'")),
        *(("ceil_mode: 1", f"ceil_mode: {one}") for one in ("true", "True", "yes", "1.0", "0x1")),
        ("10]", "010,]"),
        ("[-1000, 0.25, 0]", "[-1e3, .25, false], dtype: float"),
        ("[1, 2, 10]", "!!python/tuple [1, 2, 10]"),
        ("- name: leaky", "---\n- name: leaky"),
        ("- name: leaky", "-\n- name: leaky"),
        ("- name: leaky\n  op: LeakyRelu", "- .base: &b {op: LeakyRelu}\n- <<: *b\n  name: leaky"),
        ("{alpha: 0.00001}", "{<<: [{alpha: 0.00001}, {alpha: 2}]}"),
    ]
    clean = run_cases(oprig, CASES.encode())
    for old, new in spellings:
        assert old in CASES
        assert run_cases(oprig, CASES.replace(old, new).encode()) == clean, new


def test_device_and_known_issue_files_are_the_same_however_they_are_spelled(oprig):
    devices = "x-base: &base {evidence: Simulator}\n" + DEVICES
    for old, new in {
        "    evidence: simulator": "    <<: *base",
        "Identity": "identity",
        "float32": "FP32",
        "float16": "Half",
        "0.001": "1e-3",
        "false": "No",
    }.items():
        devices = devices.replace(old, new)
    known = "known_issues:\n---\n" + KNOWN.replace("crash", "[CRASH]")
    clean = run_lab(oprig, DEVICES.encode(), KNOWN.encode())
    assert run_lab(oprig, devices.encode(), known.encode()) == clean


EINSUM = "- name: e\n  op: Einsum\n  inputs: [{shape: [2, 2]}, {shape: [2, 2]}]\n"

# (old, new, the start of the message, a later part of it)
WRONG_CASES = [
    (CASES, EINSUM + "  attrs: {equation: ij,jk->ik}", "4:21: inside {} the comma", "in quotes"),
    (CASES, EINSUM + "  attrs: {equation: ij, jk}", "4:21: inside {} the comma", "in quotes"),
    (
        CASES,
        EINSUM + "  attrs: {equation: $e}\n  sweep: {e: [ij,jk->ik]}",
        "5:15: 'ij' has too few terms",
        "put the equation in quotes",
    ),
    ("0.00001", "0,5", "10:18: inside {} the comma ends the value '0'", "as in 0.5"),
    ("{alpha: 0.00001}", "\n    alpha: 0,5", "11:12: expected a number", "as in 1200.5"),
    ("{alpha: 0.00001}", "{alpha}", "10:11: the key 'alpha' has no value", "'alpha: VALUE'"),
    ("[1, 2, 10]", "[1, 2, 10], const", "5:28: the key 'const' has no value", ""),
    ("  op: Leaky", "  tags: a, b\n  op: Leaky", "8:9: 'a, b' is one tag", "a list in []"),
    ("0.00001", "1_000", "10:18: expected a number", "as in 1200.5"),
    ("0.00001", "1e-400", "10:18: expected a number", "no float64 is"),
    ("-1000", "\u22121000", "9:22: expected a number", "a typographic minus"),
    ("[1, 2, 10]", "(1, 2, 10)", "5:16: inside {} the comma", "write a list in []"),
    ("[-1000, 0.25, 0]", "[true, false]", "9:21: true and false could be", "give the 'dtype'"),
    ("name: fenêtre", 'name: "fenêtre', "2:9: this quote is never closed", ""),
    ("op: LeakyRelu", "op: 'LeakyRelu", "8:7: this quote is never closed", ""),
    ("name: leaky", "name: “leaky”", "7:9: '“leaky”' is not what", "a curly quote"),
    ("name: leaky", "name: leaky\u200b", "7:9: 'leaky", "a zero-width space"),
    ("name: leaky", "name:\u00a0leaky", "8:5: this is not valid YAML", "a no-break space"),
    ("  op: Leaky", "\u00a0 op: Leaky", "8:1: '", "a no-break space"),
    ("op: LeakyRelu", "op: \uff2ceaky", "8:7: the reference has no op", "a full-width character"),
    ("  op: Leaky", "\top: Leaky", "8:1: this is not valid YAML", "indent with spaces"),
    ("name: leaky", "name: a: b", "7:10: this is not valid YAML", "has ': ' in quotes"),
    ("name: leaky", 'name: "a\\0"', "7:9: no command line can hold", ""),
    ("name: leaky", "name: fenêtre", "7:3: the id 'c/fenêtre' is taken by c.yaml:2:3", ""),
    ("  op: LeakyRelu", "  op: Elu\n  op: Relu", "9:3: the key 'op' is on line 8 too", ""),
    ("  op: LeakyRelu", "  <<: {}\n  <<: {}", "9:3: the key '<<'", "<<: [*a, *b]"),
    ("  op: Leaky", "  where: ! (1 > 2)\n  op: Leaky", "8:10: YAML takes a '!'", "quotes"),
    ("op: LeakyRelu", "op: {{ op }}", "8:8: a key is missing here", "quotes"),
    ("values: [-1000, 0.25, 0]", 'file: "data\\q.npy"', "9:", "in single quotes"),
    ("values: [-1000, 0.25, 0]", "file: data\\x.npy", "9:19: there is no file", "with /"),
    (CASES, f"```yaml\n{CASES}```\n", "1:1: this is not valid YAML", "Markdown"),
    ("- name: leaky", "<<<<<<< HEAD\n- name: leaky", "7:1: a merge has left", ""),
    (CASES, CASES + "\0" * 99, "11:", "damaged"),
    (CASES, DEVICES, "2:1: this is a device file", "--devices"),
    (CASES, KNOWN, "2:1: this is a file of known issues", "--known"),
    (CASES, "", "1:1: there are no cases here", ""),
    (CASES, "[]", "1:1: there are no cases here", ""),
]


def refused(outcome, start, part):
    assert outcome.code == 2
    assert outcome.err.startswith(start), outcome.err
    assert part in outcome.err


@pytest.mark.parametrize(("old", "new", "start", "part"), WRONG_CASES, ids=range(len(WRONG_CASES)))
def test_a_slip_in_a_case_file_is_named(oprig, old, new, start, part):
    (oprig.folder / "c.yaml").write_text(CASES.replace(old, new))
    refused(oprig("list", "c.yaml"), "c.yaml:" + start, part)


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (CASES.encode("cp1252"), "2:9: this is not UTF-8"),
        (CASES.replace("alpha", "alfa").encode("utf-16"), "10:11: LeakyRelu has no"),
        ((CASES + '  tags: "a\n').encode("utf-16"), "12:7: a quote above is never closed"),
        ((EINSUM + "  attrs: {equation: ij,jk}").encode("utf-16"), "4:21: inside {} the comma"),
        (CASES.replace("\n", "\r").replace("alpha", "alfa").encode(), "10:11: LeakyRelu has no"),
    ],
    ids=["cp1252", "utf-16", "quote in utf-16", "einsum in utf-16", "lines are counted by CR"],
)
def test_a_slip_in_saving_is_named(oprig, data, message):
    (oprig.folder / "c.yaml").write_bytes(data)
    refused(oprig("list", "c.yaml"), "c.yaml:" + message, "")


@pytest.mark.parametrize(
    ("option", "old", "new", "start", "part"),
    [
        ("--devices", "0.001", "0,001", "6:70: inside {} the comma", "as in 0.5"),
        ("--devices", "Identity", "Identiti", "6:16: the reference has no op", "'Identity'?"),
        ("--devices", "simulator", "!env KIND", "7:15: YAML takes a '!'", ""),
        ("--devices", DEVICES, DEVICES + "  carte_é: {}", "8:3: the key 'carte_é' is on", ""),
        ("--devices", DEVICES, f"{DEVICES}---\n{DEVICES}", "11:3: there is another device", ""),
        ("--devices", DEVICES, CASES, "2:1: this is a case file", ""),
        ("--known", '"copy/c/n=13"', "*n=13", "6:14: this is not valid", "starts with * in quotes"),
        ("--known", '"copy/c/n=13"', "“copy/*”", "6:14: '“copy/*”' is not what", "curly"),
        ("--known", '"copy/c/n=13"', "[]", "6:14: this list is empty", ""),
        ("--known", '"copy/c/n=13"', "a/b, a/c", "6:14: 'a/b, a/c' is one value", "a list in []"),
        ("--known", "status: crash", "versions: >=1.2", "5:", "starts with > or | in quotes"),
        ("--known", "status: crash", "probes: specail", "5:15: there is no probe", "'special'?"),
        ("--known", KNOWN, DEVICES, "2:1: this is a device file", ""),
    ],
    ids=range(13),
)
def test_a_slip_in_a_file_of_the_lab_is_named(oprig, option, old, new, start, part):
    text = DEVICES if option == "--devices" else KNOWN
    (oprig.folder / "f.yaml").write_text(text.replace(old, new))
    run = oprig("run", oprig.copies(), "--device", "xnnpack", option, "f.yaml")
    refused(run, "f.yaml:" + start, part)


def test_a_folder_may_hold_the_other_files_of_the_lab(oprig):
    for name, text in {"c.YML": CASES, "lab.yaml": DEVICES, "known.yaml": KNOWN}.items():
        oprig.write(f"all/{name}", text)
    assert oprig("list", "all").out == "c/fenêtre\nc/leaky\n"
    refused(oprig("list", "all/c.yaml"), "there is no file", "did you mean 'all/c.YML'?")
    (oprig.folder / "all/c.YML").unlink()
    refused(oprig("list", "all"), "all holds no .yaml files of cases", "")


def test_a_report_given_for_cases_is_named(oprig):
    assert oprig("validate", oprig.copies(), "--out", "tonight").code == 0
    for path in ("tonight", "tonight/report.json"):
        refused(oprig("list", path), f"{path} is a report", "--rerun-failed")
