"""locpoly and dpill on noisy curves."""

import numpy as np

from tests.generators.regression_tests import pick
from tests.harness.literals import assign, call, same

X, Y = same("x"), same("y")


def generate(rng):
    x = rng.uniform(0, 10, rng.integers(60, 140)).round(2)
    y = (np.sin(x / pick(rng, 1, 2)) + rng.normal(0, 0.4, len(x))).round(2)
    size = int(pick(rng, 21, 30))
    width = pick(rng, 0.7, 1.3, rng.uniform(0.7, 2, size).round(1))
    order = pick(rng, {}, {"degree": 0}, {"degree": 3}, {"drv": 1}, {"drv": 2, "degree": 2})
    ends = pick(rng, {}, {"range_x": [1, 9]}, {"range_x": [1, 9], "truncate": False})
    points = pick(rng, (X, Y), (X, Y), (X,))
    choice = pick(rng, {}, {"trim": 0.05}, {"blockmax": 2}, {"gridsize": 101, "proptrun": 0.1})
    return [
        assign("x", x),
        assign("y", y),
        call("locpoly", *points, bandwidth=width, gridsize=size, **order, **ends),
        call("dpill", X, Y, **choice),
    ]
