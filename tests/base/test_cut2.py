"""cut2's groups, and what it refuses."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import rstyle as R


@settings(max_examples=40, derandomize=True, deadline=None)
@given(st.sets(st.integers(0, 500), min_size=8), st.integers(1, 6))
def test_distinct_values_fall_into_groups_of_nearly_equal_size(values, groups):
    sizes = np.bincount(R.cut2(list(values), g=groups).codes)
    assert (len(sizes), sizes.sum()) == (groups, len(values))
    assert np.ptp(sizes) <= 1


@pytest.mark.parametrize(
    ("x", "arguments", "message"),
    [
        ([1, np.inf], {}, "infinite"),
        ([1, 2, 3], {"cuts": [3, 2]}, "rising"),
        ([1, 9], {"cuts": [3, 4], "levels_mean": True}, "empty"),
    ],
)
def test_bad_input(x, arguments, message):
    with pytest.raises(R.RError, match=message):
        R.cut2(x, **arguments)
