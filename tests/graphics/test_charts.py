import matplotlib.pyplot as plt
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from rstyle import (
    barplot,
    boxplot,
    contour,
    density,
    dotchart,
    hist,
    image,
    levels,
    lowess,
    mosaicplot,
    pairs,
    par,
    persp,
    pie,
    plot,
    pretty,
    qqline,
    qqnorm,
    runif,
    set_seed,
    stripchart,
    table,
    trans3d,
)
from tests.graphics import drawn

samples = st.lists(st.floats(-1e6, 1e6).map(lambda x: round(x, 3)), min_size=2, max_size=50)


def test_a_histogram_s_bars_are_its_counts(cars):
    hist(cars.dist, breaks=[0, 60, 120], col="red")
    assert drawn.bars() == [[0, 0, 60, 39], [60, 0, 120, 11]]
    assert drawn.fills() == ["#FF0000FF"] * 2
    assert drawn.titles() == ("Histogram of cars.dist", "cars.dist", "Frequency")
    hist(cars.dist, prob=True, main=None)
    assert sum((right - left) * top for left, _, right, top in drawn.bars()) == pytest.approx(1)
    assert drawn.titles() == ("", "cars.dist", "Density")


@given(samples, st.integers(1, 30), st.booleans())
def test_a_histogram_counts_every_value(x, cells, right):
    assert sum(hist(x, cells, right=right, plot=False).counts) == len(x)


@given(samples)
def test_pretty_covers_the_range(x):
    breaks = pretty(x)
    assert breaks[0] <= min(x) and breaks[-1] >= max(x)


@given(st.integers(-5, 5), st.integers(-5, 5))
def test_lowess_recovers_a_line_despite_an_outlier(intercept, slope):
    x = np.arange(40.0)
    y = intercept + slope * x + 0.01 * np.sin(7 * x) + 50 * (x == 20)
    assert np.asarray(lowess(x, y).y) == pytest.approx(intercept + slope * x, abs=0.02)


def test_a_density_is_drawn_with_its_bandwidth(cars):
    estimate = density(cars.speed)
    plot(estimate)
    assert list(plt.gca().lines[0].get_ydata()) == list(estimate.y)
    assert drawn.titles() == ("density(x = cars$speed)", "N = 50   Bandwidth = 2.15", "Density")


def test_a_box_has_hinges_a_median_whiskers_and_outliers():
    boxplot([[1, 2, 3, 4, 50], [1, 2, 3, 4, 5]], names=["a", "b"], col=["red", "blue"])
    assert plt.gca().patches[0].get_path().get_extents().extents == pytest.approx([0.6, 2, 1.4, 4])
    assert [[0.6, 3], [1.4, 3]] in drawn.strokes()
    assert [[2, 5], [2, 4]] in drawn.strokes()
    assert drawn.dots() == [[1, 50]]
    assert drawn.fills() == ["#FF0000FF", "#0000FFFF"]
    assert drawn.tick_labels("x") == ["a", "b"]


def test_plot_chooses_boxes_bars_or_spikes_by_the_data(iris):
    plot("Sepal.Width ~ Species", iris)
    assert len(plt.gca().patches) == 3
    assert drawn.titles() == ("", "Species", "Sepal.Width")
    plot(iris.Species)
    assert [top for *_, top in drawn.bars()] == [50, 50, 50]
    assert drawn.tick_labels("x") == levels(iris.Species).tolist()
    plot(table([2, 2, 7]))
    assert drawn.strokes() == [[[2, 0], [2, 2]], [[7, 0], [7, 1]]]


def test_bars_stack_or_stand_side_by_side():
    heights = np.array([[1, 3], [2, 4]])
    barplot(heights, col=["red", "blue"])
    assert drawn.bars() == [[0.2, 0, 1.2, 1], [0.2, 1, 1.2, 3], [1.4, 0, 2.4, 3], [1.4, 3, 2.4, 7]]
    assert drawn.fills() == ["#FF0000FF", "#0000FFFF"] * 2
    barplot(heights, beside=True, horiz=True)
    assert drawn.bars() == [[0, 1, 1, 2], [0, 2, 2, 3], [0, 4, 3, 5], [0, 5, 4, 6]]


