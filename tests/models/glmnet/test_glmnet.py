import pickle

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import sparse

import rstyle as R
from rstyle.numerics import parallel
from rstyle.numerics.elastic_net import path, solver
from tests.models import contract

FAMILIES = ["gaussian", "binomial", "poisson", "multinomial"]


class TestContract(contract.ModelContract):
    model = staticmethod(R.glmnet)
    arguments = {"nlambda": 8}  # noqa: RUF012


class TestCvContract(contract.ModelContract):
    model = staticmethod(R.cv_glmnet)
    response = "binary"
    arguments = {"family": "binomial", "nlambda": 6, "nfolds": 3}  # noqa: RUF012


def sample(family="gaussian", rows=80, width=6, seed=0):
    rng = np.random.default_rng(seed)
    x = rng.normal(2, 1, (rows, width)) * (rng.random((rows, width)) < 0.5)
    signal = x[:, 0] - x[:, 1] + rng.normal(size=rows)
    ranks = signal.argsort().argsort()
    classes = {"binomial": 2, "poisson": 5, "multinomial": 3}
    return x, signal if family == "gaussian" else ranks * classes[family] // rows


@settings(max_examples=12, deadline=None, derandomize=True)
@given(st.integers(0, 999), st.sampled_from(FAMILIES[:3]), st.sampled_from([0.3, 1.0]))
def test_a_tight_fit_is_optimal(seed, family, alpha):
    x, y = sample(family, seed=seed)
    y = y / y.std() if family == "gaussian" else y
    fit = R.glmnet(x, y, family, alpha=alpha, lambda_=0.05, standardize=False, thresh=1e-18)
    beta = R.coef(fit).values[1:, 0]
    residuals = y - R.predict(fit, x, type="response").values[:, 0]
    pull = x.T @ residuals / len(y) - 0.05 * (1 - alpha) * beta
    assert residuals.mean() == pytest.approx(0, abs=1e-7)
    assert np.abs(pull).max() < 0.05 * alpha + 1e-7
    np.testing.assert_allclose(pull[beta != 0], 0.05 * alpha * np.sign(beta[beta != 0]), atol=1e-7)


@pytest.mark.parametrize("family", FAMILIES)
@pytest.mark.parametrize("options", [{}, {"type_gaussian": "naive", "intercept": False}])
def test_sparse_and_dense_agree(family, options):
    x, y = sample(family)
    options = options | {"family": family, "nlambda": 8, "foldid": np.arange(80) % 3 + 1}
    dense, thin = (R.cv_glmnet(each, y, **options) for each in (x, sparse.csr_matrix(x)))
    np.testing.assert_allclose(thin.cvm, dense.cvm, rtol=1e-9)
    np.testing.assert_allclose(R.predict(thin, x), R.predict(dense, sparse.coo_array(x)), atol=1e-9)
    assert str(pickle.loads(pickle.dumps(thin))) == str(thin)


def test_data_far_from_zero_loses_no_digits():
    x, y = (np.round(each * 64) / 64 for each in sample())
    near, far = (R.glmnet(x + shift, y + shift, nlambda=9) for shift in (0, 2.0**30))
    np.testing.assert_allclose(far.beta, near.beta, atol=1e-10)


def test_counts_by_class_are_weights():
    x, y = sample("binomial")
    weights = np.arange(80) % 3 + 1.0
    counts = np.column_stack([1 - y, y]) * weights[:, None]
    by_counts, by_weights = R.glmnet(x, counts, "binomial"), R.glmnet(x, y, R.binomial, weights)
    np.testing.assert_allclose(by_counts.beta, by_weights.beta, atol=1e-12)


def test_a_column_that_is_constant_outside_one_fold_is_left_out_there():
    x, y = sample()
    folds, rare = np.arange(80) % 4 + 1, np.where(np.arange(80) == 0, 7.3, 0.1)
    options = {"foldid": folds, "lambda_": [0.1, 0.01], "keep": True}
    with_it, without = (R.cv_glmnet(each, y, **options) for each in (np.c_[x, rare], x))
    np.testing.assert_allclose(with_it.fit_preval[folds == 1], without.fit_preval[folds == 1])


