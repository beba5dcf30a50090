"""oprig as a part of another CMake project, fetched from a git URL."""

import os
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


def test_the_parent_keeps_its_settings_and_builds_what_it_links(oprig, tmp_path, configure):
    build = tmp_path / "build"
    configure(build)
    shutil.rmtree(tmp_path / "origin")
    before, after = settings(build / "before.txt"), settings(build / "after.txt")
    assert before["CMAKE_BUILD_TYPE"] == ""
    assert {name: after.get(name) for name in before} == before
    assert [name for name in after if name.startswith(("CPACK_", "BUILD_"))] == []
    assert "CMAKE_CXX_COMPILER_LAUNCHER" not in after.keys() - before.keys()

    run("cmake", "--build", build, "--parallel", 1)
    targets = {file.relative_to(build) for file in build.rglob("*.cc.o")}
    folders = {part for file in targets for part in file.parts if part.endswith(".dir")}
    assert folders == {"oprig_core.dir", "oprig_sdk.dir", "oprig-bridge-npu.dir"}
    run("cmake", "--install", build, "--prefix", tmp_path / "prefix")
    shutil.rmtree(build)
    (bridge,) = [file for file in (tmp_path / "prefix").rglob("*") if file.is_file()]
    device = oprig.device(command=[str(bridge)], options={})
    assert oprig("run", "npu/cases.yaml", *device).statuses == ["pass"] * 4


@long_form
def test_the_parents_google_tests_find_the_bridges_and_suites(oprig, tmp_path, configure):
    bridges = f"{built('onednn')};{built('xnnpack')}"
    # With the sources right above the build, the compiler's cache has all of oprig already.
    sources = tmp_path / "sources"
    run("git", "clone", tmp_path / "origin", sources)
    build = sources / "build"
    configure(
        build,
        f"-DFETCHCONTENT_SOURCE_DIR_OPRIG={sources}",
        f"-DTESTS={ROOT}/tests/kit/user_tests/tests.cc",
        f"-DOPRIG_REQUIRED_BRIDGES={bridges}",
        "-DOPRIG_WERROR=ON",
        "-DCMAKE_BUILD_TYPE=Release",
        "-DCMAKE_CXX_COMPILER_LAUNCHER=ccache",
    )
    jobs = len(os.sched_getaffinity(0))
    run("cmake", "--build", build, "--parallel", jobs, env={"CCACHE_BASEDIR": str(sources)})
    assert not (build / "_deps/oprig-build/bin/oprig").exists()
    oprig.device()
    oprig.copies()
    said = run(build / "user-tests", "--gtest_filter=Ops.*:xnnpack.*", cwd=tmp_path)
    assert "OK ] Ops.Softmax" in said
    assert said.count("OK ] xnnpack.") >= 25
