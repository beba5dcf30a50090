"""The reference's signatures against those of the onnx package."""

import json
import subprocess
from collections import defaultdict

import onnx
import pytest
from scope import OUT_OF_SCOPE

from program import BIN

ONNX_NAMES = {"float32": "float", "float64": "double"}
ONNX_NAMES |= {"float8_e8m0fnu": "float8e8m0", "float4_e2m1fn": "float4e2m1"}
NO_NUMBERS = {"tensor(string)", "tensor(complex64)", "tensor(complex128)"}

LISTING = subprocess.run(
    [BIN / "oprig", "list", "--ops", "--json"], capture_output=True, check=True
).stdout
OURS = {(s["op"], s["version"]): s for s in json.loads(LISTING)}


def in_force_from_opset_11():
    by_op = defaultdict(list)
    for schema in onnx.defs.get_all_schemas_with_history():
        if schema.domain == "" and not OUT_OF_SCOPE.fullmatch(schema.name):
            by_op[schema.name].append(schema)
    for schemas in by_op.values():
        first = max((s.since_version for s in schemas if s.since_version <= 11), default=0)
        yield from (s for s in schemas if s.since_version >= first)


def ports(ours):
    return [
        (
            port["name"],
            "Variadic" if port["variadic"] else "Optional" if port["optional"] else "Single",
            {f"tensor({ONNX_NAMES.get(t, t.replace('_', ''))})" for t in port["types"]},
        )
        for port in ours
    ]


def formal_ports(theirs):
    return [
        (p.name, p.option.name, {t for t in p.types if t.startswith("tensor")} - NO_NUMBERS)
        for p in theirs
    ]


def default_of(attribute):
    if not attribute.default_value.type:
        return None
    value = onnx.helper.get_attribute_value(attribute.default_value)
    if isinstance(value, list):
        return [item.decode() if isinstance(item, bytes) else item for item in value]
    return value.decode() if isinstance(value, bytes) else value


@pytest.mark.parametrize(
    "schema", in_force_from_opset_11(), ids=lambda s: f"{s.name}-{s.since_version}"
)
def test_a_version_has_the_ports_types_and_attributes_of_onnx(schema):
    ours = OURS[schema.name, schema.since_version]
    assert ports(ours["inputs"]) == formal_ports(schema.inputs)
    assert ports(ours["outputs"]) == formal_ports(schema.outputs)
    attrs = {attr["name"]: attr for attr in ours["attrs"]}
    assert attrs.keys() == schema.attributes.keys()
    for name, theirs in schema.attributes.items():
        kind = attrs[name]["type"].replace("dtype", "int")
        assert kind == theirs.type.name.lower().removeprefix("sparse_"), name
        assert attrs[name]["required"] == theirs.required, name
        # Some defaults stand in the text alone.
        if default_of(theirs) is not None:
            assert attrs[name].get("default") == default_of(theirs), name


def test_every_version_of_ours_is_one_of_onnx():
    schemas = onnx.defs.get_all_schemas_with_history()
    assert OURS.keys() <= {(s.name, s.since_version) for s in schemas if s.domain == ""}
