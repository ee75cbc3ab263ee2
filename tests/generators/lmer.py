"""lmer and glmer on random grouped data: printouts, effects, predictions and comparisons.

R stops short of the optimum, so numbers are shown to three digits.
"""

import numpy as np
import pandas as pd

from tests.generators.loess import formula
from tests.harness.literals import Twin, assign, call, same

FIXED = ["x", "x + k", "x * k", "x + z", "poly(z, 2)"]
RANDOM = [
    "(1 | g)",
    "(x | g)",
    "(x || g)",
    "(1 | g/k)",
    "(1 | h) + (1 | g)",
    "(1 | g:k)",
    "(0 + x | g) + (1 | h)",
    "(x | g) + (1 | h)",
]


def grouped(rng):
    """Crossed groups `g` and `h`, with effects of every sort, and a response of each kind."""
    levels = int(rng.integers(10, 25))
    rows = levels * int(rng.integers(9, 16))
    g, h, k = (rng.integers(0, count, rows) for count in (levels, 7, 3))
    x, z = np.round(rng.normal(size=(2, rows)), 2)
    own, slope, *within = rng.normal(size=(5, levels))
    eta = own[g] + (0.5 + 0.8 * slope[g]) * x + rng.normal(size=7)[h] + 0.7 * np.array(within)[k, g]
    trials = rng.integers(2, 9, rows)
    return pd.DataFrame(
        {
            "y": np.round(10 + 2 * eta + rng.normal(size=rows), 2),
            "count": rng.poisson(np.exp(0.7 + eta / 3)),
            "hits": rng.binomial(trials, 1 / (1 + np.exp(-eta / 1.5))),
            "w": trials,
            "x": x,
            "z": z,
            "g": g + 1,
            "h": np.array(list("abcdefg"))[h],
            "k": np.array(["lo", "mid", "up"])[k],
        }
    )


def model(rng):
    """A function's name, a formula and further arguments."""
    terms = f"{rng.choice(FIXED)} + {rng.choice(RANDOM)}"
    options = {"subset": formula("z < 1.5")} if rng.random() < 0.2 else {}
    if rng.random() < 0.6:
        options |= {"weights": formula("w")} if rng.random() < 0.3 else {}
        return "lmer", f"y ~ {terms}", options | {"REML": bool(rng.random() < 0.6)}
    if rng.random() < 0.4:
        return "glmer", f"count ~ {terms}", options | {"family": "poisson"}
    response = rng.choice(["cbind(hits, w - hits)", "I(hits > w/2)"])
    family = call("binomial", str(rng.choice(["logit", "logit", "probit", "cloglog"])))
    return "glmer", f"{response} ~ {terms}", options | {"family": family}


def generate(rng):
    data, (function, text, options) = grouped(rng), model(rng)
    fit, d = same("fit"), same("d")
    return [
        assign("d", data),
        assign("fit", call(function, formula(text), d, **options)),
        call("print", fit, digits=3),
        call("signif", call("coef", call("summary", fit)), 2),
        Twin("round(head(ranef(fit)[[1]], 3), 2)", "round(head(ranef(fit).r.item[1], 3), 2)"),
        call("round", call("predict", fit, call("head", d, 3), type="response"), 2),
        call("round", call("head", call("residuals", fit), 3), 2),
        assign("larger", call("update", fit, formula(". ~ . + I(x^2)"))),
        call("round", call("anova", fit, same("larger")), 1),
    ]
