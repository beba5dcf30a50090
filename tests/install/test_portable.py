"""The build for any x86-64: which code is loaded, and that each level gives the same results."""

import json
import platform
import re

import pytest

from install.installed import VERSION, away, long_form, run, ways_back
from program import ROOT

pytestmark = pytest.mark.skipif(platform.machine() != "x86_64", reason="the levels are x86-64's")

LIBRARIES = ["reference", "judge", "cases"]
LEVELS = ["x86-64-v3", "x86-64-v4"]
LOADER = "/lib64/ld-linux-x86-64.so.2"
QEMU_CPUS = {"Nehalem": "", "Haswell": "x86-64-v3"}


def test_only_the_libraries_of_a_level_are_compiled_for_it(tmp_path):
    run("cmake", "--preset", "portable", "-B", tmp_path, cwd=ROOT)
    marches = {}
    for entry in json.loads((tmp_path / "compile_commands.json").read_text()):
        target = re.search(r" -o \S*CMakeFiles/(\S+?)\.dir/", entry["command"])[1]
        for cpu in re.findall(r"-march=(\S+)", entry["command"]):
            marches.setdefault((target, cpu), set()).add(entry["file"].removeprefix(f"{ROOT}/"))
    assert set(marches) == {(f"oprig_{name}_{cpu}", cpu) for name in LIBRARIES for cpu in LEVELS}
    for_v4 = set().union(*(files for (_, cpu), files in marches.items() if cpu == "x86-64-v4"))
    loops = {"reference/bounded/gemm.cc", "harness/judge/judge.cc", "harness/cases/generate.cc"}
    assert loops <= for_v4
    assert "reference/ops/reshaping.cc" not in for_v4


@pytest.fixture(scope="module")
def usr(tmp_path_factory):
    """The package that scripts/package.sh makes, unpacked."""
    folder = tmp_path_factory.mktemp("portable")
    run(ROOT / "scripts/package.sh", "-DOPRIG_WERROR=ON")
    run("dpkg-deb", "--extract", ROOT / f"build-portable/oprig_{VERSION}_amd64.deb", folder)
    assert ways_back(folder) == []
    return folder / "usr"


def library(usr, name, level):
    return usr / "lib" / (f"glibc-hwcaps/{level}" if level else "") / f"liboprig_{name}.so"


def levels_here():
    """Those that this CPU can run, the best first, and the baseline as ''."""
    supported = re.findall(r"(x86-64-v\d) \(supported", run(LOADER, "--help"))
    return [*(level for level in supported if level in LEVELS), ""]


def at(level):
    """Makes oprig take that level, and leaves its bridges as they are."""
    return [LOADER, "--glibc-hwcaps-mask", level or "none"]


def results(folder, usr, how, *cases):
    """Each probe's verdict, and the hash of what the device made of its data."""
    devices = "onednn,xnnpack"
    runtime = ROOT / "build-portable/lib/oprig/onnxruntime/lib"
    if runtime.exists():
        devices += ",ort"
    spec = {"bridge": "onnxruntime", "env": {"LD_LIBRARY_PATH": str(runtime)}}
    (folder / "lab.yaml").write_text(json.dumps({"devices": {"ort": spec}}))
    command = [usr / "bin/oprig", "run", *cases, "--devices", "lab.yaml", "--device", devices]
    said = run(*how, *command, "--known", "shipped", "--out", "out", cwd=folder, code=None)
    assert "Report: " in said
    report = json.loads((folder / "out/report.json").read_text())
    return {(r["case"], r["device"]): outcome(r) for r in report["results"]}


def outcome(result):
    # Some known faults read memory that nobody wrote, so their outputs differ from run to run.
    steady = not (result["status"] == "mismatch" and "known" in result)
    probes = [(p["probe"], p["status"], steady and p.get("hash")) for p in result["probes"]]
    return result["status"], probes


