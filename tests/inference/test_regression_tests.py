import numpy as np
import pytest

import rstyle as R
from rstyle.numerics.durbin_watson import _chance_negative


@pytest.fixture(scope="module")
def fit():
    return R.lm("mpg ~ wt + hp", R.data("mtcars"))


@pytest.mark.parametrize("ratio", [1e-3, 0.5, 3])
def test_a_quadratic_forms_tail_keeps_its_digits(ratio):
    chance = _chance_negative(np.repeat([1, -ratio], [20, 6]))
    assert chance == pytest.approx(R.pf(ratio * 6 / 20, 20, 6), rel=1e-7, abs=0)


@pytest.mark.parametrize("text", ["wt * hp", "qsec = 0", "wt = hp = 0", "wt +", "wt - wt"])
def test_a_bad_hypothesis_is_refused(fit, text):
    with pytest.raises(R.RError, match="hypothes"):
        R.linearHypothesis(fit, text)


def test_dropping_a_term_keeps_the_rows():
    fit = R.lm("Ozone ~ Wind + Solar.R", R.data("airquality"))
    assert list(R.waldtest(fit, "Solar.R")["Res.Df"]) == [108, 109]


def test_fits_that_are_not_nested_are_refused(fit):
    with pytest.raises(R.RError, match="not nested"):
        R.waldtest(fit, R.lm("mpg ~ qsec", R.data("mtcars")))


def test_boxcox_is_the_likelihood_of_a_weighted_fit():
    cars = R.data("cars")
    profile = R.boxcox("dist ~ speed", [0, 1], False, data=cars, weights="speed")
    logged, plain = (R.lm(f"{y} ~ speed", cars, weights="speed") for y in ("log(dist)", "dist"))
    gain = float(R.logLik(plain)) - float(R.logLik(logged)) + np.log(cars["dist"].to_numpy()).sum()
    assert np.diff(profile.y.values)[0] == pytest.approx(gain)
