import pickle

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rstyle import NA, RError, RWarning, augment, cross_validate, glance, predict, smooth_spline
from rstyle import fitted as fitted_values
from tests.models import contract

X = np.linspace(0, 5, 30)
Y = np.sin(X) + np.cos(40 * X) / 5


class TestContract(contract.ModelContract):
    model = staticmethod(smooth_spline)
    predictors = ("a",)
    missing = "refuse"
    exceptions = dict.fromkeys(
        (
            "test_formula_and_nobs", "test_absent_column", "test_update_data",
            "test_update_formula", "test_weights", "test_tidy_glance_and_augment",
        ),
        "it takes two vectors, and calls its weights w",
    )  # fmt: skip

    def call(self, formula, data, **arguments):
        return smooth_spline(data.a, data.number, df=4, **arguments)

    def predict(self, fit, newdata):
        return predict(fit, newdata.a)


@settings(max_examples=20, derandomize=True, deadline=None)
@given(st.floats(-5, 5), st.floats(-5, 5), st.floats(0, 1))
def test_a_straight_line_is_kept_everywhere(intercept, slope, spar):
    fit = smooth_spline(X, intercept + slope * X, spar=spar)
    at = np.array([-3, 1.234, 9])
    assert np.allclose(predict(fit, at).y, intercept + slope * at, atol=1e-5)


def test_a_leverage_is_the_response_to_its_own_row():
    fit = smooth_spline(X, Y, spar=0.5)
    own = [smooth_spline(X, row, spar=0.5).y.values[i] for i, row in enumerate(np.eye(len(X)))]
    assert np.allclose(fit.lev, own)
    assert fit.df == pytest.approx(sum(own))


def test_whole_weights_are_repeated_rows():
    counts = np.resize([1, 3], len(X))
    weighted = smooth_spline(X, Y, counts, df=5)
    assert np.allclose(weighted.y, smooth_spline(X.repeat(counts), Y.repeat(counts), df=5).y)


def test_plain_frames_pickles_and_resampling():
    fit = pickle.loads(pickle.dumps(smooth_spline(X, Y, df=5)))
    assert np.allclose(augment(fit)[".fitted"], fitted_values(fit))
    assert glance(fit).df.item() == pytest.approx(5, abs=0.01)
    assert 0 < cross_validate(fit, K=3).error < 1


def test_an_impossible_df_is_not_used():
    with pytest.warns(RWarning, match="invalid df"):
        assert smooth_spline(X, Y, df=31).df == smooth_spline(X, Y).df


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"x": [1, 2, 3, 3], "y": [1, 2, 3, 4]}, "four unique"),
        ({"y": Y[1:]}, "lengths differ"),
        ({"y": Y * np.nan}, "missing or infinite"),
        ({"w": -X}, "negative weights"),
        ({"spar": 1, "lambda_": 1}, "both"),
        ({"cv": NA}, "'cv' must not be NA"),
        ({"nknots": 99}, "'nknots'"),
        ({"control_spar": {"lo": 0}}, "did you mean 'low'"),
    ],
)
def test_bad_input_names_its_cause(arguments, message):
    with pytest.raises(RError, match=message):
        smooth_spline(**{"x": X, "y": Y} | arguments)
