from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import rstyle as R
from rstyle import extras as X
from rstyle import tidyverse as T
from rstyle.extras.hmisc import describe

cars = R.data("cars")
mtcars = R.data("mtcars")
oats = R.data("oats")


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


@given(st.lists(st.integers(-99, 99), min_size=3, max_size=30, unique=True))
def test_the_pseudomedian_is_the_median_of_midpoints(values):
    midpoints = (np.add.outer(values, values) / 2)[np.triu_indices(len(values))]
    assert float(describe(values).counts["pMedian"]) == np.median(midpoints)


@given(st.integers(0, 1000))
def test_the_overall_band_holds_its_share_of_curves(seed):
    curves = np.random.default_rng(seed).normal(size=(199, 4))
    upper, lower = X.envelope(mat=curves, level=0.8).overall.values
    assert ((lower < curves) & (curves < upper)).all(axis=1).sum() >= 159


def test_left_censoring_mirrors_right_censoring():
    left = R.survreg('Surv(pmax(mpg, 17), mpg > 17, type="left") ~ wt', mtcars, dist="gaussian")
    right = R.survreg("Surv(-pmax(mpg, 17), mpg > 17) ~ wt", mtcars, dist="gaussian")
    assert R.coef(left).values == pytest.approx(-R.coef(right).values)


def test_a_new_group_has_no_prediction():
    fit, new = X.lme("Y ~ N", oats, "~ 1 | B"), R.data_frame(N="0.0cwt", B=["I", "new"])
    assert np.isnan(R.predict(fit, new).values).tolist() == [False, True]


def test_a_statistic_may_be_given_by_its_name():
    by_name = X.summaryBy("mpg ~ am", mtcars, FUN=["mean", "sd"])
    assert by_name.equals(X.summaryBy("mpg ~ am", mtcars, FUN=[R.mean, R.sd]))


def test_a_description_of_data_without_a_name_has_a_title():
    found = eval("describe(cars.head(3))")  # Code that has no source.
    assert str(found).split()[0] == "x"
