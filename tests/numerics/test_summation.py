"""Sums and means against exact arithmetic, on machines with and without 80-bit floats."""

import itertools
import math
from fractions import Fraction

import numpy as np
import pytest

from rstyle.numerics import summation


@pytest.fixture(autouse=True)
def _without_extended_floats(monkeypatch):
    monkeypatch.setattr(summation, "HAS_EXTENDED", False)


@pytest.mark.parametrize("shape", [(1, 1), (7, 3), (3, 900), (5000, 2), (70_000, 1)])
@pytest.mark.parametrize("order", "CF")
@pytest.mark.parametrize("scale", [1e-200, 1, 1e200])
def test_sums_are_correctly_rounded(shape, order, scale):
    values = np.asarray(np.random.default_rng(1).normal(size=shape) * scale, order=order)
    exact = [math.fsum(column) for column in values.T]
    assert summation.column_sums(values).tolist() == exact
    assert summation.column_sums(values[:, 0]) == exact[0]


@pytest.mark.parametrize("size", [1, 3, 10, 999])
def test_means_are_correctly_rounded(size):
    values = np.random.default_rng(size).normal(5, 3, size)
    assert summation.refined_means(values) == float(sum(map(Fraction, values)) / size)


def test_running_sums_keep_what_doubles_lose():
    values = np.array([0.1] * 10 + [1e16, 1, -1e16])
    exact = itertools.accumulate(map(Fraction, values))
    assert summation.running_sums(values).tolist() == pytest.approx(list(map(float, exact)), 1e-15)


@pytest.mark.parametrize(
    ("values", "total"),
    [([], 0), ([0, 0], 0), ([1, np.inf], np.inf), ([1e308, 1e308], np.inf), ([1, np.nan], np.nan)],
)
def test_sums_at_the_edges(values, total):
    np.testing.assert_equal(summation.column_sums(np.array(values, dtype=float)), total)
