"""`cmake --install`, and find_package of what it installs."""

import os
import re

import pytest

from install.installed import VERSION, away, install, run, ways_back
from program import BIN
from runtimes import built


@pytest.fixture(scope="module")
def prefix(tmp_path_factory):
    """Staged with DESTDIR, and then moved."""
    folder = tmp_path_factory.mktemp("prefix")
    install("/opt/oprig", env={"DESTDIR": str(folder / "stage")})
    return (folder / "stage/opt/oprig").rename(folder / "my tools é")


def row(listing, device):
    return re.search(rf"^{device} +(.*)", listing, re.M)[1]


def test_nothing_leads_back_to_the_checkout(prefix):
    assert ways_back(prefix) == []


def test_no_test_program_or_runtime_is_installed(prefix):
    assert all(file.name.startswith("oprig") for file in (prefix / "bin").iterdir())
    assert all(file.name.startswith("liboprig_") for file in prefix.glob("lib/*.*"))
    assert not (prefix / "lib/oprig").exists()


def test_a_link_on_the_path_finds_the_bridges_suites_and_known_issues(prefix, tmp_path):
    (tmp_path / "oprig").symlink_to(prefix / "bin/oprig")
    env = {"PATH": f"{tmp_path}:{os.environ['PATH']}"}
    command = ["oprig", "run", "smoke", "--device", built("xnnpack"), "--known", "shipped"]
    assert int(re.search(r"xnnpack: (\d+) pass", away(tmp_path, *command, env=env))[1]) >= 25


def test_a_link_to_the_nightly_script_finds_its_program(prefix, tmp_path):
    (tmp_path / "night").symlink_to(prefix / "bin/oprig-nightly")
    cases = ["smoke", "--filter", "*relu*", "--device", built("xnnpack")]
    away(tmp_path, "./night", "--root", "nights", "--", *cases)
    assert (tmp_path / "nights/latest/junit.xml").exists()
    assert (tmp_path / "nights/dashboard/index.html").exists()


def test_a_runtime_that_the_scripts_fetched_is_a_component(tmp_path):
    if not (BIN.parent / "lib/oprig/onnxruntime").exists():
        pytest.skip("ONNX Runtime is not the one that the scripts install")
    prefix = tmp_path / "first"
    command = ["run", "smoke", "--filter", "*relu*", "--device", "onnxruntime"]
    install(prefix)
    without = away(tmp_path, prefix / "bin/oprig", *command, code=3)
    assert "its runtime is missing (install ONNX Runtime" in without
    assert f"{prefix}/lib/oprig/onnxruntime/lib" in without
    install(prefix, "onnxruntime")
    moved = prefix.rename(tmp_path / "second")
    assert " pass" in away(tmp_path, moved / "bin/oprig", *command)


def test_a_bridge_names_the_packages_that_it_lacks(tmp_path):
    install(tmp_path)
    bridge = tmp_path / f"bin/oprig-bridge-{built('xnnpack')}"
    for other in set(tmp_path.glob("bin/oprig-bridge-*")) - {bridge}:
        other.unlink()
    run("patchelf", "--replace-needed", "libXNNPACK.so.0", "libXNNPACK.so.99", bridge)
    said = row(away(tmp_path, "bin/oprig", "devices", code=None), "xnnpack")
    assert said.startswith("unavailable")
    assert "apt-get install libxnnpack0" in said
    assert "libXNNPACK.so.99" in said


def test_the_levels_of_an_earlier_installation_are_removed(tmp_path):
    level = tmp_path / "lib/glibc-hwcaps/x86-64-v2"
    level.mkdir(parents=True)
    (level / "liboprig_reference.so").touch()
    (level / "libother.so").touch()
    install(tmp_path)
    assert [file.name for file in level.iterdir()] == ["libother.so"]


def test_find_package_heeds_the_version(prefix, tmp_path):
    major, minor, _ = map(int, VERSION.split("."))
    (tmp_path / "CMakeLists.txt").write_text(f"""
        cmake_minimum_required(VERSION 3.25)
        project(user NONE)
        foreach(version {major}.{minor + 1} {major + 1} {major}.{minor})
          find_package(oprig ${{version}} QUIET)
          message("${{version}}: ${{oprig_FOUND}}")
        endforeach()
        get_target_property(program oprig::oprig LOCATION)
        message("${{oprig_VERSION}} is ${{program}}")
    """)
    said = away(tmp_path, "cmake", "-G", "Ninja", "-B", "b", f"-DCMAKE_PREFIX_PATH={prefix}")
    assert f"{major}.{minor + 1}: 0\n{major + 1}: 0\n{major}.{minor}: 1\n" in said
    assert f"{VERSION} is {prefix}/bin/oprig\n" in said
