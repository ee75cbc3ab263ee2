from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from matplotlib import pyplot as plt

import rstyle as R
from rstyle import extras as X
from rstyle import tidyverse as T

cars, iris = R.data("cars"), R.data("iris")


@given(st.integers(-500, 500), st.integers(1, 80))
def test_a_simple_fraction_is_recovered(top, bottom):
    assert str(X.fractions(top / bottom)).split() == ["[1]", str(Fraction(top, bottom))]


@given(st.integers(0, 1000), st.sampled_from(["varimax", "promax"]))
def test_rotation_keeps_what_the_components_explain(seed, rotate):
    x = np.random.default_rng(seed).normal(size=(30, 5))
    fit = X.principal(x, 3, rotate=rotate)
    explained = (fit.loadings.values * fit.Structure.values).sum(axis=1)
    assert explained == pytest.approx(X.principal(x, 3, rotate="none").communality.values)


@given(st.lists(st.integers(0, 4), min_size=1, max_size=6))
def test_uncount_repeats_each_row(times):
    copies = T.uncount(T.tibble(row=list(range(len(times))), n=times), "n")
    assert list(copies.row) == list(np.repeat(range(len(times)), times))


def test_the_star_import_has_none_of_them():
    assert set(X.__all__).isdisjoint(R.__all__)


def test_a_port_needs_the_package():
    assert "NOT PORTED" in R.port("phi(1:4)")
    assert "from rstyle.extras import phi" in R.port("psych::phi(1:4)")


@pytest.mark.parametrize(
    ("packages", "module"), [(("car", "purrr"), "tidyverse"), (("purrr", "car"), "extras")]
)
def test_the_last_package_attached_wins(packages, module):
    script = "library({}); library({}); some(1:3, is.na)".format(*packages)
    assert f"from rstyle.{module} import some" in R.port(script)


def test_plots_go_into_the_cells_of_a_layout():
    script = """library(ggplot2); library(grid)
    p <- ggplot(cars, aes(speed, dist, colour = dist)) + geom_point()
    p <- p + viridis::scale_color_viridis()
    grid.newpage(); pushViewport(viewport(layout = grid.layout(2, 2)))
    print(p, vp = viewport(layout.pos.row = 1, layout.pos.col = 2))"""
    exec(R.port(script), {})
    (axes,) = plt.gcf().axes
    assert axes.get_position().bounds == pytest.approx((0.5, 0.5, 0.5, 0.5))


def test_a_heat_map_has_a_panel_for_its_key():
    X.heatmap_2(R.head(iris.r[:, 1:4]), key=False)
    without = len(plt.gcf().axes)
    X.heatmap_2(R.head(iris.r[:, 1:4]))
    assert len(plt.gcf().axes) == without + 1


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: X.phi([1, 2, 3]), "2 by 2"),
        (lambda: X.corr_test(iris), "Species"),
        (lambda: X.principal(cars, 3), "3 components"),
        (lambda: X.principal(cars, rotate="oblimin"), "varimax"),
        (lambda: X.principal(cars, covar=True), "only correlations"),
        (lambda: X.KMO(R.cbind(cars, twice=2 * cars.dist)), "positive definite"),
        (lambda: X.summaryBy("log(dist) ~ speed", cars), "list columns"),
        (lambda: X.summaryBy("dist - speed ~ speed", cars), "list columns"),
        (lambda: X.summaryBy("dist ~ pace", cars), "'pace'"),
        (lambda: X.summaryBy("dist ~ speed", cars, FUN=R.unique), "as many values"),
        (lambda: X.recode([1], "1"), "old=new"),
        (lambda: X.fractions([R.NA]), "finite"),
        (lambda: X.gamma_shape(R.lm("dist ~ speed", cars)), "Gamma"),
        (lambda: X.confidenceEllipse(R.lm("dist ~ speed", cars), [1]), "two coefficients"),
        (lambda: X.kernelMatrix("rbfdot", cars), "a kernel"),
        (lambda: X.kernelMult(R.rbfdot(), cars, z=[1]), "50 rows"),
        (lambda: X.viridis(3, end=2), "from 0 to 1"),
        (lambda: X.heatmap_2(np.ones((2, 2))), "different numbers"),
        (lambda: R.fourfoldplot(R.data("HairEyeColor")), "2 by 2"),
        (lambda: R.sunflowerplot([1, 2], [1, 2], [1]), "each point"),
        (lambda: R.rfcv(cars, cars.dist, step=2), "'step'"),
        (lambda: R.multiclass_roc(iris.Species, iris.r[:, 1:3]), "named for each class"),
        (lambda: R.pairwise_prop_test([1, 2]), "two columns"),
        (lambda: R.CrossTable([1, R.NA], [1, 2], missing_include=True), "NA"),
        (lambda: R.nls("dist ~ SSmicmen(speed, a, 2)", cars), "2 names"),
        (lambda: T.join(cars, cars, "speed"), "'dist'"),
        (lambda: T.uncount(cars, "-speed"), "negative"),
        (lambda: T.crossv_mc(cars, 2, test=1), "between 0 and 1"),
    ],
)
def test_bad_input_says_what_is_wrong(call, message):
    with pytest.raises(R.RError, match=message):
        call()
