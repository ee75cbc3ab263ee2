"""The ported plots' layers and titles, against what R's ggplot_build recorded."""

import json
import re

import numpy as np
import pandas as pd
import plotnine as p9
import pytest
from matplotlib.colors import to_rgb

from rstyle.ggplot.drawing import prepared
from rstyle.porter.script import translate
from tests.ggplot.record import BUILT, PLOTS

SCRIPTS = dict(each.split("\n", 1) for each in PLOTS.read_text().split("\n\n# ")[1:])
RECORDED = [json.loads(line) for line in BUILT.read_text().splitlines()]
# plotnine draws these upright and then flips them.
TRANSPOSED = {"horizontal bars", "horizontal boxes", "piped"}
CROSSED = str.maketrans("xy", "yx")
COLOURS = ("colour", "fill")
COLOUR_SLACK = 0.03  # R blends a gradient in Lab space, and plotnine in RGB.
DENSITY_SLACK = 0.01  # R bins the data, and so is 0.005 from the exact density of 2.25 here.


def built(script):
    """The script's plot, after plotnine has computed its layers."""
    port = translate(script)
    assert not port.problems
    shown = []
    exec(
        re.sub(r"(print_|autoprint)\(", "keep(", port.code),
        {"__name__": "__main__", "keep": shown.append},
    )
    plot = prepared(shown[-1], (4, 3), 50)
    plot._build()  # As R's ggplot_build, and many times quicker than drawing.
    return plot


def as_numbers(values, name):
    """A column of numbers for a position, or three for a colour."""
    if name in COLOURS:
        return np.array([[np.nan] * 3 if pd.isna(x) or x == "none" else to_rgb(x) for x in values])
    return pd.Series(values).astype(float).to_numpy()[:, None]


def test_a_fill_does_not_show_in_solid_points():
    plot = built("ggplot(iris, aes(Sepal.Width, Petal.Width, fill = Species)) + geom_point()")
    assert set(plot.layers[0].data["fill"]) == {"black"}


def test_hexagons_count_every_point_once():
    cells = built("ggplot(faithful, aes(eruptions, waiting)) + geom_hex(bins = 8)").layers[0].data
    assert cells.groupby("group", observed=True)["count"].first().sum() == 272


@pytest.mark.parametrize("recorded", RECORDED, ids=[each["name"] for each in RECORDED])
def test_a_plot_is_built_as_in_r(recorded):
    plot = built(SCRIPTS[recorded["name"]])

    def ours(name):
        is_crossed = recorded["name"] in TRANSPOSED and name[0] in "xy"
        return name[0].translate(CROSSED) + name[1:] if is_crossed else name.replace("our", "or")

    for layer, expected in zip(plot.layers, recorded["layers"], strict=True):
        if "label" in expected:
            assert list(layer.data["label"]) == expected["label"]
        names = [name for name, x in expected.items() if name != "label" and x.count(None) < len(x)]
        found = np.hstack([as_numbers(layer.data[ours(name)], name) for name in names])
        wanted = np.hstack([as_numbers(expected[name], name) for name in names])
        slack = np.hstack([[COLOUR_SLACK] * 3 if name in COLOURS else 1e-5 for name in names])
        if isinstance(layer.stat, p9.stat_density):
            slack = np.maximum(slack, DENSITY_SLACK)
        assert found.shape == wanted.shape
        # Rows come in another order, so each must have its twin on the other side.
        twins = np.isclose(found[:, None], wanted, 1e-7, slack, equal_nan=True).all(axis=2)
        assert twins.any(axis=0).all()
        assert twins.any(axis=1).all()
    for name, (title,) in recorded["titles"].items():
        scale = plot.scales.get_scales(ours(name))
        assert (getattr(scale, "name", None) or getattr(plot.labels, ours(name))) == title
