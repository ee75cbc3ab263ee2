"""Arguments whose effect shows only in the drawing."""

import matplotlib.pyplot as plt
import numpy as np
import pytest

import rstyle as R
from tests.graphics.drawn import codes, dots, fills, strokes, texts, tick_labels


def test_a_smaller_gap_lets_more_tick_labels_in():
    shown = []
    for gap in (0, 4):
        R.plot([0, 100], [0, 1], axes=False)
        R.axis(1, R.seq(0, 100, 5), gap_axis=gap)
        shown.append(sum(map(bool, tick_labels("x"))))
    assert shown[0] > 2 * shown[1] > 0


def test_tick_labels_are_adjusted():
    heights = []
    for padj in (None, 1):
        R.plot([0, 1], axes=False)
        R.axis(1, padj=padj, hadj=0)
        label = plt.gca().get_xticklabels()[0]
        heights.append(label.get_window_extent().y0)
    assert heights[1] < heights[0]
    assert label.get_horizontalalignment() == "left"


def test_a_legends_columns_take_the_width_asked_for():
    R.plot([0, 10], [0, 10])

    def width(text_width):
        key = R.legend("top", ["a long one", "b"], pch=1, ncol=2, text_width=text_width)
        return key["rect"]["w"]

    assert width([3, 4]) - width(2) == pytest.approx(3, abs=0.05)
    spare = R.strwidth("a long one") - R.strwidth("b")
    assert width(None) - width(R.NA) == pytest.approx(spare, abs=0.05)


def test_a_legends_title_has_its_own_size_and_face():
    R.plot([0, 1])
    R.legend("top", "a", title="T", title_cex=2, title_font=2)
    title = plt.gca().get_legend().get_title()
    assert (title.get_size(), title.get_weight()) == (24, "bold")


@pytest.mark.parametrize("method", ["simple", "edge"])
def test_contours_are_labelled_near_their_ends(method):
    R.contour(R.outer([0, 1], [1, 1]), levels=0.5, method=method, vfont=["serif", "bold"])
    (label,) = plt.gca().texts
    assert abs(label.get_position()[1] - 0.5) > 0.4
    assert label.get_weight() == "bold"


def test_a_mosaic_is_shaded_by_the_residuals_of_its_model():
    counts = R.as_table(R.matrix([50, 10, 10, 50], 2))
    R.mosaicplot(counts, shade=True)
    assert fills()[-4:] == ["#8080FFFF", "#FF8080FF", "#FF8080FF", "#8080FFFF"]
    assert {"<-4", "0:2", ">4"} <= set(texts())
    R.mosaicplot(counts, shade=True, margin=[[1, 2], [1]])
    assert set(fills()[-4:]) == {"#FFFFFFFF"}


def test_pairs_has_logarithmic_axes_for_the_columns_named(cars):
    R.pairs(cars, log=2, text_panel=None, horOdd=True)
    panels = plt.gcf().axes
    assert [axes.get_xscale() for axes in panels] == ["linear", "log"] * 2
    assert not any(axes.texts for axes in panels)
    assert panels[0].xaxis.get_ticks_position() == "top"


def test_each_column_of_a_matplot_has_its_own_line_ends():
    R.matplot(np.eye(2), type="l", lend=["butt", "round"])
    assert [line.get_solid_capstyle() for line in plt.gca().lines] == ["butt", "round"]


def test_the_parts_of_a_distribution_function_have_their_own_colours():
    R.plot(R.ecdf([1, 2]), verticals=True, col_hor="red", col_vert="blue", col_points="green")
    drawn = [codes(part.get_edgecolor())[0] for part in plt.gca().collections]
    assert drawn == ["#FF0000FF", "#0000FFFF", "#00FF00FF"]


def test_a_dendrogram_lies_on_its_side_with_straight_branches():
    tree = R.as_dendrogram(R.hclust(R.dist([1, 2, 6])))
    R.plot(tree, type="triangle", center=True, horiz=True, nodePar={"col": [2, 3]}, dLeaf=1)
    assert [[1, 2.5], [5, 2]] in strokes()
    assert dots() == [[1, 2.5], [5, 2], [0, 2], [0, 3], [0, 1]]
    assert texts() == {"3": (-1, 1), "1": (-1, 2), "2": (-1, 3)}


def test_the_bottom_of_a_clusters_box_is_not_clipped():
    tree = R.hclust(R.dist([1, 2, 6]))
    R.plot(tree)
    R.rect_hclust(tree, 2)
    assert [patch.get_clip_on() for patch in plt.gca().patches] == [False, False]


def test_a_strip_charts_second_argument_is_its_method_or_a_formulas_data(iris):
    R.stripchart([1, 1], "stack")
    assert dots()[1][1] > dots()[0][1]
    R.stripchart("Sepal.Length ~ Species", iris, method="stack")
    assert len(dots()) == 150


def test_text_is_moved_by_any_adjustment():
    R.plot([0, 1])
    for adj in (0, -0.5):
        R.text(1.5, 0.5, "wide label", adj=adj)
    first, second = (label.get_window_extent() for label in plt.gca().texts)
    assert second.x0 - first.x0 == pytest.approx(first.width / 2, rel=0.1)


def test_a_filled_contour_has_a_key_in_rs_colours():
    R.filled_contour(R.outer([0, 1], [1, 1]), levels=[0, 0.2, 0.5, 1])
    key, _ = plt.gcf().axes
    assert codes(p.get_facecolor() for p in key.patches) == ["#FFFFC8FF", "#F39300FF", "#7D0025FF"]
    assert list(R.par("mfrow")) == [1, 1]


def test_a_hatched_shape_keeps_its_own_border():
    R.barplot(1, density=10, col="red", border="blue")
    assert codes(patch.get_edgecolor() for patch in plt.gca().patches) == ["#FF0000FF", "#0000FFFF"]


def test_a_logarithmic_axis_leaves_the_others_negative_labels():
    R.plot([5, 1000], [-4, 1], log="x")
    labels = [label.get_text() for label in plt.gca().get_yticklabels()]
    assert labels == ["-4", "-3", "-2", "-1", "0", "1"]
