"""Loads each YAML block of the manual as the kind of file that it is."""

import pytest
import yaml
from pages import PAGES, code_blocks, name_of, read_page
from props import Shell, write_inputs

from program import schema

CASE_SCHEMA = schema("case.schema.json")
ONE_CASE = "oprig run smoke --filter '*/activation/op=Relu' --out out"
EXAMPLES = [
    pytest.param(page, text, id=f"{name_of(page)}-{i}")
    for page in PAGES
    for i, (language, text) in enumerate(code_blocks(page.read_text()))
    if language == "yaml"
]


@pytest.mark.parametrize(("page", "text"), EXAMPLES)
def test_an_example_loads(oprig, page, text):
    shell = Shell(oprig.folder, oprig.env)
    write_inputs(shell.folder)
    files = read_page(name_of(page), page.read_text()).files | {"example.yaml": text}
    for name, content in files.items():
        (shell.folder / name).write_text(content)
    example = next(yaml.safe_load_all(text))
    if isinstance(example, list):
        CASE_SCHEMA.validate(example)
        ran = oprig("validate", shell.folder / "example.yaml")
        assert ran.code == 0 and "invalid" not in ran.statuses, ran.out + ran.err
    elif "known_issues" in example:
        ran = shell(f"{ONE_CASE} --device xnnpack --known example.yaml")
        assert ran.returncode == 0, ran.stdout
    else:
        ran = shell(f"{ONE_CASE} --devices example.yaml --device xnnpack")
        assert ran.returncode == 0, ran.stdout
        # A bridge checks its options as it starts. No device with a command of its own is started.
        for name, device in example["devices"].items():
            if "bridge" in device and "options" in device:
                ran = shell(f"{ONE_CASE} --devices example.yaml --device {name}")
                assert ran.returncode in (0, 3), ran.stdout
                assert "has no option" not in ran.stdout and "wrong type" not in ran.stdout
