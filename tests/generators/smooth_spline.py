"""smooth.spline on random curves: every way to choose the penalty, with ties and weights."""

import numpy as np

from tests.harness.literals import Twin, assign, call, same


def curve_data(rng, fewest=20, most=260):
    """x, perhaps with ties, and a noisy wave over it."""
    n = int(rng.integers(fewest, most))
    x = np.round(rng.uniform(0, 10, n), rng.choice([1, 3]))
    return x, np.round(np.sin(x * rng.uniform(0.6, 1.5)) * 3 + rng.normal(size=n), 3)


def component(name, fit="fit"):
    return Twin(f"{fit}${name}", f'{fit}["{name}"]')


def generate(rng):
    x, y = curve_data(rng)
    options = [
        {},
        {"cv": True},
        {"df": int(rng.integers(3, 12))},
        {"spar": round(rng.uniform(0.3, 1), 2)},
        {"lambda": 0.002},
        {"penalty": 1.4, "df_offset": 1},
    ][rng.integers(6)]
    if rng.random() < 0.3:
        options["w"] = rng.integers(1, 5, len(x))
    if rng.random() < 0.2:
        options["nknots"] = 14
    fit = same("fit")
    at = [-1, 0.5, 4.4, 9, 12]
    return [
        assign("x", x),
        assign("y", y),
        assign("fit", call("smooth.spline", same("x"), same("y"), **options)),
        call("print", fit, digits=5),
        call("round", call("unlist", call("predict", fit, at, deriv=int(rng.integers(3)))), 4),
        call("round", call("head", call("residuals", fit, "pearson")), 4),
        call("round", call("head", call("hatvalues", fit)), 4),
        call("signif", component("crit"), 5),
    ]
