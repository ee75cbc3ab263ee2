"""Marginal means of unbalanced designs: every scale, kind of contrast and adjustment."""

import numpy as np
import pandas as pd

from tests.generators.loess import formula
from tests.harness.literals import Twin, assign, call, same

MODELS = [
    ("lm", "y", None),
    ("lm", "y", None),
    ("aov", "y", None),
    ("lm", "log(size)", None),
    ("lm", "sqrt(size)", None),
    ("glm", "hit", "binomial"),
    ("glm", "n", "poisson"),
    ("glm", "n", "quasipoisson"),
    ("glm", "size", "Gamma"),
]
TERMS = [
    "a + b + x",
    "a * b + x",
    "a * b + log(x) + factor(k)",
    "a * x + b + k",
    "b + poly(x, 2) + a",
]
SPECS = ["~ a", "~ a | b", "~ a * b", "~ b | a", "~ a | x", "~ a | b * x"]
METHODS = ["pairwise", "revpairwise", "trt.vs.ctrl", "trt.vs.ctrlk", "eff"]
ADJUSTMENTS = ["none", "tukey", "bonferroni", "sidak", "scheffe", "holm", "fdr", "dunnettx"]


def generate(rng):
    def pick(choices):
        return choices[rng.integers(len(choices))]

    def some(**options):
        return {name: value for name, value in options.items() if rng.random() < 0.35}

    rows, levels = int(rng.integers(50, 80)), ["low", "mid-way", "high", "top"][: pick([2, 3, 4])]
    a, b = rng.integers(len(levels), size=rows), rng.integers(2, size=rows)
    x = np.round(rng.uniform(1, 9, rows), 1)
    signal = a * rng.normal() / 3 + b * rng.normal() / 3 + x / 10
    y = signal + rng.normal(size=rows) + pick([0, 0, 20, 3000])
    frame = {
        "a": pd.Categorical.from_codes(a, levels),
        "b": pd.Categorical.from_codes(b, pick([["v", "u"], ["5", "10"]])),
        "x": x,
        "k": rng.integers(2, size=rows),
        "y": np.round(y, 2) * pick([1, 1, 100, 0.01]),
        "size": np.round(np.exp(signal + rng.normal(size=rows) / 4), 2),
        "n": rng.poisson(3 * np.exp(signal)),
        "hit": (rng.logistic(size=rows) < signal / 2).astype(int),
    }
    function, response, family = pick(MODELS)
    model = {"data": same("d")} | ({"family": same(family)} if family else {})
    at = call("list", x=pick([[2, 7.5], [10, 3]]))
    options = some(type="response", level=0.9, at=at)
    fit, means, specs = same("fit"), same("means"), pick(SPECS)
    reported = some(adjust=pick(ADJUSTMENTS), infer=True, type="response", side=pick("<>"))
    return [
        Twin("library(emmeans)", "from rstyle.emmeans import *"),
        assign("d", pd.DataFrame(frame)),
        assign("fit", call(function, formula(f"{response} ~ {pick(TERMS)}"), **model)),
        assign("means", call("emmeans", fit, formula(specs), **options)),
        means,
        call("emmeans", fit, formula(f"pairwise {specs}"), **options),
        call("contrast", means, pick(METHODS), **reported),
        call("confint", call("pairs", means), **some(adjust=pick(ADJUSTMENTS), level=0.99)),
        call("test", means, **some(null=0.5, adjust=pick(ADJUSTMENTS))),
    ]
