import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rstyle import RError, RWarning, data, fitted, loess, predict
from tests.models import contract


# The contract adds a product of the predictors, which the local polynomial already has.
@pytest.mark.filterwarnings("ignore:some neighbourhoods")
class TestContract(contract.ModelContract):
    model = staticmethod(loess)
    predictors = ("a", "b")


@settings(max_examples=40, derandomize=True, deadline=None)
@given(st.integers(0, 999), st.floats(0.4, 1), st.sampled_from([1, 4]), st.booleans())
def test_our_predictions_at_the_rows_are_the_librarys_fit(seed, span, decimals, is_direct):
    rng = np.random.default_rng(seed)
    rows = {"x": rng.normal(size=60).round(decimals), "y": rng.normal(size=60)}
    surface = "direct" if is_direct else "interpolate"
    fit = loess("y ~ x", rows, rng.uniform(1, 3, 60), span=span, surface=surface)
    assert np.allclose(predict(fit, rows).values, fitted(fit).values)


def test_equal_weights_leave_the_standard_errors_alone():
    cars, new = data("cars"), {"speed": [5, 12, 20]}
    plain, weighted = loess("dist ~ speed", cars), loess("dist ~ speed", cars, np.full(50, 4))
    assert np.allclose(predict(plain, new, se=True).se_fit, predict(weighted, new, se=True).se_fit)


def test_more_predictions_than_the_library_can_take_at_once():
    x = np.random.default_rng(1).uniform(size=(50_000, 2))
    rows = {"a": x[:, 0], "b": x[:, 1], "y": x[:, 0] - x[:, 1]}
    assert np.allclose(predict(loess("y ~ a + b", rows, degree=1), rows).values, rows["y"])


def test_ties_that_fill_a_neighbourhood_only_warn():
    with pytest.warns(RWarning, match="too few distinct"):
        fit = loess("wage ~ year", data("Wage").head(300), span=0.3)
    assert np.isfinite(fit.fitted.values).all()


@pytest.mark.parametrize(
    ("formula", "arguments", "message"),
    [
        ("mpg ~ wt", {"span": 0.01}, "span is too small"),
        ("mpg ~ wt + hp", {"span": 2}, "above 1"),
        ("mpg ~ wt", {"degree": 3}, "'degree'"),
        ("mpg ~ wt", {"parametric": True}, "parametric for all"),
        ("mpg ~ wt", {"drop_square": True}, "'drop_square'"),
        ("mpg ~ factor(cyl)", {}, "must all be numeric"),
        ("mpg ~ log(am)", {}, "must be finite"),
        ("mpg ~ I(0 * wt)", {}, "too few distinct"),
        ("mpg ~ .", {}, "1 to 4 predictors"),
    ],
)
def test_bad_input_names_its_cause(formula, arguments, message):
    with pytest.raises(RError, match=message):
        loess(formula, data("mtcars"), **arguments)
