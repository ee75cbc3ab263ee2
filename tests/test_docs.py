"""The `pycon` examples of the manual print what they show. A page's examples share variables."""

import doctest
import re
from pathlib import Path

import pytest

from tests.harness.replay import public_names

ROOT = Path(__file__).resolve().parents[1]
EXAMPLE = re.compile(r"^```pycon\n(.*?)^```", re.MULTILINE | re.DOTALL)


def examples(page):
    return "\n".join(EXAMPLE.findall(page.read_text(encoding="utf-8")))


@pytest.mark.parametrize(
    "page",
    [page for page in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))] if examples(page)],
    ids=lambda page: page.name,
)
def test_page(page):
    test = doctest.DocTestParser().get_doctest(examples(page), public_names(), page.name, None, 0)
    report = []
    runner = doctest.DocTestRunner(verbose=False, optionflags=doctest.NORMALIZE_WHITESPACE)
    if runner.run(test, out=report.append).failed:
        pytest.fail("".join(report), pytrace=False)
