"""cut2 on random numbers, with many ties or few."""

import numpy as np

from tests.generators.regression_tests import pick
from tests.harness.literals import call


def generate(rng):
    x = rng.gamma(2, pick(rng, 1, 30), rng.integers(8, 40)).round(pick(rng, 0, 0, 1, 2))
    cuts = np.unique(rng.choice(x, 3) + rng.choice([0, 0, 0.3], 3))
    x[rng.random(len(x)) < 0.03] = np.nan
    by_quantiles = [
        {"g": int(rng.integers(1, 7)), **pick(rng, {}, {"onlycuts": True}, {"levels_mean": True})},
        {"m": int(rng.integers(3, 12))},
    ]
    groups = pick(rng, *by_quantiles, {"cuts": cuts, "minmax": len(cuts) < 2 or rng.random() < 0.7})
    return [call("cut2", x, **groups, **pick(rng, {}, {}, {"oneval": False}, {"digits": 4}))]
