from itertools import combinations

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import rstyle as R
from rstyle.numerics.subsets import exhaustive
from tests.models import contract

METHODS = ["exhaustive", "forward", "backward", "seqrep"]


class TestContract(contract.ModelContract):
    model = staticmethod(R.regsubsets)


def sample(width, rows=30, seed=0):
    rng = np.random.default_rng(seed)
    return rng.normal(size=(rows, width)) + rng.normal(size=(rows, 1)), rng.normal(size=rows)


def rss(x, y, columns):
    design = np.c_[np.ones(len(y)), x[:, list(columns)]]
    return np.sum((y - design @ np.linalg.lstsq(design, y, rcond=None)[0]) ** 2)


@settings(max_examples=15, deadline=None, derandomize=True)
@given(st.integers(0, 999), st.integers(1, 7), st.integers(1, 7), st.integers(1, 3))
def test_the_exhaustive_search_misses_nothing(seed, width, nvmax, nbest):
    x, y = sample(width, seed=seed)
    expected = [
        value
        for size in range(1, nvmax + 1)
        for value in sorted(rss(x, y, each) for each in combinations(range(width), size))[:nbest]
    ]
    found = R.summary(R.regsubsets(x, y, nbest=nbest, nvmax=nvmax))
    np.testing.assert_allclose(found.rss, expected)


def test_sorting_and_interruptions_change_nothing(monkeypatch):
    x, y = sample(9)
    expected = R.summary(R.regsubsets(x, y, nbest=3)).which.tolist()
    monkeypatch.setattr(exhaustive._search, "sized", lambda steps: exhaustive._search.interpreted)
    monkeypatch.setattr(exhaustive, "_CELLS_BETWEEN_INTERRUPTS", 200)
    monkeypatch.setattr(exhaustive, "_FEWEST_COLUMNS_TO_SORT", -20)
    assert R.summary(R.regsubsets(x, y, nbest=3)).which.tolist() == expected


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("rows", [5, 30])
def test_dependent_columns_never_meet_in_a_subset(method, rows):
    x, y = sample(7, rows)
    x[:, 2], x[:, 3] = x[:, 0] + x[:, 1], 4.0
    with pytest.warns(R.RWarning, match="linear dependencies"):
        fit = R.regsubsets(x, y, method=method)
    found = R.summary(fit)
    assert len(found.rss) == min(5, rows - 1)
    for number, (members, value) in enumerate(zip(found.which.values, found.rss), 1):
        design = np.c_[np.ones(rows), x][:, members]
        assert np.linalg.matrix_rank(design) == number + 1
        residuals = y - R.predict(fit, x, number).values[:, 0]
        assert residuals @ residuals == pytest.approx(value, abs=1e-9)
        assert set(R.names(R.coef(fit, number))) == set(fit.xnames.values[members])


def test_forced_columns_are_labelled_truly():
    fit = R.regsubsets("mpg ~ cyl + disp + hp + wt", R.data("mtcars"), force_in="hp", force_out=1)
    assert (fit.force_in["hp"], fit.force_out["cyl"], sum(fit.force_out)) == (True, True, 1)
    which = R.summary(fit).which
    assert all(which.r[:, "hp"]) and not any(which.r[:, "cyl"])


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"x": np.ones((30, 60))}, "really_big"),
        ({"nbest": 41}, "really_big"),
        ({"x": np.where(np.eye(30, 4, -4), np.nan, 1)}, "NA in row 5"),
        ({"x": np.ones((30, 2))}, "linearly independent"),
        ({"y": ["a", "b", "c"] * 10}, "must be numeric"),
        ({"force_in": 1, "force_out": 1}, "both"),
        ({"force_in": [1, 2], "nvmax": 2}, "nvmax"),
        ({"force_in": "z"}, "z"),
        ({"method": "sideways"}, "method"),
    ],
)
def test_bad_input(change, message):
    x, y = sample(4)
    with pytest.raises(R.RError, match=message):
        R.regsubsets(**{"x": x, "y": y} | change)


def test_a_model_that_was_not_kept():
    with pytest.raises(R.RError, match="between 1 and 2"):
        R.coef(R.regsubsets(*sample(4), nvmax=2), 3)


def test_plot_has_a_row_for_each_subset_and_restores_the_margins():
    margins = R.par("mar").tolist()
    R.plot(R.regsubsets(*sample(4), nvmax=3), scale="adjr2")
    assert R.par("usr").tolist() == [0.5, 5.5, 0.5, 3.5]
    assert R.par("mar").tolist() == margins
