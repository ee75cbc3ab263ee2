import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rstyle import RError, RWarning, approx, ksmooth, spline, splinefun

STEPS = st.lists(st.floats(0.1, 5), min_size=2, max_size=9)


@settings(max_examples=30, derandomize=True, deadline=None)
@given(STEPS, st.sampled_from(["fmm", "natural", "hyman", "monoH.FC"]))
def test_a_spline_passes_through_its_points(steps, method):
    x, y = np.cumsum(steps), np.cumsum(steps[::-1]) ** 2
    assert np.allclose(splinefun(x, y, method)(x), y)
    if method == "hyman":
        assert (np.diff(spline(x, y, 200, method).y.values) > -1e-9).all()


def test_ties_are_averaged_with_a_warning():
    with pytest.warns(RWarning, match="collapsing"):
        assert approx([1, 1, 2], [0, 2, 5], 1).y.item() == 1
    assert approx([1, 1, 2], [0, 2, 5], 1, ties=max).y.item() == 2


def test_kernel_means_across_many_blocks():
    x = np.random.default_rng(1).uniform(0, 1, 6000)
    found = ksmooth(x, x**2, "normal", 0.5, n_points=70)
    distances = np.abs(x - found.x.values[:, None]) / (0.3706506 * 0.5)
    weights = np.exp(-(distances**2) / 2) * (distances <= 4)
    assert np.allclose(found.y, weights @ x**2 / weights.sum(axis=1))


@pytest.mark.parametrize(
    ("attempt", "message"),
    [
        (lambda: approx([1], [1]), "at least two"),
        (lambda: approx([2, 1], [1, 2], ties="ordered"), "is not"),
        (lambda: approx([1, 2], [1, 2], rule=3), "'rule'"),
        (lambda: spline([1, 2, 3], [1, 3, 2], method="hyman"), "increasing or decreasing"),
        (lambda: ksmooth([1, 2], [1, np.nan]), "finite"),
        (lambda: ksmooth([1, 2], [1, 2], bandwidth=0), "'bandwidth'"),
    ],
)
def test_bad_input_names_its_cause(attempt, message):
    with pytest.raises(RError, match=message):
        attempt()
