"""The links of the manual, with their anchors, and the pages that messages name."""

import re
import subprocess

import pytest
from pages import PAGES, name_of, prose

from program import ROOT


def links(page):
    """Each as a path and an anchor."""
    text = re.sub(r"`[^`]*`", "code", prose(page.read_text()))
    for target in re.findall(r"\]\(([^)]+)\)", text):
        if not re.match(r"https?:", target):
            path, _, anchor = target.partition("#")
            yield (page.parent / path).resolve() if path else page, anchor


def anchors(page):
    """As GitHub and GitLab make them."""
    headings = re.findall(r"^#+ (.*)", prose(page.read_text()), re.MULTILINE)
    return [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]


@pytest.mark.parametrize("page", PAGES, ids=name_of)
def test_links_lead_somewhere(page):
    broken = [
        f"{path}#{anchor}"
        for path, anchor in links(page)
        if not path.exists() or (anchor and anchor not in anchors(path))
    ]
    assert broken == []


def test_each_page_is_in_a_table_of_contents():
    listed = {path for index in ("README.md", "docs/bridges.md") for path, _ in links(ROOT / index)}
    assert set(PAGES[1:]) - listed == set()


def test_the_pages_that_the_source_names_exist():
    folders = ["benchmarks", "bridges", "cases", "cmake", "core", "harness", "reference", "scripts"]
    search = ["grep", "-rhoE", r"(^|[^/])docs/[a-z/-]+\.md", *folders]
    named = subprocess.run(search, cwd=ROOT, capture_output=True, text=True, check=True).stdout
    assert [p for p in re.findall(r"docs/\S+", named) if not (ROOT / p).exists()] == []
