"""mgcv's gam on random data: both bases, both criteria and three families."""

import numpy as np
import pandas as pd

from tests.generators.loess import formula
from tests.harness.literals import Twin, assign, call, same

TERMS = [
    "s(x)",
    "s(x, bs = 'cr') + z",
    "s(x) + s(z)",
    "s(x, k = 6) + s(z, k = 5, bs = 'cr') + g",
    "s(x, z) + g",
    "s(x, by = g) + g",
    "s(x, sp = 0.1) + s(z, k = 4, fx = TRUE)",
]


def generate(rng):
    rows = int(rng.integers(80, 200))
    x, z = np.round(rng.uniform(0, 1, rows), 3), np.round(rng.normal(size=rows), 2)
    g = pd.Categorical(rng.choice(["a", "b", "c"], rows))
    signal = rng.uniform(0.5, 1.5) * np.sin(rng.uniform(3, 9) * x) + np.cos(z) * rng.random()
    family = str(rng.choice(["gaussian", "gaussian", "binomial", "poisson"]))
    y = {
        "gaussian": np.round(signal + rng.normal(size=rows) / 2, 3),
        "binomial": (rng.logistic(size=rows) < signal).astype(int),
        "poisson": rng.poisson(np.exp(signal)),
    }[family]
    frame = pd.DataFrame({"x": x, "z": z, "g": g, "y": y, "w": rng.integers(1, 4, rows)})
    options = {"family": same(family), "data": same("d")}
    options["method"] = str(rng.choice(["GCV.Cp", "REML"]))
    if rng.random() < 0.25:
        options["weights"] = formula("w")
    fit = same("fit")
    new = pd.DataFrame({"x": [-0.1, 0.5, 0.85], "z": [0.3, -1, 1.5], "g": ["a", "b", "c"]})
    predicted = call("predict", fit, new, type=str(rng.choice(["link", "response", "terms"])))
    return [
        # The gam package is attached for any case that calls gam, so mgcv's is named in full.
        Twin("gam <- mgcv::gam", "from rstyle.mgcv import gam"),
        assign("d", frame),
        assign("fit", call("gam", formula(f"y ~ {rng.choice(TERMS)}"), **options)),
        fit,
        call("summary", fit),
        call("anova", fit),
        call("round", predicted, 4),
        call("round", call("AIC", fit), 3),
    ]
