"""Stem-and-leaf plots, autocorrelations and step functions, on random data."""

import numpy as np

from tests.harness.literals import assign, call, same

X = same("x")


def generate(rng):
    return [_stem, _stem, _acf, _stepfun][rng.integers(4)](rng)


def _sample(rng, most):
    size, unit = rng.integers(2, most), 10.0 ** rng.integers(-2, 4)
    values = rng.normal(rng.choice([0, 0, 5, -5, 40]), rng.uniform(0.5, 3), size)
    return (values.round(rng.integers(1, 4)) * unit).round(6)


def _stem(rng):
    options = {"scale": rng.choice([1, 1, 0.5, 2]), "width": rng.choice([80, 80, 12])}
    return [assign("x", _sample(rng, rng.choice([12, 150]))), call("stem", X, **options)]


def _acf(rng):
    kind = rng.choice(["correlation", "covariance", "partial"])
    options = {"lag_max": [None, 3][rng.integers(2)], "type": kind, "plot": False}
    return [assign("x", np.append(_sample(rng, 60), [1, 2])), call("acf", X, **options)]


def _stepfun(rng):
    knots = np.unique(rng.integers(-9, 9, rng.integers(1, 9))).astype(float)
    unusual = {"f": rng.choice([0, 0.25, 1]), "right": bool(rng.integers(2))}
    options = unusual if rng.random() < 0.5 else {}
    r, python = call("stepfun", X, same("y"), **options)
    steps = [assign("x", knots), assign("y", rng.normal(size=len(knots) + 1).round(3))]
    steps += [(f"s <- {r}", f"s = {python}"), call("s", np.arange(-10, 10, 1.5))]
    return steps if options else [*steps, same("s"), call("summary", same("s"))]
