"""Exact p-values equal those found by listing every outcome."""

import itertools
import math
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from rstyle import RError, binom_test, cor_test, fisher_test, wilcox_test


def tables_like(rows, columns):
    if len(rows) == 1:
        yield columns
        return
    for first in itertools.product(*(range(total + 1) for total in columns)):
        if sum(first) == rows[0]:
            rest = tuple(total - cell for total, cell in zip(columns, first))
            yield from (first + others for others in tables_like(rows[1:], rest))


def weight(cells):
    return Fraction(1, math.prod(math.factorial(cell) for cell in cells))


@given(arrays(int, st.tuples(st.integers(2, 3), st.integers(2, 4)), elements=st.integers(0, 2)))
def test_fisher(table):
    margins = (tuple(table.sum(axis=axis).tolist()) for axis in (1, 0))
    weights = [weight(cells) for cells in tables_like(*margins)]
    observed = weight(table.ravel().tolist())
    expected = sum(each for each in weights if each <= observed) / sum(weights)
    assert fisher_test(table).p_value == pytest.approx(expected)


@given(st.permutations(range(8)), st.integers(1, 7))
def test_rank_sum(values, size):
    sums = [sum(chosen) for chosen in itertools.combinations(values, size)]
    expected = np.mean(np.array(sums) <= sum(values[:size]))
    assert wilcox_test(values[:size], values[size:], "less").p_value == pytest.approx(expected)


@given(st.permutations(range(6)))
def test_spearman(ranks):
    squares = ((np.array([ranks, *itertools.permutations(ranks)]) - range(6)) ** 2).sum(axis=1)
    found = cor_test(range(6), ranks, "greater", "spearman").p_value
    assert found == pytest.approx(np.mean(squares[1:] <= squares[0]))


@given(st.integers(0, 30), st.integers(1, 30), st.fractions(0, 1, max_denominator=8))
def test_binomial(successes, trials, p):
    assume(successes <= trials)
    chances = [math.comb(trials, k) * p**k * (1 - p) ** (trials - k) for k in range(trials + 1)]
    expected = sum(chance for chance in chances if chance <= chances[successes])
    assert binom_test(successes, trials, float(p)).p_value == pytest.approx(expected, 1e-9, 0)


def test_work_past_the_limits_is_refused():
    with pytest.raises(RError, match="simulate_p_value=True"):
        fisher_test(np.full((6, 6), 300))
    with pytest.raises(RError, match="exact=False"):
        wilcox_test(np.arange(1, 5000), exact=True)
