"""The manual holds together: its links lead somewhere, and its reference is the code's."""

import re
from pathlib import Path

import pytest

from tools import write_reference

ROOT = Path(__file__).resolve().parents[1]
MANUAL = sorted(ROOT.glob("docs/*.md"))
PAGES = [*sorted(ROOT.glob("*.md")), *MANUAL, *sorted(ROOT.glob("vignettes/pages/*.md"))]


def prose(page):
    """A page without its blocks of code."""
    return re.sub(r"(?ms)^```.*?^```", "", page.read_text(encoding="utf-8"))


def links(page):
    """The file and the anchor of each link that stays within the project."""
    targets = re.findall(r"\]\((?!\w+:)([^)#]*)#?([^)]*)\)", re.sub(r"`.*?`", "", prose(page)))
    return {((page.parent / path).resolve() if path else page, anchor) for path, anchor in targets}


def anchors(page):
    headings = re.findall(r"(?m)^#+ (.*)", prose(page))
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_resolve(page):
    broken = [
        f"{path.name}#{anchor}"
        for path, anchor in links(page)
        if not path.exists() or (anchor and anchor not in anchors(path))
    ]
    assert broken == []


def test_the_readme_lists_every_page():
    assert set(MANUAL) - {path for path, _ in links(ROOT / "README.md")} == set()


def test_one_page_leads_to_all_differences_and_limits():
    sections = {
        (page, anchor)
        for page in MANUAL
        for anchor in anchors(page)
        if re.search("differences-from-r|limits", anchor) and page.name != "differences.md"
    }
    assert sections - links(ROOT / "docs" / "differences.md") == set()


def test_the_reference_is_up_to_date():
    is_current = write_reference.PAGE.read_text(encoding="utf-8") == write_reference.page()
    assert is_current, "docs/reference.md is stale: run python tools/write_reference.py"


def test_the_readme_prints_what_it_shows(capsys):
    readme = (ROOT / "README.md").read_text(encoding="utf-8")
    code, shown = re.search(r"(?s)```python\n(.*?)```\s+```text\n(.*?)```", readme).groups()
    exec(code, {})
    assert capsys.readouterr().out.split() == shown.split()


def test_the_readmes_translation_runs():
    *steps, last = re.findall(r"(?m)^\| `.*` \| `(.*)` \|$", prose(ROOT / "README.md"))
    variables = {}
    exec("\n".join(steps), variables)
    assert sum(eval(last, variables)) == 3000
