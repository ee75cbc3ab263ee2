import code
import os
import re
import subprocess
import sys
from pathlib import Path

import matplotlib.pyplot as plt
import pytest
from PIL import Image

import rstyle
from rstyle import RError, abline, dev_off, hist, layout, par, pdf, plot, plot_new, png
from tests.graphics import drawn


def pages_in(path):
    return len(re.findall(rb"/Type /Page\b", Path(path).read_bytes()))


def test_panels_fill_a_page_by_row_or_column_and_then_turn_it():
    par(mfcol=[2, 2])
    for _ in range(5):
        plot([1])
    first, second = map(plt.figure, plt.get_fignums())
    corners = [(a.get_position().x0 > 0.5, a.get_position().y0 > 0.5) for a in first.axes]
    assert corners == [(False, True), (False, False), (True, True), (True, False)]
    assert len(second.axes) == 1


def test_a_layout_spans_cells():
    layout([[1, 1], [2, 3]], heights=[3, 1])
    par(mar=[0, 0, 0, 0])
    plot_new()
    assert plt.gca().get_position().extents == pytest.approx([0, 0.25, 1, 1])


def test_par_new_draws_over_the_last_panel():
    plot([1])
    par(new=True)
    plot([5])
    under, over = plt.gcf().axes
    assert under.get_position().bounds == over.get_position().bounds


@pytest.mark.parametrize("settable_only", [True, False])
def test_saved_parameters_restore_everything(settable_only):
    saved = par(no_readonly=settable_only)
    par(mfrow=[3, 3], las=1, mai=[1, 1, 1, 1], cex_axis=2)
    par(saved)
    assert str(par(no_readonly=settable_only)) == str(saved)


def test_closing_the_figure_resets_the_parameters():
    par(las=1)
    plot([1])
    plt.close()
    assert par("las") == 0


def test_matplotlib_can_refine_a_plot_or_lend_its_axes():
    before = dict(plt.rcParams)
    _, (left, right) = plt.subplots(1, 2)
    plt.sca(left)
    plot([1, 2])
    plt.xlim(0, 100)
    assert len(left.collections) == 1 and not right.collections
    assert drawn.tick_labels("x")[-1] == "100"
    assert dict(plt.rcParams) == before


def test_files_have_their_size_and_their_pages():
    png("page%02d.png", width=333, height=211)
    plot([1])
    pdf("book.pdf")
    plot([1])
    plot([2])
    assert dev_off().names[0] == "png"
    abline(h=1, col="red", lwd=9)
    plot([2])
    dev_off()
    assert pages_in("book.pdf") == 2
    with Image.open("page01.png") as first, Image.open("page02.png") as second:
        assert first.size == (333, 211)
        assert (255, 0, 0, 255) in [colour for _, colour in first.getcolors(10**5)]
        assert (255, 0, 0, 255) not in [colour for _, colour in second.getcolors(10**5)]
    assert not plt.get_fignums()


def test_a_script_with_no_screen_loses_nothing():
    script = "from rstyle import *\nfor i in range(19): plot_new()\nsvg('open.svg')\nplot([1])"
    environment = os.environ | {"PYTHONPATH": str(Path(rstyle.__file__).parents[1])}
    run = subprocess.run([sys.executable, "-c", script], env=environment, capture_output=True)
    assert (run.returncode, run.stderr) == (0, b"")
    assert pages_in("Rplots.pdf") == 19
    assert "<svg" in Path("open.svg").read_text(encoding="utf-8")


def test_a_prompt_does_not_echo_what_r_returns_invisibly(capsys):
    prompt = code.InteractiveInterpreter({"hist": hist})
    prompt.runsource("hist([1, 2])")
    assert capsys.readouterr().out == ""
    prompt.runsource("hist([1, 2]).counts")
    assert capsys.readouterr().out == "[1] 1 1\n"


@pytest.mark.parametrize(
    ("act", "message"),
    [
        (lambda: par(mfrow=2), "must be 2 finite numbers"),
        (lambda: par(mfro=[1, 2]), "did you mean 'mfrow'"),
        (lambda: par(din=[1, 2]), "cannot be set"),
        (lambda: png("nowhere/a.png"), "there is no folder"),
        (lambda: png("a.png", width=10**6), "pixels"),
        (lambda: (par(mar=[30] * 4), plot([1])), "figure margins too large"),
        (dev_off, "the null device"),
    ],
)
def test_mistakes_are_named(act, message):
    with pytest.raises(RError, match=message):
        act()
