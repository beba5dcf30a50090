"""Runs in other locales, and in folders with spaces, quotes and accents."""

import subprocess
import sys

import numpy as np
import pytest

from program import BIN, FAULTY, Oprig

FOLDER = "l'été à Köln 試験"


@pytest.fixture(scope="module")
def locales(tmp_path_factory):
    folder = tmp_path_factory.mktemp("locales")
    # Turkish has a decimal comma, and an I whose lower case is not i.
    subprocess.run(["localedef", "-i", "tr_TR", "-f", "ISO-8859-9", folder / "tr_TR"], check=True)
    env = {"LOCPATH": str(folder), "LC_ALL": "tr_TR"}
    assert subprocess.check_output(["/usr/bin/printf", "%.1f", "1"], env=env) == b"1,0"
    return folder


def night(folder, sdk, **env):
    """A failure in a folder of a hard name, and what each command that reads its report prints."""
    (folder / FOLDER).mkdir(parents=True)
    oprig = Oprig(folder)
    oprig.env |= env
    np.save(folder / FOLDER / "données 1.npy", np.linspace(0.5, 1234.5, 13, dtype="f4"))
    cases = "- {name: copié, op: IDENTITY, inputs: [{file: données 1.npy, dtype: FLOAT}]}"
    device = f"{{command: {FAULTY[sdk]}, options: {{fault: one_bit}}, timeout: 90.5, "
    device += "numerics: {store_ulps: 0.25}}"
    path = oprig.write(f"{FOLDER}/mes cas.yaml", cases)
    lab = oprig.write(f"{FOLDER}/labo é.yaml", f"devices: {{carte é: {device}}}")
    out = f"{FOLDER}/résultats"
    run = oprig("run", path, "--devices", lab, "--device", "carte é", "--out", out)
    assert run.statuses == ["mismatch"], run.out
    result = run.results[0]
    assert result["case"] == "mes cas/copié"
    assert f"rerun: {result['rerun']}\n" in run.out

    oprig.env["PATH"] = f"{BIN}:{oprig.env['PATH']}"
    again = subprocess.run(
        ["sh", "-c", result["rerun"]], cwd=folder, env=oprig.env, capture_output=True, check=False
    )
    assert again.returncode == 1
    assert "MISMATCH mes cas/copié on carte é".encode() in again.stdout

    bug = folder / FOLDER / "bogue é"
    assert oprig("export", out, "mes cas/copié", "--out", bug).code == 0
    assert oprig("validate", bug / "case.yaml").statuses == ["pass"]
    for outputs, verdict in (("output", b"has 0 of 13"), ("observed", b"has 1 of 13")):
        script = [sys.executable, "-I", bug / "reproduce.py", bug / f"test_data_set_0/{outputs}_0.npy"]
        checked = subprocess.run(script, env=oprig.env, capture_output=True, check=False)
        assert verdict in checked.stdout, checked.stderr

    oprig.write(f"{FOLDER}/connus é.yaml", oprig("draft", out).out)
    known = ("--known", f"{FOLDER}/connus é.yaml")
    assert oprig("run", path, "--devices", lab, "--device", "carte é", *known).code == 0
    explained = oprig("explain", out, "mes cas/copié")
    assert explained.code == 0
    assert oprig("dashboard", out, "--out", f"{FOLDER}/le site").code == 0
    return [result[key] for key in ("hash", "figures", "diagnosis", "numerics")], explained.out


@pytest.mark.parametrize("sdk", ["cpp", "python"])
def test_a_locale_changes_nothing(tmp_path, locales, sdk):
    usual = night(tmp_path / "a", sdk, LC_ALL="C.UTF-8")
    assert night(tmp_path / "b", sdk, LC_ALL="C", LANG="C", PYTHONCOERCECLOCALE="0") == usual
    assert night(tmp_path / "c", sdk, LC_ALL="tr_TR", LOCPATH=str(locales)) == usual
