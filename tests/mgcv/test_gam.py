import subprocess
import sys

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import rstyle as R
from rstyle import RError, RWarning
from rstyle.mgcv import gam
from rstyle.numerics.chi_squared_sums import upper_tail
from tests.models import contract

seeded = settings(max_examples=10, deadline=None, derandomize=True)


class TestContract(contract.ModelContract):
    model = staticmethod(gam)

    def formula(self, predictors=None):
        return super().formula(predictors).replace("~ a + b", "~ s(a) + s(b, bs='cr', k=5)")


@pytest.fixture
def data():
    return contract.sample_data()


def test_it_is_not_loaded_with_rstyle():
    code = "import sys, rstyle; assert 'rstyle.mgcv' not in sys.modules"
    subprocess.run([sys.executable, "-c", code], check=True)


@pytest.mark.parametrize(("response", "family"), [("number", "gaussian"), ("event", "binomial")])
def test_a_heavy_penalty_leaves_a_glm(data, response, family):
    smooth = gam(f"{response} ~ s(a) + s(b, bs='cr') + g", family, data, sp=[1e12, 1e12])
    straight = R.glm(f"{response} ~ a + b + g", family, data)
    assert np.allclose(R.fitted(smooth), R.fitted(straight), atol=1e-6)
    assert R.AIC(smooth) == pytest.approx(R.AIC(straight))


@seeded
@given(st.floats(-1e4, 1e4), st.floats(1e-3, 1e3), st.sampled_from(["tp", "cr"]))
def test_the_units_of_a_variable_do_not_matter(shift, stretch, basis):
    data, formula = contract.sample_data(), f"time ~ s(a, bs='{basis}')"
    fits = [gam(formula, data=d) for d in (data, data.assign(a=shift + stretch * data.a))]
    assert np.allclose(*map(R.fitted, fits), atol=1e-5)


@seeded
@given(
    st.integers(0, 1000),
    st.sampled_from(["gaussian", "binomial", "poisson"]),
    st.sampled_from(["GCV.Cp", "REML"]),
)
def test_the_criteria_have_the_derivatives_that_they_claim(seed, family, method):
    fit = gam("event ~ s(a) + s(b, k=5)", family, contract.sample_data(), method=method)
    criterion = fit.criterion
    point = np.random.default_rng(seed).normal(size=len(fit.minimum.trial.point))
    gradient, hessian = criterion.derivatives(criterion.at(point))
    for j, step in enumerate(1e-4 * np.eye(len(point))):
        above, below = criterion.at(point + step), criterion.at(point - step)
        assert (above.score - below.score) / 2e-4 == pytest.approx(gradient[j], rel=1e-5, abs=1e-8)
        change = criterion.derivatives(above)[0] - criterion.derivatives(below)[0]
        assert change / 2e-4 == pytest.approx(hessian[j], rel=1e-5, abs=1e-8)


@seeded
@given(st.floats(0.01, 40), st.integers(1, 9), st.integers(3, 200))
def test_the_tail_of_a_sum_is_that_of_f_where_they_coincide(f, df, residual_df):
    weights = np.array([1 / df, -f / residual_df])
    found = upper_tail(0.0, weights, np.array([df, residual_df], float))
    assert found == pytest.approx(R.pf(f, df, residual_df, lower_tail=False), abs=2e-5)


def test_the_terms_add_up_to_the_predictor(data):
    fit = gam("number ~ s(a, by=g) + s(b, time) + g", data=data)
    terms = R.predict(fit, data, type="terms")
    assert np.allclose(terms.values.sum(axis=1) + R.coef(fit)[0], R.fitted(fit))


def test_choosing_knots_leaves_the_random_stream_alone():
    x = np.random.default_rng(1).normal(size=2100)
    R.set_seed(4)
    expected = R.runif(1)
    R.set_seed(4)
    gam("y ~ s(x)", data={"x": x, "y": np.sin(x) + x[::-1]})
    assert R.runif(1) == expected


@pytest.mark.parametrize(
    ("terms", "arguments", "message"),
    [
        ("te(a, b)", {}, r"te\(\) is not available"),
        ("s(a, bs='ps')", {}, "the bases are"),
        ("s(a, b, bs='cr')", {}, "one variable"),
        ("s(a, b, time)", {}, "one variable"),
        ("s(a, df=4)", {}, "not 'df'"),
        ("s(a, 4)", {}, "by name"),
        ("s(a, m=3)", {}, "only m = 2"),
        ("s(a, by=b)", {}, "only a factor"),
        ("s(a):g", {}, "interaction"),
        ("s(g)", {}, "needs numbers"),
        ("s(event)", {}, "2 distinct values"),
        ("s(a / 0)", {}, "Inf"),
        ("s(a) + a", {}, "not identifiable"),
        ("s(a) + s(a, b)", {}, "not identifiable"),
        ("s(a) + s(a, k=5)", {}, "twice"),
        ("s(a, 2 * a)", {}, "on a line"),
        ("s(a)", {"sp": [1, 2]}, "1 penalised"),
        ("s(a)", {"sp": np.inf}, "finite"),
        ("s(a)", {"method": "ML"}, "method"),
        ("s(a)", {"family": "Gamma"}, "not available"),
        ("s(a)", {"family": R.binomial("probit")}, "not available"),
        ("s(a)", {"family": "poisson", "method": "REML", "subset": "event == 1"}, "constant"),
    ],
)
def test_what_it_cannot_fit_is_refused(data, terms, arguments, message):
    with pytest.raises(RError, match=message):
        gam(f"event ~ {terms}", data=data, **arguments)


def test_a_basis_that_is_too_small_is_enlarged(data):
    with pytest.warns(RWarning, match="increased"):
        assert len(R.coef(gam("number ~ s(a, k=2)", data=data))) == 3


def test_bad_requests_of_a_fit(data):
    fit = gam("number ~ s(a)", data=data)
    with pytest.raises(RError, match="no term 'a'"):
        R.predict(fit, type="terms", terms="a")
    with pytest.raises(RError, match="1 smooth"):
        R.plot(fit, select=2)
    with pytest.raises(RError, match="only with others"):
        R.anova(fit, R.lm("number ~ a", data))


def test_the_plot_has_a_panel_for_each_smooth(data):
    import matplotlib.pyplot as plt

    fit = gam("number ~ s(a, k=4, fx=TRUE) + s(b, time, k=6, fx=TRUE)", data=data)
    R.plot(fit, pages=1, shade=True, residuals=True)
    curve, surface = plt.gcf().axes
    assert (curve.get_xlabel(), curve.get_ylabel()) == ("a", "s(a,3)")
    assert (surface.get_xlabel(), surface.get_ylabel()) == ("b", "time")
    assert R.par("mfrow").tolist() == [1, 1]
