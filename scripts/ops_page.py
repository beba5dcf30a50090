#!/usr/bin/env python3
"""Prints docs/ops.md from the reference's signatures. The argument is the oprig program."""

from __future__ import annotations

import json
import subprocess
import sys
from itertools import groupby
from typing import Any

Signature = dict[str, Any]

GROUPS = {
    "floats": ["float64", "float32", "float16"],
    "integers": [f"{sign}int{bits}" for sign in ("", "u") for bits in (8, 16, 32, 64)],
    "float8": ["float8_e4m3fn", "float8_e4m3fnuz", "float8_e5m2", "float8_e5m2fnuz"],
}

INTRODUCTION = """\
# Ops

<!-- Made by scripts/ops_page.py. -->

The reference has {ops} ops of ONNX 1.21's default domain, in {versions} versions: each that is in
force at some opset from 11 to 26. A version also serves older opsets, back to its introduction.
`oprig list --ops --json` prints the signatures in full, and [Conformance](conformance.md) says how
they are checked.

Out of scope, and `unsupported` with that reason, are strings, complex numbers, sequences,
optionals, control flow, ImageDecoder, random ops (Dropout in training too), and other domains.

## Types

In the table, *floats* are {floats}; *integers* are the signed and
unsigned ones of 8 to 64 bits; and *float8* is {float8}. A type that came with a later version has
that version in brackets. An input with `?` is optional, and one with `...` is variadic.

## Signatures

| Op | Versions | Inputs | Attributes | Types |
|---|---|---|---|---|"""


def grouped(types: list[str]) -> str:
    for name, members in GROUPS.items():
        if set(members) <= set(types):
            types = [f"*{name}*", *(t for t in types if t not in members)]
    return ", ".join(sorted(types))


def types_of(versions: list[Signature]) -> str:
    """For each type variable of the latest version, its types and when they came."""
    ports = versions[-1]["inputs"] + versions[-1]["outputs"]
    cells = []
    for variable, port in {p["variable"]: p for p in reversed(ports)}.items():
        if port["types"] == [variable]:
            continue
        known: set[str] = set()
        parts = []
        for version in versions:
            same = [p for p in version["inputs"] + version["outputs"] if p["name"] == port["name"]]
            if new := [t for p in same[:1] for t in p["types"] if t not in known]:
                later = f" ({version['version']})" if version is not versions[0] else ""
                parts.append(grouped(new) + later)
                known.update(new)
        cells.append(f"{variable}: {'; '.join(parts)}")
    return "<br>".join(sorted(cells))


def row(versions: list[Signature]) -> str:
    latest = versions[-1]
    inputs = [
        port["name"] + ("..." if port["variadic"] else "?" if port["optional"] else "")
        for port in latest["inputs"]
    ]
    cells = [
        latest["op"],
        ", ".join(str(version["version"]) for version in versions),
        ", ".join(inputs),
        ", ".join(sorted(attr["name"] for attr in latest["attrs"])),
        types_of(versions),
    ]
    return f"| {' | '.join(cells)} |"


def main() -> None:
    signatures = json.loads(subprocess.check_output([sys.argv[1], "list", "--ops", "--json"]))
    ops = [list(versions) for _, versions in groupby(signatures, lambda s: s["op"])]
    names = {name: ", ".join(members) for name, members in GROUPS.items()}
    print(INTRODUCTION.format(ops=len(ops), versions=len(signatures), **names))
    print("\n".join(map(row, ops)))


if __name__ == "__main__":
    main()