@pytest.mark.parametrize("family", ["gaussian", "binomial"])
def test_threads_and_interruptions_change_nothing(family, monkeypatch):
    x, y = sample(family)
    options = {"family": family, "nlambda": 8, "foldid": np.arange(80) % 3 + 1}
    expected = R.cv_glmnet(x, y, **options).cvm.tolist()
    monkeypatch.setattr(path, "_CELLS_WORTH_THREADS", 0)
    monkeypatch.setattr(parallel, "cores", lambda: 3)
    monkeypatch.setattr(solver, "_CELLS_BETWEEN_INTERRUPTS", 1)
    assert R.cv_glmnet(x, y, **options).cvm.tolist() == expected


def test_exact_needs_the_data_again_unless_there_is_a_formula():
    x, y = sample()
    fit, by_formula = R.glmnet(x, y, nlambda=5), R.glmnet("y ~ x", {"x": x, "y": y}, nlambda=5)
    own, given = R.coef(by_formula, 0.1, exact=True), R.coef(fit, 0.1, exact=True, x=x, y=y)
    assert own.tolist() == given.tolist() != R.coef(fit, 0.1).tolist()
    with pytest.raises(R.RError, match="'x' and 'y'"):
        R.coef(fit, 0.1, exact=True)


def test_a_missing_predictor_gives_no_class():
    x, y = sample("binomial")
    fit, new = R.glmnet(x, y, "binomial", lambda_=0.01), x[:2].copy()
    new[0, 0] = np.nan
    assert R.is_na(R.predict(fit, new, type="class")).tolist() == [[True], [False]]


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"x": np.where(np.eye(80, 6, -4), np.nan, 1.5)}, "NA in row 5 of column 1"),
        ({"x": sparse.csr_array(np.where(np.eye(80, 6, -4), np.inf, 0))}, "Inf in row 5"),
        ({"x": np.full((80, 3), 0.1)}, "zero variance"),
        ({"y": np.ones(80)}, "y is constant"),
        ({"y": np.full(80, 3), "family": "poisson"}, "nothing to explain"),
        ({"y": np.ones(7)}, "different lengths"),
        ({"y": ["a", "b"] * 40}, "must be numeric"),
        ({"family": "binomial"}, "80 classes"),
        ({"family": "poisson"}, "negative responses"),
        ({"family": "cox"}, "should be one of"),
        ({"family": R.binomial("probit")}, "probit link"),
        ({"lambda_": [1, -1]}, "negative"),
        ({"penalty_factor": [1, 2]}, "each of the 6 columns"),
        ({"lower_limits": 1}, "lower_limits"),
        ({"exclude": 7}, "from 1 to 6"),
        ({"control": {"tresh": 1}}, "did you mean 'thresh'"),
        ({"nfolds": 2}, "nfolds"),
        ({"foldid": [1, 2] * 40}, "at least 3 folds"),
        ({"alpah": 1}, "did you mean 'alpha'"),
    ],
)
def test_bad_input(change, message):
    x, y = sample()
    with pytest.raises(R.RError, match=message):
        R.cv_glmnet(**{"x": x, "y": y} | change)


@pytest.mark.filterwarnings("ignore::RuntimeWarning")
def test_a_column_that_overflows_is_not_dropped_in_silence():
    x, y = sample()
    with pytest.raises(R.RError, match="too large"):
        R.glmnet(x * [1e200, 1, 1, 1, 1, 1], y)


def test_bad_predictions():
    x, y = sample()
    fit = R.glmnet(x, y, offset=x[:, 2], nlambda=3)
    for arguments, message in [
        ({"newx": x}, "newoffset"),
        ({"newx": x[:, :3], "newoffset": y}, "3 columns, not 6"),
        ({"data": x}, "no argument 'data'"),
        ({"x": x}, "as 'newx'"),
        ({"s": "lambda.min"}, "'s'"),
    ]:
        with pytest.raises(R.RError, match=message):
            R.predict(fit, **arguments)


def test_plots():
    x, y = sample("multinomial")
    cv = R.cv_glmnet(x, y, family="multinomial", nlambda=5, nfolds=3)
    R.plot(cv)
    low, high, *_ = R.par("usr")
    assert low < -np.log(cv.lambda_[0]) < -np.log(cv.lambda_min) < high
    R.plot(cv.glmnet_fit, "dev", label=True, type_coef="2norm")
    assert (
        R.par("usr")[3] > np.linalg.norm([each.values for each in cv.glmnet_fit.beta], axis=0).max()
    )
