"""The .deb that CPack makes of this build."""

import re
import shutil

import pytest

from install.installed import VERSION, away, run, ways_back
from program import BIN
from runtimes import built

pytestmark = pytest.mark.skipif(not shutil.which("dpkg-shlibdeps"), reason="needs dpkg-dev")


@pytest.fixture(scope="module")
def deb(tmp_path_factory):
    folder = tmp_path_factory.mktemp("deb")
    config = BIN.parent / "CPackConfig.cmake"
    run("cpack", "--config", config, "-D", "CPACK_DEBIAN_COMPRESSION_TYPE=zstd", cwd=folder)
    (file,) = folder.glob("*.deb")
    run("dpkg-deb", "--extract", file, folder / "root")
    return file


@pytest.fixture
def usr(deb):
    return deb.parent / "root/usr"


def field(deb, name):
    return {item.split()[0] for item in run("dpkg-deb", "--field", deb, name).split(",")}


def packages_needed(*files):
    """Those of Debian's that hold the libraries that the files name."""
    names = set(re.findall(r"NEEDED +(?!liboprig_)(\S+)", run("objdump", "-p", *files)))
    owners = run("dpkg-query", "--search", *(f"*/x86_64-linux-gnu/{name}" for name in names))
    return set(re.findall(r"^([^:\s]+):amd64:", owners, re.M))


def test_it_runs_where_it_is_unpacked(deb, usr, tmp_path):
    assert deb.name.startswith(f"oprig_{VERSION}")
    assert ways_back(usr) == []
    assert not (usr / "lib/oprig").exists()
    said = away(tmp_path, usr / "bin/oprig", "run", "smoke", "--device", built("xnnpack"))
    assert int(re.search(r"xnnpack: (\d+) pass", said)[1]) >= 25


def test_it_depends_on_what_oprig_needs_and_on_no_runtime(deb, usr):
    needed = packages_needed(usr / "bin/oprig", *usr.glob("lib/*.so"))
    assert "libc6" in needed
    # libspdlog1.10-fmt9 is a name that libspdlog1.10 provides.
    assert {re.sub(r"-fmt\d+$", "", name) for name in field(deb, "Depends")} == needed


def test_each_bridge_from_debian_has_its_packages_named(deb, usr):
    offered = field(deb, "Recommends") | field(deb, "Suggests")
    notes = {note.stem: note.read_text() for note in usr.glob("share/oprig/bridges/*.txt")}
    named = {
        name: set(found[1].split())
        for name, text in notes.items()
        if (found := re.search(r"\napt-get install (.*)", text))
    }
    assert named[built("xnnpack")] <= field(deb, "Recommends")
    assert set().union(*named.values()) <= offered
    bridges = [file for name in named for file in usr.glob(f"bin/oprig-bridge-{name}")]
    assert packages_needed(*bridges) <= field(deb, "Depends").union(*named.values())


def test_all_is_roots_and_others_may_read_it(deb):
    entries = {tuple(line.split()[:2]) for line in run("dpkg-deb", "-c", deb).splitlines()}
    modes = {"drwxr-xr-x", "-rwxr-xr-x", "-rw-r--r--", "lrwxrwxrwx"}
    assert entries <= {(mode, "root/root") for mode in modes}


def test_a_package_for_one_cpu_says_so(deb):
    native = re.search(
        r"OPRIG_NATIVE:BOOL=(ON|TRUE|1)", (BIN.parent / "CMakeCache.txt").read_text()
    )
    assert ("+native" in deb.name) == bool(native)
