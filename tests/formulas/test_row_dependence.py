"""A term that depends on the other rows predicts rightly, or refuses."""

import pickle

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rstyle import RError, data, fitted, lm, predict, runif, set_seed

CARS = data("mtcars")
CARS["partial"] = np.where(np.arange(32) % 7 == 3, np.nan, CARS.hp)
CARS["day"] = np.datetime64("2020-01-01") + CARS.hp.to_numpy(int) * np.timedelta64(1, "D")
DEPENDENT = [
    "as.numeric(day - min(day))",
    "I(wt - mean(wt))",
    "I((wt - mean(wt))^2)",
    "I(wt / max(wt))",
    "I(wt + 1e6 - mean(wt))",
    "I(wt > median(wt))",
    "I(wt - wt.mean())",
    "I(wt // np.std(wt))",
    "rank(wt)",
    "cumsum(wt)",
    "ave(wt, cyl)",
    "standardised(wt)",
    "pmin(hp, quantile(hp, 0.9))",
    "as.numeric(factor(cyl))",
    "poly(wt - min(wt), 2)",
    "ifelse(is.na(partial), mean(partial, na.rm = TRUE), partial)",
    "wt + offset(hp / sum(hp))",
]
ROWWISE = [
    "as.numeric(day)",
    "factor(day.dt.quarter)",
    "softened(wt)",
    "wt.clip(2, 4)",
    "I(wt // 2)",
    "I(cyl %in% c(4, 6))",
    "as.numeric(wt > 3)",
    "I(wt - mean(CARS$wt))",
    "bs(wt, knots = quantile(wt, 0.5))",
    "cut(wt, quantile(wt), include.lowest = TRUE)",
    "softened(scale(wt)[, 1])",
    "paste(cyl, 'cylinders')",
]


def standardised(x):
    return (x - x.mean()) / x.std()


def softened(x):
    return x.apply(np.tanh)


@pytest.mark.parametrize("term", DEPENDENT)
def test_a_dependent_term_predicts_only_for_the_training_rows(term):
    fit = pickle.loads(pickle.dumps(lm(f"mpg ~ {term}", CARS)))
    np.testing.assert_allclose(predict(fit, CARS), fitted(fit))
    with pytest.raises(RError, match=r"depends on the other rows.*center\(x\) or scale\(x\)"):
        predict(fit, CARS.iloc[5:12])


@settings(max_examples=40)
@given(st.sampled_from(ROWWISE), st.lists(st.integers(0, 31), min_size=1, max_size=3, unique=True))
def test_any_other_term_predicts_its_fitted_values(term, rows):
    fit = lm(f"mpg ~ {term}", CARS)
    np.testing.assert_allclose(predict(fit, CARS.iloc[rows]), fitted(fit).values[rows])


def test_the_order_of_the_rows_matters_only_to_a_term_that_uses_it():
    fit = lm("mpg ~ I(wt - mean(wt))", CARS)
    np.testing.assert_allclose(predict(fit, CARS.iloc[::-1]), fitted(fit).values[::-1])
    with pytest.raises(RError, match="depends on the other rows"):
        predict(lm("mpg ~ cumsum(wt)", CARS), CARS.iloc[::-1])


def test_an_offset_argument_is_checked_too():
    with pytest.raises(RError, match="depends on the other rows"):
        predict(lm("mpg ~ wt", CARS, offset="hp / sum(hp)"), CARS.iloc[:3])


def test_a_lag_is_na_where_it_is_unknown():
    fit = lm("mpg ~ wt.shift(1)", CARS)
    np.testing.assert_allclose(predict(fit, CARS.iloc[4:7]), [np.nan, *fitted(fit).values[4:6]])


def test_a_random_term_draws_once_for_each_row():
    set_seed(1)
    predict(lm("mpg ~ I(wt + runif(length(wt)))", CARS), CARS.iloc[:3])
    following = runif(1)[0]
    set_seed(1)
    assert following == runif(36)[35]
