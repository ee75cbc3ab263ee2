import pickle

import numpy as np
import pytest

from rstyle import RError, RWarning, coef, data, lm, nls, predict, vcov
from tests.models import contract

GROWTH, START = "demand ~ a * (1 - exp(-b * Time))", {"a": 20, "b": 0.4}


class TestContract(contract.ModelContract):
    model = staticmethod(nls)
    predictors = ("a", "b")
    arguments = {"start": {"p": 1, "q": 0.5}}  # noqa: RUF012
    exceptions = {"test_update_formula": "its formula is arithmetic, not terms"}  # noqa: RUF012

    def formula(self, predictors=None):
        return "number ~ p * a - q^2 * b"


def test_a_linear_mean_is_a_linear_model():
    cars = data("mtcars")
    fit = nls("mpg ~ b[factor(am)] + k * wt", cars, {"b": [1, 1], "k": 0}, weights="carb")
    linear = lm("mpg ~ 0 + factor(am) + wt", cars, weights="carb")
    assert list(coef(fit).names) == ["b1", "b2", "k"]
    assert np.allclose(coef(fit).values, coef(linear).values)
    assert np.allclose(vcov(fit).values, vcov(linear).values)


def test_the_algorithms_agree_and_bounds_hold():
    bod = data("BOD")
    expected = coef(nls(GROWTH, bod, START)).values
    partial = nls("demand ~ 1 - exp(-b * Time)", bod, {"b": 0.4}, algorithm="plinear")
    assert np.allclose(coef(partial).values[::-1], expected)
    assert np.allclose(coef(nls(GROWTH, bod, START, algorithm="port")).values, expected)
    assert coef(nls(GROWTH, bod, START, algorithm="port", upper=[25, 0.45])).values[1] == 0.45


def saturating(x, rate):
    return 1 - np.exp(-rate * x)


def test_the_callers_functions_and_constants_are_kept():
    scale = 2
    fit = nls("demand ~ scale * a * saturating(Time, b)", data("BOD"), {"a": 10, "b": 0.4})
    scale = 5  # noqa: F841
    found = predict(pickle.loads(pickle.dumps(fit)), {"Time": [1, None]}).values
    assert np.allclose(found, [7.887448, np.nan], equal_nan=True)


def test_a_fit_that_stops_early_is_an_error_unless_asked_for():
    with pytest.raises(RError, match="exceeded maximum of 1"):
        nls(GROWTH, data("BOD"), START, {"maxiter": 1})
    with pytest.warns(RWarning, match="exceeded"):
        assert not nls(GROWTH, data("BOD"), START, {"maxiter": 1, "warnOnly": True}).convInfo.isConv


@pytest.mark.parametrize(
    ("formula", "arguments", "message"),
    [
        (GROWTH, {"start": {"a": 20}}, "'b' not found"),
        ("demand ~ a * Time + c", {"start": {"a": 20}}, "without starting value"),
        (GROWTH, {"start": START | {"z": 1}}, "'z'"),
        (GROWTH, {"start": [20, 0.4]}, "must name each"),
        (GROWTH, {"start": {"a": 0, "b": 0}}, "singular gradient"),
        (GROWTH, {"start": {"a": 1, "b": -1e3}}, "infinity"),
        (GROWTH, {"start": START, "lower": 0}, "port"),
    ],
)
def test_bad_input_names_its_cause(formula, arguments, message):
    with pytest.raises(RError, match=message):
        nls(formula, data("BOD"), **arguments)
