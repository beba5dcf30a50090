"""oprig as a part of another CMake project, fetched from a git URL."""

import os
import re
import shutil

import pytest

from install.installed import long_form, repository, run
from program import ROOT
from runtimes import built


@pytest.fixture
def configure(oprig, tmp_path):
    assert oprig("new-bridge", "npu").code == 0
    source = shutil.copytree(ROOT / "tests/install/parent", tmp_path / "parent")
    given = [f"-DURL={repository(tmp_path / 'origin')}", f"-DBRIDGE={tmp_path}/npu/bridge.cc"]
    return lambda build, *more: run(
        "cmake", "-G", "Ninja", "-S", source, "-B", build, *given, *more
    )


def settings(file):
    return dict(line.split("=", 1) for line in file.read_text().splitlines() if "=" in line)


def build_from(sources, configure, *arguments):
    """Builds the parent inside the fetched sources, and as the dev preset would. All of oprig is
    then in the compiler's cache already, which saves minutes."""
    build = sources / "build"
    configure(
        build,
        f"-DFETCHCONTENT_SOURCE_DIR_OPRIG={sources}",
        "-DOPRIG_WERROR=ON",
        "-DCMAKE_BUILD_TYPE=Release",
        f"-DCMAKE_CXX_COMPILER_LAUNCHER={shutil.which('ccache') or ''}",
        *arguments,
    )
    jobs = len(os.sched_getaffinity(0))
    run("cmake", "--build", build, "--parallel", jobs, env={"CCACHE_BASEDIR": str(sources)})
    return build


def test_the_parent_keeps_its_settings_and_builds_what_it_links(oprig, tmp_path, configure):
    first = tmp_path / "first"
    configure(first)
    shutil.rmtree(tmp_path / "origin")
    before, after = settings(first / "before.txt"), settings(first / "after.txt")
    assert before["CMAKE_BUILD_TYPE"] == ""
    assert {name: after.get(name) for name in before} == before
    added = after.keys() - before.keys()
    assert [name for name in added if re.match("CPACK_|BUILD_|CMAKE_CXX_", name)] == []

    build = build_from((first / "_deps/oprig-src").rename(tmp_path / "sources"), configure)
    compiled = {part for file in build.rglob("*.cc.o") for part in file.parts if ".dir" in part}
    assert compiled == {"oprig_core.dir", "oprig_sdk.dir", "oprig-bridge-npu.dir"}
    run("cmake", "--install", build, "--prefix", tmp_path / "prefix")
    shutil.rmtree(tmp_path / "sources")
    (bridge,) = [file for file in (tmp_path / "prefix").rglob("*") if file.is_file()]
    device = oprig.device(command=[str(bridge)], options={})
    assert oprig("run", "npu/cases.yaml", *device).statuses == ["pass"] * 4


@long_form
def test_the_parents_google_tests_find_the_bridges_and_suites(oprig, tmp_path, configure):
    bridges = f"{built('onednn')};{built('xnnpack')}"
    tests = ROOT / "tests/kit/user_tests/tests.cc"
    asked = [f"-DTESTS={tests}", f"-DOPRIG_REQUIRED_BRIDGES={bridges}"]
    build = build_from(tmp_path / "origin", configure, *asked)
    assert not (build / "_deps/oprig-build/bin/oprig").exists()
    oprig.device()
    oprig.copies()
    said = run(build / "user-tests", "--gtest_filter=Ops.*:xnnpack.*", cwd=tmp_path)
    assert "OK ] Ops.Softmax" in said
    assert said.count("OK ] xnnpack.") >= 25
