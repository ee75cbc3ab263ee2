import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.optimize import linprog

import rstyle as R
from rstyle.numerics.quantile_regression.inference import rank_intervals
from rstyle.numerics.quantile_regression.simplex import Simplex
from tests.models import contract


class TestContract(contract.ModelContract):
    model = staticmethod(R.rq)
    arguments = {"tau": 0.501}  # noqa: RUF012


@settings(derandomize=True, deadline=None, max_examples=60)
@given(st.integers(0, 10**6), st.sampled_from([0.1, 0.25, 0.5, 0.9]))
def test_data_full_of_ties_get_the_least_loss_and_intervals_that_hold_it(seed, tau):
    rng, n = np.random.default_rng(seed), 40
    x, y = np.column_stack([np.ones(n), rng.integers(0, 3, (n, 2))]), rng.poisson(2, n) * 1.0
    least = linprog(
        np.r_[np.zeros(3), np.full(n, tau), np.full(n, 1 - tau)],
        A_eq=np.hstack([x, np.eye(n), -np.eye(n)]),
        b_eq=y,
        bounds=[(None, None)] * 3 + [(0, None)] * 2 * n,
    )
    plane = Simplex(x, y, tau).solve()
    assert plane.residuals @ (tau - (plane.residuals < 0)) == pytest.approx(least.fun)
    low, high = rank_intervals(plane, 0.1)[0].T
    assert ((low - 1e-9 <= plane.coefficients) & (plane.coefficients <= high + 1e-9)).all()


def test_ties_are_warned_of():
    with pytest.warns(R.RWarning, match="nonunique"):
        R.rq("y ~ 1", data={"y": [1, 2, 3, 4]})
    with pytest.warns(R.RWarning, match="may differ from quantreg's"):
        R.summary(R.rq("dist ~ speed", data=R.data("cars")))


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda d: R.rq("dist ~ speed", d), "name the data"),
        (lambda d: R.rq("dist ~ speed", 1, d), "below 1"),
        (lambda d: R.rq("dist ~ speed", data=d, weights="speed - 4"), "weights of 0"),
        (lambda d: R.summary(R.rq("dist ~ speed", 0.31, d), se="boot"), "should be one of"),
    ],
)
def test_bad_input(call, message):
    with pytest.raises(R.RError, match=message):
        call(R.data("cars"))


def test_a_predictor_below_the_tolerance_is_refused():
    with pytest.raises(R.RError, match="rescale"):
        R.rq("dist ~ I(speed * 1e-15)", data=R.data("cars"))
