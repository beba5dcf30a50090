"""No two types that may meet in one program share a name.

C++ gives no error for that: the linker keeps one type's inline members, and both types use them.
"""

import re
from collections import defaultdict
from fnmatch import fnmatch

from program import ROOT

SOURCES = ["core", "reference", "harness", "bridges", "benchmarks", "tests"]
# Each stands in for a vendor's library, and meets no other.
STAND_INS = "tests/bridges/*/*"
DEFINITION = re.compile(r"(?:struct|class|union|enum class|enum) ([\w:]+)(?: .*[^;]| \{.*)")


def linked_types(text):
    """The full names of those at namespace scope, in text that clang-format has laid out."""
    scopes = []
    for line in text.splitlines():
        if opened := re.fullmatch(r"namespace ?([\w:]*) \{", line):
            scopes.append(opened[1])
        elif line.startswith("}  // namespace"):
            scopes.pop()
        elif "" not in scopes and (found := DEFINITION.fullmatch(line)):
            yield "::".join([*scopes, found[1]])


def test_it_finds_definitions_that_are_not_private_to_their_file():
    text = """namespace a::b {
struct Declared;
struct Short {};
namespace {
class Private {
}  // namespace
class Derived : public Short {
  struct Nested {};
enum class Kind { kOne };
}  // namespace a::b
"""
    assert list(linked_types(text)) == ["a::b::Short", "a::b::Derived", "a::b::Kind"]


def test_each_type_is_defined_in_one_file():
    files = defaultdict(set)
    for folder in SOURCES:
        for file in [*(ROOT / folder).rglob("*.cc"), *(ROOT / folder).rglob("*.h")]:
            path = file.relative_to(ROOT).as_posix()
            if not fnmatch(path, STAND_INS):
                for name in linked_types(file.read_text()):
                    files[name].add(path)
    assert "oprig::Tensor" in files
    assert {name: paths for name, paths in files.items() if len(paths) > 1} == {}
