"""gam on random data: splines, local regressions and both, for three families."""

import numpy as np
import pandas as pd

from tests.generators.loess import formula
from tests.generators.smooth_spline import component, curve_data
from tests.harness.literals import assign, call, same


def smooth_term(rng, name, most_degree):
    if rng.random() < 0.65:
        return f"s({name}, {rng.integers(2, 6)})"
    return f"lo({name}, span = {rng.choice([0.6, 0.8])}, degree = {rng.integers(most_degree) + 1})"


def generate(rng):
    x, wave = curve_data(rng, 120, 250)
    z, g = np.round(rng.uniform(-2, 2, len(x)), 2), rng.choice(["a", "b", "c"], len(x))
    signal = wave + z**2 + (g == "b")
    family = str(rng.choice(["gaussian", "gaussian", "binomial", "poisson"]))
    y = {
        "gaussian": np.round(signal, 3),
        "binomial": (rng.logistic(size=len(x)) < signal / 4 - 0.4).astype(int),
        "poisson": rng.poisson(np.exp(signal / 5)),
    }[family]
    frame = pd.DataFrame({"x": x, "z": z, "g": g, "y": y, "w": rng.integers(1, 4, len(x))})
    # R's backfitter for models with only lo() overruns its workspace, most of all at degree 2.
    second = smooth_term(rng, "z", 1) if rng.random() < 0.7 else "z"
    terms = f"{smooth_term(rng, 'x', 1 + second.startswith('s'))} + {second} + g"
    options = {"family": same(family), "data": same("d")}
    # With weights, R's binomial AIC gives every row the first row's weight.
    if rng.random() < 0.25 and family != "binomial":
        options["weights"] = formula("w")
    fit = same("fit")
    new = pd.DataFrame({"x": [1.05, 5, 8.5], "z": [0.3, -1, 1.5], "g": ["a", "b", "c"]})
    errors = component("se.fit", "own")
    return [
        assign("d", frame),
        assign("fit", call("gam", formula(f"y ~ {terms}"), **options)),
        fit,
        call("summary", fit),
        call("round", call("predict", fit, new, type=str(rng.choice(["response", "terms"]))), 4),
        assign("own", call("predict", fit, type=str(rng.choice(["link", "terms"])), se_fit=True)),
        call("round", call("head", errors, 2), 4),
        call("anova", call("gam", formula("y ~ x + z + g"), **options), fit),
        call("round", call("coef", fit), 4),
    ]
