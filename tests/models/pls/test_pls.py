import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import rstyle as R
from tests.models import contract


class TestPcrContract(contract.ModelContract):
    model = staticmethod(R.pcr)
    arguments = {"scale": True, "validation": "CV"}  # noqa: RUF012


class TestPlsrContract(contract.ModelContract):
    model = staticmethod(R.plsr)


def sample(seed=0, rows=60):
    cells = np.random.default_rng(seed).normal(5, 2, (rows, 4))
    return pd.DataFrame(cells, columns=["y", "a", "b", "c"])


@settings(max_examples=10, deadline=None, derandomize=True)
@given(st.integers(0, 999), st.sampled_from([R.pcr, R.plsr]), st.booleans())
def test_all_the_components_give_least_squares(seed, model, scale):
    d = sample(seed)
    found = R.fitted(model("y ~ .", data=d, scale=scale)).values[:, 0, -1]
    np.testing.assert_allclose(found, R.fitted(R.lm("y ~ .", d)))


@settings(max_examples=10, deadline=None, derandomize=True)
@given(st.integers(0, 999), st.sampled_from([R.pcr, R.plsr]), st.booleans(), st.integers(2, 5))
def test_validation_equals_fitting_without_each_segment(seed, model, center, segments):
    d, options = sample(seed), {"scale": True, "center": center}
    found = model("y ~ .", data=d, validation="CV", segments=segments, **options).validation
    for rows in found.segments:
        others = model("y ~ .", data=d.drop(index=rows.values - 1), **options)
        expected = R.predict(others, d.iloc[rows.values - 1])
        np.testing.assert_allclose(found.pred.values[rows.values - 1], expected)


@pytest.mark.parametrize("model", [R.pcr, R.plsr])
def test_a_component_beyond_the_rank_adds_nothing(model):
    fit = model("y ~ .", data=sample().assign(sum=lambda d: d.a + d.b), validation="LOO")
    errors = R.MSEP(fit).val.values
    np.testing.assert_allclose(errors[..., 4], errors[..., 3])


def test_a_matrix_of_new_rows_is_matched_by_name():
    d = sample()
    fit = R.plsr("y ~ .", data=d)
    found = R.predict(fit, R.as_matrix(d[["c", "a", "b"]]))
    assert found.tolist() == R.predict(fit, d).tolist()


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"ncomp": 4}, "at most 3"),
        ({"ncomp": sample()}, "data="),
        ({"data": sample().assign(b=0.1), "scale": True}, "'b' is constant"),
        ({"data": sample().assign(b=np.inf)}, "Inf in row 1"),
        ({"data": sample().assign(y="a")}, "must be numeric"),
        ({"data": sample(rows=2), "validation": "LOO"}, "too few"),
        ({"scale": [1, 2]}, "3 finite numbers"),
        ({"validation": "CV", "segments": 61}, "segments"),
        ({"validation": "CV", "segments": [[1, 2], [3]]}, "each of the 60 rows"),
        ({"method": "svdpc"}, "method"),
    ],
)
def test_bad_input(change, message):
    with pytest.raises(R.RError, match=message):
        R.plsr("y ~ .", **{"data": sample()} | change)


def test_estimates_that_a_fit_lacks():
    fit = R.pcr("y ~ .", data=sample())
    for estimate, message in [("CV", "validation"), ("test", "newdata")]:
        with pytest.raises(R.RError, match=message):
            R.RMSEP(fit, estimate)


@pytest.mark.parametrize("plottype", ["prediction", "validation", "coefficients"])
def test_panels_for_several_responses_are_undone(plottype):
    R.plot(R.plsr("cbind(y, a) ~ b + c", data=sample(), validation="CV"), plottype)
    assert R.par("mfrow").tolist() == [1, 1]
