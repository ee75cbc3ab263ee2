"""The vignettes print what their R twins print, and their pages are up to date.

`python -m tests.test_vignettes [NAME ...]` records the twins' output again, which needs R.
"""

import functools
import os
import re
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from rstyle.syntax.parser import parse_script
from tests.harness.cases import CASES, Case, Step, read_cases, write_cases
from tests.harness.record import record
from tools.render_vignettes import PAGES, ROOT, VIGNETTES, kernel, names, read, render

STALE = "the page is stale: run python tools/render_vignettes.py"
UNRECORDED = "the twins have changed: run python -m tests.test_vignettes"
WITHOUT_R = "performance_measures"  # R lacks its data sets.
WITH_R = [name for name in names() if name != WITHOUT_R]
KERNELS = ROOT.parent / "shared" / "data" / "seeds_dataset.txt"


def outline(image):
    """An image so coarse that another machine's fonts hardly change it."""
    return np.asarray(image.convert("RGB").resize((16, 16), Image.Resampling.BOX), dtype=float)


def page_of(name):
    return (PAGES / f"{name}.md").read_text(encoding="utf-8")


def twins_of(name):
    """The R beside each cell of code, which is empty where the cell is Python's alone."""
    cells = [cell.source for cell in read(name).cells if cell.cell_type == "code"]
    return ["\n".join(re.findall(r"# R: (.*)", cell)) for cell in cells]


def recording_of(name):
    return CASES / f"vignette_{name}.txt"


@pytest.fixture(scope="module")
def rendered():
    """Gives a vignette's page, and runs each only once."""
    with kernel() as client:
        yield functools.cache(lambda name: render(name, client))


@pytest.mark.parametrize("name", WITH_R)
def test_each_cell_prints_what_its_twin_printed_in_r(name, rendered):
    cells = [cell for cell in zip(twins_of(name), rendered(name).printouts, strict=True) if cell[0]]
    steps = read_cases(recording_of(name))[-1].steps
    assert [step.r for step in steps] == [twin for twin, _ in cells], UNRECORDED
    for step, (twin, printed) in zip(steps, cells):
        assert step.signals == [], twin
        assert printed == "\n".join(step.output).strip("\n"), twin


@pytest.mark.parametrize("name", names())
def test_the_page_is_what_a_kernel_gives(name, rendered):
    page = rendered(name)
    assert page.text == page_of(name), STALE
    for path, image in page.figures.items():
        with Image.open(PAGES / path) as kept:
            assert np.abs(outline(image) - outline(kept)).mean() < 1.5, f"{path}: {STALE}"


def test_every_page_has_a_vignette():
    assert sorted(path.stem for path in PAGES.glob("*.md")) == names()


def test_the_vignette_that_r_cannot_run_shows_r_s_figures():
    figures = [
        *("1 212  78", "0.8165266", "0.7310345", "5.215778", "4.799244", "1 59 36", "0.7829132"),
        *("0.6561617", "0.7259291", "clusters iris instead"),
    ]
    assert [figure for figure in figures if figure not in page_of(WITHOUT_R)] == []
    assert len(parse_script("\n".join(twins_of(WITHOUT_R))).statements) > 20


@pytest.mark.skipif(not KERNELS.exists(), reason="the wheat kernels are not bundled")
def test_the_script_clusters_the_wheat_kernels_from_a_path():
    command = [sys.executable, VIGNETTES / "performance_measures.py", KERNELS]
    environment = os.environ | {"PYTHONPATH": str(ROOT)}
    run = subprocess.run(command, env=environment, capture_output=True, text=True, check=True)
    assert "[1] 0.2800729" in run.stdout and "sizes 75, 61, 74" in run.stdout
    assert Path("Rplots.pdf").exists()


if __name__ == "__main__":
    for vignette in sys.argv[1:] or WITH_R:
        cases = [Case(vignette, [Step(r=twin) for twin in twins_of(vignette) if twin])]
        write_cases(recording_of(vignette), cases, record(cases))
