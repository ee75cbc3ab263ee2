"""Parametric survival models: the contract, their identities, and bad input."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import rstyle as R
from tests.models import contract


class TestContract(contract.ModelContract):
    model = staticmethod(R.survreg)
    response = "Surv(time)"

    def test_cross_validate(self, data):
        with pytest.raises(R.RError, match="response of one column"):
            R.cross_validate(self.fit(data))


def test_without_censoring_the_lognormal_is_least_squares():
    data = contract.sample_data()
    fit = R.survreg("Surv(time) ~ a + g + offset(b)", data, dist="lognormal")
    line = R.lm("log(time) ~ a + g + offset(b)", data)
    assert fit.coefficients.values == pytest.approx(line.coefficients.values)
    assert R.predict(fit, data, type="lp").values == pytest.approx(line.fitted_values.values)


@settings(max_examples=15, derandomize=True, deadline=None)
@given(st.floats(1e-3, 1e6), st.sampled_from(["weibull", "exponential", "loglogistic"]))
def test_the_unit_of_time_moves_only_the_intercept(unit, dist):
    data = contract.sample_data()
    before, after = (
        R.survreg("Surv(time, event) ~ a", rows, dist=dist).coefficients.values
        for rows in (data, data.assign(time=data.time * unit))
    )
    assert after - before == pytest.approx([np.log(unit), 0], abs=1e-6)


def test_anova_keeps_to_the_rows_of_the_fit():
    fit = R.survreg("Surv(time, status) ~ ph.ecog + age", R.data("lung"))
    assert R.anova(fit)["Df"].tolist()[1:] == [1, 1]


@pytest.mark.parametrize(
    ("formula", "arguments", "message"),
    [
        ("time ~ a", {}, "survival object"),
        ("Surv(number) ~ a", {}, "must be positive"),
        ("Surv(time, 0 * event) ~ a", {}, "censored"),
        ("Surv(0 * time + 1) ~ a", {}, "no maximum"),
        ("Surv(time) ~ a + strata(g)", {}, "strata"),
        ("Surv(0 * time, time, event) ~ a", {}, "start times"),
        ("Surv(time) ~ a", {"dist": "exponential", "scale": 2}, "fixed at 1"),
    ],
)
def test_bad_input(formula, arguments, message):
    with pytest.raises(R.RError, match=message):
        R.survreg(formula, contract.sample_data(), **arguments)
