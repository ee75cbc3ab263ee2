"""Files are replaced whole, and an IDE's backend is shown the pages."""

import os
import subprocess
import sys
from pathlib import Path

import matplotlib.pyplot as plt
import pytest

import rstyle as R

BACKEND = """
from matplotlib import pyplot
from matplotlib.backends.backend_agg import FigureCanvasAgg as FigureCanvas

def show(*args, **kwargs):
    for number in pyplot.get_fignums():
        print("shown", pyplot.figure(number).gca().get_title())
    pyplot.close("all")
"""


@pytest.mark.parametrize("device", [R.png, R.pdf, R.svg])
def test_a_page_that_fails_leaves_the_old_file(device):
    Path("old").write_bytes(b"whole")
    device("old")
    R.plot_new()
    plt.gca().text(0, 0, r"$\nonsense$")
    with pytest.raises(ValueError, match="nonsense"):
        R.dev_off()
    assert {file.name: file.read_bytes() for file in Path().iterdir()} == {"old": b"whole"}


def test_a_pdf_replaces_the_old_one_when_it_is_closed():
    Path("old.pdf").write_bytes(b"whole")
    R.pdf("old.pdf")
    R.plot_new()
    R.plot_new()
    assert Path("old.pdf").read_bytes() == b"whole"
    R.dev_off()
    assert Path("old.pdf").read_bytes().rstrip().endswith(b"%%EOF")


def test_an_ides_backend_shows_each_page_and_no_file_is_written():
    Path("ide_backend.py").write_text(BACKEND)
    script = "from rstyle import *; plot([1, 2], main='one'); hist([1, 2], main='two')"
    environment = os.environ | {"MPLBACKEND": "module://ide_backend"}
    shown = subprocess.check_output([sys.executable, "-c", script], env=environment, text=True)
    assert shown.split() == ["shown", "one", "shown", "two"]
    assert not list(Path().glob("*.pdf"))
