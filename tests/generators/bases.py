"""Polynomial and spline bases, on training data and then on new data that goes beyond it."""

import numpy as np

from tests.harness.literals import Twin, assign, call, same


def generate(rng):
    x = rng.normal(size=rng.integers(12, 25)).round(rng.choice([1, 3]))
    if rng.random() < 0.2:
        x = np.maximum(x, -0.2)
    function = rng.choice(["poly", "bs", "ns"])
    if function == "poly":
        options = {"degree": int(rng.integers(1, 5)), "raw": bool(rng.random() < 0.2)}
    else:
        options = _spline_options(rng, function, x)
    return [
        Twin("library(splines)", "pass"),
        assign("x", x),
        assign("b", call(function, same("x"), **options)),
        _rounded("b"),
        _rounded("predict(b, c(-4, 0.05, NA, 0.3, 5))"),
    ]


def _spline_options(rng, function, x):
    options = {"intercept": bool(rng.random() < 0.3)}
    if rng.random() < 0.6:
        options["df"] = int(rng.integers(1, 9))
    elif rng.random() < 0.8:
        options["knots"] = rng.uniform(x.min() + 0.1, x.max() - 0.1, rng.integers(1, 4)).round(2)
    if function == "bs":
        options["degree"] = int(rng.integers(1, 5))
    if "df" in options and rng.random() < 0.3:
        options["Boundary_knots"] = [-1.05, 1.55]
    if rng.random() < 0.2:
        x[3] = np.nan
    return options


def _rounded(matrix):
    return Twin(
        f"round(tail({matrix}[, , drop = FALSE], 5) + 1e-9, 5) + 0",
        f"round(tail({matrix}.r(drop=False)[:, :], 5) + 1e-9, 5) + 0",
    )