def test_bars_by_formula_follow_the_levels():
    barplot("y ~ g", data={"y": [5, 7], "g": ["b", "a"]})
    assert [top for *_, top in drawn.bars()] == [7, 5]
    assert drawn.titles() == ("", "g", "y")


def test_a_dot_chart_lists_values_upwards():
    dotchart([3, 1], labels=["a", "b"])
    assert drawn.dots() == [[3, 1], [1, 2]]
    assert drawn.texts() == {"a": (0, 1), "b": (0, 2)}


def test_a_dot_chart_sets_a_matrixs_columns_apart_with_the_first_on_top():
    dotchart(np.array([[1, 3], [2, 4]]), labels=["a", "b"], gdata=[1.5, 3.5])
    assert drawn.dots() == [[1, 5], [2, 6], [3, 1], [4, 2], [1.5, 7], [3.5, 3]]


def test_tiles_have_areas_in_proportion_to_the_counts():
    mosaicplot(np.array([[1, 3], [2, 6]]))
    areas = np.array([(r - l) * (t - b) for l, b, r, t in drawn.bars()])
    assert 12 * areas / areas.sum() == pytest.approx([1, 3, 2, 6])


def test_a_pie_s_slices_start_at_three_o_clock():
    pie([1, 3], labels=["a", "b"], radius=1)
    assert plt.gca().patches[0].get_path().get_extents().extents == pytest.approx([0, 0, 1, 1])
    assert drawn.texts()["a"] == pytest.approx([1.1 / 2**0.5] * 2)


def test_a_strip_chart_jitters_from_r_s_stream():
    set_seed(1)
    stripchart([5, 5], method="jitter")
    set_seed(1)
    assert [y for _, y in drawn.dots()] == list(1 + runif(2, -0.1, 0.1))


def test_pairs_puts_columns_across_and_rows_down_and_restores_the_page(iris):
    pairs("~ Sepal.Length + Sepal.Width", iris)
    first, above, _, _ = plt.gcf().axes
    assert first.texts[0].get_text() == "Sepal.Length"
    assert above.collections[0].get_offsets()[0].tolist() == [3.5, 5.1]
    assert list(par("mfrow")) == [1, 1] and list(par("mar")) == [5.1, 4.1, 4.1, 2.1]


def test_a_contour_follows_its_level_with_x_down_the_rows():
    x, y = np.arange(5.0), np.arange(4.0)
    plot(x, x)
    contour(x, y, np.add.outer(x, 2 * y), levels=[5, 3, 99], col=["red", "blue"], add=True)
    lines = plt.gca().collections[-1]
    assert lines.get_paths()[0].vertices @ [1, 2] == pytest.approx(3)
    assert drawn.codes(lines.get_edgecolors()[:2]) == ["#0000FFFF", "#FF0000FF"]
    assert set(drawn.texts()) == {"3", "5"}


def test_an_image_colours_cells_round_their_middles():
    image([1, 2], [10, 20], np.array([[0, 1], [np.nan, 0.2]]), col=["red", "blue"])
    mesh = plt.gca().collections[0]
    assert list(par("usr")) == [0.5, 2.5, 5, 25]
    colours = mesh.to_rgba(mesh.get_array()).reshape(-1, 4)
    assert drawn.codes(colours) == ["#FF0000FF", "#00000000", "#0000FFFF", "#FF0000FF"]


def test_a_surface_is_drawn_where_trans3d_says():
    view = persp(np.array([[0.0, 1], [2, 3]]), theta=30, box=False)
    corners = trans3d([0, 1, 1, 0], [0, 0, 1, 1], [0, 2, 3, 1], view)
    facet = plt.gca().collections[0].get_paths()[0].vertices[:4]
    assert facet == pytest.approx(np.column_stack([corners.x, corners.y]))


def test_the_quantile_line_passes_through_the_quartiles():
    qqnorm([1, 2, 3, 4, 5])
    qqline([1, 2, 3, 4, 5])
    assert np.interp([-0.6744898, 0.6744898], *plt.gca().lines[0].get_data()) == pytest.approx(
        [2, 4]
    )
