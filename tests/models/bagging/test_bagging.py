"""Bagged trees: the contract, their samples, and bad input."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import rstyle as R
from tests.models import contract


class TestRegression(contract.ModelContract):
    model = staticmethod(R.bagging)
    arguments = {"nbagg": 4}  # noqa: RUF012


class TestClassification(TestRegression):
    response = "kind"


@settings(max_examples=10, derandomize=True, deadline=None)
@given(st.integers(0, 999), st.integers(30, 90))
def test_a_prediction_is_the_mean_of_the_trees(seed, ns):
    data = contract.sample_data()
    R.set_seed(seed)
    fit = R.bagging("number ~ a + g", data, nbagg=3, ns=ns)
    each = [R.predict(member.btree, data).values for member in fit.mtrees]
    assert R.predict(fit, data).values == pytest.approx(np.mean(each, axis=0))
    assert [len(member.bindx) for member in fit.mtrees] == [ns] * 3


@pytest.mark.parametrize(
    ("formula", "arguments", "message"),
    [
        ("number ~ a", {"nbagg": 0}, "nbagg"),
        ("number ~ a", {"nbagg": 5, "coob": True}, "at least 10 trees"),
        ("cbind(time, event) ~ a", {}, "numbers or of classes"),
    ],
)
def test_bad_input(formula, arguments, message):
    with pytest.raises(R.RError, match=message):
        R.bagging(formula, contract.sample_data(), **arguments)


def test_adabags_function_is_not_mistaken_for_it():
    assert "NOT PORTED" in R.port("library(adabag)\nfit <- bagging(Species ~ ., iris)")
