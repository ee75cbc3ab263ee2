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


@pytest.mark.parametrize("lost", [[9], []])
def test_paired_curves_are_compared_on_the_cases_that_both_have(lost):
    truth = np.repeat([0, 1], 15)
    first, second = truth + np.random.default_rng(1).normal(size=(2, 30))
    first[2], second[lost] = np.nan, np.nan
    found, expected = (
        R.roc_test(*(R.roc(truth[rows], x[rows], quiet=True) for x in (first, second)))
        for rows in (slice(None), ~np.isnan(first + second))
    )
    assert (found.method, found.p_value) == (expected.method, expected.p_value)


def test_compared_areas_keep_their_unit_and_must_be_whole():
    cars = R.data("mtcars")
    curves = [R.roc(cars.am, x, percent=True, quiet=True) for x in (cars.wt, cars.hp)]
    assert R.roc_test(*curves).estimate.tolist() == pytest.approx([each.auc for each in curves])
    with pytest.raises(R.RError, match="partial"):
        R.roc_test(curves[0], R.roc(cars.am, cars.hp, partial_auc=[1, 0.8], quiet=True))
