"""Symbols, the parts of a box, many pairs, and pages copied to other devices."""

import matplotlib.pyplot as plt
import numpy as np
import pytest
from PIL import Image

import rstyle as R
from tests.graphics import drawn


def _dots_on_page():
    return np.vstack(
        [
            axes.transData.transform(dots.get_offsets())
            for axes in plt.gcf().axes
            for dots in axes.collections
            if len(dots.get_offsets()) > 1
        ]
    )


def test_many_pairs_on_one_axes_lie_where_they_would_on_their_own():
    columns = R.head(R.data("mtcars"), 4).r[:, 3:7]
    R.pairs(columns)
    assert len(plt.gcf().axes) == 1
    together = _dots_on_page()
    R.pairs(columns, panel=lambda x, y: R.points(x, y))
    assert len(plt.gcf().axes) == 25
    assert together == pytest.approx(_dots_on_page())


def test_a_circle_in_the_units_of_x_is_round_on_the_page():
    R.plot([0, 10], [0, 100])
    R.symbols(5, 50, circles=2, inches=False, add=True)
    (circle,) = plt.gca().patches
    assert np.ptp(circle.get_xy()[:, 0]) == pytest.approx(4)
    width, height = np.ptp(plt.gca().transData.transform(circle.get_xy()), axis=0)
    assert width == pytest.approx(height)


def test_each_part_of_a_box_takes_its_own_colour():
    R.boxplot([1, 2, 3, 4, 20], medcol="red", whiskcol="blue", outcol="green", boxfill="yellow")
    colours = [drawn.codes(each.get_edgecolor())[0] for each in plt.gca().collections]
    assert colours == ["#FF0000FF", "#0000FFFF", "#000000FF", "#00FF00FF"]
    assert drawn.fills() == ["#FFFF00FF"]


def test_a_formulas_subset_takes_its_own_labels():
    cars = R.data("mtcars")
    R.plot("mpg ~ wt", cars)
    R.text("mpg ~ wt", cars, labels=R.rownames(cars), subset="mpg > 33")
    assert drawn.texts() == {"Toyota Corolla": (1.835, 33.9)}


def test_a_page_is_copied_at_the_new_devices_size():
    R.plot([1, 2], main="kept")
    R.dev_copy(R.png, "copy.png", width=200, height=100)
    R.dev_off()
    assert Image.open("copy.png").size == (200, 100)
    assert drawn.titles()[0] == "kept"


def test_closing_a_device_goes_on_to_the_next_number():
    for name in "abc":
        R.pdf(f"{name}.pdf")
    assert R.dev_off()[0] == 2


def test_pairs_panels_writes_the_correlation_of_complete_pairs():
    R.pairs_panels(R.data("airquality").r[:, 1:2], digits=3)
    assert "0.348" in {text.get_text() for axes in plt.gcf().axes for text in axes.texts}


def test_halfnorm_labels_the_largest_sizes():
    R.halfnorm(R.c(1, -9, R.NA, 2, 5), labs=list("abcde"))
    assert {label: y for label, (_, y) in drawn.texts().items()} == {"e": 5, "b": 9}
    assert [y for _, y in drawn.dots()] == [1, 2]


def test_qqnorml_draws_each_value_as_its_position():
    R.qqnorml(R.c(30, 10, 20))
    assert drawn.texts()["3"] == pytest.approx((0, 20))


def test_a_position_that_is_text_is_refused():
    R.plot(1)
    with pytest.raises(R.RError, match="'pos'"):
        R.text(1, 1, "a", pos="up")
