import runpy

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import pytest

from rstyle import (
    NA,
    RError,
    RWarning,
    abline,
    arrows,
    axis,
    barplot,
    c,
    coef,
    curve,
    grid,
    hist,
    legend,
    lines,
    lm,
    matplot,
    mtext,
    par,
    plot,
    points,
    polygon,
    set_names,
    sqrt,
    text,
)
from tests.graphics import drawn

BLACK, RED, GREEN = "#000000FF", "#DF536BFF", "#61D04FFF"


def test_a_plot_has_open_circles_round_ticks_and_its_arguments_as_labels(cars):
    plot(cars.speed, cars.dist / 10, main="Cars")
    assert drawn.dots() == np.column_stack([cars.speed, cars.dist / 10]).tolist()
    assert drawn.symbols()[0].get_facecolors()[0, 3] == 0
    assert drawn.titles() == ("Cars", "cars.speed", "cars.dist / 10")
    assert drawn.tick_labels("x") == ["5", "10", "15", "20", "25"]
    assert plt.gca().get_xlim() == pytest.approx((3.16, 25.84))


@pytest.mark.parametrize(
    ("col", "wanted"),
    [
        ("red", ["#FF0000FF"]),
        ([1, 2], [BLACK, RED, BLACK]),
        (pd.Categorical(["c", "a", "b"]), [GREEN, BLACK, RED]),
        (["#11223344", None, "gray50"], ["#11223344", "#FFFFFF00", "#7F7F7FFF"]),
        (np.array([9, 10, 11]), [BLACK, RED, GREEN]),
    ],
)
def test_colours_are_names_numbers_or_levels_and_are_recycled(col, wanted):
    plot([1, 2, 3], col=col)
    assert drawn.codes(drawn.symbols()[0].get_edgecolors()) == wanted


def test_a_formula_s_subset_takes_its_colours_with_it(iris):
    plot("Petal.Width ~ Petal.Length", data=iris, subset="Petal.Width > 2.4", col=iris.Species)
    assert drawn.dots() == [[6, 2.5], [6.1, 2.5], [5.7, 2.5]]
    assert drawn.codes(drawn.symbols()[0].get_edgecolors()) == [GREEN] * 3
    assert drawn.titles() == ("", "Petal.Length", "Petal.Width")


def test_rows_pair_by_position_and_later_writes_change_nothing():
    x = np.array([1.0, 2.0])
    plot(x=x, y=pd.Series([5, 6], index=[1, 0]), type="o")
    x[0] = 99
    assert drawn.dots() == plt.gca().lines[0].get_xydata().tolist() == [[1, 5], [2, 6]]


def test_spikes_steps_and_gapped_lines():
    plot([2, 3], type="h")
    assert drawn.strokes() == [[[1, 0], [1, 2]], [[2, 0], [2, 3]]]
    plot([2, 3], type="s")
    assert plt.gca().lines[0].get_drawstyle() == "steps-post"
    plot([2, 2, None], type="b")
    (((start, _), (end, _)),) = drawn.strokes()
    assert 1 < start < 1.1 and 1.9 < end < 2


def test_abline_draws_a_fit_and_recycles_its_pens(cars):
    plot(cars)
    fit = lm("dist ~ speed", cars)
    abline(fit, lwd=2)
    abline(h=[20, 40], col=[2, 3], lty=2)
    line, *levels = plt.gca().lines
    assert line.get_ydata() == pytest.approx(np.polyval(list(coef(fit))[::-1], line.get_xdata()))
    assert line.get_linewidth() == 1.5
    assert [level.get_ydata()[0] for level in levels] == [20, 40]
    assert drawn.codes(level.get_color() for level in levels) == [RED, GREEN]
    assert levels[0].is_dashed()


def test_additions_leave_the_limits_alone():
    plot([1, 2])
    before = list(par("usr"))
    lines([0, 50], [0, 50])
    polygon([0, 9, 9, None, 1, 2, 2], [0, 0, 9, None, 1, 1, 2], col=[2, 3])
    text(30, 30, "far")
    assert list(par("usr")) == before
    assert drawn.fills() == [RED, GREEN]


def test_an_arrow_s_head_is_measured_in_inches():
    plot([0, 10], [0, 1])
    arrows(5, 0, 5, 1, length=0.5, angle=90)
    _, (left, tip, right) = drawn.strokes()
    assert tip == [5, 1]
    assert abs(right[0] - left[0]) == pytest.approx(10.8 / par("pin")[0])


def test_a_logarithmic_axis_leaves_out_what_it_cannot_show():
    with pytest.warns(RWarning, match="1 y value <= 0 omitted"):
        plot([0, 1, 100], log="y")
    assert drawn.tick_labels("y") == ["1", "2", "5", "10", "20", "50", "100"]


