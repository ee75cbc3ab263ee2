"""lattice's plots, against what R's own objects hold."""

import matplotlib.pyplot as plt
import numpy as np
import pytest

from rstyle import RError, bwplot, data, densityplot, histogram, plot, runif, set_seed, xyplot
from tests.graphics import drawn


def test_a_plot_is_drawn_only_when_it_is_printed_and_fills_from_the_bottom_left():
    picture = xyplot("mpg ~ wt | cyl * am", data("mtcars"), subset="hp > 60")
    assert not plt.get_fignums()
    assert repr(picture) == ""
    first, *_, last = panels = plt.gcf().axes
    assert [len(each.collections[0].get_offsets()) for each in panels] == [3, 4, 12, 7, 3, 2]
    assert first.get_position().y0 < last.get_position().y0
    assert first.get_xlim() == last.get_xlim()


def test_a_histogram_has_lattices_bins_and_percentages():
    plot(histogram("~ mpg", data("mtcars")))
    left, _, _, top = np.transpose(drawn.bars())
    assert left == pytest.approx([9.46, 13.69, 17.92, 22.15, 26.38, 30.61])
    assert top.sum() == pytest.approx(100)


def test_boxes_lie_along_the_numbers():
    plot(bwplot("feed ~ weight", data("chickwts")))
    assert drawn.tick_labels("y")[0] == "casein"
    assert [342, 1] in drawn.dots()


def test_a_density_plots_jitter_leaves_the_stream_where_r_does():
    set_seed(1)
    plot(densityplot("~ Sepal.Length", data("iris"), groups="Species"))
    after = float(runif(1))
    set_seed(1)
    assert after == runif(151)[150]


def test_several_responses_are_not_added_up():
    with pytest.raises(RError, match="several variables"):
        xyplot("mpg + hp ~ wt", data("mtcars"))
