"""Local polynomials and densities in a plane."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import rstyle as R

X = np.linspace(0, 10, 41)
Y = np.sin(X) + np.random.default_rng(1).normal(0, 0.3, len(X))


@settings(max_examples=20, derandomize=True, deadline=None)
@given(st.floats(-5, 5), st.floats(0.3, 5))
def test_a_line_has_its_own_slope_at_any_bandwidth(slope, width):
    found = R.locpoly(X, 2 + slope * X, drv=1, bandwidth=width, gridsize=len(X))
    assert found.y.values == pytest.approx(slope, abs=1e-8)


def test_a_bandwidth_is_in_the_units_of_x():
    assert R.dpill(4 * X, 2 * Y) == pytest.approx(4 * R.dpill(X, Y))


def test_a_density_in_a_plane_integrates_to_one():
    z = R.kde2d(X, Y, n=[201, 81], lims=[-20, 30, -10, 10]).z.values
    assert z.sum() * 0.25**2 == pytest.approx(1)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: R.locpoly(X, Y), "dpill"),
        (lambda: R.locpoly(X, Y, bandwidth=1e-4), "too coarse"),
        (lambda: R.locpoly(X, Y * np.nan, bandwidth=1), "finite"),
        (lambda: R.locpoly(X, Y, drv=2, degree=1, bandwidth=1), "degree"),
        (lambda: R.dpill(X // 4, Y), "distinct values"),
        (lambda: R.kde2d(X, 0 * Y), "positive"),
        (lambda: R.kde2d(X, Y, lims=[0, 1]), "four"),
    ],
)
def test_bad_input(call, message):
    with pytest.raises(R.RError, match=message):
        call()
