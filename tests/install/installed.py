"""Installing and fetching oprig, and running commands where the checkout cannot be seen."""

import functools
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from program import BIN, ROOT

VERSION = re.search(r"project\(oprig VERSION (\S+)", (ROOT / "CMakeLists.txt").read_text())[1]
long_form = pytest.mark.skipif(not os.environ.get("OPRIG_ALL"), reason="needs OPRIG_ALL")


def run(*command, code=0, env=None, **how):
    """Its output, with the errors in it."""
    # The python3 that runs these tests has numpy.
    path = f"{Path(sys.executable).parent}:{os.environ['PATH']}"
    done = subprocess.run(
        list(map(str, command)),
        env={**os.environ, "PATH": path, **(env or {})},
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        **how,
    )
    assert code in (None, done.returncode), done.stdout
    return done.stdout


@functools.cache
def hiding_the_checkout():
    """Empty where there are no mount namespaces; `ways_back` then has to do."""
    cover = 'mount -t tmpfs none "$0" && exec "$@"'
    prefix = ["unshare", "--map-root-user", "--mount", "sh", "-c", cover, ROOT]
    works = subprocess.run([*prefix, "test", "!", "-e", ROOT / "cases"], capture_output=True)
    return prefix if works.returncode == 0 else []


def away(folder, *command, **how):
    """Runs a command in `folder`, where the checkout is an empty folder."""
    return run(*hiding_the_checkout(), *command, cwd=folder, **how)


def install(prefix, component="oprig", **how):
    run("cmake", "--install", BIN.parent, "--prefix", prefix, "--component", component, **how)


def ways_back(prefix):
    """The installed files that name the checkout or the build, or are links that leave `prefix`."""
    names = [bytes(ROOT) + b"/", bytes(BIN.parent) + b"/"]
    found = []
    for path in prefix.rglob("*"):
        if path.is_symlink():
            if path.readlink().is_absolute() or not path.resolve().is_relative_to(prefix):
                found.append(path)
        elif path.is_file():
            data = path.read_bytes()
            found += [path for name in names if name in data]
    return found


def repository(folder):
    """Makes a git repository of the sources as they are now, and gives its URL."""
    made = shutil.ignore_patterns("__pycache__", "*.egg-info", "build", "runs", "nights")
    for name in ("bridges", "cases", "cmake", "core", "harness", "reference", "reports", "scripts"):
        shutil.copytree(ROOT / name, folder / name, ignore=made)
    shutil.copy(ROOT / "CMakeLists.txt", folder)
    plain = {"GIT_CONFIG_GLOBAL": os.devnull}
    git = ["git", "-C", folder, "-c", "user.name=test", "-c", "user.email=test@localhost"]
    for step in (["init", "-b", "main"], ["add", "."], ["commit", "-m", "All"]):
        run(*git, *step, env=plain)
    return folder.as_uri()