@long_form
def test_the_loader_takes_the_best_level(usr, tmp_path):
    ways = [([], levels_here()[0]), *((at(level), level) for level in levels_here())]
    ways += [(["qemu-x86_64", "-cpu", cpu], level) for cpu, level in QEMU_CPUS.items()]
    for how, level in ways:
        said = away(tmp_path, *how, usr / "bin/oprig", "list", "smoke", env={"LD_DEBUG": "libs"})
        loaded = {re.sub(r"bin/\.\./", "", f) for f in re.findall(r"calling init: (.+)", said)}
        assert {str(library(usr, name, level)) for name in LIBRARIES} <= loaded
        assert "\nsmoke/" in said


@long_form
def test_wide_instructions_are_in_their_levels_alone(usr):
    def widest(file):
        code = run("objdump", "--disassemble", "--no-show-raw-insn", "--no-addresses", file)
        if re.search(r"%zmm|%k[0-7]|%[xy]mm(1[6-9]|[23]\d)", code):
            return "x86-64-v4"
        return "x86-64-v3" if re.search(r"\tv\w+ +.*%[xy]mm", code) else ""

    for level in LEVELS:
        assert [widest(library(usr, name, level)) for name in LIBRARIES] == [level] * 3
    baseline = [usr / "bin/oprig", usr / "bin/oprig-bridge-xnnpack", *usr.glob("lib/*.*")]
    assert [file for file in baseline if widest(file)] == []


@long_form
@pytest.mark.parametrize("level", LEVELS)
def test_each_level_defines_all_that_the_baseline_was_linked_to(usr, level):
    env = {"LD_LIBRARY_PATH": str(library(usr, "", level).parent)}
    for file in (usr / "bin/oprig", *usr.glob("lib/liboprig_testing.so")):
        said = run("ldd", "--function-relocs", file, env=env)
        assert str(library(usr, "reference", level)) in said
        assert "undefined symbol" not in said


@long_form
def test_nightly_has_the_same_data_and_verdicts_on_each_level(usr, tmp_path):
    *others, baseline = [results(tmp_path, usr, at(level), "nightly") for level in levels_here()]
    assert sum(status == "pass" for status, _ in baseline.values()) > 2000
    for other in others:
        assert [
            (key, baseline[key], other[key]) for key in other if other[key] != baseline[key]
        ] == []
        assert other.keys() == baseline.keys()


@long_form
def test_a_cpu_without_avx_has_them_too(usr, tmp_path):
    cases = ["smoke", "nightly", "--shard", "1/40"]
    here = results(tmp_path, usr, [], *cases)
    assert len(here) > 100
    assert results(tmp_path, usr, ["qemu-x86_64", "-cpu", "Nehalem"], *cases) == here


@long_form
def test_google_tests_link_and_run(usr, oprig):
    source = ROOT / "tests/kit/user_tests"
    build = oprig.folder / "b"
    run("cmake", "-G", "Ninja", "-S", source, "-B", build, f"-DCMAKE_PREFIX_PATH={usr}")
    run("cmake", "--build", build)
    oprig.device()
    oprig.copies()
    said = away(oprig.folder, build / "user-tests", "--gtest_filter=Ops.Softmax:xnnpack.*")
    assert said.count(" OK ] ") > 25


@long_form
def test_a_pack_keeps_the_levels(usr, tmp_path):
    pack = tmp_path / "pack"
    run(ROOT / "scripts/pack.sh", "--build", ROOT / "build-portable", "--out", pack, "xnnpack")
    for cpu, level in QEMU_CPUS.items():
        command = [pack / "bin/oprig", "run", "smoke", "--filter", "*relu*", "--device", "xnnpack"]
        said = away(tmp_path, "qemu-x86_64", "-cpu", cpu, *command, env={"LD_DEBUG": "libs"})
        assert f"calling init: {library(pack / 'bin/..', 'judge', level)}" in said
