"""A QR decomposition rebuilds its matrix, whatever the shape and the rank."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import array_shapes, arrays

import rstyle as R

matrices = arrays(float, array_shapes(min_dims=2, max_dims=2), elements=st.integers(-2, 2))


@settings(max_examples=150, deadline=None)
@given(matrices)
def test_the_factors_rebuild_the_matrix(x):
    parts = R.qr(x)
    q, r = R.qr_Q(parts).values, R.qr_R(parts).values
    assert parts.rank == np.linalg.matrix_rank(x)
    np.testing.assert_allclose(q.T @ q, np.eye(q.shape[1]), atol=1e-12)
    np.testing.assert_allclose(q @ r, x[:, parts.pivot.values - 1], atol=1e-12)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: R.qr_solve(R.matrix(1, 2, 2)), "singular"),
        (lambda: R.qr_solve(R.c(1, 2)), "square"),
        (lambda: R.qr_Q(R.diag(2)), "from qr"),
        (lambda: R.qr(R.c(1, R.NA)), "missing"),
        (lambda: R.qr_coef(R.qr(R.diag(2)), R.c(1, 2, 3)), "3 rows"),
    ],
)
def test_bad_input(call, message):
    with pytest.raises(R.RError, match=message):
        call()
