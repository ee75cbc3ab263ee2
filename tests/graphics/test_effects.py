"""Each graphical argument that changes R's picture changes ours, or is refused."""

import json
import warnings
from collections import defaultdict

import matplotlib.pyplot as plt
import numpy as np
import pytest
from matplotlib.collections import LineCollection, PathCollection, QuadMesh
from matplotlib.colors import to_rgba_array

import rstyle
from tests.graphics.effects import BATCHES, CALLS, DATA, RECORD, TITLES
from tests.harness.replay import public_names

IN_R = {name: set(arguments.split()) for name, arguments in json.loads(RECORD.read_text()).items()}
REFUSED = {"hist": {"log"}, "dotchart": {"log"}}
# R takes these for abbreviations of the plot's own arguments.
ABBREVIATIONS = {"pie": {"lab"}, "dotchart": {"lab"}}


class Picture(defaultdict):
    """What is visible on the page, as a set of values for each aspect."""

    def __init__(self, figure):
        super().__init__(set)
        for axes in figure.axes:
            self.add("x limits", axes.get_xlim())
            self.add("y limits", axes.get_ylim())
            self.add("scales", axes.get_yscale())
            for name, spine in axes.spines.items():
                if spine.get_visible() and spine.get_linewidth():
                    self.add("box", name)
                    self.add_patch(spine)
            for each in (axes, *axes.child_axes):
                self.add_axis("x ticks", each.xaxis)
                self.add_axis("y ticks", each.yaxis)
            for text in (*axes.texts, axes.title, axes.xaxis.label, axes.yaxis.label):
                self.add_text(text)
            for patch in axes.patches:
                self.add_patch(patch)
            for line in axes.lines:
                self.add_line(line)
            for collection in axes.collections:
                self.add_collection(collection)
        self["ticks"] = self["x ticks"] | self["y ticks"]

    def add(self, aspect, value):
        self[aspect].add(str(value))

    def add_colours(self, colours):
        self["colours"] |= {tuple(rgba) for rgba in to_rgba_array(colours).tolist() if rgba[3]}

    def add_pen(self, artist, colour, width, dashes, end):
        self.add("clipping", (type(artist), artist.get_clip_on()))
        if np.any(width):
            self.add_colours(colour)
            self.add("widths", width)
            self.add("dashes", dashes)
            self.add("line ends", end)

    def add_patch(self, patch):
        self.add_colours(patch.get_facecolor())
        pen = patch.get_linewidth(), patch.get_linestyle(), patch.get_capstyle()
        self.add_pen(patch, patch.get_edgecolor(), *pen)

    def add_line(self, line):
        pen = line.get_linewidth(), line.get_linestyle(), line.get_solid_capstyle()
        self.add_pen(line, line.get_color(), *pen)

    def add_collection(self, shapes):
        if isinstance(shapes, QuadMesh):
            shapes.update_scalarmappable()
        self.add_colours(shapes.get_facecolor())
        dashes = [pattern and np.divide(pattern, pattern[0]) for _, pattern in shapes.get_dashes()]
        pen = shapes.get_linewidth(), dashes, shapes.get_capstyle()
        self.add_pen(shapes, shapes.get_edgecolor(), *pen)
        if isinstance(shapes, LineCollection):
            self.add("strokes", [path.vertices.tolist() for path in shapes.get_paths()])
        if isinstance(shapes, PathCollection):
            self.add("sizes", shapes.get_sizes())
            self.add("symbols", shapes.get_paths()[0].vertices.tobytes())

    def add_axis(self, aspect, axis):
        if not (axis.get_visible() and len(places := axis.get_majorticklocs())):
            return
        self.add(aspect, places.tolist())
        tick = axis.get_major_ticks(1)[0]
        self.add("offsets", tick.get_pad())
        if tick.tick1line.get_visible() or tick.tick2line.get_visible():
            self.add("tick lengths", (tick.tick1line.get_markersize(), tick.get_tickdir()))
        self.add_text(tick.label1, "tick")

    def add_text(self, text, content=None):
        if content := content or text.get_text():
            self.add("texts", content)
            self.add_colours(text.get_color())
            self.add("sizes", text.get_size())
            self.add("faces", (text.get_weight(), text.get_style()))
            self.add("families", text.get_family())
            self.add("rotations", (content, text.get_rotation()))
            self.add("alignments", (content, text.get_horizontalalignment()))
            self.add("clipping", text.get_clip_on())
            self.add("offsets", (content, text.get_transform().transform((0.5, 0.5)).round()))


def draw(name, arguments):
    rstyle.graphics_off()
    rstyle.pdf(None)
    scope = public_names() | {"arguments": arguments}
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", rstyle.RWarning)
        exec(DATA + CALLS[name].python.replace("...", "**arguments"), scope)
    return Picture(plt.gcf())


@pytest.fixture(autouse=True)
def _pages_are_not_written(monkeypatch):
    monkeypatch.setattr("rstyle.graphics.page.devices.FileDevice.write", lambda _, p: plt.close(p))
    yield
    rstyle.graphics_off()


@pytest.mark.parametrize("name", CALLS)
def test_arguments_change_the_picture_where_they_change_rs(name):
    wanted = IN_R[name] - REFUSED.get(name, set()) - ABBREVIATIONS.get(name, set())
    titles = {title: text for title, text in TITLES.items() if title in wanted}
    plain, unseen = draw(name, titles), {}
    for batch in BATCHES:
        if given := {argument: batch[argument][0] for argument in wanted.intersection(batch)}:
            changed = draw(name, titles | given)
            for argument, value in given.items():
                if changed.get(aspect := batch[argument][1]) == plain.get(aspect):
                    unseen[argument] = value
    # A few show in another aspect than usual, so each of those is drawn on its own.
    ignored = [
        each for each, value in unseen.items() if draw(name, titles | {each: value}) == plain
    ]
    assert not ignored, f"{name} ignores {' '.join(sorted(ignored))}"


@pytest.mark.parametrize(
    ("name", "argument"), [(n, a) for n in REFUSED for a in sorted(REFUSED[n])]
)
def test_the_others_are_refused(name, argument):
    (value,) = (batch[argument][0] for batch in BATCHES if argument in batch)
    with pytest.raises(rstyle.RError, match=argument):
        draw(name, {argument: value})