def test_panel_first_draws_under_the_points():
    plot([0, 10], panel_first=lambda: grid(ny=NA))
    *rules, marks = (a for a in plt.gca().get_children() if a.get_zorder() == 2)
    assert [line.get_xdata()[0] for line in rules] == pytest.approx([1, 1.2, 1.4, 1.6, 1.8, 2])
    assert [marks] == drawn.symbols()


def test_dates_get_a_calendar():
    plot(pd.date_range("2020-01-01", periods=5, freq="YS"), range(5))
    assert drawn.tick_labels("x") == ["2020", "2021", "2022", "2023", "2024"]


def test_curves_are_labelled_by_their_source():
    curve(lambda x: x**2, 0, 2, n=3)
    assert plt.gca().lines[0].get_xydata().tolist() == [[0, 0], [1, 1], [2, 4]]
    assert drawn.titles() == ("", "x", "x^2")
    plot(sqrt, 0, 4, n=2)
    assert plt.gca().lines[0].get_xydata().tolist() == [[0, 0], [4, 2]]


def test_matplot_gives_each_column_a_pen():
    matplot([1, 2], np.array([[1, 3], [2, 4]]), type="l")
    assert [list(line.get_ydata()) for line in plt.gca().lines] == [[1, 2], [3, 4]]
    assert drawn.codes(line.get_color() for line in plt.gca().lines) == [BLACK, RED]


def test_a_legend_keeps_its_labels_and_colours():
    plot([1, 2])
    place = legend("topright", ["_a", "b"], lwd=2, col=[2, 3], title="T")
    key = plt.gca().get_legend()
    assert [text.get_text() for text in key.get_texts()] == ["_a", "b"]
    assert drawn.codes(line.get_color() for line in key.get_lines()) == [RED, GREEN]
    assert (place.rect.left + place.rect.w, place.rect.top) == pytest.approx((2.04, 2.04))


def test_an_axis_takes_labels_and_drops_those_that_would_collide():
    plot([1, 2, 3], xaxt="n")
    axis(1, at=[1, 1.01, 3, 9], labels=["one", "near", "three", "outside"])
    assert drawn.tick_labels("x") == ["one", "", "three"]


def test_a_dollar_sign_stays_text():
    money = r"$5 or \bad{ $6"
    barplot(set_names(c(1), money), main=money, xlab=money, legend_text=money)
    text(0.7, 0.5, money)
    mtext(money)
    plt.rcParams["svg.fonttype"], old = "none", plt.rcParams["svg.fonttype"]
    try:
        plt.savefig("page.svg")
    finally:
        plt.rcParams["svg.fonttype"] = old
    with open("page.svg", encoding="utf-8") as page:
        assert page.read().count(f">{money}<") == 6


def test_many_points_are_batched_with_their_own_colours():
    x = np.arange(30_000)
    plot(x, x, col=x % 2 + 1)
    assert len(drawn.dots()) == len(x)
    for batch in drawn.symbols():
        is_red = batch.get_edgecolors()[:, 0] > 0
        assert (is_red == batch.get_offsets()[:, 0] % 2).all()
    assert (drawn.symbols()[-1].get_offsets()[:, 0] == x[-20_000:]).all()


@pytest.mark.parametrize(
    ("draw", "message"),
    [
        (lambda: plot([1, 2], [1, 2, 3]), "lengths differ: 2 and 3"),
        (lambda: plot([None, None]), "need finite 'ylim'"),
        (lambda: plot(["a", "b"], [1, 2]), "is text"),
        (lambda: plot([1], color="red"), "did you mean 'col'"),
        (lambda: plot([1], mar=[1, 1, 1, 1]), r"set it with par\(\)"),
        (lambda: plot([1], col="stelblue"), "did you mean 'steelblue'"),
        (lambda: plot([1], type="x"), "invalid plot type"),
        (lambda: plot([1], type="l", lty="--"), "invalid line type"),
        (lambda: plot([1], xlim=[0]), "two of them"),
        (lambda: lines([1, 2]), "plot.new has not been called yet"),
        (lambda: hist([1, 2], plot=False, brakes=3), "not an argument"),
        (lambda: points([1], [1], data={"a": [1]}), "need a formula"),
        (lambda: curve(3, 0, 1), "must be a function"),
    ],
)
def test_mistakes_are_named_and_draw_nothing(draw, message):
    with pytest.raises(RError, match=message):
        draw()
    assert not plt.get_fignums()


def test_a_port_labels_its_axes_as_r_does(tmp_path):
    script = tmp_path / "port.py"
    script.write_text("from rstyle import *\nr_names()\nd = data('cars')\nplot(d.speed, d.dist)")
    runpy.run_path(str(script))
    assert drawn.titles()[1:] == ("d$speed", "d$dist")
