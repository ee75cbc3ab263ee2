"""The fast orders and ranks of long keys equal the plain ones."""

import numpy as np
import pytest
from scipy.stats import rankdata

from rstyle.numerics.ranks import stable_order, tied_ranks

_RNG = np.random.default_rng(1)
KEYS = {
    "distinct": _RNG.normal(size=3000),
    "tied": np.round(_RNG.normal(size=3000), 1),
    "small integers": _RNG.integers(-5, 5, 3000),
    "huge integers": _RNG.integers(-2, 2, 3000) * 2**61,
}


@pytest.mark.parametrize("key", KEYS.values(), ids=KEYS)
def test_ties_keep_their_order(key):
    assert np.array_equal(stable_order(key), np.argsort(key, kind="stable"))


@pytest.mark.parametrize("key", KEYS.values(), ids=KEYS)
def test_tied_ranks(key):
    assert np.array_equal(tied_ranks(key), [rankdata(key, "min"), rankdata(key, "max")])
