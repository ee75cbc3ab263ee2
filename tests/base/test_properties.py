"""Laws that base functions obey on any input."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import rstyle as R

numbers = st.floats(-1e6, 1e6).map(lambda x: round(x, 2))
samples = st.lists(numbers | st.none(), min_size=1, max_size=30).map(lambda x: R.c(0.0, x))
words = st.lists(st.text("aAbé 1_", max_size=3) | st.none(), max_size=30).map(lambda x: R.c("a", x))
vectors = samples | words


@given(vectors, st.booleans())
def test_sort_is_subsetting_by_order(x, decreasing):
    ordered = x.r[R.order(x, decreasing=decreasing, na_last=R.NA)]
    assert R.identical(R.sort(x, decreasing), ordered)


@given(vectors)
def test_match_finds_each_cell_among_the_distinct_ones(x):
    distinct = R.unique(x)
    assert R.identical(distinct.r[R.match(x, distinct)], x)
    assert len(distinct) + R.sum_(R.duplicated(x)) == len(x)


@given(vectors)
def test_a_factor_keeps_its_labels(x):
    assert R.identical(R.as_character(R.factor(x)), R.as_character(x))


@given(samples, st.data())
def test_unsplit_reverses_split(x, data):
    groups = data.draw(st.lists(st.sampled_from("abc"), min_size=len(x), max_size=len(x)))
    assert R.identical(R.unsplit(R.split(x, groups), groups), x)


@given(samples, st.integers(1, 9))
def test_quantiles_rise_from_the_least_to_the_greatest(x, definition):
    found = R.quantile(x, R.seq(0, 1, by=0.125), na_rm=True, type=definition, names=False)
    assert not R.is_unsorted(found)
    assert R.identical(found.r[R.c(1, 9)], R.range_(x, na_rm=True))


@given(samples, st.integers(2, 6), st.booleans())
def test_equal_intervals_hold_every_number(x, intervals, right):
    assert R.identical(R.is_na(R.cut(x, intervals, right=right)), R.is_na(x))


@pytest.mark.parametrize(
    "statistic", [R.sum_, R.mean, R.var, R.sd, R.median, R.max_, R.min_, R.which_max, R.which_min]
)
@pytest.mark.parametrize("margin", [1, 2])
@pytest.mark.parametrize("dtype", [float, int])
def test_apply_gives_the_same_with_and_without_its_shortcut(statistic, margin, dtype):
    cells = np.random.default_rng(1).normal(0, 9, (6, 4)).astype(dtype)
    m = R.set_colnames(cells, R.letters.r[1:4])
    slowly = R.apply(m, margin, lambda part: statistic(part))
    assert R.identical(R.apply(m, margin, statistic), slowly)
